import { Refusal } from '../../patches/finding';
import { parse } from '../../patches/parse';
import { TOKEN_MARKER } from '../../util/tokens';
import { Expression } from './tokens';

/** A part of YAML text. If `quotes` is set, it is one token that is a whole value, and they stood around it. */
interface Part {
  readonly text: string;
  readonly quotes?: string;
}

/** A token after `: `, `- `, a bracket or a comma. On a line of its own, it may stand for keys or documents. */
const CANDIDATE = /(?<=(?:[:-][ \t]|":|[[,])[ \t]{0,80})(["']?)(\$\{TfToken\[[\w:.-]+\]\})\1/g;

function scalarsOf(text: string): Set<unknown> {
  // A set visits what is added to it, and an alias only once.
  const values = new Set<unknown>();
  try {
    values.add(parse(text));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
  for (const value of values) if (typeof value === 'object') Object.values(value ?? {}).forEach((v) => values.add(v));
  return values;
}

/** Splits YAML at the tokens that are whole values. Only the parser can tell those from a line of a script. */
export function splitAtValues(text: string): Part[] {
  const probe = (offset: number) => `TfTokenAt${offset}`;
  const probed = text.replace(CANDIDATE, (_, quotes: string, __, offset: number) => quotes + probe(offset) + quotes);
  // A token that has a line to itself is blanked, so that the rest parses.
  const scalars = scalarsOf(probed.replace(new RegExp(`^[ \\t]*${TOKEN_MARKER.source}[ \\t]*$`, 'gm'), ''));
  const parts: Part[] = [];
  let end = 0;
  for (const { 0: found, 1: quotes, 2: token = '', index } of text.matchAll(CANDIDATE)) {
    if (!scalars.has(probe(index))) continue;
    parts.push({ text: text.slice(end, index) }, { text: token, quotes });
    end = index + found.length;
  }
  return [...parts, { text: text.slice(end) }];
}

/** Text that keeps its type without quotes: nothing, a boolean, a number, or a list or map in JSON. */
const TYPED = '^(|true|True|TRUE|false|False|FALSE|[-+]?[0-9.][0-9a-fA-FoxX_.+-]*)$';

/** Terraform code that writes a string as one YAML value. `force` is for one that the user had put in quotes. */
export function quoted({ code }: Expression, force: boolean): Expression {
  if (force) return new Expression(`jsonencode(tostring(${code}))`);
  if (/^(json|yaml)encode\(/.test(code)) return new Expression(code);
  const typed = `can(regex("${TYPED}", text)) || can(length(jsondecode(text))) && !can(tostring(jsondecode(text)))`;
  // YAML drops the last newline of a value that was read from a file, and running nodes must keep their config.
  return new Expression(`[for text in [chomp(${code})] : ${typed} ? text : jsonencode(text)][0]`);
}
