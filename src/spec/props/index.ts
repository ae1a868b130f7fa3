// Shape and spelling. Each function takes whatever the user passed, and returns a copy in clean spelling without the
// bad values, so that planning can go on and one error can list every mistake.

import { ClusterOptions } from '../../model/cluster-options';
import { ConfigPatch } from '../../model/config-patch';
import { FileImageProps, TalosImageProps, TemplateImageProps } from '../../model/image';
import { NodeGroupOptions } from '../../model/node-options';
import { applyRule, Rule } from '../../schema/rule';
import { Checked, IsToken, Problem } from '../../util/problem';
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

function cleanStruct<T extends object>(rule: Rule<T>, path: string, given: unknown, isToken: IsToken, standIn: T) {
  const { value, problems } = applyRule(rule, path, given ?? {}, isToken);
  return { value: value ?? standIn, problems };
}

function cleanList<T>(rule: Rule<T[]>, path: string, given: unknown, isToken: IsToken): Checked<T[]> {
  const { value = [], problems } = applyRule(rule, path, given ?? [], isToken);
  return { value, problems };
}

const looksLikeToken: IsToken = (value) => typeof value === 'string' && value.includes('{TfToken[');

export const cleanId = (path: string, given: unknown): Problem[] => applyRule(id, path, given, looksLikeToken).problems;

export const cleanClusterOptions = (props: unknown, isToken: IsToken): Checked<ClusterOptions> =>
  cleanStruct(cluster, '', props, isToken, {});

export const cleanGroupOptions = (path: string, options: unknown, isToken: IsToken): Checked<NodeGroupOptions> =>
  cleanStruct(group, path, options, isToken, lostGroup());

export const cleanImageProps = (props: unknown, isToken: IsToken): Checked<TalosImageProps> =>
  cleanStruct(factoryImage, '', props, isToken, STAND_INS.factory);

export const cleanFileImageProps = (props: unknown, isToken: IsToken): Checked<FileImageProps> =>
  cleanStruct(fileImage, '', props, isToken, STAND_INS.file);

export const cleanTemplateImageProps = (props: unknown, isToken: IsToken): Checked<TemplateImageProps> =>
  cleanStruct(templateImage, '', props, isToken, STAND_INS.template);

export const cleanExtensions = (path: string, given: unknown, isToken: IsToken): Checked<string[]> =>
  cleanList(extensions, path, given, isToken);

/** Checks that each item is a `ConfigPatch`, not what it holds. */
export const cleanPatches = (path: string, given: unknown, isToken: IsToken): Checked<ConfigPatch[]> =>
  cleanList(patches, path, given, isToken);
