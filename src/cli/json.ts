import { isMapping } from '../util/data';

// Readers for JSON that another program wrote. What has the wrong type reads as absent.

export type JsonObject = Readonly<Record<string, unknown>>;

export const isObject: (value: unknown) => value is JsonObject = isMapping;

export const objectOf = (value: unknown): JsonObject => (isObject(value) ? value : {});

export const textOf = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

export const numberOf = (value: unknown): number | undefined => (typeof value === 'number' ? value : undefined);

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** Terraform's JSON gives a block as an object or as a list of them. */
export const blocksOf = (value: unknown): JsonObject[] => [value].flat().filter(isObject);

export const blockOf = (value: unknown): JsonObject => blocksOf(value)[0] ?? {};

export function at(value: unknown, ...path: (string | number)[]): unknown {
  return path.reduce<unknown>(
    (inner, key) =>
      typeof inner === 'object' && inner !== null && Object.hasOwn(inner, key) ? (inner as JsonObject)[key] : undefined,
    value,
  );
}

/** Undefined if the text is no JSON. The parser's own message quotes the text, which may hold a secret. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
