// A schematic's ID is the SHA-256 of the text that the factory writes with go-yaml, so each scalar must be quoted
// exactly as that library quotes it. No YAML library for JavaScript does.

const WORDS = /^(~|<<|[yYnN]|[Yy]es|YES|[Nn]o|NO|[Oo]n|ON|[Oo]ff|OFF|[Tt]rue|TRUE|[Ff]alse|FALSE|[Nn]ull|NULL)$/;
const NOT_FINITE = /^([-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN))$/;
const BASE_60 = /^[-+]?\d[\d_]*(:[0-5]?\d)+(\.[\d_]*)?$/;
const CLOCK = '([01]?\\d|2[0-3])(:[0-5]?\\d){2}([.,]\\d+)?';
const TIMESTAMP = new RegExp(`^(\\d{4})-(\\d\\d?)-(\\d\\d?)([Tt]${CLOCK}(Z|[-+]\\d\\d:\\d\\d)| +${CLOCK})?$`);
const SYNTAX = /^([ #,[\]{}&*!|>'"%@`]|[-?]( |$)|---|\.\.\.)|:( |$)| (#|$)/;

function isNumber(text: string): boolean {
  if (!/^([-+\d]|\.\d+(_\d+)*(e[-+]?\d+(_\d+)*)?$)/i.test(text)) return false;
  const digits = text.replaceAll('_', '').replace(/^[-+]/, '');
  if (/^0(x[\da-f]+|o[0-7]+|b[01]+)$/i.test(digits)) return BigInt(digits) < 2n ** 64n;
  return /^(\.\d+|\d+(\.\d*)?)(e[-+]?\d+)?$/i.test(digits) && Number.isFinite(Number(digits));
}

function isTimestamp(text: string): boolean {
  const [, year = NaN, month = NaN, day = NaN] = TIMESTAMP.exec(text)?.map(Number) ?? [];
  return new Date(Date.UTC(year, month - 1, day)).getUTCMonth() === month - 1;
}

/** Double quotes for what would read as another type, and single quotes for what would read as syntax. */
function scalar(text: string): string {
  const typed = [WORDS, NOT_FINITE, BASE_60].some((form) => form.test(text)) || isNumber(text) || isTimestamp(text);
  if (typed) return `"${text}"`;
  return SYNTAX.test(text) ? `'${text.replaceAll("'", "''")}'` : text;
}

const list = (head: string, indent: number, items: string[]): string =>
  items.length > 0 ? head + items.map((item) => `${' '.repeat(indent)}- ${scalar(item)}\n`).join('') : '';

/** The factory's own canonical form. */
export function schematicOf(extensions: string[], kernelArgs: string[]): string {
  const body =
    list('    extraKernelArgs:\n', 8, kernelArgs) +
    list('    systemExtensions:\n        officialExtensions:\n', 12, extensions);
  return body ? `customization:\n${body}` : 'customization: {}\n';
}
