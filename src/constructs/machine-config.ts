import { TerraformStack, Token } from 'cdktf';
import { Construct } from 'constructs';
import { ConfigPatch } from '../model/config-patch';
import { NodeRole } from '../model/enums';
import { Touched } from '../spec/checks/change';
import { NodeSpec } from '../spec/types';
import { ClusterState, stateOf } from './private/cluster-state';
import { scopedId } from './private/ids';
import type { TalosCluster } from './talos-cluster';

/** The settings of a machine that joins the cluster without being one of its VMs. */
export interface MachineConfigProps {
  /** The cluster that it joins. It must be in the same stack. */
  readonly cluster: TalosCluster;
  /** What it does. */
  readonly role: NodeRole;
  /**
   * The machine's address. A control plane needs one, since health checks must list every etcd member.
   * @default - none; any number of workers can use the config
   */
  readonly address?: string;
  /**
   * Patches, applied after the cluster's.
   * @default - none
   */
  readonly patches?: ConfigPatch[];
  /** @internal */
  readonly _node?: NodeSpec;
}

/**
 * A Talos machine config. Each node has one. Made alone, it has the cluster's settings and patches and nothing of a
 * VM: it is for bare metal, to which you send it yourself.
 */
export class MachineConfig extends Construct {
  /** The rendered config. It is a secret. */
  public readonly yaml: string;

  private readonly state: ClusterState;
  private readonly layerKey: string;
  private readonly touched: Touched;

  public constructor(scope: Construct, id: string, props: MachineConfigProps) {
    // Before super(), so that a refused config leaves nothing in the tree.
    const node = props?._node;
    const state = node ? props.cluster._state : stateOf(props?.cluster, TerraformStack.of(scope));
    const { cluster, _node, ...options } = props;
    const touched = node ? { nodes: [node], bareMetal: [] } : state.addBareMetal(scope, id, options);
    super(scope, id);
    const { names } = state.references;
    this.state = state;
    this.touched = touched;
    this.layerKey = node ? `node_${node.name}` : `config_${scopedId(scope, id)}`;
    const source = node ? names.node(node.name).config : names.bareMetalConfig(scopedId(scope, id));
    this.yaml = Token.asString(state.references.secret(`${source}.machine_configuration`));
  }

  /** Adds a patch, which has the last word. */
  public addPatch(patch: ConfigPatch): void {
    this.state.addPatch(this.layerKey, patch, this.touched);
  }
}
