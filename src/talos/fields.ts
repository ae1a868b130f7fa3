import { cached } from '../util/data';
import { KINDS, MERGE_RULES, STRUCTS } from './field-table';

/** The kind that Talos gives the document with `machine` and `cluster`. */
export const MAIN = 'v1alpha1';

/** A type in the notation that field-table.ts explains. A document's type is its kind after `#`. */
export type FieldType = string;

/** A rule that field-table.ts explains, with the words after its `=`. */
export interface MergeRule {
  readonly name: string;
  readonly words: string[];
}

export interface Field {
  readonly name: string;
  readonly type: FieldType;
  /** Whether it is a struct that is there even when unset. */
  readonly always: boolean;
  readonly merge?: MergeRule;
  readonly since: number;
  readonly until: number;
}

export const documentType = (kind: string): FieldType => `#${kind}`;

/** The first Talos minor with this kind of document. */
export const kindSince = (kind: string): number | undefined =>
  Object.hasOwn(KINDS, kind) ? KINDS[kind]?.[0] : undefined;

export const allKinds = (): string[] => Object.keys(KINDS).filter((kind) => kind !== MAIN);

export const isList = (type: FieldType): boolean => type.startsWith('[');
export const isMap = (type: FieldType): boolean => type.startsWith('{');
export const isStruct = (type: FieldType): boolean => /^(#|\w+\.)/.test(type);
export const itemType = (type: FieldType): FieldType => type.slice(1, -1);

function entriesOf(type: FieldType): string {
  if (!type.startsWith('#')) return STRUCTS[type] ?? '';
  return `${type === documentType(MAIN) ? '' : 'apiVersion:text kind:text'} ${KINDS[type.slice(1)]?.[1] ?? ''}`;
}

const ENTRY = /([\w-]+):([^\s?(]+)(\?)?(?:\(since-1\.(\d+)\))?(?:\(until-1\.(\d+)\))?/g;

function mergeRuleOf(type: FieldType, field: string): MergeRule | undefined {
  const entries = MERGE_RULES[type.replace('#', '')]?.split(/\s+/) ?? [];
  const [, name, ...words] = entries.find((entry) => entry.startsWith(`${field}:`))?.split(/[:=,]/) ?? [];
  return name === undefined ? undefined : { name, words };
}

const parsed = new Map<FieldType, Field[]>();

/** The fields of a struct or document in every Talos minor. */
export const fieldsOf = (type: FieldType): Field[] =>
  cached(parsed, type, () =>
    [...entriesOf(type).matchAll(ENTRY)].map(([, name = '', fieldType = '', optional, since, until]) => ({
      name,
      type: fieldType,
      always: isStruct(fieldType) && !optional,
      merge: mergeRuleOf(type, name),
      since: Number(since || 0),
      until: Number(until ?? Infinity),
    })),
  );

export const fieldOf = (type: FieldType, name: string, minor: number): Field | undefined =>
  fieldsOf(type).find((field) => field.name === name && field.since <= minor && minor <= field.until);

/** Every path below a struct to a field of this name. */
export function pathsTo(type: FieldType, name: string, minor: number): string[][] {
  const inner = type.replace(/[[\]{}]/g, '');
  return (isStruct(inner) ? fieldsOf(inner) : [])
    .filter(({ since, until }) => since <= minor && minor <= until)
    .flatMap((field) =>
      field.name === name ? [[name]] : pathsTo(field.type, name, minor).map((path) => [field.name, ...path]),
    );
}
