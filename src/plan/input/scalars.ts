import { nearest } from './nearest';
import { Flaw, literal, refine, Rule, wrongType } from './rule';

const anyString: Rule<string> = (value, path, context) => {
  if (typeof value === 'string') return value;
  const quotable = typeof value === 'number' || typeof value === 'boolean';
  const fix = context.isToken(value)
    ? 'convert the token with Token.asString()'
    : quotable
      ? `write it in quotes, as '${value}'`
      : 'give one string';
  return wrongType(value, path, context, 'text', fix);
};

const anyNumber: Rule<number> = (value, path, context) => {
  if (typeof value === 'number') return value;
  const fix = context.isToken(value)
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

export const boolean: Rule<boolean> = literal((value, path, context) =>
  typeof value === 'boolean'
    ? value
    : wrongType(value, path, context, 'a boolean', 'write true or false, without quotes'),
);

export const oneOf = <T extends string>(values: readonly T[]): Rule<T> =>
  literal(
    refine(anyString, (text) => {
      const near = nearest(text, values);
      const fix = near ? `did you mean '${near}'?` : `use one of ${values.join(', ')}`;
      return values.find((value) => value === text) ?? new Flaw('is not one of the choices', fix);
    }),
  );

/** Whatever is there, for a value that is checked elsewhere. */
export const anything: Rule<unknown> = (value) => value;
