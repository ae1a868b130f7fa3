// What a plan asks the control planes. A read that gets no answer fails the plan.
import { API_PORT } from '../../model/defaults';
import { etcdImageOf } from '../../patches';
import { ResolvedNode } from '../../spec/resolve';
import { etcdMinorOf, minorOf } from '../../talos/versions';
import { nameOf } from '../../util/data';
import { familyOf, urlHost } from '../../util/ip';
import { Attributes, interpolate, isNew } from '../syntax';
import { asAdmin, BRIEFLY, readWhilePlanning } from './api';
import { byName, Graph, TIMESTAMP } from './context';

/** The minor of etcd if the node's patches choose its image, and null if that image does not tell. */
export function pinnedEtcd({ patches }: ResolvedNode): number | null | undefined {
  const image = etcdImageOf(patches.map(({ value }) => value));
  if (!image) return undefined;
  const [, minor] = /:v?3\.(\d+)\b[^/]*$/.exec(nameOf(image)) ?? [];
  return minor ? Number(minor) : null;
}

/** For each minor of Talos that a control plane has, or may have had in the last deploy. */
function etcdMinors({ controlPlanes }: Graph): Record<number, number> {
  const minors = controlPlanes.map(({ image }) => minorOf(image.talosVersion.value));
  const near = minors.flatMap((minor) => [minor - 1, minor, minor + 1, minor + 2]);
  return Object.fromEntries(near.map((minor) => [minor, etcdMinorOf(minor)]));
}

/** Asks the API server of each control plane in `whom`, which must be a local. Returns the read's address. */
function ask({ blocks, names, locals }: Graph, name: string, whom: string, path: string, rest: Attributes): string {
  const url = `${interpolate(`${locals.apiServers}[each.key]`)}${path}`;
  return blocks.add(`data.http.${names.part(name)}`, { for_each: interpolate(`toset(${whom})`), url, ...rest });
}

/** Without a login a server answers 401 even while its etcd is down. But a login that is being renewed is unknown. */
function askQuorumCarriers(graph: Graph): void {
  const { quorum_carriers: carriers, quorum_at_stake: atStake } = graph.safety;
  ask(graph, 'control_plane_must_answer', carriers, '/livez', { insecure: true, request_timeout_ms: 10_000 });
  ask(graph, 'etcd_must_answer', `${atStake} ? ${carriers} : []`, '/livez/etcd', { ...asAdmin(graph), ...BRIEFLY });
}

/** Replaced by a plan that upgrades a control plane or sends it a config, also to undo an edit made on the node. */
function editRecord({ blocks, names, locals, controlPlanes }: Graph): string {
  const watched = controlPlanes.flatMap(({ name }) =>
    ['image', 'machine_configuration_hash'].map((attribute) => interpolate(`${names.node(name).machine}.${attribute}`)),
  );
  blocks.add(names.edited, { ...TIMESTAMP, triggers_replace: watched });
  blocks.local(locals.controlPlanesEdited, interpolate(isNew(`${names.edited}.input`)));
  return interpolate(`${names.edited}.input`);
}

/** Returns the variables of the safety logic that these reads and their record give. */
export function controlPlaneReads(graph: Graph) {
  const { blocks, locals, safety, references, cluster, controlPlanes } = graph;
  const servers = byName(controlPlanes, (node) => references.apiOf(node));
  graph.bareMetalControlPlanes.forEach((address, index) => {
    servers[`bare metal ${index + 1}`] = `https://${urlHost(address, familyOf(address))}:${API_PORT}`;
  });
  blocks.local(locals.apiServers, servers);
  const askLast = (name: string, when: string, path: string, login: Attributes) =>
    ask(graph, name, `${when} ? ${safety.last_serving} : []`, path, { ...login, ...BRIEFLY });

  if (cluster.safetyChecks) {
    askQuorumCarriers(graph);
    readWhilePlanning(graph, 'api_must_answer_for_addons', '/readyz', safety.addons_must_be_seen);
    const authority = interpolate(`base64decode(${locals.secrets}.certs.k8s.cert)`);
    askLast('api_must_have_our_ca', safety.must_verify_authority, '/livez', { ca_cert_pem: authority });
  }
  const lists = askLast('api_must_list_versions', safety.must_list_versions, '/api/v1/nodes', asAdmin(graph));
  return {
    control_planes_edited_at: editRecord(graph),
    etcd_minors: etcdMinors(graph),
    pinned_etcd: byName(
      controlPlanes.filter((node) => pinnedEtcd(node) !== undefined),
      pinnedEtcd,
    ),
    versioned_node_lists: interpolate(`values(${lists})[*].response_body`),
  };
}
