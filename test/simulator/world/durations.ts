/** Simulated seconds. They are estimates, not measurements. */
export const DURATIONS = {
  /** A call to Proxmox or Talos that does little. */
  call: 1,
  /** The factory builds an image at its first request. */
  imageBuild: 0,
  /** The six or more API calls of one VM's refresh. */
  vmRefresh: 0,
  download: 30,
  vmCreate: 4,
  diskImport: 8,
  vmDelete: 5,
  migrate: 30,
  /** From power to maintenance mode and the guest agent. */
  kernel: 25,
  install: 40,
  /** The steps of a configured boot, in order. */
  api: 5,
  services: 10,
  etcd: 15,
  ready: 10,
  drain: 20,
  drainControlPlane: 3,
  stopPods: 5,
  leave: 5,
  wipe: 10,
  /** Pulling and installing an upgrade. */
  pull: 40,
  health: 2,
  /** From Terraform to a node and back, for each node that a health check asks in turn. */
  roundTrip: 0,
  /** After a config edit: until the old process stops, and from then until the new one answers. */
  apiServerNotice: 20,
  apiServerStart: 30,
  kubeletNotice: 3,
  kubeletStart: 10,
  k8sPerNode: 30,
  helm: 30,
};

export type Durations = typeof DURATIONS;
