// The steps that take an old node out. ../route/retire.ts says when they may.
import { vmPath } from '../clients/proxmox';
import { shortName } from '../observe/observe';
import { Project } from '../observe/project';
import { Step } from '../route/steps';
import { SHUTDOWN_MINUTES, shutDownVms } from './power';
import { drainerOf } from './take-down';
import { until } from './wait';

const LEAVE_SECONDS = 120;

export async function drainOldNode(project: Project, step: Step<'drainOldNode'>): Promise<void> {
  const { context } = project;
  const cluster = project.cluster(step.cluster);
  const drainer = drainerOf(context, cluster, step);
  const allowDataLoss = cluster.wanted.allowDataLoss.includes(shortName(step.node));
  await drainer.takeOut(step.node, { deletion: { allowDataLoss } });
  context.out(`Drained ${step.node}.\n`);
}

export async function keepOff(project: Project, { cluster, vm }: Step<'keepOff'>): Promise<void> {
  await project.cluster(cluster).proxmox.send('POST', `${vmPath(vm)}/config?onboot=0`);
}

export async function tagVm(project: Project, { cluster, vm, tag }: Step<'tagVm'>): Promise<void> {
  const tags = encodeURIComponent([...vm.tags, tag].join(';'));
  await project.cluster(cluster).proxmox.send('POST', `${vmPath(vm)}/config?tags=${tags}`);
}

export async function leaveEtcd(project: Project, step: Step<'leaveEtcd'>): Promise<void> {
  const { talos } = project.cluster(step.cluster);
  if (step.own) {
    // An election after the leader has gone would hold every write. If this fails, that is all the harm.
    await talos.call(step.own, ['etcd', 'forfeit-leadership']);
    await talos.run(step.own, ['etcd', 'leave'], LEAVE_SECONDS);
  } else await talos.run(step.through, ['etcd', 'remove-member', step.memberId]);
  project.context.out(`${step.node} has left etcd.\n`);
}

export const stopOldVm = (project: Project, { cluster, vm }: Step<'stopOldVm'>): Promise<void> =>
  shutDownVms(project, { cluster, vms: { [`VM ${vm.id}`]: vm } });

export async function shutDownMachine(project: Project, step: Step<'shutDownMachine'>): Promise<void> {
  const { talos } = project.cluster(step.cluster);
  await talos.run(step.address, ['shutdown', '--force', '--wait=false']);
  await until(project.context, `${step.node} to stop`, SHUTDOWN_MINUTES, async () =>
    (await talos.answers(step.address)) ? 'it still answers' : undefined,
  );
}
