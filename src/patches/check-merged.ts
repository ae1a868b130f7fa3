import { ConfigPatch } from '../model/config-patch';
import { NodeRole } from '../model/enums';
import { kindSince } from '../talos/fields';
import { CONTROL_PLANE_KINDS } from '../talos/generated';
import { predecessorOf } from '../talos/successors';
import { cached } from '../util/data';
import { At } from '../util/problem';
import { isUnknown } from '../util/tokens';
import { Blamed } from './authors';
import { changesOf } from './changes';
import { checkClashes } from './check-clashes';
import { checkDefaultDhcp } from './check-overrides';
import { checkRole, TO_CONTROL_PLANES } from './check-role';
import { Finding, MAIN, pathText } from './finding';
import { MAX_FINDINGS, MAX_FOLLOWED_CHANGES } from './limits';
import { apply, Config, generatedConfig, Miss, outline } from './merge';
import { readPatch } from './read';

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
  if (kind === MAIN && contract >= 14 && finds(generatedConfig(13, role))) {
    const reason = `deletes ${what}, which contract v1.${contract} does not generate`;
    return [{ code: 'patch-wrong-contract', reason, fix: 'change the document that replaced it', at }];
  }
  const reason = `deletes ${what}, which is not there, so Talos fails`;
  return [
    { code: 'patch-nothing-to-delete', reason, fix: 'remove the delete, or put it after the patch that sets this', at },
  ];
}

const hasSeveralDocuments = (config: Config): boolean =>
  [...config].some(([kind, { size }]) => kind !== MAIN && size > 0);

/** A config after some patches. Nodes that start with the same patches share the steps. */
interface Step {
  /** None once a patch did something that cannot be followed. */
  readonly config?: Config;
  readonly next: Map<ConfigPatch, Map<string, Step>>;
  ended?: boolean;
}

interface Start extends Step {
  readonly generated: Config;
  readonly config: Config;
}

/** Merges each node's patches as Talos would. It reports on each distinct series of patches once. */
export class MergeCheck {
  private readonly starts = new Map<string, Start>();

  public *check(role: NodeRole, contract: number, library: unknown[], patches: At<ConfigPatch>[]): Iterable<Blamed> {
    const start = this.start(role, contract, library);
    let step: Step = start;
    let skipped = false;
    for (const patch of patches) {
      const before = step.config;
      const { changes, opaque, jsonPatch, refusal } = readPatch(patch.value);
      // Only contract v1.11 can leave a config with one document.
      const several = contract >= 12 || (before !== undefined && hasSeveralDocuments(before));
      if (jsonPatch && several) yield { patch, finding: jsonPatch };
      const refused = Boolean(refusal ?? (jsonPatch && several));
      // The synth fails anyway. Going on shows the other patches' mistakes in the same error.
      skipped ||= refused;
      if (!before || refused) continue;
      const known = cached(step.next, patch.value, () => new Map<string, Step>());
      let next = known.get(patch.path);
      if (!next) {
        const count = changes.reduce((sum, change) => sum + 1 + change.deletes.length, 0);
        const followed = !opaque && count <= MAX_FOLLOWED_CHANGES;
        const result = followed ? apply(before, changes) : undefined;
        // A delete may be meant for what a skipped patch sets.
        for (const miss of skipped ? [] : (result?.misses.slice(0, MAX_FINDINGS) ?? [])) {
          for (const finding of missFinding(miss, contract, role)) yield { patch, finding };
        }
        known.set(patch.path, (next = { config: result?.config, next: new Map() }));
      }
      step = next;
    }
    if (!step.config || step.ended) return;
    step.ended = true;
    const merged = { role, contract, patches, generated: start.generated, own: start.config, config: step.config };
    yield* checkClashes(merged);
    yield* checkRole(merged);
    yield* checkDefaultDhcp(merged);
  }

  private start(role: NodeRole, contract: number, library: unknown[]): Start {
    const documents = library.map((document) => outline(document));
    return cached(this.starts, JSON.stringify([role, contract, documents]), () => {
      const generated = generatedConfig(contract, role);
      return { generated, config: apply(generated, changesOf(documents)).config, next: new Map() };
    });
  }
}
