import { ResolvedNode } from '../../spec/resolve';
import { isControlPlane, isLeased } from '../../spec/types';
import { familyOf, prefixLength } from '../../util/ip';
import { asText } from '../escape';
import { AT_APPLY, Attributes, conditionOf, interpolate, isNew } from '../syntax';
import { byName, FROZEN, Graph } from './context';

const within = (address: string, cidr: string): string =>
  `cidrsubnet("${interpolate(address)}/${prefixLength(cidr)}", 0, 0) == "${cidr}"`;

/**
 * Fails the apply that makes a record, and no later plan: a condition would run in each, also while the agent is
 * silent. Terraform has no function that raises an error, but a failed conversion prints its text.
 */
const orFail = (test: string, value: string, { code, message }: { code: string; message: string }): string =>
  interpolate(`${AT_APPLY} ? (${test} ? ${value} : tostring(tobool("${message} [${code}]"))) : ""`);

/** The agent lists every link of the guest, and the VIP among the addresses. */
function reportedAddresses({ names }: Graph, node: ResolvedNode): string {
  const { vm } = names.node(node.name);
  const ofNic = `[for i, mac in ${vm}.mac_addresses : try(${vm}.ipv4_addresses[i], []) if lower(mac) == "${node.macAddress.value}"]`;
  const tests = [`ip != ${names.local('created')}.vip`, '!startswith(ip, "169.254.")'];
  if (node.cidr) tests.push(within('ip', node.cidr));
  return `[for ip in flatten(${ofNic}) : ip if ${tests.join(' && ')}]`;
}

function leasedAddress(graph: Graph, node: ResolvedNode): string {
  const reported = reportedAddresses(graph, node);
  return orFail(`length(${reported}) > 0`, `${reported}[0]`, {
    code: 'no-lease',
    message: `The guest agent of ${node.name} reports no address${node.cidr ? ` in ${node.cidr}` : ''}. Check DHCP on its bridge and the token's guest-agent privilege, then deploy again`,
  });
}

/** etcd ignores addresses in the pod and service ranges, and would never start. */
function outsideClusterRanges({ cluster }: Graph, { name }: ResolvedNode): Attributes[] {
  const ranges = [...cluster.podCidrs, ...cluster.serviceCidrs].filter((range) => familyOf(range) === 4);
  const rule = conditionOf({
    code: 'lease-overlaps',
    condition: `!anytrue([${ranges.map((range) => within('self.input.address', range)).join(', ')}]) && self.id != ""`,
    message: `${name} got the address ${interpolate('self.input.address')}, which lies in the pod or service range. Destroy the cluster, and set podCidrs and serviceCidrs to ranges that your network does not use.`,
  });
  return [rule];
}

/**
 * A control plane keeps its leased address when it is rebuilt, as its MAC does. Were it unknown in that plan,
 * Terraform would replace the machine and first reset it, which a dead node cannot do.
 */
function keptLease(graph: Graph, node: ResolvedNode): string {
  const lease = graph.blocks.add(graph.names.node(node.name).lease, {
    input: { address: leasedAddress(graph, node) },
    triggers_replace: node.macAddress.value,
    lifecycle: { ...FROZEN, postcondition: outsideClusterRanges(graph, node) },
  });
  return `${lease}.input.address`;
}

function birth(graph: Graph, node: ResolvedNode): void {
  const { blocks, names } = graph;
  const own = names.node(node.name);
  const leased = isLeased(node);
  const kept = leased && isControlPlane(node) ? keptLease(graph, node) : undefined;
  const sameAgain = (address: string) =>
    orFail(`contains(${reportedAddresses(graph, node)}, ${address})`, address, {
      code: 'lease-moved',
      message: `${node.name} did not get its address ${interpolate(address)} back. Reserve it for MAC ${node.macAddress.value}, restart the VM and deploy again`,
    });
  const address = kept ? sameAgain(kept) : leased ? leasedAddress(graph, node) : undefined;
  blocks.add(own.born, {
    // The config names this installer, so that an upgrade leaves the config alone.
    input: {
      at: interpolate('plantimestamp()'),
      installer: asText(node.image.installerImage),
      address,
      checks_secure_boot: node.encryptDisks || undefined,
    },
    // Unlike `replace_triggered_by`, this also fires for a VM that was deleted by hand.
    triggers_replace: interpolate(`${own.vm}.id`),
    lifecycle: { ...FROZEN, postcondition: leased && !kept ? outsideClusterRanges(graph, node) : undefined },
  });
  // Through a local, so that a new node's config is still rendered while planning.
  blocks.local(own.birth, interpolate(kept ? `merge(${own.born}.input, { address = ${kept} })` : `${own.born}.input`));
}

/** Records what was true when each VM was made, and tells which VMs this plan makes. */
export function births(graph: Graph): void {
  const { blocks, names, nodes, controlPlanes, workers } = graph;
  for (const node of nodes) birth(graph, node);
  const newAmong = (part: string, some: ResolvedNode[]) => {
    const times = blocks.local(
      names.local(`born_${part}`),
      byName(some, ({ name }) => interpolate(`${names.node(name).born}.input.at`)),
    );
    return blocks.local(names.local(`new_${part}`), interpolate(`[for name, at in ${times} : name if ${isNew('at')}]`));
  };
  // Apart, so that what asks only for control planes does not depend on every worker's record.
  const parts = [newAmong('control_planes', controlPlanes), newAmong('workers', workers)];
  const newborn = blocks.local(names.local('newborn'), interpolate(`concat(${parts.join(', ')})`));
  blocks.local(
    names.local('replaced'),
    interpolate(`[for name in ${newborn} : name if can(${names.local('vms')}[name])]`),
  );
}
