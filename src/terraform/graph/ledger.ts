// A plan sees nothing of what has left the program. But it can ask for a record by its key, and see whether an earlier
// deploy made it.
import { logicalId } from '../../contract/addresses';
import { interpolate } from '../syntax';
import { FROZEN, Graph } from './context';

/** The first two are addresses, and the others expressions. */
interface Ledger {
  readonly records: string;
  /** A record that only a question made must not count, so each question leaves a mark of its own. */
  readonly marks: string;
  /** A map of what the program has. */
  readonly wanted: string;
  /** A set of other keys. It must stay the same until the next change, or no plan would be empty. */
  readonly asked: string;
  /** The time of that last change. */
  readonly change: string;
}

/** Makes a record for each key. Returns them by key, with `held` for those that were wanted before the last change. */
export function ledger({ blocks }: Graph, { records, marks, wanted, asked, change }: Ledger): string {
  blocks.add(marks, { for_each: interpolate(asked), input: interpolate(change), lifecycle: FROZEN });
  const keys = `merge({ for key in ${asked} : key => "" }, ${wanted})`;
  blocks.add(records, {
    for_each: interpolate(blocks.local(`local.${logicalId(records)}_keys`, interpolate(keys))),
    input: { at: interpolate('plantimestamp()'), change: interpolate(change), node: interpolate('each.value') },
    depends_on: [marks],
    lifecycle: FROZEN,
  });
  const held = `record.input.change != ${change} && try(${marks}[key].input == ${change}, true)`;
  return interpolate(`{ for key, record in ${records} : key => merge(record.input, { held = ${held} }) }`);
}
