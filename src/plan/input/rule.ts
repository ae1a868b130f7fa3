import { IsToken, Planned, Problem } from '../problem';

export interface Context {
  readonly isToken: IsToken;
  readonly problems: Problem[];
}

/** Returns the value in clean spelling, or reports why not and returns nothing. */
export type Rule<T> = (value: unknown, path: string, context: Context) => T | undefined;

/** Why a value is refused. A rule adds the path, and the value unless it is `secret`. */
export class Flaw {
  public constructor(
    public readonly reason: string,
    public readonly fix: string,
    public readonly options: { readonly code?: string; readonly secret?: boolean } = {},
  ) {}
}

export function refuse(context: Context, problem: Problem): undefined {
  context.problems.push(problem);
  return undefined;
}

export function applyRule<T>(rule: Rule<T>, path: string, value: unknown, isToken: IsToken): Planned<T | undefined> {
  const problems: Problem[] = [];
  return { value: rule(value, path, { isToken, problems }), problems };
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

/** Shows only a scalar: an object in the wrong place may be a construct, or hold a secret. */
export function wrongType(value: unknown, path: string, context: Context, wanted: string, fix: string): undefined {
  const scalar = ['string', 'number', 'boolean', 'bigint'].includes(typeof value);
  const reason = `is ${kindOf(value)}, not ${wanted}`;
  return refuse(context, { code: 'wrong-type', path, value: scalar ? value : undefined, reason, fix });
}

/** The value must be known at synth. */
export const literal =
  <T>(rule: Rule<T>): Rule<T> =>
  (value, path, context) =>
    context.isToken(value)
      ? refuse(context, {
          code: 'needs-literal',
          path,
          reason: 'is a token, unknown until deploy',
          fix: 'write the value itself, since it is needed at synth',
        })
      : rule(value, path, context);

/** Judges or respells what `rule` let through. A token passes untouched. */
export const refine =
  <T, U = T>(rule: Rule<T>, check: (value: T) => U | Flaw): Rule<U> =>
  (value, path, context) => {
    const clean = rule(value, path, context);
    if (clean === undefined || context.isToken(clean)) return clean as U | undefined;
    const result = check(clean);
    if (!(result instanceof Flaw)) return result;
    const { reason, fix, options } = result;
    const shown = options.secret ? undefined : value;
    return refuse(context, { code: options.code ?? 'invalid-value', path, value: shown, reason, fix });
  };
