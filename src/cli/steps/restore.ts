// The steps of `etcd restore`. ../route/restore.ts has their order.
import { clusterNames } from '../../contract/addresses';
import { API_PORT } from '../../model/defaults';
import { NodeRole } from '../../model/enums';
import { isControlPlane } from '../../spec/types';
import { Mapping } from '../../util/data';
import { lastLine, TRANSFER_SECONDS } from '../clients/talos';
import { SavedPlan } from '../clients/terraform';
import { CommandError, Refused } from '../context';
import { labelOf, observe, ObservedNode } from '../observe/observe';
import { Project } from '../observe/project';
import { analyse } from '../report/analyse';
import { judgeBy } from '../route/judge';
import { controlPlanesOf, etcdStateOf, otherEditIn } from '../route/restore';
import { Step } from '../route/steps';
import { Journal, readJournal, writeJournal } from '../system/journal';
import { blocksOf } from '../system/json';
import { blockAt, setBlock } from '../system/stack-edits';
import { Apply, applyQuietly } from './apply';
import { requireDeletable } from './delete-vm';
import { GaveUp, until } from './wait';

const WAIT_MINUTES = 20;

function waitFor({ context }: Project, what: string, obstacle: () => Promise<string | undefined>): Promise<void> {
  context.out(`Waiting for ${what}...\n`);
  return until(context, what, WAIT_MINUTES, obstacle);
}

/** The bootstrap and the refusals of a lost quorum lie outside these targets. */
async function planRemake(project: Project, id: string, args: string[] = []): Promise<SavedPlan> {
  const { wanted, recorded } = project.cluster(id);
  const names = clusterNames(id);
  const members = wanted.nodes.filter(isControlPlane);
  const targets = [...members.map(({ name }) => names.node(name).firstConfig), names.roll];
  const saved = await project.terraform.plan({
    args: [...project.planArgs, ...targets.map((address) => `-target=${address}`), ...args],
  });
  const edit = otherEditIn(saved.plan, wanted, !recorded.isFinished);
  if (edit) throw new Refused([edit]);
  return saved;
}

export async function checkRemake(project: Project, { cluster, vms }: Step<'checkRemake'>): Promise<void> {
  const risks = await requireDeletable(project, { kind: 'deleteVms', cluster, vms, discardsEtcd: true });
  for (const { message } of risks) project.context.err(`warning: ${message}\n`);
  // A refresh would wait for each dead node.
  await planRemake(project, cluster, ['-refresh=false']);
}

/** The record is for every deploy, on any machine. The journal is for the next restore. */
async function setRestoring(project: Project, cluster: string, input: boolean): Promise<void> {
  const { restore } = clusterNames(cluster);
  const edit = (config: Mapping) => (delete config.import, setBlock(config, restore, { input }));
  const args = [...project.planArgs, `-target=${restore}`];
  await applyQuietly(project, (await project.terraform.plan({ args, edits: [edit] })).file);
}

export async function beginRestore(project: Project, { cluster, node }: Step<'beginRestore'>): Promise<void> {
  await setRestoring(project, cluster, true);
  writeJournal(project.stack, cluster, { node });
}

export const endRestore = (project: Project, { cluster }: Step<'endRestore'>) => setRestoring(project, cluster, false);

export async function remakeControlPlanes(project: Project, { cluster }: Step<'remakeControlPlanes'>): Promise<void> {
  const { plan, file } = await planRemake(project, cluster);
  await new Apply(project, { plan, report: analyse({ plan }, judgeBy([])) }).run(file);
}

