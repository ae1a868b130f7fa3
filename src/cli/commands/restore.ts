// Deletes what is left of the control planes, makes them again, and starts etcd from a snapshot.
import { chmodSync, existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { clusterNames } from '../../contract/addresses';
import { Mapping } from '../../util/data';
import { readText } from '../../util/read-file';
import { CommandContext, CommandError, EXIT, Interrupted } from '../context';
import { Apply } from '../steps/apply';
import { deploy, loadState } from './deploy';
import { Progress } from '../report/progress';
import { blockAt, planEdited } from '../edited-plan';
import { blocksOf, parseJson } from '../system/json';
import { printBlocks } from '../system/output';
import { FAIL_ON, planStack } from './preview';
import { RunningCluster } from '../running';
import { exactly, ignoreInGit } from '../system/secret-files';
import { Cluster, findClusters, onlyCluster, Stack, userPath } from '../system/stack';
import { synthesize, SynthOptions } from '../system/synth';
import { StateResource, Terraform } from '../clients/terraform';
import { withPrivateFile } from '../recovery/private-folder';
import { Proxmox, Vm } from '../clients/proxmox';
import {
  checkProgram,
  controlPlanesOf,
  requireNoEtcd,
  requireOnlyControlPlanes,
  valuesAt,
  vmsToDelete,
} from '../route/restore';
import { readBundle, secretsFileOf, secretsInState } from '../system/secrets';
import { inspectSnapshot, matchSnapshot, SideFile } from '../system/snapshot-file';
import { lastLine, talosconfigFor, TalosClient } from '../clients/talos';

export interface RestoreOptions extends SynthOptions {
  readonly yes?: boolean;
  readonly skipHashCheck?: boolean;
}

const WAIT_MINUTES = 20;
const POLL_SECONDS = 5;
const API_PORT = 6443;
const RESUME = 'Run the same command again to resume.';

/** It exists from when the old control planes are gone until the restore has finished. */
interface Journal {
  /** The one node that is ever asked to recover. A second one would start a second etcd. */
  readonly node: string;
  /** The checksum of the snapshot that it has been sent, or is being sent. */
  readonly sent?: string;
  /** etcd has worked since. */
  readonly recovered?: boolean;
}

export async function restore(context: CommandContext, options: RestoreOptions, file: string, planArgs: string[]) {
  if (planArgs[0]?.startsWith('-') === false) throw new CommandError('name one snapshot');
  if (!options.yes && !context.confirm) {
    throw new CommandError('a restore asks before it deletes anything, and there is no terminal to ask in; pass --yes');
  }
  await synthesize(context, options);
  const stack = findClusters(context, options);
  const cluster = onlyCluster(stack);
  const state = await loadState(context, stack);
  const bundle = secretsFileOf(stack, cluster.id);
  const secrets = secretsInState(cluster.id, state) ?? (bundle === undefined ? undefined : readBundle(bundle));
  if (!secrets) {
    throw new CommandError('the state has no secrets; name your copy in Secrets.fromFile, as docs/recovery.md says');
  }
  const path = userPath(context, file);
  const found = await inspectSnapshot(path, secrets, !options.skipHashCheck);
  const side = matchSnapshot(path, found, secrets);
  checkProgram(stack, cluster, side);
  const snapshot = { path, sha256: found.sha256, side };
  const talosconfig = await talosconfigFor(context, secrets);
  try {
    return await new Restore(context, options, stack, cluster, snapshot, talosconfig, planArgs).run(state);
  } catch (error) {
    throw error instanceof Interrupted ? new Interrupted(`the restore was interrupted. ${RESUME}`) : error;
  }
}

class Restore {
  private readonly names;
  private readonly journalFile: string;

  public constructor(
    private readonly context: CommandContext,
    private readonly options: RestoreOptions,
    private readonly stack: Stack,
    private readonly cluster: Cluster,
    private readonly snapshot: { readonly path: string; readonly sha256: string; readonly side?: SideFile },
    private readonly talosconfig: string,
    private readonly planArgs: string[],
  ) {
    this.names = clusterNames(cluster.id);
    this.journalFile = join(stack.folder, `restore-${cluster.id}.json`);
  }

  public async run(state: StateResource[]): Promise<number> {
    let journal = await this.readJournal(state);
    if (journal) this.context.out('Resuming the restore that was begun before.\n');
    else if (await this.removeControlPlanes(state)) journal = { node: controlPlanesOf(this.cluster)[0]?.name ?? '' };
    else return EXIT.findings;
    this.writeJournal(journal);
    try {
      if (!journal.recovered) await this.remakeControlPlanes();
      const remade = await loadState(this.context, this.stack);
      await this.recover(journal, this.nodesIn(remade));
      this.writeJournal({ ...journal, sent: this.snapshot.sha256, recovered: true });
      await this.importBootstrap(remade);
      await this.awaitKubernetes(remade);
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      const startOver = `To start over, delete ${this.journalFile} first.`;
      throw new CommandError(`${error.message}\n\nThe restore is not finished. ${RESUME} ${startOver}`);
    }
    this.context.out('etcd is restored. One deploy remains, which brings the state and the add-ons up to date.\n\n');
    const { output, stack, yes } = this.options;
    // A preview cannot rule a reboot out for a node that a new state has yet to record.
    const failOn = FAIL_ON.filter((what) => what === 'destroy' || valuesAt(state, this.names.ready));
    const options = { output, stack, yes, failOn, skipSynth: true, skipDoctor: true };
    const code = await deploy(this.context, options, this.planArgs);
    if (code !== EXIT.ok) this.context.err('etcd is restored all the same. Finish with: talos-proxmox deploy\n');
    rmSync(this.journalFile);
    return code;
  }

  /** One about another snapshot, or about an etcd that has failed again, belongs to an earlier restore. */
  private async readJournal(state: StateResource[]): Promise<Journal | undefined> {
    const journal = existsSync(this.journalFile) ? (parseJson(readText(this.journalFile)) as Journal) : undefined;
    if (!journal?.node || (journal.sent ?? this.snapshot.sha256) !== this.snapshot.sha256) return undefined;
    if (!journal.recovered) return journal;
    const services = await Promise.all(this.nodesIn(state).map((node) => node.etcd()));
    return services.some(({ healthy }) => healthy) ? journal : undefined;
  }

  private writeJournal(journal: Journal): void {
    writeFileSync(this.journalFile, JSON.stringify(journal));
  }

  private nodesIn(state: StateResource[]): TalosClient[] {
    const { controlPlanes } = new RunningCluster(this.context, this.cluster.id, state);
    return controlPlanes.map(({ name, address }) => new TalosClient(this.context, this.talosconfig, name, address));
  }

  /** The bootstrap and the refusals of a lost quorum lie outside these targets. */
  private get targetedArgs(): string[] {
    const firstConfigs = controlPlanesOf(this.cluster).map(({ name }) => this.names.node(name).firstConfig);
    return [...this.planArgs, ...[...firstConfigs, this.names.roll].map((address) => `-target=${address}`)];
  }

  /** False if the user declines. Deleting them is surer than `-replace`, whose plans leave out some first configs. */
  private async removeControlPlanes(state: StateResource[]): Promise<boolean> {
    const { context, stack, cluster } = this;
    const proxmox = new Proxmox(context, stack, cluster);
    const vms = vmsToDelete(stack, cluster, state, await proxmox.vms());
    const nodes = this.nodesIn(state);
    const askAll = async () => new Map(await Promise.all(nodes.map(async (n) => [n.name, await n.etcd()] as const)));
    const services = await askAll();
    requireNoEtcd(cluster, vms, services);
    // Whatever would stop the next step must do so now. A refresh would wait for each dead node.
    await planStack(context, stack, [...this.targetedArgs, '-refresh=false'], async ({ loaded }) =>
      requireOnlyControlPlanes(loaded.plan, cluster, !valuesAt(state, this.names.ready)),
    );
    await this.copyDatabases(nodes.filter(({ name }) => services.get(name)?.state === 'Running'));
    this.describe(vms);
    if (!this.options.yes) {
      if (!(await context.confirm?.(`Restore cluster ${cluster.prefix}?`, cluster.prefix))) {
        context.err('\nNothing was changed.\n');
        return false;
      }
      // The user may have started a control plane meanwhile.
      requireNoEtcd(cluster, vmsToDelete(stack, cluster, state, await proxmox.vms()), await askAll());
    }
    for (const [name, vm] of vmsToDelete(stack, cluster, state, await proxmox.vms())) {
      await proxmox.delete(vm);
      context.out(`Deleted the VM of ${name}.\n`);
    }
    return true;
  }

  /** A member without a quorum still has newer data than the snapshot, which its VM would take with it. */
  private async copyDatabases(nodes: TalosClient[]): Promise<void> {
    const { context } = this;
    const name = `${this.cluster.id}-before-restore-${new Date().toISOString().replace(/[-:]|\.\d+/g, '')}`;
    if (nodes.length > 0) ignoreInGit(context, context.cwd, [`${exactly(this.cluster.id)}-before-restore-*`]);
    for (const node of nodes) {
      const folder = join(context.cwd, name, node.name);
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      const { ok, stderr } = await node.talosctl('copy', '/var/lib/etcd/member/snap/db', folder);
      if (ok) chmodSync(join(folder, 'db'), 0o600);
      if (ok) context.out(`Copied etcd's database from ${node.name} to ${join(folder, 'db')}.\n`);
      else context.err(`warning: cannot copy etcd's database from ${node}: ${lastLine(stderr)}\n`);
    }
  }

  private describe(vms: Map<string, Vm>): void {
    const { path, side } = this.snapshot;
    const stopped = [...vms].filter(([, { status }]) => status === 'stopped').map(([name]) => name);
    printBlocks(this.context, [
      [
        `etcd goes back to ${path}${side ? `, taken at ${side.takenAt}` : ''}. Every later change to it is lost.`,
        ...[...vms].map(([name, { id, host }]) => `  ${name}: VM ${id} on ${host} is deleted with its disks`),
        'All control planes are made again. The workers stay as they are.',
      ],
      stopped.length > 0
        ? [`Stopped: ${stopped.join(', ')}. If starting them gives etcd a quorum, do that instead.`]
        : [],
    ]);
  }

  private remakeControlPlanes(): Promise<void> {
    return planStack(this.context, this.stack, this.targetedArgs, (planned) => {
      const { plan, state = [] } = planned.loaded;
      requireOnlyControlPlanes(plan, this.cluster, !valuesAt(state, this.names.ready));
      const progress = new Progress(this.context, planned);
      return progress.show(() => new Apply(this.context, this.stack, progress).run(planned.file));
    });
  }

  private async recover(journal: Journal, nodes: TalosClient[]): Promise<void> {
    const { path, sha256 } = this.snapshot;
    const first = nodes.find(({ name }) => name === journal.node);
    if (!first) throw new CommandError(`${journal.node}, on which the restore began, is no longer a control plane`);
    const args = [
      'bootstrap',
      '--recover-from',
      path,
      ...(this.options.skipHashCheck ? ['--recover-skip-hash-check'] : []),
    ];
    let isSent = journal.sent !== undefined;
    await this.until('the control planes to take the snapshot', async () => {
      const services = await Promise.all(nodes.map(async (node) => ({ node, ...(await node.etcd()) })));
      const running = services.find(({ state }) => state === 'Running');
      if (running && isSent) return undefined;
      if (running) throw new CommandError(`etcd already runs on ${running.node}, and not from this snapshot`);
      const late = services.find(({ state }) => state !== 'Preparing');
      if (late) return `${late.node}: ${late.failure ?? `etcd is in the state ${late.state}`}`;
      this.writeJournal({ ...journal, sent: sha256 });
      isSent = true;
      // Talos refuses until its clock is in sync, and once it has the data.
      const { ok, stderr } = await first.talosctl(...args);
      if (ok || stderr.includes('etcd data directory is not empty')) return undefined;
      if (/FailedPrecondition|Unavailable|does not answer/.test(stderr)) return `${first}: ${lastLine(stderr)}`;
      throw new CommandError(`${first} did not take the snapshot: ${lastLine(stderr)}`);
    });
    await this.until('every control plane to join etcd', async () => {
      for (const node of nodes) if (!(await node.etcd()).healthy) return `etcd is not healthy on ${node}`;
      return undefined;
    });
  }

  /** A new state would otherwise bootstrap etcd, and wait in vain for Talos to agree. */
  private async importBootstrap(state: StateResource[]): Promise<void> {
    const { context, stack } = this;
    const { bootstrap } = this.names;
    if (valuesAt(state, bootstrap) || !blockAt(stack.config, bootstrap).node) return;
    const edit = (config: Mapping) => {
      delete blockAt(config, bootstrap).depends_on;
      config.import = [...blocksOf(config.import), { to: bootstrap, id: 'machine_bootstrap' }];
    };
    await withPrivateFile(context, async (file) => {
      await planEdited(context, stack, [...this.planArgs, `-target=${bootstrap}`], file, edit);
      await new Terraform(context, stack.folder).run('apply', '-input=false', '-no-color', file);
    });
  }

  private awaitKubernetes(state: StateResource[]): Promise<void> {
    const running = new RunningCluster(this.context, this.cluster.id, state);
    return this.until('the Kubernetes API', async () => {
      for (const { name, address } of running.controlPlanes) {
        if (!(await this.context.live.answers(address, API_PORT))) return `the API server of ${name} does not answer`;
      }
      // A new state has no login yet, and its deploy waits by itself.
      if (!running.hasKubernetes) return undefined;
      try {
        const { status } = await running.kubernetes({ path: '/readyz' });
        return status === 200 ? undefined : `/readyz answers ${status}`;
      } catch (error) {
        if (error instanceof CommandError) return error.message;
        throw error;
      }
    });
  }

  /** Asks again until `obstacle` finds none. */
  private async until(what: string, obstacle: () => Promise<string | undefined>): Promise<void> {
    this.context.out(`Waiting for ${what}...\n`);
    const deadline = Date.now() + WAIT_MINUTES * 60_000;
    for (let waited = 0; ; waited += POLL_SECONDS) {
      const reason = await obstacle();
      if (reason === undefined) return;
      if (waited >= WAIT_MINUTES * 60 || Date.now() > deadline) {
        throw new CommandError(`waited ${WAIT_MINUTES} minutes for ${what}: ${reason}`);
      }
      await this.context.live.pause(POLL_SECONDS);
    }
  }
}
