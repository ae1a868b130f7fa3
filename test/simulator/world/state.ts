// Everything the simulated cluster knows, as plain data, so that it can be saved and forked.
import { LastingFaults } from './faults';
import { MachineConfig } from './machine-config';
import { StorageState } from './storage';
import { VmBody } from './vm-body';

/** A build of Talos: on a CD, on a disk, or running. */
export interface Image {
  version: string;
  schematic?: string;
  platform: string;
  secureBoot: boolean;
}

export interface Volume {
  id: number;
  sizeGiB: number;
  image?: Image;
  /** Attached by someone else, such as a CSI plugin. */
  foreign?: boolean;
  /** The ID of the holder whose volume this is, and the size that this VM's settings list since it was attached. */
  held?: { by: number; listedGiB: number };
}

/** What runs in a guest, in the order in which it comes up. */
export type Service = 'agent' | 'api' | 'cri' | 'etcd' | 'booted' | 'apiServer' | 'kubelet' | 'ready';

/** A kubelet that has registered does not answer; and that has lasted so long that its Node is not Ready. */
type KubeletOutage = 'kubeletDown' | 'kubeletLost';

/** What Kubernetes remembers of a kubelet. */
export interface NodeObject {
  address: string;
  kubeletVersion: string;
  osImage?: string;
  systemUUID?: string;
  taints: unknown[];
  annotations?: Record<string, string>;
  /** Cordoned through the API, which outlasts the VM. */
  cordoned?: boolean;
  /** By pod, until the node is uncordoned. */
  evicted?: Record<string, 'terminating' | 'gone'>;
}

/** What the simulator is told of a VM that the library did not make, and cannot work out. */
export interface Origin {
  /** Talos may have made it up. */
  hostname: string;
  link: string;
  /** `address` has its prefix length. `layer` is Talos's word for where it comes from. */
  network: {
    address: string;
    layer: 'configuration' | 'platform' | 'operator';
    gateway?: string;
    nameservers: string[];
  };
  /** As Proxmox reports them. */
  options: Record<string, string>;
}

/** A VM and what runs in it. */
export interface Node {
  /** A `holder` is made stopped and without a NIC, only to own volumes. */
  kind: 'vm' | 'holder' | 'foreign' | 'template' | 'container' | 'metal';
  name: string;
  vmId: number;
  host: string;
  /** The settings as Proxmox reports them, pending ones included. */
  body: VmBody;
  /** The settings that QEMU was started with. Absent while the VM is off. */
  hardware?: VmBody;
  uuid: string;
  origin?: Origin;
  /** Set once the VM has been given another TPM than its first. */
  tpmId?: number;
  /** By interface, such as `scsi0`. */
  disks: Record<string, Volume>;
  /** The sizes that Talos found when it last booted. */
  seenDisks: Record<string, number>;
  running?: Image;
  config?: MachineConfig;
  /** The configuration that the next boot takes. */
  staged?: MachineConfig;
  /** The `bootKey` of the configuration with which its services started. */
  bootKey?: string;
  /** With their prefix lengths, for each NIC. */
  links: string[][];
  /** Of all NICs, and of Tailscale. */
  addresses: string[];
  up: Partial<Record<Service | KubeletOutage | 'joinFailed', boolean>>;
  /** How often a kernel has started. */
  boots?: number;
  hung?: boolean;
  /** Hangs at every boot. */
  broken?: boolean;
  /** Talos lifts only its own cordon. */
  cordonedBy?: 'talos' | 'provider' | 'api';
  /** The etcd member whose data is on the disk. */
  memberId?: number;
  /** The minor of etcd that this data needs. It rises once all members run a newer one. */
  etcdData?: number;
  /** The kubelet's serving certificate. */
  certificate?: 'requested' | 'overdue' | 'approved';
}

export interface Member {
  id: number;
  hostname: string;
  addresses: string[];
}

export interface StoredFile {
  id: string;
  /** Absent if every host has the file. */
  host?: string;
  image?: Image;
  uploaded?: boolean;
}

export interface Release {
  name: string;
  namespace: string;
  chart: string;
  version?: string;
  values: string[];
  revision: number;
  /** A run was killed while it upgraded the release. */
  pending?: boolean;
}

export interface WorldState {
  nodes: Node[];
  members: Member[];
  /** The member that was last handed the leadership. */
  leaderId?: number;
  /** By name. */
  nodeObjects?: Record<string, NodeObject>;
  /** Kubernetes's ConfigMaps and service accounts, by path. */
  objects?: Record<string, Record<string, unknown>>;
  storage?: StorageState;
  files: StoredFile[];
  releases: Release[];
  /** The extensions of each schematic that a factory has. Null if they are not known. */
  schematics: Record<string, string[] | null>;
  /** Hosts that are not listed here are online. */
  hosts: Record<string, 'offline' | 'removed'>;
  /** By MAC or VM name. */
  reservations: Record<string, string>;
  /** By MAC. They start when a VM with that MAC is next made. */
  nextLeases: Record<string, string>;
  /** By DHCP client. */
  leases: Record<string, string>;
  /** Every address that a node has had. Any other may be a load balancer's. */
  usedAddresses: string[];
  /** Any control plane whose config names Flannel installs it, and none removes it. */
  flannel: boolean;
  /** The owner of a cluster that was made elsewhere has installed a CNI. */
  otherCni?: boolean;
  faults: LastingFaults;
  secretsMade: number;
  lastId: number;
}

export const emptyState = (): WorldState => ({
  nodes: [],
  members: [],
  files: [],
  releases: [],
  schematics: {},
  hosts: {},
  reservations: {},
  nextLeases: {},
  leases: {},
  usedAddresses: [],
  flannel: false,
  faults: {},
  secretsMade: 0,
  lastId: 0,
});

export const hostnameOf = (node: Node): string =>
  node.origin?.hostname ?? node.config?.hostname ?? node.name.replace(/\..*/, '');
export const isControlPlane = (node: Node): boolean => Boolean(node.config?.controlPlane);
export const isSchedulable = (node: Node): boolean => Boolean(node.up.ready && !node.cordonedBy);
