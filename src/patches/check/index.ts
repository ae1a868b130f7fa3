import { ConfigPatchOptions } from '../../model/config-patch';
import { NodeRole } from '../../model/enums';
import { applyRule } from '../../schema/rule';
import { struct } from '../../schema/struct';
import { boolean, list, string } from '../../schema/values';
import { minorOf, NEWEST_TALOS_MINOR } from '../../talos/versions';
import { cached } from '../../util/data';
import { At, Problem } from '../../util/problem';
import { shownPath } from '../../util/read-file';
import { Blamed } from '../blame';
import { changesOf } from '../changes';
import { Finding, MAIN, MAX_FINDINGS, pathText, Position } from '../finding';
import { outline } from '../merge';
import { ParsedPatch } from '../parsed-patch';
import { checkDocuments } from './documents';
import { checkFields } from './fields';
import { checkMerged } from './merged';
import { checkImagePins, checkOverrides } from './overrides';

/** A node, or a machine config without one, and the patches that it gets. */
export interface PatchTarget {
  readonly name: string;
  readonly role: NodeRole;
  /** The minor of the config contract: 12 for v1.12. */
  readonly contract: number;
  readonly talosVersion: string;
  /** All that follow the library's own, in order: add-ons, cluster, group, node. */
  readonly patches: At<ParsedPatch>[];
  /** The library's own documents for this node, which are applied first. */
  readonly libraryDocuments: () => unknown[];
}

/** Each distinct problem of the targets' patches, once however many nodes it shows on. */
export function checkPatches(targets: PatchTarget[]): Problem[] {
  const found = new Map<ParsedPatch, Map<string, Blamed>>();
  for (const blamed of checkTargets(targets)) {
    const { patch, finding } = blamed;
    const ofPatch = cached(found, patch.value, () => new Map<string, Blamed>());
    cached(ofPatch, `${patch.path} ${finding.at} ${finding.reason}`, () => blamed);
  }
  return [...found].flatMap(([patch, blamed]) => toProblems(patch, [...blamed.values()]));
}

function* checkTargets(targets: PatchTarget[]): Iterable<Blamed> {
  let previous = { key: '', patches: [] as At<ParsedPatch>[] };
  for (const { role, contract, talosVersion, patches, libraryDocuments } of targets) {
    if (patches.length === 0) continue;
    const minor = minorOf(talosVersion) || NEWEST_TALOS_MINOR;
    const library = libraryDocuments();
    const own = changesOf(library);
    // What a broken patch does to the config is a guess, so only the others get the further checks.
    const sound = new Set<ParsedPatch>();
    for (const patch of patches) {
      const { value } = patch;
      const findings = [...cached(value.findings, minor, () => checkAlone(value, minor))];
      if (value.options.skipChecks !== true && findings.every(({ warning }) => warning)) {
        sound.add(value);
        findings.push(...checkImagePins(value), ...checkOverrides(value, own));
      }
      for (const finding of findings) yield { patch, finding };
    }
    // The nodes of a group mostly merge to the same result, so a node like the one before it is not merged again.
    const outlined = library.map((document) => outline(document));
    const key = JSON.stringify([role, contract, minor, outlined, patches.map(({ path }) => path)]);
    if (key === previous.key && patches.every(({ value }, i) => value === previous.patches[i]?.value)) continue;
    previous = { key, patches };
    for (const blamed of checkMerged(role, contract, outlined, patches))
      if (sound.has(blamed.patch.value)) yield blamed;
  }
}

const OPTIONS = struct<ConfigPatchOptions>({
  allowUnknown: list(string()),
  allowKubernetesImages: boolean,
  skipChecks: boolean,
});

/** What is wrong with a patch by itself, on a node of this Talos minor. */
function checkAlone(patch: ParsedPatch, minor: number): Finding[] {
  const findings = applyRule(OPTIONS, 'options', patch.options).problems.map(({ path, reason, fix }): Finding => ({
    code: 'patch-options',
    reason: `${path} ${reason}`,
    fix,
  }));
  if (patch.refusal) findings.push(patch.refusal);
  if (findings.length > 0 || patch.jsonSteps || patch.options.skipChecks) return findings;
  findings.push(...checkFields({ patch, minor, allowed: new Set(patch.options.allowUnknown) }));
  let warnings = 0;
  for (const finding of checkDocuments(patch)) {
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

/** Such as `patches/a.yaml:3:5: `. An object has no lines, and most reasons name their field. */
function placeText({ source }: ParsedPatch, { code, at }: Finding, position?: Position): string {
  if (source.kind === 'file' && typeof source.path === 'string') {
    return `${shownPath(source.path)}${position ? `:${position.line}:${position.column}` : ''}: `;
  }
  if (position) return `line ${position.line}, column ${position.column}: `;
  const nameless = at && at.length > 1 && (code === 'patch-not-data' || code === 'patch-not-nfc');
  return nameless ? `${pathText(MAIN, at.slice(1))} ` : '';
}

function toProblems(patch: ParsedPatch, blamed: Blamed[]): Problem[] {
  const positions = patch.locate(blamed.map(({ finding }) => finding.at ?? []));
  return blamed.map(({ patch: { path }, finding }, i) => {
    const { code, reason, fix, warning, position = positions[i] } = finding;
    return { code, path, reason: placeText(patch, finding, position) + reason, fix, ...(warning && { warning }) };
  });
}
