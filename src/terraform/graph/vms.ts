// Each VM's tags, and its place in the chain of restarts. The provider restarts a VM and returns before Talos is back,
// so a check holds the next VM until it is. The checks exist only in a plan that restarts a running VM, so they neither
// slow creation nor block the start of a stopped one.
import { Token } from 'cdktf';
import { NodeRole } from '../../model/enums';
import { hasLocalIso } from '../../spec/image';
import { ResolvedNode } from '../../spec/resolve';
import { Handover, handovers, predecessors } from '../../spec/rollout';
import { isControlPlane, isLeased, NodeSpec, statedAddress } from '../../spec/types';
import { TAGS } from '../../contract/tags';
import { minorOf } from '../../talos/versions';
import { Attributes, interpolate, minutesAtApply, onlyIf } from '../syntax';
import { patiently } from './api';
import { entry, Graph, ifAnchor } from './context';
import { pinnedEtcd } from './control-planes';
import { taintsOf } from './effects';
import { addressesBefore, healthOf, inParts } from './health';
import { checkBeforeDeletions, checkBeforeRestarts } from './saved-plans';

export function addressTag(node: NodeSpec): string {
  const stated = statedAddress(node);
  const place = stated === undefined || Token.isUnresolved(stated) ? node.macAddress.value : stated;
  return TAGS.address.of(place.replaceAll(':', '-'));
}

export const volumeNames = ({ disks }: NodeSpec): string[] =>
  disks.slice(1).map(({ slot, name = '', mount }) => `${slot}-${mount ? name.toLowerCase() : ''}`);

/** Each tag must be known while planning: bpg/proxmox cannot create a VM with an unknown one. */
function tagsOf(graph: Graph, node: ResolvedNode): string[] {
  const { cluster, locals, safety } = graph;
  const { vip } = cluster.options;
  const disks = node.disks.map(({ slot, sizeGiB }) => `${slot}-${sizeGiB}`);
  const tags = [
    TAGS.cluster.of(cluster.prefix),
    ...(node.vmName === node.name ? [] : [TAGS.node.of(node.name)]),
    addressTag(node),
    TAGS.disks.of([...disks, ...(hasLocalIso(node.image) ? ['iso'] : [])].join('.')),
    ...(node.disks.length > 1 ? [TAGS.volumeNames.of(volumeNames(node).join('.'))] : []),
    TAGS.kubernetes.of(minorOf(cluster.kubernetesVersion)),
    TAGS.talos.of(minorOf(node.image.talosVersion.value)),
    interpolate(safety.state_tag),
  ];
  if (!isControlPlane(node)) return [...tags, TAGS.role.of(NodeRole.WORKER), ...taintsOf(node).map(({ tag }) => tag)];
  const role = ifAnchor(graph, node, TAGS.anchor.of(node.hostname), TAGS.role.of(NodeRole.CONTROL_PLANE));
  // A VIP that is a token may be unknown, so the tag cannot record an edit of it.
  const via = Token.isUnresolved(vip) ? `${safety.vip_kept} ? "vip" : "anchor"` : locals.apiVia;
  const generation = TAGS.generation.of(interpolate(safety.generation));
  const etcd = pinnedEtcd(node);
  const pinned = etcd === undefined ? [] : [TAGS.pinnedEtcd.of(etcd === null ? '' : `-${etcd}`)];
  return [...tags, role, generation, ...pinned, ...(vip ? [TAGS.api.of(interpolate(via))] : [])];
}

const addressesWhere = (addresses: string, flags: string): string =>
  `[for name, address in ${addresses} : address if ${flags}[name]]`;

/** A leased address is known only after its VM, so no check between VMs can list all nodes. Check while planning. */
function checkWhilePlanning(graph: Graph): void {
  const { blocks, names, locals, safety } = graph;
  const when = `${safety.any_restart} && ${safety.members_are_steady}`;
  blocks.add(`data.talos_cluster_health.${names.part('healthy_before_resize')}`, {
    ...healthOf(graph, locals.existingMembers),
    ...inParts(graph.workers, when, addressesWhere(locals.workers, safety.serving), graph.oldNodes),
    timeouts: { read: '1m' },
  });
}

