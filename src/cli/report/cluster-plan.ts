import { NodeRole } from '../../model/enums';
import { clusterIdOf, clusterNames, logicalId, Names } from '../../contract/addresses';
import { RollRecord } from '../../contract/metadata';
import { itemsOf, unique } from '../../util/data';
import { stateTagsOf } from '../observe/owner';
import { dig } from '../system/json';
import { Plan, ResourceChange } from '../system/plan';

export interface RollMember {
  readonly name: string;
  readonly role: NodeRole;
  readonly group: string;
}

/** One cluster's part of a plan. */
export interface ClusterPlan {
  readonly id: string;
  readonly names: Names;
  /** Left out for a new cluster. */
  readonly before?: RollRecord;
  /** Left out for a cluster that is destroyed. */
  readonly after?: RollRecord;
  /** In the order of the rollout, and then those that leave. */
  readonly members: RollMember[];
  /** The tags of this state's VMs. */
  readonly stateTags: string[];
  /** The IDs of the clusters that the same plan creates. */
  readonly newSiblings: string[];
  /** Only what the library made for this cluster. */
  readonly changes: ResourceChange[];
  /** The plan only shows where several applies lead. Each of those is judged by itself. */
  readonly inStages?: boolean;
  readonly find: (address: string) => ResourceChange | undefined;
}

export function clustersOf(plan: Plan): ClusterPlan[] {
  const byAddress = new Map(plan.changes.map((change) => [change.address, change]));
  const find = (address: string) => byAddress.get(address);
  const records = unique(plan.changes.flatMap(({ name }) => clusterIdOf(name) ?? [])).flatMap((id) => {
    const names = clusterNames(id);
    const [before, after] = (['before', 'after'] as const).map((side) => recordOf(find(names.roll)?.[side].input));
    const fixed = find(names.fixed)?.before.input;
    const stateTags = dig(fixed, 'podCidrs') === undefined ? [] : stateTagsOf(fixed);
    // A destroy that stopped halfway may have taken the record of the rollout, but the fixed one outlasts the VMs.
    return before || after || stateTags.length > 0 ? { id, names, before, after, stateTags, find } : [];
  });
  return records.map((cluster) => {
    const members = allMembers(plan, cluster);
    const newSiblings = records.filter(({ id, before, after }) => after && !before && id !== cluster.id);
    const changes = ownChanges(plan, cluster.names, members);
    return { ...cluster, members, changes, newSiblings: newSiblings.map(({ id }) => id) };
  });
}

function recordOf(input: unknown): RollRecord | undefined {
  const groups = itemsOf(dig(input, 'groups'));
  const valid = groups.length > 0 && groups.every((group) => Array.isArray(dig(group, 'nodes')));
  return valid ? (input as RollRecord) : undefined;
}

export const membersOf = (record: RollRecord | undefined): RollMember[] =>
  (record?.groups ?? []).flatMap(({ id, role, nodes }) => nodes.map((name) => ({ name, role, group: id })));

/** A removal that stopped halfway has already rewritten the record. Its node is still known by its own resources. */
function allMembers(plan: Plan, cluster: Omit<ClusterPlan, 'members' | 'changes' | 'newSiblings'>): RollMember[] {
  const { names, find, before, after } = cluster;
  const prefix = logicalId(names.node('').vm);
  const unrecorded = plan.changes.flatMap(({ name: id, address }): RollMember[] => {
    const name = id.slice(prefix.length);
    const own = names.node(name);
    if (![own.vm, own.machine].includes(address) || !find(names.record(name))) return [];
    const isWorker = dig(find(names.record(name))?.before, 'input', 'role') === NodeRole.WORKER;
    return [{ name, role: isWorker ? NodeRole.WORKER : NodeRole.CONTROL_PLANE, group: 'leaving' }];
  });
  const members = new Map<string, RollMember>();
  for (const member of [...membersOf(after), ...membersOf(before), ...unrecorded]) {
    if (!members.has(member.name)) members.set(member.name, member);
  }
  return [...members.values()];
}

/** A user's resource may start with the cluster's ID too, so only the library's whole addresses count. */
function ownChanges({ changes }: Plan, names: Names, members: RollMember[]): ResourceChange[] {
  const images = changes.flatMap(({ name, address }) => {
    const image = names.image(name.slice(names.part('').length));
    return image.schematic === address && /_image(_|$)/.test(name) ? image : [];
  });
  const tables = [names, ...images, ...members.map(({ name }) => names.node(name))];
  const addresses = new Set<unknown>(tables.flatMap((table) => Object.values(table)));
  return changes.filter(
    ({ type, name, address }) =>
      addresses.has(`${type}.${name}`) ||
      name.startsWith(names.addon('')) ||
      images.some(({ download }) => address.startsWith(download(''))),
  );
}
