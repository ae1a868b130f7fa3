// One Proxmox cluster that holds one Talos cluster.
import { Clock } from './clock';
import { DURATIONS, Durations } from './durations';
import { Call, Event, EventDetails, EventName, Frame } from './events';
import { emptyState, isControlPlane, isSchedulable, Member, Node, WorldState } from './state';

export interface WorldOptions {
  durations?: Partial<Durations>;
  /** The range from which DHCP serves each VM's first NIC. Default: 198.18.0.0/16. */
  dhcpCidr?: string;
  /** A /64 that a router advertises to each VM's first NIC. */
  slaacPrefix?: string;
  /** By host, the storages that it has. A host that is not listed has every storage. */
  datastores?: Record<string, string[]>;
  /** The version of bpg/proxmox whose behaviour the stand-in has. Default: the newest that the library accepts. */
  proxmoxProvider?: string;
  /** The version of the stand-in talosctl. Default: the newest that the library accepts. */
  talosctlVersion?: string;
  /** Hosts that the Proxmox API lists even while they have no VM. */
  hosts?: string[];
  /** The bridges of every host, with their MTU. Default: every bridge exists, and takes any MTU. */
  bridges?: Record<string, number>;
  /** Features, such as `aes`, that the hosts' CPUs lack. */
  missingCpuFlags?: string[];
  /** The PCI mappings that exist. Default: all. */
  pciMappings?: string[];
  /** Labs with one seed get the same secrets, and so share cached talosctl results. */
  seed?: string;
  /** PEM. What the kubeconfigs hold, for a test that runs a real API server. */
  kubernetesCredentials?: { caCertificate: string; clientCertificate: string; clientKey: string };
  /** Providers that run for real. With Helm among them, a CNI and a certificate approver count as installed. */
  real?: ('helm' | 'http')[];
}

export class World {
  public readonly clock = new Clock();
  public readonly durations: Durations;
  /** Where Terraform runs, for the files that providers read. */
  public cwd = process.cwd();
  public log = { events: [] as Event[], frames: [] as Frame[], calls: [] as Call[] };

  private bug?: unknown;

  public constructor(
    public readonly options: WorldOptions = {},
    public readonly state: WorldState = emptyState(),
  ) {
    this.durations = { ...DURATIONS, ...options.durations };
  }

  /** The machines that can run Talos. */
  public get nodes(): Node[] {
    return this.state.nodes.filter(({ kind }) => kind === 'vm' || kind === 'metal');
  }

  public wait(what: keyof Durations): Promise<void> {
    return this.clock.sleep(this.durations[what]);
  }

  public nextId(): number {
    return ++this.state.lastId;
  }

  /** The running machine that has this address. */
  public at(address: string): Node | undefined {
    return this.state.nodes.find((node) => node.running && node.addresses.includes(address));
  }

  public liveMembers(): Member[] {
    return this.state.members.filter(({ id }) => this.state.nodes.some((node) => node.memberId === id && node.up.etcd));
  }

  public hasQuorum(): boolean {
    return this.liveMembers().length > this.state.members.length / 2;
  }

  public record(event: EventName, node?: Node, details: EventDetails = {}): void {
    const names = (test: (each: Node) => unknown) => new Set(this.state.nodes.filter(test).map(({ name }) => name));
    this.log.events.push({ at: this.clock.now, event, ...(node && { node: node.name }), ...details });
    this.log.frames.push({
      quorum: this.hasQuorum(),
      members: this.state.members.map(({ hostname }) => hostname),
      up: names((each) => (isControlPlane(each) ? each.up.etcd : each.up.booted)),
      schedulable: names(isSchedulable),
      apiServers: names(({ up }) => up.apiServer),
    });
  }

  /** Starts something that no caller waits for. */
  public background(work: Promise<unknown>): void {
    work.catch((error) => (this.bug ??= error));
  }

  /** Lets time pass until nothing more happens. */
  public async settle(): Promise<void> {
    await this.clock.settle();
    if (this.bug) throw this.bug;
  }
}
