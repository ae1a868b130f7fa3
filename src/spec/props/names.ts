import { CONTROL_PLANE_GROUP } from '../../model/defaults';
import { Flaw, noToken, refine, Rule } from '../../schema/rule';
import { map, refineMap, string } from '../../schema/values';
import { nearest } from '../../util/nearest';

/** The length of a DNS label. */
export const LONGEST_NAME = 63;

const badName = (reason: string, fix: string): Flaw => new Flaw(reason, fix, { code: 'invalid-name' });

function nameFlaw(text: string, pattern: RegExp): Flaw | undefined {
  if (text.length > LONGEST_NAME) return badName(`is longer than ${LONGEST_NAME} characters`, 'shorten it');
  // The constructs package keeps children in a plain object, which has this key already.
  if (text === 'constructor') return badName('cannot name a construct', 'use another name');
  if (pattern.test(text)) return undefined;
  const words = text.replace(/([a-z])([A-Z])/g, '$1-$2').toLowerCase();
  const example = words.match(/[a-z0-9]+/g)?.join('-') ?? 'lab';
  return badName('is not a valid name', `use lower-case letters, digits and inner hyphens, such as ${example}`);
}

const ID = /^[a-z0-9][a-z0-9-]*$/;
const DNS_LABEL = /^[a-z0-9]([a-z0-9-]*[a-z0-9])?$/;

const named = (pattern: RegExp): Rule<string> => noToken(string((text) => nameFlaw(text, pattern) ?? text));

export const id = named(ID);
export const groupId = named(/^[a-z0-9][a-z0-9_-]*$/);
export const clusterName = named(/^[a-z0-9][\w.-]*$/i);

/** A cluster's name or a group's ID as a part of a hostname. */
export const asLabel = (name: string): string => name.toLowerCase().replace(/[._]/g, '-');

export const workerGroupId: Rule<string> = refine(groupId, (text) =>
  text === CONTROL_PLANE_GROUP
    ? new Flaw('is the ID of the control planes', 'give the worker group another ID', { code: 'duplicate' })
    : text,
);

/** It is the default name of the VM and the default hostname, so it cannot end in a hyphen either. */
export const nodeName = named(DNS_LABEL);

export const isDnsSubdomain = (text: string): boolean =>
  text.length <= 253 && text.split('.').every((label) => DNS_LABEL.test(label));

export const hostname: Rule<string> = noToken(
  string((text) =>
    isDnsSubdomain(text) && text.split('.').every((label) => label.length <= LONGEST_NAME)
      ? text
      : badName(
          'is not a valid hostname',
          `use lower-case letters, digits and inner hyphens, at most ${LONGEST_NAME} between two dots`,
        ),
  ),
);

/** Proxmox takes any DNS name, with capitals too. */
export const vmName: Rule<string> = noToken(
  string((text) =>
    isDnsSubdomain(text.toLowerCase())
      ? text
      : badName('is not a valid VM name', 'use letters, digits, inner hyphens and dots'),
  ),
);

export const nameFormat: Rule<string> = noToken(
  string((text) => {
    const parts = text.split(/%(?:0[1-9])?d/);
    if (parts.length !== 2) return badName('must hold the slot exactly once', 'write it as worker-%d or worker-%02d');
    const sample = parts.join('1');
    return sample.length <= LONGEST_NAME && DNS_LABEL.test(sample)
      ? text
      : badName('gives invalid names', `use up to ${LONGEST_NAME} lower-case letters, digits and inner hyphens`);
  }),
);

/** Talos puts `u-` before it in a partition label of 36 characters. */
export const volumeName: Rule<string> = string((text) =>
  /^[a-zA-Z0-9-]{1,34}$/.test(text)
    ? text
    : badName('is not a valid volume name', 'use up to 34 letters, digits and hyphens'),
);

export const deviceName: Rule<string> = string((text) =>
  /^[a-zA-Z0-9][\w-]{0,62}$/.test(text)
    ? text
    : badName('is not a valid name', 'use up to 63 letters, digits, hyphens and underscores'),
);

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

export const taints = map(noToken(taint), qualifiedName);
