// Records are how one deploy tells the next what it did. Each is a `terraform_data` that keeps its first input.
import { Fn, Token } from 'cdktf';
import { issuersOf } from '../../patches';
import { configuredServices } from '../../spec/checks/cross-checks';
import { buildOf } from '../../spec/node';
import { ResolvedNode } from '../../spec/resolve';
import { isControlPlane } from '../../spec/types';
import { inRolloutOrder } from '../../spec/rollout';
import { RollRecord } from '../../contract/metadata';
import { unique } from '../../util/data';
import { Attributes, interpolate } from '../syntax';
import { recordedAt } from './adoption';
import { byName, entry, FROZEN, Graph, TIMESTAMP } from './context';
import { recordConditions } from './guards';
import { changedMembers } from './machines';
import { compareWithOldCluster, oldNodesRecord } from './old-nodes';

/** An address is no secret. Marked as one, it would fail the outputs and the counts that are made from it. */
const unmarked = (address: string): string =>
  Token.isUnresolved(address) ? (Fn.nonsensitive(Fn.sensitive(address)) as string) : address;

const isToken = (value: unknown): boolean => Token.isUnresolved(value) || String(value).startsWith('${');

function fixedInCluster({ locals, cluster, secrets, cni, nodes }: Graph): Attributes {
  const [issuer = '(default)'] = issuersOf(nodes.find(isControlPlane)?.patches.map(({ value }) => value) ?? []);
  const authority = `substr(nonsensitive(sensitive(sha256(${locals.secrets}.certs.os.cert))), 0, 12)`;
  return {
    clusterName: cluster.options.clusterName ?? '(generated)',
    generatedName: cluster.options.adopt?.generatedName,
    secrets: secrets.kind,
    ...(secrets.kind === 'attributes' && { authority: interpolate(authority) }),
    cni,
    serviceAccountIssuer: unmarked(issuer),
    podCidrs: cluster.podCidrs.join(' '),
    serviceCidrs: cluster.serviceCidrs.join(' '),
  };
}

const fixedInNode = (node: ResolvedNode): Attributes => ({
  role: node.role,
  hostname: node.hostname,
  vmId: node.vmId.value,
  macAddress: node.macAddress.value,
  network: node.addressing,
  address: unmarked((node.address ?? node.ipv6Address)?.value ?? '(from DHCP)'),
  firmware: node.firmware,
  tpm: node.tpm,
  secureBoot: node.image.secureBoot,
  architecture: node.image.architecture,
  encryptDisks: node.encryptDisks,
});

/** Records what cannot change in place. Returns the settings that the program has now, for the safety logic. */
export function fixedRecords(graph: Graph): Attributes {
  const { blocks, names, locals, safety, cluster, nodes, secrets } = graph;
  const ofCluster = fixedInCluster(graph);
  const at = interpolate('plantimestamp()');
  const vip = interpolate(blocks.local(locals.vip, unmarked(cluster.options.vip ?? '')));
  blocks.add(names.fixed, {
    input: { ...ofCluster, at, vip, adoptedFrom: cluster.options.adopt?.stateTag, ...oldNodesRecord(graph) },
    depends_on: compareWithOldCluster(graph),
    lifecycle: FROZEN,
  });
  // New secrets are unknown while planning, so no comparison could refuse them. But they replace this record.
  if (secrets.kind !== 'attributes') {
    blocks.add(names.secretsRecord, {
      ...TIMESTAMP,
      triggers_replace: interpolate(`sha256(${locals.secrets}.certs.os.cert)`),
    });
  }

  // The nodes' records are one resource, since Terraform lists each resource that a VM depends on in the state of
  // every machine. A new `rebuildRevision` replaces a node's record, and its VM with it.
  const revisions = byName(nodes, buildOf);
  const own = (kind: string) => `${safety.fixed_settings}.${kind}.nodes[each.key]`;
  blocks.add(names.records, {
    for_each: interpolate(blocks.local(locals.revisions, revisions)),
    input: interpolate(`merge(${own('literals')}, ${own('tokens')}, { at = ${recordedAt(graph)} })`),
    triggers_replace: interpolate('each.value'),
    // A condition also keeps each record in the graph of an apply. Without one, a VM would wait for all records.
    lifecycle: { ...FROZEN, precondition: recordConditions(graph, Object.values(ofCluster).some(isToken)) },
  });

  const settings = (tokens: boolean) => {
    const some = (all: Attributes) => Object.fromEntries(Object.entries(all).filter(([, v]) => isToken(v) === tokens));
    return { cluster: some(ofCluster), nodes: byName(nodes, (node) => (node.outgoing ? {} : some(fixedInNode(node)))) };
  };
  return { literals: settings(false), tokens: settings(true) };
}

