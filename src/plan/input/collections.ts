import { joinPath } from '../problem';
import { markDropped, wasDropped } from './dropped';
import { Flaw, isUnset, literal, refine, refuse, Rule, wrongType } from './rule';
import { string } from './scalars';

export interface ListOptions {
  /** The fix for an empty list, if that is a mistake. */
  readonly ifEmpty?: string;
  /** What to do about an item that comes twice. By default it stays. */
  readonly repeats?: 'refuse' | 'drop';
  readonly sorted?: boolean;
}

export const list = <T>(item: Rule<T>, { ifEmpty, repeats, sorted }: ListOptions = {}): Rule<T[]> =>
  literal((value, path, context) => {
    if (!Array.isArray(value)) return wrongType(value, path, context, 'a list', 'write it as a list, in [ ]');
    if (value.length === 0 && ifEmpty) {
      return refuse(context, { code: 'invalid-value', path, value, reason: 'is empty', fix: ifEmpty });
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
        refuse(context, { code: 'duplicate', path: at, value: given, reason: 'is listed twice', fix: 'list it once' });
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
  literal((value, path, context) => {
    if (!isRecord(value)) return wrongType(value, path, context, 'a plain object', 'write it as { key: value }');
    const entries = new Map<string, T>();
    const dropped: string[] = [];
    for (const [written, given] of Object.entries(value)) {
      if (isUnset(given)) continue;
      const name = literal(key)(written, path, context);
      // What stands under a bad key is still checked, so that one run shows every mistake.
      const clean = item(given, joinPath(path, context.isToken(written) ? '<token>' : written), context);
      if (name === undefined || clean === undefined) dropped.push(name ?? written);
      else if (!entries.has(name)) entries.set(name, clean);
      else {
        const reason = `is another spelling of the key ${name}`;
        refuse(context, { code: 'duplicate', path, value: written, reason, fix: 'merge the two entries' });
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
