import { ConfigPatch } from '../model/config-patch';
import { cached, isMapping } from '../util/data';
import { nearest } from '../util/nearest';
import { IsToken } from '../util/problem';
import { checkDocuments } from './check-documents';
import { checkFields } from './check-fields';
import { Finding, keyText } from './finding';
import { MAX_FINDINGS } from './limits';
import { readPatch } from './read';

const OPTIONS = new Map<string, [string, (value: unknown) => boolean]>([
  [
    'allowUnknown',
    ['a list of strings', (value) => Array.isArray(value) && value.every((name) => typeof name === 'string')],
  ],
  ['allowKubernetesImages', ['true or false', (value) => typeof value === 'boolean']],
  ['skipChecks', ['true or false', (value) => typeof value === 'boolean']],
]);

function checkOptions(options: unknown): Finding[] {
  const wrong = (reason: string, fix: string): Finding[] => [{ code: 'patch-options', reason, fix }];
  if (!isMapping(options)) return wrong('has options that are no object', 'pass { allowUnknown } or { skipChecks }');
  return Object.entries(options).flatMap(([key, value]) => {
    const [wanted, fits] = OPTIONS.get(key) ?? [];
    const names = [...OPTIONS.keys()];
    if (!fits) return wrong(`has no option ${keyText(key)}`, `write ${nearest(key, names) ?? names.join(' or ')}`);
    return value === undefined || fits(value) ? [] : wrong(`has ${key} of the wrong type`, `pass ${wanted}`);
  });
}

function check(patch: ConfigPatch, minor: number, isToken: IsToken): Finding[] {
  const read = readPatch(patch);
  const findings = [...checkOptions(patch._options), ...(read.refusal ? [read.refusal] : [])];
  if (findings.length > 0 || read.jsonPatch || patch._options.skipChecks) return findings;
  findings.push(...checkFields({ patch: read, minor, isToken, allowed: new Set(patch._options.allowUnknown) }));
  let warnings = 0;
  for (const finding of checkDocuments(read)) {
    if (!finding.warning || warnings++ < MAX_FINDINGS) findings.push(finding);
    if (findings.length > 3 * MAX_FINDINGS) break;
  }
  const errors = findings.filter(({ warning }) => !warning);
  if (errors.length <= MAX_FINDINGS) return findings;
  const more: Finding = {
    code: 'patch-many-problems',
    reason: `has over ${MAX_FINDINGS} mistakes`,
    fix: 'check that it is a Talos patch',
  };
  return [...errors.slice(0, MAX_FINDINGS), more];
}

const results = new WeakMap<ConfigPatch, Map<number, Finding[]>>();

/** What is wrong with a patch alone, on a node of this Talos minor. */
export const checkPatch = (patch: ConfigPatch, minor: number, isToken: IsToken): Finding[] =>
  cached(
    cached(results, patch, () => new Map<number, Finding[]>()),
    minor,
    () => check(patch, minor, isToken),
  );
