import { checkPatches, PatchTarget } from '../../patches';
import { Problem } from '../../util/problem';
import { BareMetalSpec, Blueprint, nodesOf, schedulesOnControlPlanes } from '../blueprint';
import { bareMetalDocuments, nodeDocuments } from '../documents';
import { resolveBareMetal, resolveNodes } from '../resolve';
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

/** The checks that an added group, add-on or patch can make fail. */
export function checkChange(blueprint: Blueprint, touched: Touched): Problem[] {
  const { cluster } = blueprint;
  const { value: nodes, problems } = resolveNodes(blueprint, touched.nodes);
  const scheduleOnControlPlanes = schedulesOnControlPlanes(blueprint);
  const factsOf = ({ installerImage }: ImageSpec) => ({
    installerImage,
    scheduleOnControlPlanes,
    address: SOME_ADDRESS,
  });
  const targets: PatchTarget[] = [
    ...nodes.map((node) => ({
      ...node,
      libraryDocuments: () => nodeDocuments(blueprint, node, node.image, factsOf(node.image)),
    })),
    ...resolveBareMetal(blueprint, touched.bareMetal).map((machine) => ({
      ...machine,
      name: machine.id,
      libraryDocuments: () => bareMetalDocuments(blueprint, machine, factsOf(machine.image)),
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
    ...checkPatches(targets),
    ...(nodes.some(isRenamedByPatch) ? sharedHostnames(resolveNodes(blueprint, nodesOf(blueprint)).value) : []),
    ...secondCnis(blueprint),
  ];
}
