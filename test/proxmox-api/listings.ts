// The lists that Proxmox filters by the caller's privileges.
import { Datacenter, GIB, Guest } from './datacenter';

/** Whether the caller holds any of these privileges. */
export type May = (path: string, ...any: string[]) => boolean;

export const SEES_STORE = ['Datastore.Audit', 'Datastore.AllocateSpace'];

export const summaryOf = ({ vmid, name, tags, stopped, config, lock, memoryGiB = 2 }: Guest) => ({
  ...{ vmid, name, lock, tags: tags || undefined, status: stopped ? 'stopped' : 'running' },
  ...{ maxmem: config?.memory ? Number(config.memory) * 2 ** 20 : memoryGiB * GIB },
  ...(config?.template === '1' && { template: 1 }),
});

export const visibleGuests = (dc: Datacenter, may: May): Guest[] =>
  dc.guests.filter(({ vmid }) => may(`/vms/${vmid}`, 'VM.Audit'));

export const guestResources = (dc: Datacenter, may: May) =>
  visibleGuests(dc, may).map((guest) => {
    const { vmid, node, type = 'qemu', tags, pool, hastate } = guest;
    return {
      ...{ id: `${type}/${vmid}`, vmid, node, type, tags, hastate, status: 'unknown' },
      ...(pool && may(`/pool/${pool}`, 'Pool.Audit') && { pool }),
      ...(!dc.hosts[node]?.offline && summaryOf(guest)),
    };
  });

export const hostResources = (dc: Datacenter, may: May) =>
  Object.entries(dc.hosts).map(([node, { offline, cores, memoryGiB, usedGiB }]) => ({
    ...{ id: `node/${node}`, node, type: 'node', status: offline ? 'offline' : 'online' },
    ...(!offline &&
      may(`/nodes/${node}`, 'Sys.Audit') && { maxcpu: cores, maxmem: memoryGiB * GIB, mem: usedGiB * GIB }),
  }));

/** The simulated cluster never loses its quorum. */
export const clusterStatus = ({ hosts }: Datacenter) => [
  { id: 'cluster', type: 'cluster', name: 'simulated', nodes: Object.keys(hosts).length, quorate: 1, version: 1 },
  ...Object.entries(hosts).map(([name, { offline }], index) => ({
    ...{ id: `node/${name}`, type: 'node', name, nodeid: index + 1, online: Number(!offline), local: Number(!index) },
  })),
];

export const pools = (dc: Datacenter, may: May, only?: string) =>
  [...dc.access.pools]
    .filter((poolid) => poolid === (only ?? poolid) && may(`/pool/${poolid}`, 'Pool.Audit'))
    .map((poolid) => ({
      poolid,
      ...(only && { members: guestResources(dc, may).filter(({ pool }) => pool === only) }),
    }));

export const mappings = (dc: Datacenter, may: May, kind: 'pci' | 'usb') =>
  Object.entries(dc.mappings)
    .filter(([id]) => may(`/mapping/${kind}/${id}`, 'Mapping.Modify', 'Mapping.Use', 'Mapping.Audit'))
    .map(([id, hosts]) => ({ id, map: hosts.map((host) => `id=10de:2236,node=${host},path=0000:01:00.0`) }));

export const bridges = (dc: Datacenter, may: May, host: string, withVnets: boolean) =>
  Object.entries(dc.host(host).bridges)
    .filter(([, { type }]) => type === 'bridge' || withVnets)
    .filter(([iface, { type }]) =>
      // A privilege on one of its VLANs shows a bridge too.
      dc.access
        .pathsFrom(`/sdn/zones/${type === 'vnet' ? 'zone1' : 'localnetwork'}/${iface}`)
        .some((path) => may(path, 'SDN.Audit', 'SDN.Use')),
    )
    .map(([iface, { type, inactive, mtu }]) => ({
      iface,
      type,
      mtu: mtu?.toString(),
      ...(!inactive && { active: type === 'vnet' ? '1' : 1 }),
    }));

export const stores = (dc: Datacenter, may: May, host: string) =>
  Object.entries(dc.host(host).stores)
    .filter(([storage]) => may(`/storage/${storage}`, ...SEES_STORE))
    .map(([storage, { type, content, availGiB, shared, disabled, inactive }]) => {
      const active = !disabled && !inactive;
      const flags = { shared: Number(!!shared), enabled: Number(!disabled), active: Number(active) };
      return { storage, type, content, ...flags, avail: active ? availGiB * GIB : 0 };
    });
