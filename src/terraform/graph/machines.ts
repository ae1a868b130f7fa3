import { ResolvedNode } from '../../spec/resolve';
import { lastNodes, predecessors } from '../../spec/rollout';
import { isControlPlane, NodeSpec } from '../../spec/types';
import { isBeyondProvider } from '../../talos/versions';
import { asText } from '../escape';
import { Attributes, interpolate } from '../syntax';
import { ifAnchor } from './anchor';
import { Graph, login, TIMESTAMP } from './context';
import { fullGate, gate } from './gates';
import { liveEdits } from './live-edits';
import { configureServices } from './services';

/** Talos's own upgrade of Kubernetes, with its checks and its order. */
export function kubernetes(graph: Graph, after: string[]): string[] {
  const { blocks, names, references, cluster, nodes } = graph;
  const body = {
    ...login(graph),
    node: references.anchorAddress,
    endpoint: references.anchorAddress,
    control_plane_nodes: interpolate(names.local('members')),
    kubernetes_version: `v${cluster.kubernetesVersion}`,
    // Nothing else ends the wait for a kubelet that is stuck.
    timeouts: { update: `${20 + 5 * (nodes.length + graph.bareMetal.length)}m` },
    // There the user upgrades with talosctl, and the provider would fail even on a cluster that has the version.
    lifecycle: isBeyondProvider(cluster.kubernetesVersion, nodes)
      ? { ignore_changes: ['kubernetes_version'] }
      : undefined,
    // In a first deploy, the provider itself waits here for the control planes.
    depends_on: fullGate(graph, 'before_kubernetes', after, `${names.local('gates')} > 0`),
  };
  const reached = { ...TIMESTAMP, triggers_replace: cluster.kubernetesVersion, depends_on: [names.kubernetes] };
  blocks.add(names.kubernetesVersion, reached);
  return [blocks.add(names.kubernetes, body)];
}

/** A control plane leaves etcd before its VM goes. A worker is drained by its shutdown, so a dead one can still go. */
function removal(graph: Graph, node: ResolvedNode): Attributes {
  const fixed = graph.names.record(node.name);
  const resets = isControlPlane(node) && graph.cluster.safetyChecks;
  return {
    on_destroy: resets ? { reset: ifAnchor(graph, node, false, true), graceful: true } : undefined,
    // The drain alone may outlast the default.
    timeouts: { delete: '15m' },
    // A rebuilt control plane evicts the etcd member of its hostname. Under another name or role it has to leave first.
    lifecycle: { replace_triggered_by: [`${fixed}.input.hostname`, `${fixed}.input.role`] },
  };
}

/** The chain that upgrades Talos and sends config edits, with a gate before each node and after the last. */
export function machines(graph: Graph, start: string[]): string[] {
  const { blocks, names, references, blueprint, nodes, controlPlanes, schedulable } = graph;
  const before = predecessors(blueprint.groups);
  const machineOf = ({ name }: NodeSpec) => names.node(name).machine;
  const endOf = liveEdits(graph);
  const gateBefore = (node: NodeSpec): string[] => {
    const previous = before.get(node.name);
    const own = names.node(node.name).gate;
    if (isControlPlane(node)) return gate(graph, own, undefined, previous ? endOf(previous) : start);
    if (!previous) return fullGate(graph, 'before_workers', controlPlanes.slice(-1).flatMap(endOf));
    return gate(graph, own, [references.address(previous)], endOf(previous));
  };
  for (const node of nodes) {
    blocks.complete(machineOf(node), {
      ...login(graph),
      image: asText(node.image.installerImage),
      machine_configuration: interpolate(`${names.node(node.name).config}.machine_configuration`),
      kubeconfig_wo: interpolate(`${names.admin}.kubeconfig_raw`),
      // With nowhere for its pods to go, a disruption budget fails the drain and leaves the node cordoned.
      drain_on_upgrade: !(schedulable.size === 1 && schedulable.has(node.name)),
      ...removal(graph, node),
      depends_on: configureServices(graph, node, [...gateBefore(node), names.node(node.name).firstConfig]),
    });
  }
  return fullGate(graph, 'after_roll', lastNodes(blueprint.groups).flatMap(endOf));
}
