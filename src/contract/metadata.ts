import { NodeRole } from '../model/enums';
import { ExtraHealthCheck } from '../model/health-check';
import { Variants } from './variants';

// What the library tells the `talos-proxmox` command, which sees only cdk.tf.json and plans.

/** The key under `"//".metadata` of cdk.tf.json. It holds a `Wanted` by cluster ID. */
export const METADATA_KEY = 'talosProxmox';

/** Raise it with each edit of `Wanted`. The command then synthesizes an older stack again, and never misreads it. */
export const METADATA_FORMAT = 2;

/** Starts a patch that is marked sensitive only to keep it out of Terraform's output, and that holds no token. */
export const LITERAL_PATCH = '# literal\n';

/** A value that is unknown until deploy is left out. */
export interface WantedNode {
  readonly name: string;
  readonly hostname: string;
  readonly role: NodeRole;
  readonly group: string;
  /** Where a new VM goes. An existing one may be on another of its hosts. */
  readonly host: string;
  /** The hosts on which the VM may stay, and its bridge and datastore on each. */
  readonly hosts: string[];
  readonly bridges: Record<string, string>;
  readonly datastores: Record<string, string>;
  readonly address?: string;
  readonly ipv6Address?: string;
  readonly macAddress: string;
  readonly vmId: number;
  readonly cpuCores?: number;
  readonly memoryMiB?: number;
  /** All disks together. */
  readonly diskGiB?: number;
  readonly keptSlots: number[];
  readonly talosVersion: string;
  readonly installerImage?: string;
  /** A worker's, each with the tag by which its VM remembers it. */
  readonly taints: { readonly key: string; readonly value: string; readonly effect: string; readonly tag: string }[];
  /** The ISO or disk file that it boots, if the user uploaded that. */
  readonly bootFile?: string;
  /** Where its image is downloaded, if one host does that for all. */
  readonly download?: { readonly host?: string; readonly datastore?: string; readonly disk: boolean };
}

/** What the program says of one cluster. */
export interface Wanted {
  readonly format: number;
  readonly id: string;
  readonly prefix: string;
  /** The program has no `clusterName`. */
  readonly generatesName: boolean;
  readonly kubernetesVersion: string;
  readonly safetyChecks: boolean;
  readonly deletionProtection: boolean;
  readonly allowDataLoss: string[];
  readonly acknowledgeWarnings: string[];
  readonly healthTimeoutMinutes: number;
  readonly drainTimeoutMinutes: number;
  readonly extraHealthChecks: ExtraHealthCheck[];
  readonly secrets: { readonly kind: 'generated' | 'file' | 'attributes'; readonly file?: string };
  /** In the order of the rollout. */
  readonly nodes: WantedNode[];
  /** The addresses of the control planes that are no VMs. One that is a token is empty. */
  readonly bareMetal: string[];
  /** `adopt.oldNodes`. The control planes among them are in `bareMetal` too. */
  readonly oldNodes: { readonly name: string; readonly role: NodeRole; readonly address: string }[];
  readonly variants: Variants;
}

/** The `input` of `terraform_data.<id>_roll`. It is in the state, so its shape is frozen. */
export interface RollRecord {
  readonly safety_checks: boolean;
  /** Control planes go first and singly; then the worker groups take turns. */
  readonly groups: {
    readonly id: string;
    readonly role: NodeRole;
    readonly max_unavailable: number;
    readonly nodes: string[];
  }[];
}

/** The Talos version of a node, which the state holds only as the tag of its installer image. */
export const installerVersion = (image: unknown): string | undefined => /:(v\d[^:/@]*)(@.*)?$/.exec(String(image))?.[1];

/** The ID of the extensions and kernel arguments, if the installer is an Image Factory's. */
export const installerSchematic = (image: string): string | undefined => /\/([0-9a-f]{64}):/.exec(image)?.[1];
