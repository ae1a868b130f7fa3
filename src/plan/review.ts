import { Blueprint, MetalPlan, nodesOf } from './blueprint';
import { checkImage } from './checks';
import { clashingImages, isRenamedByPatch, secondCnis, sharedHostnames } from './clashes';
import { metalDocuments, nodeDocuments } from './documents';
import { checkPatches, PatchTarget } from './patches';
import { IsToken, Problem } from './problem';
import { resolveMachines, resolveNodes } from './resolve';
import { schedulesOnControlPlanes } from './scheduling';
import { ImagePlan, NodePlan } from './types';

// The checks that an added group, add-on or patch can newly fail.

/** Checks need the shape of the library's documents, not a node's real address. */
const SOME_ADDRESS = '192.0.2.1';

/** What a change touches. Only that is checked again, so that adding many groups stays linear. */
export interface Touched {
  readonly nodes: NodePlan[];
  readonly machines: MetalPlan[];
}

export const everything = (blueprint: Blueprint): Touched => ({ nodes: nodesOf(blueprint), machines: blueprint.metal });

export function review(blueprint: Blueprint, touched: Touched, isToken: IsToken): Problem[] {
  const { cluster } = blueprint;
  const { value: nodes, problems } = resolveNodes(blueprint, touched.nodes);
  const scheduleOnControlPlanes = schedulesOnControlPlanes(blueprint);
  const factsOf = ({ installerImage }: ImagePlan) => ({
    installerImage,
    scheduleOnControlPlanes,
    address: SOME_ADDRESS,
  });
  const targets: PatchTarget[] = [
    ...nodes.map((node) => ({
      ...node,
      libraryDocuments: () => nodeDocuments(blueprint, node, node.image, factsOf(node.image)),
    })),
    ...resolveMachines(blueprint, touched.machines).map((machine) => ({
      ...machine,
      name: machine.id,
      libraryDocuments: () => metalDocuments(blueprint, machine, factsOf(machine.image)),
    })),
  ].map(({ name, role, patches, image, libraryDocuments }) => ({
    name,
    role,
    patches,
    libraryDocuments,
    contract: cluster.contract,
    talosVersion: image.talosVersion.value,
  }));
  return [
    ...problems,
    ...nodes.flatMap((node) => checkImage(cluster, node, node.image)),
    ...clashingImages(nodes),
    ...checkPatches(targets, isToken),
    ...(nodes.some(isRenamedByPatch) ? sharedHostnames(resolveNodes(blueprint, nodesOf(blueprint)).value) : []),
    ...secondCnis(blueprint),
  ];
}
