// What can go wrong, and what people do by hand. VMs go by name.
import { halt } from './boot';
import { imageOf } from './images';
import { uncordon } from './kubernetes';
import { moveKubernetes, replaceKubernetesCa } from './live-edit';
import { readConfig } from './machine-config';
import { macsOf, readdress } from './network';
import { deleteNodeObject, taintNode } from './node-objects';
import { addNode, powerOff, powerOn, removeNode } from './power';
import { Node } from './state';
import { addStorage, StorageFaults } from './storage';
import { VmBody } from './vm-body';
import { World } from './world';

/** These last until `heal`, and also hit a later VM of the same name. */
export interface LastingFaults {
  silentAgent?: string[];
  /** Proxmox cannot make the VM. */
  failCreate?: string[];
  /** Proxmox cannot start the VM. */
  failStart?: string[];
  /** The clone is made, and Proxmox refuses the settings that follow it. */
  failClone?: string[];
  /** A backup holds the VM's lock. */
  locked?: string[];
  /** The guest does not let go of a disk that is unplugged. */
  busyDisks?: string[];
  /** The VM is an HA resource. */
  highlyAvailable?: string[];
  /** Privileges that the token lacks on `/`: `Sys.Audit` or `Sys.Console`. */
  denied?: string[];
  /** Hosts that cannot list their files. */
  failFileList?: string[];
  /** Hosts that answer the request for their VMs with an error. */
  failVmList?: string[];
  /** Hosts whose downloads go on after Terraform has lost the connection. */
  interruptDownload?: string[];
  /** The install fails, and the node returns to maintenance mode. */
  failInstall?: string[];
  /** The node hangs at its next boot. */
  failBoot?: string[];
  /** After its next boot, only the node's Talos API answers. */
  failServices?: string[];
  /** The Kubernetes upgrade stops at this node. */
  failKubernetes?: string[];
  /** The provider misses the end of the node's reboot in an upgrade. */
  stallReboot?: string[];
  /** The Talos client certificate in the state has expired, until it is renewed. */
  expired?: boolean;
  /** So has the certificate of the kubeconfig in the state. */
  expiredKubeconfig?: boolean;
  /** The nodes' clocks are this many seconds behind, so a new client certificate is not valid for as long. */
  clockLag?: number;
  /** After its next boot the node finds no time server, and its etcd and kubelet wait for one. */
  unsyncedClock?: string[];
  /** etcd stops at once, and crashes at each start. Its data is sound. */
  crashEtcd?: string[];
  /** After its next boot the node cannot pull etcd's image. */
  failEtcd?: string[];
  /** etcd waits 30 minutes for a cluster to join, as in Talos, and not for good. A reboot starts the wait anew. */
  joinGivesUp?: string[];
  /** The VM has a snapshot. */
  snapshotted?: string[];
  /** The node's pods cannot be evicted. */
  disruptionBudget?: string[];
  /** Names of Helm releases. */
  failRelease?: string[];
  /** The client certificate in the state is in its last month, until it is renewed. */
  expiring?: ('talos' | 'kubernetes')[];
}

export interface Faults extends LastingFaults, StorageFaults {
  /** First ends the lasting faults, brings offline hosts back, and restarts hung and crashed VMs. */
  heal?: boolean;
  /** The guest hangs. Proxmox shows the VM as running. */
  kill?: string[];
  /** The VM powers off, and hangs whenever it is started. */
  crash?: string[];
  stop?: string[];
  start?: string[];
  delete?: string[];
  uncordon?: string[];
  /** `kubectl delete node`, by the Node's name. */
  deleteNode?: string[];
  /** `talosctl upgrade-k8s --to` this version. */
  upgradeKubernetes?: string;
  /** `talosctl rotate-ca --talos=false`. */
  rotateKubernetesCa?: boolean;
  /** Node to the arguments of `kubectl taint`. */
  taint?: Record<string, string[]>;
  /** VM to settings that are edited in Proxmox. Each block is merged into the VM's own. */
  hardware?: Record<string, Pick<VmBody, 'memory' | 'cpu' | 'disk' | 'network_device'>>;
  /** VM to host. A VM taken from an offline host is started, as HA would. */
  move?: Record<string, string>;
  /** VM to the address that DHCP gives it from now on. */
  lease?: Record<string, string>;
  /** VM to the address that DHCP gives the next VM with its MAC. */
  nextLease?: Record<string, string>;
  /** VM to the slots, such as `scsi1`, at which a CSI plugin attaches a volume. */
  attach?: Record<string, string[]>;
  /** Someone else's VMs and containers. */
  foreign?: { name: string; vmId: number; host?: string; tags?: string[]; container?: boolean }[];
  /** Machines outside Proxmox, installed and running. Without `config` they are in maintenance mode. */
  metal?: { name: string; address: string; talosVersion: string; config?: string }[];
  /** Hosts that lose power, with their VMs. */
  offlineHost?: string[];
  /** Hosts that are taken out of the Proxmox cluster, with their VMs and local files. */
  removeHost?: string[];
}

const LASTING = `silentAgent failCreate failStart failInstall failBoot failServices failKubernetes disruptionBudget
  failClone locked busyDisks highlyAvailable denied failFileList failVmList interruptDownload
  expiredKubeconfig clockLag unsyncedClock crashEtcd failEtcd joinGivesUp snapshotted
  failRelease expiring expired stallReboot`.split(/\s+/);

