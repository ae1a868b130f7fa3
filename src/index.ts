export type { AdoptOptions, ClusterOptions, HostOptions, OldNode, RegistryMirror } from './model/cluster-options';
export * from './model/config-patch';
export * from './model/enums';
export * from './model/hardware';
export * from './model/health-check';
export * from './model/image';
export * from './model/machine-options';
export { Network } from './model/network';
export type { DhcpOptions, StaticIpOptions } from './model/network';
export * from './model/node-options';

export * from './constructs/addon';
export * from './constructs/machine-config';
export * from './constructs/node-group';
export { Secrets } from './constructs/secrets';
export type { SecretsAttributes } from './constructs/secrets';
export * from './constructs/talos-cluster';
export * from './constructs/talos-image';
export * from './constructs/talos-node';

export * from './addons';

// jsii sees a namespace only where the entry point declares it.
export * as proxmox from './terraform/provider-proxmox';
export * as talos from './terraform/provider-talos';
