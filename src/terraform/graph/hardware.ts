// The records of ../safety/hardware.tf, by which a plan sees hardware that was edited in Proxmox.
import { NodeSpec } from '../../spec/types';
import { interpolate } from '../syntax';
import { byName, FROZEN, Graph, TIMESTAMP } from './context';

const words = (text: string) => text.split(/\s+/);

const leavesOf = (block: string, count: number, keys: string): string[] =>
  Array.from({ length: count }, (_, index) => words(keys).map((key) => `${block}[${index}].${key}`)).flat();

/** The blocks that a VM has at most once, unless an override adds more. */
const SINGLE_BLOCKS = {
  agent: 'enabled trim type',
  amd_sev: 'type',
  audio_device: 'device driver',
  cpu: 'affinity architecture cores flags[0] flags[1] hotplugged limit numa sockets type units',
  efi_disk: 'datastore_id pre_enrolled_keys',
  initialization: 'datastore_id dns[0].domain dns[0].servers[0] user_account[0].username',
  'initialization[0].ip_config': 'ipv4[0].address ipv4[0].gateway ipv6[0].address ipv6[0].gateway',
  memory: 'dedicated floating hugepages keep_hugepages shared',
  numa: 'cpus',
  operating_system: 'type',
  rng: 'source',
  serial_device: 'device',
  tpm_state: 'datastore_id',
  vga: 'clipboard memory type',
  virtiofs: 'mapping',
  watchdog: 'model',
};

type Devices = Pick<NodeSpec, 'disks' | 'extraNics' | 'pciDevices' | 'usbDevices'>;

/** What bpg/proxmox edits on a running VM. */
const liveLeaves = (node: Devices): string[] => [
  ...leavesOf('disk', node.disks.length, 'aio backup cache datastore_id discard iothread queues replicate size ssd'),
  ...leavesOf('network_device', node.extraNics.length + 2, 'bridge'),
  ...leavesOf('network_device', node.extraNics.length + 1, 'firewall mac_address model mtu vlan_id'),
];

/**
 * What people edit in Proxmox. These are single values, since bpg/proxmox may plan a whole block with an empty value
 * in the place of a null one. One entry past the end of a list shows an added device. test/contract holds both.
 */
export const hardwareLeaves = (node: Devices): string[] => [
  ...words('acpi bios boot_order keyboard_layout kvm_arguments machine scsi_hardware tablet_device'),
  ...Object.entries(SINGLE_BLOCKS).flatMap(([block, keys]) => leavesOf(block, 1, keys)),
  ...liveLeaves(node),
  ...leavesOf('hostpci', node.pciDevices.length, 'mapping pcie rombar xvga'),
  ...leavesOf('hostpci', node.pciDevices.length + 1, 'device'),
  ...leavesOf('usb', node.usbDevices.length, 'mapping'),
  ...leavesOf('usb', node.usbDevices.length + 1, 'usb3'),
];

/** Each restart that the program asks for moves the cloud-init drive, and each rebuild gives the VM an unknown ID. */
const intendedLeaves = () => ['id', 'initialization[0].interface'];

/**
 * A record that a plan replaces if it changes one of `triggers`, which is the only way to compare it with the refreshed
 * state. A missing record looks the same, so a second one follows the `first`: Terraform deletes that before the first
 * and makes it after. OpenTofu 1.12 also fires for a new VM, and Terraform does not, so both watch the same VMs.
 */
export const watch = ({ blocks }: Graph, address: string, triggers: string[], first?: string): string =>
  blocks.add(address, {
    ...TIMESTAMP,
    depends_on: first && [first],
    lifecycle: { ...FROZEN, replace_triggered_by: triggers },
  });

export const timeOf = (record: string): string => interpolate(`${record}.input`);

/** Returns the variables of hardware.tf. */
export function hardwareRecords(graph: Graph) {
  const { blocks, names, safety, nodes } = graph;
  const pair = (changed: string, edited: string, some: NodeSpec[], leaves: (node: NodeSpec) => string[]) => {
    const triggers = (of: typeof leaves) =>
      some.flatMap((node) => of(node).map((leaf) => `${names.node(node.name).vm}.${leaf}`));
    return {
      changed_at: timeOf(watch(graph, changed, triggers(leaves))),
      edited_at: timeOf(watch(graph, edited, triggers(intendedLeaves), changed)),
    };
  };
  const wanted = interpolate(`sha256(jsonencode(${safety.hardware}))`);
  return {
    hardware_wanted_at: timeOf(blocks.add(names.hardwareWanted, { ...TIMESTAMP, triggers_replace: wanted })),
    hardware_records: pair(names.hardwareChanged, names.hardwareEdited, nodes, hardwareLeaves),
    // In a shared record, the restart of one node would hide an edit of another, which then loses its CSI volumes.
    device_records: byName(nodes, (node) => {
      const own = names.node(node.name);
      return pair(own.devicesChanged, own.devicesEdited, [node], liveLeaves);
    }),
  };
}
