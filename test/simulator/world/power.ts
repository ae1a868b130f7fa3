// What Proxmox does to a VM as a whole.
import { Failure, same, sha256 } from '../plugin/values';
import { boot, halt, stopServices } from './boot';
import { diskSizes } from './disks';
import { findFile } from './images';
import { drain } from './kubernetes';
import { isSchedulable, Node } from './state';
import { isoOf, sentAgent, VmBody } from './vm-body';
import { World } from './world';

/** The settings that take effect only in a new QEMU process. */
const COLD = `acpi amd_sev audio_device bios boot_order cpu efi_disk hostpci initialization keyboard_layout
  kvm_arguments machine memory numa operating_system rng scsi_hardware serial_device tablet_device tpm_state usb vga
  virtiofs watchdog`.split(/\s+/) as (keyof VmBody)[];

export const needsRestart = (a: VmBody, b: VmBody): boolean =>
  COLD.some((key) => !same(a[key], b[key])) || !same(sentAgent(a), sentAgent(b));

/** True if the VM has a setting or a disk that the guest does not have yet. */
export function hasPendingHardware(node: Node): boolean {
  const { hardware, body } = node;
  if (!hardware) return false;
  const quiet = ({ disk, smbios }: VmBody) => [disk?.map(({ discard }) => discard), smbios];
  return (
    needsRestart(hardware, body) ||
    !same(quiet(hardware), quiet(body)) ||
    (node.running !== undefined && !same(node.seenDisks, diskSizes(node)))
  );
}

export function addNode(world: World, kind: Node['kind'], vmId: number, body: VmBody): Node {
  const name = body.name ?? `vm-${vmId}`;
  const uuid = body.smbios?.[0]?.uuid ?? newUuid(world);
  const node = {
    kind,
    name,
    vmId,
    host: body.node_name,
    body,
    uuid,
    disks: {},
    seenDisks: {},
    links: [],
    addresses: [],
    up: {},
  };
  world.state.nodes.push(node);
  return node;
}

export const newUuid = (world: World): string => sha256(String(world.nextId())).slice(0, 32);

export function removeNode(world: World, node: Node): void {
  halt(node);
  world.state.nodes = world.state.nodes.filter((each) => each !== node);
}

export const agentAnswers = (world: World, node: Node): boolean =>
  Boolean(node.up.agent) && !world.state.faults.silentAgent?.includes(node.name);

/** What the host lacks for these settings. Proxmox stores them all the same, and fails when QEMU needs them. */
export function hostLacks({ options }: World, { cpu, network_device: nics, hostpci }: VmBody): string | undefined {
  const { bridges, missingCpuFlags = [], pciMappings } = options;
  const wanted = [...(cpu?.[0]?.flags ?? []), ...(cpu?.[0]?.type?.endsWith('-AES') ? ['+aes'] : [])];
  const feature = missingCpuFlags.find((flag) => wanted.includes(`+${flag}`));
  if (feature) return `host doesn't support requested feature: ${feature}`;
  for (const { bridge, mtu } of (bridges && nics) ?? []) {
    const most = bridges?.[bridge ?? 'vmbr0'];
    if (!most) return `bridge '${bridge}' does not exist`;
    if ((mtu ?? 0) > most) return `MTU size '${mtu}' is bigger than bridge MTU '${most}'`;
  }
  const device = hostpci?.find(({ mapping }) => mapping && pciMappings?.includes(mapping) === false);
  return device && `PCI device mapping not found for '${device.mapping}'`;
}

export function powerOn(world: World, node: Node): void {
  const lack = node.kind === 'vm' && hostLacks(world, node.body);
  if (lack) throw new Failure(`starting ${node.name}: ${lack}`);
  const iso = isoOf(node.body);
  if (iso && !findFile(world, iso, node.host))
    throw new Failure(`starting ${node.name}: volume '${iso}' does not exist`);
  if (world.state.faults.failStart?.includes(node.name))
    throw new Failure(`starting ${node.name}: QEMU exited with code 1`);
  node.hardware = node.body;
  world.record('vm-started', node);
  world.background(boot(world, node));
}

/** Pulls the plug. */
export function powerOff(world: World, node: Node): void {
  if (!node.hardware) return;
  const undrained = isSchedulable(node);
  halt(node);
  delete node.hardware;
  node.hung = false;
  world.record('vm-stopped', node, { undrained });
}

/** Asks the guest to stop. Through the agent Talos drains first; through ACPI it does not. */
export async function shutDown(world: World, node: Node, timeout: number): Promise<void> {
  const { hardware } = node;
  const stop = async () => {
    if (agentAnswers(world, node) && node.up.kubelet && world.hasQuorum()) await drain(world, node, 'talos');
    if (node.hung) await world.clock.until(() => node.hardware !== hardware);
    if (node.hardware === hardware) await stopServices(world, node);
  };
  try {
    // The provider's deadline is the moment at which Proxmox kills the VM, so it reports an error.
    await world.clock.within(timeout, `VM shutdown of ${node.name}: context deadline exceeded`, stop());
  } finally {
    powerOff(world, node);
  }
}
