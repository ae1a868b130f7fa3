import { ConfigPatch } from '../model/config-patch';
import { NEWEST_MINOR } from '../talos/fields';
import { IsToken, Problem } from '../util/problem';
import type { PatchTarget } from '.';
import { changesOf } from './changes';
import { MergeCheck } from './check-merged';
import { checkImagePins, checkOverrides } from './check-overrides';
import { checkPatch } from './check-patch';
import { Report } from './report';

const minorOf = (version: string): number => Number(/^v?1\.(\d+)/.exec(version)?.[1] ?? NEWEST_MINOR);

export function checkTargets(targets: PatchTarget[], isToken: IsToken): Problem[] {
  const report = new Report();
  const merges = new MergeCheck();
  const checked = (patch: ConfigPatch) => patch._options.skipChecks !== true;
  for (const { role, contract, talosVersion, patches, libraryDocuments } of targets) {
    const minor = minorOf(talosVersion);
    const library = libraryDocuments();
    const own = changesOf(library);
    const broken = new Set<ConfigPatch>();
    for (const patch of patches) {
      const findings = checkPatch(patch.value, minor, isToken);
      if (findings.some(({ warning }) => !warning)) broken.add(patch.value);
      const sound = checked(patch.value) && !broken.has(patch.value);
      const overrides = sound ? [...checkImagePins(patch.value), ...checkOverrides(patch.value, own)] : [];
      for (const finding of [...findings, ...overrides]) report.add({ patch, finding });
    }
    for (const blamed of merges.check(role, contract, library, patches)) {
      // What a broken patch does to the config is a guess, and mostly repeats its own error.
      if (checked(blamed.patch.value) && !broken.has(blamed.patch.value)) report.add(blamed);
    }
  }
  return report.problems();
}
