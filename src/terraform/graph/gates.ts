import { minutesAtApply, x } from '../syntax';
import { Graph, healthCheck } from './context';

/**
 * Waits until all control planes and `workers` are healthy, and returns what to depend on.
 *
 * An ephemeral resource with an argument that is unknown while planning opens in every apply, and never in a plan or a
 * destroy. It keeps no state, so a second run checks again.
 */
export function gate(graph: Graph, address: string, workers: unknown, after: string[]): string[] {
  const { blocks, names, cluster } = graph;
  if (!cluster.safetyChecks) return after;
  const timeout = minutesAtApply(cluster.healthTimeoutMinutes);
  return [
    blocks.add(address, { ...healthCheck(graph, x(names.local('members')), workers), timeout, depends_on: after }),
  ];
}

/** A gate that lists every node. */
export function fullGate(graph: Graph, part: string, after: string[]): string[] {
  const { names, workers } = graph;
  const all = workers.length ? x(`values(${names.local('workers')})`) : undefined;
  return gate(graph, `ephemeral.talos_cluster_health.${names.part(part)}`, all, after);
}

/** A health check fails on any etcd member that it was not told of, so bare metal is in the list. */
export function members({ blocks, names: { local } }: Graph): void {
  blocks.local(local('members'), x(`concat(values(${local('control_planes')}), ${local('metal')})`));
}
