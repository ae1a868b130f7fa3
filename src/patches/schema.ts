import { FAILSAFE_SCHEMA, Type } from 'js-yaml';

const NUMBER =
  /^[-+]?(0[xX][\da-fA-F]+|0[oO][0-7]+|0[bB][01]+|(\.\d+|\d+(\.\d*)?)([eE][-+]?\d+)?|\.(inf|Inf|INF|nan|NaN|NAN))$/;

const digitsOf = (text: string): string => (/^[-+.\d]/.test(text) ? text.replaceAll('_', '') : text);

function toNumber(text: string): number {
  const digits = digitsOf(text).replace(/^[-+]/, '');
  const value = /^0[0-7]+$/.test(digits) ? parseInt(digits, 8) : /inf/i.test(digits) ? Infinity : Number(digits);
  return text.startsWith('-') ? -value : value;
}

const scalar = (name: string, resolve: (text: string) => boolean, construct: (text: string) => unknown): Type =>
  new Type(`tag:yaml.org,2002:${name}`, {
    kind: 'scalar',
    resolve: (text: string | null) => resolve(text ?? ''),
    construct,
  });

/**
 * Scalars as the Go parser in Talos types them: `0644` and `0o644` are octal, and `off` is text. It ignores a tag that
 * it does not know. `<<` stays a key here, since Talos merges it only in some places.
 */
export const TALOS_SCHEMA = FAILSAFE_SCHEMA.extend({
  implicit: [
    scalar(
      'null',
      (text) => /^(|~|null|Null|NULL)$/.test(text),
      () => null,
    ),
    scalar(
      'bool',
      (text) => /^(true|True|TRUE|false|False|FALSE)$/.test(text),
      (text) => /^t/i.test(text),
    ),
    scalar('int', (text) => NUMBER.test(digitsOf(text)), toNumber),
  ],
  explicit: [
    scalar('float', (text) => NUMBER.test(digitsOf(text)), toNumber),
    ...(['scalar', 'sequence', 'mapping'] as const).map((kind) => new Type('', { kind, multi: true })),
  ],
});
