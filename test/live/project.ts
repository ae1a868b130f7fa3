// The run's own app, folder and state, and the `talos-proxmox` command in that folder.
import { appendFileSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { App, LocalBackend, TerraformStack } from 'cdktf';
import { TalosCluster, TalosClusterProps } from '../../src';
import { Terraform } from '../../src/cli/clients/terraform';
import { CommandError, Context, EXIT, Interrupted } from '../../src/cli/context';
import { Cluster } from '../../src/cli/observe/project';
import { run } from '../../src/cli/program';
import { execute } from '../../src/cli/system/execute';
import { findStack, onlyCluster, Stack } from '../../src/cli/system/stack';
import { State } from '../../src/cli/system/state';
import { WantedNode } from '../../src/contract/metadata';
import { Mapping } from '../../src/util/data';
import { edited } from '../support/edits';
import { Target } from './target';

const ID = 'live';

/** The run has asked doctor and the user once, before its first step. */
export const DEPLOY = ['deploy', '--yes', '--skip-synth', '--skip-doctor'];

export class Project {
  public props: Mapping;
  /** All that the commands printed. It stays on this machine. */
  public readonly log: string;
  public readonly state: string;
  /** What Terraform said in each apply. */
  public readonly applies: string[] = [];

  public constructor(
    public readonly target: Target,
    public readonly folder: string,
    public readonly tag: string,
    private readonly signal: AbortSignal,
  ) {
    // The name also starts those of the VMs and the ISOs.
    this.props = { clusterName: tag, tags: [tag] };
    this.log = join(folder, 'run.log');
    this.state = join(folder, 'terraform.tfstate');
  }

  public get context(): Context {
    const { env, live } = this.target;
    const write = (text: string) => this.write(text);
    const own = { signal: new AbortController().signal, privateFile: () => join(this.folder, 'secrets.tmp') };
    return { cwd: this.folder, env, live, isTerminal: false, out: write, err: write, ...own };
  }

  public get stack(): Stack {
    return findStack(this.context, {});
  }

  /** As the program has them. */
  public get nodes(): WantedNode[] {
    return this.stack.clusters.flatMap(({ nodes }) => nodes);
  }

  /** As the state has it. */
  public get running(): Cluster {
    const { context, stack } = this;
    const cluster = new Cluster(context, stack, onlyCluster(stack));
    cluster.load(new Terraform(context, stack).localState() ?? new State(''));
    return cluster;
  }

  /** Plain Terraform, past the command. */
  public terraform(...args: string[]) {
    const { context, stack } = this;
    const { binary } = new Terraform(context, stack);
    return execute(binary, args, { cwd: stack.folder, env: context.env, install: 'install Terraform or OpenTofu' });
  }

  public write(text: string): void {
    try {
      appendFileSync(this.log, text, { mode: 0o600 });
    } catch {
      // A full disk must not end the run before it has cleaned up.
    }
  }

  public edit(edit: Mapping): void {
    this.props = edited(this.props, edit);
    this.synth(this.props);
  }

  public synth(props: Mapping, outdir = join(this.folder, 'cdktf.out')): void {
    const app = new App({ outdir, stackTraces: false });
    const stack = new TerraformStack(app, ID);
    new LocalBackend(stack, { path: this.state });
    try {
      new TalosCluster(stack, ID, props as TalosClusterProps);
      app.synth();
    } catch (error) {
      throw new CommandError(`the library refuses these settings: ${(error as Error).message}`);
    }
  }

  public throwIfInterrupted(): void {
    if (this.signal.aborted) throw new Interrupted('the run was interrupted');
  }

  /** Runs the command, however that ends. */
  public async attempt(...args: string[]): Promise<{ code: number; out: string; all: string }> {
    // Records tell plans apart by their time in whole seconds, and a simulated deploy can be quicker than that.
    if (args[0] === 'deploy') await pause(1000 - (Date.now() % 1000));
    this.throwIfInterrupted();
    this.write(`\n$ talos-proxmox ${args.join(' ')}\n`);
    let [out, all] = ['', ''];
    const err = (text: string) => ((all += text), this.write(text));
    const code = await run(args, { ...this.context, err, out: (text) => ((out += text), err(text)) });
    // Each deploy starts that file anew.
    const applyLog = join(this.stack.folder, 'deploy.log');
    if (existsSync(applyLog)) {
      this.applies.push(readFileSync(applyLog, 'utf8'));
      this.write(`\nTerraform's log:\n${this.applies.at(-1)}`);
      rmSync(applyLog);
    }
    this.throwIfInterrupted();
    return { code, out, all: all.replaceAll(applyLog, this.log) };
  }

  /** The standard output of a command that must pass. */
  public async command(...args: string[]): Promise<string> {
    const { code, out, all } = await this.attempt(...args);
    if (code === EXIT.ok) return out;
    throw new CommandError(`\`talos-proxmox ${args[0]}\` exited with ${code}:\n${all.trim()}`);
  }

  public async planIsEmpty(): Promise<boolean> {
    this.write('\n$ terraform plan\n');
    const { ok, stdout, stderr } = await this.terraform('plan', '-input=false', '-no-color', '-detailed-exitcode');
    if (!ok) this.write(stdout + stderr);
    return ok;
  }
}