function restart(world: World, node: Node): void {
  powerOff(world, node);
  powerOn(world, node);
}

function heal(world: World): void {
  const { hosts } = world.state;
  const { crashEtcd = [], failEtcd = [] } = world.state.faults;
  world.state.faults = {};
  for (const node of world.nodes) {
    const isDown = node.hung || node.broken || hosts[node.host] === 'offline';
    node.broken = false;
    if (isDown || [...crashEtcd, ...failEtcd].includes(node.name)) restart(world, node);
  }
  world.state.hosts = Object.fromEntries(Object.entries(hosts).filter(([, status]) => status === 'removed'));
}

function addMetal(world: World, { name, address, talosVersion, config }: NonNullable<Faults['metal']>[number]): void {
  const mac = `0a:00:00:00:00:${(world.nextId() % 256).toString(16).padStart(2, '0')}`;
  const body = { name, node_name: '', network_device: [{ mac_address: mac }], memory: [{ dedicated: 8192 }] };
  const node = addNode(world, 'metal', 0, body);
  node.disks.scsi0 = {
    id: world.nextId(),
    sizeGiB: 100,
    image: imageOf(`ghcr.io/siderolabs/installer:${talosVersion}`),
  };
  if (config) node.config = readConfig(config);
  world.state.reservations[mac] = address;
  powerOn(world, node);
}

function loseHost(world: World, host: string, status: 'offline' | 'removed'): void {
  world.state.hosts[host] = status;
  for (const node of world.state.nodes.filter((each) => each.host === host)) {
    powerOff(world, node);
    if (status === 'removed') removeNode(world, node);
  }
  if (status === 'removed') world.state.files = world.state.files.filter((file) => file.host !== host);
}

export function inject(world: World, faults: Faults): void {
  const { state } = world;
  const {
    heal: heals,
    kill = [],
    crash = [],
    stop = [],
    start = [],
    delete: gone = [],
    uncordon: freed = [],
    deleteNode = [],
    upgradeKubernetes: version,
    rotateKubernetesCa,
    ...more
  } = faults;
  const {
    taint = {},
    hardware = {},
    move = {},
    lease = {},
    nextLease = {},
    attach = {},
    foreign = [],
    metal = [],
    offlineHost = [],
    removeHost = [],
    longhorn,
    ceph,
    localVolume,
    ...lasting
  } = more;
  const unknown = Object.keys(lasting).find((name) => !LASTING.includes(name));
  if (unknown) throw new Error(`no fault is called ${unknown}`);
  const named = (name: string): Node => {
    const node = state.nodes.find((each) => each.name === name);
    if (!node)
      throw new Error(`no VM is called ${name}; there are: ${state.nodes.map((each) => each.name).join(', ')}`);
    return node;
  };
  const macOf = (name: string) => macsOf(named(name))[0] ?? '';

  if (heals) heal(world);
  Object.assign(state.faults, lasting);
  addStorage(world, { longhorn, ceph, localVolume }, named);
  for (const [name, address] of Object.entries(nextLease)) state.nextLeases[macOf(name)] = address;
  for (const [name, address] of Object.entries(lease)) {
    state.reservations[macOf(name)] = address;
    readdress(world, named(name));
  }
  for (const node of kill.map(named)) {
    halt(node);
    node.hung = true;
    world.record('killed', node);
  }
  for (const { up } of (lasting.crashEtcd ?? []).map(named)) Object.assign(up, { etcd: false, apiServer: false });
  for (const node of crash.map(named)) node.broken = true;
  for (const node of [...crash, ...stop, ...gone].map(named)) powerOff(world, node);
  for (const node of gone.map(named)) removeNode(world, node);
  for (const node of start.map(named)) if (!node.hardware) powerOn(world, node);
  for (const node of freed.map(named)) uncordon(world, node);
  for (const name of deleteNode) deleteNodeObject(world, name);
  for (const [name, edits] of Object.entries(taint)) taintNode(world, name, edits);
  for (const [name, edits] of Object.entries(hardware)) {
    const node = named(name);
    for (const key of Object.keys(edits) as (keyof typeof edits)[]) {
      node.body = {
        ...node.body,
        [key]: node.body[key]?.map((block, index) => ({ ...block, ...edits[key]?.[index] })),
      };
    }
  }
  if (rotateKubernetesCa) replaceKubernetesCa(world);
  if (version) for (const node of world.nodes) moveKubernetes(world, node, version);
  for (const host of offlineHost) loseHost(world, host, 'offline');
  for (const [name, host] of Object.entries(move)) {
    const node = named(name);
    const failsOver = state.hosts[node.host] === 'offline';
    node.host = host;
    if (failsOver) powerOn(world, node);
  }
  for (const host of removeHost) loseHost(world, host, 'removed');
  for (const [name, slots] of Object.entries(attach)) {
    for (const slot of slots) named(name).disks[slot] = { id: world.nextId(), sizeGiB: 1, foreign: true };
  }
  for (const { name, vmId, host = 'pve', tags, container } of foreign) {
    const node = addNode(world, container ? 'container' : 'foreign', vmId, { name, node_name: host, tags });
    node.hardware = node.body;
  }
  for (const machine of metal) addMetal(world, machine);
}
