// Whether the disks that a node's config names are disks that its VM has.
import { at, isFalse, isSet, itemsOf, Mapping, nameOf } from '../../util/data';
import { isUnknown } from '../../util/tokens';
import { blame, Blamed, documentsOf, Merged, reach } from '../blame';
import { Disk, diskAt, pathIn, selectedDisks, SYSTEM_SLOT, Vm } from '../disk-selector';
import { Finding, keyText, MAIN } from '../finding';
import { mainOf } from '../merge';

type Check = (merged: Merged, vm?: Vm) => Blamed[];

const SELECTOR = 'provisioning.diskSelector.match';

const INSTALL_TARGETS = [
  [MAIN, 'machine.install.disk', (path: string) => path],
  [MAIN, 'machine.install.diskSelector', () => undefined],
  ['UnattendedInstallConfig', SELECTOR, pathIn],
] as const;

const WRONG_INSTALL_DISK = {
  none: 'names a disk that the VM lacks, so Talos installs nowhere',
  any: 'names a disk by its kernel name, which may be a data disk at the next boot',
};

const installDisk: Check = (merged, vm) =>
  INSTALL_TARGETS.flatMap(([kind, path, pathOf]) => {
    const value = at(documentsOf(merged, kind)[0], path);
    const disk = vm && diskAt(pathOf(nameOf(value)) ?? '', vm);
    if (!vm || !isSet(value) || (typeof disk === 'object' && disk.slot === SYSTEM_SLOT)) return [];
    const field = kind === MAIN ? path : `${kind}.${path}`;
    const fix = 'remove it, since the library installs on the system disk';
    const why =
      typeof disk === 'string' ? WRONG_INSTALL_DISK[disk] : 'names a data disk, which the install would erase';
    const finding: Finding = disk
      ? { code: 'patch-install-disk', reason: `${field} ${why}`, fix }
      : { code: 'patch-overrides-library', reason: `${field} may miss the system disk`, fix, warning: true };
    return blame(merged, kind, path, finding);
  });

function whyUnusable(disk: ReturnType<typeof diskAt>): string | undefined {
  if (disk === 'none') return 'a disk that the VM lacks';
  if (disk === 'any') return 'a disk by its kernel name, which may be another disk at the next boot';
  if (disk?.slot === SYSTEM_SLOT) return 'the system disk';
  return disk?.volume && `the disk of dataDisks.${disk.volume}, which the library partitions itself`;
}

/** The boot waits until each partition of `machine.disks` is mounted. */
const machineDisks: Check = (merged, vm) =>
  itemsOf(at(mainOf(merged.config), 'machine.disks')).flatMap((item) => {
    const device = nameOf(at(item, 'device'));
    const why = vm && whyUnusable(diskAt(device, vm));
    if (!why) return [];
    const finding: Finding = {
      code: 'patch-wrong-disk',
      reason: `machine.disks names ${why}, so the boot may never end`,
      fix:
        'let dataDisks mount the disk, or give it `mount: false` and name it ' +
        '/dev/disk/by-id/scsi-0QEMU_QEMU_HARDDISK_drive-scsi<slot>',
    };
    const counts = (disks: unknown) => itemsOf(disks).some((each) => at(each, 'device') === device);
    return blame(merged, MAIN, 'machine.disks', finding, { counts });
  });

/** Unless it is limited, EPHEMERAL takes the rest of the system disk before any other volume is made. */
function hasRoomOnSystemDisk({ config }: Merged): boolean {
  const setting = (key: string) => reach(config.get('VolumeConfig')?.get('EPHEMERAL'), `provisioning.${key}`);
  return isSet(setting('maxSize')) || isSet(setting('diskSelector')) || isFalse(setting('grow'));
}

function volumeFinding(merged: Merged, kind: string, volume: Mapping, vm?: Vm): Finding | undefined {
  const [name, match] = [nameOf(volume.name), nameOf(at(volume, SELECTOR))];
  const disks = match && !isUnknown(match) ? selectedDisks(match, vm) : undefined;
  if (!disks) return undefined;
  const subject = `${kind} ${keyText(name)}`;
  const isOwn = (disk: Disk) => kind === 'UserVolumeConfig' && disk.volume === name;
  if (vm?.disks.some(isOwn) && !disks.some(isOwn)) {
    const reason = `${subject} has a diskSelector that misses dataDisks.${name}, so that disk is never mounted`;
    const own = nameOf(at(merged.own.get(kind)?.get(name), SELECTOR));
    const fix = `write ${SELECTOR}: '${own}', or give the volume another name`;
    return { code: 'patch-wrong-disk', reason, fix };
  }
  if (disks.length === 0) {
    const reason = `${subject} has a diskSelector that matches no disk of the VM, so the volume is never made`;
    const fix = 'use dataDisks, which brings a disk and its volume, or give the patch only to nodes with such a disk';
    return { code: 'patch-wrong-disk', reason, fix };
  }
  const needsRoom = kind !== 'VolumeConfig' && disks.every(({ slot }) => slot === SYSTEM_SLOT);
  if (!needsRoom || hasRoomOnSystemDisk(merged)) return undefined;
  const reason = `${subject} finds no room on the system disk, which EPHEMERAL fills first`;
  const fix = 'use dataDisks, or give a VolumeConfig named EPHEMERAL a provisioning.maxSize before the node is made';
  return { code: 'patch-no-room', reason, fix };
}

const volumes: Check = (merged, vm) =>
  ['UserVolumeConfig', 'RawVolumeConfig', 'SwapVolumeConfig', 'VolumeConfig'].flatMap((kind) =>
    documentsOf(merged, kind).flatMap((volume) => {
      const finding = volumeFinding(merged, kind, volume, vm);
      return finding ? blame(merged, kind, SELECTOR, finding, { name: nameOf(volume.name) }) : [];
    }),
  );

export const checkDisks: Check = (merged, vm) =>
  [installDisk, machineDisks, volumes].flatMap((check) => check(merged, vm));
