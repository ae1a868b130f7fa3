import { Access } from './access';

export const GIB = 2 ** 30;

export interface Store {
  type: string;
  content: string;
  availGiB: number;
  shared?: boolean;
  disabled?: boolean;
  inactive?: boolean;
  volumes?: string[];
}

export interface Host {
  offline?: boolean;
  /** Listed as online, but its API does not answer. */
  silent?: boolean;
  cores: number;
  memoryGiB: number;
  usedGiB: number;
  stores: Record<string, Store>;
  bridges: Record<string, { type: 'bridge' | 'vnet'; inactive?: boolean; mtu?: number }>;
}

export interface Guest {
  vmid: number;
  node: string;
  name: string;
  type?: 'qemu' | 'lxc';
  tags?: string;
  pool?: string;
  memoryGiB?: number;
  /** Set if HA manages it. */
  hastate?: string;
  config?: Record<string, string>;
}

/** A host as the installer leaves it. */
export const freshHost = (): Host => ({
  cores: 16,
  memoryGiB: 64,
  usedGiB: 4,
  stores: {
    local: { type: 'dir', content: 'backup,iso,vztmpl', availGiB: 80 },
    'local-lvm': { type: 'lvmthin', content: 'images,rootdir', availGiB: 800 },
  },
  bridges: { vmbr0: { type: 'bridge' } },
});

/** Whether the caller holds any of these privileges. */
type May = (path: string, ...any: string[]) => boolean;

export class Refusal extends Error {
  public constructor(
    public readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** The reads that `doctor` makes, with the shapes and the filtering by privilege of Proxmox's API handlers. */
export class Datacenter {
  public readonly access: Access;
  public readonly hosts: Record<string, Host>;
  public readonly guests: Guest[] = [];
  /** The hosts that have a device, by mapping. */
  public readonly mappings: Record<string, string[]> = {};
  /** The datacenter's options. */
  public readonly options: Record<string, unknown> = {};

  public constructor(
    hosts: string[],
    private readonly version: string,
  ) {
    this.access = new Access(parseInt(version));
    this.hosts = Object.fromEntries(hosts.map((name) => [name, freshHost()]));
  }

  public get(identity: string, url: URL): unknown {
    const may = (path: string, ...any: string[]) =>
      this.access.privileges(identity, path).some((each) => any.includes(each));
    const path = url.pathname.replace('/api2/json', '');
    const [, root, name, ...rest] = path.split('/');
    if (root === 'nodes') return this.ofHost(name, rest, url, may);
    if (path === '/version')
      return { version: this.version, release: this.version.replace(/\.\d+$/, ''), repoid: '0a1b2c3d' };
    if (path === '/cluster/resources') return this.resources(may);
    if (path === '/cluster/options') return may('/', 'Sys.Audit') ? this.options : {};
    if (path === '/pools')
      return [...this.access.pools].filter((id) => may(`/pool/${id}`, 'Pool.Audit')).map((poolid) => ({ poolid }));
    if (path === '/access/permissions') {
      const asked = url.searchParams.get('path')!;
      // The value is the propagation flag, so 0 is still a privilege.
      return { [asked]: Object.fromEntries(this.access.privileges(identity, asked).map((each, i) => [each, i % 2])) };
    }
    if (path === '/cluster/nextid') {
      const id = url.searchParams.get('vmid');
      if (this.guests.some(({ vmid }) => String(vmid) === id)) throw new Refusal(400, 'Parameter verification failed.');
      return id;
    }
    if (path === '/cluster/mapping/pci') {
      return Object.entries(this.mappings)
        .filter(([id]) => may(`/mapping/pci/${id}`, 'Mapping.Modify', 'Mapping.Use', 'Mapping.Audit'))
        .map(([id, hosts]) => ({ id, map: hosts.map((host) => `id=10de:2236,node=${host},path=0000:01:00.0`) }));
    }
    throw new Refusal(501, `Method 'GET ${path}' not implemented`);
  }

  private resources(may: May): unknown[] {
    const guests = this.guests
      .filter(({ vmid }) => may(`/vms/${vmid}`, 'VM.Audit'))
      .map(({ vmid, node, name, type = 'qemu', tags, pool, hastate, memoryGiB = 2 }) => ({
        ...{ id: `${type}/${vmid}`, vmid, node, type, tags, hastate, status: 'unknown' },
        ...(pool && may(`/pool/${pool}`, 'Pool.Audit') && { pool }),
        ...(!this.hosts[node].offline && { name, status: 'running', maxmem: memoryGiB * GIB }),
      }));
    const hosts = Object.entries(this.hosts).map(([node, host]) => ({
      ...{ id: `node/${node}`, node, type: 'node', status: host.offline ? 'offline' : 'online' },
      ...(!host.offline &&
        may(`/nodes/${node}`, 'Sys.Audit') && {
          maxcpu: host.cores,
          maxmem: host.memoryGiB * GIB,
          mem: host.usedGiB * GIB,
        }),
    }));
    return [...guests, ...hosts];
  }

  private ofHost(name: string, [kind, id]: string[], url: URL, may: May): unknown {
    const host = this.hosts[name];
    if (!host) throw new Refusal(500, `hostname lookup '${name}' failed`);
    if (host.offline || host.silent) throw new Refusal(595, 'No route to host');
    const seesStore = (store: string) => may(`/storage/${store}`, 'Datastore.Audit', 'Datastore.AllocateSpace');
    if (kind === 'network') {
      return Object.entries(host.bridges)
        .filter(([, { type }]) => type === 'bridge' || url.searchParams.get('type') === 'any_bridge')
        .filter(([iface, { type }]) =>
          // A privilege on one of its VLANs shows a bridge too.
          this.access
            .pathsFrom(`/sdn/zones/${type === 'vnet' ? 'zone1' : 'localnetwork'}/${iface}`)
            .some((path) => may(path, 'SDN.Audit', 'SDN.Use')),
        )
        .map(([iface, { type, inactive, mtu }]) => ({
          iface,
          type,
          ...(mtu && { mtu: String(mtu) }),
          ...(!inactive && { active: type === 'vnet' ? '1' : 1 }),
        }));
    }
    if (kind === 'qemu') {
      if (!may(`/vms/${id}`, 'VM.Audit')) throw new Refusal(403, `Permission check failed (/vms/${id}, VM.Audit)`);
      return this.guests.find(({ vmid }) => String(vmid) === id)?.config ?? {};
    }
    if (id !== undefined) {
      if (!seesStore(id))
        throw new Refusal(403, `Permission check failed (/storage/${id}, Datastore.Audit|Datastore.AllocateSpace)`);
      return (host.stores[id].volumes ?? []).map((volid) => ({ volid, format: 'iso', size: GIB / 4 }));
    }
    return Object.entries(host.stores)
      .filter(([storage]) => seesStore(storage))
      .map(([storage, { type, content, availGiB, shared, disabled, inactive }]) => {
        const active = !disabled && !inactive;
        return {
          storage,
          type,
          content,
          shared: Number(!!shared),
          enabled: Number(!disabled),
          active: Number(active),
          avail: active ? availGiB * GIB : 0,
        };
      });
  }
}
