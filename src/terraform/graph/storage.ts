// The records and reads of ../safety/refuse-storage.tf.
import { sha256 } from '../../contract/identity';
import { ExtraHealthCheck } from '../../model/health-check';
import { ParsedPatch } from '../../patches';
import { MAIN } from '../../patches/finding';
import { listPath } from '../../spec/health-checks';
import { ResolvedNode } from '../../spec/resolve';
import { effectOfEdit } from '../../talos/boot-settings';
import { LAST_REBOOTING_MINOR, minorOf } from '../../talos/versions';
import { at, cached, groupBy, isMapping, unique } from '../../util/data';
import { isUnknown } from '../../util/tokens';
import { asText } from '../escape';
import { interpolate } from '../syntax';
import { asAdmin, BRIEFLY } from './api';
import { Graph, TIMESTAMP } from './context';
import { patchText } from './patches';

const holdsUnknown = (value: unknown): boolean =>
  isUnknown(value) || (typeof value === 'object' && Object.values(value ?? {}).some(holdsUnknown));

const keysAt = (body: unknown, path: string): string[] =>
  [at(body, path)].filter(isMapping).flatMap((keys) => Object.keys(keys).map((key) => `${path}.${key}`));

/** A text that changes whenever an edit of the patch reboots Talos 1.13. Empty if no such setting is in it. */
function rebootingPart(graph: Graph, patch: ParsedPatch): string {
  const reboots = (path: string) => effectOfEdit(path.split('.'), LAST_REBOOTING_MINOR) === 'reboots';
  const settings = patch.changesTo(MAIN).flatMap(({ body }) =>
    [...keysAt(body, 'machine'), ...keysAt(body, 'machine.features')]
      .filter((path) => path !== 'machine.features' && reboots(path))
      .sort()
      .map((path) => [path, at(body, path)]),
  );
  if (patch.opaque || holdsUnknown(settings)) return patchText(graph, patch) ?? '';
  return settings.length > 0 ? sha256(JSON.stringify(settings)) : '';
}

/**
 * A record for each group, which is replaced by a deploy that upgrades or reboots its machines. One for each node would
 * list the whole rollout in the state once for each node.
 */
function rebootRecords(graph: Graph): string {
  const { blocks, names, nodes } = graph;
  const parts = new Map<ParsedPatch, string>();
  const causes = ({ image, patches }: ResolvedNode) => [
    asText(image.installerImage),
    ...(minorOf(image.talosVersion.value) > LAST_REBOOTING_MINOR ? [] : patches).map(({ value }) =>
      cached(parts, value, () => rebootingPart(graph, value)),
    ),
  ];
  const groups = [...groupBy(nodes, ({ group }) => group)];
  const byGroup = groups.map(([group, members]) => [group, unique(members.flatMap(causes)).filter(Boolean)]);
  const all = blocks.local(`local.${names.part('reboot_causes')}`, { '': [], ...Object.fromEntries(byGroup) });
  const records = blocks.add(names.rebooted, {
    for_each: interpolate(`toset(${JSON.stringify(['', ...groups.map(([group]) => group)])})`),
    ...TIMESTAMP,
    // A setting may be a password, so no plan prints the hash.
    triggers_replace: interpolate(`sensitive(sha256(jsonencode(sort(${all}[each.key]))))`),
    depends_on: [names.finished],
  });
  return interpolate(`{ for group, record in ${records} : group => record.input }`);
}

function loginRecord({ blocks, names }: Graph): string {
  const triggers_replace = interpolate(
    `sha256(${names.kubeconfig}.kubernetes_client_configuration.client_certificate)`,
  );
  return interpolate(`${blocks.add(names.loginRecord, { ...TIMESTAMP, triggers_replace })}.input`);
}

/** An expression for the reasons why a check fails. The rule of its prop lets no quote into a path or a field. */
function failuresOf({ blocks, names, safety }: Graph, check: ExtraHealthCheck, key: string): string {
  const values = blocks.local(`local.${names.part(`${key}_values`)}`, check.values.map(asText));
  const objects = `${safety.objects}.${key}`;
  const step = (inner: string, name: string) =>
    `[for outer in [${inner}] : try(outer["${name}"], [for it in outer : it if try(it.type, "") == "${name}"][0])][0]`;
  const value = `try(tostring(${check.field.split('.').reduce(step, 'object')}), null)`;
  const name = 'join("/", compact([try(object.metadata.namespace, ""), object.metadata.name]))';
  const found = `[for object in ${objects} : { name = ${name}, value = ${value} }]`;
  const words = `"${check.field} of ${check.resource} %s is %s, not %s"`;
  const reason = `format(${words}, it.name, it.value == null ? "not set" : it.value, join(" or ", ${values}))`;
  const failing = `[for it in ${found} : ${reason} if !anytrue([for good in ${values} : good == it.value])]`;
  return `concat(${failing}, length(${objects}) == 0 ? ["extraHealthChecks finds nothing at ${listPath(check)}"] : [])`;
}

/** Asks Kubernetes for each of `paths` while planning. Returns an expression for the answers. */
function answers(graph: Graph, name: string, paths: string, prefix: string): string {
  const { blocks, names, locals, safety } = graph;
  const reads = blocks.add(`data.http.${names.part(name)}`, {
    for_each: interpolate(paths),
    url: interpolate(`${locals.apiServers}[${safety.storage_witness}]`) + prefix + interpolate('each.value'),
    ...asAdmin(graph),
    ...BRIEFLY,
  });
  return interpolate(`{ for key, read in ${reads} : key => { status = read.status_code, body = read.response_body } }`);
}

/** Returns the variables of storage.tf, host-paths.tf and refuse-storage.tf. */
export function storageVariables(graph: Graph) {
  const { safety, cluster } = graph;
  const checks = (cluster.options.extraHealthChecks ?? []).map((check, index) => ({ check, key: `check_${index}` }));
  const failures = checks.map(({ check, key }) => failuresOf(graph, check, key));
  return {
    rebooted_at: rebootRecords(graph),
    login_fetched_at: loginRecord(graph),
    storage_answers: answers(graph, 'api_must_list_storage', safety.storage_reads, ''),
    pod_answers: answers(graph, 'api_must_list_pods', safety.pod_reads, '/api/v1/pods?fieldSelector=spec.nodeName%3D'),
    extra_checks: Object.fromEntries(checks.map(({ check, key }) => [key, listPath(check)])),
    failing_checks: interpolate(`flatten([${failures.join(', ')}])`),
  };
}
