import { CONTROL_PLANE_GROUP } from '../../model/defaults';
import { Flaw, literal, refine, Rule } from './rule';
import { string } from './scalars';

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

export const id: Rule<string> = literal(string((text) => nameFlaw(text, ID) ?? text));

export const workerGroupId: Rule<string> = refine(id, (text) =>
  text === CONTROL_PLANE_GROUP
    ? new Flaw('is the ID of the control planes', 'give the worker group another ID', { code: 'duplicate' })
    : text,
);

/** It names a VM and is the default hostname, so it cannot end in a hyphen either. */
export const nodeName: Rule<string> = literal(string((text) => nameFlaw(text, DNS_LABEL) ?? text));

export const isDnsSubdomain = (text: string): boolean =>
  text.length <= 253 && text.split('.').every((label) => DNS_LABEL.test(label));

export const hostname: Rule<string> = literal(
  string((text) =>
    isDnsSubdomain(text) && text.split('.').every((label) => label.length <= LONGEST_NAME)
      ? text
      : badName(
          'is not a valid hostname',
          `use lower-case letters, digits and inner hyphens, at most ${LONGEST_NAME} between two dots`,
        ),
  ),
);

export const nameFormat: Rule<string> = literal(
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
