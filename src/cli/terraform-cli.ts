import { spawn } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { CommandError, Context } from './context';
import { at, blocksOf, JsonObject, listOf, objectOf, parseJson, textOf } from './json';
import { Stack } from './stack';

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

export interface StateResource {
  readonly type: string;
  readonly name: string;
  readonly values: JsonObject;
  /** True wherever `values` is sensitive, as in the JSON of a plan. */
  readonly sensitive: unknown;
}

/** What the last deploy stored. `state pull` starts no provider, so it is quick. */
export async function readState(terraform: Terraform): Promise<StateResource[]> {
  return parseState(await terraform.read('state', 'pull'));
}

/** The state of a local backend, which outlives the synth folder and needs no `init` to be read. */
export function readLocalState({ config, folder }: Stack): StateResource[] | undefined {
  const path = textOf(at(config, 'terraform', 'backend', 'local', 'path'));
  const file = path && resolve(folder, path);
  return file && existsSync(file) ? parseState(readFileSync(file, 'utf8')) : undefined;
}

function parseState(text: string): StateResource[] {
  if (text.trim() === '') return [];
  const state = parseJson(text);
  if (at(state, 'version') !== 4) throw new CommandError('the state has a format that this command does not know');
  return blocksOf(at(state, 'resources'))
    .filter((resource) => resource.module === undefined)
    .flatMap((resource) =>
      blocksOf(resource.instances).map((instance) => ({
        type: textOf(resource.type) ?? '',
        name: textOf(resource.name) ?? '',
        values: objectOf(instance.attributes),
        sensitive: marksOf(listOf(instance.sensitive_attributes).map(listOf)),
      })),
    );
}

/** Turns paths of `get_attr` and `index` steps into a tree. A step of any other shape marks all below it. */
function marksOf(paths: unknown[][]): unknown {
  const keyOf = (step: unknown) => textOf(at(step, 'value')) ?? at(step, 'value', 'value');
  const keys = paths.map(([step]) => keyOf(step));
  if (keys.some((key) => typeof key !== 'string' && typeof key !== 'number')) return true;
  const below = (key: unknown) => paths.filter((_, i) => keys[i] === key).map((path) => path.slice(1));
  return Object.fromEntries([...new Set(keys)].map((key) => [key, marksOf(below(key))]));
}
