// How Terraform itself reaches the Kubernetes API. Helm does not retry, so reads of /readyz stand before it.
import { AddonStage } from '../../model/enums';
import { isLeased } from '../../spec/types';
import { Attributes, conditionOf, interpolate, minutesAtApply, onlyIf } from '../syntax';
import { Graph, login } from './context';

const RETRY_SECONDS = 5;

export const retrying = (minutes: number): Attributes => ({
  request_timeout_ms: RETRY_SECONDS * 1000,
  retry: {
    attempts: Math.ceil((minutes * 60) / RETRY_SECONDS),
    min_delay_ms: RETRY_SECONDS * 1000,
    max_delay_ms: RETRY_SECONDS * 1000,
  },
});

/** For a read while planning. */
export const BRIEFLY = {
  request_timeout_ms: RETRY_SECONDS * 1000,
  retry: { attempts: 2, min_delay_ms: 1000, max_delay_ms: 1000 },
};

/** Leaves an http read for the apply, and retries it there for as long as a health check waits. */
export const patiently = ({ cluster: { healthTimeoutMinutes: minutes } }: Graph): Attributes => ({
  request_headers: { 'X-Wait': minutesAtApply(minutes) },
  ...retrying(minutes),
});

/** Expressions for the fields of `locals.apiLogin` or `locals.addonLogin`. */
export const loginFields = (local: string) => ({
  host: `${local}.host`,
  caCertificate: `${local}.ca_certificate`,
  clientCertificate: `${local}.client_certificate`,
  clientKey: `${local}.client_key`,
});

/** The same fields but the host, from a `talos_cluster_kubeconfig`. */
export function certificatesOf(source: string): Attributes {
  const pem = (key: string) => interpolate(`base64decode(${source}.kubernetes_client_configuration.${key})`);
  return Object.fromEntries(['ca_certificate', 'client_certificate', 'client_key'].map((key) => [key, pem(key)]));
}

/** The arguments with which an http read logs in. */
export function asAdmin({ locals }: Graph, local = locals.apiLogin): Attributes {
  const { caCertificate, clientCertificate, clientKey } = loginFields(local);
  return {
    ca_cert_pem: interpolate(caCertificate),
    client_cert_pem: interpolate(clientCertificate),
    client_key_pem: interpolate(clientKey),
  };
}

/**
 * A VIP outlives the anchor, but one that is added, changed or put back answers only after the rollout. So it is used
 * while the cluster has never had another. The control planes' tags remember that, since a record that changed with the
 * VIP would make a cycle with the removal of an add-on.
 */
function apiUrl({ blocks, locals, safety, references: { anchorApi, vipApi } }: Graph): string {
  if (!vipApi) return anchorApi;
  const usable = `${safety.cluster_record}.vip == ${locals.vip} && ${safety.vip_kept}`;
  blocks.local(locals.apiVia, interpolate(`${usable} ? "vip" : "anchor"`));
  return interpolate(`${blocks.local(locals.apiUrls, { anchor: anchorApi, vip: vipApi })}[${locals.apiVia}]`);
}

/** The kubeconfig and talosconfig for the user, and the logins of Terraform's own reads and of Helm. */
export function credentials(graph: Graph): void {
  const { blocks, names, locals, references, cluster, controlPlanes } = graph;
  const node = references.anchorAddress;
  const bootstrap = cluster.options.adopt ? names.bootstrapTime : names.bootstrap;
  blocks.add(names.kubeconfig, { ...login(graph), node, endpoint: node, depends_on: [bootstrap] });
  // The provider keeps the file as it first fetched it, with the endpoint of that day.
  const fetchedHost = `${names.kubeconfig}.kubernetes_client_configuration.host`;
  const current = `replace(${names.kubeconfig}.kubeconfig_raw, ${fetchedHost}, ${locals.endpoint})`;
  blocks.local(locals.kubeconfig, interpolate(current));
  blocks.add(names.talosconfig, {
    ...login(graph),
    cluster_name: interpolate(locals.name),
    endpoints: cluster.options.talosEndpoints ?? interpolate(locals.members),
    // One node, so that a command without --nodes cannot reboot them all.
    nodes: [node],
  });
  // This one is built from the secrets alone. The anchor answers before a new VIP does.
  blocks.add(names.admin, {
    cluster_name: interpolate(locals.name),
    endpoint: references.anchorApi,
    machine_secrets: interpolate(locals.secrets),
  });

  const host = interpolate(blocks.local(locals.apiUrl, apiUrl(graph)));
  const loginFrom = (source: string) => ({ host, ...certificatesOf(source) });
  blocks.local(locals.apiLogin, loginFrom(names.kubeconfig));
  // Helm's login must not depend on a VM: uninstalling an add-on beside a change to that VM would be a cycle. But a
  // leased address cannot be had without its VM. There the fetched login makes Helm wait until the anchor is back.
  blocks.local(locals.addonLogin, loginFrom(controlPlanes.some(isLeased) ? names.kubeconfig : names.admin));
}

function read(graph: Graph, name: string, path: string, when: string, rest: Attributes): string {
  const url = `${interpolate(loginFields(graph.locals.apiLogin).host)}${path}`;
  return graph.blocks.add(`data.http.${graph.names.part(name)}`, {
    count: onlyIf(when),
    url,
    ...asAdmin(graph),
    ...rest,
  });
}

/** `when` must be a local. With a reference to a resource, or a condition, the read could be left for the apply. */
export const readWhilePlanning = (
  graph: Graph,
  name: string,
  path: string,
  when: string,
  headers?: Attributes,
): string => read(graph, name, path, when, { request_headers: headers, ...BRIEFLY });

/** A read that is left for the apply, and holds it until the API is ready. */
function untilReady(graph: Graph, name: string, when: string, after: string[]): string[] {
  const answers = conditionOf({
    code: 'api-not-ready',
    condition: 'self.status_code == 200',
    message:
      `The Kubernetes API answered ${interpolate('self.status_code')} at ${interpolate('self.url')}. ` +
      'Check the control planes, then deploy again.',
  });
  const rest = { lifecycle: { postcondition: [answers] }, ...patiently(graph), depends_on: after };
  return [read(graph, name, '/readyz', when, rest)];
}

export const awaitApi = (graph: Graph, after: string[]): string[] =>
  untilReady(graph, 'readyz', graph.safety.api_may_restart, after);

/** Talos's health check passes before the API server of a rebooted control plane is back. */
export function awaitApiAfterRollout(graph: Graph, after: string[]): string[] {
  if (graph.waits.stages[AddonStage.WORKLOAD].length === 0) return after;
  return untilReady(graph, 'readyz_after_roll', graph.locals.controlPlanesEdited, after);
}
