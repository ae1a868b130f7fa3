import { isMapping, Path } from '../../util/data';
import { isResolvable } from '../../util/tokens';
import { Finding } from '../finding';
import { ParsedPatch } from '../parsed-patch';

function* strings(value: unknown, at: Path): Iterable<[string, Path]> {
  if (typeof value === 'string') yield [value, at];
  else if (Array.isArray(value)) for (const [i, item] of value.entries()) yield* strings(item, [...at, i]);
  else if (isMapping(value) && !isResolvable(value)) {
    for (const [key, item] of Object.entries(value)) yield* strings(item, [...at, key]);
  }
}

/** Go writes text of several lines as a `|` block, unless a line ends in a space or a character needs an escape. */
const isBlock = (text: string): boolean =>
  text.includes('\n') && /\S/.test(text) && !/ (\n|$)|[^\t\n -~\xa0-\ud7ff\ue000-\ufefe\uff00-\ufffd]/.test(text);

/**
 * Talos writes the merged config out again, and its YAML library misstates the indentation of a block that starts
 * with white space. The provider 0.12 has version 4.0.0-rc.5 of it, which mends only a leading newline.
 */
export function* checkText({ data }: ParsedPatch): Iterable<Finding> {
  for (const [text, at] of strings(data.documents, [])) {
    if (!/^\s/.test(text) || !isBlock(text)) continue;
    const isInList = at
      .slice(1)
      .slice(-2)
      .some((step) => typeof step === 'number');
    if (/^(\t|\n+[ \t])/.test(text) || (isInList && text.startsWith(' '))) {
      yield {
        code: 'patch-text-changed',
        reason: 'holds text whose first line is indented, which Talos would change or fail on',
        fix: 'move the text to the left margin, or put an unindented line, such as a comment, before it',
        at,
      };
    } else if (isInList && text.startsWith('\n')) {
      yield {
        code: 'patch-leading-newline',
        reason: 'holds text that starts with a newline, which talosctl 1.12 cannot patch into a config',
        fix: 'start it on its first line, as trimStart() does',
        at,
        warning: true,
      };
    }
  }
}
