import { interpolate } from '../syntax';
import { byName, Graph } from './context';

/** Returns the variable `protected` of ../safety/vm-edits.tf. A plan keeps an ignored value as Proxmox has it. */
export function protectedVms({ blocks, names, nodes }: Graph): Record<string, string> {
  return byName(nodes, ({ name }) => {
    const vm = blocks.extend(names.node(name).vm, { lifecycle: { ignore_changes: ['protection'] } });
    return interpolate(`${vm}.protection`);
  });
}
