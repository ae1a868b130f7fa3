// What the `talos-proxmox` command tells the library when one apply cannot reach the program's goal. It runs the app
// again with a hold as context, and gets the stack that a user would write for that step.
import { NodeRole } from '../model/enums';
import { Addressing } from '../model/network';

/** The key of CDKTF's context that holds a `Hold` by cluster ID. */
export const HOLD_CONTEXT = 'talosProxmoxHold';

/** A node that the program removes or rebuilds, as its record and its VM have it. */
export interface OutgoingNode {
  readonly name: string;
  readonly role: NodeRole;
  readonly group: string;
  /** Whether the program has dropped that group. */
  readonly groupIsGone: boolean;
  /** The node before it in its group. Terraform keeps the old order in the state, so another would be a cycle. */
  readonly after?: string;
  readonly hostname: string;
  readonly vmName: string;
  readonly vmId: number;
  readonly macAddress: string;
  readonly addressing: Addressing;
  /** Unset under DHCP. */
  readonly address?: string;
  readonly host: string;
  /** The hash of the `rebuildRevision` that its VM was made with, or an empty string. */
  readonly build: string;
}

export interface HeldTalos {
  readonly version: string;
  readonly installer: string;
}

/** What one apply leaves for later. An empty hold gives the program's own stack. */
export interface Hold {
  /** By node. A new VM always gets the program's image, so these are nodes that exist. */
  readonly talos?: Record<string, HeldTalos>;
  readonly kubernetes?: string;
  /** The chart's version, by add-on. */
  readonly addons?: Record<string, string>;
  readonly anchor?: string;
  readonly notYetAdded?: string[];
  /** Their VMs keep their hardware, and get a tag by which any later deploy restarts them. */
  readonly notYetRestarted?: string[];
  /** Their machines keep the config that they were last sent. */
  readonly notYetConfigured?: string[];
  /** Their VMs restart in turn, with or without an edit. */
  readonly restarted?: string[];
  /** Their new VMs boot the program's image, so their machines do not upgrade to it. */
  readonly rebuilt?: string[];
  /** They keep their VM, their hardware and their config. */
  readonly notYetDeleted?: OutgoingNode[];
}
