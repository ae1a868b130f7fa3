import { MAX_NODES, sizeOf, tooManyNodes } from '../input/group';
import { isControlPlane } from '../node-facts';
import { IsToken, joinPath, Problem } from '../problem';
import { ClusterPlan, GroupPlan } from '../types';
import { Claim, clusterClaims, groupClaim, nodeClaims, Scopes } from './claim';
import { checkPodRoom } from './cluster-ranges';
import { firstAt } from './sources';

function describe(other: Claim, from: ClusterPlan): string {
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
  private readonly sizes = new Map<ClusterPlan, number>();
  private readonly indexes = new Map<ClusterPlan, number>();
  private total = 0;

  /** Changes nothing. */
  public check(cluster: ClusterPlan, groups: GroupPlan[], _isToken?: IsToken, site = ''): Problem[] {
    const before = this.sizes.get(cluster) ?? 0;
    return [
      ...this.survey(cluster, groups, site).problems,
      ...this.checkLimit(groups),
      ...checkPodRoom(cluster, before, before + countNodes(groups)),
    ];
  }

  public take(cluster: ClusterPlan, groups: GroupPlan[], _isToken?: IsToken, site = ''): void {
    for (const [key, claim] of this.survey(cluster, groups, site).claims) this.taken.set(key, claim);
    if (!this.indexes.has(cluster)) this.indexes.set(cluster, this.indexes.size);
    this.sizes.set(cluster, (this.sizes.get(cluster) ?? 0) + countNodes(groups));
    this.total += countNodes(groups);
  }

  private checkLimit(groups: GroupPlan[]): Problem[] {
    let total = this.total;
    const last = groups.find(({ nodes }) => (total += nodes.length) > MAX_NODES);
    if (!last) return [];
    const { key, size } = sizeOf(last.options, last.nodes.length);
    return [tooManyNodes(joinPath(last.path, key), total, key === 'count' ? size : undefined)];
  }

  private survey(cluster: ClusterPlan, groups: GroupPlan[], site: string): Survey {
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

const countNodes = (groups: GroupPlan[]): number => groups.reduce((sum, { nodes }) => sum + nodes.length, 0);
