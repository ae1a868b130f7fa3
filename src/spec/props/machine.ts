import { ConfigPatch } from '../../model/config-patch';
import { Firmware } from '../../model/enums';
import { DataDisk, DiskOptions, ExtraNic, PciDevice, UsbDevice } from '../../model/hardware';
import { MachineOptions } from '../../model/machine-options';
import { noToken, report, Rule, wasDropped } from '../../schema/rule';
import { drop, Fields, required, struct } from '../../schema/struct';
import { boolean, integer, list, map, oneOf, string } from '../../schema/values';
import { joinPath } from '../../util/problem';
import { isToken } from '../../util/tokens';
import { extensions, image, imageOptions, talosVersion } from './image';
import { annotations, deviceName, labels, taints, volumeName } from './names';
import { address, cidr, network } from './network';
import { bridge, cpuFlags, cpuType, datastore, description, mtu, pciMapping, pool, tags, vlanId } from './proxmox';
import { timeServer } from './urls';

const diskSize = noToken(integer(1, 131_072, 'a disk size in GiB'));

const slot = (min: number, max: number) =>
  required(noToken(integer(min, max, 'a slot that can be used')), `give a free one from ${min} to ${max}`);

const diskOptions = struct<DiskOptions>(
  {
    cache: oneOf(['none', 'directsync', 'writethrough', 'writeback', 'unsafe']),
    iothread: boolean,
    discard: boolean,
    ssd: boolean,
    backup: boolean,
  },
  { hints: { size: 'set diskSizeGiB beside diskOptions', datastore: 'set datastore beside diskOptions' } },
);

const dataDisks = map(
  struct<DataDisk>(
    {
      slot: slot(1, 30),
      sizeGiB: required(diskSize, 'give the size in GiB'),
      datastore,
      mount: boolean,
      keep: boolean,
    },
    { aliases: { size: 'sizeGiB', diskSizeGiB: 'sizeGiB', storage: 'datastore', interface: 'slot' } },
  ),
  volumeName,
);

const extraNics = map(
  struct<ExtraNic>(
    {
      slot: slot(1, 31),
      bridge: required(bridge, 'name the Proxmox bridge, such as vmbr1'),
      vlanId,
      mtu,
      cidr: cidr(),
      firstAddress: address(),
    },
    {
      aliases: { vlan: 'vlanId', tag: 'vlanId', subnet: 'cidr', address: 'firstAddress', ip: 'firstAddress' },
      together(draft, path, context) {
        if (draft.firstAddress === undefined || draft.cidr !== undefined) return;
        if (!wasDropped(draft, 'cidr')) {
          const fix = 'add the network that firstAddress is in';
          report(context, { code: 'missing-prop', path: joinPath(path, 'cidr'), reason: 'is missing', fix });
        }
        drop(draft, 'cidr');
        drop(draft, 'firstAddress');
      },
    },
  ),
  deviceName,
);

const pciDevices = map(
  struct<PciDevice>(
    { slot: slot(0, 15), mapping: required(pciMapping, 'name a Proxmox resource mapping'), pcie: boolean },
    { aliases: { id: 'mapping', device: 'mapping', name: 'mapping' } },
  ),
  deviceName,
);

const usbDevices = map(
  struct<UsbDevice>(
    { slot: slot(0, 3), mapping: required(pciMapping, 'name a Proxmox resource mapping') },
    { aliases: { id: 'mapping', host: 'mapping', device: 'mapping', name: 'mapping' } },
  ),
  deviceName,
);

const MOST_MEMORY_MIB = 2 ** 28;

/** The content is checked where patches are read. A bad item leaves an empty patch, so the others keep their index. */
export const patch: Rule<ConfigPatch> = (value, path, context) => {
  // Not `instanceof`, since an add-on may bring its own copy of the library.
  if (typeof (value as ConfigPatch | undefined)?._parseOnce === 'function') return value as ConfigPatch;
  const factory = typeof value === 'string' ? 'fromYaml() or ConfigPatch.fromFile()' : 'fromObject()';
  const fix = `wrap it in ConfigPatch.${factory}`;
  // Its text is not shown, since a patch may hold secrets.
  report(context, { code: 'wrong-type', path, reason: 'is not a ConfigPatch', fix });
  return ConfigPatch.fromYaml('');
};

export const patches: Rule<ConfigPatch[]> = (value, path, context) =>
  typeof value === 'string' && !isToken(value)
    ? report(context, {
        code: 'wrong-type',
        path,
        reason: 'is text, not a list',
        fix: 'write it as [ConfigPatch.fromYaml(text)]',
      })
    : list(patch)(value, path, context);

export const machineFields: Fields<MachineOptions> = {
  cpuCores: integer(1, 2304, 'a number of cores'),
  cpuSockets: integer(1, 16, 'a number of sockets'),
  numa: boolean,
  cpuType,
  cpuFlags,
  memoryMiB: integer(1, MOST_MEMORY_MIB, 'an amount of memory in MiB'),
  minMemoryMiB: integer(0, MOST_MEMORY_MIB, 'an amount of memory in MiB'),
  datastore,
  diskSizeGiB: diskSize,
  diskOptions,
  dataDisks,
  network,
  bridge,
  vlanId,
  mtu,
  nicFirewall: boolean,
  nameservers: list(address(), { repeats: 'drop' }),
  timeServers: list(timeServer, { repeats: 'drop' }),
  extraNics,
  pciDevices,
  usbDevices,
  firmware: oneOf(Object.values(Firmware)),
  tpm: boolean,
  encryptDisks: boolean,
  serialConsole: boolean,
  pool,
  tags,
  description,
  startOnBoot: boolean,
  startupOrder: integer(0, 2 ** 31 - 1, 'a place in the start order'),
  talosVersion,
  extensions,
  imageOptions,
  image,
  labels,
  annotations,
  taints,
  patches,
  rebootRevision: noToken(string()),
};
