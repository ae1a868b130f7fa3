import { ConfigPatch } from '../model/config-patch';
import { addonsFor, Blueprint, MetalPlan, nodesOf, patchesFor } from './blueprint';
import { clusterLayer } from './node';
import { isControlPlane } from './node-facts';
import { ImageChooser, metalImage } from './image-choice';
import { isArm } from './input/cpu-type';
import { layerOf } from './layers';
import { disablesFlannel, hostnameOf } from './patches';
import { Planned } from './problem';
import { schedulableNodes, schedulesOnControlPlanes } from './scheduling';
import { AddonPlan, At, ImagePlan, NodePlan } from './types';

// The last step of planning: what later groups, add-ons and patches can still change.

interface Configured {
  readonly image: ImagePlan;
  readonly patches: At<ConfigPatch>[];
}

export type ResolvedNode = NodePlan & Configured;
export type ResolvedMachine = MetalPlan & Configured;

export interface ResolvedCluster {
  readonly blueprint: Blueprint;
  /** In the order of the roll. */
  readonly nodes: ResolvedNode[];
  readonly machines: ResolvedMachine[];
  /** The addresses of the etcd members that are no VMs. */
  readonly metalControlPlanes: string[];
  readonly scheduleOnControlPlanes: boolean;
  readonly schedulable: Set<string>;
  /** `flannel`, the ID of the add-on that replaces it, or `none`. */
  readonly cni: string;
}

const values = <T>(located: At<T>[]): T[] => located.map(({ value }) => value);

export const isCni = (addon: AddonPlan): boolean =>
  disablesFlannel(values([...addon.patches, ...addon.controlPlanePatches]));

/** From the options, since a resolved node's `hostname` may be that of a patch. */
const hostnameWith = (patches: At<ConfigPatch>[], node: NodePlan): string =>
  hostnameOf(values(patches)) ?? node.options.hostname ?? node.name;

/** The hostname of one node, without resolving the others. */
export const hostnameFor = (blueprint: Blueprint, node: NodePlan): string =>
  hostnameWith(patchesFor(blueprint, node), node);

export function resolveNodes(blueprint: Blueprint, nodes: NodePlan[]): Planned<ResolvedNode[]> {
  const chooser = new ImageChooser();
  const images = nodes.map((node) => ({ node, ...chooser.choose(node.layers, addonsFor(blueprint, node.group)) }));
  const value = images.map(({ node, value: image }) => {
    const patches = patchesFor(blueprint, node);
    // The default flag is one of x86, and QEMU refuses to start an arm64 VM with it.
    const cpuFlags = isArm(node.cpuType, image.architecture) && !layerOf(node.layers, 'cpuFlags') ? [] : node.cpuFlags;
    return { ...node, image, patches, cpuFlags, hostname: hostnameWith(patches, node) };
  });
  return { value, problems: images.flatMap(({ problems }) => problems) };
}

export const resolveMachines = (blueprint: Blueprint, machines: MetalPlan[]): ResolvedMachine[] =>
  machines.map((machine) => ({
    ...machine,
    image: metalImage(clusterLayer(blueprint.cluster), addonsFor(blueprint)),
    patches: patchesFor(blueprint, machine),
  }));

export function resolveCluster(blueprint: Blueprint): ResolvedCluster {
  const nodes = resolveNodes(blueprint, nodesOf(blueprint)).value;
  const members = blueprint.metal.filter(isControlPlane);
  const withoutFlannel = nodes.some((node) => isControlPlane(node) && disablesFlannel(values(node.patches)));
  return {
    blueprint,
    nodes,
    machines: resolveMachines(blueprint, blueprint.metal),
    metalControlPlanes: members.flatMap(({ address }) => address ?? []),
    scheduleOnControlPlanes: schedulesOnControlPlanes(blueprint),
    schedulable: schedulableNodes(blueprint),
    cni: blueprint.addons.find(isCni)?.id ?? (withoutFlannel ? 'none' : 'flannel'),
  };
}
