import { API_PORT } from '../../model/defaults';
import { checkPatches, PatchTarget } from '../../patches';
import { familyOf, urlHost } from '../../util/ip';
import { Problem } from '../../util/problem';
import { isToken } from '../../util/tokens';
import { BareMetalSpec, Blueprint, nodesOf, schedulesOnControlPlanes } from '../blueprint';
import { bareMetalDocuments, nodeDocuments } from '../documents';
import { resolveBareMetal, ResolvedBareMetal, ResolvedNode, resolveNodes } from '../resolve';
import { ImageSpec, NodeSpec } from '../types';
import { checkImage } from './image';
import { clashingImages, isRenamedByPatch, secondCnis, sharedHostnames } from './cross-checks';

/** Checks need the shape of the library's documents, not a node's real address. */
const SOME_ADDRESS = '192.0.2.1';

/** What a change touches. Only that is checked again, so that adding many groups stays linear. */
export interface Touched {
  readonly nodes: NodeSpec[];
  readonly bareMetal: BareMetalSpec[];
}

export const everything = (blueprint: Blueprint): Touched => ({
  nodes: nodesOf(blueprint),
  bareMetal: blueprint.bareMetal,
});

const vmOf = ({ disks, pciDevices, usbDevices }: NodeSpec): PatchTarget['vm'] => ({
  disks: disks.map(({ name, slot, sizeGiB, mount }) => ({
    slot,
    sizeGiB: isToken(sizeGiB) ? NaN : sizeGiB,
    volume: mount ? name : undefined,
  })),
  hasPciDevices: pciDevices.length > 0,
  hasUsbDevices: usbDevices.length > 0,
});

export function patchTargets(
  blueprint: Blueprint,
  nodes: ResolvedNode[],
  bareMetal: ResolvedBareMetal[],
): PatchTarget[] {
  const { contract, kubernetesVersion, kubernetesGoal, options } = blueprint.cluster;
  const { vip, endpoint = vip && `https://${urlHost(vip, familyOf(vip))}:${API_PORT}` } = options;
  const scheduleOnControlPlanes = schedulesOnControlPlanes(blueprint);
  const factsOf = ({ installerImage }: ImageSpec) => ({
    installerImage,
    scheduleOnControlPlanes,
    address: SOME_ADDRESS,
  });
  const common = ({ role, patches, image }: ResolvedNode | ResolvedBareMetal) => ({
    role,
    patches,
    contract,
    endpoint,
    kubernetesVersion: kubernetesGoal ?? kubernetesVersion,
    talosVersion: image.talosVersion.value,
  });
  return [
    ...nodes.map((node) => ({
      ...common(node),
      name: node.name,
      vm: vmOf(node),
      libraryDocuments: () => nodeDocuments(blueprint, node, node.image, factsOf(node.image)),
    })),
    ...bareMetal.map((machine) => ({
      ...common(machine),
      name: machine.id,
      libraryDocuments: () => bareMetalDocuments(blueprint, machine, factsOf(machine.image)),
    })),
  ];
}

/** The checks that an added group, add-on or patch can make fail. */
export function checkChange(blueprint: Blueprint, touched: Touched): Problem[] {
  const { cluster } = blueprint;
  const { value: nodes, problems } = resolveNodes(blueprint, touched.nodes);
  return [
    ...problems,
    ...nodes.flatMap((node) => checkImage(cluster, node, node.image)),
    ...clashingImages(nodes),
    ...checkPatches(patchTargets(blueprint, nodes, resolveBareMetal(blueprint, touched.bareMetal))),
    ...(nodes.some(isRenamedByPatch) ? sharedHostnames(resolveNodes(blueprint, nodesOf(blueprint)).value) : []),
    ...secondCnis(blueprint),
  ];
}
