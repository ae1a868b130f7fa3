import { conditionOf, interpolate } from '../../syntax';
import { Graph } from '../context';
import { diskOrderRule, diskSlotRule, listDisks, storageRules } from './disks';
import { listLosses, membershipRules, probeSurvivors } from './membership';
import { nodeObjectRules } from './node-objects';
import { ownershipRules } from './ownership';
import { restartRules } from './restarts';
import { versionRules } from './versions';

/** Refuses, while planning, the changes that no order can make safe. */
export function guards(graph: Graph): void {
  const { blocks, names, cluster } = graph;
  const { local } = names;
  // The VMs that exist now, and are neither removed nor replaced.
  blocks.local(
    local('staying'),
    interpolate(`{ for name, vm in ${local('kept')} : name => vm if !contains(${local('replaced')}, name) }`),
  );
  listDisks(graph);
  const rules = [...ownershipRules(graph), diskOrderRule(graph), diskSlotRule(graph), ...nodeObjectRules(graph)];
  if (cluster.safetyChecks) {
    listLosses(graph);
    probeSurvivors(graph);
    rules.push(...[membershipRules, restartRules, versionRules, storageRules].flatMap((more) => more(graph)));
  }
  blocks.complete(names.ready, { lifecycle: { precondition: rules.map(conditionOf) } });
}
