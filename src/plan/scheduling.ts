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

/** Whether the node takes a pod with no tolerations. */
export const isSchedulable = (blueprint: Blueprint, node: NodePlan): boolean =>
  !isTainted(node) && (node.role === NodeRole.WORKER || schedulesOnControlPlanes(blueprint));

export function schedulableNodes(blueprint: Blueprint): Set<string> {
  const nodes = nodesOf(blueprint).filter((node) => isSchedulable(blueprint, node));
  return new Set(nodes.map(({ name }) => name));
}
