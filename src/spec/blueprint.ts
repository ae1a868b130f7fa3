import { ConfigPatch } from '../model/config-patch';
import { NodeRole } from '../model/enums';
import { ParsedPatch } from '../patches';
import { At, joinPath } from '../util/problem';
import { AddonSpec, ClusterSpec, GroupSpec, Layer, NodeSpec } from './types';

/** A machine that the library configures but does not make. */
export interface BareMetalSpec {
  readonly id: string;
  readonly role: NodeRole;
  readonly address?: string;
  /** The cluster's and its own. */
  readonly layers: Layer[];
}

/** All that the user has said of one cluster. Each `add…` call makes a new one, so a refused call changes nothing. */
export interface Blueprint {
  readonly cluster: ClusterSpec;
  /** The control plane is first. */
  readonly groups: GroupSpec[];
  readonly addons: AddonSpec[];
  readonly bareMetal: BareMetalSpec[];
  /** From `addPatch`, by layer key. */
  readonly addedPatches: ReadonlyMap<string, ConfigPatch[]>;
}

export const nodesOf = ({ groups }: Blueprint): NodeSpec[] => groups.flatMap(({ nodes }) => nodes);

export const controlPlanesOf = ({ groups }: Blueprint): NodeSpec[] => groups[0]?.nodes ?? [];

/** Bare metal is in no group, so it gets only the add-ons that are for all. */
export const addonsFor = ({ addons }: Blueprint, group?: string): AddonSpec[] =>
  addons.filter(({ groups }) => !groups || (group !== undefined && groups.includes(group)));

/** Ordered by add-on, cluster, group and node, not by call, so that the most specific patch wins. */
export function patchesFor(
  blueprint: Blueprint,
  { name = '', role, group, layers }: { name?: string; role: NodeRole; group?: string; layers: Layer[] },
): At<ParsedPatch>[] {
  const ofAddon = (addon: AddonSpec) => [
    ...addon.patches,
    ...(role === NodeRole.CONTROL_PLANE ? addon.controlPlanePatches : addon.workerPatches),
    ...(addon.nodePatches?.get(name) ?? []),
  ];
  const ofLayer = ({ path, key, value }: Layer) =>
    [...(value.patches ?? []), ...(blueprint.addedPatches.get(key) ?? [])].map((patch, index) => ({
      path: joinPath(path, `patches[${index}]`),
      value: patch,
    }));
  const patches = [...addonsFor(blueprint, group).flatMap(ofAddon), ...layers.flatMap(ofLayer)];
  return patches.map(({ path, value }) => ({ path, value: ParsedPatch.of(value) }));
}

export function withPatch(blueprint: Blueprint, layerKey: string, patch: ConfigPatch): Blueprint {
  const patches = [...(blueprint.addedPatches.get(layerKey) ?? []), patch];
  return { ...blueprint, addedPatches: new Map(blueprint.addedPatches).set(layerKey, patches) };
}

const isTainted = ({ taints }: NodeSpec): boolean => Object.values(taints).some((taint) => /:No\w+$/.test(taint));

export function schedulesOnControlPlanes(blueprint: Blueprint): boolean {
  const takesPods = (node: NodeSpec) => node.role === NodeRole.WORKER && !isTainted(node);
  return (
    blueprint.cluster.options.scheduleOnControlPlanes ?? !blueprint.groups.some(({ nodes }) => nodes.some(takesPods))
  );
}

/** Whether the node takes a pod with no tolerations. */
export const isSchedulable = (blueprint: Blueprint, node: NodeSpec): boolean =>
  !isTainted(node) && (node.role === NodeRole.WORKER || schedulesOnControlPlanes(blueprint));

export function schedulableNodes(blueprint: Blueprint): Set<string> {
  const nodes = nodesOf(blueprint).filter((node) => isSchedulable(blueprint, node));
  return new Set(nodes.map(({ name }) => name));
}
