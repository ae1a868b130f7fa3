import { distance } from 'fastest-levenshtein';

const plain = (name: string): string => name.toLowerCase().replace(/[-_ ]/g, '');

/** The name that `word` is most likely a misspelling of. Case and separators do not count. */
export function nearest(word: string, names: Iterable<string>): string | undefined {
  const typed = plain(word);
  let best: string | undefined;
  let least = Math.min(3, Math.max(1, Math.floor(typed.length / 3))) + 1;
  for (const name of names) {
    const known = plain(name);
    if (Math.abs(known.length - typed.length) >= least) continue;
    const edits = distance(typed, known);
    // Two neighbours that changed places are one slip.
    const slips = edits === 2 && [...typed].sort().join() === [...known].sort().join() ? 1 : edits;
    if (slips < least) [best, least] = [name, slips];
  }
  return best;
}

/** The own value of `table` whose key is `word`, whatever its case and separators. */
export const lookUp = <T>(table: Record<string, T>, word: string): T | undefined =>
  Object.entries(table).find(([key]) => plain(key) === plain(word))?.[1];
