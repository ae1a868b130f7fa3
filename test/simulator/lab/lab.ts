// Real Terraform or OpenTofu, one state and one simulated cluster.
import { ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { canonical, copy, mapValues, Values } from '../plugin/values';
import { toolEnv, toolPath } from '../tools';
import { Faults, inject } from '../world/faults';
import { loadForeignCluster } from '../world/foreign';
import { createWorld } from '../world/setup';
import { World } from '../world/world';
import { Figures, measure } from './figures';
import { drive, ownChildren } from './idle';
import { Plugins, startPlugins } from './plugins';
import { groupsOf } from './site';
import { Deployment, DeployOptions, LabOptions, Plan, PlanJson, Run, Snapshot } from './types';
import { NodeView, viewNodes } from './views';
import { Config, Workspace } from './workspace';

/** Terraform spends a quarter of a short run on collecting garbage. Under Jest, each core has a worker of its own. */
const TUNING = { GOGC: '1000', GOMEMLIMIT: '2GiB', ...(process.env.JEST_WORKER_ID && { GOMAXPROCS: '1' }) };
const QUIET = ['-no-color', '-input=false'];
const PLAN_HAS_CHANGES = 2;

export class Lab {
  /** With these variables, any Terraform talks to this lab. The clock moves only under `drive` or `run`. */
  public readonly env: NodeJS.ProcessEnv;

  /** How long, in real time, a run may make no progress before it fails. */
  public patienceMs = 50_000;

  private readonly workspace: Workspace;
  private plans = 0;
  private interruptAt = Infinity;
  private plannedAt: number;
  private initialized?: string;

  public constructor(
    public readonly world: World,
    private readonly options: LabOptions,
    private readonly root: string,
    private readonly plugins: Plugins,
  ) {
    const { binary = 'terraform', from } = options;
    const attach = { TF_REATTACH_PROVIDERS: plugins.reattach, TERRAFORM_BINARY_NAME: toolPath(binary) };
    this.env = { ...toolEnv(), ...TUNING, ...attach, TF_IN_AUTOMATION: '1', ...options.env };
    this.workspace = new Workspace(root, options.rewrite);
    this.plannedAt = from?.plannedAt ?? 0;
    if (from?.stack) this.workspace.write(from.stack);
    if (from?.state) this.workspace.writeState(from.state, binary);
  }

  /** Where Terraform runs. It holds cdk.tf.json and terraform.tfstate. */
  public get directory(): string {
    return this.workspace.directory;
  }

  public get nodes(): Record<string, NodeView> {
    return viewNodes(this.world);
  }

  /** Puts a configuration into `directory`, for a program that runs Terraform itself. */
  public load(config: Config | string): void {
    this.workspace.load(config);
  }

  /** Plans and applies. Without `config`, the last one that was deployed or planned stays. */
  public async deploy(config?: Config | string, options: DeployOptions = {}): Promise<Deployment> {
    const { args = [], destroy = false, secondPlan = !destroy } = options;
    const old = this.workspace.stack?.config;
    await this.prepare(config);
    const figures = measure(this.world, groupsOf(this.workspace.stack?.config, old));
    const start = this.world.clock.now;
    const plan = await this.savePlan([...(destroy ? ['-destroy'] : []), ...args]);
    const applyArgs = args.filter((arg) => arg.startsWith('-parallelism='));
    this.interruptAt = this.world.log.events.length + (options.interruptAt ?? Infinity);
    const apply = plan.ok ? await this.terraform('apply', ...QUIET, ...applyArgs, plan.file) : undefined;
    this.interruptAt = Infinity;
    this.plannedAt = plan.endedAt;
    const last = apply ?? plan;
    const result: Deployment = {
      ok: last.ok,
      failedIn: last.ok ? undefined : apply ? 'apply' : 'plan',
      error: last.ok ? undefined : last.stderr.trim(),
      planEmpty: plan.code === 0,
      planFile: plan.file,
      planJson: () => this.show(plan.file),
      output: plan.stdout + (apply?.stdout ?? ''),
      seconds: last.endedInWorld - start,
      ...figures(),
    };
    if (!result.ok || !secondPlan) return result;
    const second = await this.runPlan(args.filter((arg) => /^-(target|var|var-file)=/.test(arg)));
    const secondPlanEmpty = second.code === 0;
    return {
      ...result,
      secondPlanEmpty,
      output: result.output + (secondPlanEmpty ? '' : second.stdout + second.stderr),
    };
  }

  public destroy(config?: Config | string, options: DeployOptions = {}): Promise<Deployment> {
    return this.deploy(config, { ...options, destroy: true });
  }

  /** Plans, and changes nothing. */
  public async plan(config?: Config | string, { args = [], destroy }: DeployOptions = {}): Promise<Plan> {
    await this.prepare(config);
    const { ok, code, file, stdout, stderr } = await this.savePlan([...(destroy ? ['-destroy'] : []), ...args]);
    const json = ok ? await this.show(file) : undefined;
    const changes = (json?.resource_changes ?? [])
      .filter(({ mode, change }) => mode !== 'ephemeral' && change.actions[0] !== 'no-op')
      .map(({ address, change }) => ({ address, actions: change.actions }));
    return { ok, error: ok ? undefined : stderr.trim(), empty: code === 0, changes, json, file, output: stdout };
  }

  /** The values of the stack's outputs, sensitive ones too. */
  public outputs(): Values {
    return mapValues(this.workspace.readState()?.outputs as Record<string, Values> | undefined, ({ value }) => value);
  }

  /** Runs any command of the lab's binary, such as `state rm` or `import`. */
  public terraform(...args: string[]): Promise<Run> {
    const child = spawn(toolPath(this.options.binary ?? 'terraform'), args, this.spawnOptions());
    return this.collect(child, this.directory, Boolean(this.options.real?.length));
  }

  /** Runs a program that starts Terraform, such as the cdktf CLI. `cwd` is the lab's directory unless given. */
  public async run(program: string, args: string[], { cwd = this.directory, env = {} } = {}): Promise<Run & Figures> {
    return this.drive(spawn(program, args, { ...this.spawnOptions(), cwd, env: { ...this.env, ...env } }), cwd);
  }

  /** Moves the clock for a process that was started with `env`, until it exits. */
  public async drive(child: ChildProcess, cwd = this.directory): Promise<Run & Figures> {
    const figures = measure(this.world);
    const run = await this.collect(child, cwd, true);
    this.plannedAt = Date.now();
    return { ...run, ...figures() };
  }

  /** Moves the clock for all that this process starts with `env` while `work` lasts. No other lab may run meanwhile. */
  public async during<T>(work: () => Promise<T>): Promise<Figures & { result: T; seconds: number }> {
    const { clock } = this.world;
    const figures = measure(this.world);
    const start = clock.now;
    let running = true;
    this.world.cwd = this.directory;
    await this.nextSecond();
    const done = work().finally(() => (running = false));
    const [isRunning, patienceMs] = [() => running, () => this.patienceMs];
    const driven = drive(clock, ownChildren, isRunning, patienceMs);
    const [result] = await Promise.all([done, driven.then((ended) => ended || this.giveUp())]);
    const seconds = clock.now - start;
    this.plannedAt = Date.now();
    await this.world.settle();
    return { result, seconds, ...figures() };
  }

  public async inject(faults: Faults): Promise<void> {
    inject(this.world, faults);
    await this.world.settle();
  }

  /** Runs a cluster that the library did not make, such as one of test/fixtures/foreign. Gives its talosconfig's path. */
  public async loadForeignCluster(folder: string): Promise<string> {
    const path = join(this.root, 'foreign-talosconfig');
    writeFileSync(path, await loadForeignCluster(this.world, folder), { mode: 0o600 });
    return path;
  }

  /** Plain JSON, from which `openLab({ from })` forks. */
  public snapshot(): Snapshot {
    const { workspace, world, plannedAt } = this;
    const { dhcpCidr, slaacPrefix, datastores, seed } = world.options;
    const saved = { world: world.state, stack: workspace.stack, state: workspace.readState(), plannedAt };
    return copy({ ...saved, options: { dhcpCidr, slaacPrefix, datastores, seed } });
  }

  /** Puts back the Terraform state of an earlier snapshot, and leaves the cluster as it is. */
  public restoreState({ state }: Snapshot): void {
    this.workspace.writeState(state ?? {}, this.options.binary ?? 'terraform');
  }

  public async close(): Promise<void> {
    await this.plugins.close();
    rmSync(this.root, { recursive: true, force: true });
  }

  private spawnOptions() {
    return { cwd: this.directory, env: this.env, stdio: ['ignore', 'pipe', 'pipe'] as ['ignore', 'pipe', 'pipe'] };
  }

  private async collect(child: ChildProcess, cwd: string, deep: boolean): Promise<Run> {
    const { clock } = this.world;
    const start = clock.now;
    const text = { stdout: '', stderr: '' };
    let running = true;
    this.world.cwd = cwd;
    for (const name of ['stdout', 'stderr'] as const) {
      child[name]?.setEncoding('utf8').on('data', (chunk: string) => (text[name] += chunk));
    }
    const closed = once(child, 'close').finally(() => (running = false));
    const watched = { pids: [child.pid ?? 0, ...this.plugins.pids], deep };
    const isRunning = () => {
      if (this.world.log.events.length >= this.interruptAt && !child.killed) child.kill('SIGINT');
      return running;
    };
    const driven = drive(clock, watched, isRunning, () => this.patienceMs);
    await Promise.all([closed, driven.then((ended) => ended || this.giveUp(child))]);
    const endedInWorld = clock.now;
    await this.world.settle();
    return { ...text, ok: child.exitCode === 0, code: child.exitCode, seconds: endedInWorld - start, endedInWorld };
  }

  private giveUp(child?: ChildProcess): never {
    const unanswered = this.world.log.calls.filter(({ end }) => end === undefined);
    const open = [
      ...this.world.clock.open,
      ...unanswered.map((call) => `${call.action} ${call.type} ${call.target ?? ''}`),
    ];
    child?.kill('SIGKILL');
    throw new Error(`The lab made no progress for ${this.patienceMs / 1000} s. Open: ${open.join('; ') || 'no call'}`);
  }

  /** Only real Helm and http providers need to be installed. */
  private async prepare(config?: Config | string): Promise<void> {
    if (config) this.workspace.load(config);
    if (!this.workspace.stack) throw new Error('this lab has no configuration yet: pass one');
    await this.world.settle();
    const needs = canonical(this.workspace.stack.config.terraform);
    if (!this.options.real?.length || needs === this.initialized) return;
    const { ok, stderr } = await this.terraform('init', ...QUIET);
    if (!ok) throw new Error(stderr);
    this.initialized = needs;
  }

  /** `plantimestamp()` counts whole seconds, and no plan may share one with a plan that was applied. */
  private async nextSecond(): Promise<void> {
    while (Math.floor(Date.now() / 1000) === Math.floor(this.plannedAt / 1000)) await pause(1000 - (Date.now() % 1000));
  }

  private async runPlan(args: string[]): Promise<Run> {
    await this.nextSecond();
    const run = await this.terraform('plan', ...QUIET, '-detailed-exitcode', ...args);
    return { ...run, ok: run.ok || run.code === PLAN_HAS_CHANGES };
  }

  private async savePlan(args: string[]) {
    const file = join(this.root, `${++this.plans}.tfplan`);
    return { ...(await this.runPlan([`-out=${file}`, ...args])), file, endedAt: Date.now() };
  }

  private async show(file: string): Promise<PlanJson> {
    const { ok, stdout, stderr } = await this.terraform('show', '-json', file);
    if (!ok) throw new Error(stderr);
    return JSON.parse(stdout) as PlanJson;
  }
}

/** Opens an empty lab, or a fork of a snapshot. Close it when done. */
export async function openLab(options: LabOptions = {}): Promise<Lab> {
  const { from, ...own } = options;
  const world = createWorld({ ...from?.options, ...own }, from?.world);
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'lab-')));
  await world.settle();
  return new Lab(world, options, root, await startPlugins(world, root));
}
