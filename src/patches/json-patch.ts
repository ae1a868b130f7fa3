import { field, isMapping, isSet, Mapping } from '../util/data';
import { isUnknown } from '../util/tokens';
import { Finding, keyText } from './finding';

export const isJsonPatch = (document: unknown): document is Mapping[] =>
  Array.isArray(document) &&
  document.length > 0 &&
  document.every((step) => isSet(field(step, 'op')) && isSet(field(step, 'path')));

const MOST_STEPS = 20;
const LONGEST_TEXT = 1500;
const HIDDEN = '…';

const SECRET_PLACE =
  /secret|token|key|pass|auth|cred|content|env|header|crt|cert$|\bca\b|\bid\b|pods|manifest|kernelArgs/i;
/** Short names, paths, addresses and URLs without a login or a query. */
const HARMLESS = /^[\w./:![\]-]{0,80}$/;
const RANDOM = /(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{10}|[a-z]{24}/i;

/** The error reaches logs, so a value is shown only if neither its place nor its form suggests a secret. */
function shown(value: unknown, place: string): unknown {
  if (isUnknown(value)) return HIDDEN;
  if (Array.isArray(value)) return value.map((item) => shown(item, place));
  if (isMapping(value)) {
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [keyText(key), shown(item, `${place} ${key}`)]),
    );
  }
  if (typeof value === 'boolean' || value === null) return value;
  const text = String(value);
  if (SECRET_PLACE.test(place) || !HARMLESS.test(text) || RANDOM.test(text)) return HIDDEN;
  return typeof value === 'bigint' ? text : value;
}

/** A merge patch finds list items by a key, so a step that reaches into one by position has no equal. */
function asMerge({ op, path, value }: Mapping): unknown {
  const steps = String(path)
    .split('/', 100)
    .slice(1)
    .map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
  const item = steps.findIndex((step) => /^(-|\d+)$/.test(step));
  if (steps.length === 0 || (item !== -1 && (op !== 'add' || item < steps.length - 1))) return undefined;
  if (op !== 'add' && op !== 'replace' && op !== 'remove') return undefined;
  const leaf = op === 'remove' ? { $patch: 'delete' } : shown(value ?? null, steps.join(' '));
  return steps.reduceRight((inner, step, i) => (i === item ? [inner] : { [keyText(step)]: inner }), leaf);
}

function combine(left: unknown, right: unknown): unknown {
  if (Array.isArray(left) && Array.isArray(right)) return left.concat(right);
  if (!isMapping(left) || !isMapping(right)) return right;
  const entries = Object.entries(right).map(([key, item]) => [key, combine(field(left, key), item)]);
  return { ...left, ...Object.fromEntries(entries) };
}

/** Refuses a JSON 6902 patch, and shows the same change as a merge patch. */
export function jsonPatchFinding(steps: Mapping[]): Finding {
  const merges = steps.slice(0, MOST_STEPS).map(asMerge);
  const known = merges.filter(isSet);
  const text = JSON.stringify(known.reduce(combine, {}));
  const notes = [
    known.length > 0
      ? `write the same change as a merge patch: ${text.length > LONGEST_TEXT ? text.slice(0, LONGEST_TEXT) + HIDDEN : text}`
      : 'write the change as a merge patch',
    text.includes(HIDDEN) && `with your own value for each ${HIDDEN}`,
    known.length < steps.length &&
      `${steps.length - known.length} of ${steps.length} steps must be rewritten by hand, naming list items by a key`,
    steps.some(({ op, value }) => op === 'replace' && Array.isArray(value)) &&
      'a merge appends to most lists, so delete a list first to replace it',
  ];
  return {
    code: 'patch-json6902',
    reason: 'is a JSON 6902 patch, which Talos refuses for a config of several documents',
    fix: notes.filter(Boolean).join('; '),
  };
}
