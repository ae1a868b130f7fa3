// Terraform's state, as `terraform state pull` prints it.
import * as v from 'valibot';
import { Mapping, unique } from '../../util/data';
import { dig, parseAs, parseJson, Schema, textOf } from './json';

export interface StateResource {
  /** Such as `data.http.name`, without the instance's key. */
  readonly address: string;
  /** Of an instance under `for_each`. */
  readonly key?: string;
  readonly values: Mapping;
  /** True wherever `values` is sensitive, as in the JSON of a plan. */
  readonly sensitive: unknown;
}

export const Values: Schema<Mapping> = v.record(v.string(), v.unknown());

export const ResourceId = { mode: v.string(), type: v.string(), name: v.string() };

export const addressOf = ({ mode, type, name }: Record<keyof typeof ResourceId, string>): string =>
  `${mode === 'managed' ? '' : `${mode}.`}${type}.${name}`;

const Instance = v.looseObject({
  attributes: v.optional(Values, {}),
  sensitive_attributes: v.nullish(v.array(v.array(v.unknown())), []),
});

/** It keeps the fields that it does not name, so that an edited state can be written back. */
const StateFile = v.looseObject({
  version: v.literal(4),
  serial: v.number(),
  resources: v.nullish(v.array(v.looseObject({ ...ResourceId, instances: v.array(Instance) })), []),
});

export class State {
  public readonly file: v.InferOutput<typeof StateFile>;
  /** Those outside modules. */
  public readonly resources: StateResource[];
  private readonly byAddress: Map<string, Mapping>;

  public constructor(text: string) {
    this.file = parseAs(StateFile, text.trim() ? parseJson(text) : { version: 4, serial: 0 }, 'the state');
    this.resources = this.file.resources
      .filter(({ module }) => module === undefined)
      .flatMap((resource) =>
        resource.instances.map(({ index_key, attributes, sensitive_attributes }) => ({
          address: addressOf(resource),
          key: textOf(index_key),
          values: attributes,
          sensitive: marksOf(sensitive_attributes),
        })),
      );
    this.byAddress = new Map(
      this.resources.map(({ address, key, values }) => [key ? `${address}["${key}"]` : address, values]),
    );
  }

  public has(address: string): boolean {
    return this.byAddress.has(address);
  }

  /** Undefined if the state has no such resource. */
  public read<T>(address: string, schema: Schema<T>): T | undefined {
    return this.has(address) ? parseAs(schema, this.byAddress.get(address), `${address} in the state`) : undefined;
  }
}

/** Turns paths of `get_attr` and `index` steps into a tree. A step of any other shape marks all below it. */
function marksOf(paths: unknown[][]): unknown {
  const keyOf = (step: unknown) => textOf(dig(step, 'value')) ?? dig(step, 'value', 'value');
  const keys = paths.map(([step]) => keyOf(step));
  if (keys.some((key) => typeof key !== 'string' && typeof key !== 'number')) return true;
  const below = (key: unknown) => paths.filter((_, i) => keys[i] === key).map((path) => path.slice(1));
  return Object.fromEntries(unique(keys).map((key) => [key, marksOf(below(key))]));
}
