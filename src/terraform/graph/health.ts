// Talos's health checks, which hold the rollout of upgrades and configs until the last node is back.
import { OldNode } from '../../model/cluster-options';
import { ResolvedNode } from '../../spec/resolve';
import { Handover } from '../../spec/rollout';
import { isControlPlane, NodeSpec } from '../../spec/types';
import { Attributes, interpolate, literal, minutesAtApply, onlyIf } from '../syntax';
import { byName, Graph, login } from './context';

/** Talos asks the nodes one after another, and gives each attempt five seconds, however long the timeout is. */
const WORKERS_IN_A_CHECK = 20;
/** A kubelet looks for new static pods every 20 seconds. The rest allows for clocks that differ. */
const PAUSE_SECONDS = 40;

/** Lists the nodes' addresses. A check fails on any etcd member that it was not told of, so bare metal counts. */
export function addresses({ blocks, locals, safety, references, controlPlanes, workers }: Graph): void {
  const addressOf = (node: ResolvedNode) => references.address(node);
  blocks.local(locals.controlPlanes, byName(controlPlanes, addressOf));
  blocks.local(locals.workers, byName(workers, addressOf));
  blocks.local(locals.members, interpolate(`concat(values(${locals.controlPlanes}), ${safety.bare_metal})`));
  if (!references.anchor) blocks.local(locals.anchorAddress, interpolate(`${locals.controlPlanes}[${safety.anchor}]`));
}

/** Talos's own checks, without those of Kubernetes: they need a CNI, and fail on the Node object of a removed node. */
export const healthOf = (graph: Graph, members: string, workers?: string[]): Attributes => ({
  ...login(graph),
  endpoints: interpolate(members),
  control_plane_nodes: interpolate(members),
  worker_nodes: workers,
  skip_kubernetes_checks: true,
});

/**
 * Spreads a check of the workers at `addresses`, and of those among `oldNodes`, over several instances, which exist
 * while `when` holds.
 */
export function inParts(workers: NodeSpec[], when: string, addresses: string, oldNodes: OldNode[] = []): Attributes {
  const old = oldNodes.filter((node) => !isControlPlane(node)).map(({ address }) => address);
  const all = old.length > 0 ? `concat(${addresses}, ${literal(old)})` : addresses;
  return {
    count: interpolate(`${when} ? ${Math.ceil((workers.length + old.length) / WORKERS_IN_A_CHECK) || 1} : 0`),
    worker_nodes: interpolate(`try(chunklist(${all}, ${WORKERS_IN_A_CHECK})[count.index], [])`),
  };
}

/**
 * An ephemeral resource with an argument that is unknown while planning opens in every apply, and never in a plan or a
 * destroy. It keeps no state, so a second run checks again.
 */
function check(graph: Graph, address: string, after: string[], rest: Attributes): string[] {
  const { blocks, locals, cluster } = graph;
  if (!cluster.safetyChecks) return after;
  const timeout = minutesAtApply(cluster.healthTimeoutMinutes);
  return [blocks.add(address, { ...healthOf(graph, locals.members), timeout, ...rest, depends_on: after })];
}

/**
 * A condition that is false in a first deploy from factory images with their own installer, which takes no node down.
 * Any other pair of image and installer may differ, and the node is then upgraded at once.
 */
export function mayTakeNodesDown({ safety, nodes }: Graph): string {
  const isExact = ({ image: { boot, installerImage, talosVersion } }: ResolvedNode) =>
    boot.kind === 'factory' && installerImage.endsWith(`/${boot.schematicId}:${talosVersion.value}`);
  return nodes.every(isExact) ? safety.has_nodes : 'true';
}

/** Which workers a check names so that it covers `node`. Every check covers the control planes. */
const covering = ({ references }: Graph, node?: NodeSpec) =>
  node && !isControlPlane(node) ? [references.address(node)] : undefined;

/** Waits until the control planes and `node` are healthy, if `when` holds. Returns what to depend on. */
export const checkNode = (graph: Graph, address: string, when: string, after: string[], node?: NodeSpec) =>
  check(graph, address, after, { count: onlyIf(when), worker_nodes: covering(graph, node) });

/** The same for every node. */
export function checkAllNodes(graph: Graph, address: string, when: string, after: string[]): string[] {
  const parts = inParts(graph.workers, when, `values(${graph.locals.workers})`, graph.oldNodes);
  return check(graph, address, after, parts);
}

/** A local with the addresses, by name, of the workers that a group waits for. */
export const addressesBefore = ({ blocks, names, references }: Graph, { from, to }: Handover): string =>
  blocks.local(
    `local.${names.part(`before_${to}`)}`,
    byName(from, (node) => references.address(node)),
  );

/** The same as `checkNode`, for the workers that a group waits for. */
export function checkHandover(graph: Graph, handover: Handover, when: string, after: string[]): string[] {
  const parts = inParts(handover.from, when, `values(${addressesBefore(graph, handover)})`);
  return check(graph, graph.names.node(handover.to).check, after, parts);
}

/**
 * A check of one node that passes no sooner than `PAUSE_SECONDS` from now. None of the providers can sleep, but a check
 * tries again until it passes, and this one logs in with a certificate that is not valid before then.
 */
export function pause(graph: Graph, node: ResolvedNode, count: string, after: string[]): string[] {
  const { blocks, names, locals, cluster } = graph;
  const own = names.node(node.name);
  blocks.add(own.pauseLogin, {
    count,
    cluster_name: interpolate(locals.name),
    machine_secrets: interpolate(locals.secrets),
    not_before: interpolate(`timeadd(timestamp(), "${PAUSE_SECONDS}s")`),
    depends_on: after,
  });
  return check(graph, own.pause, after, {
    count,
    worker_nodes: covering(graph, node),
    client_configuration: interpolate(`${own.pauseLogin}[0].client_configuration`),
    timeout: minutesAtApply(cluster.healthTimeoutMinutes + 1),
  });
}
