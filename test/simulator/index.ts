// A simulated Proxmox and Talos cluster that real Terraform and OpenTofu deploy to. See docs/testing.md.
export type { Figures } from './lab/figures';
export { Lab, openLab } from './lab/lab';
export { reservationsOf, siteFor } from './lab/site';
export type { Deployment, DeployOptions, LabOptions, Plan, PlanJson, Run, Snapshot } from './lab/types';
export type { NodeView } from './lab/views';
export type { Config } from './lab/workspace';
export { generateSecrets } from './talosctl/secrets';
export { providerPath, toolEnv, toolPath } from './tools';
export { DURATIONS } from './world/durations';
export type { Call, Event, EventName } from './world/events';
export type { Faults } from './world/faults';
