// The run's own app, folder and state, and the `talos-proxmox` command in that folder.
import { appendFileSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { App, LocalBackend, TerraformStack } from 'cdktf';
import { TalosCluster, TalosClusterProps } from '../../src';
import { CommandContext, CommandError, EXIT, Interrupted } from '../../src/cli/context';
import { run } from '../../src/cli/program';
import { RunningCluster } from '../../src/cli/running';
import { findClusters, Stack } from '../../src/cli/system/stack';
import { readLocalState, Terraform } from '../../src/cli/clients/terraform';
import { NodeSummary } from '../../src/contract/metadata';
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

  public get context(): CommandContext {
    const { env, live } = this.target;
    const write = (text: string) => this.write(text);
    return { cwd: this.folder, env, live, isTerminal: false, out: write, err: write };
  }

  public get stack(): Stack {
    return findClusters(this.context, {});
  }

  /** As the program has them. */
  public get nodes(): NodeSummary[] {
    return this.stack.clusters.flatMap(({ nodes }) => nodes);
  }

  public get running(): RunningCluster {
    return new RunningCluster(this.context, ID, readLocalState(this.stack) ?? []);
  }

  public get terraform(): Terraform {
    return new Terraform(this.context, this.stack.folder);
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

  public synth(props: Mapping): void {
    const app = new App({ outdir: join(this.folder, 'cdktf.out'), stackTraces: false });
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
    const args = ['plan', '-input=false', '-no-color', '-detailed-exitcode'];
    const { ok, stdout, stderr } = await this.terraform.execute(args);
    if (!ok) this.write(stdout + stderr);
    return ok;
  }
}
