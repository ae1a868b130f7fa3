export * from './cilium';
export * from './helm-chart';
export * from './manifests';
export * from './metrics-server';
export * from './options';
export * from './tailscale';
