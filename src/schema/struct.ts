import { lookUp, nearest } from '../util/nearest';
import { joinPath } from '../util/problem';
import { Context, isUnset, markDropped, noToken, report, Rule, wasDropped, wrongType } from './rule';
import { isRecord } from './values';

export interface RequiredField<T> {
  readonly rule: Rule<T>;
  readonly fix: string;
}

export const required = <T>(rule: Rule<T>, fix = 'add it'): RequiredField<T> => ({ rule, fix });

/** One rule for each prop of `T`, so that a prop without a rule does not compile. */
export type Fields<T> = {
  readonly [K in keyof T & string]: undefined extends T[K] ? Rule<NonNullable<T[K]>> : RequiredField<T[K]>;
};

export type Draft<T> = { -readonly [K in keyof T]?: T[K] };

export interface StructOptions<T> {
  /** Names from other tools, each with the props that it may mean here. The first that exists is suggested. */
  readonly aliases?: Record<string, string | string[]>;
  /** The fix for a key that is known, but does not belong here. */
  readonly hints?: Record<string, string>;
  /** Keys that are accepted and left out, because the caller reads them itself. */
  readonly others?: string[];
  /** Judges props against each other, and may `drop` some. */
  readonly together?: (draft: Draft<T>, path: string, context: Context) => void;
}

export function drop<T>(draft: Draft<T>, key: keyof T & string): void {
  delete draft[key];
  markDropped(draft, key);
}

type AnyField = Rule<unknown> | RequiredField<unknown>;

/** An object with fixed keys. `null` counts as unset. It is dropped whole if a required prop is missing or bad. */
export function struct<T extends object>(fields: Fields<T>, options: StructOptions<T> = {}): Rule<T> {
  const table = new Map(Object.entries(fields as Record<string, AnyField>));
  const needed = [...table].flatMap(([key, field]) => (typeof field === 'function' ? [] : [{ key, ...field }]));
  const names = [...table.keys(), ...(options.others ?? [])];

  function explain(key: string): { meant?: string; fix: string } {
    const alias = [lookUp(options.aliases ?? {}, key) ?? []].flat().find((name) => names.includes(name));
    const hint = lookUp(options.hints ?? {}, key);
    const meant = alias ?? (hint ? undefined : nearest(key, names));
    const choices = names.length > 12 ? 'remove it' : `use one of ${names.join(', ')}`;
    return { meant, fix: meant ? `did you mean ${meant}?` : (hint ?? choices) };
  }

  return noToken((value, path, context) => {
    if (!isRecord(value)) return wrongType(value, path, context, 'an object', 'write it as { prop: value }');
    const draft: Record<string, unknown> = {};
    for (const key of keysOf(value, names)) {
      const given = value[key];
      if (isUnset(given) || options.others?.includes(key)) continue;
      const field = table.get(key);
      if (field === undefined) {
        const { meant, fix } = explain(key);
        // No value is shown: nobody knows whether it is a secret.
        report(context, { code: 'unknown-prop', path: joinPath(path, key), reason: 'is not a prop here', fix });
        markDropped(draft, meant ?? key);
        continue;
      }
      const before = context.problems.length;
      const clean = (typeof field === 'function' ? field : field.rule)(given, joinPath(path, key), context);
      if (clean !== undefined) draft[key] = clean;
      if (clean === undefined || (Array.isArray(clean) && context.problems.length > before)) markDropped(draft, key);
    }
    const missing = needed.filter(({ key }) => draft[key] === undefined);
    for (const { key, fix } of missing.filter(({ key }) => !wasDropped(draft, key))) {
      report(context, { code: 'missing-prop', path: joinPath(path, key), reason: 'is missing', fix });
    }
    options.together?.(draft as Draft<T>, path, context);
    return missing.length === 0 ? (draft as T) : undefined;
  });
}

/** The own keys, and of a class instance also the known props that it inherits, such as getters. */
function keysOf(value: object, names: string[]): string[] {
  const own = Object.keys(value);
  const prototype: unknown = Object.getPrototypeOf(value);
  if (prototype === null || Object.getPrototypeOf(prototype) === null) return own;
  return [...new Set([...own, ...names.filter((name) => name in value)])];
}