/** Records each goal that the deploy has reached once `after` is done. Returns what the next step waits for. */
export function finishedRecords({ blocks, names, safety }: Graph, after: string[]): string[] {
  return [blocks.add(names.finished, { for_each: interpolate(safety.goals), ...TIMESTAMP, depends_on: after })];
}

/** Records the minors that the add-ons have reached once `after` is done. Returns what the next step waits for. */
export function minorRecords({ blocks, names, safety, blueprint }: Graph, after: string[]): string[] {
  if (!blueprint.addons.some(({ stepwiseVersion }) => stepwiseVersion)) return after;
  return [blocks.add(names.minors, { for_each: interpolate(safety.addon_goals), ...TIMESTAMP, depends_on: after })];
}

/** Replaced when an add-on's resource comes or goes. Add-ons depend on it, so the old one stays until they go. */
export function addonRecord({ blocks, names, addonResources, clientResources, nodes }: Graph): void {
  const services = nodes.flatMap((node) => configuredServices(node).map((service) => `${node.group} ${service}`));
  blocks.add(names.services, { ...TIMESTAMP, triggers_replace: unique(services).sort() });
  blocks.add(names.addons, { ...TIMESTAMP, triggers_replace: [...addonResources].sort() });
  blocks.extend(names.bootstrapped, { depends_on: [names.addons] });
  if (clientResources) blocks.add(names.clients, { ...TIMESTAMP, triggers_replace: clientResources });
}

/**
 * Tells `talos-proxmox preview` the roles and the order, before and after, from a plan alone. It is edited in place,
 * so it is never missing, and can replace the machine of a control plane that gets another hostname or role.
 */
export function rolloutRecord(graph: Graph): void {
  const { blocks, names, cluster, blueprint } = graph;
  const input: RollRecord = {
    safety_checks: cluster.safetyChecks,
    groups: inRolloutOrder(blueprint.groups).map(({ id, role, maxUnavailable, nodes }) => ({
      id,
      role,
      max_unavailable: maxUnavailable,
      nodes: nodes.map(({ name }) => name),
    })),
  };
  blocks.add(names.roll, { input: { ...input, changed_members: changedMembers(graph) } });
}

/**
 * `prevent_destroy` does not protect a resource that leaves the program. But Terraform cannot plan while the state has
 * a resource whose provider alias is gone. So one always uses the cluster's alias, and a new ID or deleted code fails.
 */
export function deletionProtection({ blocks, names, safety, cluster, controlPlanes }: Graph): void {
  const provider = blocks.alias('null', names.part('deletion_protection'));
  blocks.add(names.presence, { provider, depends_on: [names.fixed] });
  if (!cluster.options.deletionProtection) return;
  // The ID of a VM that is to be replaced is unknown. One that is already gone needs no protection.
  const idOf = (node: ResolvedNode) =>
    interpolate(`${entry(safety.existing_vms, node)} ? ${names.node(node.name).vm}.id : "${node.vmId.value}"`);
  blocks.add(names.protection, {
    provider,
    for_each: byName(controlPlanes, idOf),
    triggers: { vm: interpolate('each.value') },
    lifecycle: { prevent_destroy: true },
  });
}
