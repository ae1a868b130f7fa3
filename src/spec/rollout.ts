import { NodeRole } from '../model/enums';
import { GroupSpec, NodeSpec } from './types';

/**
 * For each node, the one that must be back before it goes down. Control planes form one chain. A worker group forms
 * `maxUnavailable` chains, whose first workers have no entry: they follow the group before.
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

/**
 * The worker groups that have nodes, in the order in which they take turns. That goes by ID and not by the program:
 * Terraform keeps the old order in the state beside the new one, so a reordered program could make a cycle.
 */
export const workerTurns = (groups: GroupSpec[]): GroupSpec[] =>
  groups
    .filter(({ role, nodes }) => role === NodeRole.WORKER && nodes.length > 0)
    .sort((a, b) => (a.id < b.id ? -1 : 1));

/** All groups, in the order of the rollout. */
export const inRolloutOrder = (groups: GroupSpec[]): GroupSpec[] => [...groups.slice(0, 1), ...workerTurns(groups)];

/** The last node of each chain. */
const lastOf = ({ nodes, maxUnavailable }: GroupSpec): NodeSpec[] => nodes.slice(-maxUnavailable);

/** The nodes that nothing follows. */
export const lastNodes = (groups: GroupSpec[]): NodeSpec[] => inRolloutOrder(groups).slice(-1).flatMap(lastOf);

/** Where one worker group hands over to the next. */
export interface Handover {
  /** The workers that must be back. */
  readonly from: NodeSpec[];
  /** The name of the next group's first worker. */
  readonly to: string;
}

/** By ID, for each worker group but the first. */
export function handovers(groups: GroupSpec[]): Map<string, Handover> {
  const turns = workerTurns(groups);
  const found = new Map<string, Handover>();
  turns.forEach(({ id, nodes: [first] }, index) => {
    const before = turns[index - 1];
    if (before && first) found.set(id, { from: lastOf(before), to: first.name });
  });
  return found;
}
