export type Mapping = Record<string, unknown>;

/** Keys, and positions in lists. */
export type Path = readonly (string | number)[];

export const isMapping = (value: unknown): value is Mapping =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Narrower than a mapping: an instance of a class, such as a token, is a leaf. */
export const isPlainObject = (value: unknown): value is Mapping =>
  (value as object | undefined)?.constructor === Object;

export const isSet = (value: unknown): boolean => value !== undefined && value !== null;

export const field = (value: unknown, key: string): unknown =>
  isMapping(value) && Object.hasOwn(value, key) ? value[key] : undefined;

/** The value at a dotted path of field names. */
export const at = (value: unknown, path: string): unknown => (path ? path.split('.').reduce(field, value) : value);

export const itemsOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** A name that Go reads from a scalar of any type. */
export const nameOf = (value: unknown): string => (isSet(value) && typeof value !== 'object' ? String(value) : '');

const YES = /^(y|Y|yes|Yes|YES|on|On|ON)$/;
const NO = /^(n|N|no|No|NO|off|Off|OFF)$/;

/** Where Talos wants a boolean, it also takes YAML 1.1's words. */
export const isTrue = (value: unknown): boolean => value === true || (typeof value === 'string' && YES.test(value));
export const isFalse = (value: unknown): boolean => value === false || (typeof value === 'string' && NO.test(value));

export function cached<K, V>(
  cache: { get(key: K): V | undefined; set(key: K, value: V): unknown },
  key: K,
  make: () => V,
): V {
  const found = cache.get(key);
  if (found !== undefined) return found;
  const value = make();
  cache.set(key, value);
  return value;
}

export const unique = <T>(items: Iterable<T>): T[] => [...new Set(items)];

export const sum = (numbers: number[]): number => numbers.reduce((total, n) => total + n, 0);

export function groupBy<T>(items: T[], key: (item: T) => string): Map<string, [T, ...T[]]> {
  const groups = new Map<string, [T, ...T[]]>();
  for (const item of items) {
    const name = key(item);
    const group = groups.get(name);
    if (group) group.push(item);
    else groups.set(name, [item]);
  }
  return groups;
}
