import { distance } from 'fastest-levenshtein';

/** The name that was most likely meant, if one is close. Case, signs and a closing `Config` do not count. */
export function nearest(typed: string, names: string[]): string | undefined {
  const plain = (name: string) =>
    name
      .normalize('NFKC')
      .toLowerCase()
      .replace(/[^a-z\d]/g, '')
      .replace(/config$/, '');
  const word = plain(typed.slice(0, 100));
  const [best] = names.map((name) => ({ name, far: distance(word, plain(name)) })).sort((a, b) => a.far - b.far);
  return best && best.far <= Math.max(word.length > 3 ? 2 : 1, word.length / 3) ? best.name : undefined;
}