/** Adds the check before a node's VM, which follows `previous` or the group before. Returns what the VM waits for. */
function checkBefore(graph: Graph, node: NodeSpec, previous?: NodeSpec, handover?: Handover): string[] {
  const { blocks, names, locals, safety, references, cluster, controlPlanes, workers } = graph;
  const own = names.node(node.name);
  const follows = previous ? [previous] : (handover?.from ?? (isControlPlane(node) ? [] : controlPlanes.slice(-1)));
  const after = follows.map(({ name }) => names.node(name).vm);
  if (!cluster.safetyChecks) return after;
  const timeouts = { read: minutesAtApply(cluster.healthTimeoutMinutes) };
  const check = (address: string, when: string, body: Attributes) => [
    blocks.add(address, { count: onlyIf(when), ...body, timeouts, depends_on: after }),
  ];

  if (isControlPlane(node)) {
    const awaitApiOf = (member: NodeSpec, when: string) => {
      const probe = { url: references.livenessUrl(member), insecure: true, ...patiently(graph), depends_on: after };
      return blocks.add(own.resizeProbe, { count: onlyIf(when), ...probe });
    };
    if (controlPlanes.some(isLeased)) {
      return [previous ? awaitApiOf(previous, entry(safety.awaited_vms, previous)) : checkBeforeRestarts(graph)];
    }
    const api =
      previous && awaitApiOf(previous, `${safety.member_restarts} && ${entry(safety.existing_vms, previous)}`);
    const health = check(own.resizeCheck, entry(safety.checked_vms, node), healthOf(graph, locals.existingMembers));
    return [...health, api ?? checkBeforeRestarts(graph)];
  }
  // New control planes join after the last control plane's VM, so the workers' checks list them too.
  if (previous) {
    const health = healthOf(graph, locals.members, [references.address(previous)]);
    return check(own.resizeCheck, entry(safety.awaited_vms, previous), health);
  }
  if (handover) {
    const awaited = addressesWhere(addressesBefore(graph, handover), safety.awaited_vms);
    return check(names.node(handover.to).resizeCheck, safety.any_restart, {
      ...healthOf(graph, locals.members),
      ...inParts(handover.from, safety.any_restart, awaited),
    });
  }
  const running = addressesWhere(locals.workers, safety.running_vms);
  return check(`data.talos_cluster_health.${names.part('workers_resize')}`, safety.any_restart, {
    ...healthOf(graph, locals.members),
    ...(!workers.some(isLeased) && inParts(workers, safety.any_restart, running, graph.oldNodes)),
  });
}

export function vms(graph: Graph): void {
  const { blocks, names, locals, safety, cluster, blueprint, nodes, waits } = graph;
  const existing = addressesWhere(locals.controlPlanes, safety.existing_vms);
  blocks.local(locals.existingMembers, interpolate(`concat(${existing}, ${safety.bare_metal})`));
  if (cluster.safetyChecks && nodes.some(isLeased)) checkWhilePlanning(graph);
  checkBeforeDeletions(graph);
  const before = predecessors(blueprint.groups);
  const turns = handovers(blueprint.groups);
  // These come before each VM and stay until it is deleted, so a state that lacks one is older than the VM.
  const records = [names.vmIds, ...(graph.secrets.kind === 'attributes' ? [] : [names.secretsRecord])];
  for (const node of nodes) {
    const check = checkBefore(graph, node, before.get(node.name), turns.get(node.group));
    blocks.extend(names.node(node.name).vm, {
      tags: tagsOf(graph, node),
      depends_on: [...records, ...check, ...(waits.vms.get(node.name) ?? [])],
      lifecycle: {
        // Below bpg/proxmox 0.120 any edit of the timeout restarts the VM, and states differ in what they hold there.
        ignore_changes: [
          'clone',
          'disk[0].import_from',
          ...(cluster.options.adopt?.stateTag ? [] : ['agent[0].timeout']),
        ],
        replace_triggered_by: [`${names.record(node.name)}.id`],
      },
    });
  }
}
