import { TerraformStack } from 'cdktf';
import { Construct } from 'constructs';
import { ConfigPatch } from '../model/config-patch';
import { NodeRole } from '../model/enums';
import { NodeGroupOptions } from '../model/node-options';
import { resolveNodes } from '../spec/resolve';
import { GroupSpec } from '../spec/types';
import { ClusterState, stateOf } from './private/cluster-state';
import type { TalosCluster } from './talos-cluster';
import { TalosNode } from './talos-node';

/** The settings of a group of workers. */
export interface NodeGroupProps extends NodeGroupOptions {
  /** The cluster that they join. It must be in the same stack. */
  readonly cluster: TalosCluster;
}

/** Nodes that share settings, and take their turn in a change together. `new NodeGroup` makes workers. */
export class NodeGroup extends Construct {
  /** The ID by which add-ons name the group; `cp` is the control plane. */
  public readonly groupId: string;
  /** What its nodes do. */
  public readonly role: NodeRole;
  /** Its nodes, in the order of the rollout. */
  public readonly nodes: TalosNode[];

  private readonly state: ClusterState;
  private readonly spec: GroupSpec;

  public constructor(scope: Construct, id: string, props: NodeGroupProps) {
    // Before super(), so that a refused group leaves nothing in the tree.
    const state = stateOf(props?.cluster, TerraformStack.of(scope));
    const { cluster, ...options } = props;
    // The groups in the cluster's props are in the blueprint before they have a construct. Any other group is new.
    const declared = state.blueprint.groups[state.nodeGroups.length];
    const spec = declared && declared.id === id ? declared : state.addWorkers(scope, id, options);
    super(scope, id);
    this.state = state;
    this.spec = spec;
    this.groupId = spec.id;
    this.role = spec.role;
    this.nodes = resolveNodes(state.blueprint, spec.nodes).value.map((node) => TalosNode._create(this, cluster, node));
    state.nodeGroups.push(this);
  }

  /** Adds a patch for the group's nodes. It comes after the cluster's patches, and before a node's. */
  public addPatch(patch: ConfigPatch): void {
    this.state.addPatch(`group_${this.groupId}`, patch, { nodes: this.spec.nodes, bareMetal: [] });
  }
}
