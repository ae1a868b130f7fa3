import type { EventType, LoadOptions, State } from 'js-yaml';
import { cached, Path } from '../util/data';
import { maskTokens } from '../util/tokens';
import { jsYaml } from '../util/yaml';
import { Dialect, TALOS } from './dialects';
import { Position, positionAt, Refusal } from './finding';
import { MAX_COLLECTIONS, MAX_LEVELS, tooDeep, tooLarge } from './normalize';

type Listener = (event: EventType, state: State) => void;

function load(text: string, dialect: Dialect, listener?: Listener): unknown[] {
  const anchorMap: unknown = Object.create(null);
  let collections = 0;
  let last: unknown;
  const options: LoadOptions & { maxDepth: number } = {
    schema: dialect.schema(),
    json: dialect.repeatsKeys,
    // The parser counts a few levels of its own. The exact limit is applied to its result.
    maxDepth: MAX_LEVELS + 5,
    listener(event, state) {
      // In Talos, an anchor is also known in later documents.
      if (event === 'open') (state as State & { anchorMap: unknown }).anchorMap = anchorMap;
      else if (state.kind && state.kind !== 'scalar' && state.result !== last) {
        last = state.result;
        if (++collections > MAX_COLLECTIONS) throw tooLarge(`${MAX_COLLECTIONS} maps and lists`);
      }
      listener?.(event, state);
    },
  };
  // js-yaml refuses the controls that are left.
  const readable = maskTokens(text)
    .replace(dialect.lineEnds, '\n')
    .replace(/[\x7f-\x9f]/g, '_');
  return indentingBrackets(readable, (attempt) => {
    collections = 0;
    return jsYaml().loadAll(attempt, null, options);
  });
}

/** How much text may be parsed again. */
const RETRY_BYTES = 16 * 2 ** 20;

/**
 * In brackets, Go's parser lets an unquoted value go on at any indentation, where js-yaml misses a comma. Indentation
 * means nothing there, so such a line is indented and the text is read again.
 */
function indentingBrackets<T>(text: string, read: (text: string) => T): T {
  let first: unknown;
  for (let budget = RETRY_BYTES, line = -1; budget > 0; budget -= text.length) {
    try {
      return read(text);
    } catch (error) {
      first ??= error;
      if (!(error instanceof jsYaml().YAMLException && error.reason.startsWith('missed comma'))) break;
      if (error.mark.line <= line) break;
      line = error.mark.line;
      const start = error.mark.position - error.mark.column;
      text = text.slice(0, start) + ' '.repeat(4 * MAX_LEVELS) + text.slice(start);
    }
  }
  throw first;
}

const syntax = (what: string, fix: string, position: Position): Refusal =>
  new Refusal({ code: 'patch-syntax', reason: `is not valid YAML: ${what}`, fix, position });

const FIXES: [RegExp, string][] = [
  [/duplicated/, 'keep one of the two keys, or put `---` between documents'],
  [/tab /, 'indent with spaces'],
  [/alias|anchor|tag/, 'quote a value that starts with `*`, `&` or `!`, or define the anchor first'],
  [/escape|hexadecimal/, 'use single quotes around text with a backslash'],
  [/quoted scalar|flow collection/, 'close each quote and bracket at or before this place'],
];
const OTHER_FIX = 'check the indentation here, and quote a value that holds `: ` or starts with a sign';

/** What comes along when text is copied from a web page or an editor. The parser fails on it somewhere else. */
const PASTED: [RegExp, string, string][] = [
  [/^```/m, 'a Markdown fence', 'remove the ``` lines'],
  [/^ *(- +)?([\w./-]+: ?|-)?\u00a0/m, 'a no-break space', 'type a plain space'],
  [/^[ \t]*\/[/*]/m, 'a comment as in JavaScript', 'start a comment with #'],
];

/** The likely cause, for a text that has an error. */
export function pastedMistake(text: string): Refusal | undefined {
  for (const [pattern, what, fix] of PASTED) {
    const found = pattern.exec(text);
    if (found) return syntax(what, fix, positionAt(text, found.index + found[0].search(/[`\u00a0]|\/[/*]$/)));
  }
  return undefined;
}

const NEARBY_LINES = 3;
const NEWER_YAML = /^%YAML[ \t]+1\.2/m;

/** The documents of a text. Tokens are still masked in them, and an alias is the very object that it names. */
export function parse(text: string, dialect = TALOS): unknown[] {
  const control = text.search(dialect.control);
  if (control !== -1) {
    throw syntax('a control character', 'remove it, or escape it in double quotes', positionAt(text, control));
  }
  const directive = text.search(NEWER_YAML);
  if (directive !== -1)
    throw syntax('Talos and Kubernetes refuse `%YAML 1.2`', 'remove the line', positionAt(text, directive));
  try {
    return load(text, dialect);
  } catch (error) {
    if (!(error instanceof jsYaml().YAMLException)) throw error;
    const position = { line: error.mark.line + 1, column: error.mark.column + 1 };
    if (error.reason.includes('maxDepth')) throw tooDeep(position);
    const pasted = pastedMistake(text);
    // Far from the error, it is more likely part of a script in the patch.
    if (Math.abs((pasted?.finding.position?.line ?? Infinity) - position.line) <= NEARBY_LINES) throw pasted;
    // The parser quotes names, and an unquoted password that starts with `*` or `!` is such a name.
    const what = error.reason.replace(/(:| "| !<).*$/s, '');
    throw syntax(what, FIXES.find(([pattern]) => pattern.test(what))?.[1] ?? OTHER_FIX, position);
  }
}

/** The line and column of each path's last key. This parses the text again, so only patches with findings pay. */
export function locate(text: string, paths: Path[]): (Position | undefined)[] {
  const wanted = new Set(paths.flat());
  const keysOf = new Map<unknown, Map<unknown, Position>>();
  const open: { position: Position; keys?: Map<unknown, Position> }[] = [];
  const documents = load(text, TALOS, (event, { line, position, lineStart, result, input }) => {
    if (event === 'open') {
      open.push({ position: { line: line + 1, column: position - lineStart + 1 } });
      return;
    }
    const node = open.pop();
    const parent = open.at(-1);
    if (node?.keys && typeof result === 'object') cached(keysOf, result, () => node.keys);
    if (node && parent && wanted.has(result) && /^[ \t]*:/.test(input.slice(position, position + 40))) {
      (parent.keys ??= new Map()).set(result, node.position);
    }
  });
  return paths.map((path) => {
    let position: Position | undefined;
    let value: unknown = documents;
    for (const step of path) {
      position = keysOf.get(value)?.get(step) ?? position;
      value = (value as Record<string, unknown> | undefined)?.[step];
    }
    return position;
  });
}
