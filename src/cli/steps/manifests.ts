// Helm lets Kubernetes drop a field that it does not know. A strict dry run names it.
import { load } from 'js-yaml';
import { clusterNames } from '../../contract/addresses';
import { itemsOf, Mapping } from '../../util/data';
import { CommandContext, CommandError } from '../context';
import { blocksOf, dig, textOf } from '../system/json';
import { Planned } from '../commands/preview';
import { RunningCluster } from '../running';
import { StateResource } from '../clients/terraform';

const OBJECTS_CHART = './assets/talos-proxmox/objects';
const DRY_RUN = 'dryRun=All&fieldValidation=Strict&fieldManager=talos-proxmox&force=true';
const UNKNOWN_FIELD = /(\S+): field not declared in schema|unknown field "([^"]+)"/g;

/** What cannot be read is left to Helm. */
function parse(yaml: unknown): unknown {
  try {
    return typeof yaml === 'string' ? load(yaml) : yaml;
  } catch {
    return undefined;
  }
}

const objectsOf = ({ chart, values }: Mapping): Mapping[] =>
  chart === OBJECTS_CHART ? blocksOf(itemsOf(dig(parse(itemsOf(values).at(-1)), 'objects')).map(parse)) : [];

/** One line for each field of these objects that Kubernetes does not know. Any other complaint is left to Helm. */
export async function unknownFields(cluster: RunningCluster, objects: Mapping[], namespace: string): Promise<string[]> {
  const kinds = new Map<string, Mapping[]>();
  const lines: string[] = [];
  for (const object of objects) {
    const { apiVersion, kind, metadata } = object;
    const api = `/${String(apiVersion).includes('/') ? 'apis' : 'api'}/${apiVersion}`;
    if (!/^[\w./-]+$/.test(api)) continue;
    if (!kinds.has(api)) kinds.set(api, blocksOf(dig((await cluster.kubernetes({ path: api })).body, 'resources')));
    const resource = kinds.get(api)?.find((each) => each.kind === kind && !String(each.name).includes('/'));
    const name = textOf(dig(metadata, 'name'));
    if (!resource || !name) continue;
    const scope = resource.namespaced ? ['namespaces', textOf(dig(metadata, 'namespace')) || namespace] : [];
    const path = [api, ...[...scope, String(resource.name), name].map(encodeURIComponent)].join('/');
    const { status, body } = await cluster.kubernetes({
      method: 'PATCH',
      path: `${path}?${DRY_RUN}`,
      contentType: 'application/apply-patch+yaml',
      // Large integers travel as marked text.
      body: JSON.parse(JSON.stringify(object).replace(/"\\u0000integer:(-?\d+)"/g, '$1')),
    });
    const complaints = status < 300 ? [] : [...String(dig(body, 'message')).matchAll(UNKNOWN_FIELD)];
    lines.push(...complaints.map(([, a, b]) => `${kind} ${name} has no field ${a ?? b}`));
  }
  return lines;
}

/**
 * Checks the `Manifests` that a plan changes, and says what it finds. Call it before the apply, and again with the new
 * state: a deploy that may bring the missing field, by a CRD or a newer Kubernetes, is checked only afterwards.
 */
export async function manifestsAreValid(context: CommandContext, planned: Planned, applied?: StateResource[]) {
  const { plan, state = [] } = planned.loaded;
  const lines: string[] = [];
  for (const { id, kubernetes } of planned.report.clusters) {
    const changed = plan.changes.filter(
      ({ type, name, action }) =>
        type === 'helm_release' && name.startsWith(clusterNames(id).addon('')) && /create|update|replace/.test(action),
    );
    const mayBringFields = changed.some(
      (release) =>
        release.after.chart !== OBJECTS_CHART ||
        release.isUnknown('values') ||
        objectsOf(release.after).some(({ kind }) => kind === 'CustomResourceDefinition'),
    );
    const isLate = mayBringFields || Boolean(kubernetes) || !new RunningCluster(context, id, state).hasKubernetes;
    if (isLate !== Boolean(applied)) continue;
    const cluster = new RunningCluster(context, id, applied ?? state);
    try {
      for (const { type, name, after } of changed) {
        const release = applied?.find((each) => each.type === type && each.name === name)?.values ?? after;
        const found = await unknownFields(cluster, objectsOf(release), String(release.namespace));
        lines.push(...found.map((line) => `Manifests ${release.name}: ${line}`));
      }
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      context.err(`warning: the manifests were not checked, since ${error.message}\n`);
    }
  }
  const effect = applied ? 'has dropped it' : 'would drop it';
  for (const line of lines) context.err(`error: ${line}, and Kubernetes ${effect}; correct or remove it\n`);
  return lines.length === 0;
}
