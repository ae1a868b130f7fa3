import { TerraformResource } from 'cdktf';
import { Construct } from 'constructs';
import { ConfigPatch } from '../model/config-patch';
import { AddonStage } from '../model/enums';
import { everything } from '../spec/checks/change';
import { applyRule, cleanExtensions, cleanId, cleanPatches, id as idRule, list } from '../spec/props';
import { AddonSpec } from '../spec/types';
import { HelmRelease } from '../terraform/resources/helm-release';
import { At, Checked, Problem } from '../util/problem';
import { AddonContext, IAddon } from './addon';
import { ClusterState, dependency } from './cluster-state';

export interface PlannedAddon {
  readonly addon: IAddon;
  /** Without patches: only `bind` tells those. */
  readonly plan: AddonSpec;
}

const isAddon = (value: unknown): value is IAddon =>
  typeof (value as Partial<IAddon> | undefined)?.bind === 'function' &&
  Object.values(AddonStage).includes((value as IAddon).stage);

export function planAddons(given: unknown, earlier: AddonSpec[]): Checked<PlannedAddon[]> {
  const value: PlannedAddon[] = [];
  const problems: Problem[] = [];
  const invalid = (path: string, reason: string, fix: string) =>
    problems.push({ code: 'addon-invalid', path, reason, fix });
  if (!Array.isArray(given ?? [])) invalid('addons', 'is not a list', 'write [new Cilium(), …]');
  (Array.isArray(given) ? (given as unknown[]) : []).forEach((addon, index) => {
    const at = `addons[${earlier.length + index}]`;
    if (!isAddon(addon))
      return invalid(
        at,
        'is not an add-on',
        'pass an object with an id, a stage and a bind method, such as new Cilium()',
      );
    const badId = cleanId(`${at}.id`, addon.id);
    if (badId.length > 0) return problems.push(...badId);
    const { id, stage } = addon;
    if ([...earlier, ...value.map(({ plan }) => plan)].some((other) => other.id === id)) {
      const [reason, fix] = ['is the ID of another add-on too', 'add it once, or give each an ID of its own'];
      return problems.push({ code: 'addon-duplicate', path: `${at}.id`, value: id, reason, fix });
    }
    const path = `addons.${id}`;
    const extensions = cleanExtensions(`${path}.extensions`, addon.extensions);
    const groups = addon.groups && applyRule(list(idRule), `${path}.groups`, addon.groups);
    problems.push(...extensions.problems, ...(groups?.problems ?? []));
    const patches = { patches: [], controlPlanePatches: [], workerPatches: [] };
    return value.push({
      addon,
      plan: { id, path, stage, extensions: extensions.value, groups: groups?.value, ...patches },
    });
  });
  return { value, problems };
}

/** A release is also destroyed when its name or namespace changes. */
const identityOf = (resource: TerraformResource): string =>
  resource instanceof HelmRelease
    ? `${resource.friendlyUniqueId} ${resource.namespaceInput}/${resource.nameInput}`
    : resource.friendlyUniqueId;

/** Lets the add-on make its resources, and takes in what it brings. If that is refused, nothing of it stays. */
export function bindAddon(state: ClusterState, { addon, plan }: PlannedAddon, context: AddonContext): void {
  const scope = new Construct(state.stack, state.references.names.part(`addon_${plan.id}`));
  try {
    const config = addon.bind(scope, context) ?? {};
    const problems: Problem[] = [];
    const patchesAt = (key: 'patches' | 'controlPlanePatches' | 'workerPatches'): At<ConfigPatch>[] => {
      const cleaned = cleanPatches(`${plan.path}.${key}`, config[key]);
      problems.push(...cleaned.problems);
      return cleaned.value.map((value, index) => ({ path: `${plan.path}.${key}[${index}]`, value }));
    };
    const bound: AddonSpec = {
      ...plan,
      patches: patchesAt('patches'),
      controlPlanePatches: patchesAt('controlPlanePatches'),
      workerPatches: patchesAt('workerPatches'),
    };
    const resources = (config.resources ?? []).map((resource) => dependency(`${plan.path}.resources`, resource));
    const others = state.blueprint.addons.filter(({ id }) => id !== plan.id);
    const next = { ...state.blueprint, addons: [...others, bound].sort(byStageAndId) };
    state.change(next, everything(next), problems);
    for (const resource of resources) state.waitFor(plan.stage, resource);
    state.noteAddonResources(scope.node.findAll().filter(TerraformResource.isTerraformResource).map(identityOf));
  } catch (error) {
    state.stack.node.tryRemoveChild(scope.node.id);
    throw error;
  }
}

const STAGES = Object.values(AddonStage);

/** So that the order of the list changes no machine config. */
const byStageAndId = (a: AddonSpec, b: AddonSpec): number =>
  STAGES.indexOf(a.stage) - STAGES.indexOf(b.stage) || (a.id < b.id ? -1 : 1);
