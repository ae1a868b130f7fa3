import { DEFAULTS } from '../model/defaults';
import { Firmware } from '../model/enums';
import { MachineOptions } from '../model/machine-options';
import { NodeOptions } from '../model/node-options';
import { derivedMac, derivedVmId, macPlus, sha256 } from '../contract/identity';
import { addressPlus } from '../util/ip';
import { At, joinPath } from '../util/problem';
import { lastOf, mergeDefined, mergedOf, unite } from './layers';
import { ClusterSpec, DiskSpec, GroupSpec, Layer, NicSpec, NodeSpec } from './types';

/** A node as its group lists it. */
export interface GroupMember {
  readonly name: string;
  readonly path: string;
  readonly slot?: number;
  readonly own: NodeOptions;
}

type Group = Omit<GroupSpec, 'nodes'>;

const bySlot = (a: { slot: number }, b: { slot: number }): number => a.slot - b.slot;

export const clusterLayer = (cluster: ClusterSpec): Layer => ({ path: '', key: '', value: cluster.options });

/** The node's own value, else its slot's place after `first`. By slot, so that removing a node renumbers no other. */
function numbered<T>(
  { slot }: GroupMember,
  own: At<T | undefined>,
  first: At<T | undefined>,
  plus: (start: T, offset: number) => T | undefined,
): At<T> | undefined {
  if (own.value !== undefined) return { path: own.path, value: own.value };
  const value = slot === undefined || first.value === undefined ? undefined : plus(first.value, slot - 1);
  return value === undefined ? undefined : { path: first.path, value };
}

function identityOf({ prefix }: ClusterSpec, group: Group, member: GroupMember) {
  const at = <T, K extends keyof T & string>(path: string, options: T, key: K): At<T[K]> => ({
    path: joinPath(path, key),
    value: options[key],
  });
  const own = <K extends keyof NodeOptions>(key: K) => at(member.path, member.own, key);
  const first = <K extends keyof Group['options']>(key: K) => at(group.path, group.options, key);
  return {
    vmId: numbered(member, own('vmId'), first('firstVmId'), (start, offset) => start + offset) ?? {
      path: own('vmId').path,
      value: derivedVmId(prefix, member.name),
    },
    macAddress: numbered(member, own('macAddress'), first('firstMacAddress'), macPlus) ?? {
      path: own('macAddress').path,
      value: derivedMac(prefix, member.name, 0),
    },
    address: numbered(member, own('address'), first('firstAddress'), addressPlus),
    ipv6Address: numbered(member, own('ipv6Address'), first('firstIpv6Address'), addressPlus),
  };
}

function placementOf(cluster: ClusterSpec, group: Group, { own }: GroupMember, turn: number) {
  const hosts = own.host ? [own.host] : group.options.hosts?.length ? group.options.hosts : cluster.hosts;
  const byHost = (key: 'bridge' | 'datastore'): Record<string, string> => {
    const { options } = cluster;
    const onHost = (host: string) => options.hostOptions?.[host]?.[key] ?? options[key] ?? DEFAULTS[key];
    return Object.fromEntries(hosts.map((host) => [host, own[key] ?? group.options[key] ?? onHost(host)]));
  };
  const firstHost = hosts[turn % hosts.length] ?? DEFAULTS.host;
  const ofHost = (host: string) => cluster.options.hostOptions?.[host]?.labels;
  const labelsOn = (host: string) =>
    mergeDefined(cluster.options.labels, ofHost(host), group.options.labels, own.labels);
  return {
    hosts,
    firstHost,
    bridges: byHost('bridge'),
    datastores: byHost('datastore'),
    labels: labelsOn(firstHost),
    labelsByHost: hosts.some(ofHost) ? Object.fromEntries(hosts.map((host) => [host, labelsOn(host)])) : undefined,
  };
}

