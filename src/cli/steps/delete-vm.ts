// The one place where the command deletes a VM. ../route/deletion.ts says when it may.
import { Guest, Proxmox, vmPath } from '../clients/proxmox';
import { reading, Refused } from '../context';
import { observe } from '../observe/observe';
import { Project } from '../observe/project';
import { factsOf } from '../observe/vm-facts';
import { Risk } from '../report/report';
import { whyEtcdNeeds, whyNotDelete } from '../route/deletion';
import { Step } from '../route/steps';
import { vmRisks } from '../route/vm-risks';
import { until } from './wait';

const STOP_MINUTES = 5;

/** Asks Proxmox and etcd about every VM, so that the deletion never stops halfway for what it could have known. */
export async function requireDeletable(project: Project, step: Step<'deleteVms'>): Promise<Risk[]> {
  const cluster = project.cluster(step.cluster);
  const seen = await observe(cluster);
  const names = Object.keys(step.vms);
  const nodes = seen.nodes.filter(({ name }) => names.includes(name));
  const needed = step.discardsEtcd ? undefined : whyEtcdNeeds(seen, names);
  const obstacles = [...whyNotDelete(seen, nodes), ...(needed ? [needed] : [])];
  if (obstacles.length > 0) throw new Refused(obstacles);
  const proxmox = cluster.proxmox.askingOnce();
  const ofEach = nodes.map(async ({ name, wanted, vm: { value: vm } }) => {
    const mayLoseData = seen.wanted.allowDataLoss.includes(name);
    const fate = { deleted: true, madeAgain: Boolean(wanted), mayLoseData, isRestored: step.discardsEtcd };
    return vm ? vmRisks(name, fate, await reading(() => factsOf(proxmox, vm))) : [];
  });
  const risks = (await Promise.all(ofEach)).flat();
  if (risks.some(({ refused }) => refused)) throw new Refused(risks.filter(({ refused }) => refused));
  return risks;
}

/** Pulls the plug. */
async function stop({ context }: Project, proxmox: Proxmox, name: string, vm: Guest): Promise<void> {
  context.signal.throwIfAborted();
  if (vm.status !== 'stopped') await proxmox.send('POST', `${vmPath(vm)}/status/stop`);
  // Under HA that task only queues the stop.
  await until(context, `the VM of ${name} to stop`, STOP_MINUTES, async () =>
    (await proxmox.statusOf(vm)) === 'stopped' ? undefined : 'it still runs',
  );
}

export async function stopVms(project: Project, { cluster, vms }: Step<'stopVms'>): Promise<void> {
  for (const [name, vm] of Object.entries(vms)) {
    await stop(project, project.cluster(cluster).proxmox, name, vm);
    project.context.out(`Stopped the VM of ${name}.\n`);
  }
}

/** Proxmox deletes only the volumes that a VM owns, so kept disks and CSI volumes stay. */
export async function deleteVms(project: Project, step: Step<'deleteVms'>): Promise<void> {
  const { proxmox } = project.cluster(step.cluster);
  await requireDeletable(project, step);
  for (const [name, vm] of Object.entries(step.vms)) {
    await stop(project, proxmox, name, vm);
    // Without a purge Proxmox refuses to delete a VM that is replicated or under HA.
    await proxmox.send('DELETE', `${vmPath(vm)}?purge=1`);
    project.context.out(`Deleted the VM of ${name}.\n`);
  }
}
