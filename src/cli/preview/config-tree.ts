import { CORE_SCHEMA, loadAll } from 'js-yaml';
import { isObject, JsonObject, textOf } from '../json';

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
