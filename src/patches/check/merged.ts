import { NodeRole } from '../../model/enums';
import { kindSince } from '../../talos/fields';
import { CONTROL_PLANE_KINDS } from '../../talos/generated';
import { predecessorOf } from '../../talos/successors';
import { contractHas, FIRST_CONTRACT_WITH } from '../../talos/versions';
import { At } from '../../util/problem';
import { isUnknown } from '../../util/tokens';
import { Blamed, Erasure, Merged } from '../blame';
import { changesOf } from '../changes';
import { Finding, MAIN, MAX_FINDINGS, pathText } from '../finding';
import { Applied, apply, Config, generatedConfig, Miss } from '../merge';
import { ParsedPatch } from '../parsed-patch';
import { checkClashes } from './clashes';
import { checkRole, TO_CONTROL_PLANES } from './role';

function missFinding({ change, delete: directive, noDocument }: Miss, contract: number, role: NodeRole): Finding[] {
  const { kind, name, index } = change;
  const at = [index, ...directive.path, '$patch'];
  const what = pathText(kind, directive.path);
  const finds = (config: Config) =>
    apply(config, [{ ...change, deletes: [directive], body: undefined }]).misses.length === 0;
  const onControlPlanes = role === NodeRole.WORKER && finds(generatedConfig(contract, NodeRole.CONTROL_PLANE));
  if (noDocument) {
    // The provider skips it, so one patch can delete a control plane's document on all nodes.
    const harmless =
      isUnknown(name) || kindSince(kind) === undefined || (onControlPlanes && CONTROL_PLANE_KINDS.includes(kind));
    const instead = contract < (kindSince(kind) ?? 0) && predecessorOf(kind);
    const fix = instead
      ? `under contract v1.${contract}, change ${instead} instead`
      : 'check its name, or remove the delete';
    return harmless
      ? []
      : [{ code: 'patch-ignored', reason: `deletes ${what}, but there is no such document`, fix, at, warning: true }];
  }
  if (onControlPlanes) {
    const reason = `deletes ${what}, which only control planes have, so Talos fails on a worker`;
    return [{ code: 'patch-wrong-role', reason, fix: TO_CONTROL_PLANES, at }];
  }
  const beforeSplit = FIRST_CONTRACT_WITH.kubernetesDocuments - 1;
  if (kind === MAIN && contract > beforeSplit && finds(generatedConfig(beforeSplit, role))) {
    const reason = `deletes ${what}, which contract v1.${contract} does not generate`;
    return [{ code: 'patch-wrong-contract', reason, fix: 'change the document that replaced it', at }];
  }
  const reason = `deletes ${what}, which is not there, so Talos fails`;
  return [
    { code: 'patch-nothing-to-delete', reason, fix: 'remove the delete, or put it after the patch that sets this', at },
  ];
}

const JSON_6902: Finding = {
  code: 'patch-json6902',
  reason: 'is a JSON 6902 patch, which Talos refuses for a config of several documents',
  fix: 'write a merge patch: the fields as they stand in the config, and `$patch: delete` to remove one',
};

/** Each delete copies the map that it changes, so a patch with more documents and deletes is left to Talos. */
const MAX_FOLLOWED_CHANGES = 256;

const canFollow = ({ opaque, changes }: ParsedPatch): boolean =>
  !opaque && changes.reduce((sum, { deletes }) => sum + 1 + deletes.length, 0) <= MAX_FOLLOWED_CHANGES;

const hasSeveralDocuments = (config?: Config): boolean =>
  [...(config ?? [])].some(([kind, { size }]) => kind !== MAIN && size > 0);

/** Merges a node's patches over the library's documents as Talos would, and checks each delete and the result. */
export function* checkMerged(
  role: NodeRole,
  contract: number,
  library: unknown[],
  patches: At<ParsedPatch>[],
  checkFurther: (merged: Merged) => Iterable<Blamed>,
): Iterable<Blamed> {
  const generated = generatedConfig(contract, role);
  const own = apply(generated, changesOf(library)).config;
  // Undefined once a patch has done something that cannot be followed.
  let config: Config | undefined = own;
  let anyRefused = false;
  const erasures: Erasure[] = [];
  for (const patch of patches) {
    const { changes, jsonSteps, refusal } = patch.value;
    const jsonRefused = jsonSteps && (contractHas(contract, 'networkDocuments') || hasSeveralDocuments(config));
    if (jsonRefused) yield { patch, finding: JSON_6902 };
    if (refusal || jsonRefused) {
      // The synth fails anyway. Going on shows the other patches' mistakes in the same error.
      anyRefused = true;
      continue;
    }
    const result: Applied | undefined = config && canFollow(patch.value) ? apply(config, changes) : undefined;
    config = result?.config;
    erasures.push(...(result?.erased ?? []).map((each) => ({ ...each, patch })));
    // A delete that finds nothing may be meant for what a refused patch sets.
    if (!result || anyRefused) continue;
    for (const miss of result.misses.slice(0, MAX_FINDINGS)) {
      for (const finding of missFinding(miss, contract, role)) yield { patch, finding };
    }
  }
  if (!config) return;
  const merged = { role, contract, patches, generated, own, config, erasures };
  yield* checkClashes(merged);
  yield* checkRole(merged);
  yield* checkFurther(merged);
}
