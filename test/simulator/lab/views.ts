// What a test sees of each node.
import { copy, mapValues } from '../plugin/values';
import { selectDisk, systemDisk } from '../world/disks';
import { etcdAddresses, kubeletAddresses } from '../world/network';
import { hostnameOf, isControlPlane, Node } from '../world/state';
import { World } from '../world/world';

function statusOf({ hardware, hung, running, config, up }: Node) {
  if (!hardware) return 'off';
  if (hung) return 'hung';
  if (running && !config) return 'maintenance';
  if (!up.booted) return 'booting';
  return up.ready ? 'ready' : 'booted';
}

function viewOf(node: Node) {
  const { config, running } = node;
  const image = running ?? node.disks[systemDisk(node) ?? '']?.image;
  return {
    status: statusOf(node),
    cordoned: node.cordonedBy !== undefined,
    role: config && (isControlPlane(node) ? 'controlplane' : 'worker'),
    hostname: hostnameOf(node),
    host: node.host,
    vmId: node.vmId,
    uuid: node.uuid,
    addresses: node.addresses,
    etcdAddresses: isControlPlane(node) ? etcdAddresses(node) : [],
    kubeletAddresses: kubeletAddresses(node),
    talosVersion: image?.version,
    schematic: image?.schematic,
    kubernetesVersion: config?.kubernetesVersion,
    machineConfiguration: config?.text,
    /** False if talosctl was too old to check the configuration. */
    validated: config && !config.uncheckedContract,
    systemDisk: systemDisk(node),
    /** GiB by interface, as Talos sees them. */
    disks: node.seenDisks,
    /** The disk of each user volume, or null if its selector matches none. */
    volumes: mapValues(config?.userVolumes, (selector) => selectDisk(node, selector) ?? null),
    /** The VM's settings in Proxmox. */
    vm: node.body,
  };
}

export type NodeView = ReturnType<typeof viewOf>;

/** By VM name. */
export const viewNodes = (world: World): Record<string, NodeView> =>
  Object.fromEntries(world.nodes.map((node) => [node.name, copy(viewOf(node))]));
