// The one place where the command deletes a VM. ../route/deletion.ts says when it may.
import { vmPath } from '../clients/proxmox';
import { Project } from '../observe/project';
import { Step } from '../route/steps';
import { until } from './wait';

const STOP_MINUTES = 5;

/** Pulls the plug. Proxmox deletes only the volumes that a VM owns, so kept disks and CSI volumes stay. */
export async function deleteVms(project: Project, { cluster, vms }: Step<'deleteVms'>): Promise<void> {
  const { context } = project;
  const { proxmox } = project.cluster(cluster);
  for (const [name, vm] of Object.entries(vms)) {
    context.signal.throwIfAborted();
    if (vm.status !== 'stopped') await proxmox.send('POST', `${vmPath(vm)}/status/stop`);
    // Under HA that task only queues the stop.
    await until(context, `the VM of ${name} to stop`, STOP_MINUTES, async () =>
      (await proxmox.statusOf(vm)) === 'stopped' ? undefined : 'it still runs',
    );
    // Without a purge Proxmox refuses to delete a VM that is replicated or under HA.
    await proxmox.send('DELETE', `${vmPath(vm)}?purge=1`);
    context.out(`Deleted the VM of ${name}.\n`);
  }
}
