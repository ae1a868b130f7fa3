import { NodeRole } from '../../model/enums';
import { RollRecord } from '../../state/metadata';
import { stemOf } from '../addresses';
import { at, listOf } from '../json';
import { Change } from './change';
import { Plan } from './plan';

export interface Member {
  readonly name: string;
  readonly role: NodeRole;
  readonly group: string;
}

/** One cluster's part of a plan. */
export interface ClusterPlan {
  readonly id: string;
  readonly stem: string;
  /** Left out for a new cluster. */
  readonly before?: RollRecord;
  /** Left out for a cluster that is destroyed. */
  readonly after?: RollRecord;
  /** The IDs of the clusters that the same plan creates. */
  readonly newSiblings: string[];
  readonly changes: Change[];
  readonly find: (type: string, name: string) => Change | undefined;
}

export function clustersOf(plan: Plan): ClusterPlan[] {
  const records = plan.changes.flatMap(({ type, name, before, after }) => {
    const id = type === 'terraform_data' ? /^_?([a-z0-9-]+)_roll$/.exec(name)?.[1] : undefined;
    const [old, next] = [recordOf(before.input), recordOf(after.input)];
    return id !== undefined && (old ?? next) ? { id, before: old, after: next } : [];
  });
  return records.map((record) => {
    const stem = stemOf(record.id);
    const changes = plan.changes.filter(({ name }) => name.startsWith(stem));
    const byAddress = new Map(changes.map((change) => [`${change.type}.${change.name}`, change]));
    const newSiblings = records.filter(({ id, before }) => !before && id !== record.id).map(({ id }) => id);
    return { ...record, stem, newSiblings, changes, find: (type, name) => byAddress.get(`${type}.${name}`) };
  });
}

function recordOf(input: unknown): RollRecord | undefined {
  const groups = listOf(at(input, 'groups'));
  const valid = groups.length > 0 && groups.every((group) => Array.isArray(at(group, 'nodes')));
  return valid ? (input as RollRecord) : undefined;
}

export const membersOf = (record: RollRecord | undefined): Member[] =>
  (record?.groups ?? []).flatMap(({ id, role, nodes }) => nodes.map((name) => ({ name, role, group: id })));
