// Edits of a copy of cdk.tf.json. The stack itself is never edited, so no later run can meet one.
import { Variant } from '../../contract/variants';
import { itemsOf, Mapping, unique } from '../../util/data';
import { dig, objectOf } from './json';
import { Stack } from './stack';

export type StackEdit = (config: Mapping) => void;

/** A copy is planned in another folder, of links. Windows makes none, and these expressions would see the folder. */
export const canBeEdited = ({ config }: Stack): boolean =>
  process.platform !== 'win32' && !/abspath\(|path\.cwd/.test(JSON.stringify(config));

function pathOf(address: string): string[] {
  const [first = '', ...rest] = address.split('.');
  if (first === 'local') return ['locals', ...rest];
  return ['data', 'ephemeral', 'variable'].includes(first) ? [first, ...rest] : ['resource', first, ...rest];
}

/** The block at an address such as `data.http.name`, or an empty one that belongs to nothing. */
export const blockAt = (config: Mapping, address: string): Mapping => objectOf(dig(config, ...pathOf(address)));

export function setBlock(config: Mapping, address: string, block: unknown): void {
  const path = pathOf(address);
  path.slice(0, -1).reduce((inner, key) => objectOf((inner[key] ??= {})), config)[path.at(-1) ?? ''] = block;
}

/** Every resource, data source and ephemeral resource. */
export const allBlocks = ({ resource, data, ephemeral }: Mapping): Mapping[] =>
  [resource, data, ephemeral]
    .flatMap((types) => Object.values(objectOf(types)))
    .flatMap((named) => Object.values(objectOf(named)).map(objectOf));

export const dependenciesOf = (block: Mapping): string[] => itemsOf(block.depends_on).map(String);

export const asVariant =
  ({ blocks = {}, order = [] }: Variant): StackEdit =>
  (config) => {
    for (const [address, block] of Object.entries(blocks)) setBlock(config, address, block);
    for (const { blocks: addresses, drop, add } of order) {
      const dropped = new Set(drop);
      // A block that an override makes reset its node must have its order in the state from the start.
      for (const block of addresses.map((address) => blockAt(config, address)).filter((each) => !each.on_destroy)) {
        block.depends_on = unique([...dependenciesOf(block).filter((each) => !dropped.has(each)), ...add]);
      }
    }
  };

/** Drops the preconditions with these codes. Such a plan shows where a route leads, and is never applied. */
export const withoutRefusals =
  (codes: string[]): StackEdit =>
  (config) => {
    const isKept = (condition: unknown) =>
      !codes.some((code) => String(dig(condition, 'error_message')).endsWith(`[${code}]`));
    for (const lifecycle of allBlocks(config).map((block) => objectOf(block.lifecycle))) {
      if (lifecycle.precondition) lifecycle.precondition = itemsOf(lifecycle.precondition).filter(isKept);
    }
  };
