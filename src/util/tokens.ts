import { isMapping } from './data';

// How CDKTF encodes a token in a string or number. No other file knows these forms.

/** What CDKTF leaves in text for a string or list token, and for a number token that was made text. */
export const TOKEN_MARKER = /([$#]\{TfToken\[[\w:.-]{1,256}\]\}|-\d\.\d{1,20}e\+2(?:89|98))/;

/** Stands for a value that is there, but that the checks cannot see. They treat it as they do a token. */
export const UNKNOWN = '${TfToken[unknown]}';
/** The same for a map: it may have any key. */
export const OPEN = { '&{TfToken[unknown]}': UNKNOWN };

/** Whether text holds the marker of a string, list or map token. */
export const looksLikeToken = (value: unknown): boolean => typeof value === 'string' && value.includes('{TfToken[');

/** CDKTF encodes number tokens as numbers far below any that a program uses. */
export const isNumberToken = (value: unknown): value is number => typeof value === 'number' && value < -1e280;

/** Text that CDKTF takes for a token each time it resolves the stack, whether it is one or not. */
export const TOKEN_LOOKALIKE = /\{TfToken\[|\de\+?2[89]\d|^(?:String|Any) Map Token Value$/;

export const isResolvable = (value: unknown): boolean => isMapping(value) && typeof value.resolve === 'function';

const holds = (sign: string) => {
  const marker = new RegExp(`[${sign}]\\{TfToken\\[[\\w:.-]+\\]\\}`);
  return (value: unknown) => typeof value === 'string' && marker.test(value);
};
const [holdsString, holdsList, holdsMap] = [holds('$'), holds('#'), holds('&')];

/** CDKTF marks a number token in the top 16 bits of the double. */
const isMarked = (value: unknown, mark: number): boolean =>
  typeof value === 'number' && value < 0 && Buffer.from(Float64Array.of(value).buffer).readUInt16LE(6) === mark;

/** Whether a prop is unknown until deploy. It answers as `Token.isUnresolved`, for layers that cannot import CDKTF. */
export function isToken(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return holdsString(value) || isMarked(value, 0xfdff);
  if (Array.isArray(value) && value.length === 1) return holdsList(value[0]) || isMarked(value[0], 0xfbff);
  return Object.keys(value).some(holdsMap) || isResolvable(value);
}

/** Whether a scalar or key is only known at deploy. List and map tokens hold one such item or key. */
export function isUnknown(value: unknown): boolean {
  if (typeof value === 'string') return value.startsWith('&{TfToken[') || TOKEN_MARKER.test(value);
  return isNumberToken(value) || isResolvable(value);
}

// A marker's brackets and `#` mean something in YAML. While the text is parsed they are private-use characters, one
// for one, so that columns stay right.
const SIGNS = '$#{}[]';
const MASKS = '\ue000\ue001\ue002\ue003\ue004\ue005';
const MASKED = /[\ue000\ue001]\ue002TfToken\ue004[\w:.-]+\ue005\ue003/g;

const swap = (text: string, from: string, to: string): string =>
  [...text].map((char) => to[from.indexOf(char)] ?? char).join('');

export const maskTokens = (text: string): string =>
  text.replace(new RegExp(TOKEN_MARKER, 'g'), (marker) => swap(marker, SIGNS, MASKS));

export const unmaskTokens = (text: string): string =>
  text.includes('\ue002') ? text.replace(MASKED, (marker) => swap(marker, MASKS, SIGNS)) : text;

/** Whether a token has a line to itself, and so may stand for keys, list items or whole documents. */
export const hasTokenLine = (text: string): boolean => /^[ \t]*(\$\{TfToken\[[\w:.-]+\]\}[ \t]*)+$/m.test(text);
