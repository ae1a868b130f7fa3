// YAML as Helm and kubectl read it. A document goes on to Helm as it was written wherever that keeps its meaning.
import { KUBERNETES } from '../../patches/dialects';
import { Refusal } from '../../patches/finding';
import { MAX_COLLECTIONS, Normalized, tooLarge, tooManyAliases } from '../../patches/normalize';
import { parse, pastedMistake } from '../../patches/parse';
import { unicodeEscape } from '../../terraform/escape/template';
import { Code } from '../../util/codes';
import { isPlainObject, isSet } from '../../util/data';
import { Checked, Problem } from '../../util/problem';
import { FileError, MAX_BYTES, readInput, shownPath } from '../../util/read-file';
import { isJson, withYamlEscapes } from '../../util/yaml';

export interface YamlDocument {
  /** Where the user gave it, with its line. */
  readonly path: string;
  readonly text: string;
  readonly data: unknown;
}

/** No problem shows the content, which may be a Secret. */
export const failed = (code: Code, path: string, reason: string, fix: string): Checked<never[]> => ({
  value: [],
  problems: [{ code, path, reason, fix }],
});

export const together = <T>(reads: Checked<T[]>[]): Checked<T[]> => ({
  value: reads.flatMap(({ value }) => value),
  problems: reads.flatMap(({ problems }) => problems),
});

export const filePath = (path: string, file: string): string => `${path} (${shownPath(file)})`;

export function unreadable(path: string, file: string, error: unknown): Problem {
  const { reason, fix } = FileError.from(error);
  return { code: 'unreadable-file', path: filePath(path, file), reason, fix };
}

/** Whether a key or a scalar anywhere in the data passes the test. */
export function holds(data: unknown, test: (leaf: unknown) => boolean): boolean {
  if (Array.isArray(data)) return data.some((item) => holds(item, test));
  if (!isPlainObject(data)) return test(data);
  return Object.entries(data).some(([key, item]) => test(key) || holds(item, test));
}

/** JSON with an escape for each character that YAML, as which Helm reads it, refuses or takes for a line end. */
export const asYamlJson = (json: string): string =>
  withYamlEscapes(json).replace(/[\x7f-\x9f\u2028\u2029\ufffe\uffff]/g, unicodeEscape);

/** Far more objects than Helm can store in one release. */
export const MAX_DOCUMENTS = 10_000;

const BOUNDARY = /(?<=[\n\r\x85])(?=---(?:[\s#]|$))|(?<=\n)(?<=\n\.\.\.(?:[ \t\r][^\n]*)?\n)/;
/** The first line that is no comment, directive or marker. */
const CONTENT = /^(?!%|(?:---|\.\.\.)[ \t]*(?:#|$))[ \t]*[^\s#]/m;

/** JSON objects may follow one another, as jq writes them. */
function splitJson(text: string): string[] {
  if (!isJson(text)) return [text];
  // Escapes are blanked first, so that the next quote ends each string.
  const starts = [0];
  for (const { 1: brace, index } of text.replace(/\\./g, '__').matchAll(/"[^"]*"|(\})(?=\s*\{)/g)) {
    if (brace && starts.push(index + 1) > MAX_DOCUMENTS) break;
  }
  return starts.map((start, i) => text.slice(start, starts[i + 1]));
}

/**
 * Splits at the markers, as kubectl does. Comments and directives before a document's `---` stay with it. Returns
 * nothing if there are too many documents.
 */
function split(text: string): string[] | undefined {
  const parts = text.split(BOUNDARY, MAX_DOCUMENTS + 1);
  if (parts.length > MAX_DOCUMENTS) return undefined;
  const pieces: string[] = [];
  let before = '';
  for (const part of parts) {
    before += part.replace(/^---#/, '--- #');
    if (!part.startsWith('---') && !CONTENT.test(part)) continue;
    if (pieces.push(...splitJson(before)) > MAX_DOCUMENTS) return undefined;
    before = '';
  }
  return pieces;
}

const linesIn = (text: string): number => text.split('\n').length - 1;

/** A key and its value with a no-break space between them, which YAML reads as one text. */
const isUnsplitEntry = (leaf: unknown): boolean => typeof leaf === 'string' && /^[\w./-]+:\u00a0.*$/.test(leaf);

const MOST_PROBLEMS = 20;

/** The documents that are not empty. The limits hold for all of them together. */
export function readDocuments(path: string, text: string, code: Code): Checked<YamlDocument[]> {
  const read: Checked<YamlDocument[]> = { value: [], problems: [] };
  const pieces = split(text);
  if (!pieces) return failed(code, path, `is over the limit of ${MAX_DOCUMENTS} documents`, 'split it');
  const maxSize = MAX_BYTES + Buffer.byteLength(text);
  let [lines, size, collections] = [0, 0, 0];
  for (const piece of pieces) {
    const start = piece.search(CONTENT);
    const at = (line: number) => `${path}, line ${lines + line}`;
    const own = isJson(piece) ? asYamlJson(piece) : piece;
    try {
      const parsed = new Normalized(start === -1 ? [] : parse(own, KUBERNETES), own);
      if ((size += parsed.size) > maxSize) throw tooManyAliases();
      if ((collections += parsed.collections) > MAX_COLLECTIONS) throw tooLarge(`${MAX_COLLECTIONS} maps and lists`);
      const [data] = parsed.documents;
      // Such a mistake can turn a whole document, or a map in it, into one string.
      const mistake = typeof data === 'string' || holds(data, isUnsplitEntry) ? pastedMistake(own) : undefined;
      if (mistake) throw mistake;
      if (isSet(data)) read.value.push({ path: at(linesIn(piece.slice(0, start)) + 1), text: own, data });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const { reason, fix, position } = error.finding;
      const advice = error.finding.code === 'patch-too-large' ? 'split it' : fix;
      read.problems.push({ code, path: at(position?.line ?? 1), reason, fix: advice });
      if (error.finding.code !== 'patch-syntax' || read.problems.length === MOST_PROBLEMS) break;
    }
    lines += linesIn(piece);
  }
  return read;
}

/** Whether the text ends inside a block such as `key: |`, where a comment would be text. */
function endsInBlock(text: string): boolean {
  const last = split(text)?.at(-1) ?? '';
  if (!/[|>]/.test(last)) return false;
  const [document] = readDocuments('', `${last} #end`, 'invalid-value').value;
  return holds(document?.data, (leaf) => typeof leaf === 'string' && leaf.endsWith('#end\n'));
}

/** Helm and kubectl add a missing last newline. Here only a text block gets it, since an edit upgrades a release. */
export function readYamlFile<T>(
  path: string,
  file: string,
  use: (path: string, text: string) => Checked<T[]>,
): Checked<T[]> {
  let text: string;
  try {
    text = readInput(file);
  } catch (error) {
    return { value: [], problems: [unreadable(path, file, error)] };
  }
  const { value, problems } = use(filePath(path, file), !text.endsWith('\n') && endsInBlock(text) ? `${text}\n` : text);
  return { value, problems: problems.slice(0, MOST_PROBLEMS) };
}
