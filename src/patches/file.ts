import { readFileSync, statSync } from 'node:fs';
import { Position, positionAt, Refusal } from './finding';
import { MAX_BYTES, tooLarge } from './limits';

function unreadable(why: string): Refusal {
  const fix = `check the path; a relative one starts at ${process.cwd()}`;
  return new Refusal({ code: 'patch-unreadable', reason: why, fix });
}

function readBytes(path: string): Buffer {
  try {
    const stats = statSync(path);
    // A pipe or a device has no size, and may have no end.
    if (!stats.isFile()) throw unreadable(stats.isDirectory() ? 'is a folder, not a file' : 'is no regular file');
    if (stats.size > MAX_BYTES) throw tooLarge();
    return readFileSync(path);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const { code } = error as NodeJS.ErrnoException;
    throw unreadable(code === 'ENOENT' ? 'does not exist' : `cannot be read (${code})`);
  }
}

/** YAML starts with a byte-order mark or an ASCII character, so its first two bytes tell its encoding. */
function encodingOf([a, b]: Buffer): string {
  if ((a === 0xff && b === 0xfe) || (a !== 0 && b === 0)) return 'utf-16le';
  return (a === 0xfe && b === 0xff) || (a === 0 && b !== 0) ? 'utf-16be' : 'utf-8';
}

export const badEncoding = (position?: Position): Refusal =>
  new Refusal({ code: 'patch-encoding', reason: 'is neither UTF-8 nor UTF-16', fix: 'save it as UTF-8', position });

export interface FileText {
  readonly text: string;
  /** Whether the file has bytes that are no character. Each is U+FFFD in the text. */
  readonly damaged: boolean;
}

/** PHP writes `\\/` in JSON and Python writes surrogate pairs. Talos reads JSON as YAML, and refuses both. */
function withYamlEscapes(text: string): string {
  if (!/^\s*\{/.test(text) || !/\\(\/|ud[89ab])/i.test(text)) return text;
  if (!isJson(text)) return text;
  return text.replace(/\\(?:ud[89ab][\da-f]{2}\\ud[c-f][\da-f]{2}|.)/gi, (escape) =>
    escape === '\\/' || escape.length > 2 ? (JSON.parse(`"${escape.toLowerCase()}"`) as string) : escape,
  );
}

/** Without parsing it, which costs memory before the limits are checked: no text outside strings but JSON's own. */
const isJson = (text: string): boolean =>
  !/[^\s\d{}[\]:,.+eE-]/.test(text.replace(/\\./g, '').replace(/"[^"]*"|true|false|null/g, ''));

/** The text of a file, the same however an editor or Git saved it. */
export function readText(path: string): FileText {
  const bytes = readBytes(path);
  const encoding = encodingOf(bytes);
  const decoded = new TextDecoder(encoding).decode(bytes);
  // UTF-32, or no text at all.
  if (decoded.includes('\0')) throw badEncoding(positionAt(decoded, decoded.indexOf('\0')));
  const text = withYamlEscapes(decoded)
    .replace(/\r(?:\r?\n)?/g, '\n')
    // Files that were joined keep each one's mark, and `copy` ends them with Ctrl-Z.
    .replace(/^\ufeff+/gm, '')
    // eslint-disable-next-line no-control-regex
    .replace(/\x1a\n?$/, '');
  // Without a last newline, a block of text at the end would lose its own.
  return {
    text: text.endsWith('\n') ? text : `${text}\n`,
    damaged: text.includes('\ufffd') && !decodes(bytes, encoding),
  };
}

function decodes(bytes: Buffer, encoding: string): boolean {
  try {
    new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}
