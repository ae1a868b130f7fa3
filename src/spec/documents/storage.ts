import { NodeSpec } from '../types';
import { Document, document } from './document';

/** A stable path to a disk. Names such as /dev/sdb can change at boot, and Talos sees no serial on a Proxmox disk. */
const linkOf = (slot: number): string => `/dev/disk/by-id/scsi-0QEMU_QEMU_HARDDISK_drive-scsi${slot}`;

export const diskSelector = (slot: number): Document => ({ match: `"${linkOf(slot)}" in disk.symlinks` });

export const installDisk = (vm: NodeSpec): string => (vm.disks.length > 1 ? linkOf(0) : '/dev/sda');

export function volumeDocuments(vm: NodeSpec, checkSecurebootStatusOnEnroll: unknown): Document[] {
  const keys = [{ slot: 0, tpm: { checkSecurebootStatusOnEnroll } }];
  const encryption = vm.encryptDisks ? { provider: 'luks2', keys } : undefined;
  const system = encryption ? ['STATE', 'EPHEMERAL'].map((name) => document('VolumeConfig', { name, encryption })) : [];
  const data = vm.disks
    .filter(({ mount }) => mount)
    .map(({ name, slot }) =>
      document('UserVolumeConfig', {
        name,
        // Talos demands a size. With `grow`, the volume fills its disk, also after the disk has grown.
        provisioning: { diskSelector: diskSelector(slot), minSize: '512MiB', grow: true },
        filesystem: { type: 'xfs' },
        encryption,
      }),
    );
  return [...system, ...data];
}
