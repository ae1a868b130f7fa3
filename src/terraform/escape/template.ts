import { TOKEN_LOOKALIKE } from '../../util/tokens';
import { Piece } from './tokens';

/** Text that Terraform's template scanner mangles: a lone CR, or a leading byte-order mark. */
const MISREAD = /\r(?!\n)|^\ufeff/;

/** CDKTF's search for number tokens is quadratic in the length of such a run, and in the count of such exponents. */
const NUMBER_RUN = /[-|\d.+]+(e[-|\d.+eE])?/g;
const MAX_RUN = 256;
const MAX_EXPONENTS = 2000;

function isSlowToScan(text: string): boolean {
  if (text.length < 4096) return false;
  let exponents = 0;
  for (const [run, exponent] of text.matchAll(NUMBER_RUN)) {
    if (run.length > MAX_RUN || (exponent && ++exponents > MAX_EXPONENTS)) return true;
  }
  return false;
}

const MAX_PARTS = 1000;

/**
 * Terraform cuts a template at each of these signs, and joins the parts in quadratic time: nearly a minute for 1 MiB.
 * In a quoted string they are escaped, so it has one part.
 */
const isSlowToParse = (text: string): boolean => text.split(/[\n$%]/, MAX_PARTS + 1).length > MAX_PARTS;

export const unicodeEscape = (char: string): string => {
  const code = char.codePointAt(0) ?? 0;
  return code > 0xffff ? `\\U${code.toString(16).padStart(8, '0')}` : `\\u${code.toString(16).padStart(4, '0')}`;
};

/** The inside of a quoted Terraform string, in which nothing looks like a template or a token. */
const quote = (text: string): string =>
  // eslint-disable-next-line no-control-regex
  text.replace(/[\0-\x1f"\\$%#&\ufeff]|(?<=[-|\d.+e])e|[-|\d.+]{16}/g, (found) => {
    if (found === '\n') return '\\n';
    if (found === '"' || found === '\\') return `\\${found}`;
    return found.slice(0, -1) + unicodeEscape(found.slice(-1));
  });

function literal(text: string, beforeExpression: boolean): string {
  if (MISREAD.test(text) || TOKEN_LOOKALIKE.test(text) || isSlowToParse(text) || isSlowToScan(text))
    return `\${"${quote(text)}"}`;
  // Terraform's own `$${` cannot say "a dollar, then an expression", and an unclosed one hides later tokens from CDKTF.
  return text.replace(/[$%]+/g, (run, at: number) => {
    const next = text[at + run.length];
    return next === '{' || (next === undefined && beforeExpression) ? `\${"${run}"}` : run;
  });
}

/** Neighbouring literals are joined first: `$` and `{` are harmless only while they are apart. */
function joined(pieces: Piece[]): Piece[] {
  const result: Piece[] = [];
  for (const piece of pieces) {
    const last = result.at(-1);
    if (typeof piece === 'string' && typeof last === 'string') result[result.length - 1] = last + piece;
    else if (piece !== '') result.push(piece);
  }
  return result;
}

/** A string for Terraform's JSON syntax that evaluates to these pieces. */
export const toTemplate = (pieces: Piece[]): string =>
  joined(pieces)
    .map((piece, i, all) => (typeof piece === 'string' ? literal(piece, i + 1 < all.length) : `\${${piece.code}}`))
    .join('');

/** The same as a quoted string, to stand inside an expression. */
export const toQuoted = (pieces: Piece[]): string =>
  `"${pieces.map((piece) => (typeof piece === 'string' ? quote(piece) : `\${${piece.code}}`)).join('')}"`;
