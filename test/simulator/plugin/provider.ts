// What the plugin frameworks do for every provider. Handlers add the behaviour of each type.
import { Methods, Request } from './protocol';
import { Attribute, conform, ProviderSchema, Schema, wireSchema } from './schema';
import { Failure, isUnknown, mapValues, pack, same, UNKNOWN, unpack, Values } from './values';

type Maybe<T> = T | Promise<T>;
type Result<T> = Maybe<Partial<T> | void>;

/** While planning, any value may be UNKNOWN. Write-only values are in `config` alone. */
export interface Resource<T> {
  /** Built on the older SDK: an update keeps computed values, and results may differ from the plan. */
  legacy?: boolean;
  defaults?: Partial<T>;
  /** Computed attributes that an update leaves known. */
  stable?: (keyof T)[];
  validate?(config: T): void;
  plan?(next: T, prior: T | null, config: T): Partial<T>;
  /** Attributes that replace the resource if they changed. */
  replaceOn?(next: T, prior: T): (keyof T & string)[];
  create?(next: T, config: T): Result<T>;
  /** Null drops the resource from the state. */
  read?(state: T): Maybe<T | null>;
  update?(next: T, prior: T, config: T): Result<T>;
  delete?(prior: T): Maybe<void>;
  import?(id: string): Maybe<Partial<T>>;
}

/** Gives the computed attributes of a data source or an ephemeral resource. */
export type Reader = (config: never) => Maybe<object | void>;

export interface Handlers {
  configure?(config: never): void;
  resources?: Record<string, object>;
  data?: Record<string, Reader>;
  ephemerals?: Record<string, Reader>;
}

/** Wraps each call that may take time, so that it can be logged. */
export type Observer = <T>(type: string, action: string, values: Values, work: () => Maybe<T>) => Promise<T>;

const ERROR = 1;

async function reporting(work: () => Maybe<object | void>, fallback?: (failure: Failure) => object): Promise<object> {
  try {
    return (await work()) ?? {};
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return { ...fallback?.(error), problems: [{ severity: ERROR, summary: error.message }] };
  }
}

/** Sets each attribute of `base` anew. Blocks pass through. */
const rebuild = (
  schema: Schema | undefined,
  base: Values,
  valueOf: (name: string, attribute: Attribute) => unknown,
) => ({
  ...base,
  ...mapValues(schema?.block.attributes, (attribute, name) =>
    attribute.write_only ? null : conform(attribute, valueOf(name, attribute)),
  ),
});

function plan(schema: Schema | undefined, resource: Resource<Values>, request: Request): object {
  const [prior, proposed, config] = [unpack(request.prior), unpack(request.next), unpack(request.config) ?? {}];
  if (!proposed) return { value: pack(null) };
  const filled = rebuild(schema, proposed, (name) => config[name] ?? resource.defaults?.[name] ?? proposed[name]);
  const isOpen = (name: string) => config[name] === null && resource.defaults?.[name] === undefined;
  const changes = !prior || (!resource.legacy && !same(filled, prior));
  const next = rebuild(schema, filled, (name, { computed }) =>
    changes && computed && isOpen(name) && !(prior && resource.stable?.includes(name)) ? UNKNOWN : filled[name],
  );
  const modified = { ...next, ...resource.plan?.(next, prior, config) };
  const planned = rebuild(schema, modified, (name) => modified[name]);
  const forcing =
    (prior && resource.replaceOn?.(planned, prior).filter((name) => !same(planned[name], prior[name]))) ?? [];
  return { value: pack(planned), replace: forcing.map((name) => ({ steps: [{ name }] })), legacy: resource.legacy };
}

function apply(schema: Schema | undefined, resource: Resource<Values>, request: Request, observe: Observer) {
  const [prior, next, config] = [unpack(request.prior), unpack(request.next), unpack(request.config) ?? {}];
  const stored = (result: Values) => ({
    legacy: resource.legacy,
    value: pack(
      next &&
        rebuild(schema, resource.legacy ? mapValues(next, (block, name) => result[name] ?? block) : next, (name) =>
          isUnknown(next[name]) || (resource.legacy && name in result) ? result[name] : next[name],
        ),
    ),
  });
  const run = () => {
    if (!next) return resource.delete?.(prior ?? {});
    return prior ? resource.update?.(next, prior, config) : resource.create?.(next, config);
  };
  const action = next ? (prior ? 'update' : 'create') : 'delete';
  return reporting(
    async () => stored((await observe(request.type, action, next ?? prior ?? {}, run)) ?? {}),
    ({ state }) => (state ? stored({ ...state }) : { value: request.prior }),
  );
}

const wireSchemas = new WeakMap<ProviderSchema, object>();

function describe(schemas: ProviderSchema): object {
  const wire = wireSchemas.get(schemas) ?? {
    provider: wireSchema(schemas.provider),
    resources: mapValues(schemas.resource_schemas, wireSchema),
    data: mapValues(schemas.data_source_schemas, wireSchema),
    ephemerals: mapValues(schemas.ephemeral_resource_schemas, wireSchema),
    abilities: { schemaOptional: true },
  };
  wireSchemas.set(schemas, wire);
  return wire;
}

/** The protocol methods of one provider block. */
export function provider(schemas: ProviderSchema, handlers: Handlers, observe: Observer): Methods {
  function handler<T>(all: Record<string, T> | undefined, type: string): T {
    const found = all?.[type];
    if (!found) throw new Error(`no stand-in for ${type}`);
    return found;
  }
  const resource = (type: string) => handler(handlers.resources, type) as Resource<Values>;

  const reader =
    (kinds: Record<string, Schema>, readers: Handlers['data'], action: string) =>
    ({ type, value }: Request) =>
      reporting(async () => {
        const config = unpack(value) ?? {};
        const result: Values = {
          ...(await observe(type, action, config, () => handler(readers, type)(config as never))),
        };
        return { value: pack(rebuild(kinds[type], config, (name) => config[name] ?? result[name])) };
      });

  return {
    GetProviderSchema: () => describe(schemas),
    ConfigureProvider: ({ value }) => reporting(() => handlers.configure?.(unpack(value) as never)),
    ValidateResourceConfig: ({ type, value }) => reporting(() => resource(type).validate?.(unpack(value) ?? {})),
    UpgradeResourceState: ({ stored }) => ({ value: { json: stored?.json } }),
    ReadDataSource: reader(schemas.data_source_schemas, handlers.data, 'read'),
    OpenEphemeralResource: reader(schemas.ephemeral_resource_schemas, handlers.ephemerals, 'open'),
    ReadResource: ({ type, value }) =>
      reporting(
        async () => ({ value: resource(type).read ? pack(await resource(type).read?.(unpack(value) ?? {})) : value }),
        () => ({ value }),
      ),
    PlanResourceChange: (request) =>
      reporting(() => plan(schemas.resource_schemas[request.type], resource(request.type), request)),
    ApplyResourceChange: (request) =>
      apply(schemas.resource_schemas[request.type], resource(request.type), request, observe),
    ImportResourceState: ({ type, id }) =>
      reporting(async () => {
        const state = await resource(type).import?.(id);
        if (!state) throw new Failure(`the stand-in for ${type} does not import`);
        const value = pack(rebuild(schemas.resource_schemas[type], state, (name) => state[name]));
        return { resources: [{ type, value }] };
      }),
  };
}
