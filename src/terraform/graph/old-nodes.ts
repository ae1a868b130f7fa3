// What `adopt.oldNodes` changes. ../safety/old-nodes.tf has the refusals.
import { TAGS } from '../../contract/tags';
import { isControlPlane } from '../../spec/types';
import { Attributes, interpolate, literal } from '../syntax';
import { readWhilePlanning } from './api';
import { Graph } from './context';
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