function nicsOf({ prefix }: ClusterSpec, layers: Layer[], member: GroupMember): NicSpec[] {
  const nics = Object.entries(mergedOf(layers, 'extraNics')).map(([name, { firstAddress, ...nic }]) => {
    const source = layers.filter(({ value }) => value.extraNics?.[name]).at(-1);
    const address = numbered(
      member,
      { path: joinPath(member.path, 'nicAddresses', name), value: member.own.nicAddresses?.[name] },
      { path: joinPath(source?.path, 'extraNics', name, 'firstAddress'), value: firstAddress },
      addressPlus,
    );
    return { ...nic, name, macAddress: derivedMac(prefix, member.name, nic.slot), address };
  });
  return nics.sort(bySlot);
}

function disksOf(layers: Layer[]): DiskSpec[] {
  const system = { slot: 0, sizeGiB: lastOf(layers, 'diskSizeGiB') ?? DEFAULTS.diskSizeGiB, mount: false };
  const data = Object.entries(mergedOf(layers, 'dataDisks'));
  return [system, ...data.map(([name, disk]) => ({ ...disk, name, mount: disk.mount ?? true })).sort(bySlot)];
}

/** A hash of the node's `rebuildRevision`, or an empty string. */
export const buildOf = ({ outgoing, rebuildRevision }: NodeSpec): string =>
  outgoing?.build ?? (rebuildRevision ? sha256(rebuildRevision) : '');

/** `turn` is the node's place in the round-robin over hosts. */
export function nodeSpec(cluster: ClusterSpec, group: Group, member: GroupMember, turn: number): NodeSpec {
  const { name, path, slot, own } = member;
  const layers = [
    clusterLayer(cluster),
    { path: group.path, key: `group_${group.id}`, value: group.options },
    { path, key: `node_${name}`, value: own },
  ];
  const last = <K extends keyof MachineOptions>(key: K) => lastOf(layers, key);
  const network = last('network');
  const encryptDisks = last('encryptDisks') ?? false;
  return {
    name,
    path,
    slot,
    layers,
    role: group.role,
    group: group.id,
    options: own,
    hostname: own.hostname ?? name,
    vmName: own.vmName ?? name,
    ...identityOf(cluster, group, member),
    ...placementOf(cluster, group, member, turn),

    addressing: network?._addressing ?? 'dhcp',
    ...network?._options,
    vlanId: last('vlanId'),
    mtu: last('mtu'),
    nicFirewall: last('nicFirewall') ?? false,
    extraNics: nicsOf(cluster, layers, member),
    nameservers: last('nameservers') ?? [],
    timeServers: last('timeServers') ?? [],

    cpuCores: last('cpuCores') ?? DEFAULTS.cpuCores,
    cpuSockets: last('cpuSockets') ?? 1,
    numa: last('numa') ?? false,
    cpuType: last('cpuType') ?? DEFAULTS.cpuType,
    cpuFlags: last('cpuFlags') ?? [...DEFAULTS.cpuFlags],
    memoryMiB: last('memoryMiB') ?? DEFAULTS.memoryMiB,
    minMemoryMiB: last('minMemoryMiB'),
    disks: disksOf(layers),
    diskOptions: { ...DEFAULTS.diskOptions, ...mergedOf(layers, 'diskOptions') },
    pciDevices: Object.values(mergedOf(layers, 'pciDevices')).sort(bySlot),
    usbDevices: Object.values(mergedOf(layers, 'usbDevices')).sort(bySlot),
    firmware: last('firmware') ?? Firmware.UEFI,
    tpm: last('tpm') ?? encryptDisks,
    encryptDisks,
    serialConsole: last('serialConsole') ?? true,
    pool: last('pool'),
    tags: unite(...layers.map(({ value }) => value.tags)),
    description: last('description') ?? DEFAULTS.description,
    startOnBoot: last('startOnBoot') ?? true,
    startupOrder: last('startupOrder'),

    annotations: mergedOf(layers, 'annotations'),
    taints: mergedOf(layers, 'taints'),
    rebootRevision: last('rebootRevision'),
    rebuildRevision: own.rebuildRevision,
  };
}
