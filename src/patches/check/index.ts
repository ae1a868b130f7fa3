import { ConfigPatchOptions } from '../../model/config-patch';
import { NodeRole } from '../../model/enums';
import { applyRule } from '../../schema/rule';
import { struct } from '../../schema/struct';
import { boolean, list, oneOf, string } from '../../schema/values';
import { minorOf, NEWEST_TALOS_MINOR } from '../../talos/versions';
import { RISK_CODES } from '../../util/codes';
import { cached } from '../../util/data';
import { At, Problem } from '../../util/problem';
import { shownPath } from '../../util/read-file';
import { isRisk, unlessAccepted } from '../../util/risks';
import { Blamed } from '../blame';
import { changesOf } from '../changes';
import { Finding, MAIN, MAX_FINDINGS, pathText, Position } from '../finding';
import { outline } from '../merge';
import { ParsedPatch } from '../parsed-patch';
import { checkDocuments } from './documents';
import { checkFields } from './fields';
import { checkMerged } from './merged';
import { checkOutcome, Machine } from './outcome';
import { checkAliases, checkImagePins, checkOverrides } from './overrides';

/** A node, or a machine config without one, and the patches that it gets. */
export interface PatchTarget extends Machine {
  readonly role: NodeRole;
  /** The minor of the config contract: 12 for v1.12. */
  readonly contract: number;
  readonly talosVersion: string;
  /** The URL of the Kubernetes API, if the program states it. */
  readonly endpoint?: string;
  /** All that follow the library's own, in order: add-ons, cluster, group, node. */
  readonly patches: At<ParsedPatch>[];
  /** The library's own documents for this node, which are applied first. */
  readonly libraryDocuments: () => unknown[];
}

/**
 * Each distinct problem of the targets' patches, once however many nodes it shows on. Once no patch can follow,
 * `finished` adds those that one could have mended.
 */
export function checkPatches(targets: PatchTarget[], { finished = false } = {}): Problem[] {
  const found = new Map<ParsedPatch, Map<string, Blamed>>();
  for (const blamed of checkTargets(targets, finished)) {
    const { patch, finding } = blamed;
    const ofPatch = cached(found, patch.value, () => new Map<string, Blamed>());
    cached(ofPatch, `${patch.path} ${finding.at} ${finding.reason}`, () => blamed);
  }
  return [...found].flatMap(([patch, blamed]) => toProblems(patch, [...blamed.values()]));
}

function* checkTargets(targets: PatchTarget[], finished: boolean): Iterable<Blamed> {
  let previous = { key: '', patches: [] as At<ParsedPatch>[] };
  for (const target of targets) {
    const { role, contract, talosVersion, patches, libraryDocuments, vm } = target;
    if (patches.length === 0) continue;
    const minor = minorOf(talosVersion) || NEWEST_TALOS_MINOR;
    const library = libraryDocuments();
    const own = changesOf(library);
    // What a broken patch does to the config is a guess, so only the others get the further checks.
    const sound = new Set<ParsedPatch>();
    for (const patch of patches) {
      const { value } = patch;
      const findings = [...cached(value.findings, minor, () => checkAlone(value, minor))];
      if (
        value.options.skipChecks !== true &&
        findings.every(({ code, warning }) => warning || isRisk(code, 'patch'))
      ) {
        sound.add(value);
        findings.push(
          ...checkImagePins(value, target.kubernetesVersion),
          ...checkOverrides(value, own, target.endpoint),
        );
        if (vm) findings.push(...checkAliases(value, own, minor, vm.hasPciDevices));
      }
      for (const finding of findings) yield { patch, finding };
    }
    // The nodes of a group mostly merge to the same result, so a node like the one before it is not merged again.
    const outlined = library.map((document) => outline(document));
    const key = JSON.stringify([role, contract, minor, vm, outlined, patches.map(({ path }) => path)]);
    if (key === previous.key && patches.every(({ value }, i) => value === previous.patches[i]?.value)) continue;
    previous = { key, patches };
    for (const blamed of checkMerged(role, contract, outlined, patches, (merged) =>
      finished ? checkOutcome(merged, target) : [],
    ))
      if (sound.has(blamed.patch.value)) yield blamed;
  }
}

const OPTIONS = struct<ConfigPatchOptions>({
  allowUnknown: list(string()),
  acceptRisks: list(oneOf(RISK_CODES.patch)),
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
  for (const finding of checkDocuments(patch, minor)) {
    const mayPass = finding.warning || isRisk(finding.code, 'patch');
    if (!mayPass || warnings++ < MAX_FINDINGS) findings.push(finding);
    if (findings.length > 3 * MAX_FINDINGS) break;
  }
  const errors = findings.filter(({ code, warning }) => !warning && !isRisk(code, 'patch'));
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
  const nameless = at && at.length > 1 && /^patch-(not-data|not-nfc|text-changed|leading-newline)$/.test(code);
  return nameless ? `${pathText(MAIN, at.slice(1))} ` : '';
}

function toProblems(patch: ParsedPatch, blamed: Blamed[]): Problem[] {
  const positions = patch.locate(blamed.map(({ finding }) => finding.at ?? []));
  const problems = blamed.map(({ patch: { path }, finding }, i): Problem => {
    const { code, reason, fix, warning, position = positions[i] } = finding;
    return { code, path, reason: placeText(patch, finding, position) + reason, fix, ...(warning && { warning }) };
  });
  return unlessAccepted(problems, patch.options, 'patch');
}
