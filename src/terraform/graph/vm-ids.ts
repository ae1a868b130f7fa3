// The records of ../safety/vm-ids.tf, by which a plan knows the VM IDs that the state holds.
import { logicalId } from '../../contract/addresses';
import { destroyCheck, interpolate } from '../syntax';
import { FROZEN, Graph } from './context';

/**
 * Makes a record for each key of the map `wanted` and of the set `asked`. Returns, by key, whether it was wanted before
 * the last change. A record that only a question made must not count, so each question leaves a mark of its own.
 */
function ledger({ blocks, safety }: Graph, address: string, marks: string, wanted: string, asked: string): string {
  const change = `${safety.id_change}.at`;
  blocks.add(marks, {
    for_each: interpolate(asked),
    input: interpolate(change),
    lifecycle: FROZEN,
  });
  const keys = `merge({ for key in ${asked} : key => "" }, ${wanted})`;
  blocks.add(address, {
    for_each: interpolate(blocks.local(`local.${logicalId(address)}_keys`, interpolate(keys))),
    input: { at: interpolate('plantimestamp()'), change: interpolate(change), node: interpolate('each.value') },
    depends_on: [marks],
    lifecycle: FROZEN,
  });
  const held = `record.input.change != ${change} && try(${marks}[key].input == ${change}, true)`;
  return interpolate(`{ for key, record in ${address} : key => merge(record.input, { held = ${held} }) }`);
}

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
  return {
    id_change: interpolate(`${names.vmIdChange}.input`),
    id_sets: ledger(graph, names.vmIdSets, names.vmIdSetsAsked, safety.wanted_sets, safety.asked_sets),
    ids: ledger(graph, names.vmIds, names.vmIdsAsked, safety.wanted_ids, safety.asked_ids),
  };
}
