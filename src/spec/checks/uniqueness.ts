import { wasDropped } from '../../schema/rule';
import { At, joinPath, Problem } from '../../util/problem';
import { MAX_NODES, sizeOf, tooManyNodes } from '../props/group';
import { ClusterSpec, GroupSpec, isControlPlane, NodeSpec } from '../types';
import { inDoubt, sizeInDoubt } from './in-doubt';

/** A value that only one owner may have. */
interface Unique extends At<string | number> {
  /** For a sentence, such as "VM ID". */
  readonly kind: string;
  /** Where the value must be unique. Two values clash if they share a key. */
  readonly keys: string[];
  readonly cluster: ClusterSpec;
  readonly node?: NodeSpec;
}

/** The places in which a cluster's values must be unique. */
interface Scopes {
  readonly cluster: string;
  /** The alias of the Proxmox provider, which stands for one Proxmox cluster. */
  readonly proxmox: string;
}

const segmentOf = ({ proxmox }: Scopes, bridge: string, vlanId = 0): string => `${proxmox} ${bridge} ${vlanId}`;

/** Two clusters on different bridges or VLANs may use the same addresses. */
function segmentsOf(scopes: Scopes, node: NodeSpec): string[] {
  if (inDoubt(node.layers, 'bridge', 'vlanId')) return [];
  return [...new Set(Object.values(node.bridges))].map((bridge) => segmentOf(scopes, bridge, node.vlanId));
}

function valuesOfCluster(cluster: ClusterSpec, controlPlane: GroupSpec | undefined, scopes: Scopes): Unique[] {
  const { id, prefix, options } = cluster;
  const values: Unique[] = [{ kind: 'ID', path: 'id', value: id, keys: [`id ${id}`], cluster }];
  if (!wasDropped(options, 'clusterName')) {
    const path = options.clusterName === undefined ? 'id' : 'clusterName';
    values.push({ kind: 'name', path, value: prefix, keys: [`prefix ${scopes.proxmox} ${prefix}`], cluster });
  }
  if (options.vip !== undefined) {
    const segments = new Set(controlPlane?.nodes.flatMap((node) => segmentsOf(scopes, node)));
    const keys = [scopes.cluster, ...segments].map((scope) => `address ${scope} ${options.vip}`);
    values.push({ kind: 'VIP', path: 'vip', value: options.vip, keys, cluster });
  }
  return values;
}

const valueOfGroup = (cluster: ClusterSpec, { id, path }: GroupSpec, scopes: Scopes): Unique => ({
  kind: 'group ID',
  path,
  value: id,
  keys: [`group ${scopes.cluster} ${id}`],
  cluster,
});

/** The node's name comes first in the list. */
function valuesOfNode(cluster: ClusterSpec, group: GroupSpec, node: NodeSpec, scopes: Scopes): Unique[] {
  const values: Unique[] = [];
  const add = (kind: string, at: At<string | number> | undefined, within: string[]): void => {
    if (at) values.push({ kind, ...at, keys: within.map((scope) => `${kind} ${scope} ${at.value}`), cluster, node });
  };
  const segments = segmentsOf(scopes, node);
  const namePath = node.slot === undefined ? node.path : joinPath(group.path, group.options.nameFormat && 'nameFormat');
  add('name', { path: namePath, value: node.name }, [scopes.proxmox]);

  const hostname = { path: node.options.hostname ? joinPath(node.path, 'hostname') : namePath, value: node.hostname };
  // Kubernetes knows a node by its hostname up to the first dot.
  const inCluster = `hostname ${scopes.cluster} ${node.hostname.split('.', 1)[0]}`;
  const keys = [inCluster, ...segments.map((segment) => `hostname ${segment} ${node.hostname}`)];
  values.push({ kind: 'hostname', ...hostname, keys, cluster, node });

  // If `count` was refused, these nodes come from its default, so their numbers are not the user's.
  if (node.slot !== undefined && sizeInDoubt(group)) return values;
  const counted = (key: string, at?: At<string | number>) => (wasDropped(node.options, key) ? undefined : at);
  add('VM ID', counted('vmId', node.vmId), [scopes.proxmox]);
  add('MAC', counted('macAddress', node.macAddress), [scopes.proxmox]);
  add('address', counted('address', node.address), [scopes.cluster, ...segments]);
  add('address', counted('ipv6Address', node.ipv6Address), [scopes.cluster, ...segments]);
  for (const { address, bridge, vlanId } of node.extraNics)
    add('address', address, [segmentOf(scopes, bridge, vlanId)]);
  return values;
}

