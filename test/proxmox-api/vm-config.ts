// A VM's options: how Proxmox stores them, and which of them wait for the next start.
import { randomBytes } from 'node:crypto';
import { badParameter, Datacenter, GIB, Guest, refuse } from './datacenter';
import { formatProperties, formatSize, parseProperties, Properties } from './properties';
import { allocate, contentOf, freeVolume, ownerOf, sizeOf, storageOf, storeOf } from './storage';

const DRIVE = /^(ide|sata|scsi|virtio|efidisk|tpmstate)\d+$/;
const FIRMWARE_DRIVE = /^(efidisk|tpmstate)/;
const NIC = /^net\d+$/;
const ROOT_ONLY = /^(affinity|arch|args|hookscript|hugepages|keephugepages|ivshmem)$/;
const NUMERIC = /^(acpi|balloon|ciupgrade|cores|cpuunits|numa|onboot|protection|sockets|tablet|template|vcpus)$/;
/** What a running VM takes at once, drives aside. */
const LIVE = /^(description|name|onboot|protection|startup|tags|net\d+|ipconfig\d+|nameserver|searchdomain|ci\w+)$/;
const SMALL_DRIVE_BYTES = 4 * 2 ** 20;
const IMPORTED_BYTES = 4 * GIB;

export interface Drive {
  slot: string;
  volume: string;
  options: Properties;
}

function driveOf(slot: string, text: string | null | undefined): Drive {
  const { file: volume = '', ...options } = parseProperties(text, 'file');
  return { slot, volume, options };
}

export const optionsMatching = (vm: Guest, pattern: RegExp): [string, string][] =>
  Object.entries(vm.config ?? {})
    .filter(([key]) => pattern.test(key))
    .sort();

/** The drives that hold a volume. */
export const drivesOf = (vm: Guest): Drive[] =>
  optionsMatching(vm, DRIVE)
    .map(([slot, text]) => driveOf(slot, text))
    .filter(({ volume }) => volume.includes(':'));

export const nicsOf = (vm: Guest) =>
  optionsMatching(vm, NIC).map(([slot, text]) => ({
    index: Number(slot.slice('net'.length)),
    mac: text.split(/[=,]/)[1]!,
    options: parseProperties(text),
  }));

export const randomMac = (): string => `BC:24:11${randomBytes(3).toString('hex').toUpperCase().replace(/../g, ':$&')}`;

const inForce = ({ config, name, tags }: Guest): Record<string, string | undefined> => ({ ...config, name, tags });

/** What the API reports: the options in force, with the pending ones laid over them. */
export function reportedConfig(vm: Guest): Record<string, string | number> {
  const all = Object.entries({ ...inForce(vm), ...vm.pending, lock: vm.lock });
  return Object.fromEntries(
    all.flatMap(([key, value]) => (value ? [[key, NUMERIC.test(key) ? Number(value) : value]] : [])),
  );
}

export const isCloudInit = (volume: string): boolean => /-cloudinit(\.\w+)?$/.test(volume);

/** On file storage the drive is a qcow2 unless another format is asked for. Other storage takes only raw. */
function newCloudInit(dc: Datacenter, vm: Guest, storage: string, format?: string): string {
  const holdsFiles = /^(dir|nfs|cifs)$/.test(storeOf(dc, vm.node, storage).type);
  if (!holdsFiles && format && format !== 'raw') refuse(`unsupported format '${format}'`);
  return allocate(dc, vm, storage, SMALL_DRIVE_BYTES, holdsFiles ? `cloudinit.${format ?? 'qcow2'}` : 'cloudinit');
}

function newVolume(dc: Datacenter, vm: Guest, { slot, volume, options }: Drive): string | undefined {
  const [storage = '', name = ''] = volume.split(':');
  const source = options['import-from'];
  if (name === 'cloudinit') return newCloudInit(dc, vm, storage, options.format);
  if (!/^\d+$/.test(name)) return undefined;
  if (FIRMWARE_DRIVE.test(slot)) return allocate(dc, vm, storage, SMALL_DRIVE_BYTES);
  if (!source) return allocate(dc, vm, storage, Number(name) * GIB);
  if (contentOf(source) === 'iso') badParameter(slot, `${source} has wrong type 'iso'`);
  return allocate(dc, vm, storage, Math.max(sizeOf(dc, vm.node, source), IMPORTED_BYTES));
}

