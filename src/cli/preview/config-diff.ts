import { isDeepStrictEqual } from 'node:util';
import { CORE_SCHEMA, loadAll } from 'js-yaml';
import { at, isObject, JsonObject, textOf } from '../json';

/**
 * A machine config or a patch, as one tree for each document. The main document's tree starts at `machine` and
 * `cluster`, any other at its kind and then its name. Undefined if the text is no YAML.
 */
export function treesOf(text: string): JsonObject[] | undefined {
  try {
    return loadAll(text, null, { schema: CORE_SCHEMA }).filter(isObject).map(treeOf);
  } catch {
    // The parser's message quotes the text.
    return undefined;
  }
}

function treeOf(document: JsonObject): JsonObject {
  const { apiVersion, kind, name, ...fields } = document;
  if (typeof kind !== 'string') return document;
  return { [kind]: name === undefined ? fields : { [String(name)]: fields } };
}

/** A whole machine config as one tree. */
export function configOf(text: unknown): JsonObject | undefined {
  const trees = textOf(text) === undefined ? undefined : treesOf(String(text));
  if (!trees) return undefined;
  const merged = new Map<string, unknown>();
  for (const [key, value] of trees.flatMap((tree) => Object.entries(tree))) {
    const earlier = merged.get(key);
    merged.set(key, isObject(earlier) && isObject(value) ? { ...earlier, ...value } : value);
  }
  return Object.fromEntries(merged);
}

export interface Leaf {
  /** Keys of maps, and positions in lists. */
  readonly path: (string | number)[];
  /** A scalar, or an empty map or list. */
  readonly value: unknown;
}

export function leavesOf(value: unknown, path: Leaf['path'] = []): Leaf[] {
  const entries = Array.isArray(value) ? [...value.entries()] : isObject(value) ? Object.entries(value) : [];
  return entries.length > 0 ? entries.flatMap(([key, inner]) => leavesOf(inner, [...path, key])) : [{ path, value }];
}

export const keysOf = (path: Leaf['path']): string[] => path.filter((step) => typeof step === 'string');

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
