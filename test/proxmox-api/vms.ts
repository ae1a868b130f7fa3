// What Proxmox does to a VM as a whole.
import { randomUUID } from 'node:crypto';
import { Datacenter, GIB, Guest, refuse } from './datacenter';
import { formatProperties, formatSize, parseProperties, parseSize, Properties } from './properties';
import { allocate, contentOf, freeVolume, ownerOf, putVolume, sizeOf, storageOf, storeOf } from './storage';
import {
  commitPending,
  configure,
  Drive,
  drivesOf,
  isCloudInit,
  nicsOf,
  optionsMatching,
  randomMac,
} from './vm-config';

const localDrives = (dc: Datacenter, vm: Guest) =>
  drivesOf(vm).filter(({ volume }) => !storeOf(dc, vm.node, volume).shared);

const driveAt = (vm: Guest, slot?: string) =>
  drivesOf(vm).find((drive) => drive.slot === slot) ?? refuse(`disk '${slot}' does not exist`);

export function requireUnlocked({ lock }: Guest): void {
  if (lock) refuse(`VM is locked (${lock})`);
}

function freeVolumesOf(dc: Datacenter, { node, vmid }: Guest): void {
  for (const store of Object.values(dc.host(node).stores)) freeVolume(store, (volume) => ownerOf(volume) === vmid);
}

/** Gives `vm` a copy of a drive from `host`. */
function copyDrive(dc: Datacenter, vm: Guest, host: string, { slot, volume, options }: Drive, storage?: string): void {
  const name = isCloudInit(volume) ? volume.replace(/.*-/, '') : undefined;
  const copy = allocate(dc, vm, storage ?? storageOf(volume), sizeOf(dc, host, volume), name);
  vm.config![slot] = formatProperties(copy, options);
}

function moveDrive(dc: Datacenter, vm: Guest, host: string, drive: Drive, storage?: string): void {
  copyDrive(dc, vm, host, drive, storage);
  freeVolume(storeOf(dc, host, drive.volume), (volume) => volume === drive.volume);
}

/** If `build` fails, nothing of the VM is left. */
function add(dc: Datacenter, node: string, vmid: number, pool: string | undefined, build: (vm: Guest) => void): string {
  const holder = dc.guests.find((guest) => guest.vmid === vmid);
  if (holder) refuse(`unable to create VM ${vmid} - VM ${vmid} already exists on node '${holder.node}'`);
  if (pool && !dc.access.pools.has(pool)) refuse(`pool '${pool}' does not exist`);
  const vm: Guest = { vmid, node, pool, name: '', stopped: true, config: { smbios1: `uuid=${randomUUID()}` } };
  return dc.task(node, 'qmcreate', () => {
    try {
      build(vm);
    } catch (error) {
      freeVolumesOf(dc, vm);
      throw error;
    }
    dc.guests.push(vm);
    dc.record('vm-created', vm);
  });
}

export const create = (dc: Datacenter, host: string, { vmid, pool, ...options }: Properties): string =>
  add(dc, host, Number(vmid), pool, (vm) => configure(dc, vm, options));

export function clone(dc: Datacenter, source: Guest, parameters: Properties): string {
  const { newid, name = `Copy-of-VM-${source.name}`, description, pool, target = source.node, storage } = parameters;
  if (target !== source.node) {
    if (localDrives(dc, source).length) refuse(`can't clone VM to node '${target}' (VM uses local storage)`);
    if (storage && !storeOf(dc, target, storage).shared) refuse(`can't clone to non-shared storage '${storage}'`);
  }
  return add(dc, target, Number(newid), pool, (vm) => {
    const { template, ...config } = source.config ?? {};
    vm.config = { ...config, ...vm.config, ...(description && { description }) };
    Object.assign(vm, { name, tags: source.tags });
    for (const { index, mac } of nicsOf(source))
      vm.config[`net${index}`] = config[`net${index}`]!.replace(mac, randomMac());
    for (const drive of drivesOf(source))
      if (contentOf(drive.volume) === 'images') copyDrive(dc, vm, source.node, drive, storage);
  });
}

export function edit(dc: Datacenter, vm: Guest, options: Properties): void {
  requireUnlocked(vm);
  if (configure(dc, vm, options)) dc.record('vm-edited', vm);
}

export function start(dc: Datacenter, vm: Guest): void {
  requireUnlocked(vm);
  if (vm.config?.template === '1') refuse("you can't start a vm if it's a template");
  if (!vm.stopped) refuse(`VM ${vm.vmid} already running`);
  for (const { volume } of drivesOf(vm)) sizeOf(dc, vm.node, volume);
  for (const { bridge = '' } of nicsOf(vm).map(({ options }) => options))
    if (!dc.host(vm.node).bridges[bridge]) refuse(`bridge '${bridge}' does not exist`);
  for (const { mapping = '' } of optionsMatching(vm, /^hostpci/).map(([, text]) => parseProperties(text)))
    if (!dc.mappings[mapping]?.includes(vm.node)) refuse(`PCI device mapping not found for '${mapping}'`);
  vm.stopped = false;
  dc.record('vm-started', vm);
}

