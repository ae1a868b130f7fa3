import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { CommandError, Context } from './context';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

interface Result {
  readonly ok: boolean;
  readonly interrupted: boolean;
  readonly stdout: string;
  readonly stderr: string;
}

/** Terraform or OpenTofu, in a stack's folder. */
export class Terraform {
  private readonly binary: string;

  public constructor(
    private readonly context: Context,
    private readonly folder: string,
  ) {
    const name = context.env.TERRAFORM_BINARY_NAME || 'terraform';
    this.binary = /[\\/]/.test(name) ? resolve(context.cwd, name) : name;
  }

  public get initialized(): boolean {
    return existsSync(resolve(this.folder, this.context.env.TF_DATA_DIR || '.terraform'));
  }

  /** Standard output of a command that must pass. It runs `init` first if the folder needs it. */
  public async run(...args: string[]): Promise<string> {
    const fresh = !this.initialized;
    if (fresh) await this.init();
    let result = await this.spawn(args);
    if (!fresh && !result.ok && !result.interrupted && /(terraform|tofu)\s+init/.test(result.stderr)) {
      await this.init();
      result = await this.spawn(args);
    }
    return this.outputOf(args, result);
  }

  /** Standard output of a command that must pass, with no `init`. */
  public async read(...args: string[]): Promise<string> {
    return this.outputOf(args, await this.spawn(args));
  }

  private async init(): Promise<void> {
    await this.read('init', '-input=false', '-no-color');
  }

  // Standard output is never quoted: it may be a state or a plan.
  private outputOf(args: string[], result: Result): string {
    if (result.ok) return result.stdout;
    const command = `\`${this.binary} ${args[0]}\``;
    if (result.interrupted) throw new CommandError(`${command} was interrupted`);
    throw new CommandError(`${command} failed in ${this.folder}:\n\n${result.stderr.trim()}`);
  }

  private spawn(args: string[]): Promise<Result> {
    // Terraform abandons its state lock on a second interrupt. In a group of its own it gets only the one passed on.
    const child = spawn(this.binary, args, {
      cwd: this.folder,
      env: { ...this.context.env, TF_IN_AUTOMATION: '1' },
      stdio: ['ignore', 'pipe', 'pipe'],
      detached: process.platform !== 'win32',
    });
    let interrupted = false;
    const interrupt = () => {
      interrupted = true;
      child.kill('SIGINT');
    };
    for (const signal of SIGNALS) process.on(signal, interrupt);
    const stdout: Buffer[] = [];
    const stderr: Buffer[] = [];
    child.stdout.on('data', (chunk: Buffer) => stdout.push(chunk));
    child.stderr.on('data', (chunk: Buffer) => stderr.push(chunk));
    return new Promise<Result>((done, fail) => {
      child.on('error', (error: NodeJS.ErrnoException) => {
        const fix = 'install Terraform or OpenTofu, or name the program in TERRAFORM_BINARY_NAME';
        fail(new CommandError(`cannot run ${this.binary} (${error.code}); ${fix}`));
      });
      child.on('close', (code) => {
        const text = (chunks: Buffer[]) => Buffer.concat(chunks).toString();
        done({ ok: code === 0 && !interrupted, interrupted, stdout: text(stdout), stderr: text(stderr) });
      });
    }).finally(() => SIGNALS.forEach((signal) => process.off(signal, interrupt)));
  }
}