export async function recoverEtcd(project: Project, { cluster: id, snapshot }: Step<'recoverEtcd'>): Promise<void> {
  const { stack } = project;
  const cluster = project.cluster(id);
  let journal = readJournal(stack, id) as Journal;
  const address = cluster.recorded.nodes.find(({ name }) => name === journal.node)?.address;
  if (!address) throw new CommandError(`${journal.node}, on which the restore began, is no longer a control plane`);
  const args = ['bootstrap', '--recover-from', snapshot.path];
  if (!snapshot.hasChecksum) args.push('--recover-skip-hash-check');

  const rebooted = new Set<string>();

  /** Talos gives up on a join after 30 minutes, and only a reboot starts it again. Nothing mends another failure. */
  async function look(): Promise<ObservedNode[]> {
    const nodes = controlPlanesOf(await observe(cluster));
    for (const node of nodes.filter(({ etcd, name }) => etcd.value?.state === 'Failed' && !rebooted.has(name))) {
      const event = node.etcd.value?.event ?? '';
      if (!event.includes('failed to build initial etcd cluster')) {
        throw new GaveUp(`etcd has failed on ${labelOf(node)}: ${event}. Mend that, and reboot the node`);
      }
      await cluster.talos.run(node.address.value ?? '', ['reboot', '--wait=false']);
      rebooted.add(node.name);
      project.context.out(`Rebooting ${node.name}, whose etcd had stopped waiting.\n`);
    }
    return nodes;
  }

  await waitFor(project, 'the control planes to take the snapshot', async () => {
    const nodes = await look();
    const running = nodes.find(({ etcd }) => etcd.value?.state === 'Running');
    if (running && journal.sent) return undefined;
    if (running) throw new GaveUp(`etcd already runs on ${labelOf(running)}, and not from this snapshot`);
    const late = nodes.find(({ etcd }) => etcd.value?.state !== 'Preparing');
    if (late) return etcdStateOf(late);
    writeJournal(stack, id, (journal = { ...journal, sent: snapshot.sha256 }));
    // Talos refuses until its clock is in sync, and once it has the data.
    const { ok, stderr } = await cluster.talos.call(address, args, TRANSFER_SECONDS);
    if (ok || stderr.includes('etcd data directory is not empty')) return undefined;
    if (/FailedPrecondition|Unavailable|does not answer/.test(stderr)) return `${journal.node}: ${lastLine(stderr)}`;
    throw new GaveUp(`${journal.node} did not take the snapshot: ${lastLine(stderr)}`);
  });
  await waitFor(project, 'every control plane to join etcd', async () => {
    const late = (await look()).find(({ etcd }) => !etcd.value?.healthy);
    return late && etcdStateOf(late);
  });
  writeJournal(stack, id, { ...journal, recoveredAt: cluster.recorded.serial });
}

export async function importBootstrap(project: Project, { cluster }: Step<'importBootstrap'>): Promise<void> {
  const { bootstrap } = clusterNames(cluster);
  if (!blockAt(project.stack.config, bootstrap).node) return;
  const edit = (config: Mapping) => {
    delete blockAt(config, bootstrap).depends_on;
    config.import = [...blocksOf(config.import), { to: bootstrap, id: 'machine_bootstrap' }];
  };
  const { file } = await project.terraform.plan({ args: [...project.planArgs, `-target=${bootstrap}`], edits: [edit] });
  await applyQuietly(project, file);
}

export function awaitKubernetes(project: Project, { cluster }: Step<'awaitKubernetes'>): Promise<void> {
  const { recorded, logins, kubernetes } = project.cluster(cluster);
  return waitFor(project, 'the Kubernetes API', async () => {
    for (const { name, role, address } of recorded.nodes) {
      if (role !== NodeRole.CONTROL_PLANE || !address || (await project.context.live.answers(address, API_PORT)))
        continue;
      return `the API server of ${name} does not answer`;
    }
    // A new state has no login yet, and its deploy waits by itself.
    if (!logins.kubernetes) return undefined;
    const { status } = await kubernetes.send({ path: '/readyz' });
    // A server that refuses an expired login is up, and the deploy renews the login.
    return status === 200 || status === 401 ? undefined : `/readyz answers ${status}`;
  });
}

/**
 * Talos restores etcd without raising its revision, so a kubelet that resumes its watch would miss changes. A new start
 * also registers a Node that the snapshot lacks.
 */
export async function restartKubelets(project: Project, { cluster, nodes }: Step<'restartKubelets'>): Promise<void> {
  const { talos } = project.cluster(cluster);
  for (const { name, address } of nodes) {
    const { ok, stderr } = await talos.call(address, ['service', 'kubelet', 'restart']);
    if (!ok) project.context.err(`warning: reboot ${name}, since its kubelet was not restarted: ${lastLine(stderr)}\n`);
  }
}
