import { CONTROL_PLANE_GROUP, DEFAULTS } from '../model/defaults';
import { NodeRole } from '../model/enums';
import { NodeGroupOptions } from '../model/node-options';
import { formatName } from './identity';
import { Member, planNode } from './node';
import { joinPath } from './problem';
import { ClusterPlan, GroupPlan } from './types';

export const groupPath = (id: string): string => (id === CONTROL_PLANE_GROUP ? 'controlPlane' : `workers.${id}`);

function membersOf(cluster: ClusterPlan, { id, path, role, options }: Omit<GroupPlan, 'nodes'>): Member[] {
  if (options.nodes) {
    return Object.entries(options.nodes).map(([name, own]) => ({ name, path: joinPath(path, 'nodes', name), own }));
  }
  const count = options.count ?? (role === NodeRole.CONTROL_PLANE ? DEFAULTS.controlPlanes : 1);
  const slots = options.slots ?? Array.from({ length: count }, (_, index) => index + 1);
  return [...slots]
    .sort((a, b) => a - b)
    .map((slot) => ({
      name: formatName(options.nameFormat ?? `${cluster.prefix}-${id}-%d`, slot),
      path: joinPath(path, 'overrides', String(slot)),
      slot,
      own: options.overrides?.[slot] ?? {},
    }));
}

/** The round-robin over hosts goes on from `earlier` groups, so that small groups do not pile up on the first host. */
export function planGroup(
  cluster: ClusterPlan,
  id: string,
  options: NodeGroupOptions,
  earlier: GroupPlan[],
): GroupPlan {
  const role = id === CONTROL_PLANE_GROUP ? NodeRole.CONTROL_PLANE : NodeRole.WORKER;
  const maxUnavailable = role === NodeRole.CONTROL_PLANE ? 1 : (options.maxUnavailable ?? 1);
  const group = { id, path: groupPath(id), role, options, maxUnavailable };
  const placed = earlier.reduce((sum, { nodes }) => sum + nodes.length, 0);
  const nodes = membersOf(cluster, group).map((member, index) => planNode(cluster, group, member, placed + index));
  return { ...group, nodes };
}
