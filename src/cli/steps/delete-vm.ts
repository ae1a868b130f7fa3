// The one place where the command deletes a VM. ../route/deletion.ts says when it may.
import { vmPath } from '../clients/proxmox';
import { reading, Refused } from '../context';
import { Project } from '../observe/project';
import { factsOf } from '../observe/vm-facts';
import { Step } from '../route/steps';
import { vmRisks } from '../route/vm-risks';
import { until } from './wait';

const STOP_MINUTES = 5;

/** Asks about every VM before the first one goes. Each is to be made again. */
async function requireDeletable(project: Project, { cluster, vms }: Step<'deleteVms'>): Promise<void> {
  const { proxmox } = project.cluster(cluster);
  const ofEach = Object.entries(vms).map(async ([name, vm]) =>
    vmRisks(name, { deleted: true, madeAgain: true }, await reading(() => factsOf(proxmox, vm))),
  );
  const risks = (await Promise.all(ofEach)).flat();
  if (risks.some(({ refused }) => refused)) throw new Refused(risks.filter(({ refused }) => refused));
  for (const { message } of risks) project.context.err(`Warning: ${message}\n`);
}

/** Pulls the plug. Proxmox deletes only the volumes that a VM owns, so kept disks and CSI volumes stay. */
export async function deleteVms(project: Project, step: Step<'deleteVms'>): Promise<void> {
  const { context } = project;
  const { proxmox } = project.cluster(step.cluster);
  await requireDeletable(project, step);
  for (const [name, vm] of Object.entries(step.vms)) {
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
