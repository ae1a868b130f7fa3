// What a Proxmox cluster holds, as plain data that a test can read and edit.
import { Access } from './access';

export const GIB = 2 ** 30;

/** For shared storage, give each host the same object. */
export interface Store {
  type: string;
  content: string;
  availGiB: number;
  shared?: boolean;
  disabled?: boolean;
  inactive?: boolean;
  /** IDs, such as `local:iso/talos.iso`. */
  volumes?: string[];
  /** By volume ID. A volume that is not listed has 256 MiB. */
  bytes?: Record<string, number>;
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
  /** The options in force, but for the name and the tags. */
  config?: Record<string, string>;
  /** The options that wait for the next start. Null removes one. */
  pending?: Record<string, string | null>;
  stopped?: boolean;
  /** Such as `backup`. */
  lock?: string;
  snapshots?: string[];
  /** By NIC, the addresses that the agent reports, with their prefix lengths. Null if the agent does not answer. */
  links?: string[][] | null;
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

export interface ApiEvent {
  event:
    | `vm-${'created' | 'edited' | 'started' | 'shut-down' | 'stopped' | 'reset' | 'migrated' | 'deleted'}`
    | `disk-${'resized' | 'moved' | 'detached'}`
    | `file-${'downloaded' | 'deleted'}`;
  host: string;
  /** The VM right after the event. */
  vm?: Guest;
  volume?: string;
  url?: string;
}

export class Refusal extends Error {
  public constructor(
    public readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export function refuse(message: string, status = 500): never {
  throw new Refusal(status, message);
}

export const badParameter = (name: string, why: string) =>
  refuse(`Parameter verification failed: ${name}: ${why}`, 400);

export class Datacenter {
  public readonly access: Access;
  public readonly hosts: Record<string, Host>;
  public readonly guests: Guest[] = [];
  /** The hosts that have a device, by mapping. */
  public readonly mappings: Record<string, string[]> = {};
  /** The datacenter's options. */
  public readonly options: Record<string, unknown> = {};
  public readonly replicationJobs: { id: string; guest: number }[] = [];
  /** `vmid` lists the IDs of a job that selects its guests one by one. */
  public readonly backupJobs: { id: string; vmid?: string; pool?: string }[] = [];
  /** The exit status of each task, by its ID. */
  public readonly tasks = new Map<string, string>();
  /** DHCP leases, by MAC in lower case. */
  public readonly leases = new Map<string, string>();
  public readonly events: ApiEvent[] = [];
  /** What HA has been asked to do. Nothing here does it: whoever plays HA takes an entry, and calls it. */
  public readonly haQueue: (() => void)[] = [];

  public constructor(
    hosts: string[],
    public readonly version: string,
  ) {
    this.access = new Access(parseInt(version));
    this.hosts = Object.fromEntries(hosts.map((name) => [name, freshHost()]));
  }

  /** A host that answers. */
  public host(name: string): Host {
    const host = this.hosts[name] ?? refuse(`hostname lookup '${name}' failed`);
    return host.offline || host.silent ? refuse('No route to host', 595) : host;
  }

  public vm(host: string, id: string | number): Guest {
    const vm = this.guests.find(({ vmid, node, type }) => vmid === Number(id) && node === host && type !== 'lxc');
    return vm ?? refuse(`Configuration file 'nodes/${host}/qemu-server/${id}.conf' does not exist`);
  }

  public record(event: ApiEvent['event'], vm: Guest, volume?: string): void {
    this.events.push({ event, host: vm.node, vm: structuredClone(vm), volume });
  }

  /** Does the work at once, and returns the task's ID. But for a bad parameter, a failure shows only in its status. */
  public task(host: string, type: string, work: () => unknown, vmid?: number): string {
    const serial = (this.tasks.size + 1).toString(16).padStart(8, '0');
    const id = `UPID:${host}:${serial}:00000001:00000001:${type}:${vmid ?? ''}:root@pam:`;
    try {
      work();
      this.tasks.set(id, 'OK');
    } catch (error) {
      if (!(error instanceof Refusal) || error.status !== 500) throw error;
      this.tasks.set(id, error.message);
    }
    return id;
  }
}
