import { Resource as NullResource } from '@cdktf/provider-null/lib/resource';
import { Id as RandomId } from '@cdktf/provider-random/lib/id';
import { TerraformProvider, TerraformResource } from 'cdktf';
import { Construct } from 'constructs';
import type { MachineConfig } from '../../../.gen/providers/talos/machine';
import { MachineSecrets } from '../../../.gen/providers/talos/machine-secrets';
import { ClusterSpec } from '../../spec/types';
import { logicalId, Names } from '../../contract/addresses';
import { Blocks, overlay } from '../blocks';
import { asText } from '../escape';
import { acrossStacks } from '../references';
import { Attributes } from '../syntax';
import { LeanResource } from './lean';
import { MACHINE_GUARDS } from './overrides';

// The resources that are constructs, since users refer to them or override them.

/** The blocks of the cluster as it stands now. */
export type Rendered = () => Blocks;

type Fragment = { resource: Record<string, Record<string, Attributes>> } & Attributes;

/** Puts the graph's attributes under the resource's own, so that `addOverride` has the last word. */
export function completed(resource: TerraformResource, given: Attributes, rendered: Rendered) {
  const fragment = given as Fragment;
  const { terraformResourceType: type, friendlyUniqueId: id } = resource;
  const body = overlay(rendered().extensionOf(`${type}.${id}`), fragment.resource[type]?.[id]) as Attributes;
  return { body, fragment: { ...fragment, resource: { [type]: { [id]: body } } } };
}

/** A point in the deploy that other resources can wait for. */
export class Milestone extends NullResource {
  private entry?: string;

  public constructor(
    scope: Construct,
    id: string,
    address: string,
    private readonly rendered: Rendered,
  ) {
    super(scope, id);
    this.overrideLogicalId(logicalId(address));
  }

  public override get fqn(): string {
    return (this.entry ??= acrossStacks(super.fqn));
  }

  public override toTerraform(): Attributes {
    return completed(this, super.toTerraform(), this.rendered).fragment;
  }
}

export interface NodeMachineProps {
  readonly address: string;
  readonly nodeAddress: string;
  readonly provider?: TerraformProvider;
  readonly rendered: Rendered;
}

export class NodeMachine extends LeanResource<MachineConfig> {
  protected override readonly guards = MACHINE_GUARDS;
  private readonly rendered: Rendered;

  public constructor(scope: Construct, id: string, { address, nodeAddress, provider, rendered }: NodeMachineProps) {
    // Without the flag, a new Kubernetes version would reach each node as a config edit, unchecked.
    super(scope, id, address, { nodeAttribute: nodeAddress, ignoreKubernetesUpgradeDrift: true }, provider);
    this.rendered = rendered;
  }

  public override toTerraform(): Attributes {
    return completed(this, super.toTerraform(), this.rendered).fragment;
  }
}

export function createNameSuffix(scope: Construct, names: Names): void {
  new RandomId(scope, 'suffix', { byteLength: 4 }).overrideLogicalId(logicalId(names.suffix));
}

export function createSecrets(
  scope: Construct,
  names: Names,
  { contract, options }: ClusterSpec,
  { provider, file }: { provider?: TerraformProvider; file?: string },
): void {
  const secrets = new MachineSecrets(scope, 'secrets', {
    talosVersion: `v1.${contract}`,
    provider,
    // The provider makes new secrets when the version is lowered.
    lifecycle: { ignoreChanges: ['talos_version'], preventDestroy: options.deletionProtection || undefined },
  });
  secrets.overrideLogicalId(logicalId(names.secrets));
  if (file !== undefined) secrets.importFrom(asText(file));
}