function describe(other: Unique, from: ClusterSpec): string {
  const elsewhere = other.cluster === from ? '' : `cluster ${other.cluster.id}`;
  const where = [elsewhere, other.path].filter(Boolean).join(', ');
  if (other.node) return `the ${other.kind} of ${other.kind === 'name' ? 'another node' : other.node.name} (${where})`;
  if (other.kind === 'group ID') return 'the ID of another group';
  return `the ${other.kind} of ${other.kind === 'ID' ? 'another cluster in this stack' : elsewhere || 'the cluster'}`;
}

/** The `first…` value that the user wrote at `path`, if the node's value is counted from one. */
function firstAt({ layers }: NodeSpec, path: string): unknown {
  if (!/\.first[A-Z]\w+$/.test(path)) return undefined;
  const layer = layers.filter((each) => each.path === '' || path.startsWith(`${each.path}.`)).at(-1);
  const keys = path.slice(layer?.path ? layer.path.length + 1 : 0).split('.');
  if (keys[0] === 'nicAddresses') return undefined;
  return keys.reduce<unknown>((value, key) => (value as Record<string, unknown> | undefined)?.[key], layer?.value);
}

function clash(unique: Unique, other: Unique): Problem {
  const { path, node, kind, value } = unique;
  const first = node && firstAt(node, path);
  const taken = describe(other, unique.cluster);
  const scoped = 'use another ID for the newer one: one with a capital, such as Cluster, counts with its path';
  const fix = kind === 'ID' ? scoped : `use another ${kind}`;
  if (first === undefined) return { code: 'duplicate', path, value, reason: `is also ${taken}`, fix };
  const isInherited = path === other.path && unique.cluster === other.cluster;
  return {
    code: 'duplicate',
    path,
    value: first,
    reason: `gives ${node?.name} the ${kind} ${value}, which is also ${taken}`,
    fix: isInherited ? 'set it on each group, with a start of its own' : 'start where the whole group finds room',
  };
}

/**
 * The names, IDs and addresses that the clusters of one stack use. Each Proxmox cluster has its own VM IDs, names and
 * networks, and `proxmox` tells them apart. A token clashes only with the same token.
 */
export class UniqueValues {
  private readonly taken = new Map<string, Unique>();
  private readonly indexes = new Map<ClusterSpec, number>();
  private total = 0;

  /** Reports clashes and exceeded limits, and records nothing. */
  public check(cluster: ClusterSpec, groups: GroupSpec[], proxmox = ''): Problem[] {
    return [...this.collect(cluster, groups, proxmox).problems, ...this.checkLimit(groups)];
  }

  /** Records the values, once the whole change is accepted. */
  public take(cluster: ClusterSpec, groups: GroupSpec[], proxmox = ''): void {
    for (const [key, unique] of this.collect(cluster, groups, proxmox).values) this.taken.set(key, unique);
    if (!this.indexes.has(cluster)) this.indexes.set(cluster, this.indexes.size);
    this.total += countNodes(groups);
  }

  private checkLimit(groups: GroupSpec[]): Problem[] {
    let total = this.total;
    const last = groups.find(({ nodes }) => (total += nodes.length) > MAX_NODES);
    if (!last) return [];
    const { key, size } = sizeOf(last.options, last.nodes.length);
    return [tooManyNodes(joinPath(last.path, key), total, key === 'count' ? size : undefined)];
  }

  private collect(cluster: ClusterSpec, groups: GroupSpec[], proxmox: string) {
    const values = new Map<string, Unique>();
    const problems = new Map<string, Problem>();
    const scopes: Scopes = { cluster: `#${this.indexes.get(cluster) ?? this.indexes.size}`, proxmox };

    const isFree = (unique: Unique): boolean => {
      let other: Unique | undefined;
      for (const key of unique.keys) other ??= values.get(key) ?? this.taken.get(key);
      if (other === undefined) for (const key of unique.keys) values.set(key, unique);
      // One problem for a prop, however many of its nodes clash.
      else if (!problems.has(unique.path)) problems.set(unique.path, clash(unique, other));
      return other === undefined;
    };

    // A second cluster, group or node of one name would clash in all that is derived from that name.
    const controlPlane = groups.find(isControlPlane);
    const own = this.indexes.has(cluster) ? [] : valuesOfCluster(cluster, controlPlane, scopes);
    const isRepeated = own.filter((unique) => !isFree(unique) && unique.kind !== 'VIP').length > 0;
    for (const group of isRepeated ? [] : groups) {
      if (!isFree(valueOfGroup(cluster, group, scopes))) continue;
      for (const node of group.nodes) {
        const [name, ...rest] = valuesOfNode(cluster, group, node, scopes);
        if (name && isFree(name)) rest.forEach(isFree);
      }
    }
    return { values, problems: [...problems.values()] };
  }
}

const countNodes = (groups: GroupSpec[]): number => groups.reduce((sum, { nodes }) => sum + nodes.length, 0);
