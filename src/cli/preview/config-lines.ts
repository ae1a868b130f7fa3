import { count } from '../text';
import { HIDDEN } from './change';
import { Edit, without } from './config-diff';
import { Disclosure } from './disclosure';

const MOST_LINES = 20;

/** The edits as the lines of a diff, with all that is not public hidden. */
export function linesOf(edits: Edit[], disclosure: Disclosure): string[] {
  const shown = edits.map((edit) => ({
    ...edit,
    place: disclosure.path(edit.path),
    text: edit.sign === '~' ? '(order changes)' : disclosure.value(edit),
  }));
  return shown.flatMap(({ sign, place, path, text }, i) => {
    if (text === undefined) return `${sign} ${place}: ${HIDDEN}`;
    if (!text.trimEnd().includes('\n')) return `${sign} ${place}: ${printable(text)}`;
    // Of a file that is shown on both sides, only the lines that differ.
    const twin = shown[sign === '-' ? i + 1 : i - 1];
    const other = twin?.sign !== sign && String(twin?.path) === String(path) ? twin?.text : undefined;
    const split = (whole: string) => whole.trimEnd().split('\n');
    const lines = without(split(text), other === undefined ? [] : split(other));
    const more = lines.length - MOST_LINES;
    return [
      `${sign} ${place}: |`,
      ...lines.slice(0, MOST_LINES).map(({ item }) => `${sign}     ${item && printable(item)}`),
      ...(more > 0 ? [`${sign}     (${count(more, 'more line')})`] : []),
    ];
  });
}

const printable = (text: string): string => (text === '' || /\p{Cc}/u.test(text) ? JSON.stringify(text) : text);
