// What the `talos-proxmox` command is told of a cluster.
import { Token } from 'cdktf';
import { METADATA_FORMAT, Wanted, WantedNode } from '../../contract/metadata';
import { DEFAULTS } from '../../model/defaults';
import { ResolvedNode } from '../../spec/resolve';
import { Graph } from './context';
import { taintsOf } from './effects';
import { variants } from './variants';

const known = <T>(value: T): T | undefined => (Token.isUnresolved(value) ? undefined : value);

const knownByHost = (values: Record<string, string>) =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => known(value)));

const downloadOf = ({ boot }: ResolvedNode['image']): WantedNode['download'] =>
  boot.kind === 'factory' && boot.downloadHost !== undefined
    ? { host: known(boot.downloadHost), datastore: known(boot.datastore), disk: boot.disk }
    : undefined;

const wantedNode = (node: ResolvedNode): WantedNode => ({
  name: node.name,
  hostname: node.hostname,
  role: node.role,
  group: node.group,
  host: node.firstHost,
  hosts: node.hosts,
  bridges: knownByHost(node.bridges),
  datastores: knownByHost(node.datastores),
  address: known(node.address?.value),
  ipv6Address: known(node.ipv6Address?.value),
  macAddress: node.macAddress.value,
  vmId: node.vmId.value,
  cpuCores: known(node.cpuCores),
  memoryMiB: known(node.memoryMiB),
  diskGiB: node.disks.reduce((sum, { sizeGiB }) => sum + sizeGiB, 0),
  keptSlots: node.disks.flatMap(({ keep, slot }) => (keep ? slot : [])),
  talosVersion: node.image.talosVersion.value,
  installerImage: known(node.image.installerImage),
  taints: taintsOf(node),
  bootFile: node.image.boot.kind === 'file' ? known(node.image.boot.fileId) : undefined,
  download: downloadOf(node.image),
});

export function wanted(graph: Graph): Wanted {
  const { cluster, nodes, secrets, bareMetalControlPlanes } = graph;
  return {
    format: METADATA_FORMAT,
    id: cluster.id,
    prefix: cluster.prefix,
    generatesName: cluster.options.clusterName === undefined,
    kubernetesVersion: cluster.kubernetesVersion,
    safetyChecks: cluster.safetyChecks,
    deletionProtection: cluster.options.deletionProtection ?? false,
    allowDataLoss: cluster.options.allowDataLoss ?? [],
    acknowledgeWarnings: cluster.options.acknowledgeWarnings ?? [],
    healthTimeoutMinutes: cluster.healthTimeoutMinutes,
    drainTimeoutMinutes: cluster.options.drainTimeoutMinutes ?? DEFAULTS.drainTimeoutMinutes,
    extraHealthChecks: cluster.options.extraHealthChecks ?? [],
    secrets: { kind: secrets.kind, file: known(secrets.file) },
    nodes: nodes.map(wantedNode),
    bareMetal: bareMetalControlPlanes.map((address) => known(address) ?? ''),
    oldNodes: graph.oldNodes,
    variants: variants(graph),
  };
}
