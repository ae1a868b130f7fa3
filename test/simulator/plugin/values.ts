// Terraform values as they travel between Terraform and a provider.
import { createHash } from 'node:crypto';
import { decode, encode, ExtData } from '@msgpack/msgpack';

export type Values = Record<string, unknown>;

export interface WireValue {
  msgpack?: Uint8Array;
  json?: Uint8Array;
}

/** An error that the real provider would report. Any other exception is a bug in the simulator. */
export class Failure extends Error {
  /** @param state What the provider stores although it failed. After a create, Terraform taints it. */
  public constructor(
    message: string,
    public readonly state?: object,
  ) {
    super(message);
  }
}

/** "Known after apply". It may stand in for a value of any type. */
export const UNKNOWN = new ExtData(0, new Uint8Array(1)) as never;

export const isUnknown = (value: unknown): boolean => value instanceof ExtData;
export const isRecord = (value: unknown): value is Values =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !isUnknown(value);

export const unpack = (value?: WireValue | null) => (value?.msgpack?.length ? (decode(value.msgpack) as Values) : null);
export const pack = (value: unknown): WireValue => ({ msgpack: encode(value) });

export const mapValues = <A, B>(record: Record<string, A> | undefined, map: (value: A, key: string) => B) =>
  Object.fromEntries(Object.entries(record ?? {}).map(([key, value]) => [key, map(value, key)]));

const sortKeys = (_: string, value: unknown) =>
  isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;

/** JSON that does not depend on the order of keys. */
export const canonical = (value: unknown): string => JSON.stringify(value ?? null, sortKeys);
export const same = (a: unknown, b: unknown): boolean => a === b || canonical(a) === canonical(b);
export const copy = <T>(value: T): T => JSON.parse(JSON.stringify(value)) as T;
export const sha256 = (text: string): string => createHash('sha256').update(text).digest('hex');

const UNITS: Record<string, number> = { h: 3600, m: 60, s: 1, ms: 1e-3, us: 1e-6, µs: 1e-6, ns: 1e-9 };

/** Reads a Go duration, such as `1h30m`. */
export function seconds(text: string | null | undefined, fallback: number): number {
  if (!text) return fallback;
  const parts = [...text.matchAll(/([\d.]+)(h|ms|m|s|us|µs|ns)/g)];
  if (parts.map(([part]) => part).join('') !== text) throw new Failure(`invalid duration "${text}"`);
  return Math.round(parts.reduce((sum, [, count, unit]) => sum + Number(count) * (UNITS[unit ?? ''] ?? 0), 0));
}
