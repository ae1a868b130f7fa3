import { Token } from 'cdktf';
import { AddonStage } from '../../model/enums';
import { Names } from '../../state/addresses';
import { Attributes, conditionOf, interpolate, isNew, minutesAtApply, onlyIf } from '../syntax';
import { TAG } from '../tags';
import { Graph, login, TIMESTAMP } from './context';

// How Terraform itself reaches the Kubernetes API. Helm does not retry, so reads of /readyz stand before it.

const RETRY_SECONDS = 5;

export const retrying = (minutes: number): Attributes => ({
  request_timeout_ms: RETRY_SECONDS * 1000,
  retry: {
    attempts: Math.ceil((minutes * 60) / RETRY_SECONDS),
    min_delay_ms: RETRY_SECONDS * 1000,
    max_delay_ms: RETRY_SECONDS * 1000,
  },
});

/** Leaves an http read for the apply, and retries it there for as long as a health gate waits. */
export const patiently = ({ cluster: { healthTimeoutMinutes: minutes } }: Graph): Attributes => ({
  request_headers: { 'X-Wait': minutesAtApply(minutes) },
  ...retrying(minutes),
});

/** The API's URL, and the credentials of a kubeconfig resource as PEM. */
export function accessOf(names: Names, source: string): Attributes {
  const pem = (field: string) => [
    field,
    interpolate(`base64decode(${source}.kubernetes_client_configuration.${field})`),
  ];
  return {
    host: interpolate(names.local('api_url')),
    ...Object.fromEntries(['ca_certificate', 'client_certificate', 'client_key'].map(pem)),
  };
}

/** Expressions for the fields of a local that `accessOf` filled. */
export const apiAccess = (names: Names, part: 'api' | 'addon_login' = 'api') => {
  const access = names.local(part);
  return {
    host: `${access}.host`,
    caCertificate: `${access}.ca_certificate`,
    clientCertificate: `${access}.client_certificate`,
    clientKey: `${access}.client_key`,
  };
};

/**
 * A VIP outlives the anchor, but one that is added, changed or put back answers only after the machines have rolled.
 * So it is used while the cluster has never had another. The control planes' tags remember that: a record that changes
 * with the VIP would be a cycle with an add-on's removal.
 */
function apiUrl({ blocks, names, references: { anchorApi, vipApi } }: Graph): string {
  if (!vipApi) return anchorApi;
  const { local } = names;
  const members = local('etcd_members');
  const tagged = `anytrue([for name in ${members} : contains(${local('vms')}[name].tags, "${TAG.api}vip")])`;
  const kept = blocks.local(local('vip_kept'), interpolate(`length(${members}) == 0 || ${tagged}`));
  const same = `${names.fixed}.input.vip == ${local('created')}.vip`;
  const via = blocks.local(local('api_via'), interpolate(`${same} && ${kept} ? "vip" : "anchor"`));
  return interpolate(`${blocks.local(local('api_urls'), { anchor: anchorApi, vip: vipApi })}[${via}]`);
}

/** A tag must be known while planning, so it cannot record the edit of a VIP that is a token. */
export function apiTags({ names: { local }, cluster }: Graph): string[] {
  const { vip } = cluster.options;
  if (!vip) return [];
  return [
    `${TAG.api}${interpolate(Token.isUnresolved(vip) ? `${local('vip_kept')} ? "vip" : "anchor"` : local('api_via'))}`,
  ];
}

export function kubeconfig(graph: Graph): void {
  const { blocks, names, references, cluster } = graph;
  const { local } = names;
  const node = references.anchorAddress;
  blocks.add(names.kubeconfig, { ...login(graph), node, endpoint: node, depends_on: [names.bootstrap] });
  const fetched = `${names.kubeconfig}.kubernetes_client_configuration`;

  blocks.local(local('api_url'), apiUrl(graph));
  blocks.local(local('api'), accessOf(names, names.kubeconfig));

  // The provider keeps the file as it first fetched it, with the endpoint of that day.
  blocks.local(
    local('kubeconfig'),
    interpolate(`replace(${names.kubeconfig}.kubeconfig_raw, ${fetched}.host, ${local('endpoint')})`),
  );
  blocks.add(names.talosconfig, {
    ...login(graph),
    cluster_name: interpolate(local('name')),
    endpoints: cluster.options.talosEndpoints ?? interpolate(local('members')),
    // One node, so that a command without --nodes cannot reboot them all.
    nodes: [node],
  });
}

