import { wasDropped } from '../../schema/rule';
import { At, joinPath, Problem } from '../../util/problem';
import { MAX_NODES, sizeOf, tooManyNodes } from '../props/group';
import { ClusterSpec, GroupSpec, isControlPlane, NodeSpec } from '../types';
import { checkPodRoom } from './cluster-ranges';
import { firstAt, inDoubt, sizeInDoubt } from './sources';

/** A value that only one owner may have. */
export interface Claim extends At<string | number> {
  /** For a sentence, such as "VM ID". */
  readonly kind: string;
  /** Where the value must be unique. Two claims clash if they share a key. */
  readonly keys: string[];
  readonly cluster: ClusterSpec;
  readonly node?: NodeSpec;
}

/** The places in which a cluster's values must be unique. */
export interface Scopes {
  readonly cluster: string;
  /** One Proxmox cluster. */
  readonly site: string;
}

const linkOf = ({ site }: Scopes, bridge: string, vlanId = 0): string => `${site} ${bridge} ${vlanId}`;

/** Two clusters on different bridges or VLANs may use the same addresses. */
function linksOf(scopes: Scopes, node: NodeSpec): string[] {
  if (inDoubt(node.layers, 'bridge', 'vlanId')) return [];
  return [...new Set(Object.values(node.bridges))].map((bridge) => linkOf(scopes, bridge, node.vlanId));
}

export function clusterClaims(cluster: ClusterSpec, controlPlane: GroupSpec | undefined, scopes: Scopes): Claim[] {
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

export const groupClaim = (cluster: ClusterSpec, { id, path }: GroupSpec, scopes: Scopes): Claim => ({
  kind: 'group ID',
  path,
  value: id,
  keys: [`group ${scopes.cluster} ${id}`],
  cluster,
});

/** The name is first. */
export function nodeClaims(cluster: ClusterSpec, group: GroupSpec, node: NodeSpec, scopes: Scopes): Claim[] {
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

function describe(other: Claim, from: ClusterSpec): string {
  const elsewhere = other.cluster === from ? '' : `cluster ${other.cluster.id}`;
  if (other.node)
    return `the ${other.kind} of ${other.kind === 'name' ? 'another node' : other.node.name} (${[elsewhere, other.path].filter(Boolean).join(', ')})`;
  if (other.kind === 'group ID') return 'the ID of another group';
  return `the ${other.kind} of ${other.kind === 'ID' ? 'another cluster in this stack' : elsewhere || 'the cluster'}`;
}

function clash(claim: Claim, other: Claim): Problem {
  const { path, node, kind, value } = claim;
  const first = node && firstAt(node, path);
  const taken = describe(other, claim.cluster);
  return first === undefined
    ? { code: 'duplicate', path, value, reason: `is also ${taken}`, fix: `use another ${kind}` }
    : {
        code: 'duplicate',
        path,
        value: first,
        reason: `gives ${node?.name} the ${kind} ${value}, which is also ${taken}`,
        fix:
          path === other.path && claim.cluster === other.cluster
            ? 'set it on each group, with a start of its own'
            : 'start where the whole group finds room',
      };
}

interface Survey {
  readonly claims: Map<string, Claim>;
  readonly problems: Problem[];
}

/**
 * What the clusters of one stack have taken. `site` tells Proxmox clusters apart, each of which has its own VM IDs,
 * names and networks. A token clashes only with itself.
 */
export class Claims {
  private readonly taken = new Map<string, Claim>();
  private readonly sizes = new Map<ClusterSpec, number>();
  private readonly indexes = new Map<ClusterSpec, number>();
  private total = 0;

  /** Changes nothing. */
  public check(cluster: ClusterSpec, groups: GroupSpec[], site = ''): Problem[] {
    const before = this.sizes.get(cluster) ?? 0;
    return [
      ...this.survey(cluster, groups, site).problems,
      ...this.checkLimit(groups),
      ...checkPodRoom(cluster, before, before + countNodes(groups)),
    ];
  }

  public take(cluster: ClusterSpec, groups: GroupSpec[], site = ''): void {
    for (const [key, claim] of this.survey(cluster, groups, site).claims) this.taken.set(key, claim);
    if (!this.indexes.has(cluster)) this.indexes.set(cluster, this.indexes.size);
    this.sizes.set(cluster, (this.sizes.get(cluster) ?? 0) + countNodes(groups));
    this.total += countNodes(groups);
  }

  private checkLimit(groups: GroupSpec[]): Problem[] {
    let total = this.total;
    const last = groups.find(({ nodes }) => (total += nodes.length) > MAX_NODES);
    if (!last) return [];
    const { key, size } = sizeOf(last.options, last.nodes.length);
    return [tooManyNodes(joinPath(last.path, key), total, key === 'count' ? size : undefined)];
  }

  private survey(cluster: ClusterSpec, groups: GroupSpec[], site: string): Survey {
    const claims = new Map<string, Claim>();
    const problems = new Map<string, Problem>();
    const scopes: Scopes = { cluster: `#${this.indexes.get(cluster) ?? this.indexes.size}`, site };

    const isFree = (claim: Claim): boolean => {
      let other: Claim | undefined;
      for (const key of claim.keys) other ??= claims.get(key) ?? this.taken.get(key);
      if (other === undefined) for (const key of claim.keys) claims.set(key, claim);
      // One problem for a prop, however many of its nodes clash.
      else if (!problems.has(claim.path)) problems.set(claim.path, clash(claim, other));
      return other === undefined;
    };

    // A second cluster, group or node of one name would clash in all that is derived from that name.
    const controlPlane = groups.find(isControlPlane);
    const own = this.indexes.has(cluster) ? [] : clusterClaims(cluster, controlPlane, scopes);
    const isTwin = own.filter((claim) => !isFree(claim) && claim.kind !== 'VIP').length > 0;
    for (const group of isTwin ? [] : groups) {
      if (!isFree(groupClaim(cluster, group, scopes))) continue;
      for (const node of group.nodes) {
        const [name, ...rest] = nodeClaims(cluster, group, node, scopes);
        if (name && isFree(name)) rest.forEach(isFree);
      }
    }
    return { claims, problems: [...problems.values()] };
  }
}

const countNodes = (groups: GroupSpec[]): number => groups.reduce((sum, { nodes }) => sum + nodes.length, 0);
