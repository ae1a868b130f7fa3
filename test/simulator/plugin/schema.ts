// Provider schemas, in the form that `terraform providers schema -json` prints.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isRecord, isUnknown, mapValues } from './values';

type Nesting = 'single' | 'list' | 'set' | 'map' | 'group';
type Type = string | ['list' | 'set' | 'map', Type] | ['object', Record<string, Type>];

export interface Attribute {
  type?: Type;
  nested_type?: { attributes: Record<string, Attribute>; nesting_mode: Nesting };
  computed?: boolean;
  write_only?: boolean;
}

interface Block {
  attributes?: Record<string, Attribute>;
  block_types?: Record<string, { block: Block; nesting_mode: Nesting; min_items?: number; max_items?: number }>;
}

export interface Schema {
  version: number;
  block: Block;
}

export interface ProviderSchema {
  source: string;
  provider: Schema;
  resource_schemas: Record<string, Schema>;
  data_source_schemas: Record<string, Schema>;
  ephemeral_resource_schemas: Record<string, Schema>;
}

export const readSchema = (name: string) =>
  JSON.parse(readFileSync(join(__dirname, `../../../schemas/${name}.json`), 'utf8')) as ProviderSchema;

const NESTING = { single: 1, list: 2, set: 3, map: 4, group: 5 };

const wireAttributes = (attributes: Record<string, Attribute> = {}): object[] =>
  Object.entries(attributes).map(([name, { type, nested_type: nested, write_only: writeOnly, ...flags }]) => ({
    ...flags,
    name,
    writeOnly,
    type: type && Buffer.from(JSON.stringify(type)),
    nested: nested && { attributes: wireAttributes(nested.attributes), nesting: NESTING[nested.nesting_mode] },
  }));

const wireBlock = ({ attributes, block_types: blocks = {} }: Block): object => ({
  attributes: wireAttributes(attributes),
  blocks: Object.entries(blocks).map(([name, { block, nesting_mode: mode, min_items: min, max_items: max }]) => ({
    name,
    block: wireBlock(block),
    nesting: NESTING[mode],
    min,
    max,
  })),
});

export const wireSchema = ({ version, block }: Schema): object => ({ version, block: wireBlock(block) });

/** Terraform demands every key of an object, so this adds the missing ones as null and drops the others. */
export function conform({ type, nested_type: nested }: Attribute, value: unknown): unknown {
  if (value === null || value === undefined) return null;
  if (isUnknown(value)) return value;
  const object = (attributes: Record<string, Attribute>, item: unknown) =>
    isRecord(item) ? mapValues(attributes, (attribute, key) => conform(attribute, item[key])) : item;
  if (nested) {
    return Array.isArray(value)
      ? value.map((item) => object(nested.attributes, item))
      : object(nested.attributes, value);
  }
  if (!Array.isArray(type)) return value;
  if (type[0] === 'object')
    return object(
      mapValues(type[1], (inner) => ({ type: inner })),
      value,
    );
  const element = { type: type[1] };
  return Array.isArray(value) ? value.map((item) => conform(element, item)) : value;
}
