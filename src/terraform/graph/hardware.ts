// The records of ../safety/hardware.tf, by which a plan sees hardware that was edited in Proxmox.
import { NodeSpec } from '../../spec/types';
import { interpolate } from '../syntax';
import { FROZEN, Graph, TIMESTAMP } from './context';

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

/**
 * What people edit in Proxmox. These are single values, since bpg/proxmox may plan a whole block with an empty value
 * in the place of a null one. One entry past the end of a list shows an added device. test/contract holds both.
 */
export const hardwareLeaves = (node: Pick<NodeSpec, 'disks' | 'extraNics' | 'pciDevices' | 'usbDevices'>): string[] => [
  ...words('acpi bios boot_order keyboard_layout kvm_arguments machine scsi_hardware tablet_device'),
  ...Object.entries(SINGLE_BLOCKS).flatMap(([block, keys]) => leavesOf(block, 1, keys)),
  ...leavesOf('disk', node.disks.length, 'aio backup cache datastore_id discard iothread queues replicate size ssd'),
  ...leavesOf('network_device', node.extraNics.length + 2, 'bridge'),
  ...leavesOf('network_device', node.extraNics.length + 1, 'firewall mac_address model mtu vlan_id'),
  ...leavesOf('hostpci', node.pciDevices.length, 'mapping pcie rombar xvga'),
  ...leavesOf('hostpci', node.pciDevices.length + 1, 'device'),
  ...leavesOf('usb', node.usbDevices.length, 'mapping'),
  ...leavesOf('usb', node.usbDevices.length + 1, 'usb3'),
];

/**
 * `replace_triggered_by` is the only thing that can compare a plan with the refreshed state. One record stands for all
 * VMs, since the state lists with each record every VM that comes before it. Returns the variables of hardware.tf.
 */
export function hardwareRecords({ blocks, names, safety, nodes }: Graph) {
  const record = (address: string, leaves: (node: NodeSpec) => string[], after?: string[]) => {
    const triggers = nodes.flatMap((node) => leaves(node).map((leaf) => `${names.node(node.name).vm}.${leaf}`));
    blocks.add(address, { ...TIMESTAMP, depends_on: after, lifecycle: { ...FROZEN, replace_triggered_by: triggers } });
    return interpolate(`${address}.input`);
  };
  // Each restart that the program asks for moves the cloud-init drive, and each rebuild gives the VM an unknown ID.
  const intended = () => ['id', 'initialization[0].interface'];
  const wanted = interpolate(`sha256(jsonencode(${safety.hardware}))`);
  blocks.add(names.hardwareWanted, { ...TIMESTAMP, triggers_replace: wanted });
  return {
    hardware_wanted_at: interpolate(`${names.hardwareWanted}.input`),
    hardware_changed_at: record(names.hardwareChanged, hardwareLeaves),
    // Terraform deletes this record before the one above and makes it after, so that one is never missing alone.
    hardware_edited_at: record(names.hardwareEdited, intended, [names.hardwareChanged]),
  };
}
