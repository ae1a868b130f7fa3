// The package's `proxmox` namespace.
export * from '../../.gen/providers/proxmox/provider';
