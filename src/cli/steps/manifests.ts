// Helm lets Kubernetes drop a field that it does not know. A strict dry run names it.
import { load } from 'js-yaml';
import { clusterNames } from '../../contract/addresses';
import { itemsOf, Mapping } from '../../util/data';
import { Kubernetes } from '../clients/kubernetes';
import { reading } from '../context';
import { Project } from '../observe/project';
import { blocksOf, dig, textOf } from '../system/json';
import { Values } from '../system/state';
import { Planned } from './outlook';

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
export async function unknownFields(kubernetes: Kubernetes, objects: Mapping[], namespace: string): Promise<string[]> {
  const kinds = new Map<string, Mapping[]>();
  const lines: string[] = [];
  for (const object of objects) {
    const { apiVersion, kind, metadata } = object;
    const api = `/${String(apiVersion).includes('/') ? 'apis' : 'api'}/${apiVersion}`;
    if (!/^[\w./-]+$/.test(api)) continue;
    if (!kinds.has(api)) kinds.set(api, blocksOf(dig((await kubernetes.send({ path: api })).body, 'resources')));
    const resource = kinds.get(api)?.find((each) => each.kind === kind && !String(each.name).includes('/'));
    const name = textOf(dig(metadata, 'name'));
    if (!resource || !name) continue;
    const scope = resource.namespaced ? ['namespaces', textOf(dig(metadata, 'namespace')) || namespace] : [];
    const path = [api, ...[...scope, String(resource.name), name].map(encodeURIComponent)].join('/');
    const { status, body } = await kubernetes.send({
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
 * Checks the `Manifests` that a plan changes, and says what it finds. Call it before the apply and after
 * it: a deploy that may bring the missing field, by a CRD or a newer Kubernetes, is checked only afterwards.
 */
export async function manifestsAreValid(project: Project, { plan, report, seen }: Planned, when: 'before' | 'after') {
  const { context, state } = project;
  const lines: string[] = [];
  for (const [index, { wanted, kubernetes }] of project.clusters.entries()) {
    const { id } = wanted;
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
    const upgrades = report.clusters.some((cluster) => cluster.id === id && cluster.kubernetes);
    const isLate = mayBringFields || upgrades || !seen[index]?.nodeObjects.value;
    if (isLate !== (when === 'after')) continue;
    const { unknown } = await reading(async () => {
      for (const { address, after } of changed) {
        const release = (isLate && state.read(address, Values)) || after;
        const found = await unknownFields(kubernetes, objectsOf(release), String(release.namespace));
        lines.push(...found.map((line) => `Manifests ${release.name}: ${line}`));
      }
    });
    if (unknown) context.err(`warning: the manifests were not checked, since ${unknown}\n`);
  }
  const effect = when === 'after' ? 'has dropped it' : 'would drop it';
  for (const line of lines) context.err(`error: ${line}, and Kubernetes ${effect}; correct or remove it\n`);
  return lines.length === 0;
}
