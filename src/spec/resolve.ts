import { OldNode } from '../model/cluster-options';
import { disablesFlannel, hostnameOf, ParsedPatch } from '../patches';
import { At, Checked } from '../util/problem';
import {
  addonsFor,
  BareMetalSpec,
  Blueprint,
  nodesOf,
  patchesFor,
  schedulableNodes,
  schedulesOnControlPlanes,
} from './blueprint';
import { bareMetalImage, ImageChooser } from './image';
import { layerOf } from './layers';
import { clusterLayer } from './node';
import { isArm } from './props/proxmox';
import { AddonSpec, ImageSpec, isControlPlane, NodeSpec } from './types';

// Resolving adds what a later group, add-on or patch can still change: a node's image, patches and hostname.

interface Configured {
  readonly image: ImageSpec;
  readonly patches: At<ParsedPatch>[];
}

export type ResolvedNode = NodeSpec & Configured;
export type ResolvedBareMetal = BareMetalSpec & Configured;

export interface ResolvedCluster {
  readonly blueprint: Blueprint;
  /** In the order of the rollout. */
  readonly nodes: ResolvedNode[];
  readonly bareMetal: ResolvedBareMetal[];
  readonly oldNodes: (OldNode & { readonly name: string })[];
  /** The addresses of the etcd members that are no VMs of this state: those on bare metal, and old nodes. */
  readonly bareMetalControlPlanes: string[];
  readonly scheduleOnControlPlanes: boolean;
  readonly schedulable: Set<string>;
  /** `flannel`, the ID of the add-on that replaces it, or `none`. */
  readonly cni: string;
}

const values = <T>(located: At<T>[]): T[] => located.map(({ value }) => value);

export const isCni = (addon: AddonSpec): boolean =>
  disablesFlannel(values([...addon.patches, ...addon.controlPlanePatches]).map(ParsedPatch.of));

/** From the options, since a resolved node's `hostname` may be that of a patch. */
const hostnameWith = (patches: At<ParsedPatch>[], node: NodeSpec): string =>
  node.outgoing?.hostname ?? hostnameOf(values(patches)) ?? node.options.hostname ?? node.name;

/** The hostname of one node, without resolving the others. */
export const hostnameFor = (blueprint: Blueprint, node: NodeSpec): string =>
  hostnameWith(patchesFor(blueprint, node), node);

/** The boot file stays the program's, since only a new VM reads it. */
function heldImage({ cluster }: Blueprint, { name }: NodeSpec, image: ImageSpec): ImageSpec {
  const held = cluster.hold?.talos?.[name];
  if (!held) return image;
  const { path, value: bootVersion } = image.talosVersion;
  return { ...image, bootVersion, installerImage: held.installer, talosVersion: { path, value: held.version } };
}

export function resolveNodes(blueprint: Blueprint, nodes: NodeSpec[]): Checked<ResolvedNode[]> {
  const chooser = new ImageChooser();
  const images = nodes.map((node) => ({ node, ...chooser.choose(node.layers, addonsFor(blueprint, node.group)) }));
  const value = images.map(({ node, value: image }) => {
    const patches = patchesFor(blueprint, node);
    // The default flag is one of x86, and QEMU refuses to start an arm64 VM with it.
    const cpuFlags = isArm(node.cpuType, image.architecture) && !layerOf(node.layers, 'cpuFlags') ? [] : node.cpuFlags;
    return {
      ...node,
      image: heldImage(blueprint, node, image),
      patches,
      cpuFlags,
      hostname: hostnameWith(patches, node),
    };
  });
  return { value, problems: images.flatMap(({ problems }) => problems) };
}

export const resolveBareMetal = (blueprint: Blueprint, bareMetal: BareMetalSpec[]): ResolvedBareMetal[] =>
  bareMetal.map((machine) => ({
    ...machine,
    image: bareMetalImage(clusterLayer(blueprint.cluster), addonsFor(blueprint)),
    patches: patchesFor(blueprint, machine),
  }));

export function resolveCluster(blueprint: Blueprint): ResolvedCluster {
  const nodes = resolveNodes(blueprint, nodesOf(blueprint)).value;
  const oldNodes = Object.entries(blueprint.cluster.options.adopt?.oldNodes ?? {}).map(([name, old]) => ({
    name,
    ...old,
  }));
  const members = [...blueprint.bareMetal, ...oldNodes].filter(isControlPlane);
  // An old worker is taken to run pods, so that a new node is drained onto it.
  const oldWorkers = oldNodes.filter((node) => !isControlPlane(node)).map(({ name }) => name);
  const withoutFlannel = nodes.some((node) => isControlPlane(node) && disablesFlannel(values(node.patches)));
  return {
    blueprint,
    nodes,
    bareMetal: resolveBareMetal(blueprint, blueprint.bareMetal),
    oldNodes,
    bareMetalControlPlanes: members.flatMap(({ address }) => address ?? []),
    scheduleOnControlPlanes: schedulesOnControlPlanes(blueprint),
    schedulable: new Set([...schedulableNodes(blueprint), ...oldWorkers]),
    cni: blueprint.addons.find(isCni)?.id ?? (withoutFlannel ? 'none' : 'flannel'),
  };
}
