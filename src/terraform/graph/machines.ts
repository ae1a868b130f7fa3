// The upgrade of Kubernetes, and the chain of `talos_machine` resources that upgrades Talos and sends config edits.
import { configuredServices } from '../../spec/checks/cross-checks';
import { ResolvedNode } from '../../spec/resolve';
import { handovers, lastNodes, predecessors } from '../../spec/rollout';
import { isControlPlane, NodeSpec } from '../../spec/types';
import { isBeyondProvider } from '../../talos/versions';
import { asText } from '../escape';
import { Attributes, interpolate, literal } from '../syntax';
import { configOf } from './configs';
import { byName, entry, Graph, ifAnchor, login, TIMESTAMP } from './context';
import { keepsItsLease } from './creation';
import { checkAllNodes, checkHandover, checkNode, mayTakeNodesDown } from './health';
import { awaitLiveEdits } from './live-edits';

/** Talos's own upgrade of Kubernetes, with its checks and its order. */
export function kubernetes(graph: Graph, after: string[]): string[] {
  const { blocks, names, locals, references, cluster, nodes, bareMetal, oldNodes } = graph;
  // There the user upgrades with talosctl, and the provider would fail even on a cluster that has the version.
  const beyondProvider = isBeyondProvider(cluster.kubernetesVersion, nodes);
  const upgrade = blocks.add(names.kubernetes, {
    ...login(graph),
    node: references.anchorAddress,
    endpoint: references.anchorAddress,
    control_plane_nodes: interpolate(locals.members),
    kubernetes_version: `v${cluster.kubernetesVersion}`,
    // Nothing else ends the wait for a kubelet that is stuck.
    timeouts: { update: `${20 + 5 * (nodes.length + bareMetal.length + oldNodes.length)}m` },
    lifecycle: beyondProvider ? { ignore_changes: ['kubernetes_version'] } : undefined,
    // In a first deploy, the provider itself waits here for the control planes.
    depends_on: checkAllNodes(graph, names.checkBeforeKubernetes, mayTakeNodesDown(graph), after),
  });
  const reached = { ...TIMESTAMP, triggers_replace: cluster.kubernetesVersion, depends_on: [upgrade] };
  blocks.add(names.kubernetesVersion, reached);
  return [upgrade];
}

/** The hostname of each control plane, which is its name in etcd. */
export const membersOf = ({ controlPlanes }: Graph) => byName(controlPlanes, ({ hostname }) => hostname);

/**
 * An expression for the control planes that differ from those in the record of the origin: by node its hostname, or an
 * empty string if it is no longer one. It is empty at first, since OpenTofu 1.12 takes a new record for an edit.
 */
export function changedMembers(graph: Graph): string {
  const { blocks, names } = graph;
  const [first, now] = [
    `${names.origin}.input.members`,
    blocks.local(`local.${names.part('member_hostnames')}`, membersOf(graph)),
  ];
  const [before, after] = [first, now].map((members) => `lookup(${members}, name, "")`);
  return interpolate(
    `tomap({ for name in keys(merge(${first}, ${now})) : name => ${after} if ${after} != ${before} })`,
  );
}

/** A control plane leaves etcd before its VM goes. A worker is drained by its shutdown, so a dead one can still go. */
function removal(graph: Graph, node: ResolvedNode): Attributes {
  const resets = isControlPlane(node) && graph.cluster.safetyChecks;
  // Beside an old control plane the anchor is not the last member, and a destroy must leave that etcd whole.
  const reset = graph.oldNodes.some(isControlPlane) || ifAnchor(graph, node, false, true);
  return {
    on_destroy: resets ? { reset, graceful: true } : undefined,
    // The drain alone may outlast the default.
    timeouts: { delete: '15m' },
    // A rebuilt control plane evicts the etcd member of its hostname. Under another name or role it has to leave first.
    lifecycle: { replace_triggered_by: [entry(`${graph.names.roll}.input.changed_members`, node)] },
  };
}

/**
 * The provider upgrades a node before it sends the config, and an extension service without its document holds the
 * boot for good. So the config goes ahead, once for each new service. Returns what the machine waits for.
 */
function configureServices(graph: Graph, node: ResolvedNode, checkWhen: string, after: string[]): string[] {
  const services = configuredServices(node);
  if (services.length === 0 || node.outgoing) return after;
  const own = graph.names.node(node.name);
  graph.blocks.add(own.services, {
    for_each: interpolate(`toset(${literal(services)})`),
    ...login(graph),
    node: graph.references.address(node),
    machine_configuration_input: interpolate(`${own.config}.machine_configuration`),
    depends_on: after,
    lifecycle: { ignore_changes: 'all' },
  });
  // Another edit in that config may reboot the node.
  return checkNode(graph, own.servicesCheck, checkWhen, [own.services], node);
}

/** One machine after another, with a health check before each and after the last. */
export function machines(graph: Graph, start: string[]): string[] {
  const { blocks, names, cluster, blueprint, nodes, controlPlanes, workers, schedulable } = graph;
  const before = predecessors(blueprint.groups);
  const turns = handovers(blueprint.groups);
  const when = mayTakeNodesDown(graph);
  const probes = awaitLiveEdits(graph);
  const endOf = ({ name }: NodeSpec) => [names.node(name).machine, probes[name] ?? []].flat();
  const checkBefore = (node: NodeSpec): string[] => {
    const previous = before.get(node.name);
    if (previous) return checkNode(graph, names.node(node.name).check, when, endOf(previous), previous);
    if (isControlPlane(node)) return checkNode(graph, names.node(node.name).check, when, start);
    const handover = turns.get(node.group);
    if (handover) return checkHandover(graph, handover, when, handover.from.flatMap(endOf));
    return checkAllNodes(graph, names.checkBeforeWorkers, 'true', controlPlanes.slice(-1).flatMap(endOf));
  };
  // The check before the workers passes only once each has its first config. If their machines named those too, the
  // state would list them again with each later machine.
  const awaitedLast = new Set(cluster.safetyChecks ? workers.map(({ name }) => names.node(name).firstConfig) : []);
  for (const node of nodes) {
    const own = names.node(node.name);
    const configured = awaitedLast.has(own.firstConfig) ? [] : [own.firstConfig];
    blocks.extend(own.machine, {
      ...login(graph),
      image: asText(node.image.installerImage),
      machine_configuration: interpolate(configOf(graph, node)),
      kubeconfig_wo: interpolate(`${names.admin}.kubeconfig_raw`),
      // With nowhere for its pods to go, a disruption budget fails the drain and leaves the node cordoned.
      drain_on_upgrade: !(schedulable.size === 1 && schedulable.has(node.name)),
      ...removal(graph, node),
      depends_on: configureServices(graph, node, when, [...checkBefore(node), ...configured]),
    });
    const ignored = cluster.hold?.rebuilt?.includes(node.name) ? ['image'] : undefined;
    blocks.extend(own.machine, { lifecycle: { precondition: keepsItsLease(graph, node), ignore_changes: ignored } });
  }
  const ends = lastNodes(blueprint.groups).flatMap(endOf);
  return checkAllNodes(graph, names.checkAfterRollout, 'true', [...ends, ...awaitedLast]);
}