export function stop(dc: Datacenter, vm: Guest, event: 'vm-shut-down' | 'vm-stopped'): void {
  requireUnlocked(vm);
  if (vm.stopped) return;
  vm.stopped = true;
  commitPending(dc, vm);
  dc.record(event, vm);
}

export function requireRunning(vm: Guest): void {
  if (vm.stopped) refuse(`VM ${vm.vmid} not running`);
}

/** QEMU lives on, so pending settings stay pending. */
export function reset(dc: Datacenter, vm: Guest): void {
  requireRunning(vm);
  requireUnlocked(vm);
  dc.record('vm-reset', vm);
}

export function resize(dc: Datacenter, vm: Guest, { disk, size = '' }: Properties): void {
  requireUnlocked(vm);
  const { slot, volume, options } = driveAt(vm, disk);
  const [bytes, old] = [parseSize(size), sizeOf(dc, vm.node, volume)];
  if (bytes < old) refuse('shrinking disks is not supported');
  if (bytes === old) return;
  vm.config![slot] = formatProperties(putVolume(dc, vm.node, volume, bytes), { ...options, size: formatSize(bytes) });
  dc.record('disk-resized', vm, volume);
}

export function moveDisk(dc: Datacenter, vm: Guest, { disk, storage }: Properties): void {
  requireUnlocked(vm);
  const drive = driveAt(vm, disk);
  if (storageOf(drive.volume) === storage) refuse("you can't move to the same storage with same format");
  if (vm.snapshots?.length) refuse("you can't move a disk with snapshots and delete the source");
  moveDrive(dc, vm, vm.node, drive, storage);
  dc.record('disk-moved', vm, drive.volume);
}

export function migrate(dc: Datacenter, vm: Guest, given: Properties): void {
  const { target = '', targetstorage } = given;
  dc.host(target);
  if (!vm.stopped && optionsMatching(vm, /^(hostpci|usb)/).length)
    refuse("can't migrate running VM which uses mapped devices");
  const [from, local] = [vm.node, localDrives(dc, vm)];
  for (const { volume } of local) {
    if (contentOf(volume) === 'iso') refuse(`can't migrate local disk '${volume}': local cdrom image`);
    if (ownerOf(volume) !== vm.vmid) refuse(`can't migrate local disk '${volume}': owned by other VM`);
    if (!vm.stopped && given['with-local-disks'] !== '1' && !isCloudInit(volume))
      refuse("can't live migrate attached local disks without with-local-disks option");
    if (!vm.stopped && vm.snapshots?.length)
      refuse('online storage migration not possible if non-replicated snapshot exists');
    storeOf(dc, target, targetstorage ?? volume);
  }
  vm.node = target;
  for (const drive of local) moveDrive(dc, vm, from, drive, targetstorage);
  dc.record('vm-migrated', vm);
}

/** Every volume with the VM's ID goes too, attached or not. */
export function remove(dc: Datacenter, vm: Guest, { purge }: Properties): void {
  requireUnlocked(vm);
  if (vm.config?.protection === '1') refuse(`can't remove VM ${vm.vmid} - protection mode enabled`);
  if (vm.hastate && purge !== '1')
    refuse(`unable to remove VM ${vm.vmid} - used in HA resources and purge parameter not set.`);
  if (!vm.stopped) refuse(`VM ${vm.vmid} is running - destroy failed`);
  freeVolumesOf(dc, vm);
  dc.guests.splice(dc.guests.indexOf(vm), 1);
  dc.record('vm-deleted', vm);
}

/** Makes a volume of another owner and attaches it, as the Proxmox CSI plugin does. Returns its ID. */
export function attachVolume(dc: Datacenter, vm: Guest, slot: string, { sizeGiB = 10, owner = 9999 } = {}): string {
  const volume = putVolume(dc, vm.node, `local-lvm:vm-${owner}-pvc-${randomUUID()}`, sizeGiB * GIB);
  configure(dc, vm, { [slot]: `${volume},backup=0,iothread=1` });
  return volume;
}

/** What the restore of a backup does to a drive: the VM gets a copy that it owns, whoever owned the volume. */
export const restoreDrive = (dc: Datacenter, vm: Guest, slot: string): void =>
  copyDrive(dc, vm, vm.node, driveAt(vm, slot));
