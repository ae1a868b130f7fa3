import type { Schema, Type } from 'js-yaml';
import { isFalse, isTrue } from '../util/data';
import { jsYaml, once } from '../util/yaml';

/** How a program reads YAML. Talos, Helm and kubectl use versions of one Go parser, which differ a little. */
export interface Dialect {
  readonly schema: () => Schema;
  /** Whether the later of two equal keys wins, or is an error. */
  readonly repeatsKeys: boolean;
  /** The characters that it refuses. */
  readonly control: RegExp;
  /** The characters beside LF and CR at which it ends a line. */
  readonly lineEnds: RegExp;
}

const NUMBER =
  /^[-+]?(0[xX][\da-fA-F]+|0[oO][0-7]+|0[bB][01]+|(\.\d+|\d+(\.\d*)?)([eE][-+]?\d+)?|\.(inf|Inf|INF|nan|NaN|NAN))$/;

const digitsOf = (text: string): string => (/^[-+.\d]/.test(text) ? text.replaceAll('_', '') : text);
const isNumber = (text: string): boolean => NUMBER.test(digitsOf(text));
const unsigned = (text: string): string =>
  digitsOf(text).replace(/^[-+]?(?:0([0-7]+)$)?/, (_, octal) => (octal ? `0o${octal}` : ''));

function toNumber(text: string): number {
  const value = /inf/i.test(text) ? Infinity : Number(unsigned(text));
  return text.startsWith('-') ? -value : value;
}

/** A whole number that a float would round becomes a bigint. */
function toExactNumber(text: string): number | bigint {
  const value = toNumber(text);
  if (Number.isSafeInteger(value) || Math.abs(value) > 2 ** 64 || !/^(0x.*|[^.e]*)$/i.test(unsigned(text)))
    return value;
  return BigInt(Math.sign(value)) * BigInt(unsigned(text));
}

const scalar = (name: string, resolve: (text: string) => boolean, construct: (text: string) => unknown): Type =>
  new (jsYaml().Type)(`tag:yaml.org,2002:${name}`, {
    kind: 'scalar',
    resolve: (text: string | null) => resolve(text ?? ''),
    construct,
  });

const word = (text: string): string | boolean =>
  /^(true|True|TRUE|false|False|FALSE)$/.test(text) ? /^t/i.test(text) : text;

/**
 * Scalars as Go types them: `0644` and `0o644` are octal, and a tag that it does not know is ignored. `<<` stays a key
 * here, since Talos merges it only in some places.
 */
const goSchema = (isBoolean: (value: unknown) => boolean, integer: (text: string) => unknown) =>
  once(() =>
    jsYaml().FAILSAFE_SCHEMA.extend({
      implicit: [
        scalar(
          'null',
          (text) => /^(|~|null|Null|NULL)$/.test(text),
          () => null,
        ),
        scalar(
          'bool',
          (text) => isBoolean(word(text)),
          (text) => isTrue(word(text)),
        ),
        scalar('int', isNumber, integer),
      ],
      explicit: [
        scalar('float', isNumber, toNumber),
        ...(['scalar', 'sequence', 'mapping'] as const).map((kind) => new (jsYaml().Type)('', { kind, multi: true })),
      ],
    }),
  );

/* eslint-disable no-control-regex */

/** `off` is text. From 1.13 Talos takes DEL and most C1 controls for letters. */
export const TALOS: Dialect = {
  schema: goSchema((value) => typeof value === 'boolean', toNumber),
  repeatsKeys: false,
  control: /[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]/,
  lineEnds: /[\x85\u2028\u2029]/g,
};

/** Helm and kubectl, to which `off` and `n` are false. */
export const KUBERNETES: Dialect = {
  schema: goSchema((value) => isTrue(value) || isFalse(value), toExactNumber),
  repeatsKeys: true,
  control: /[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]/,
  lineEnds: /\x85/g,
};
