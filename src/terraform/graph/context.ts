import { AddonStage } from '../../model/enums';
import { ResolvedCluster, ResolvedNode } from '../../spec/resolve';
import { ClusterSpec, NodeSpec } from '../../spec/types';
import { Names } from '../../state/addresses';
import { Blocks } from '../blocks';
import { References } from '../references';
import { Attributes, interpolate } from '../syntax';

/** What the user's own resources add to the order of a deploy, as `depends_on` entries. */
export interface Waits {
  readonly vms: Map<string, string[]>;
  readonly bootstrap: string[];
  readonly stages: Record<AddonStage, string[]>;
}

export interface SecretsSource {
  readonly kind: 'generated' | 'file' | 'attributes';
  readonly machineSecrets: unknown;
  readonly clientConfiguration: unknown;
}

export interface GraphInput {
  readonly resolved: ResolvedCluster;
  readonly references: References;
  readonly secrets: SecretsSource;
  readonly waits: Waits;
  /** One entry for each resource of the add-ons, which changes when that resource has to be destroyed. */
  readonly addonResources: string[];
  /** The `provider` arguments for the providers that the user passed. */
  readonly providers: { readonly proxmox?: string; readonly talos?: string };
  /** The factory that the Talos provider is configured with. */
  readonly providerFactoryUrl: string;
}

/** What each mechanism works with. */
export interface Graph extends GraphInput, ResolvedCluster {
  readonly cluster: ClusterSpec;
  readonly blocks: Blocks;
  readonly names: Names;
  readonly controlPlanes: ResolvedNode[];
  readonly workers: ResolvedNode[];
}

export const byName = <N extends NodeSpec, T>(nodes: N[], value: (node: N) => T): Record<string, T> =>
  Object.fromEntries(nodes.map((node) => [node.name, value(node)]));

/** How every Talos resource logs in. The plain argument, since a reset on destroy cannot read a write-only one. */
export const login = ({ names }: Graph): Attributes => ({ client_configuration: interpolate(names.local('client')) });

/** Talos's own checks, without those of Kubernetes: they need a CNI, and fail on the Node object of a removed node. */
export const healthCheck = (graph: Graph, controlPlanes: unknown, workers?: unknown): Attributes => ({
  ...login(graph),
  endpoints: controlPlanes,
  control_plane_nodes: controlPlanes,
  worker_nodes: workers,
  skip_kubernetes_checks: true,
});

/** Keeps `input` as it was when the record was made. */
export const FROZEN = { ignore_changes: ['input'] };

/** A record of the plan that made it, for `isNew` to read. */
export const TIMESTAMP = { input: interpolate('plantimestamp()'), lifecycle: FROZEN };
