import { map, refineMap } from './collections';
import { isDnsSubdomain } from './names';
import { nearest } from './nearest';
import { Flaw, literal, refine } from './rule';
import { string } from './scalars';

const NAME = /^[a-z0-9]([\w.-]{0,61}[a-z0-9])?$/i;
const NAME_RULE = 'up to 63 letters, digits and - _ . that start and end with a letter or digit';
const EFFECTS = ['NoSchedule', 'PreferNoSchedule', 'NoExecute'];
const MOST_ANNOTATION_BYTES = 256 * 1024;

const isLabelValue = (text: string): boolean => text === '' || NAME.test(text);

const qualifiedName = string((text) => {
  const slash = text.indexOf('/');
  return NAME.test(text.slice(slash + 1)) && (slash < 0 || isDnsSubdomain(text.slice(0, slash)))
    ? text
    : new Flaw('is not a Kubernetes key', `use ${NAME_RULE}, after an optional lower-case domain and a slash`);
});

export const labels = map(
  string((text) => (isLabelValue(text) ? text : new Flaw('is not a label value', `use ${NAME_RULE}`))),
  qualifiedName,
);

const annotationKey = refine(qualifiedName, (key) =>
  /^talos\.dev\/owned-(labels|annotations|taints)$/.test(key)
    ? new Flaw('is an annotation that Talos keeps for itself', 'use another key', { code: 'reserved-name' })
    : key,
);

export const annotations = refineMap(map(string(), annotationKey), (entries) =>
  Buffer.byteLength(Object.entries(entries).flat().join('')) > MOST_ANNOTATION_BYTES
    ? new Flaw('are larger than the 256 KiB that Kubernetes allows', 'shorten them', { secret: true })
    : undefined,
);

const taint = string((text) => {
  const colon = text.lastIndexOf(':');
  const [value, effect] = [text.slice(0, Math.max(colon, 0)), text.slice(colon + 1)];
  if (!EFFECTS.includes(effect)) {
    const near = nearest(effect, EFFECTS);
    const fix = near ? `did you mean ${near}?` : `write value:Effect, with one of ${EFFECTS.join(', ')}`;
    return new Flaw('has no valid effect', fix);
  }
  return isLabelValue(value) ? `${value}:${effect}` : new Flaw('has an invalid value', `use ${NAME_RULE}`);
});

export const taints = map(literal(taint), qualifiedName);