export function asAdmin(names: Names): Attributes {
  const { caCertificate, clientCertificate, clientKey } = apiAccess(names);
  return {
    ca_cert_pem: interpolate(caCertificate),
    client_cert_pem: interpolate(clientCertificate),
    client_key_pem: interpolate(clientKey),
  };
}

function read({ blocks, names }: Graph, part: string, path: string, rest: Attributes): string {
  const url = `${interpolate(apiAccess(names).host)}${path}`;
  return blocks.add(`data.http.${names.part(part)}`, { url, ...asAdmin(names), ...rest });
}

/** With a condition, or a `when` that names a resource, the read would be left for the apply when that changes. */
export const readWhilePlanning = (graph: Graph, part: string, path: string, when: string): string =>
  read(graph, part, path, {
    count: interpolate(graph.blocks.local(graph.names.local(part), onlyIf(when))),
    request_timeout_ms: RETRY_SECONDS * 1000,
    retry: { attempts: 2, min_delay_ms: 1000, max_delay_ms: 1000 },
  });

/** A deploy that starts or rebuilds a control plane is what brings the API back. */
export const apiIsMended = ({ names: { local } }: Graph): string =>
  `(length(setintersection(keys(${local('control_planes')}), concat(${local('new_control_planes')}, ${local('stopped')}))) > 0)`;

/** A read that is left for the apply, and holds it until the API is ready. */
function untilReady(graph: Graph, part: string, when: string, after: string[]): string[] {
  const answers = conditionOf({
    code: 'api-not-ready',
    condition: 'self.status_code == 200',
    message: `The Kubernetes API answered ${interpolate('self.status_code')} at ${interpolate('self.url')}. Check the control planes, then deploy again.`,
  });
  const rest = { count: onlyIf(when), lifecycle: { postcondition: [answers] }, ...patiently(graph), depends_on: after };
  return [read(graph, part, '/readyz', rest)];
}

/**
 * Only in a deploy that makes a control plane, or starts or restarts a VM: a read in every plan would make a dead node
 * block them all.
 */
export function awaitApi(graph: Graph, after: string[]): string[] {
  const { local } = graph.names;
  const started = `length(${local('new_control_planes')}) + length(${local('stopped')}) > 0`;
  const when = `!${local('live')} || ${started} || ${local('resizing')}`;
  return untilReady(graph, 'readyz', when, after);
}

/** A gate passes before the API server of a rebooted control plane is back. */
export function awaitApiAfterRoll(graph: Graph, after: string[]): string[] {
  const { blocks, names, controlPlanes, waits } = graph;
  if (waits.stages[AddonStage.WORKLOAD].length === 0) return after;
  const machines = controlPlanes.map(({ name }) => names.node(name).machine);
  blocks.add(names.edited, {
    ...TIMESTAMP,
    triggers_replace: machines.flatMap((machine) => [
      interpolate(`${machine}.image`),
      interpolate(`${machine}.machine_configuration_hash`),
    ]),
  });
  const edited = blocks.local(names.local('edited'), interpolate(isNew(`${names.edited}.input`)));
  return untilReady(graph, 'readyz_after_roll', edited, after);
}

/** Helm takes a silent API for a release that is gone, and drops it from the state. So fail that plan. */
export function protectReleases(graph: Graph): void {
  const { names, cluster, waits } = graph;
  const { local } = names;
  if (!cluster.safetyChecks || Object.values(waits.stages).every(({ length }) => length === 0)) return;
  const when = `contains(${local('finished')}, "deploy") && !${apiIsMended(graph)}`;
  readWhilePlanning(graph, 'api_must_answer_for_addons', '/readyz', when);
}
