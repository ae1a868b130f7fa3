// The steps that stop, start and move VMs. They go through Proxmox, since HA would start a guest again that had shut
// itself down.
import { isControlPlane } from '../../spec/types';
import { Guest, vmPath } from '../clients/proxmox';
import { CommandError, reading } from '../context';
import { Cluster, Project } from '../observe/project';
import { nodesOf, survey } from '../observe/upkeep';
import { listed } from '../report/report';
import { objectName } from '../route/power';
import { Step } from '../route/steps';
import { restartedOf, writeReboot } from '../system/reboot-journal';
import { drainerOf, takeDown } from './take-down';
import { until } from './wait';

/** Talos may take six minutes for a drain of its own, and then stops its services. */
export const SHUTDOWN_MINUTES = 8;
/** Under HA a task only queues its work. */
const QUEUE_MINUTES = 5;
/** A migration copies the local disks. */
const MIGRATION_MINUTES = 12 * 60;

type OnVms = Omit<Step<'startVms'>, 'kind'>;

const namesOf = ({ vms }: OnVms) => Object.keys(vms).join(', ');

/** It asks the list of all guests, which lags behind each VM's own status, since the next look reads that list. */
function awaitVms(project: Project, step: OnVms, what: string, minutes: number, test: (vm: Guest) => boolean) {
  return until(project.context, `${namesOf(step)} to ${what}`, minutes, async () => {
    const guests = await project.cluster(step.cluster).proxmox.guests();
    const late = Object.values(step.vms).filter(({ id }) => !guests.some((vm) => vm.id === id && test(vm)));
    return late.length > 0 ? `see the task log of VM ${late.map(({ id }) => id).join(', ')} in Proxmox` : undefined;
  });
}

export async function shutDownVms(project: Project, step: OnVms): Promise<void> {
  const { proxmox } = project.cluster(step.cluster);
  const query = `timeout=${SHUTDOWN_MINUTES * 60}&forceStop=1`;
  await Promise.all(
    Object.values(step.vms).map((vm) => proxmox.send('POST', `${vmPath(vm)}/status/shutdown?${query}`)),
  );
  await awaitVms(project, step, 'stop', SHUTDOWN_MINUTES, ({ status }) => status === 'stopped');
  project.context.out(`Stopped ${namesOf(step)}.\n`);
}

/** One that runs is reset. */
export async function startVms(project: Project, step: OnVms): Promise<void> {
  const { proxmox } = project.cluster(step.cluster);
  for (const vm of Object.values(step.vms))
    await proxmox.send('POST', `${vmPath(vm)}/status/${vm.status === 'running' ? 'reset' : 'start'}`);
  await awaitVms(project, step, 'start', QUEUE_MINUTES, ({ status }) => status === 'running');
  project.context.out(`Started ${namesOf(step)}.\n`);
}

export async function migrateVm(project: Project, { cluster, node, vm, to }: Step<'migrateVm'>): Promise<void> {
  const { proxmox } = project.cluster(cluster);
  const step = { cluster, vms: { [node]: vm } };
  const isMoving = ({ lock, hastate }: Guest) => lock === 'migrate' || hastate === 'migrate';
  const query = `target=${encodeURIComponent(to)}&online=1&with-local-disks=1`;
  project.context.out(`Migrating ${node} to ${to}...\n`);
  // The client gives up on a task long before a large disk is copied, so only the VM's place tells the result.
  const { unknown: failure } = await reading(() => proxmox.send('POST', `${vmPath(vm)}/migrate?${query}`));
  if (!failure) await awaitVms(project, step, 'migrate', QUEUE_MINUTES, (now) => now.host === to || isMoving(now));
  await awaitVms(project, step, 'migrate', MIGRATION_MINUTES, (now) => !isMoving(now));
  if ((await proxmox.guests()).find(({ id }) => id === vm.id)?.host !== to) {
    const reason = failure ?? 'see its task log in Proxmox';
    throw new CommandError(`${node} has not migrated: ${reason}. Mend that and run this again, or add --no-migrate.`);
  }
  await awaitVms(project, step, 'run', QUEUE_MINUTES, ({ status }) => status === 'running');
}

export async function untagVm(project: Project, { cluster, vm, tag }: Step<'untagVm'>): Promise<void> {
  const tags = encodeURIComponent(vm.tags.filter((each) => each !== tag).join(';'));
  await project.cluster(cluster).proxmox.send('POST', `${vmPath(vm)}/config?tags=${tags}`);
}

export async function drainNode(project: Project, { cluster, node, drain }: Step<'drainNode'>): Promise<void> {
  await drainerOf(project.context, project.cluster(cluster), drain).takeOut(drain.name, drain);
  if (drain.evicts) project.context.out(`Drained ${node}.\n`);
}

export async function rebootNode(project: Project, step: Step<'rebootNode'>): Promise<void> {
  const { context, stack } = project;
  const { node, vm, drain, asked } = step;
  const cluster = project.cluster(step.cluster);
  const restart = async () => {
    await shutDownVms(project, { ...step, vms: { [node]: vm } });
    await startVms(project, { ...step, vms: { [node]: { ...vm, status: 'stopped' } } });
    writeReboot(stack, step.cluster, asked, [...restartedOf(stack, step.cluster, asked), node]);
  };
  // Without a drain, etcd has no quorum, and may get it back only once the next node has restarted too.
  if (!drain) return restart();
  await takeDown(drainerOf(context, cluster, drain), drain.name, restart, drain.evicts);
  await awaitEtcd(project, cluster, [node]);
  context.out(`${node} is back.\n`);
}

/** Without talosctl there is nothing to wait for, and no route takes another control plane down. */
function awaitEtcd({ context }: Project, { talos, recorded, wanted }: Cluster, names: string[]): Promise<void> {
  const members = recorded.nodes.filter((node) => names.includes(node.name) && isControlPlane(node));
  return until(context, `etcd on ${listed(members)}`, wanted.healthTimeoutMinutes, async () => {
    for (const { name, address = '' } of members) {
      const { value, unknown } = await reading(() => talos.etcd(address));
      if (unknown?.startsWith('cannot run talosctl')) return undefined;
      if (!value?.healthy) return unknown ?? `it is not healthy on ${name}`;
    }
    return undefined;
  });
}

/** The look also renews an expired login, and finds the control planes that answer by now. */
export function awaitApi(project: Project, { cluster: id }: Pick<Step<'awaitApi'>, 'cluster'>): Promise<void> {
  const cluster = project.cluster(id);
  const obstacle = async () => (await survey(cluster)).nodeObjects.unknown;
  return until(project.context, 'the Kubernetes API', cluster.wanted.healthTimeoutMinutes, obstacle);
}

export async function bringBack(project: Project, step: Step<'bringBack'>): Promise<void> {
  const cluster = project.cluster(step.cluster);
  await awaitApi(project, step);
  const nodes = nodesOf(await survey(cluster)).filter(({ name }) => step.nodes.includes(name));
  const drainer = drainerOf(project.context, cluster);
  for (const node of nodes) await drainer.bringBack(objectName(node));
  await awaitEtcd(project, cluster, step.nodes);
  project.context.out(`${listed(nodes)}: back in service.\n`);
}
