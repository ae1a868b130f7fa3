// What `talos-proxmox adopt --lost-state` leaves in a new state for the first deploy. Its shape is frozen.

/** Stands in a record for the time of an earlier deploy, which the lost state knew. */
export const ADOPTED = 'adopted';

/** The `input` of `terraform_data.<id>_adoption`. */
export interface AdoptionRecord {
  readonly state_tag: string;
  readonly nodes: Record<string, CheckedNode>;
}

export interface CheckedNode {
  /** The SHA-256 of the config that the program renders. Empty if that is known only in the apply. */
  readonly config: string;
  /** The installer that the program names. Empty if it is a token. */
  readonly image: string;
  /** Whether the node already runs that config. */
  readonly same: boolean;
}

/** `talos-proxmox retire` gives the VM of an old node this tag. terraform/safety/old-nodes.tf reads it. */
export const retiredTag = (prefix: string, hostname: string): string => `retired.${prefix}.${hostname}`;
