import { readFileSync, statSync } from 'node:fs';
import { decode, getBOMEncoding } from 'whatwg-encoding';

/**
 * The text of a file in UTF-8, or in UTF-16 with a byte-order mark. A byte that is no character becomes U+FFFD. Every
 * line end becomes LF, so that a checkout on Windows plans no change.
 */
export const readText = (path: string | number): string => decodeText(readFileSync(path));

/** As `readText`, for bytes that were already read: a pipe gives them only once. */
export const decodeText = (bytes: Uint8Array): string => withLf(decode(bytes, 'UTF-8'));

const withLf = (text: string): string => text.replace(/\r(?:\r?\n)?/g, '\n');

export const MAX_BYTES = 8 * 2 ** 20;

/** Why a file cannot be used. `reason` follows the file's name, and quotes none of its content. */
export class FileError extends Error {
  public constructor(
    public readonly kind: 'unreadable' | 'too-large' | 'encoding' | 'encrypted',
    public readonly reason: string,
    public readonly fix: string,
  ) {
    super(`${reason}; ${fix}`);
  }

  /** For whatever a call of `node:fs` threw. Node's own message would repeat the path. */
  public static from(error: unknown): FileError {
    if (error instanceof FileError) return error;
    const { code } = error as NodeJS.ErrnoException;
    const reason = code === 'ENOENT' ? 'does not exist' : `cannot be read (${code})`;
    return new FileError('unreadable', reason, `give a path that is absolute, or relative to ${process.cwd()}`);
  }
}

/** A path for a message. YAML or JSON that was passed in place of a path may hold a secret. */
export const shownPath = (path: string): string => (/[\n\r{"]|:\s/.test(path) ? 'the text given as a path' : path);

/** A SopsSecret is meant to reach the cluster encrypted, where an operator decrypts it. */
const isEncrypted = (text: string): boolean =>
  text.includes('ENC[AES256_GCM,') && /^sops:|"sops"\s*:/m.test(text) && !/\bkind"?: *"?SopsSecret\b/.test(text);

/** As `readText`, for a file that the program names: a patch, a manifest, values or secrets. Throws a `FileError`. */
export function readInput(path: string): string {
  let bytes: Buffer;
  try {
    const stats = statSync(path);
    // A pipe or a device has no size, and may have no end.
    const other = stats.isDirectory() ? 'is a folder, not a file' : 'is no regular file';
    if (!stats.isFile()) throw new FileError('unreadable', other, 'name a file');
    if (stats.size > MAX_BYTES) throw new FileError('too-large', 'is over the limit of 8 MiB', 'split it');
    bytes = readFileSync(path);
  } catch (error) {
    throw FileError.from(error);
  }
  let text: string | undefined;
  try {
    text = withLf(new TextDecoder(getBOMEncoding(bytes) ?? 'UTF-8', { fatal: true }).decode(bytes));
  } catch {
    // It is reported below.
  }
  // UTF-32, and UTF-16 without a byte-order mark, leave NUL characters.
  if (text === undefined || text.includes('\0')) {
    const line = (decodeText(bytes).split(/[\0\ufffd]/, 1)[0] ?? '').split('\n').length;
    const reason = `is neither UTF-8 nor UTF-16 with a byte-order mark, at line ${line}`;
    throw new FileError('encoding', reason, 'save it as UTF-8');
  }
  if (isEncrypted(text)) {
    throw new FileError('encrypted', 'is encrypted with SOPS', 'decrypt it first, into a file that Git ignores');
  }
  // Files that were joined keep each one's byte-order mark.
  return text.replace(/^\ufeff+/gm, '');
}
