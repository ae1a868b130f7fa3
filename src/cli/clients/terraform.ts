import { existsSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import * as v from 'valibot';
import { Mapping } from '../../util/data';
import { readText } from '../../util/read-file';
import { CommandError, Context, Env, Refused } from '../context';
import { Executed } from '../live';
import { execute, ExecuteOptions, isInstalled } from '../system/execute';
import { dig, objectOf, parseAs, parseJson, textOf } from '../system/json';
import { HIDDEN, parsePlan, Plan } from '../system/plan';
import { dataFolder, localStatePath, planArgsIn, Stack, STACK_FILE } from '../system/stack';
import { StackEdit } from '../system/stack-edits';
import { State } from '../system/state';
import { keepUnsavedState, unsavedStateFinding } from '../system/unsaved-state';
import { Diagnostic, eventOf, refusalIn, TerraformEvent } from './terraform-events';

/** For all but a plan and an apply, in which each call of a provider has a limit of its own. */
const TIMEOUT_SECONDS = 900;

/** For calls that cost a host little. The user's own limit holds. */
export const allAtOnce = (planArgs: string[]): string[] =>
  planArgs.some((arg) => /^--?parallelism/.test(arg)) ? [] : ['-parallelism=64'];

export interface PlanOptions {
  readonly args?: string[];
  /** With any, a copy of the stack is planned. */
  readonly edits?: StackEdit[];
  /** The stack of which that is a copy, if not the goal's. */
  readonly config?: Mapping;
  readonly env?: Env;
}

export interface SavedPlan {
  readonly file: string;
  readonly plan: Plan;
}

export interface Applied {
  readonly ok: boolean;
  readonly diagnostics: Diagnostic[];
}

/** Terraform or OpenTofu, in a stack's folder. */
export class Terraform {
  public readonly binary: string;
  private readonly secrets: string[];
  private initializing?: Promise<unknown>;

  public constructor(
    private readonly context: Context,
    private readonly stack: Pick<Stack, 'folder' | 'config'>,
  ) {
    const { env, cwd } = context;
    const installed = ['terraform', 'tofu'].find((program) => isInstalled(program, env));
    const name = env.TERRAFORM_BINARY_NAME || installed || 'terraform';
    this.binary = /[\\/]/.test(name) ? resolve(cwd, name) : name;
    this.secrets = Object.entries(objectOf(stack.config.variable))
      .filter(([, variable]) => dig(variable, 'sensitive') === true)
      .flatMap(([key, variable]) => (env[`TF_VAR_${key}`] ?? textOf(dig(variable, 'default')) ?? '').split('\n'))
      .map((line) => line.trim())
      .filter(Boolean)
      .sort((a, b) => b.length - a.length);
  }

  public get isInitialized(): boolean {
    return existsSync(dataFolder(this.stack.folder, this.context.env));
  }

  /** OpenTofu reads the state by a fallback method, and only an apply writes it by the new one. */
  public get changesEncryption(): boolean {
    const settings = [this.context.env.TF_ENCRYPTION, dig(this.stack.config, 'terraform', 'encryption')];
    return JSON.stringify(settings).includes('fallback');
  }

  /** The state of a local backend outlives the synth folder, and needs no `init`. */
  public localState(): State | undefined {
    const file = localStatePath(this.stack, this.context.env);
    const text = file && existsSync(file) ? readText(file) : undefined;
    // Only OpenTofu can read a state that it has encrypted.
    return text === undefined || dig(parseJson(text), 'encrypted_data') ? undefined : new State(text);
  }

  /** What the last deploy stored. `state pull` starts no provider, so it is quick. */
  public async state(): Promise<State> {
    return this.localState() ?? new State(await this.run('state', 'pull'));
  }

  public async pushState({ file }: State): Promise<void> {
    this.requireSavedState();
    const path = this.context.privateFile();
    writeFileSync(path, JSON.stringify({ ...file, serial: file.serial + 1 }), { mode: 0o600 });
    await this.run('state', 'push', path);
  }

  public async outputs(): Promise<Record<string, { value?: unknown }>> {
    const Outputs = v.record(v.string(), v.object({ value: v.optional(v.unknown()) }));
    return parseAs(Outputs, parseJson(await this.run('output', '-json')), "the stack's outputs");
  }

  /** Throws `Refused` if every error is a refusal with a code. The file holds every secret. */
  public async plan({ args = [], edits = [], config = this.stack.config, env }: PlanOptions = {}): Promise<SavedPlan> {
    this.requireSavedState();
    await this.init();
    const file = this.context.privateFile();
    const cwd = edits.length > 0 || config !== this.stack.config ? this.editedCopy(config, edits) : this.stack.folder;
    try {
      const { ok, diagnostics } = await this.stream(['plan', '-input=false', ...args, `-out=${file}`], { cwd, env });
      // OpenTofu's plan does not say that it is partial.
      const isTargeted = [...planArgsIn(this.context.env), ...args].some((arg) => /^--?(target|exclude)/.test(arg));
      if (ok) return { file, plan: { ...(await this.show(file)), ...(isTargeted && { partial: true }) } };
      const errors = diagnostics.filter(({ isError }) => isError);
      const refusals = errors.flatMap((error) => refusalIn(error) ?? []);
      if (refusals.length === errors.length) throw new Refused(refusals);
      const texts = errors.map(({ address, text }) => (address ? `${address}: ${text}` : text));
      throw this.failure('plan', texts.join('\n\n'));
    } finally {
      if (cwd !== this.stack.folder) rmSync(cwd, { recursive: true, force: true });
    }
  }

  public async show(file: string, source = 'the plan'): Promise<Plan> {
    return parsePlan(await this.run('show', '-json', '-no-color', file), source);
  }

  /** A saved plan carries its configuration with it, so one of an edited copy is applied here too. */
  public async apply(file: string, args: string[], watch: Watch = {}): Promise<Applied> {
    // Records tell one plan from the next by its time, in whole seconds.
    const nextSecond = pause(1000 - (Date.now() % 1000));
    try {
      return (await Promise.all([this.stream(['apply', '-input=false', ...args, file], watch), nextSecond]))[0];
    } finally {
      // This outweighs any other failure, and an interrupt.
      this.requireSavedState();
    }
  }

  private requireSavedState(): void {
    const unsaved = unsavedStateFinding(this.stack, this.context.env, this.binary);
    if (unsaved) throw Object.assign(new Refused([unsaved]), { outcome: '' });
  }

  /** With no room on any disk, the terminal is the last place that can keep it. */
  private keep(state: string): void {
    if (keepUnsavedState(this.stack, this.context.env, state)) return;
    const advice = 'Save the line above as errored.tfstate in the folder of the stack. It holds every secret.';
    this.context.err(`error: no disk has room for the state, so here it is:\n${state}\n${advice}\n`);
  }

  private init(): Promise<unknown> {
    return (this.initializing ??= this.runAtOnce(['init', '-input=false', '-no-color']));
  }

  private async run(...args: string[]): Promise<string> {
    await this.init();
    return this.runAtOnce(args);
  }

  /** The standard output of a command that must pass. No error quotes it, since it may be a state or a plan. */
  private async runAtOnce(args: string[]): Promise<string> {
    const { ok, stdout, stderr } = await this.execute(args, { timeoutSeconds: TIMEOUT_SECONDS });
    if (ok) return stdout;
    throw this.failure(args[0], this.masked(stderr));
  }

  /** Reads the machine-readable output. A failure always has an error among its diagnostics. */
  private async stream([verb = '', ...args]: string[], { onEvent, ...options }: Watch): Promise<Applied> {
    const diagnostics: Diagnostic[] = [];
    const onLine = (line: string) => {
      const event = eventOf(line, (text) => this.masked(text));
      if (event.state) this.keep(event.state);
      if (event.diagnostic) diagnostics.push(event.diagnostic);
      onEvent?.(event);
    };
    const { ok, stderr } = await this.execute([verb, '-json', ...args], { ...options, onLine });
    const text = this.masked(stderr.trim());
    if (text) onEvent?.({ type: 'stderr', text });
    if (!ok && !diagnostics.some(({ isError }) => isError)) diagnostics.push({ isError: true, address: '', text });
    return { ok, diagnostics };
  }

  private execute(
    args: string[],
    { cwd = this.stack.folder, env, ...rest }: Partial<ExecuteOptions>,
  ): Promise<Executed> {
    this.context.signal.throwIfAborted();
    const install = 'install Terraform or OpenTofu, or name the program in TERRAFORM_BINARY_NAME';
    const variables = { ...this.context.env, ...env, TF_IN_AUTOMATION: '1' };
    return execute(this.binary, args, { cwd, env: variables, install, ...rest });
  }

  /** The copy lies beside the stack, where relative paths lead to the same files. */
  private editedCopy(original: Mapping, edits: StackEdit[]): string {
    const { folder } = this.stack;
    const config = structuredClone(original);
    for (const edit of edits) edit(config);
    const copy = mkdtempSync(join(dirname(folder), '.edited-'));
    for (const name of readdirSync(folder)) if (name !== STACK_FILE) symlinkSync(join(folder, name), join(copy, name));
    writeFileSync(join(copy, 'edited.tf.json'), JSON.stringify(config, null, 1));
    return copy;
  }

  /** Terraform hides sensitive values in its own errors, but a provider's error may quote a patch. */
  private masked(text: string): string {
    return this.secrets.reduce((rest, secret) => rest.replaceAll(secret, HIDDEN), text);
  }

  private failure(verb: string | undefined, text: string): CommandError {
    return new CommandError(`\`${this.binary} ${verb}\` failed in ${this.stack.folder}:\n\n${text.trim()}`);
  }
}

interface Watch extends Partial<Pick<ExecuteOptions, 'cwd' | 'env' | 'onInterrupt'>> {
  readonly onEvent?: (event: TerraformEvent) => void;
}
