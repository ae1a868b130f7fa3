// Checks the type and form of each prop on its own. A `clean…` function takes whatever the user passed, and returns a
// normalized copy without the bad values, so that the later checks can run and one error can list every mistake.

import { ClusterOptions } from '../../model/cluster-options';
import { ConfigPatch } from '../../model/config-patch';
import { NodeGroupOptions } from '../../model/node-options';
import { applyRule, Rule } from '../../schema/rule';
import { Checked, Problem } from '../../util/problem';
import { cluster } from './cluster';
import { group, lostGroup } from './group';
import { patches } from './machine';
import { id } from './names';

export { address, cidr } from './network';
export { isRecord, list, map } from '../../schema/values';
export { nearest } from '../../util/nearest';
export { groupId, id } from './names';
export { applyRule, Flaw, noToken as literal, refine, report } from '../../schema/rule';
export type { Context, Rule } from '../../schema/rule';
export { anything, boolean, integer, matching, nonEmptyString, oneOf, string } from '../../schema/values';
export { required, struct } from '../../schema/struct';
export type { Fields } from '../../schema/struct';
export { httpUrl } from './urls';

function clean<T>(rule: Rule<T>, path: string, given: unknown, standIn: T): Checked<T> {
  const { value = standIn, problems } = applyRule(rule, path, given);
  return { value, problems };
}

export const cleanId = (path: string, given: unknown): Problem[] => applyRule(id, path, given).problems;

export const cleanClusterOptions = (props: unknown): Checked<ClusterOptions> => clean(cluster, '', props ?? {}, {});

export const cleanGroupOptions = (path: string, options: unknown): Checked<NodeGroupOptions> =>
  clean(group, path, options ?? {}, lostGroup());

/** Checks that each item is a `ConfigPatch`, not what it holds. */
export const cleanPatches = (path: string, given: unknown): Checked<ConfigPatch[]> =>
  clean(patches, path, given ?? [], []);
