// What happens once in the life of a VM: its creation record, its first config and the bootstrap of etcd.
import { ResolvedNode } from '../../spec/resolve';
import { lastNodes } from '../../spec/rollout';
import { isControlPlane, isLeased } from '../../spec/types';
import { ADOPTED } from '../../contract/adoption';
import { familyOf, prefixLength } from '../../util/ip';
import { asText } from '../escape';
import { AT_APPLY, Attributes, Condition, conditionOf, interpolate } from '../syntax';
import { firstConfigCount } from './adoption';
import { FROZEN, Graph, login, TIMESTAMP } from './context';

const within = (address: string, cidr: string): string =>
  `cidrsubnet("${interpolate(address)}/${prefixLength(cidr)}", 0, 0) == "${cidr}"`;

/**
 * Fails the apply that makes a record, and no later plan: a condition would run in each, also while the agent is
 * silent. Terraform has no function that raises an error, but a failed conversion prints its text.
 */
const orFail = (test: string, value: string, { code, message }: Omit<Condition, 'condition'>): string =>
  interpolate(`${AT_APPLY} ? (${test} ? ${value} : tostring(tobool("${message} [${code}]"))) : ""`);

/** An expression for the addresses that the guest agent reports on the first NIC, without the VIP. */
function reportedAddresses({ names, locals }: Graph, node: ResolvedNode): string {
  const { vm } = names.node(node.name);
  const isFirstNic = `lower(mac) == "${node.macAddress.value}"`;
  const ofNic = `[for i, mac in ${vm}.mac_addresses : try(${vm}.ipv4_addresses[i], []) if ${isFirstNic}]`;
  const tests = [`ip != ${locals.vip}`, '!startswith(ip, "169.254.")', ...(node.cidr ? [within('ip', node.cidr)] : [])];
  return `[for ip in flatten(${ofNic}) : ip if ${tests.join(' && ')}]`;
}

function leasedAddress(graph: Graph, node: ResolvedNode): string {
  const reported = reportedAddresses(graph, node);
  return orFail(`length(${reported}) > 0`, `${reported}[0]`, {
    code: 'no-lease',
    message:
      `The guest agent of ${node.name} reports no address${node.cidr ? ` in ${node.cidr}` : ''}. ` +
      "Check DHCP on its bridge and the token's guest-agent privilege, then deploy again",
  });
}

/** etcd ignores addresses in the pod and service ranges, and would never start. */
function outsideClusterRanges({ cluster }: Graph, { name }: ResolvedNode): Attributes[] {
  const ranges = [...cluster.podCidrs, ...cluster.serviceCidrs].filter((range) => familyOf(range) === 4);
  const overlaps = ranges.map((range) => within('self.input.address', range));
  const condition = conditionOf({
    code: 'lease-overlaps',
    condition: `!anytrue([${overlaps.join(', ')}]) && self.id != ""`,
    message:
      `${name} got the address ${interpolate('self.input.address')}, which lies in the pod or service range. ` +
      'Destroy the cluster, and set podCidrs and serviceCidrs to ranges that your network does not use.',
  });
  return [condition];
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

/** Records what was true when the node's VM was made. Returns an expression for that time. */
export function creationRecord(graph: Graph, node: ResolvedNode): string {
  const own = graph.names.node(node.name);
  const leased = isLeased(node);
  const kept = leased && isControlPlane(node) ? keptLease(graph, node) : undefined;
  const sameAgain = (address: string) =>
    orFail(`contains(${reportedAddresses(graph, node)}, ${address})`, address, {
      code: 'lease-moved',
      message:
        `${node.name} did not get its address ${interpolate(address)} back. ` +
        `Reserve it for MAC ${node.macAddress.value}, restart the VM and deploy again`,
    });
  const record = graph.blocks.add(own.creationRecord, {
    input: {
      at: interpolate('plantimestamp()'),
      // The config names this installer, so that an upgrade leaves the config alone.
      installer: asText(node.image.installerImage),
      address: kept ? sameAgain(kept) : leased ? leasedAddress(graph, node) : undefined,
      checks_secure_boot: node.encryptDisks || undefined,
    },
    // Unlike `replace_triggered_by`, this also fires for a VM that was deleted by hand.
    triggers_replace: interpolate(`${own.vm}.id`),
    lifecycle: { ...FROZEN, postcondition: leased && !kept ? outsideClusterRanges(graph, node) : undefined },
  });
  // The config reads the record through a local, so that Terraform still renders a new node's config while planning.
  const facts = kept ? `merge(${record}.input, { address = ${kept} })` : `${record}.input`;
  graph.blocks.local(own.atCreation, interpolate(facts));
  return interpolate(`${record}.input.at`);
}

/**
 * A config or a reset goes to the address that was recorded when the VM was made, whichever node has it now. This is a
 * condition of each machine, so that it also holds in the apply when a restart leaves the addresses unknown.
 */
export function keepsItsLease(graph: Graph, node: ResolvedNode): Attributes[] | undefined {
  if (!isLeased(node)) return undefined;
  const [reported, recorded] = [reportedAddresses(graph, node), `${graph.names.node(node.name).atCreation}.address`];
  const condition = conditionOf({
    code: 'lease-moved',
    condition: `length(${reported}) == 0 || contains(${reported}, ${recorded})`,
    message:
      `${node.name} no longer has its address ${interpolate(recorded)}, so its config could reach another node. ` +
      `Reserve that address for MAC ${node.macAddress.value}, restart the VM and deploy again.`,
  });
  return [condition];
}

/** Sends each new VM its first config, all at once, and bootstraps etcd. Returns what the next step waits for. */
export function bootstrap(graph: Graph): string[] {
  const { blocks, names, references, cluster, nodes, controlPlanes, blueprint, waits } = graph;
  const vmOf = ({ name }: { name: string }) => names.node(name).vm;
  for (const node of nodes) {
    const own = names.node(node.name);
    blocks.add(own.firstConfig, {
      count: firstConfigCount(graph, node),
      ...login(graph),
      node: references.address(node),
      machine_configuration_input: interpolate(`${own.config}.machine_configuration`),
      // A new etcd member must not appear while the checks between restarts still list the old ones.
      depends_on: isControlPlane(node) ? controlPlanes.slice(-1).map(vmOf) : undefined,
      // Later edits go through the chain of machines.
      lifecycle: { ignore_changes: 'all', replace_triggered_by: [`${own.creationRecord}.id`] },
    });
  }
  const configured = [...controlPlanes.map(({ name }) => names.node(name).firstConfig), ...waits.bootstrap];
  const { adopt } = cluster.options;
  if (adopt) {
    blocks.add(names.bootstrapTime, { ...(adopt.stateTag ? { input: ADOPTED } : TIMESTAMP), depends_on: configured });
  } else {
    blocks.add(names.bootstrap, {
      ...login(graph),
      node: references.anchorAddress,
      // This covers the install, the reboot and the time sync.
      timeouts: { create: `${cluster.healthTimeoutMinutes}m` },
      depends_on: configured,
      // On another node it would start a second etcd.
      lifecycle: { ignore_changes: 'all' },
    });
    blocks.add(names.bootstrapTime, { ...TIMESTAMP, depends_on: [names.bootstrap] });
  }
  // Terraform stores every indirect dependency in the state. Waiting for the workers' first configs here would add all
  // of them to each machine's list, so wait only for their VMs.
  return [names.bootstrapTime, ...lastNodes(blueprint.groups).map(vmOf)];
}
