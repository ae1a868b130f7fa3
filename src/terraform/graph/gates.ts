import { ResolvedNode } from '../../spec/resolve';
import { isControlPlane } from '../../spec/types';
import { Attributes, interpolate, minutesAtApply, onlyIf } from '../syntax';
import { Graph, healthCheck } from './context';

/** Talos asks the nodes one after another, and gives each attempt five seconds, however long the timeout is. */
const WORKERS_IN_A_GATE = 20;
/** A kubelet looks for new static pods every 20 seconds. The rest allows for clocks that differ. */
const PAUSE_SECONDS = 40;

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
  const body = {
    ...healthCheck(graph, interpolate(names.local('members')), workers),
    timeout,
    ...rest,
    depends_on: after,
  };
  return [blocks.add(address, body)];
}

/** A check before a step that may take a node down. */
export const gate = (graph: Graph, address: string, workers: unknown, after: string[]): string[] =>
  check(graph, address, workers, after, { count: interpolate(graph.names.local('gates')) });

/** Spreads a check of the workers at `addresses` over several instances, which exist while `when` holds. */
export const inParts = ({ workers }: Graph, when: string, addresses: string): Attributes => ({
  count: interpolate(`${when} ? ${Math.ceil(workers.length / WORKERS_IN_A_GATE) || 1} : 0`),
  worker_nodes: interpolate(`try(chunklist(${addresses}, ${WORKERS_IN_A_GATE})[count.index], [])`),
});

/** A check of every node. Without `when` it also opens in a first deploy. */
export function fullGate(graph: Graph, part: string, after: string[], when = 'true'): string[] {
  const { names } = graph;
  const parts = inParts(graph, when, `values(${names.local('workers')})`);
  return check(graph, `ephemeral.talos_cluster_health.${names.part(part)}`, undefined, after, parts);
}

/**
 * A check of one node that passes no sooner than `PAUSE_SECONDS` from now. None of the providers can sleep, but a check
 * tries again until it passes, and this one logs in with a certificate that is not valid before then.
 */
export function pause(graph: Graph, node: ResolvedNode, count: string, after: string[]): string[] {
  const { blocks, names, references, cluster } = graph;
  const own = names.node(node.name);
  blocks.add(own.pauseLogin, {
    count,
    cluster_name: interpolate(names.local('name')),
    machine_secrets: interpolate(names.local('secrets')),
    not_before: interpolate(`timeadd(timestamp(), "${PAUSE_SECONDS}s")`),
    depends_on: after,
  });
  return check(graph, own.pause, isControlPlane(node) ? undefined : [references.address(node)], after, {
    count,
    client_configuration: interpolate(`${own.pauseLogin}[0].client_configuration`),
    timeout: minutesAtApply(cluster.healthTimeoutMinutes + 1),
  });
}

/**
 * A deploy that makes every VM and bootstraps etcd takes no node down, so it needs no gate between nodes. That holds
 * only for a factory image with its own installer: any other pair may differ, and is then upgraded at once.
 */
export function gateCount({ blocks, names: { local }, nodes }: Graph): void {
  const exact = nodes.every(
    ({ image: { boot, installerImage, talosVersion } }) =>
      boot.kind === 'factory' && installerImage.endsWith(`/${boot.schematicId}:${talosVersion.value}`),
  );
  blocks.local(local('gates'), exact ? onlyIf(`${local('live')} || length(${local('vms')}) > 0`) : 1);
}

/** A health check fails on any etcd member that it was not told of, so bare metal is in the list. */
export function members({ blocks, names: { local } }: Graph): void {
  blocks.local(local('members'), interpolate(`concat(values(${local('control_planes')}), ${local('metal')})`));
}
