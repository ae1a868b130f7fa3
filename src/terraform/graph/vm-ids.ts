// The records of ../safety/vm-ids.tf, by which a plan knows the VM IDs that the state holds.
import { destroyCheck, interpolate } from '../syntax';
import { FROZEN, Graph } from './context';
import { ledger } from './ledger';

/** Returns the variables of vm-ids.tf. */
export function vmIds(graph: Graph): Record<'id_change' | 'id_sets' | 'ids', string> {
  const { blocks, names, safety } = graph;
  blocks.add(names.vmIdChange, {
    input: interpolate(`merge(${safety.listed_ids}, { at = plantimestamp() })`),
    triggers_replace: interpolate(safety.wanted_set),
    lifecycle: FROZEN,
  });
  blocks.local(
    `local.${names.part('must_spare_other_vms')}`,
    destroyCheck(names.ready, {
      code: 'vm-id-taken',
      condition: `!${safety.destroys_foreign_vm}`,
      message: 'Another VM has the ID of a node, and would be deleted. Plan a deploy, and do what it says',
    }),
  );
  const asking = (records: string, marks: string, wanted: string, asked: string) =>
    ledger(graph, { records, marks, wanted, asked, change: `${safety.id_change}.at` });
  return {
    id_change: interpolate(`${names.vmIdChange}.input`),
    id_sets: asking(names.vmIdSets, names.vmIdSetsAsked, safety.wanted_sets, safety.asked_sets),
    ids: asking(names.vmIds, names.vmIdsAsked, safety.wanted_ids, safety.asked_ids),
  };
}
