// Which of a VM's disks a path or a disk selector can mean. Selectors are CEL, of which the common terms are known.

export const SYSTEM_SLOT = 0;

/** One without a slot stands for whatever disks the program does not know. */
export interface Disk {
  readonly slot?: number;
  /** NaN if it is not known. */
  readonly sizeGiB: number;
  /** The name of the volume that the library makes on it. */
  readonly volume?: string;
}

export interface Vm {
  readonly disks: Disk[];
  /** Such devices may bring disks and links that the program does not know. */
  readonly hasPciDevices: boolean;
  readonly hasUsbDevices: boolean;
}

/** The path that a selector names, if it does nothing else. */
export const pathIn = (match: string): string | undefined =>
  (/^\s*disk\.dev_path\s*==\s*["']([^"']+)["']\s*$/.exec(match) ??
    /^\s*["']([^"']+)["'] in disk\.symlinks\s*$/.exec(match))?.[1];

/** The disk at a path: `any` if that can change at each boot, and nothing if it cannot be told. */
export function diskAt(path: string, vm: Vm): Disk | 'any' | 'none' | undefined {
  const inSlot = (slot: number) => vm.disks.find((disk) => disk.slot === slot) ?? 'none';
  const slot = /QEMU_HARDDISK_drive-scsi(\d+)$/.exec(path)?.[1];
  if (slot) return inSlot(Number(slot));
  const isScsi = /^\/dev\/sd[a-z]+$/.test(path);
  if (isScsi && vm.disks.length > 1) return 'any';
  if (path === '/dev/sda') return inSlot(SYSTEM_SLOT);
  if (vm.hasPciDevices || (isScsi && vm.hasUsbDevices)) return undefined;
  return /^\/dev\/(sd|vd|hd|xvd|nvme|mmcblk)\w+$/.test(path) ? 'none' : undefined;
}

const UNITS: Record<string, number> = { MB: 1e6, GB: 1e9, TB: 1e12, MiB: 2 ** 20, GiB: 2 ** 30, TiB: 2 ** 40 };
const SIZE = /^disk\.size\s*([<>])(=?)\s*(\d+)u(?:\s*\*\s*(\w+))?$/;
/** Proxmox attaches each disk of the program by SCSI. */
const OTHER_TRANSPORT = /^disk\.transport\s*==\s*["'](nvme|usb|sata|ata|mmc|iscsi)["']$/;

/** Whether a term is certainly false for a disk. */
function excludes(term: string, disk: Disk, vm?: Vm): boolean {
  const isSystem = disk.slot === SYSTEM_SLOT;
  if (/^!?\s*system_disk$/.test(term)) return term.startsWith('!') === isSystem;
  if (!vm) return false;
  const named = diskAt(pathIn(term) ?? '', vm);
  if (named && named !== 'any') return named !== disk;
  if (OTHER_TRANSPORT.test(term)) return disk.slot !== undefined;
  const [, operator, orEqual, count, unit] = SIZE.exec(term) ?? [];
  const excess = disk.sizeGiB * 2 ** 30 - Number(count) * (unit ? (UNITS[unit] ?? NaN) : 1);
  return excess === 0 ? !orEqual : operator === '>' ? excess < 0 : excess > 0;
}

const OTHER_DISK: Disk = { sizeGiB: NaN };

/** The disks that a selector may match. Nothing if it has brackets around terms, or a choice with `?`. */
export function selectedDisks(match: string, vm?: Vm): Disk[] | undefined {
  if (/\([^)]*(\(|&&|\|\|)|\?/.test(match)) return undefined;
  const known = vm?.disks ?? [{ slot: SYSTEM_SLOT, sizeGiB: NaN }];
  const disks = !vm || vm.hasPciDevices || vm.hasUsbDevices ? [...known, OTHER_DISK] : known;
  const choices = match.split('||').map((choice) => choice.split('&&').map((term) => term.trim()));
  return disks.filter((disk) => choices.some((terms) => !terms.some((term) => excludes(term, disk, vm))));
}
