import { isDeepStrictEqual } from 'node:util';
import * as v from 'valibot';
import { isMapping, itemsOf, Mapping, Path } from '../../util/data';
import { CommandError } from '../context';
import { dig, objectOf, parseJson } from './json';
import { addressOf, ResourceId, StateResource, Values } from './state';

export interface Plan {
  /** Every managed resource, also those that stay as they are. */
  readonly changes: ResourceChange[];
  /** What the refresh found changed outside Terraform. */
  readonly drift: ResourceChange[];
  /** Every resource and data source, as it is and as it will be. */
  readonly resources: StateResource[];
  /** The values of the sensitive variables. */
  readonly variables: unknown[];
  /** The data sources that it has read or will read, each without its index. */
  readonly reads: Set<string>;
  /** When planning began, in milliseconds. NaN if the plan does not say. */
  readonly madeAt: number;
  /** Applying it would write nothing into the state but what the refresh has found. */
  readonly isEmpty: boolean;
  /** Made with `-target`. */
  readonly partial: boolean;
}

const Unknown = v.optional(v.unknown());

const Entry = v.object({
  ...ResourceId,
  address: v.string(),
  module_address: v.optional(v.string()),
  deposed: Unknown,
  previous_address: Unknown,
  change: v.object({
    actions: v.array(v.string()),
    before: v.nullish(Values),
    after: v.nullish(Values),
    importing: Unknown,
    after_unknown: Unknown,
    before_sensitive: Unknown,
    after_sensitive: Unknown,
  }),
});
type Entry = v.InferOutput<typeof Entry>;

const Prior = v.object({
  ...ResourceId,
  address: v.optional(v.string(), ''),
  values: Values,
  sensitive_values: Unknown,
});

const PlanJson = v.looseObject({
  resource_changes: v.optional(v.array(Entry), []),
  output_changes: v.optional(v.record(v.string(), v.object({ actions: v.array(v.string()) })), {}),
  resource_drift: v.optional(v.array(Entry), []),
  prior_state: v.optional(
    v.object({ values: v.optional(v.object({ root_module: v.object({ resources: v.optional(v.array(Prior)) }) })) }),
  ),
});

const isNoOp = ({ actions }: { actions: string[] }): boolean => actions[0] === 'no-op';

/** Reads the output of `terraform show -json`. `source` names it in errors. */
export function parsePlan(text: string, source: string): Plan {
  const json = validated(text, source);
  const entries = json.resource_changes;
  const prior = json.prior_state?.values?.root_module.resources ?? [];
  const managed = <T extends { mode: string }>(list: T[]) => list.filter(({ mode }) => mode === 'managed');

  // A targeted or refresh-only plan leaves out what it does not touch.
  const planned = new Set(entries.map(({ address }) => address));
  const unlisted = managed(prior)
    .filter(({ address }) => !planned.has(address))
    .map((each): Entry => ({ ...each, change: { actions: ['no-op'], before: each.values, after: each.values } }));

  // For a resource that has left the program, Terraform gives as `before` the values from before the refresh.
  const refreshed = new Map(prior.map(({ address, values }) => [address, values]));
  const withRefresh = (entry: Entry): Entry => {
    const before = entry.deposed === undefined ? refreshed.get(entry.address) : undefined;
    return before ? { ...entry, change: { ...entry.change, before } } : entry;
  };

  // A plan that does not say which values are sensitive is treated as if all were.
  const resource = (address: string, values?: Mapping | null, sensitive?: unknown): StateResource => ({
    address,
    values: values ?? {},
    sensitive: sensitive ?? true,
  });
  const declared = objectOf(dig(json, 'configuration', 'root_module', 'variables'));
  const reads = [...prior, ...entries.filter(({ change }) => change.actions[0] !== 'delete')];
  return {
    changes: [...managed(entries).map(withRefresh), ...unlisted].map((entry) => new ResourceChange(entry)),
    drift: json.resource_drift.map((entry) => new ResourceChange(entry)),
    resources: [
      ...prior.map((each) => resource(addressOf(each), each.values, each.sensitive_values)),
      ...entries.flatMap(({ change, ...id }) => [
        resource(addressOf(id), change.before, change.before_sensitive),
        resource(addressOf(id), change.after, change.after_sensitive),
      ]),
    ],
    variables: Object.keys(declared)
      .filter((name) => dig(declared, name, 'sensitive') === true)
      .map((name) => dig(json, 'variables', name, 'value')),
    reads: new Set(reads.filter(({ mode }) => mode === 'data').map(addressOf)),
    madeAt: Date.parse(String(json.timestamp)),
    isEmpty:
      managed(entries).every(
        ({ previous_address, change }) => !previous_address && !change.importing && isNoOp(change),
      ) && Object.values(json.output_changes).every(isNoOp),
    partial: json.complete === false,
  };
}

