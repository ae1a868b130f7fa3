export * from './cilium';
export * from './helm-chart';
export * from './helpers';
export * from './manifests';
export * from './metrics-server';
export * from './options';
export * from './proxmox-csi';
export * from './tailscale';
