import { NodeRole } from '../../model/enums';
import { Observed } from '../observe/observe';
import { ClusterNode, nodesOf } from '../observe/upkeep';
import { Judge } from '../report/analyse';
import { NodeOutcome } from '../report/node-changes';
import { textOf } from '../system/json';
import { accidents, stalePlan } from './accidents';
import { quorumRisks } from './quorum';
import { strandedMembers } from './retire';
import { Placement, placementOf, quorumOnOneHost } from './tolerance';

/** The plan knows of a control plane that it makes, moves or removes. */
function placementAfter(now: ClusterNode[], outcomes: NodeOutcome[]): Placement {
  const placement = placementOf(now);
  for (const { name, role, vm } of outcomes) {
    const host = textOf(vm?.after.node_name);
    if (host && role === NodeRole.CONTROL_PLANE) placement.set(name, host);
    else if (vm?.destroys) placement.delete(name);
  }
  return placement;
}

/** All the dangers that only the command can see. `savedAt` is the time of a plan that was read from a file. */
export const judgeBy =
  (clusters: Observed[], savedAt = NaN): Judge =>
  (cluster, nodes) => {
    const seen = clusters.find(({ wanted }) => wanted.id === cluster.id);
    const { risks, skipped } = quorumRisks(cluster, nodes, seen);
    const crowded = seen && quorumOnOneHost(seen.wanted, placementAfter(nodesOf(seen), nodes));
    return {
      risks: [
        ...accidents(cluster, nodes, seen?.wanted.prefix),
        ...risks,
        ...strandedMembers(nodes, seen),
        ...stalePlan(savedAt, nodes),
      ],
      notes: [
        ...(skipped ? ["etcd's health was not checked, since that needs the state."] : []),
        ...(crowded ? [`${crowded.message} [${crowded.code}]`] : []),
      ],
    };
  };
