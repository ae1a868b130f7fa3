export type Mapping = Record<string, unknown>;

export const isMapping = (value: unknown): value is Mapping =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** The value at a dotted path of field names. */
export const at = (value: unknown, path: string): unknown =>
  path
    .split('.')
    .reduce((found, key) => (isMapping(found) && Object.hasOwn(found, key) ? found[key] : undefined), value);
