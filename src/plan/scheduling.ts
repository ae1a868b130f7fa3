import { NodeRole } from '../model/enums';
import { Blueprint, nodesOf } from './blueprint';
import { NodePlan } from './types';

const isTainted = ({ taints }: NodePlan): boolean => Object.values(taints).some((taint) => /:No\w+$/.test(taint));

export function schedulesOnControlPlanes(blueprint: Blueprint): boolean {
  const takesPods = (node: NodePlan) => node.role === NodeRole.WORKER && !isTainted(node);
  return (
    blueprint.cluster.options.scheduleOnControlPlanes ?? !blueprint.groups.some(({ nodes }) => nodes.some(takesPods))
  );
}

/** The names of the nodes that take a pod with no tolerations. */
export function schedulableNodes(blueprint: Blueprint): Set<string> {
  const onControlPlanes = schedulesOnControlPlanes(blueprint);
  const nodes = nodesOf(blueprint).filter(
    (node) => !isTainted(node) && (node.role === NodeRole.WORKER || onControlPlanes),
  );
  return new Set(nodes.map(({ name }) => name));
}
