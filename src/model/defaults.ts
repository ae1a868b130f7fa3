/** Frozen for good: a changed default would change running clusters on `npm update`. */
export const DEFAULTS = {
  talosVersion: 'v1.13.9',
  kubernetesVersion: '1.36.3',
  configContract: 'v1.12',
  host: 'pve',
  controlPlanes: 3,
  cpuCores: 2,
  cpuType: 'x86-64-v2-AES',
  cpuFlags: ['+aes'],
  memoryMiB: 2048,
  datastore: 'local-lvm',
  diskSizeGiB: 20,
  diskOptions: { cache: 'none', iothread: true, discard: true, ssd: true, backup: true },
  bridge: 'vmbr0',
  description: 'Talos node. Terraform manages this VM and reverts edits made here.',
  imageDatastore: 'local',
  factoryUrl: 'https://factory.talos.dev',
  podCidrs: { 4: '10.244.0.0/16', 6: 'fd00:10:244::/56' },
  serviceCidrs: { 4: '10.96.0.0/12', 6: 'fd00:10:96::/112' },
  healthTimeoutMinutes: 10,
  drainTimeoutMinutes: 60,
} as const;

/** What a new cluster starts on: `init` and the examples write these into the program. A release may raise them. */
export const CURRENT_VERSIONS = { talos: 'v1.14.6', kubernetes: '1.36.3' } as const;

export const CONTROL_PLANE_GROUP = 'cp';
export const GUEST_AGENT = 'siderolabs/qemu-guest-agent';
export const API_PORT = 6443;
