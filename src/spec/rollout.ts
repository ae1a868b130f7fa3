import { NodeRole } from '../model/enums';
import { GroupSpec, NodeSpec } from './types';

/**
 * For each node, the one that must be back before it goes down. Control planes form one lane. A worker group forms
 * `maxUnavailable` lanes, whose first workers have no entry: they follow the last control plane.
 */
export function predecessors(groups: GroupSpec[]): Map<string, NodeSpec> {
  const found = new Map<string, NodeSpec>();
  for (const { nodes, maxUnavailable } of groups) {
    nodes.forEach((node, index) => {
      const before = nodes[index - maxUnavailable];
      if (before) found.set(node.name, before);
    });
  }
  return found;
}

/** The nodes that nothing follows. */
export function lastNodes(groups: GroupSpec[]): NodeSpec[] {
  const workers = groups.filter(({ role, nodes }) => role === NodeRole.WORKER && nodes.length > 0);
  return (workers.length ? workers : groups).flatMap(({ nodes, maxUnavailable }) => nodes.slice(-maxUnavailable));
}
