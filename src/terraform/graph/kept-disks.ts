// The holders of kept disks. ../safety/kept.tf says which exist, and docs/storage.md what they are for.
import { NodeSpec } from '../../spec/types';
import { holderOf, keptDiskKey } from '../../contract/identity';
import { TAGS } from '../../contract/tags';
import { asText } from '../escape';
import { Attributes, conditionOf, destroyCheck, interpolate } from '../syntax';
import { readWhilePlanning } from './api';
import { FROZEN, Graph, TIMESTAMP } from './context';
import { timeOf, watch } from './hardware';
import { membersOf } from './machines';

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

/**
 * Returns the variables by which a plan sees that a holder is gone, or that a node has another volume than its holder.
 * bpg/proxmox 0.111.1 reads a disk's path and plans no change for it, which test/contract holds.
 */
export function keptData(graph: Graph): Record<'kept_records' | 'kept_volumes' | 'volume_node_lists', unknown> {
  const { blocks, names, safety, nodes } = graph;
  const [records, volumes]: [Attributes, Attributes] = [{}, {}];
  for (const node of nodes) {
    const own = names.node(node.name);
    for (const [index, { keep, slot }] of node.disks.entries()) {
      if (!keep) continue;
      const [key, path] = [keptDiskKey(node.name, slot), `${own.vm}.disk[${index}].path_in_datastore`];
      const swapped = watch(graph, own.diskSwapped(slot), [path]);
      // This value never changes, so it fires only where a new VM also fires the first record.
      const watched = watch(graph, own.diskWatched(slot), [`${own.vm}.disk[0].interface`], swapped);
      const attached = blocks.add(own.diskAttached(slot), { ...TIMESTAMP, depends_on: [swapped] });
      records[key] = { attached_at: timeOf(attached), swapped_at: timeOf(swapped), watched_at: timeOf(watched) };
      const atSlot = `[for disk in ${own.vm}.disk : disk.path_in_datastore if disk.interface == "scsi${slot}"]`;
      volumes[key] = {
        attached: interpolate(`try(${atSlot}[0], "")`),
        held: interpolate(`${names.holders}["${key}"].disk[0].path_in_datastore`),
      };
    }
  }
  if (Object.keys(records).length === 0) return { kept_records: {}, kept_volumes: {}, volume_node_lists: [] };
  blocks.local(
    `local.${names.part('must_spare_restored_disks')}`,
    destroyCheck(names.ready, {
      code: 'kept-disk-copy',
      condition: `length(${safety.copied_disks}) == 0`,
      message: 'A restored kept disk would be deleted with its node. Plan a deploy, and do what it says',
    }),
  );
  const lists = readWhilePlanning(graph, 'api_must_list_volumes', '/api/v1/nodes', safety.must_list_volumes);
  return { kept_records: records, kept_volumes: volumes, volume_node_lists: interpolate(`${lists}[*].response_body`) };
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
  if (Object.keys(wanted).length > 0) {
    blocks.import({
      for_each: interpolate(safety.abandoned_holders),
      to: `${names.holders}[each.key]`,
      id: `${interpolate('each.value.host')}/${interpolate('each.value.vm_id')}`,
    });
  }
  return wanted;
}

/** The cluster's record outlasts a destroy that stops at a holder. This one, of ../safety/adoption.tf, does not. */
export function originRecord(graph: Graph): string {
  const { blocks, names, safety } = graph;
  const input = {
    at: interpolate('plantimestamp()'),
    from: interpolate(safety.first_origin),
    members: membersOf(graph),
  };
  return interpolate(`${blocks.add(names.origin, { input, lifecycle: FROZEN })}.input`);
}
