import { isControlPlane } from '../references';
import { conditionOf, x } from '../syntax';
import { literalTags, TAG } from '../tags';
import { ifAnchor } from './anchor';
import { Graph } from './context';
import { resizeGates } from './resize-gates';

/** Gives each VM its tags, its place in the chain of restarts, and the check that its ID is its own. */
export function vms(graph: Graph): void {
  const { blocks, names, cluster, nodes, waits } = graph;
  const gates = resizeGates(graph);
  const state = x(names.local('state_tag'));
  for (const node of nodes) {
    const own = names.node(node.name);
    const id = node.vmId.value;
    const role = isControlPlane(node)
      ? ifAnchor(graph, node, `${TAG.anchor}${node.hostname}`, TAG.controlPlane)
      : TAG.worker;
    // The provider takes over a VM whose ID it is given, and later deletes it.
    const ours = conditionOf({
      code: 'vm-id-taken',
      condition: `try(${names.local('holders')}["${id}"], "${node.name}") == "${node.name}"`,
      message: `VM ID ${id} belongs to another VM, or to this cluster under another state. Give ${node.name} another vmId, or restore the state. If that VM is this node, give it back the name ${node.name} and the tag ${state}.`,
    });
    blocks.complete(own.vm, {
      tags: [...literalTags(cluster, node, node.image), role, state],
      depends_on: [...gates(node), ...(waits.vms.get(node.name) ?? [])],
      lifecycle: {
        ignore_changes: ['clone', 'disk[0].import_from'],
        replace_triggered_by: [`${own.fixed}.id`],
        precondition: [ours],
      },
    });
  }
}
