// What the command leaves on a cluster, so that a later run can tell how far an earlier one came.

/** An annotation of a Node. It tells the command's cordon from the user's, which the command leaves in place. */
export const CORDONED = 'talos-proxmox/cordoned';

/** `host-maintenance.pve1`: the tag of a VM that has made way for that host. Proxmox keeps tags in lower case. */
export const maintenanceTag = (host: string): string => `host-maintenance.${host.toLowerCase()}`;
