import { NodeRole } from '../model/enums';
import { documentType, fieldOf, FieldType, isMap, isStruct, itemType } from '../talos/fields';
import { generatedDocuments } from '../talos/generated';
import { NEWEST_TALOS_MINOR } from '../talos/versions';
import { cached, field, isMapping, Mapping, nameOf } from '../util/data';
import { isUnknown, UNKNOWN } from '../util/tokens';
import { Change, Delete } from './changes';
import { MAIN } from './finding';
import { Erased, mergeDocuments } from './merge-values';

/** A machine config as far as the checks need it: its documents by kind and name. */
export type Config = ReadonlyMap<string, ReadonlyMap<string, Mapping>>;

export const mainOf = (config: Config): Mapping | undefined => config.get(MAIN)?.get('');

const NOT_FOUND = Symbol('not found');

function withoutItem(list: unknown, [key, value]: readonly [string, unknown]): unknown {
  if (!Array.isArray(list)) return NOT_FOUND;
  const found = list.findIndex((item) => nameOf(field(item, key)) === nameOf(value));
  if (found !== -1) return list.filter((_, i) => i !== found);
  const unsure = isUnknown(value) || list.some((item) => isUnknown(item) || isUnknown(field(item, key)));
  return unsure ? list : NOT_FOUND;
}

/** A field of a struct can be deleted while unset, if the struct is there. A key of a map must be there itself. */
function without(value: unknown, type: FieldType, { path, selector }: Delete): unknown {
  const [step, ...rest] = path;
  if (isUnknown(value) || isUnknown(step)) return value;
  if (type === 'any') return isMapping(value) ? without(value, '{any}', { path, selector }) : value;
  if (typeof step !== 'string') return selector && rest.length === 0 ? withoutItem(value, selector) : value;
  if (!isMapping(value)) return NOT_FOUND;
  const known = isStruct(type) ? fieldOf(type, step, NEWEST_TALOS_MINOR) : undefined;
  // The check of names reports this, unless the user allowed it.
  if (!known && !isMap(type)) return value;
  const missing = () => (Object.keys(value).some(isUnknown) ? value : NOT_FOUND);
  if (rest.length === 0) {
    if (!Object.hasOwn(value, step)) return known ? value : missing();
    return Object.fromEntries(Object.entries(value).filter(([key]) => key !== step));
  }
  const child = field(value, step) ?? (known?.always ? {} : undefined);
  const result = without(child, known?.type ?? itemType(type), { path: rest, selector });
  if (result === child) return value;
  return result === NOT_FOUND ? missing() : { ...value, [step]: result };
}

/** A delete that found nothing. Talos fails on it, unless the whole document is missing. */
export interface Miss {
  readonly change: Change;
  readonly delete: Delete;
  readonly noDocument: boolean;
}

export interface Applied {
  readonly config: Config;
  readonly misses: Miss[];
  readonly erased: (Erased & { readonly change: Change })[];
}

export function apply(before: Config, changes: Change[]): Applied {
  const touched = new Map<string, Map<string, Mapping>>();
  const misses: Miss[] = [];
  const erased: Applied['erased'] = [];
  for (const change of changes) {
    const { kind, name, body } = change;
    const documents = cached(touched, kind, () => new Map(before.get(kind)));
    for (const directive of change.deletes) {
      const document = documents.get(name);
      const result =
        document && directive.path.length > 0 ? without(document, documentType(kind), directive) : undefined;
      if (!document || result === NOT_FOUND) misses.push({ change, delete: directive, noDocument: !document });
      else if (isMapping(result)) documents.set(name, result);
      else if (kind !== MAIN) documents.delete(name);
    }
    if (!body) continue;
    const earlier = documents.get(name);
    const merged = earlier && mergeDocuments(kind, earlier, body);
    documents.set(name, merged?.document ?? body);
    erased.push(...(merged?.erased ?? []).map((each) => ({ ...each, change })));
  }
  return { config: new Map([...before, ...touched]), misses, erased };
}

/** The changes alone as one object: the main document's fields, and each other document by its kind and name. */
export function mergedPatches(changes: Change[]): Mapping {
  const { config } = apply(new Map(), changes);
  const others = [...config].flatMap(([kind, named]) =>
    kind === MAIN ? [] : [...named].map(([name, body]) => [name ? `${kind}/${name}` : kind, body]),
  );
  return { ...mainOf(config), ...Object.fromEntries(others) };
}

export function generatedConfig(contract: number, role: NodeRole): Config {
  const changes = generatedDocuments(contract, role).map((body, index) => {
    return { index, kind: nameOf(body.kind) || MAIN, name: nameOf(body.name), deletes: [], body };
  });
  return apply(new Map(), changes).config;
}

/**
 * The library's documents with most values hidden, since some, such as a node's address, are not known yet. Where a
 * volume lies is known, and the same on all nodes of a group.
 */
export function outline(value: unknown, key = '', depth = 0): unknown {
  if (key === 'provisioning' && depth === 1) return value;
  if (Array.isArray(value)) return value.length > 0 ? [UNKNOWN] : [];
  if (isMapping(value) && !isUnknown(value)) {
    const entries = Object.entries(value).filter(([, item]) => item !== undefined);
    return Object.fromEntries(entries.map(([name, item]) => [name, outline(item, name, depth + 1)]));
  }
  const kept =
    typeof value === 'boolean' || key === '$patch' || (depth === 1 && ['kind', 'name', 'auto'].includes(key));
  return kept ? value : UNKNOWN;
}
