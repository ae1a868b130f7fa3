import { TerraformProvider } from 'cdktf';
import { Construct } from 'constructs';
import type { VirtualEnvironmentVmConfig } from '../../../.gen/providers/proxmox/virtual-environment-vm';
import { ClusterSpec, ImageSpec, NodeSpec } from '../../spec/types';
import { logicalId, Names } from '../../state/addresses';
import { Attributes, interpolate } from '../syntax';
import { completed, Rendered } from './cluster';
import { LeanResource } from './lean';
import { Placement, vmConfig } from './vm-body';
import { markRestarts } from './vm-restart';

export interface NodeVmProps {
  readonly cluster: ClusterSpec;
  readonly plan: NodeSpec;
  /** An add-on may change the image later, but not how it boots. */
  readonly image: ImageSpec;
  readonly address: string;
  readonly names: Names;
  readonly provider?: TerraformProvider;
  readonly rendered: Rendered;
}

const varies = (byHost: Record<string, string>): boolean => new Set(Object.values(byHost)).size > 1;

function placementOf({ plan, address, names }: NodeVmProps): Placement {
  const host = `${names.local('hosts')}["${plan.name}"]`;
  const onHost = (key: 'bridges' | 'datastores') =>
    varies(plan[key])
      ? interpolate(`${names.node(plan.name).byHost}.${key}[${host}]`)
      : String(plan[key][plan.firstHost]);
  return {
    address,
    host: plan.hosts.length > 1 ? interpolate(host) : plan.firstHost,
    bridge: onHost('bridges'),
    datastore: onHost('datastores'),
    bootFile: interpolate(`${names.local('boot_files')}["${plan.name}"]`),
  };
}

export class NodeVm extends LeanResource<VirtualEnvironmentVmConfig> {
  public constructor(
    scope: Construct,
    id: string,
    private readonly props: NodeVmProps,
  ) {
    const { cluster, plan, image, names, provider } = props;
    super(scope, id, names.node(plan.name).vm, vmConfig(cluster, plan, image, placementOf(props)), provider);
  }

  public override toTerraform(): Attributes {
    const { plan, address, names, rendered } = this.props;
    const { bridges, datastores } = plan;
    const own = names.node(plan.name);
    const { body, fragment } = completed(this, super.toTerraform(), rendered);
    const locals: Attributes = {};
    if (varies(bridges) || varies(datastores)) locals[logicalId(own.byHost)] = { bridges, datastores };
    markRestarts(body, plan, address, names, locals);
    return { ...fragment, locals };
  }
}
