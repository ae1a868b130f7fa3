import { Code } from '../util/codes';
import { Checked, Problem } from '../util/problem';
import { isToken } from '../util/tokens';

export interface Context {
  readonly problems: Problem[];
}

/** Returns the value in its normal form, such as `v1.13.9` for `1.13.9`, or reports a problem and returns nothing. */
export type Rule<T> = (value: unknown, path: string, context: Context) => T | undefined;

/** Why a value is refused. A rule adds the path, and the value unless it is `secret`. */
export class Flaw {
  public constructor(
    public readonly reason: string,
    public readonly fix: string,
    public readonly options: { readonly code?: Code; readonly secret?: boolean } = {},
  ) {}
}

export function report(context: Context, problem: Problem): undefined {
  context.problems.push(problem);
  return undefined;
}

export function applyRule<T>(rule: Rule<T>, path: string, value: unknown): Checked<T | undefined> {
  const problems: Problem[] = [];
  return { value: rule(value, path, { problems }), problems };
}

export const isUnset = (value: unknown): value is null | undefined => value === undefined || value === null;

function kindOf(value: unknown): string {
  if (isUnset(value)) return 'empty';
  if (Array.isArray(value)) return 'a list';
  if (typeof value === 'string') return 'text';
  if (typeof value !== 'object') return `a ${typeof value}`;
  if (value instanceof Promise) return 'a promise';
  if (value instanceof Map) return 'a Map';
  return value instanceof Set ? 'a Set' : 'an object';
}

/** Shows only a scalar, and text only in place of another scalar: anything else may be, or hold, a secret. */
export function wrongType(value: unknown, path: string, context: Context, wanted: string, fix: string): undefined {
  const harmless = typeof value === 'string' && ['a number', 'a boolean'].includes(wanted);
  const scalar = harmless || ['number', 'boolean', 'bigint'].includes(typeof value);
  const reason = `is ${kindOf(value)}, not ${wanted}`;
  return report(context, { code: 'wrong-type', path, value: scalar ? value : undefined, reason, fix });
}

/** The value must be known at synth. */
export const noToken =
  <T>(rule: Rule<T>): Rule<T> =>
  (value, path, context) =>
    isToken(value)
      ? report(context, {
          code: 'needs-literal',
          path,
          reason: 'is a token, unknown until deploy',
          fix: 'write the value itself, since it is needed at synth',
        })
      : rule(value, path, context);

/** Checks further, or normalizes, a value that `rule` accepted. A token passes untouched. */
export const refine =
  <T, U = T>(rule: Rule<T>, check: (value: T) => U | Flaw): Rule<U> =>
  (value, path, context) => {
    const clean = rule(value, path, context);
    if (clean === undefined || isToken(clean)) return clean as U | undefined;
    const result = check(clean);
    if (!(result instanceof Flaw)) return result;
    const { reason, fix, options } = result;
    const shown = options.secret ? undefined : value;
    return report(context, { code: options.code ?? 'invalid-value', path, value: shown, reason, fix });
  };

// A value that was refused is left out of the clean copy. A later check must not take that for the user's choice, and
// report the value as missing or judge its default; so the copy remembers what it lost.

// A symbol, so that the mark survives a spread and stays out of `Object.keys` and JSON.
const DROPPED = Symbol('dropped');

type Marked = { [DROPPED]?: Set<string> };

export function markDropped(copy: object, key: string): void {
  ((copy as Marked)[DROPPED] ??= new Set()).add(key);
}

/** Whether the user gave one of `keys`, or with none any key, and it was refused or misspelt. */
export function wasDropped(copy: object | undefined, ...keys: string[]): boolean {
  const dropped = (copy as Marked | undefined)?.[DROPPED];
  return dropped !== undefined && (keys.length === 0 || keys.some((key) => dropped.has(key)));
}
