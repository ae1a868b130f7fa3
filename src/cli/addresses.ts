// How the library names things in Terraform. These names are in users' states, so they are frozen.

export const VM = 'proxmox_virtual_environment_vm';

/** What every resource and output of a cluster starts with. */
export const stemOf = (clusterId: string): string => `${/^\d/.test(clusterId) ? '_' : ''}${clusterId}_`;

export const nodeName = (clusterId: string, node: string): string => `${stemOf(clusterId)}node_${node}`;

/** The tag of an installer image, which is its Talos version. */
export const versionOf = (image: string | undefined): string | undefined =>
  /:(v\d[^:/@]*)(@.*)?$/.exec(image ?? '')?.[1];
