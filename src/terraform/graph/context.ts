import { AddonStage } from '../../model/enums';
import { ResolvedCluster, ResolvedNode } from '../../spec/resolve';
import { ClusterSpec, NodeSpec } from '../../spec/types';
import { Names } from '../../contract/addresses';
import { Blocks } from '../blocks';
import { Locals, Safety } from '../locals';
import { References } from '../references';
import { HelmReleaseProps } from '../resources/helm-release';
import { Attributes, interpolate, literal } from '../syntax';

/** What the user's own resources add to the order of a deploy, as `depends_on` entries. */
export interface Waits {
  readonly vms: Map<string, string[]>;
  readonly bootstrap: string[];
  readonly stages: Record<AddonStage, string[]>;
}

export interface SecretsSource {
  readonly kind: 'generated' | 'file' | 'attributes';
  readonly file?: string;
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
  /** The addresses of the user's own resources in the cluster, if a provider of the user's logs in to it. */
  readonly clientResources?: string[];
  readonly releases: HelmReleaseProps[];
  /** The `provider` arguments for the providers that the user passed. */
  readonly providers: { readonly proxmox?: string; readonly talos?: string };
  /** The factory that the Talos provider is configured with. */
  readonly providerFactoryUrl: string;
}

/** One cluster, the names of its blocks and locals, and the JSON that each step adds to. */
export interface Graph extends GraphInput, ResolvedCluster {
  readonly cluster: ClusterSpec;
  readonly controlPlanes: ResolvedNode[];
  readonly workers: ResolvedNode[];
  readonly names: Names;
  readonly locals: Locals;
  readonly safety: Safety;
  readonly blocks: Blocks;
  /** The local that holds each long patch, by the patch's text. */
  readonly sharedPatches: Map<string, string>;
}

export const byName = <N extends NodeSpec, T>(nodes: N[], value: (node: N) => T): Record<string, T> =>
  Object.fromEntries(nodes.map((node) => [node.name, value(node)]));

/** An expression for one node's entry in a map. */
export const entry = (map: string, { name }: { name: string }): string => `${map}["${name}"]`;

/** How every Talos resource logs in. A reset on destroy cannot read the write-only argument. */
export const login = ({ locals }: Graph): Attributes => ({ client_configuration: interpolate(locals.client) });

/** One of two literals, by whether `node` is the anchor. */
export function ifAnchor<T>({ references, safety }: Graph, { name }: NodeSpec, yes: T, no: T): T | string {
  if (references.anchor) return references.anchor.name === name ? yes : no;
  return interpolate(`${safety.anchor} == "${name}" ? ${literal(yes)} : ${literal(no)}`);
}

/** The lifecycle of a record: a `terraform_data` that keeps its `input` as it was when it was made. */
export const FROZEN = { ignore_changes: ['input'] };

/** A record of the time of the plan that made it, for `isNew` to read. */
export const TIMESTAMP = { input: interpolate('plantimestamp()'), lifecycle: FROZEN };
