import { wasDropped } from '../input/dropped';
import { joinPath } from '../problem';
import { At, ClusterPlan, GroupPlan, NodePlan } from '../types';
import { inDoubt, sizeInDoubt } from './sources';

/** A value that only one owner may have. */
export interface Claim extends At<string | number> {
  /** For a sentence, such as "VM ID". */
  readonly kind: string;
  /** Where the value must be unique. Two claims clash if they share a key. */
  readonly keys: string[];
  readonly cluster: ClusterPlan;
  readonly node?: NodePlan;
}

/** The places in which a cluster's values must be unique. */
export interface Scopes {
  readonly cluster: string;
  /** One Proxmox cluster. */
  readonly site: string;
}

const linkOf = ({ site }: Scopes, bridge: string, vlanId = 0): string => `${site} ${bridge} ${vlanId}`;

/** Two clusters on different bridges or VLANs may use the same addresses. */
function linksOf(scopes: Scopes, node: NodePlan): string[] {
  if (inDoubt(node.layers, 'bridge', 'vlanId')) return [];
  return [...new Set(Object.values(node.bridges))].map((bridge) => linkOf(scopes, bridge, node.vlanId));
}

export function clusterClaims(cluster: ClusterPlan, controlPlane: GroupPlan | undefined, scopes: Scopes): Claim[] {
  const { id, prefix, options } = cluster;
  const claims: Claim[] = [{ kind: 'ID', path: 'id', value: id, keys: [`id ${id}`], cluster }];
  if (!wasDropped(options, 'clusterName')) {
    const path = options.clusterName === undefined ? 'id' : 'clusterName';
    claims.push({ kind: 'name', path, value: prefix, keys: [`prefix ${scopes.site} ${prefix}`], cluster });
  }
  if (options.vip !== undefined) {
    const links = new Set(controlPlane?.nodes.flatMap((node) => linksOf(scopes, node)));
    const keys = [scopes.cluster, ...links].map((scope) => `address ${scope} ${options.vip}`);
    claims.push({ kind: 'VIP', path: 'vip', value: options.vip, keys, cluster });
  }
  return claims;
}

export const groupClaim = (cluster: ClusterPlan, { id, path }: GroupPlan, scopes: Scopes): Claim => ({
  kind: 'group ID',
  path,
  value: id,
  keys: [`group ${scopes.cluster} ${id}`],
  cluster,
});

/** The name is first. */
export function nodeClaims(cluster: ClusterPlan, group: GroupPlan, node: NodePlan, scopes: Scopes): Claim[] {
  const claims: Claim[] = [];
  const claim = (kind: string, at: At<string | number> | undefined, within: string[]): void => {
    if (at) claims.push({ kind, ...at, keys: within.map((scope) => `${kind} ${scope} ${at.value}`), cluster, node });
  };
  const links = linksOf(scopes, node);
  const namePath = node.slot === undefined ? node.path : joinPath(group.path, group.options.nameFormat && 'nameFormat');
  claim('name', { path: namePath, value: node.name }, [scopes.site]);

  const hostname = { path: node.options.hostname ? joinPath(node.path, 'hostname') : namePath, value: node.hostname };
  // Kubernetes knows a node by its hostname up to the first dot.
  const inCluster = `hostname ${scopes.cluster} ${node.hostname.split('.', 1)[0]}`;
  const keys = [inCluster, ...links.map((link) => `hostname ${link} ${node.hostname}`)];
  claims.push({ kind: 'hostname', ...hostname, keys, cluster, node });

  // A stand-in for a refused count has nodes that the user never asked for.
  if (node.slot !== undefined && sizeInDoubt(group)) return claims;
  const counted = (key: string, at?: At<string | number>) => (wasDropped(node.options, key) ? undefined : at);
  claim('VM ID', counted('vmId', node.vmId), [scopes.site]);
  claim('MAC', counted('macAddress', node.macAddress), [scopes.site]);
  claim('address', counted('address', node.address), [scopes.cluster, ...links]);
  claim('address', counted('ipv6Address', node.ipv6Address), [scopes.cluster, ...links]);
  for (const { address, bridge, vlanId } of node.extraNics) claim('address', address, [linkOf(scopes, bridge, vlanId)]);
  return claims;
}
