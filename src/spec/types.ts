import { Hold, OutgoingNode } from '../contract/hold';
import { ClusterOptions } from '../model/cluster-options';
import { ConfigPatch } from '../model/config-patch';
import { AddonStage, Architecture, Firmware, NodeRole } from '../model/enums';
import { DiskOptions, PciDevice, UsbDevice } from '../model/hardware';
import { MachineOptions } from '../model/machine-options';
import { Addressing } from '../model/network';
import { NodeGroupOptions, NodeOptions } from '../model/node-options';
import { At } from '../util/problem';

/** Options of the cluster (path ''), a group or a node. */
export interface Layer extends At<MachineOptions> {
  /** Starts the Terraform addresses of what the layer owns: '', `group_<id>` or `node_<name>`. */
  readonly key: string;
}

/** The cluster's own settings, with defaults filled in. */
export interface ClusterSpec {
  readonly id: string;
  /** `clusterName` if given, else the ID. */
  readonly prefix: string;
  /** As written, in clean spelling. */
  readonly options: ClusterOptions;
  /** Without `v`. */
  readonly kubernetesVersion: string;
  /** The minor of the config contract: 12 for v1.12. */
  readonly contract: number;
  readonly hosts: string[];
  readonly podCidrs: string[];
  readonly serviceCidrs: string[];
  readonly safetyChecks: boolean;
  readonly healthTimeoutMinutes: number;
  /** Set in a stack that the command renders for one step of a deploy. */
  readonly hold?: Hold;
  /** The program's version of Kubernetes, where a hold has put another into `kubernetesVersion`. */
  readonly kubernetesGoal?: string;
}

export interface GroupSpec {
  readonly id: string;
  readonly path: string;
  readonly role: NodeRole;
  readonly options: NodeGroupOptions;
  readonly maxUnavailable: number;
  /** In the order of the rollout. */
  readonly nodes: NodeSpec[];
}

export interface DiskSpec {
  /** The key in `dataDisks`; none for the system disk. */
  readonly name?: string;
  readonly slot: number;
  readonly sizeGiB: number;
  /** If unset, the node's datastore. */
  readonly datastore?: string;
  readonly mount: boolean;
  readonly keep?: boolean;
}

export interface NicSpec {
  /** The key in `extraNics`. */
  readonly name: string;
  readonly slot: number;
  readonly bridge: string;
  readonly vlanId?: number;
  readonly mtu?: number;
  readonly macAddress: string;
  readonly cidr?: string;
  readonly address?: At<string>;
}

/** One node with every layer applied. It has no image yet, since a later add-on may change that. */
export interface NodeSpec {
  readonly name: string;
  /** Such as `workers.apps.nodes.ash` or `workers.apps.overrides.2`. */
  readonly path: string;
  readonly role: NodeRole;
  readonly group: string;
  readonly slot?: number;
  /** Cluster, group, node. `pathOf(layers, 'memoryMiB')` tells which one set a value. */
  readonly layers: Layer[];
  /** The node's own layer. */
  readonly options: NodeOptions;
  readonly hostname: string;
  readonly vmName: string;
  readonly vmId: At<number>;
  readonly macAddress: At<string>;

  /** The hosts on which the VM may stay: one, if `host` is set. */
  readonly hosts: string[];
  /** Where a new VM goes. */
  readonly firstHost: string;
  /** By host, for each of `hosts`. */
  readonly bridges: Record<string, string>;
  readonly datastores: Record<string, string>;

  readonly addressing: Addressing;
  readonly cidr?: string;
  readonly gateway?: string;
  readonly ipv6Cidr?: string;
  readonly ipv6Gateway?: string;
  readonly address?: At<string>;
  readonly ipv6Address?: At<string>;
  readonly vlanId?: number;
  readonly mtu?: number;
  readonly nicFirewall: boolean;
  /** By slot. */
  readonly extraNics: NicSpec[];
  readonly nameservers: string[];
  readonly timeServers: string[];

  readonly cpuCores: number;
  readonly cpuSockets: number;
  readonly numa: boolean;
  readonly cpuType: string;
  readonly cpuFlags: string[];
  readonly memoryMiB: number;
  readonly minMemoryMiB?: number;
  /** By slot; the system disk is first. */
  readonly disks: DiskSpec[];
  readonly diskOptions: Required<DiskOptions>;
  /** By slot. */
  readonly pciDevices: PciDevice[];
  readonly usbDevices: UsbDevice[];
  readonly firmware: Firmware;
  readonly tpm: boolean;
  readonly encryptDisks: boolean;
  readonly serialConsole: boolean;
  readonly pool?: string;
  readonly tags: string[];
  readonly description: string;
  readonly startOnBoot: boolean;
  readonly startupOrder?: number;

  /** Those on `firstHost`. */
  readonly labels: Record<string, string>;
  /** For each of `hosts`, if `hostOptions` gives any of them labels. */
  readonly labelsByHost?: Record<string, Record<string, string>>;
  readonly annotations: Record<string, string>;
  readonly taints: Record<string, string>;
  readonly rebootRevision?: string;
  readonly rebuildRevision?: string;
  /** Set while a hold keeps a node that the program removes or rebuilds. */
  readonly outgoing?: OutgoingNode;
}

/** How a new VM gets Talos. */
export type BootSpec =
  | {
      readonly kind: 'factory';
      readonly disk: boolean;
      readonly url: string;
      readonly factoryUrl: string;
      readonly schematic: string;
      readonly schematicId: string;
      readonly datastore: string;
      readonly downloadHost?: string;
    }
  | { readonly kind: 'file'; readonly disk: boolean; readonly fileId: string }
  | { readonly kind: 'template'; readonly disk: true; readonly vmId: number; readonly host: string };

export interface ImageSpec {
  /** Part of its Terraform addresses. Nodes with the same key share downloads. */
  readonly key: string;
  /** With `v`. The path is that of the prop that set it. */
  readonly talosVersion: At<string>;
  readonly installerImage: string;
  /** Sorted, each with `siderolabs/`. */
  readonly extensions: string[];
  readonly secureBoot: boolean;
  readonly architecture: Architecture;
  readonly boot: BootSpec;
  /** The version of `boot`, if a hold keeps the node on another installer. */
  readonly bootVersion?: string;
}

/** An add-on as plain data. */
export interface AddonSpec {
  readonly id: string;
  readonly path: string;
  readonly stage: AddonStage;
  readonly extensions: string[];
  /** Set if it moves one minor at a time. */
  readonly stepwiseVersion?: { readonly major: number; readonly minor: number };
  /** The IDs that no VM may have. */
  readonly volumeOwners?: At<number>[];
  /** If unset, every group. */
  readonly groups?: string[];
  readonly patches: At<ConfigPatch>[];
  readonly controlPlanePatches: At<ConfigPatch>[];
  readonly workerPatches: At<ConfigPatch>[];
  /** By node name. */
  readonly nodePatches?: ReadonlyMap<string, At<ConfigPatch>[]>;
}

export const isControlPlane = ({ role }: { role: NodeRole }): boolean => role === NodeRole.CONTROL_PLANE;

/** Whether only the node's VM can tell its address. */
export const isLeased = ({ addressing }: NodeSpec): boolean => addressing === 'dhcp';

/** The address at which the library reaches the node, if the program states it. It may be a token. */
export const statedAddress = (node: NodeSpec): string | undefined =>
  isLeased(node) ? undefined : (node.address ?? node.ipv6Address)?.value;
