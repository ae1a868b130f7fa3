import { IsToken, Problem } from '../problem';
import { ClusterPlan, GroupPlan } from '../types';
import { checkAddresses } from './addresses';
import { innerRanges } from './cluster-ranges';
import { checkHardware } from './hardware';
import { checkLabels } from './labels';
import { checkNetworks } from './networks';
import { checkNumbering } from './numbering';
import { checkPinnedHosts } from './placement';
import { distinctNodes } from './sources';

/** What is checked for each group, the control plane too. */
export function checkGroup(cluster: ClusterPlan, group: GroupPlan, isToken: IsToken): Problem[] {
  const inner = innerRanges(cluster);
  return [
    ...distinctNodes(group).flatMap((node) => [
      ...checkNetworks(cluster, node, inner, isToken),
      ...checkHardware(node, isToken),
      ...checkLabels(node),
    ]),
    ...checkAddresses(group, inner, isToken),
    ...checkNumbering(cluster, group),
    ...checkPinnedHosts(cluster, group),
  ];
}
