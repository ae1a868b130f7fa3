// The steps of `etcd restore`. ../route/restore.ts has their order.
import { chmodSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { clusterNames } from '../../contract/addresses';
import { API_PORT } from '../../model/defaults';
import { NodeRole } from '../../model/enums';
import { Mapping } from '../../util/data';
import { lastLine, TRANSFER_SECONDS } from '../clients/talos';
import { SavedPlan } from '../clients/terraform';
import { CommandError, Refused } from '../context';
import { labelOf, observe } from '../observe/observe';
import { Project } from '../observe/project';
import { analyse } from '../report/analyse';
import { judgeBy } from '../route/judge';
import { controlPlanesOf, otherEditIn } from '../route/restore';
import { Step } from '../route/steps';
import { Journal, readJournal, writeJournal } from '../system/journal';
import { blocksOf } from '../system/json';
import { timeInName } from '../system/output';
import { exactly, ignoreInGit } from '../system/secret-files';
import { blockAt } from '../system/stack-edits';
import { Apply, applyQuietly } from './apply';
import { until } from './wait';

const WAIT_MINUTES = 20;

function waitFor({ context }: Project, what: string, obstacle: () => Promise<string | undefined>): Promise<void> {
  context.out(`Waiting for ${what}...\n`);
  return until(context, what, WAIT_MINUTES, obstacle);
}

/** The bootstrap and the refusals of a lost quorum lie outside these targets. */
async function planRemake(project: Project, id: string, args: string[] = []): Promise<SavedPlan> {
  const { wanted, recorded } = project.cluster(id);
  const names = clusterNames(id);
  const members = wanted.nodes.filter(({ role }) => role === NodeRole.CONTROL_PLANE);
  const targets = [...members.map(({ name }) => names.node(name).firstConfig), names.roll];
  const saved = await project.terraform.plan({
    args: [...project.planArgs, ...targets.map((address) => `-target=${address}`), ...args],
  });
  const edit = otherEditIn(saved.plan, wanted, !recorded.isFinished);
  if (edit) throw new Refused([edit]);
  return saved;
}

/** A refresh would wait for each dead node. */
export const checkRemake = (project: Project, { cluster }: Step<'checkRemake'>) =>
  planRemake(project, cluster, ['-refresh=false']);

/** A member without a quorum still has newer data than the snapshot, which its VM would take with it. */
export async function copyDatabases(project: Project, { cluster, nodes }: Step<'copyDatabases'>): Promise<void> {
  const { context } = project;
  const parent = join(context.cwd, `${cluster}-before-restore-${timeInName()}`);
  if (nodes.length > 0) ignoreInGit(context, context.cwd, [`${exactly(cluster)}-before-restore-*`]);
  for (const { name, address } of nodes) {
    const folder = join(parent, name);
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const args = ['copy', '/var/lib/etcd/member/snap/db', folder];
    const { ok, stderr } = await project.cluster(cluster).talos.call(address, args, TRANSFER_SECONDS);
    if (ok) chmodSync(join(folder, 'db'), 0o600);
    if (ok) context.out(`Copied etcd's database from ${name} to ${join(folder, 'db')}.\n`);
    else context.err(`warning: cannot copy etcd's database from ${name} (${address}): ${lastLine(stderr)}\n`);
  }
}

export async function beginRestore({ stack }: Project, { cluster, node }: Step<'beginRestore'>): Promise<void> {
  writeJournal(stack, cluster, { node });
}

export async function remakeControlPlanes(project: Project, { cluster }: Step<'remakeControlPlanes'>): Promise<void> {
  const { plan, file } = await planRemake(project, cluster);
  await new Apply(project, { plan, report: analyse({ plan }, judgeBy([])) }).run(file);
}

export async function recoverEtcd(project: Project, { cluster: id, snapshot }: Step<'recoverEtcd'>): Promise<void> {
  const { stack } = project;
  const cluster = project.cluster(id);
  const members = async () => controlPlanesOf(await observe(cluster));
  let journal = readJournal(stack, id) as Journal;
  const address = cluster.recorded.nodes.find(({ name }) => name === journal.node)?.address;
  if (!address) throw new CommandError(`${journal.node}, on which the restore began, is no longer a control plane`);
  const args = ['bootstrap', '--recover-from', snapshot.path];
  if (!snapshot.hasChecksum) args.push('--recover-skip-hash-check');

  let failure: string | undefined;
  await waitFor(project, 'the control planes to take the snapshot', async () => {
    const nodes = await members();
    const running = nodes.find(({ etcd }) => etcd.value?.state === 'Running');
    if (running && !journal.sent) failure = `etcd already runs on ${labelOf(running)}, and not from this snapshot`;
    if (running) return undefined;
    const late = nodes.find(({ etcd }) => etcd.value?.state !== 'Preparing');
    if (late) return `${labelOf(late)}: ${late.etcd.unknown ?? `etcd is in the state ${late.etcd.value.state}`}`;
    writeJournal(stack, id, (journal = { ...journal, sent: snapshot.sha256 }));
    // Talos refuses until its clock is in sync, and once it has the data.
    const { ok, stderr } = await cluster.talos.call(address, args, TRANSFER_SECONDS);
    if (/FailedPrecondition|Unavailable|does not answer/.test(stderr)) return `${journal.node}: ${lastLine(stderr)}`;
    if (!ok && !stderr.includes('etcd data directory is not empty')) {
      failure = `${journal.node} did not take the snapshot: ${lastLine(stderr)}`;
    }
    return undefined;
  });
  if (failure) throw new CommandError(failure);
  await waitFor(project, 'every control plane to join etcd', async () => {
    const late = (await members()).find(({ etcd }) => !etcd.value?.healthy);
    return late && `etcd is not healthy on ${labelOf(late)}`;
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
