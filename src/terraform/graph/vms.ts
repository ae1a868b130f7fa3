import { isControlPlane } from '../../spec/types';
import { interpolate } from '../syntax';
import { literalTags, TAG } from '../tags';
import { ifAnchor } from './anchor';
import { apiTags } from './api';
import { Graph } from './context';
import { resizeGates } from './resize-gates';

/** Gives each VM its tags and its place in the chain of restarts. */
export function vms(graph: Graph): void {
  const { blocks, names, cluster, nodes, waits } = graph;
  const gates = resizeGates(graph);
  const state = interpolate(names.local('state_tag'));
  for (const node of nodes) {
    const own = names.node(node.name);
    const byRole = isControlPlane(node)
      ? [ifAnchor(graph, node, `${TAG.anchor}${node.hostname}`, TAG.controlPlane), ...apiTags(graph)]
      : [TAG.worker];
    blocks.complete(own.vm, {
      tags: [...literalTags(cluster, node, node.image), ...byRole, state],
      depends_on: [...gates(node), ...(waits.vms.get(node.name) ?? [])],
      lifecycle: {
        // Below bpg/proxmox 0.120 any edit of the timeout restarts the VM, and states differ in what they hold there.
        ignore_changes: ['clone', 'disk[0].import_from', 'agent[0].timeout'],
        replace_triggered_by: [`${names.record(node.name)}.id`],
      },
    });
  }
}