function storedDrive(dc: Datacenter, vm: Guest, drive: Drive): string {
  const { 'import-from': source, format, size, ...options } = drive.options;
  if (!drive.volume.includes(':')) return formatProperties(drive.volume, options);
  const volume = newVolume(dc, vm, drive) ?? drive.volume;
  if (isCloudInit(volume)) return formatProperties(volume, { ...options, media: 'cdrom' });
  return formatProperties(volume, { ...options, size: formatSize(sizeOf(dc, vm.node, volume)) });
}

function storedOption(dc: Datacenter, vm: Guest, key: string, value: string): string {
  const isRawDevice = /^(hostpci|usb)\d/.test(key) && !parseProperties(value).mapping;
  if (ROOT_ONLY.test(key) || isRawDevice) refuse(`only root can set '${key}' config`);
  if (DRIVE.test(key)) return storedDrive(dc, vm, driveOf(key, value));
  if (NIC.test(key)) {
    const { model, macaddr = randomMac(), ...options } = parseProperties(value, 'model');
    if (parseInt(macaddr, 16) % 2) badParameter(key, 'not a valid unicast MAC address');
    return formatProperties(`${model}=${macaddr}`, options);
  }
  if (key !== 'tags') return value.trimEnd();
  const tags = value.toLowerCase().split(/[;, ]+/);
  if (tags.some((tag) => !/^\w[\w+.-]*$/.test(tag))) badParameter(key, 'invalid characters in tag');
  return [...new Set(tags)].sort().join(';');
}

function appliesLive(vm: Guest, key: string, value: string | null): boolean {
  if (!DRIVE.test(key)) return LIVE.test(key);
  const old = vm.config?.[key];
  if (!old || !value || FIRMWARE_DRIVE.test(key)) return /^(scsi|virtio)/.test(key);
  const [before, after] = [parseProperties(old), parseProperties(value)];
  const cold = ['aio', 'cache', 'discard', 'iothread', 'ssd'];
  return before.media === 'cdrom' || cold.every((option) => before[option] === after[option]);
}

/** A disk stays on its storage, and is listed as `unusedN` if the VM owns it. */
function release(dc: Datacenter, vm: Guest, { volume, options }: Drive): void {
  if (isCloudInit(volume)) freeVolume(storeOf(dc, vm.node, storageOf(volume)), (each) => each === volume);
  if (options.media === 'cdrom' || drivesOf(vm).some((drive) => drive.volume === volume)) return;
  if (ownerOf(volume) === vm.vmid) vm.config![`unused${optionsMatching(vm, /^unused/).length}`] = volume;
  dc.record('disk-detached', vm, volume);
}

function commit(dc: Datacenter, vm: Guest, key: string, value: string | null): void {
  const old = drivesOf(vm).find(({ slot }) => slot === key);
  if (key === 'name' || key === 'tags') vm[key] = value ?? '';
  else if (value === null) delete vm.config?.[key];
  else (vm.config ??= {})[key] = value;
  delete vm.pending?.[key];
  if (old && !drivesOf(vm).some(({ volume }) => volume === old.volume)) release(dc, vm, old);
}

export function commitPending(dc: Datacenter, vm: Guest): void {
  for (const [key, value] of Object.entries(vm.pending ?? {})) commit(dc, vm, key, value);
}

/** Returns whether anything changed. */
export function configure(dc: Datacenter, vm: Guest, { delete: list = '', ...options }: Properties): boolean {
  const removals = list.split(',').filter(Boolean);
  const drive = removals.find((key) => DRIVE.test(key) && vm.config?.[key]);
  if (drive && vm.config?.protection === '1') refuse(`can't remove drive '${drive}' - protection mode enabled`);
  const before = JSON.stringify(Object.entries(reportedConfig(vm)).sort());
  for (const [key, text] of [...removals.map((each) => [each, ''] as const), ...Object.entries(options)]) {
    const value = text ? storedOption(dc, vm, key, text) : null;
    if (vm.stopped || value === (inForce(vm)[key] ?? null) || appliesLive(vm, key, value)) commit(dc, vm, key, value);
    else (vm.pending ??= {})[key] = value;
  }
  return before !== JSON.stringify(Object.entries(reportedConfig(vm)).sort());
}
