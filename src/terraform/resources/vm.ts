import { TerraformProvider } from 'cdktf';
import { Construct } from 'constructs';
import type { VirtualEnvironmentVmConfig } from '../../../.gen/providers/proxmox/virtual-environment-vm';
import { keepsHardware } from '../../spec/hold';
import { ClusterSpec, ImageSpec, NodeSpec } from '../../spec/types';
import { logicalId } from '../../contract/addresses';
import { References } from '../references';
import { Attributes, interpolate } from '../syntax';
import { completed, Rendered } from './cluster';
import { LeanResource } from './lean';
import { VM_GUARDS } from './overrides';
import { Placement, vmConfig } from './vm-body';
import { holdVm } from './vm-hold';
import { markRestarts } from './vm-restart';

export interface NodeVmProps {
  readonly cluster: ClusterSpec;
  readonly node: NodeSpec;
  /** An add-on may change the image later, but not how it boots. */
  readonly image: ImageSpec;
  readonly references: References;
  readonly provider?: TerraformProvider;
  readonly rendered: Rendered;
}

const varies = (byHost: Record<string, string>): boolean => new Set(Object.values(byHost)).size > 1;

function placementOf({ node, references }: NodeVmProps): Placement {
  const { names, locals, safety } = references;
  const host = `${safety.hosts}["${node.name}"]`;
  const onHost = (key: 'bridges' | 'datastores') =>
    varies(node[key])
      ? interpolate(`${names.node(node.name).byHost}.${key}[${host}]`)
      : String(node[key][node.firstHost]);
  return {
    address: references.address(node),
    host: node.hosts.length > 1 ? interpolate(host) : node.firstHost,
    bridge: onHost('bridges'),
    datastore: onHost('datastores'),
    bootFile: interpolate(`${locals.bootFiles}["${node.name}"]`),
  };
}

export class NodeVm extends LeanResource<VirtualEnvironmentVmConfig> {
  protected override readonly guards = VM_GUARDS;

  public constructor(
    scope: Construct,
    id: string,
    private readonly props: NodeVmProps,
  ) {
    const { cluster, node, image, references, provider } = props;
    const { names } = references;
    super(scope, id, names.node(node.name).vm, vmConfig(cluster, node, image, placementOf(props)), provider);
  }

  public override toTerraform(): Attributes {
    const { cluster, node, image, references, rendered } = this.props;
    const { bridges, datastores } = node;
    const own = references.names.node(node.name);
    const { body, fragment } = completed(this, super.toTerraform(), rendered);
    const locals: Attributes = {};
    if (varies(bridges) || varies(datastores)) locals[logicalId(own.byHost)] = { bridges, datastores };
    markRestarts(body, cluster, node, references, locals);
    if (keepsHardware(cluster, node)) holdVm(body, node, image, references, locals);
    return { ...fragment, locals };
  }
}
