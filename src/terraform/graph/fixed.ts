import { Fn, Token } from 'cdktf';
import { sha256 } from '../../plan/identity';
import { ResolvedNode } from '../../plan/resolve';
import { Attributes, conditionOf, x } from '../syntax';
import { byName, FROZEN, Graph } from './context';

// Records of what cannot change in place. A key that a record lacks passes, so later releases can add keys.

/** An address is no secret. Marked as one, it would fail the outputs and the counts that are made from it. */
const unmarked = (address: string): string =>
  Token.isUnresolved(address) ? (Fn.nonsensitive(Fn.sensitive(address)) as string) : address;

function unchanged(code: string, wanted: string, subject: string, wayForward: string): Attributes {
  const same = 'try(self.input[key] == value, true)';
  const edits = `[for key, value in ${wanted} : "${x('key')} from ${x('self.input[key]')} to ${x('value')}" if !${same}]`;
  const message = `${subject} cannot change its ${x(`join(", nor its ", ${edits})`)}: that is fixed at creation. ${wayForward}`;
  const condition = `alltrue([for key, value in ${wanted} : ${same}])`;
  return { ...FROZEN, postcondition: [conditionOf({ code, condition, message })] };
}

export function clusterRecord({ blocks, names, cluster, secrets, cni }: Graph): void {
  const authority = `${names.local('secrets')}.certs.os.cert`;
  const wanted = blocks.local(names.local('fixed'), {
    clusterName: cluster.options.clusterName ?? '(generated)',
    secrets: secrets.kind,
    ...(secrets.kind === 'attributes' && {
      authority: x(`substr(nonsensitive(sensitive(sha256(${authority}))), 0, 12)`),
    }),
    cni,
    podCidrs: cluster.podCidrs.join(' '),
    serviceCidrs: cluster.serviceCidrs.join(' '),
  });
  const wayForward = 'Put the old value back, or make a second cluster and move the workloads.';
  const remembered = blocks.local(names.local('created'), {
    at: x('plantimestamp()'),
    vip: unmarked(cluster.options.vip ?? ''),
  });
  blocks.add(names.fixed, {
    input: x(`merge(${wanted}, ${remembered})`),
    lifecycle: unchanged('cluster-fixed', wanted, `Cluster ${cluster.id}`, wayForward),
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

/** A new `rebuildRevision` replaces the record, and the VM with it. */
export function nodeRecords({ blocks, names, nodes }: Graph): void {
  const all = blocks.local(names.local('fixed_nodes'), byName(nodes, fixedOf));
  const wayForward = 'Put the old value back, or edit its rebuildRevision too, which replaces the VM and its disks.';
  for (const node of nodes) {
    const wanted = `${all}["${node.name}"]`;
    blocks.add(names.node(node.name).fixed, {
      input: x(wanted),
      triggers_replace: node.rebuildRevision ? sha256(node.rebuildRevision) : '',
      lifecycle: unchanged('node-fixed', wanted, `Node ${node.name}`, wayForward),
    });
  }
}
