import { readFileSync } from 'node:fs';
import { decode } from 'whatwg-encoding';

/**
 * The text of a file in UTF-8, or in UTF-16 with a byte-order mark. A byte that is no character becomes U+FFFD. Every
 * line end becomes LF, so that a checkout on Windows plans no change.
 */
export const readText = (path: string | number): string => decodeText(readFileSync(path));

/** As `readText`, for bytes that were already read: a pipe gives them only once. */
export const decodeText = (bytes: Uint8Array): string => decode(bytes, 'UTF-8').replace(/\r(?:\r?\n)?/g, '\n');
