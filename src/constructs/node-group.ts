import { TerraformStack } from 'cdktf';
import { Construct } from 'constructs';
import { ConfigPatch } from '../model/config-patch';
import { NodeRole } from '../model/enums';
import { NodeGroupOptions } from '../model/node-options';
import { checkGroup } from '../spec/checks/group';
import { groupSpec } from '../spec/cluster';
import { cleanGroupOptions, cleanId } from '../spec/props';
import { resolveNodes } from '../spec/resolve';
import { GroupSpec } from '../spec/types';
import { claimsOf, ClusterState, stateOf } from './cluster-state';
import { takenId } from './report';
import type { TalosCluster } from './talos-cluster';
import { TalosNode } from './talos-node';

/** The settings of a group of workers. */
export interface NodeGroupProps extends NodeGroupOptions {
  /** The cluster that they join. It must be in the same stack. */
  readonly cluster: TalosCluster;
  /** @internal */
  readonly _plan?: GroupSpec;
}

function addWorkers(state: ClusterState, scope: Construct, id: string, given: NodeGroupOptions): GroupSpec {
  const { blueprint, stack } = state;
  const { cluster, groups } = blueprint;
  const site = state.providers.proxmox?.alias;
  const options = cleanGroupOptions(`workers.${String(id)}`, given);
  const plan = groupSpec(cluster, String(id), options.value, groups);
  state.change({ ...blueprint, groups: [...groups, plan] }, { nodes: plan.nodes, bareMetal: [] }, [
    ...cleanId('id', id),
    ...(groups.some((group) => group.id === id) ? [] : takenId(scope, id)),
    ...options.problems,
    ...checkGroup(cluster, plan),
    ...claimsOf(stack).check(cluster, [plan], site),
  ]);
  claimsOf(stack).take(cluster, [plan], site);
  return plan;
}

/** Nodes that share settings and roll together. `new NodeGroup` makes workers. */
export class NodeGroup extends Construct {
  /** The ID by which add-ons name the group; `cp` is the control plane. */
  public readonly groupId: string;
  /** What its nodes do. */
  public readonly role: NodeRole;
  /** Its nodes, in the order of the roll. */
  public readonly nodes: TalosNode[];

  private readonly state: ClusterState;
  private readonly plan: GroupSpec;

  public constructor(scope: Construct, id: string, props: NodeGroupProps) {
    // Before super(), so that a refused group leaves nothing in the tree.
    const state = stateOf(props?.cluster, TerraformStack.of(scope));
    const { cluster, _plan, ...options } = props;
    const plan = _plan ?? addWorkers(state, scope, id, options);
    super(scope, id);
    this.state = state;
    this.plan = plan;
    this.groupId = plan.id;
    this.role = plan.role;
    this.nodes = resolveNodes(state.blueprint, plan.nodes).value.map((node) => TalosNode._create(this, cluster, node));
    cluster._groups.push(this);
  }

  /** Adds a patch for the group's nodes. It comes after the cluster's patches, and before a node's. */
  public addPatch(patch: ConfigPatch): void {
    this.state.addPatch(`group_${this.groupId}`, patch, { nodes: this.plan.nodes, bareMetal: [] });
  }
}
