import { isControlPlane } from '../../plan/node-facts';
import { ResolvedNode } from '../../plan/resolve';
import { laneEnds, predecessors } from '../../plan/roll';
import { NodePlan } from '../../plan/types';
import { asText } from '../escape';
import { Attributes, x } from '../syntax';
import { ifAnchor } from './anchor';
import { Graph, login } from './context';
import { allWorkers, clusterGate, fullGate, gate } from './gates';
import { configureServices } from './services';

/** Talos's own upgrade of Kubernetes, with its checks and its order. */
export function kubernetes(graph: Graph, after: string[]): string[] {
  const { blocks, names, references, cluster } = graph;
  const body = {
    ...login(graph),
    node: references.anchorAddress,
    endpoint: references.anchorAddress,
    control_plane_nodes: x(names.local('members')),
    kubernetes_version: `v${cluster.kubernetesVersion}`,
    // Each node takes some minutes, and the provider's default covers about ten of them.
    timeouts: { update: '24h' },
    // In a first deploy, the provider itself waits here for the control planes.
    depends_on: gate(graph, clusterGate(graph, 'before_kubernetes'), allWorkers(graph), after),
  };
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
  const machineOf = ({ name }: NodePlan) => names.node(name).machine;
  const gateBefore = (node: NodePlan): string[] => {
    const previous = before.get(node.name);
    const own = names.node(node.name).gate;
    if (isControlPlane(node)) return gate(graph, own, undefined, previous ? [machineOf(previous)] : start);
    if (!previous) return fullGate(graph, 'before_workers', controlPlanes.slice(-1).map(machineOf));
    return gate(graph, own, [references.address(previous)], [machineOf(previous)]);
  };
  for (const node of nodes) {
    blocks.complete(machineOf(node), {
      ...login(graph),
      image: asText(node.image.installerImage),
      machine_configuration: x(`${names.node(node.name).config}.machine_configuration`),
      kubeconfig_wo: x(`${names.admin}.kubeconfig_raw`),
      // With nowhere for its pods to go, a disruption budget fails the drain and leaves the node cordoned.
      drain_on_upgrade: !(schedulable.size === 1 && schedulable.has(node.name)),
      ...removal(graph, node),
      depends_on: configureServices(graph, node, [...gateBefore(node), names.node(node.name).firstConfig]),
    });
  }
  return fullGate(graph, 'after_roll', laneEnds(blueprint.groups).map(machineOf));
}
