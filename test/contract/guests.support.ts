// Runs simulated Talos in the VMs of the API simulator, so that the stand-in Talos provider and the health checks work
// beside the real Proxmox provider.
import { leaseOf } from '../proxmox-api/agent';
import { ApiEvent, Datacenter, GIB, Guest } from '../proxmox-api/datacenter';
import { parseProperties, parseSize } from '../proxmox-api/properties';
import { hasVolume, sizeOf } from '../proxmox-api/storage';
import { drivesOf, isCloudInit, nicsOf } from '../proxmox-api/vm-config';
import { imageOf } from '../simulator/world/images';
import { addNode, powerOff, powerOn, removeNode, shutDown } from '../simulator/world/power';
import { VmBody } from '../simulator/world/vm-body';
import { World } from '../simulator/world/world';
import { INSTALLER, VmView } from './site.support';

const SHUTDOWN_SECONDS = 600;

export const viewOf = (vm: Guest): VmView => ({
  host: vm.node,
  running: !vm.stopped,
  tags: vm.tags?.split(';').filter(Boolean) ?? [],
  memoryMiB: Number(vm.config?.memory) || undefined,
  vlanId: Number(nicsOf(vm)[0]?.options.tag) || undefined,
  iso: drivesOf(vm).find(({ volume }) => volume.includes(':iso/'))?.volume,
  tpm: drivesOf(vm).find(({ slot }) => slot === 'tpmstate0')?.volume,
  disks: Object.fromEntries(
    drivesOf(vm)
      .filter(({ slot }) => slot.startsWith('scsi'))
      .map(({ slot, volume, options }) => [slot, { volume, sizeGiB: parseSize(options.size!) / GIB }]),
  ),
});

/** What a guest notices of its VM. */
function bodyOf(vm: Guest): VmBody {
  const { agent, bios, boot, ide0, ipconfig0 } = vm.config ?? {};
  const { ip } = parseProperties(ipconfig0);
  const hasCloudInit = drivesOf(vm).some(({ volume }) => isCloudInit(volume));
  return {
    ...{ name: vm.name, node_name: vm.node, bios, boot_order: parseProperties(boot).order?.split(';') },
    agent: [{ enabled: parseProperties(agent, 'enabled').enabled === '1' }],
    memory: [{ dedicated: viewOf(vm).memoryMiB }],
    cdrom: ide0 ? [{ interface: 'ide0', file_id: viewOf(vm).iso }] : [],
    network_device: nicsOf(vm).map(({ mac }) => ({ mac_address: mac })),
    initialization: hasCloudInit ? [{ ip_config: ip ? [{ ipv4: [{ address: ip }] }] : [] }] : [],
  };
}

/** Does to the simulated cluster what an event of the API did to Proxmox. */
export async function mirror(world: World, dc: Datacenter, { event, vm, volume, url, host }: ApiEvent): Promise<void> {
  if (event === 'file-downloaded') world.state.files.push({ id: volume!, host, image: imageOf(url!) });
  // A VM without a NIC only holds a disk.
  if (!vm || nicsOf(vm).length === 0) return;
  const node = world.nodes.find(({ vmId }) => vmId === vm.vmid) ?? addNode(world, 'vm', vm.vmid, bodyOf(vm));
  Object.assign(node, { body: bodyOf(vm), host });
  for (const { mac } of nicsOf(vm)) world.state.reservations[mac.toLowerCase()] = leaseOf(dc, mac);
  for (const slot of Object.keys(node.disks)) if (!viewOf(vm).disks[slot]) delete node.disks[slot];
  for (const [slot, { volume }] of Object.entries(viewOf(vm).disks)) {
    // The VM's settings do not follow a volume that its holder has grown, but the guest does.
    const sizeGiB = hasVolume(dc, vm.node, volume) ? sizeOf(dc, vm.node, volume) / GIB : 0;
    // A VM that is created without an ISO is a clone of a template.
    const image = slot === 'scsi0' && !viewOf(vm).iso ? imageOf(INSTALLER) : undefined;
    node.disks[slot] = { id: world.nextId(), image, ...node.disks[slot], sizeGiB };
  }
  if (event === 'vm-started') powerOn(world, node);
  if (event === 'vm-stopped') powerOff(world, node);
  if (event === 'vm-deleted') removeNode(world, node);
  // The clock moves only while a call waits for it.
  if (event === 'vm-shut-down')
    await world.clock.serve(shutDown(world, node, SHUTDOWN_SECONDS), `the shutdown of ${vm.name}`);
}
