import { Attributes, minutesAtApply, onlyIf, x } from '../syntax';
import { Graph, healthCheck } from './context';

/**
 * Waits until all control planes and `workers` are healthy, and returns what to depend on.
 *
 * An ephemeral resource with an argument that is unknown while planning opens in every apply, and never in a plan or a
 * destroy. It keeps no state, so a second run checks again.
 */
function check(graph: Graph, address: string, workers: unknown, after: string[], rest?: Attributes): string[] {
  const { blocks, names, cluster } = graph;
  if (!cluster.safetyChecks) return after;
  const timeout = minutesAtApply(cluster.healthTimeoutMinutes);
  const body = { ...rest, ...healthCheck(graph, x(names.local('members')), workers), timeout, depends_on: after };
  return [blocks.add(address, body)];
}

/** A check before a step that may take a node down. */
export const gate = (graph: Graph, address: string, workers: unknown, after: string[]): string[] =>
  check(graph, address, workers, after, { count: x(graph.names.local('gates')) });

export const allWorkers = ({ names, workers }: Graph): unknown =>
  workers.length ? x(`values(${names.local('workers')})`) : undefined;

export const clusterGate = ({ names }: Graph, part: string): string =>
  `ephemeral.talos_cluster_health.${names.part(part)}`;

/** A check of every node that also opens in a first deploy. */
export const fullGate = (graph: Graph, part: string, after: string[]): string[] =>
  check(graph, clusterGate(graph, part), allWorkers(graph), after);

/**
 * A deploy that makes every VM and bootstraps etcd takes no node down, so it needs no gate between nodes. That holds
 * only for factory images: an uploaded one may differ from its installer, and is then upgraded at once.
 */
export function gateCount({ blocks, names: { local }, nodes }: Graph): void {
  const exact = nodes.every(({ image }) => image.boot.kind === 'factory');
  blocks.local(local('gates'), exact ? onlyIf(`${local('live')} || length(${local('vms')}) > 0`) : 1);
}

/** A health check fails on any etcd member that it was not told of, so bare metal is in the list. */
export function members({ blocks, names: { local } }: Graph): void {
  blocks.local(local('members'), x(`concat(values(${local('control_planes')}), ${local('metal')})`));
}
