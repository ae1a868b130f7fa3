import { MachineOptions } from './machine-options';

/** Settings of one node. */
export interface NodeOptions extends MachineOptions {
  /**
   * The Proxmox host. An edit migrates the VM.
   * @default - round-robin at first, then wherever the VM is while that host is in `hosts`
   */
  readonly host?: string;
  /**
   * The name in Talos and Kubernetes. Fixed when the node is made.
   * @default - the node's name
   */
  readonly hostname?: string;
  /**
   * The VM's name in Proxmox, which may have dots. An edit renames the running VM.
   * @default - the node's name
   */
  readonly vmName?: string;
  /**
   * The IPv4 address, static or reserved. Fixed when the node is made.
   * @default - from `firstAddress`, or from DHCP
   */
  readonly address?: string;
  /**
   * The static IPv6 address. Fixed when the node is made, if it has no IPv4 address.
   * @default - from `firstIpv6Address`
   */
  readonly ipv6Address?: string;
  /**
   * Addresses of further NICs, by their key in `extraNics`.
   * @default - from each NIC's `firstAddress`
   */
  readonly nicAddresses?: Record<string, string>;
  /**
   * The MAC of the first NIC. Fixed when the node is made.
   * @default - from `firstMacAddress`, else derived from the cluster's and the node's name
   */
  readonly macAddress?: string;
  /**
   * The Proxmox VM ID. Fixed when the node is made.
   * @default - from `firstVmId`, else derived from the cluster's and the node's name
   */
  readonly vmId?: number;
  /**
   * Any edit of this text replaces the VM, and with it every disk of the node.
   * @default - none
   */
  readonly rebuildRevision?: string;
}

/** Settings of a group. Give one of `count`, `slots` and `nodes`. */
export interface NodeGroupOptions extends MachineOptions {
  /**
   * The number of nodes: slots 1 to `count`.
   * @default - 3 for the control plane, else 1
   */
  readonly count?: number;
  /**
   * The slots in use. `[1, 3, 4]` removes the second node and renumbers no other.
   * @default - 1 to `count`
   */
  readonly slots?: number[];
  /**
   * Nodes by name. They have no slot, and state their own addresses.
   * @default - counted nodes
   */
  readonly nodes?: Record<string, NodeOptions>;
  /**
   * Settings of single counted nodes, by slot.
   * @default - none
   */
  readonly overrides?: Record<string, NodeOptions>;
  /**
   * The names of counted nodes, with `%d` or `%02d` for the slot. A node whose name changes is replaced.
   * @default '<cluster name or ID>-<group ID>-%d'
   */
  readonly nameFormat?: string;
  /**
   * The IPv4 address of slot 1; slot n gets this plus n-1.
   * @default - none
   */
  readonly firstAddress?: string;
  /**
   * The IPv6 address of slot 1; slot n gets this plus n-1.
   * @default - none
   */
  readonly firstIpv6Address?: string;
  /**
   * The VM ID of slot 1; slot n gets this plus n-1.
   * @default - derived from the cluster's and each node's name
   */
  readonly firstVmId?: number;
  /**
   * The MAC of slot 1; slot n gets this plus n-1.
   * @default - derived from the cluster's and each node's name
   */
  readonly firstMacAddress?: string;
  /**
   * The Proxmox hosts that this group is spread over.
   * @default - the cluster's `hosts`
   */
  readonly hosts?: string[];
  /**
   * How many workers of the group a change may take down at once. Groups take turns, in the order of their IDs.
   * Control planes always go singly.
   * @default 1
   */
  readonly maxUnavailable?: number;
}
