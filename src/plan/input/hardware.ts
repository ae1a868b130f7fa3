import { DataDisk, DiskOptions, ExtraNic, PciDevice } from '../../model/hardware';
import { joinPath } from '../problem';
import { address, cidr } from './addresses';
import { map } from './collections';
import { wasDropped } from './dropped';
import { deviceName, volumeName } from './names';
import { bridge, datastore, mtu, pciMapping, vlanId } from './proxmox';
import { literal, refuse } from './rule';
import { boolean, integer, oneOf } from './scalars';
import { drop, required, struct } from './struct';

export const diskSize = literal(integer(1, 131_072, 'a disk size in GiB'));

const slot = (min: number, max: number) =>
  required(literal(integer(min, max, 'a slot that can be used')), `give a free one from ${min} to ${max}`);

export const diskOptions = struct<DiskOptions>(
  {
    cache: oneOf(['none', 'directsync', 'writethrough', 'writeback', 'unsafe']),
    iothread: boolean,
    discard: boolean,
    ssd: boolean,
    backup: boolean,
  },
  { hints: { size: 'set diskSizeGiB beside diskOptions', datastore: 'set datastore beside diskOptions' } },
);

export const dataDisks = map(
  struct<DataDisk>(
    { slot: slot(1, 30), sizeGiB: required(diskSize, 'give the size in GiB'), datastore, mount: boolean },
    { aliases: { size: 'sizeGiB', diskSizeGiB: 'sizeGiB', storage: 'datastore', interface: 'slot' } },
  ),
  volumeName,
);

export const extraNics = map(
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
          refuse(context, { code: 'missing-prop', path: joinPath(path, 'cidr'), reason: 'is missing', fix });
        }
        drop(draft, 'cidr');
        drop(draft, 'firstAddress');
      },
    },
  ),
  deviceName,
);

export const pciDevices = map(
  struct<PciDevice>(
    { slot: slot(0, 15), mapping: required(pciMapping, 'name a Proxmox resource mapping'), pcie: boolean },
    { aliases: { id: 'mapping', device: 'mapping', name: 'mapping' } },
  ),
  deviceName,
);
