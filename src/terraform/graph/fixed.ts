import { Fn, Token } from 'cdktf';
import { ResolvedNode } from '../../spec/resolve';
import { sha256 } from '../../state/identity';
import { Attributes, conditionOf, interpolate } from '../syntax';
import { byName, FROZEN, Graph } from './context';
import { ownIdRule } from './guards/ownership';

// Records of what cannot change in place. A key that a record lacks passes, so later releases can add keys.
//
// Tokens are compared apart from literals. One that is unknown leaves its whole condition for the apply, and by then
// Terraform has destroyed what the edit of a literal replaces.

/** An address is no secret. Marked as one, it would fail the outputs and the counts that are made from it. */
const unmarked = (address: string): string =>
  Token.isUnresolved(address) ? (Fn.nonsensitive(Fn.sensitive(address)) as string) : address;

const isComputed = (value: unknown): boolean => Token.isUnresolved(value) || String(value).startsWith('${');

const only = (computed: boolean, values: Attributes): Attributes =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => isComputed(value) === computed));

/** An expression for the list of differences between two maps, in words. */
const edits = (recorded: string, wanted: string): string =>
  `[for key, value in ${wanted} : "${interpolate('key')} from ${interpolate(`${recorded}[key]`)} to ${interpolate('value')}" if try(${recorded}[key] != value, false)]`;

const refusal = (subject: string, list: string): string =>
  `${subject} cannot change its ${interpolate(`join(", nor its ", ${list})`)}: that is fixed at creation.`;

export function clusterRecord({ blocks, names, cluster, secrets, cni }: Graph): void {
  const authority = `${names.local('secrets')}.certs.os.cert`;
  const values = {
    clusterName: cluster.options.clusterName ?? '(generated)',
    secrets: secrets.kind,
    ...(secrets.kind === 'attributes' && {
      authority: interpolate(`substr(nonsensitive(sensitive(sha256(${authority}))), 0, 12)`),
    }),
    cni,
    podCidrs: cluster.podCidrs.join(' '),
    serviceCidrs: cluster.serviceCidrs.join(' '),
  };
  const parts = [
    blocks.local(names.local('fixed'), only(false, values)),
    blocks.local(names.local('fixed_tokens'), only(true, values)),
  ];
  const remembered = blocks.local(names.local('created'), {
    at: interpolate('plantimestamp()'),
    vip: unmarked(cluster.options.vip ?? ''),
  });
  const unchanged = (wanted: string) =>
    conditionOf({
      code: 'cluster-fixed',
      condition: `length(${edits('self.input', wanted)}) == 0`,
      message: `${refusal(`Cluster ${cluster.id}`, edits('self.input', wanted))} Put the old value back, or make a second cluster and move the workloads.`,
    });
  blocks.add(names.fixed, {
    input: interpolate(`merge(${[...parts, remembered].join(', ')})`),
    lifecycle: { ...FROZEN, postcondition: parts.map(unchanged) },
  });
}

const fixedOf = (node: ResolvedNode): Attributes => ({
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

const NODES_NAMED = 3;

/** A condition with `self` would read all records once for each of them, so one expression compares them all. */
function nodesUnchanged({ blocks, names }: Graph, wanted: string): Attributes {
  const byNode = `{ for name, wanted in ${wanted} : name => ${edits(`${names.local('records')}[name]`, 'wanted')} }`;
  const refusals = blocks.local(
    `${wanted}_edits`,
    interpolate(
      `[for name, edits in ${byNode} : "${refusal(`Node ${interpolate('name')}`, 'edits')}" if length(edits) > 0]`,
    ),
  );
  const first = `join(" ", [for index, text in ${refusals} : text if index < ${NODES_NAMED}])`;
  const rest = `length(${refusals}) > ${NODES_NAMED} ? " ${interpolate(`length(${refusals})`)} nodes have such an edit." : ""`;
  return conditionOf({
    code: 'node-fixed',
    condition: `length(${refusals}) == 0`,
    message: `${interpolate(first)}${interpolate(rest)} Put the old value back, or edit its rebuildRevision too, which replaces the VM and its disks.`,
  });
}

/**
 * A new `rebuildRevision` replaces a node's record, and its VM with it. The records are one resource, since each
 * resource that a VM depends on is listed in the state of every machine.
 */
export function nodeRecords(graph: Graph): void {
  const { blocks, names, nodes } = graph;
  const { local } = names;
  const settings = nodes.map((node) => [node.name, fixedOf(node)] as const);
  const part = (name: string, computed: boolean) =>
    blocks.local(local(name), Object.fromEntries(settings.map(([node, values]) => [node, only(computed, values)])));
  const parts = [part('fixed_nodes', false), part('fixed_addresses', true)];
  const revisions = blocks.local(
    local('revisions'),
    byName(nodes, ({ rebuildRevision }) => (rebuildRevision ? sha256(rebuildRevision) : '')),
  );
  blocks.add(names.records, {
    for_each: interpolate(revisions),
    input: interpolate(`merge(${parts.map((wanted) => `${wanted}[each.key]`).join(', ')}, { at = plantimestamp() })`),
    triggers_replace: interpolate('each.value'),
    // A condition also keeps each record in the graph of an apply. Else a VM would wait for other nodes' records.
    lifecycle: { ...FROZEN, precondition: [conditionOf(ownIdRule(graph))] },
  });
  blocks.local(local('records'), interpolate(`{ for name, record in ${names.records} : name => record.input }`));
  // The guards come after this milestone, so the edit is refused once, and not for all that would follow from it.
  blocks.complete(names.bootstrapped, {
    lifecycle: { precondition: parts.map((wanted) => nodesUnchanged(graph, wanted)) },
  });
}
