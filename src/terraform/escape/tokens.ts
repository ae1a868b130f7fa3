import { IResolvable, IResolveContext, Tokenization } from 'cdktf';
import { isNumberToken, TOKEN_MARKER } from '../../util/tokens';

/** Terraform code, without the `${}` around it. */
export class Expression {
  public constructor(public readonly code: string) {}
}

/** Literal text, or a value that Terraform computes. */
export type Piece = string | Expression;

/** A token found in text. */
interface Embedded {
  readonly token: IResolvable;
  readonly kind: 'string' | 'number' | 'list';
}

/** Looks a token up. CDKTF throws for text that only looks like a token; such text is kept as text. */
function known(find: () => IResolvable | undefined): IResolvable | undefined {
  try {
    return find();
  } catch {
    return undefined;
  }
}

function embedded(marker: string): Embedded | undefined {
  const as = (kind: Embedded['kind'], find: () => IResolvable | undefined) => {
    const token = known(find);
    return token && { token, kind };
  };
  if (marker.startsWith('$')) return as('string', () => Tokenization.reverseString(marker).firstToken);
  if (marker.startsWith('#')) return as('list', () => Tokenization.reverseList([marker]));
  return (
    as('number', () => Tokenization.reverseNumber(Number(marker))) ??
    as('list', () => Tokenization.reverseNumberList([Number(marker)]))
  );
}

/** Splits text at its tokens. CDKTF's own split reads the digits around a number token as part of it. */
export function splitTokens(text: string): (string | Embedded)[] {
  return text
    .split(TOKEN_MARKER)
    .map((part, i) => (i % 2 ? (embedded(part) ?? part) : part))
    .filter((part) => part !== '');
}

export const holdsToken = (text: string): boolean =>
  TOKEN_MARKER.test(text) && splitTokens(text).some((part) => typeof part !== 'string');

/** The list token that an item of an array stands for, as in `[...token, 'more']`. */
export function listToken(item: unknown): IResolvable | undefined {
  if (typeof item === 'string' && item.startsWith('#{')) return known(() => Tokenization.reverseList([item]));
  return isNumberToken(item) ? known(() => Tokenization.reverseNumberList([item])) : undefined;
}

/** The map token that a key of an object stands for, as in `{ ...token, more: 1 }`. */
export const mapToken = (key: string): IResolvable | undefined =>
  key.startsWith('&{') ? known(() => Tokenization.reverseMap({ [key]: '' })) : undefined;

/** The token that a value is, as a whole. A string token may be of any type, as the result of `Fn.lookup` is. */
export function wholeToken(value: unknown): IResolvable | undefined {
  if (Tokenization.isResolvable(value)) return value;
  if (isNumberToken(value)) return known(() => Tokenization.reverseNumber(value));
  if (typeof value === 'string') {
    const [first, ...rest] = value.startsWith('${') ? splitTokens(value) : [];
    return typeof first === 'object' && rest.length === 0 ? first.token : undefined;
  }
  if (Array.isArray(value)) return value.length === 1 ? listToken(value[0]) : undefined;
  const keys = typeof value === 'object' && value !== null ? Object.keys(value) : [];
  return keys.length === 1 ? mapToken(keys[0] as string) : undefined;
}

/**
 * Resolves one step: to an `Expression`, or to the data that a `Lazy` produces. Only an expression drops its braces
 * when it is asked to, which tells it from text such as `${HOME}`.
 */
function open(token: IResolvable, context: IResolveContext): unknown {
  const resolveWith = (suppressBraces: boolean): unknown => {
    context.suppressBraces = suppressBraces;
    return token.resolve(context);
  };
  const before = context.suppressBraces;
  try {
    const wrapped = resolveWith(false);
    if (typeof wrapped !== 'string') return wrapped;
    const bare = resolveWith(true);
    const isCode = typeof bare === 'string' && (wrapped === `\${${bare}}` || bare === `"${wrapped}"`);
    if (!isCode) return wrapped;
    context.suppressBraces = true;
    return new Expression(String(context.resolve(bare)));
  } finally {
    context.suppressBraces = before;
  }
}

const MAX_STEPS = 200;

/** Resolves a value until it is an `Expression` or data. The data may hold more tokens. */
export function settle(value: unknown, context: IResolveContext): unknown {
  for (let step = 0; step < MAX_STEPS; step++) {
    const token = wholeToken(value);
    if (!token) return value;
    value = open(token, context);
  }
  throw new Error('A Lazy value produces itself; return a plain value or a reference from it');
}

/** Text as pieces, with its tokens resolved. `encode` writes a list or map that stands inside the text. */
export function textPieces(text: string, context: IResolveContext, encode: (value: unknown) => Piece[]): Piece[] {
  return splitTokens(text).flatMap((part) => {
    if (typeof part === 'string') return [part];
    const value = settle(part.token, context);
    if (value === undefined || value === null) return [];
    if (value instanceof Expression) return part.kind === 'list' ? encode(value) : [value];
    if (typeof value === 'string') return textPieces(value, context, encode);
    return typeof value === 'object' ? encode(value) : [String(value)];
  });
}
