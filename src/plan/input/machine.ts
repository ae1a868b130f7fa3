import { ConfigPatch } from '../../model/config-patch';
import { Firmware } from '../../model/enums';
import { MachineOptions } from '../../model/machine-options';
import { address } from './addresses';
import { isRecord, list } from './collections';
import { cpuType } from './cpu-type';
import { dataDisks, diskOptions, diskSize, extraNics, pciDevices } from './hardware';
import { extensions, image, imageOptions } from './image';
import { annotations, labels, taints } from './kubernetes';
import { network } from './network';
import { bridge, cpuFlags, datastore, description, mtu, pool, tags, vlanId } from './proxmox';
import { literal, refuse, Rule } from './rule';
import { boolean, integer, oneOf, string } from './scalars';
import { Fields } from './struct';
import { timeServer } from './urls';
import { talosVersion } from './versions';

const MOST_MEMORY_MIB = 2 ** 28;

/** The content is checked where patches are read. A bad item leaves an empty patch, so the others keep their index. */
export const patch: Rule<ConfigPatch> = (value, path, context) => {
  const kind = isRecord(value) && isRecord(value._source) ? value._source.kind : undefined;
  if (kind === 'object' || kind === 'text' || kind === 'file') return value as ConfigPatch;
  const fix = `wrap it in ConfigPatch.${typeof value === 'string' ? 'fromYaml() or ConfigPatch.fromFile()' : 'fromObject()'}`;
  // Its text is not shown, since a patch may hold secrets.
  refuse(context, { code: 'wrong-type', path, reason: 'is not a ConfigPatch', fix });
  return ConfigPatch.fromYaml('');
};

export const patches: Rule<ConfigPatch[]> = (value, path, context) =>
  typeof value === 'string' && !context.isToken(value)
    ? refuse(context, {
        code: 'wrong-type',
        path,
        reason: 'is text, not a list',
        fix: 'write it as [ConfigPatch.fromYaml(text)]',
      })
    : list(patch)(value, path, context);

export const machineFields: Fields<MachineOptions> = {
  cpuCores: integer(1, 2304, 'a number of cores'),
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
  nameservers: list(address(), { repeats: 'drop' }),
  timeServers: list(timeServer, { repeats: 'drop' }),
  extraNics,
  pciDevices,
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
  rebootRevision: literal(string()),
};
