import { conditionOf } from '../syntax';
import { FROZEN, Graph } from './context';

/**
 * `talos-proxmox etcd restore` sets this record while the new control planes wait for their snapshot. A deploy with a
 * new state would start an empty etcd on them.
 */
export function refuseDuringRestore({ blocks, names }: Graph): void {
  blocks.add(names.restore, { input: false, lifecycle: FROZEN });
  const isNotRestoring = conditionOf({
    code: 'restore-unfinished',
    condition: `!${names.restore}.input`,
    message:
      'A restore of etcd is not finished. Run the same talos-proxmox etcd restore again. ' +
      `Only if etcd is back by other means, run: terraform state rm ${names.restore}`,
  });
  blocks.extend(names.ready, { lifecycle: { precondition: [isNotRestoring] } });
}
