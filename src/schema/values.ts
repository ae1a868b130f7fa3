import { nearest } from '../util/nearest';
import { joinPath } from '../util/problem';
import { isToken } from '../util/tokens';
import { Flaw, isUnset, markDropped, noToken, refine, report, Rule, wasDropped, wrongType } from './rule';

const anyString: Rule<string> = (value, path, context) => {
  if (typeof value === 'string') return value;
  const quotable = typeof value === 'number' || typeof value === 'boolean';
  const fix = isToken(value)
    ? 'convert the token with Token.asString()'
    : quotable
      ? `write it in quotes, as '${value}'`
      : 'give one string';
  return wrongType(value, path, context, 'text', fix);
};

const anyNumber: Rule<number> = (value, path, context) => {
  if (typeof value === 'number') return value;
  const fix = isToken(value)
    ? 'convert the token with Token.asNumber()'
    : typeof value === 'string' && /^\d{1,15}$/.test(value)
      ? `write ${Number(value)}, without quotes`
      : 'give a plain number, in the unit that the name states';
  return wrongType(value, path, context, 'a number', fix);
};

/** Text or a string token. `check` returns the clean spelling. */
export const string = (check?: (text: string) => string | Flaw): Rule<string> =>
  check ? refine(anyString, check) : anyString;

export const matching = (pattern: RegExp, reason: string, fix: string): Rule<string> =>
  string((text) => (pattern.test(text) ? text : new Flaw(reason, fix)));

export const nonEmptyString = matching(/\S/, 'is empty', 'give some text');

/** A whole number or a number token. */
export const integer = (min: number, max: number, what = 'a valid number here'): Rule<number> =>
  refine(anyNumber, (value) =>
    Number.isInteger(value) && value >= min && value <= max
      ? value + 0 // Makes -0 plain 0.
      : new Flaw(`is not ${what}`, `use a whole number from ${min} to ${max}`),
  );

export const boolean: Rule<boolean> = noToken((value, path, context) =>
  typeof value === 'boolean'
    ? value
    : wrongType(value, path, context, 'a boolean', 'write true or false, without quotes'),
);

export const oneOf = <T extends string>(values: readonly T[]): Rule<T> =>
  noToken(
    refine(anyString, (text) => {
      const near = nearest(text, values);
      const fix = near ? `did you mean '${near}'?` : `use one of ${values.join(', ')}`;
      return values.find((value) => value === text) ?? new Flaw('is not one of the choices', fix);
    }),
  );

/** Whatever is there, for a value that is checked elsewhere. */
export const anything: Rule<unknown> = (value) => value;

export interface ListOptions {
  /** The fix for an empty list, if that is a mistake. */
  readonly ifEmpty?: string;
  /** What to do about an item that comes twice. By default it stays. */
  readonly repeats?: 'refuse' | 'drop';
  readonly sorted?: boolean;
}

export const list = <T>(item: Rule<T>, { ifEmpty, repeats, sorted }: ListOptions = {}): Rule<T[]> =>
  noToken((value, path, context) => {
    if (!Array.isArray(value)) return wrongType(value, path, context, 'a list', 'write it as a list, in [ ]');
    if (value.length === 0 && ifEmpty) {
      return report(context, { code: 'invalid-value', path, value, reason: 'is empty', fix: ifEmpty });
    }
    const items: T[] = [];
    const seen = new Set<T>();
    // Not `forEach`, which would pass over the holes of a sparse list without a word.
    for (const [index, given] of (value as unknown[]).entries()) {
      const at = `${path}[${index}]`;
      const clean = item(given, at, context);
      if (clean === undefined) continue;
      if (!repeats || !seen.has(clean)) items.push(clean);
      else if (repeats === 'refuse') {
        report(context, { code: 'duplicate', path: at, value: given, reason: 'is listed twice', fix: 'list it once' });
      }
      seen.add(clean);
    }
    if (items.length === 0 && value.length > 0) return undefined;
    return sorted ? items.sort() : items;
  });

/** Not a list, Map, Set, promise or date, whose content `Object.entries` would lose. */
export const isRecord = (value: unknown): value is Record<string, unknown> =>
  Object.prototype.toString.call(value) === '[object Object]';

/** An object with keys of the user's choice. */
export const map = <T>(item: Rule<T>, key: Rule<string> = string()): Rule<Record<string, T>> =>
  noToken((value, path, context) => {
    if (!isRecord(value)) return wrongType(value, path, context, 'a plain object', 'write it as { key: value }');
    const entries = new Map<string, T>();
    const dropped: string[] = [];
    for (const [written, given] of Object.entries(value)) {
      if (isUnset(given)) continue;
      const name = noToken(key)(written, path, context);
      // What stands under a bad key is still checked, so that one run shows every mistake.
      const clean = item(given, joinPath(path, isToken(written) ? '<token>' : written), context);
      if (name === undefined || clean === undefined) dropped.push(name ?? written);
      else if (!entries.has(name)) entries.set(name, clean);
      else {
        const reason = `is another spelling of the key ${name}`;
        report(context, { code: 'duplicate', path, value: written, reason, fix: 'merge the two entries' });
      }
    }
    const copy = Object.fromEntries(entries);
    for (const name of dropped) markDropped(copy, name);
    return copy;
  });

/** Judges a whole map, unless it has lost an entry already. */
export const refineMap = <T>(
  rule: Rule<Record<string, T>>,
  check: (entries: Record<string, T>) => Flaw | undefined,
): Rule<Record<string, T>> => refine(rule, (entries) => (wasDropped(entries) ? undefined : check(entries)) ?? entries);
