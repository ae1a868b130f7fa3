import { ClusterOptions } from '../model/cluster-options';
import { CONTROL_PLANE_GROUP, DEFAULTS } from '../model/defaults';
import { NodeRole } from '../model/enums';
import { NodeGroupOptions } from '../model/node-options';
import { formatName } from '../contract/identity';
import { minorOf } from '../talos/versions';
import { Family, familyOf } from '../util/ip';
import { joinPath } from '../util/problem';
import { GroupMember, nodeSpec } from './node';
import { asLabel } from './props/names';
import { ClusterSpec, GroupSpec } from './types';

function familiesOf(options: ClusterOptions): Family[] {
  const ranges = options.podCidrs ?? options.serviceCidrs;
  if (ranges) return ranges.map(familyOf);
  const { network, nodes, overrides } = options.controlPlane ?? {};
  const first = Object.values(nodes ?? overrides ?? {})[0];
  const { cidr, ipv6Cidr } = (network ?? options.network ?? first?.network)?._options ?? {};
  if (!ipv6Cidr) return [4];
  return cidr ? [4, 6] : [6];
}

export function clusterSpec(id: string, options: ClusterOptions): ClusterSpec {
  const families = familiesOf(options);
  return {
    id,
    prefix: asLabel(options.clusterName ?? id),
    options,
    kubernetesVersion: options.kubernetesVersion ?? DEFAULTS.kubernetesVersion,
    contract: minorOf(options.configContract ?? DEFAULTS.configContract),
    hosts: options.hosts?.length ? options.hosts : [DEFAULTS.host],
    podCidrs: options.podCidrs ?? families.map((family) => DEFAULTS.podCidrs[family]),
    serviceCidrs: options.serviceCidrs ?? families.map((family) => DEFAULTS.serviceCidrs[family]),
    safetyChecks: options.safetyChecks ?? true,
    healthTimeoutMinutes: options.healthTimeoutMinutes ?? DEFAULTS.healthTimeoutMinutes,
  };
}

export const groupPath = (id: string): string => (id === CONTROL_PLANE_GROUP ? 'controlPlane' : `workers.${id}`);

function membersOf(cluster: ClusterSpec, { id, path, role, options }: Omit<GroupSpec, 'nodes'>): GroupMember[] {
  if (options.nodes) {
    return Object.entries(options.nodes).map(([name, own]) => ({ name, path: joinPath(path, 'nodes', name), own }));
  }
  const count = options.count ?? (role === NodeRole.CONTROL_PLANE ? DEFAULTS.controlPlanes : 1);
  const slots = options.slots ?? Array.from({ length: count }, (_, index) => index + 1);
  return [...slots]
    .sort((a, b) => a - b)
    .map((slot) => ({
      name: formatName(options.nameFormat ?? `${cluster.prefix}-${asLabel(id)}-%d`, slot),
      path: joinPath(path, 'overrides', String(slot)),
      slot,
      own: options.overrides?.[slot] ?? {},
    }));
}

/** The round-robin over hosts goes on from `earlier` groups, so that small groups do not pile up on the first host. */
export function groupSpec(
  cluster: ClusterSpec,
  id: string,
  options: NodeGroupOptions,
  earlier: GroupSpec[],
): GroupSpec {
  const role = id === CONTROL_PLANE_GROUP ? NodeRole.CONTROL_PLANE : NodeRole.WORKER;
  const maxUnavailable = role === NodeRole.CONTROL_PLANE ? 1 : (options.maxUnavailable ?? 1);
  const group = { id, path: groupPath(id), role, options, maxUnavailable };
  const placed = earlier.reduce((sum, { nodes }) => sum + nodes.length, 0);
  const nodes = membersOf(cluster, group).map((member, index) => nodeSpec(cluster, group, member, placed + index));
  return { ...group, nodes };
}
