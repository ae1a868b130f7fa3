import { isDeepStrictEqual } from 'node:util';
import { at, isObject } from '../json';
import { Leaf, leavesOf } from './config-tree';

/** One difference between two configs. It holds secrets: only a `Disclosure` may turn it into text. */
export interface Edit extends Leaf {
  /** `~` is a list whose items only change places. */
  readonly sign: '-' | '+' | '~';
}

export function diff(before: unknown, after: unknown, path: Leaf['path'] = []): Edit[] {
  if (isDeepStrictEqual(before, after)) return [];
  if (isObject(before) && isObject(after)) {
    return Object.keys({ ...before, ...after }).flatMap((key) => diff(at(before, key), at(after, key), [...path, key]));
  }
  if (Array.isArray(before) && Array.isArray(after)) return diffLists(before, after, path);
  const all = (sign: Edit['sign'], value: unknown) =>
    value === undefined ? [] : leavesOf(value, path).map((leaf) => ({ ...leaf, sign }));
  return [...all('-', before), ...all('+', after)];
}

/** Equal items cancel out wherever they stand, so that one insertion is one edit. The rest pair up in order. */
function diffLists(before: unknown[], after: unknown[], path: Leaf['path']): Edit[] {
  const [removed, added] = [without(before, after), without(after, before)];
  if (removed.length === 0 && added.length === 0) return [{ sign: '~', path, value: undefined }];
  return Array.from({ length: Math.max(removed.length, added.length) }).flatMap((_, i) => {
    const [old, next] = [removed[i], added[i]];
    return diff(old?.item, next?.item, [...path, next?.index ?? old?.index ?? i]);
  });
}

/** The items that are left when each of `others` has cancelled one equal item. */
export function without<T>(items: T[], others: T[]): { item: T; index: number }[] {
  const left = [...others];
  return items.flatMap((item, index) => {
    const match = left.findIndex((other) => isDeepStrictEqual(item, other));
    if (match === -1) return [{ item, index }];
    left.splice(match, 1);
    return [];
  });
}
