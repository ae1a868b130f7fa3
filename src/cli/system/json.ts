import * as v from 'valibot';
import { isMapping, Mapping, Path } from '../../util/data';
import { CommandError } from '../context';

export type Schema<T> = v.GenericSchema<unknown, T>;

// These readers are for what has no fixed shape, such as a machine config or the attributes of any resource. What has
// another type reads as absent.

export const objectOf = (value: unknown): Mapping => (isMapping(value) ? value : {});

export const textOf = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

export const numberOf = (value: unknown): number | undefined => (typeof value === 'number' ? value : undefined);

/** Terraform's JSON gives a block as an object or as a list of them. */
export const blocksOf = (value: unknown): Mapping[] => [value].flat().filter(isMapping);

export const blockOf = (value: unknown): Mapping => blocksOf(value)[0] ?? {};

/** The value at a path of keys and list positions. */
export function dig(value: unknown, ...path: Path): unknown {
  return path.reduce<unknown>(
    (inner, key) =>
      typeof inner === 'object' && inner !== null && Object.hasOwn(inner, key) ? (inner as Mapping)[key] : undefined,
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

/**
 * Data that a decision rests on. What has the wrong type is an error that names the place. It never quotes the value,
 * as valibot's own message does, since that may be a secret.
 */
export function parseAs<T>(schema: Schema<T>, value: unknown, source: string): T {
  const { success, output, issues } = v.safeParse(schema, value, { abortEarly: true });
  if (success) return output;
  const place = v.getDotPath(issues[0]);
  throw new CommandError(`${source} has a form that this command does not know${place ? `, at ${place}` : ''}`);
}
