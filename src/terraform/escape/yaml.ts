import { IResolveContext } from 'cdktf';
import { toQuoted, unicodeEscape } from './template';
import { Expression, holdsToken, listToken, mapToken, Piece, settle, textPieces, wholeToken } from './tokens';

/** Above the limit of a patch, and reached at once by a value that holds itself. */
const MAX_DEPTH = 500;

const SHORT_ESCAPES: Record<string, string> = { '"': '\\"', '\\': '\\\\', '\n': '\\n', '\t': '\\t' };

/** ASCII only, since Terraform normalises all other text. Half a surrogate pair is no character, and Go refuses it. */
const escapeText = (text: string): string =>
  text.replace(
    /[^ -~]|["\\]/gu,
    (char) => SHORT_ESCAPES[char] ?? unicodeEscape(/\p{Cs}/u.test(char) ? '\ufffd' : char),
  );

function numberText(value: number): string {
  if (Number.isNaN(value)) return '.nan';
  if (!Number.isFinite(value)) return value > 0 ? '.inf' : '-.inf';
  return String(value);
}

/** A string whose pieces are known only at synth. */
export class LateText {
  public constructor(public readonly pieces: (context: IResolveContext) => Piece[]) {}
}

/**
 * Writes data as YAML in flow style with every string quoted, so that no value can change the structure.
 * Without a context it cannot resolve tokens, and only notes that it met one.
 */
export class YamlWriter {
  public readonly pieces: Piece[] = [];
  public metToken = false;

  public constructor(private readonly context?: IResolveContext) {}

  public write(value: unknown, depth = 0): this {
    this.writeSettled(this.settle(value), depth);
    return this;
  }

  private settle(value: unknown): unknown {
    if (this.context) return settle(value, this.context);
    if (!wholeToken(value)) return value;
    this.metToken = true;
    return null;
  }

  private writeSettled(value: unknown, depth: number): void {
    if (depth > MAX_DEPTH)
      throw new Error(`A value holds itself, or is over ${MAX_DEPTH} levels deep; pass plain data`);
    if (value instanceof Expression) this.pieces.push(new Expression(`jsonencode(${value.code})`));
    else if (value === undefined || value === null) this.pieces.push('null');
    else if (typeof value === 'string' || value instanceof LateText) this.writeString(value);
    else if (typeof value === 'number') this.pieces.push(numberText(value));
    else if (typeof value === 'boolean' || typeof value === 'bigint') this.pieces.push(String(value));
    else if (Array.isArray(value)) this.writeList(value, depth);
    else if (typeof value !== 'object') throw new Error(`A ${typeof value} cannot be written as YAML; pass plain data`);
    else if ('toJSON' in value && typeof value.toJSON === 'function') this.write(value.toJSON(), depth + 1);
    else if (Symbol.iterator in value)
      throw new Error('A Map or Set cannot be written as YAML; pass an object or array');
    else this.writeMap(Object.entries(value), depth);
  }

  private piecesOf(text: string | LateText): Piece[] {
    const { context } = this;
    if (!context) {
      this.metToken ||= text instanceof LateText || holdsToken(text);
      return text instanceof LateText ? [] : [text];
    }
    if (text instanceof LateText) return text.pieces(context);
    return textPieces(text, context, (value) => new YamlWriter(context).write(value).pieces);
  }

  private writeString(text: string | LateText): void {
    this.pieces.push('"');
    for (const piece of this.piecesOf(text)) {
      this.pieces.push(
        typeof piece === 'string'
          ? escapeText(piece)
          : new Expression(`trimsuffix(trimprefix(jsonencode(tostring(${piece.code})), "\\""), "\\"")`),
      );
    }
    this.pieces.push('"');
  }

  private writeList(items: unknown[], depth: number): void {
    // A list token that was spread among other items is spliced in.
    const spread = (list: unknown[]): unknown[] =>
      list.flatMap((item) => {
        const token = listToken(item);
        if (!token) return [item];
        const value = this.settle(token) ?? [];
        return Array.isArray(value) ? spread(value) : [value instanceof Expression ? new Spread(value) : value];
      });
    const all = spread(items)
      .map((item) => (item instanceof Spread ? item : this.settle(item)))
      .filter((item) => item !== undefined);
    if (all.some((item) => item instanceof Spread)) {
      // `for` turns a set into a list, which `concat` needs.
      const lists = all.map((item) =>
        item instanceof Spread ? `[for item in (${item.of.code}) : item]` : this.code([item], depth),
      );
      this.pieces.push(new Expression(`jsonencode(concat(${lists.join(', ')}))`));
      return;
    }
    this.pieces.push('[');
    all.forEach((item, i) => {
      if (i > 0) this.pieces.push(',');
      this.writeSettled(item, depth + 1);
    });
    this.pieces.push(']');
  }

  private writeMap(entries: [string, unknown][], depth: number): void {
    // A map token that was spread among other keys is merged in, and the later key wins.
    const spread = (list: [string, unknown][]): [string, unknown][] =>
      list.flatMap(([key, item]): [string, unknown][] => {
        const token = mapToken(key);
        if (!token) return [[key, this.settle(item)]];
        const value = this.settle(token) ?? {};
        return value instanceof Expression ? [[key, new Spread(value)]] : spread(Object.entries(value));
      });
    const all = [...new Map(spread(entries).filter(([, item]) => item !== undefined))];
    if (all.some(([, item]) => item instanceof Spread)) {
      const maps = all.map(([key, item]) =>
        item instanceof Spread ? item.of.code : this.code({ [key]: item }, depth),
      );
      this.pieces.push(new Expression(`jsonencode(merge(${maps.join(', ')}))`));
      return;
    }
    this.pieces.push('{');
    all.forEach(([key, item], i) => {
      if (i > 0) this.pieces.push(',');
      this.writeString(key);
      this.pieces.push(':');
      this.writeSettled(item, depth + 1);
    });
    this.pieces.push('}');
  }

  /** Terraform code for a value. */
  private code(value: unknown, depth: number): string {
    return `yamldecode(${toQuoted(new YamlWriter(this.context).write(value, depth).pieces)})`;
  }
}

/** A list or map that Terraform computes, whose items join those around it. */
class Spread {
  public constructor(public readonly of: Expression) {}
}
