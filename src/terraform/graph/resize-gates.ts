import { predecessors } from '../../spec/rollout';
import { isControlPlane, isLeased, NodeSpec } from '../../spec/types';
import { Attributes, interpolate, minutesAtApply, onlyIf } from '../syntax';
import { patiently } from './api';
import { byName, Graph, healthCheck } from './context';
import { inParts } from './gates';

// The provider restarts a VM and returns before Talos is back. These gates hold the next VM until it is. They exist
// only in a plan that restarts a running VM, so they neither slow creation nor block the start of a stopped one.

function listMembers({ blocks, names: { local }, references, workers, bareMetalControlPlanes }: Graph): void {
  const existing = `[for name, address in ${local('control_planes')} : address if can(${local('kept')}[name])]`;
  blocks.local(local('metal'), bareMetalControlPlanes);
  blocks.local(local('old_members'), interpolate(`concat(${existing}, ${local('metal')})`));
  const addresses = blocks.local(
    local('workers'),
    byName(workers, (node) => references.address(node)),
  );
  blocks.local(
    local('running_workers'),
    interpolate(`[for name, address in ${addresses} : address if try(${local('kept')}[name].running, false)]`),
  );
  // The VMs that go down or come up, as a set that is quick to ask.
  const moving = `concat(${local('stale')}, ${local('stopped')})`;
  blocks.local(local('moving'), interpolate(`{ for name in ${moving} : name => true if ${local('resizing')} }`));
}

/** A leased address is known only after its VM, so no gate can list all nodes. Check them once, while planning. */
function checkWhilePlanning(graph: Graph): void {
  const { local, part } = graph.names;
  // Talos's check fails on an etcd member that is stopped, or that the list lacks because it is about to leave.
  const steady = `alltrue([for name in ${local('etcd_members')} : try(${local('staying')}[name].running, false)])`;
  const workers = `[for name, address in ${local('workers')} : address if try(${local('staying')}[name].running, false)]`;
  graph.blocks.add(`data.talos_cluster_health.${part('healthy_before_resize')}`, {
    ...healthCheck(graph, interpolate(local('old_members'))),
    ...inParts(graph, `${local('resizing')} && ${steady}`, workers),
    timeouts: { read: '1m' },
  });
}

/** Returns what each VM depends on. */
export function resizeGates(graph: Graph): (node: NodeSpec) => string[] {
  const { blocks, names, references, cluster, blueprint, controlPlanes, workers } = graph;
  const { local } = names;
  const before = predecessors(blueprint.groups);
  const vmOf = (node?: NodeSpec) => (node ? [names.node(node.name).vm] : []);
  listMembers(graph);
  if (!cluster.safetyChecks) {
    return (node) => vmOf(before.get(node.name) ?? (isControlPlane(node) ? undefined : controlPlanes.at(-1)));
  }
  if (graph.nodes.some(isLeased)) checkWhilePlanning(graph);

  const moves = ({ name }: NodeSpec) => `can(${local('moving')}["${name}"])`;
  const gate = (address: string, when: string, listed: unknown[], after?: NodeSpec, rest?: Attributes) =>
    blocks.add(address, {
      count: onlyIf(when),
      ...healthCheck(graph, listed[0], listed[1]),
      timeouts: { read: minutesAtApply(cluster.healthTimeoutMinutes) },
      depends_on: vmOf(after),
      ...rest,
    });
  // New control planes join after the last control plane's VM, so the workers' gates list them too.
  const members = interpolate(local('members'));

  const beforeControlPlane = (node: NodeSpec, previous?: NodeSpec): string[] => {
    const own = names.node(node.name);
    if (!controlPlanes.some(isLeased)) {
      return [
        gate(
          own.resizeGate,
          `contains(${local('stale')}, "${node.name}")`,
          [interpolate(local('old_members'))],
          previous,
        ),
      ];
    }
    if (!previous) return [];
    const url = references.livenessUrl(previous);
    const probe = {
      count: onlyIf(moves(previous)),
      url,
      insecure: true,
      ...patiently(graph),
      depends_on: vmOf(previous),
    };
    return [blocks.add(own.resizeProbe, probe)];
  };

  const beforeWorkers = () => {
    const when = `length(setsubtract(${local('stale')}, keys(${local('control_planes')}))) > 0`;
    const listed = workers.some(isLeased) ? undefined : inParts(graph, when, local('running_workers'));
    const address = `data.talos_cluster_health.${names.part('workers_resize')}`;
    return gate(address, when, [members], controlPlanes.at(-1), listed);
  };

  return (node) => {
    const previous = before.get(node.name);
    if (isControlPlane(node)) return beforeControlPlane(node, previous);
    if (!previous) return [beforeWorkers()];
    return [
      gate(names.node(node.name).resizeGate, moves(previous), [members, [references.address(previous)]], previous),
    ];
  };
}
