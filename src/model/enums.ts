/** What a node does in the cluster. */
export enum NodeRole {
  /** Runs etcd and the Kubernetes API. */
  CONTROL_PLANE = 'controlplane',
  /** Runs workloads. */
  WORKER = 'worker',
}

/** The firmware that a VM boots with. */
export enum Firmware {
  /** OVMF, with an EFI disk. Secure Boot needs it. */
  UEFI = 'uefi',
  /** SeaBIOS. */
  BIOS = 'bios',
}

/** The form in which Talos reaches a new VM. */
export enum ImageFormat {
  /** The VM boots a CD, and Talos installs itself. */
  ISO = 'iso',
  /** A qcow2 file is imported as the system disk. Needs Proxmox 8.4 and storage with `import` content. */
  DISK = 'disk',
}

/** The processor architecture of an image. */
export enum Architecture {
  /** x86-64. */
  AMD64 = 'amd64',
  /** 64-bit Arm. */
  ARM64 = 'arm64',
}

/** When an add-on is installed. */
export enum AddonStage {
  /** Right after bootstrap: what pods need in order to run. */
  NETWORK = 'network',
  /** After the network and before any health check: what the checks need. */
  PLATFORM = 'platform',
  /** Last, once every node is healthy. */
  WORKLOAD = 'workload',
}
