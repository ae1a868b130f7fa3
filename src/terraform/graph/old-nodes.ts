// What `adopt.oldNodes` changes. ../safety/old-nodes.tf has the refusals.
import { TAGS } from '../../contract/tags';
import { API_PORT } from '../../model/defaults';
import { isControlPlane } from '../../spec/types';
import { familyOf, urlHost } from '../../util/ip';
import { Attributes, conditionOf, interpolate, literal, onlyIf } from '../syntax';
import { asAdmin, BRIEFLY, certificatesOf, readWhilePlanning } from './api';
import { Graph, login } from './context';
import { healthOf, inParts } from './health';

/** The `adopt` prop, if this state joined a cluster that was made elsewhere. */
const joinOf = ({ cluster: { options } }: Graph) => (options.adopt?.stateTag ? undefined : options.adopt);

/** What the cluster's record keeps of its start. */
export function oldNodesRecord(graph: Graph): Attributes {
  const places = graph.oldNodes.flatMap(({ name, address }) => [
    name.replace(/\..*/, ''),
    TAGS.address.of(address.replaceAll(':', '-')),
  ]);
  return { joined: joinOf(graph) && 'true', oldNodes: places.join(' ') || undefined };
}

/**
 * A new control plane installs the CNI that its config names, and takes only the tokens of its own issuer. Before there
 * is a node, only an old control plane can give a login to Kubernetes, so these reads are made in the apply. Returns
 * what the cluster's record waits for, so that it never holds a wrong value.
 */
export function compareWithOldCluster(graph: Graph): string[] | undefined {
  const { blocks, names, safety, cni } = graph;
  const node = graph.oldNodes.find(isControlPlane)?.address;
  if (!node || !joinOf(graph)) return undefined;
  blocks.add(names.oldKubeconfig, { ...login(graph), node, endpoint: node });
  const oldLogin = blocks.local(`local.${names.part('old_api')}`, certificatesOf(names.oldKubeconfig));
  const ask = (name: string, path: string, condition: string, message: string) =>
    blocks.add(`data.http.${names.part(name)}`, {
      count: onlyIf(safety.has_no_vm),
      url: `https://${urlHost(node, familyOf(node))}:${API_PORT}${path}`,
      ...asAdmin(graph, oldLogin),
      ...BRIEFLY,
      lifecycle: { postcondition: [conditionOf({ code: 'adopt-differs', condition, message })] },
    });

  // Kubernetes publishes no issuer that is not a URL.
  const issuer = 'try(jsondecode(self.response_body).issuer, "unknown")';
  const sameIssuer = ask(
    'old_issuer',
    '/.well-known/openid-configuration',
    `self.status_code == 404 || ${issuer} == ${safety.wanted_issuer}`,
    `The issuer of the old cluster's tokens is ${interpolate(issuer)}, and the new nodes would refuse them. ` +
      'Make that the service-account-issuer in the patch of the control planes.',
  );
  if (cni !== 'flannel') return [sameIssuer];
  const hasFlannel = ask(
    'old_flannel',
    '/apis/apps/v1/namespaces/kube-system/daemonsets/kube-flannel',
    'self.status_code == 200',
    "The old cluster lacks Talos's Flannel, which a new control plane would install beside its CNI. " +
      'Add the patch that turns it off, as talos-proxmox adopt writes it.',
  );
  return [sameIssuer, hasFlannel];
}

/** Returns the variables of old-nodes.tf. */
export function oldNodeVariables(graph: Graph): Record<'joining' | 'old_node_lists', unknown> {
  const { blocks, names, safety, cluster, blueprint, oldNodes } = graph;
  const join = joinOf(graph);
  const joining = {
    kubernetes: join?.kubernetesVersion ?? '',
    has_addons: join !== undefined && blueprint.addons.length > 0,
    old_nodes: Object.fromEntries(oldNodes.map((node) => [node.name, { control_plane: isControlPlane(node) }])),
  };
  if (!cluster.options.adopt) return { joining, old_node_lists: [] };
  const members = oldNodes.filter(isControlPlane).map(({ address }) => address);
  if (join && members.length > 0) {
    blocks.add(`data.talos_cluster_health.${names.part('healthy_before_joining')}`, {
      ...healthOf(graph, literal(members)),
      ...inParts([], safety.join_needs_proof, '[]', oldNodes),
      timeouts: { read: '1m' },
    });
  }
  const lists = readWhilePlanning(graph, 'api_must_list_old_nodes', '/api/v1/nodes', safety.must_list_old_nodes);
  return { joining, old_node_lists: interpolate(`${lists}[*].response_body`) };
}
