// The holders of kept disks. ../safety/kept.tf says which exist, and docs/storage.md what they are for.
import { NodeSpec } from '../../spec/types';
import { holderOf, keptDiskKey } from '../../contract/identity';
import { TAGS } from '../../contract/tags';
import { asText } from '../escape';
import { Attributes, conditionOf, interpolate } from '../syntax';
import { Graph } from './context';

const DESCRIPTION = 'Holds a kept disk of a Talos node. Never start it. Deleting this VM deletes that disk.';

/** The node's VM attaches the holder's volume. The provider refuses to resize a volume of another VM. */
function attach({ blocks, names }: Graph, { name, disks }: NodeSpec): void {
  const slots = disks.flatMap(({ keep, slot }) => (keep ? slot : []));
  if (slots.length === 0) return;
  blocks.extend(names.node(name).vm, {
    tags: [TAGS.kept.of(slots.join('.'))],
    lifecycle: { ignore_changes: disks.flatMap(({ keep }, index) => (keep ? `disk[${index}].size` : [])) },
  });
}

/** Returns the variable `kept_disks` of the safety logic. */
export function keptDisks(graph: Graph): Attributes {
  const { blocks, names, safety, cluster, nodes } = graph;
  const [wanted, places]: [Attributes, Attributes] = [{}, {}];
  for (const node of nodes) {
    attach(graph, node);
    for (const { slot, sizeGiB, datastore } of node.disks.filter(({ keep }) => keep)) {
      const key = keptDiskKey(node.name, slot);
      const { name, vmId } = holderOf(cluster.prefix, node.name, slot);
      wanted[key] = { node: node.name, slot: String(slot), size: sizeGiB, name, vm_id: vmId };
      const datastores = Object.fromEntries(node.hosts.map((host) => [host, datastore ?? node.datastores[host]]));
      places[key] = { datastores, pool: node.pool && asText(node.pool) };
    }
  }
  // A holder whose disk has left the program has no entry there, and stays as it is.
  const place = `${blocks.local(`local.${names.part('holder_places')}`, places)}[each.key]`;
  const datastore = `${place}.datastores[each.value.host]`;
  const staysOnItsStorage = conditionOf({
    code: 'kept-disk-storage',
    condition: `try(${datastore} == self.disk[0].datastore_id, true)`,
    message:
      `The kept disk of ${interpolate('each.value.node')} at slot ${interpolate('each.value.slot')} cannot move to ` +
      `another storage. Set that disk's own datastore to ${interpolate('self.disk[0].datastore_id')}.`,
  });
  // This exists without a kept disk too, or dropping the last one would delete its holder.
  blocks.add(names.holders, {
    for_each: interpolate(safety.holders),
    name: interpolate('each.value.name'),
    vm_id: interpolate('each.value.vm_id'),
    node_name: interpolate('each.value.host'),
    tags: interpolate('each.value.tags'),
    pool_id: interpolate(`try(${place}.pool, null)`),
    description: DESCRIPTION,
    started: false,
    on_boot: false,
    // Proxmox then refuses to delete it, for `destroy` too.
    protection: true,
    // The node's backup has the disk. One through the holder would copy it while it is written to.
    disk: [
      {
        interface: 'scsi0',
        datastore_id: interpolate(`try(${datastore}, null)`),
        size: interpolate('each.value.size'),
        backup: false,
      },
    ],
    lifecycle: { ignore_changes: ['node_name', 'pool_id', 'disk[0].datastore_id'], postcondition: [staysOnItsStorage] },
  });
  return wanted;
}
