// Talos's merge of one document into another, by the rules of the field table.
import { documentType, Field, fieldOf, FieldType, isMap, isStruct, itemType, MergeRule } from '../talos/fields';
import { NEWEST_TALOS_MINOR } from '../talos/versions';
import { field, isMapping, isSet, Mapping, nameOf } from '../util/data';
import { isUnknown, OPEN } from '../util/tokens';

/** A setting that is gone because a later document left it out. */
export interface Erased {
  /** Dotted, from the document. */
  readonly path: string;
  readonly value: unknown;
}

interface Place {
  readonly type: FieldType;
  readonly rule?: MergeRule;
  readonly path: string[];
  readonly erased: Erased[];
}

/** The provider merges with its own copy of Talos's types, whichever Talos the node runs. */
const declared = (type: FieldType, key: string): Field | undefined =>
  isStruct(type) ? fieldOf(type, key, NEWEST_TALOS_MINOR) : undefined;

function mergeMappings(left: Mapping, right: Mapping, { type, path, erased }: Place): Mapping {
  const mayHoldMore = Object.keys(right).some(isUnknown);
  const entries = Object.keys({ ...left, ...right }).flatMap((key): [string, unknown][] => {
    const [earlier, later, known] = [field(left, key), field(right, key), declared(type, key)];
    const inner = known?.type ?? (isMap(type) ? itemType(type) : 'any');
    const place = { type: inner, rule: known?.merge, path: [...path, key], erased };
    if (isSet(later) || !isSet(earlier) || mayHoldMore) return [[key, merge(earlier, later, place)]];
    if (known?.merge?.name === 'reset') {
      erased.push({ path: place.path.join('.'), value: earlier });
      return [];
    }
    // To Go, a struct that the later document leaves out is an empty one.
    return [[key, known?.always && !isUnknown(earlier) ? merge(earlier, {}, place) : earlier]];
  });
  return Object.fromEntries(entries);
}

/** What makes two items the same, by each key. Where there is a choice of keys, an empty one does not count. */
const identities = (item: unknown, keys: string[]): string[] =>
  keys.flatMap((key) => {
    const value = field(item, key) || '';
    if (!isMapping(item) || (value === '' && keys.length > 1)) return [];
    if (!isMapping(value)) return `${key} ${nameOf(value)}`;
    // Go compares a device selector's `physical` by its address, so two that have it always differ.
    return isSet(value.physical) ? [] : `${key} ${JSON.stringify(value, Object.keys(value).sort())}`;
  });

function mergeByKey(left: unknown[], right: unknown[], { name, words }: MergeRule, place: Place): unknown[] {
  const items = [...left];
  const positions = new Map<string, number>();
  const note = (position: number) => {
    for (const id of identities(items[position], words)) if (!positions.has(id)) positions.set(id, position);
  };
  items.forEach((_, position) => note(position));
  const ofItem = { ...place, type: itemType(place.type), rule: undefined };
  for (const item of right) {
    const position = positions.get(identities(item, words)[0] ?? '') ?? items.length;
    items[position] = name === 'merge-by' ? merge(items[position], item, ofItem) : item;
    note(position);
  }
  return items;
}

const URL_PARTS = /^([^:/?#]+:)?(\/\/[^/?#]*)?([^?#]*)(\?[^#]*)?(#.*)?$/s;

function mergeUrls(left: string, right: string): string {
  const [earlier = [], later = []] = [left, right].map((url) => URL_PARTS.exec(url)?.slice(1));
  return later.map((part, i) => part || earlier[i] || '').join('');
}

const isPercentage = (size: unknown): boolean => nameOf(size).endsWith('%');

function mergeScalars(left: unknown, right: unknown, rule?: MergeRule): unknown {
  if (isUnknown(right) || rule?.name === 'zero-counts') return right;
  const isZeroWord = rule?.name === 'zero' && nameOf(right).toLowerCase() === rule.words[0]?.toLowerCase();
  if (right === '' || right === 0 || isZeroWord) return left;
  if (isUnknown(left)) return right;
  if (rule?.name === 'size' && isPercentage(right) && !isPercentage(left)) return left;
  return rule?.name === 'url' ? mergeUrls(nameOf(left), nameOf(right)) : right;
}

function merge(left: unknown, right: unknown, place: Place): unknown {
  const { rule, type } = place;
  if (!isSet(right)) return left === undefined ? right : left;
  if (rule?.name === 'replace' || rule?.name === 'reset') return right;
  if (rule?.name.endsWith('-by') && Array.isArray(right)) return mergeByKey([left ?? []].flat(), right, rule, place);
  if (!isSet(left)) return right;
  if (Array.isArray(left) || Array.isArray(right)) return [left, right].flat();
  if ([left, right].some((value) => isMapping(value) && !isUnknown(value))) {
    const [a, b] = [left, right].map((value) => (isUnknown(value) ? OPEN : value));
    if (!isMapping(a) || !isMapping(b)) return right;
    return rule?.name === 'shallow' ? { ...a, ...b } : mergeMappings(a, b, place);
  }
  // Where Talos wants text, 0 is the text "0".
  return right === 0 && type === 'text' ? right : mergeScalars(left, right, rule);
}

export function mergeDocuments(kind: string, left: Mapping, right: Mapping): { document: Mapping; erased: Erased[] } {
  const erased: Erased[] = [];
  return { document: mergeMappings(left, right, { type: documentType(kind), path: [], erased }), erased };
}
