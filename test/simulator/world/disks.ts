// How Talos finds its disks.
import { Node } from './state';

const SIZES: Record<string, number> = { MB: 1e6, GB: 1e9, TB: 1e12, MiB: 2 ** 20, GiB: 2 ** 30, TiB: 2 ** 40 };

const slotOf = (disk: string) => Number(/\d+$/.exec(disk)?.[0]);

/** The kernel names disks in no fixed order. This takes the worst: the last slot comes first. */
function devicePath(node: Node, disk: string): string {
  const isVirtio = (each: string) => each.startsWith('virtio');
  const peers = Object.keys(node.seenDisks).filter((each) => isVirtio(each) === isVirtio(disk));
  const index = peers.sort((a, b) => slotOf(b) - slotOf(a)).indexOf(disk);
  return `/dev/${isVirtio(disk) ? 'vd' : 'sd'}${String.fromCharCode(97 + index)}`;
}

const linkOf = (disk: string) => `/dev/disk/by-id/scsi-0QEMU_QEMU_HARDDISK_drive-${disk}`;

export const systemDisk = (node: Node): string | undefined =>
  Object.keys(node.disks).find((disk) => node.disks[disk]?.image);

/** One term of a CEL selector. A term of any other shape holds. */
function holds(node: Node, disk: string, term: string): boolean {
  const quoted = /["'](.*)["']/.exec(term)?.[1];
  if (term.startsWith('!')) return !holds(node, disk, term.slice(1));
  if (term === 'system_disk') return disk === systemDisk(node);
  if (term.endsWith('in disk.symlinks')) return quoted === linkOf(disk);
  if (term.startsWith('disk.dev_path ==')) return quoted === devicePath(node, disk);
  // Talos reads no serial from a Proxmox SCSI disk.
  if (term.startsWith('disk.serial')) return false;
  const [, comparison, count, unit = ''] = /^disk\.size ([<>])=? (\d+)u? \* (\w+)$/.exec(term) ?? [];
  const excess = (node.seenDisks[disk] ?? 0) * 2 ** 30 - Number(count) * (SIZES[unit] ?? 1);
  return !comparison || (excess === 0 ? term.includes('=') : excess > 0 === (comparison === '>'));
}

/** The disk that a path or a CEL expression selects, among those that Talos saw at boot. */
export function selectDisk(node: Node, selector: string): string | undefined {
  return Object.keys(node.seenDisks).find((disk) =>
    selector.startsWith('/')
      ? [devicePath(node, disk), linkOf(disk)].includes(selector)
      : selector.split('&&').every((term) => holds(node, disk, term.trim())),
  );
}

/** Of the VM's own disks. */
export const diskSizes = (node: Node): Record<string, number> =>
  Object.fromEntries(
    Object.entries(node.disks).flatMap(([disk, { sizeGiB, foreign }]) => (foreign ? [] : [[disk, sizeGiB]])),
  );
