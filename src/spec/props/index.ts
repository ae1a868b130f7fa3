// Shape and spelling. Each function takes whatever the user passed, and returns a copy in clean spelling without the
// bad values, so that planning can go on and one error can list every mistake.

import { ClusterOptions } from '../../model/cluster-options';
import { ConfigPatch } from '../../model/config-patch';
import { FileImageProps, TalosImageProps, TemplateImageProps } from '../../model/image';
import { NodeGroupOptions } from '../../model/node-options';
import { applyRule, Rule } from '../../schema/rule';
import { Checked, Problem } from '../../util/problem';
import { cluster } from './cluster';
import { group, lostGroup } from './group';
import { extensions, factoryImage, fileImage, STAND_INS, templateImage } from './image';
import { patches } from './machine';
import { id } from './names';

export { address, cidr } from './network';
export { isRecord, list, map } from '../../schema/values';
export { nearest } from '../../util/nearest';
export { id } from './names';
export { applyRule, Flaw, noToken as literal, refine, report } from '../../schema/rule';
export type { Context, Rule } from '../../schema/rule';
export { anything, boolean, integer, matching, nonEmptyString, oneOf, string } from '../../schema/values';
export { required, struct } from '../../schema/struct';
export type { Fields } from '../../schema/struct';
export { httpUrl } from './urls';

function cleanStruct<T extends object>(rule: Rule<T>, path: string, given: unknown, standIn: T) {
  const { value, problems } = applyRule(rule, path, given ?? {});
  return { value: value ?? standIn, problems };
}

function cleanList<T>(rule: Rule<T[]>, path: string, given: unknown): Checked<T[]> {
  const { value = [], problems } = applyRule(rule, path, given ?? []);
  return { value, problems };
}

export const cleanId = (path: string, given: unknown): Problem[] => applyRule(id, path, given).problems;

export const cleanClusterOptions = (props: unknown): Checked<ClusterOptions> => cleanStruct(cluster, '', props, {});

export const cleanGroupOptions = (path: string, options: unknown): Checked<NodeGroupOptions> =>
  cleanStruct(group, path, options, lostGroup());

export const cleanImageProps = (props: unknown): Checked<TalosImageProps> =>
  cleanStruct(factoryImage, '', props, STAND_INS.factory);

export const cleanFileImageProps = (props: unknown): Checked<FileImageProps> =>
  cleanStruct(fileImage, '', props, STAND_INS.file);

export const cleanTemplateImageProps = (props: unknown): Checked<TemplateImageProps> =>
  cleanStruct(templateImage, '', props, STAND_INS.template);

export const cleanExtensions = (path: string, given: unknown): Checked<string[]> => cleanList(extensions, path, given);

/** Checks that each item is a `ConfigPatch`, not what it holds. */
export const cleanPatches = (path: string, given: unknown): Checked<ConfigPatch[]> => cleanList(patches, path, given);