function validated(text: string, source: string): v.InferOutput<typeof PlanJson> {
  const refuse = (reason: string, fix = 'pass a plan from `terraform plan -out`, or `terraform show -json` of one') =>
    new CommandError(`${source} ${reason}; ${fix}`);
  const start = text.trimStart();
  if (start === '') throw refuse('is empty');
  const json = parseJson(start);
  const isLog = json === undefined && /^\{\s*"@level"/.test(start);
  if (isLog) throw refuse('is the log of `terraform plan -json`, not a plan');
  if (json === undefined && start.startsWith('{')) throw refuse('is cut short or damaged', 'write it again');
  if (isMapping(json) && ('lineage' in json || 'values' in json)) throw refuse('is a state, not a plan');
  if (!isMapping(json) || typeof json.format_version !== 'string' || !('planned_values' in json || 'errored' in json)) {
    throw refuse('is not a Terraform plan');
  }
  if (!json.format_version.startsWith('1.')) {
    throw refuse('has a plan format that this command does not know', 'update cdktf-talos-proxmox');
  }
  if (json.errored === true)
    throw refuse('is a plan that failed, so it is incomplete', 'mend its errors and plan again');
  const { success, output } = v.safeParse(PlanJson, json);
  if (!success) throw refuse('is cut short or damaged', 'write it again');
  return output;
}

export const HIDDEN = '(hidden)';
const UNKNOWN = '(known at apply)';

/** Whether a tree of marks, such as `after_sensitive`, marks this path, or anything above or below it. */
export function isMarked(marks: unknown, ...path: Path): boolean {
  if (marks === true) return true;
  const [key, ...rest] = path;
  if (key !== undefined) return isMarked(dig(marks, key), ...rest);
  return (isMapping(marks) ? Object.values(marks) : itemsOf(marks)).some((inner) => isMarked(inner));
}

/** Providers give an unset value as null, or as an empty string, list or map. */
const isUnset = (value: unknown): boolean =>
  value === undefined ||
  value === null ||
  value === '' ||
  (typeof value === 'object' && Object.keys(value).length === 0);

/** One entry of a plan's `resource_changes`. */
export class ResourceChange {
  public readonly address: string;
  public readonly type: string;
  public readonly name: string;
  public readonly action: 'none' | 'create' | 'update' | 'replace' | 'delete' | 'forget';
  public readonly before: Mapping;
  public readonly after: Mapping;
  private readonly change: Entry['change'];

  public constructor({ address, type, name, module_address, change }: Entry) {
    this.address = address;
    this.type = type;
    this.name = module_address === undefined ? name : address;
    this.change = change;
    this.before = change.before ?? {};
    this.after = change.after ?? {};
    const { actions } = change;
    const single = (['create', 'update', 'delete', 'forget'] as const).find((action) => actions.includes(action));
    this.action = actions.includes('create') && actions.includes('delete') ? 'replace' : (single ?? 'none');
  }

  /** The action and the address, to compare two plans. Some records have the time of their plan as their key. */
  public get identity(): string {
    return `${this.action} ${this.address.replace(/\d{4}-\d\d-\d\dT[\d:]+Z"]$/, '"]')}`;
  }

  /** Whether the refresh found it. */
  public get exists(): boolean {
    return isMapping(this.change.before);
  }

  public get destroys(): boolean {
    return this.action === 'delete' || this.action === 'replace';
  }

  public isUnknown(...path: Path): boolean {
    return isMarked(this.change.after_unknown, ...path);
  }

  /** Whether a known part of the value differs. */
  public differs(...path: Path): boolean {
    const [before, after] = [dig(this.before, ...path), dig(this.after, ...path)];
    if (!this.isUnknown(...path)) return !(isUnset(before) && isUnset(after)) && !isDeepStrictEqual(before, after);
    if (typeof after !== 'object' || after === null) return false;
    return Object.keys({ ...(before as object), ...after }).some((key) => this.differs(...path, key));
  }

  public mayDiffer(...path: Path): boolean {
    return this.isUnknown(...path) || this.differs(...path);
  }

  /** The attributes that differ or may. */
  public get touched(): string[] {
    const names = Object.keys({ ...this.before, ...this.after, ...objectOf(this.change.after_unknown) });
    return names.filter((name) => this.mayDiffer(name));
  }

  /** A value, as it may be printed. A value that is sensitive on one side is hidden on both. */
  public show(side: 'before' | 'after', path: Path, format: (value: unknown) => string = String): string {
    if (side === 'after' && this.isUnknown(...path)) return UNKNOWN;
    if (isMarked(this.change.before_sensitive, ...path) || isMarked(this.change.after_sensitive, ...path))
      return HIDDEN;
    const value = dig(this[side], ...path);
    return isUnset(value) ? 'none' : format(value);
  }

  public fromTo(path: Path, format?: (value: unknown) => string): { from: string; to: string } {
    return { from: this.show('before', path, format), to: this.show('after', path, format) };
  }
}
