// Some steps of the command plan an edited copy of the stack. The library renders each edit, so that the command needs
// no name of a private block, and no second synth.
import { Mapping } from '../util/data';
import { AdoptionRecord } from './adoption';

export interface Variant {
  /** Blocks and locals that are added or replaced whole, by address. */
  readonly blocks?: Record<string, unknown>;
  /** Edits of `depends_on`. What the user has added there stays. */
  readonly order?: { readonly blocks: string[]; readonly drop: string[]; readonly add: string[] }[];
}

export interface Variants {
  /** The first half of a first deploy: the VMs no longer wait for each other. */
  readonly vmsSideBySide: Variant;
  /** Its second half: no health check stands between two workers. */
  readonly joinTogether: Variant;
  /** The command drains each node and waits for its storage, so the plan need not. */
  readonly heldByCommand: Variant;
  /** Renders the machine configs from `Found`, without a state. */
  readonly configsAsFound: Variant;
  /** Writes the records that a lost state had, from `Found`. */
  readonly recordsAsFound: Variant;
}

/** The sensitive Terraform variable that holds a `Found` as JSON. */
export const FOUND_VARIABLE = 'talos_proxmox_found';

/** What the command has found out about a cluster whose state is lost. */
export interface Found {
  readonly secrets: Mapping;
  readonly clusterName?: string;
  readonly anchor?: string;
  readonly hosts: Record<string, string>;
  /** By node, the `input` of its creation record. */
  readonly creation: Record<string, { at: string; installer?: string; address: string; checks_secure_boot?: true }>;
  readonly adoption?: AdoptionRecord;
}
