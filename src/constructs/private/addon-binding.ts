import { TerraformResource } from 'cdktf';
import { Construct } from 'constructs';
import { STAGE_CONTEXT } from '../../contract/addresses';
import { ConfigPatch } from '../../model/config-patch';
import { AddonStage } from '../../model/enums';
import { struct } from '../../schema/struct';
import { nodesOf } from '../../spec/blueprint';
import { everything } from '../../spec/checks/change';
import {
  anything,
  applyRule,
  cleanId,
  cleanPatches,
  Flaw,
  groupId,
  list,
  literal,
  map,
  refine,
  string,
} from '../../spec/props';
import { extensions } from '../../spec/props/image';
import { vmId } from '../../spec/props/proxmox';
import { AddonSpec } from '../../spec/types';
import { HelmRelease } from '../../terraform/resources/helm-release';
import { At, Checked, Problem, problemLines } from '../../util/problem';
import { AddonContext, IAddon } from '../addon';
import { ClusterState, dependency } from './cluster-state';

export interface CheckedAddon {
  readonly addon: IAddon;
  /** It has no patches yet, since `bind` returns those. */
  readonly spec: AddonSpec;
}

const isAddon = (value: unknown): value is IAddon =>
  typeof (value as Partial<IAddon> | undefined)?.bind === 'function' &&
  Object.values(AddonStage).includes((value as IAddon).stage);

const declared = struct<Pick<IAddon, 'extensions' | 'groups'>>({ extensions, groups: list(groupId) });

const stepwiseVersion = literal(
  refine(string(), (text) => {
    const [, major, minor] = /^v?(\d+)\.(\d+)\b/.exec(text) ?? [];
    if (text === '') return undefined;
    return major ? { major: Number(major), minor: Number(minor) } : new Flaw('has no minor', 'write it as 1.20.0');
  }),
);

export function checkAddons(given: unknown, earlier: AddonSpec[]): Checked<CheckedAddon[]> {
  const value: CheckedAddon[] = [];
  const problems: Problem[] = [];
  const invalid = (path: string, reason: string, fix: string) =>
    problems.push({ code: 'addon-invalid', path, reason, fix });
  if (!Array.isArray(given ?? [])) invalid('addons', 'is not a list', 'write [new Cilium(), …]');
  (Array.isArray(given) ? (given as unknown[]) : []).forEach((addon, index) => {
    const at = `addons[${earlier.length + index}]`;
    const fix = 'pass an object with an id, a stage and a bind method, such as new Cilium()';
    if (!isAddon(addon)) return invalid(at, 'is not an add-on', fix);
    const badId = cleanId(`${at}.id`, addon.id);
    if (badId.length > 0) return problems.push(...badId);
    const { id, stage } = addon;
    if ([...earlier, ...value.map(({ spec }) => spec)].some((other) => other.id === id)) {
      const [reason, fix] = ['is the ID of another add-on too', 'add it once, or give each an ID of its own'];
      return problems.push({ code: 'addon-duplicate', path: `${at}.id`, value: id, reason, fix });
    }
    const path = `addons.${id}`;
    const checked = applyRule(declared, path, { extensions: addon.extensions, groups: addon.groups });
    problems.push(...checked.problems);
    const empty = { extensions: [], patches: [], controlPlanePatches: [], workerPatches: [] };
    return value.push({ addon, spec: { id, path, stage, ...empty, ...checked.value } });
  });
  return { value, problems };
}

/** Includes a release's name and namespace, since a change to either destroys the release too. */
const identityOf = (resource: TerraformResource): string =>
  resource instanceof HelmRelease
    ? `${resource.friendlyUniqueId} ${resource.namespaceInput}/${resource.nameInput}`
    : resource.friendlyUniqueId;

function strayNodes({ blueprint }: ClusterState, { path, groups }: AddonSpec, names: string[]): Problem[] {
  const served = new Set(
    nodesOf(blueprint).flatMap(({ name, group }) => (groups?.includes(group) === false ? [] : name)),
  );
  const [reason, fix] = ["is no node of the add-on's groups", 'use the name of one of cluster.nodes'];
  return names
    .filter((name) => !served.has(name))
    .map((value) => ({ code: 'node-missing', path: `${path}.nodePatches`, value, reason, fix }));
}

/** Lets the add-on make its resources, and adds its patches. If a check fails, its resources are removed again. */
export function bindAddon(state: ClusterState, { addon, spec }: CheckedAddon, context: AddonContext): void {
  const scope = new Construct(state.stack, state.references.names.addon(spec.id));
  scope.node.setContext(STAGE_CONTEXT, spec.stage);
  try {
    const config = addon.bind(scope, context) ?? {};
    const problems: Problem[] = [];
    const patchesAt = (key: string, given: unknown): At<ConfigPatch>[] => {
      const cleaned = cleanPatches(`${spec.path}.${key}`, given);
      problems.push(...cleaned.problems);
      return cleaned.value.map((value, index) => ({ path: `${spec.path}.${key}[${index}]`, value }));
    };
    const byNode = applyRule(map(anything), `${spec.path}.nodePatches`, config.nodePatches ?? {});
    problems.push(...byNode.problems);
    const named = Object.entries(byNode.value ?? {});
    // At synth, since a group that is added later may bring the node.
    scope.node.addValidation({
      validate: () => problemLines(strayNodes(state, spec, Object.keys(byNode.value ?? {}))),
    });
    const stepwise = applyRule(stepwiseVersion, `${spec.path}.stepwiseVersion`, config.stepwiseVersion ?? '');
    problems.push(...stepwise.problems);
    const owners = applyRule(map(literal(vmId)), `${spec.path}.volumeOwners`, config.volumeOwners ?? {});
    problems.push(...owners.problems);
    const bound: AddonSpec = {
      ...spec,
      volumeOwners: Object.entries(owners.value ?? {}).map(([prop, value]) => ({
        path: `${spec.path}.${prop}`,
        value,
      })),
      stepwiseVersion: stepwise.value,
      patches: patchesAt('patches', config.patches),
      controlPlanePatches: patchesAt('controlPlanePatches', config.controlPlanePatches),
      workerPatches: patchesAt('workerPatches', config.workerPatches),
      nodePatches: new Map(named.map(([name, given]) => [name, patchesAt(`nodePatches.${name}`, given)])),
    };
    const resources = (config.resources ?? []).map((resource) => dependency(`${spec.path}.resources`, resource));
    const others = state.blueprint.addons.filter(({ id }) => id !== spec.id);
    const next = { ...state.blueprint, addons: [...others, bound].sort(byStageAndId) };
    state.change(next, everything(next), problems);
    for (const resource of resources) state.waitFor(spec.stage, resource);
    const made = scope.node.findAll().filter(TerraformResource.isTerraformResource);
    const releases = made.filter((resource) => resource instanceof HelmRelease).map(({ props }) => props);
    state.noteAddonResources(made.map(identityOf), releases);
  } catch (error) {
    state.stack.node.tryRemoveChild(scope.node.id);
    throw error;
  }
}

const STAGES = Object.values(AddonStage);

/** Add-ons are sorted, so that their order in the program changes no machine config. */
const byStageAndId = (a: AddonSpec, b: AddonSpec): number =>
  STAGES.indexOf(a.stage) - STAGES.indexOf(b.stage) || (a.id < b.id ? -1 : 1);
