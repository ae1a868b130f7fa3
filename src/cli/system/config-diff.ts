import { isDeepStrictEqual } from 'node:util';
import { CORE_SCHEMA, loadAll } from 'js-yaml';
import { groupBy, isMapping, Mapping, Path } from '../../util/data';
import { dig } from './json';

/**
 * A machine config or a patch, as one tree for each document. The main document's tree starts at `machine` and
 * `cluster`, any other at its kind and then its name. Undefined if the text is no YAML.
 */
export function treesOf(text: string): Mapping[] | undefined {
  try {
    return loadAll(text, null, { schema: CORE_SCHEMA }).filter(isMapping).map(treeOf);
  } catch {
    // The parser's message is dropped, since it quotes the text, which may hold a secret.
    return undefined;
  }
}

function treeOf(document: Mapping): Mapping {
  const { apiVersion, kind, name, ...fields } = document;
  if (typeof kind !== 'string') return document;
  return { [kind]: name === undefined ? fields : { [String(name)]: fields } };
}

/** A whole machine config as one tree. */
export function configOf(text: unknown): Mapping | undefined {
  const trees = typeof text === 'string' ? treesOf(text) : undefined;
  if (!trees) return undefined;
  const merged = new Map<string, unknown>();
  for (const [key, value] of trees.flatMap((tree) => Object.entries(tree))) {
    const earlier = merged.get(key);
    merged.set(key, isMapping(earlier) && isMapping(value) ? { ...earlier, ...value } : value);
  }
  return Object.fromEntries(merged);
}

export interface Leaf {
  readonly path: Path;
  /** A scalar, or an empty map or list. */
  readonly value: unknown;
}

export function leavesOf(value: unknown, path: Path = []): Leaf[] {
  const entries = Array.isArray(value) ? [...value.entries()] : isMapping(value) ? Object.entries(value) : [];
  return entries.length > 0 ? entries.flatMap(([key, inner]) => leavesOf(inner, [...path, key])) : [{ path, value }];
}

export const keysOf = (path: Path): string[] => path.filter((step) => typeof step === 'string');

/** One difference between two configs. It holds secrets: only a `Disclosure` may turn it into text. */
export interface Edit extends Leaf {
  /** `~` is a list whose items only change places. */
  readonly sign: '-' | '+' | '~';
}

export function diffConfigs(before: unknown, after: unknown, path: Path = []): Edit[] {
  if (isDeepStrictEqual(before, after)) return [];
  if (isMapping(before) && isMapping(after)) {
    return Object.keys({ ...before, ...after }).flatMap((key) =>
      diffConfigs(dig(before, key), dig(after, key), [...path, key]),
    );
  }
  if (Array.isArray(before) && Array.isArray(after)) return diffLists(before, after, path);
  const all = (sign: Edit['sign'], value: unknown) =>
    value === undefined ? [] : leavesOf(value, path).map((leaf) => ({ ...leaf, sign }));
  return [...all('-', before), ...all('+', after)];
}

/** Equal items cancel out wherever they stand, so that one insertion is one edit. The rest pair up in order. */
function diffLists(before: unknown[], after: unknown[], path: Path): Edit[] {
  const [removed, added] = [without(before, after), without(after, before)];
  if (removed.length === 0 && added.length === 0) return [{ sign: '~', path, value: undefined }];
  return Array.from({ length: Math.max(removed.length, added.length) }).flatMap((_, i) => {
    const [old, next] = [removed[i], added[i]];
    return diffConfigs(old?.item, next?.item, [...path, next?.index ?? old?.index ?? i]);
  });
}

/** The items that are left when each of `others` has cancelled one equal item. */
function without<T>(items: T[], others: T[]): { item: T; index: number }[] {
  const left = groupBy(others, (other) => JSON.stringify(other));
  return items.flatMap((item, index) => (left.get(JSON.stringify(item))?.splice(-1).length ? [] : [{ item, index }]));
}
