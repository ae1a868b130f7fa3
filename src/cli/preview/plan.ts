import { CommandError } from '../context';
import { at, blocksOf, isObject, JsonObject, objectOf, parseJson, textOf } from '../json';
import { StateResource } from '../state';
import { Change } from './change';

export interface Plan {
  /** Every managed resource, also those that stay as they are. */
  readonly changes: Change[];
  /** What the refresh found changed outside Terraform. */
  readonly drift: Change[];
  /** Every resource and data source, as it is and as it will be. */
  readonly resources: StateResource[];
  /** The values of the sensitive variables. */
  readonly variables: unknown[];
  /** Made with `-target`. */
  readonly partial: boolean;
}

/** Reads the output of `terraform show -json`. `source` names it in errors. */
export function parsePlan(text: string, source: string): Plan {
  const json = validated(text, source);
  const entries = blocksOf(json.resource_changes);
  const prior = blocksOf(at(json, 'prior_state', 'values', 'root_module', 'resources'));
  const managed = (list: JsonObject[]) => list.filter(({ mode }) => mode === 'managed');

  // A targeted or refresh-only plan leaves out what it does not touch.
  const planned = new Set(entries.map(({ address }) => address));
  const unlisted = managed(prior)
    .filter(({ address }) => !planned.has(address))
    .map((resource) => ({
      ...resource,
      change: { actions: ['no-op'], before: resource.values, after: resource.values },
    }));

  const resource = ({ type, name }: JsonObject, values: unknown, sensitive: unknown): StateResource => ({
    type: textOf(type) ?? '',
    name: textOf(name) ?? '',
    values: objectOf(values),
    // Without marks, nothing is known to be public.
    sensitive: sensitive ?? true,
  });
  const declared = objectOf(at(json, 'configuration', 'root_module', 'variables'));
  return {
    changes: [...managed(entries), ...unlisted].map((entry) => new Change(entry)),
    drift: blocksOf(json.resource_drift).map((entry) => new Change(entry)),
    resources: [
      ...prior.map((each) => resource(each, each.values, each.sensitive_values)),
      ...entries.flatMap((each) =>
        ['before', 'after'].map((side) => resource(each, at(each.change, side), at(each.change, `${side}_sensitive`))),
      ),
    ],
    variables: Object.keys(declared)
      .filter((name) => at(declared, name, 'sensitive') === true)
      .map((name) => at(json, 'variables', name, 'value')),
    partial: json.complete === false,
  };
}

function validated(text: string, source: string): JsonObject {
  const refuse = (reason: string, fix = 'pass a plan from `terraform plan -out`, or `terraform show -json` of one') =>
    new CommandError(`${source} ${reason}; ${fix}`);
  const start = text.trimStart();
  if (start === '') throw refuse('is empty');
  const json = parseJson(start);
  if (json === undefined && /^\{\s*"@level"/.test(start))
    throw refuse('is the log of `terraform plan -json`, not a plan');
  if (json === undefined && start.startsWith('{')) throw refuse('is cut short or damaged', 'write it again');
  if (isObject(json) && ('lineage' in json || 'values' in json)) throw refuse('is a state, not a plan');
  if (!isObject(json) || typeof json.format_version !== 'string' || !('planned_values' in json || 'errored' in json)) {
    throw refuse('is not a Terraform plan');
  }
  if (!json.format_version.startsWith('1.')) {
    throw refuse('has a plan format that this command does not know', 'update cdktf-talos-proxmox');
  }
  if (json.errored === true)
    throw refuse('is a plan that failed, so it is incomplete', 'mend its errors and plan again');
  const { resource_changes: entries = [] } = json;
  if (!Array.isArray(entries) || entries.some((entry) => !Array.isArray(at(entry, 'change', 'actions')))) {
    throw refuse('is cut short or damaged', 'write it again');
  }
  return json;
}
