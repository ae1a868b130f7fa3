import { Observed } from '../observe/observe';
import { Judge } from '../report/analyse';
import { accidents, stalePlan } from './accidents';
import { quorumRisks } from './quorum';
import { strandedMembers } from './retire';

/** All the dangers that only the command can see. `savedAt` is the time of a plan that was read from a file. */
export const judgeBy =
  (clusters: Observed[], savedAt = NaN): Judge =>
  (cluster, nodes) => {
    const seen = clusters.find(({ wanted }) => wanted.id === cluster.id);
    const { risks, skipped } = quorumRisks(cluster, nodes, seen);
    return {
      risks: [
        ...accidents(cluster, nodes, seen?.wanted.prefix),
        ...risks,
        ...strandedMembers(nodes, seen),
        ...stalePlan(savedAt, nodes),
      ],
      notes: skipped ? ["etcd's health was not checked, since that needs the state."] : [],
    };
  };
