import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { itemsOf, Mapping } from '../../util/data';
import { readText } from '../../util/read-file';
import { CommandContext, CommandError } from '../context';
import { execute, Executed, ExecuteOptions, isInstalled } from '../system/execute';
import { blocksOf, dig, objectOf, parseJson, textOf } from '../system/json';
import { Stack } from '../system/stack';

/** Terraform or OpenTofu, in a stack's folder. */
export class Terraform {
  private readonly binary: string;

  public constructor(
    private readonly context: CommandContext,
    private readonly folder: string,
  ) {
    const installed = ['terraform', 'tofu'].find((program) => isInstalled(program, context.env));
    const name = context.env.TERRAFORM_BINARY_NAME || installed || 'terraform';
    this.binary = /[\\/]/.test(name) ? resolve(context.cwd, name) : name;
  }

  public get initialized(): boolean {
    return existsSync(resolve(this.folder, this.context.env.TF_DATA_DIR || '.terraform'));
  }

  public async init(): Promise<this> {
    await this.run('init', '-input=false', '-no-color');
    return this;
  }

  /** The standard output of a command that must pass. No error quotes it, since it may be a state or a plan. */
  public async run(...args: string[]): Promise<string> {
    const { ok, stdout, stderr } = await this.execute(args);
    if (ok) return stdout;
    throw new CommandError(`\`${this.binary} ${args[0]}\` failed in ${this.folder}:\n\n${stderr.trim()}`);
  }

  public execute(args: string[], watch: Pick<ExecuteOptions, 'onLine' | 'onInterrupt'> = {}): Promise<Executed> {
    const env = { ...this.context.env, TF_IN_AUTOMATION: '1' };
    const install = 'install Terraform or OpenTofu, or name the program in TERRAFORM_BINARY_NAME';
    return execute(this.binary, args, { cwd: this.folder, env, install, ...watch });
  }
}

export interface StateResource {
  readonly type: string;
  readonly name: string;
  /** Of an instance under `for_each`. */
  readonly key?: string;
  readonly values: Mapping;
  /** True wherever `values` is sensitive, as in the JSON of a plan. */
  readonly sensitive: unknown;
}

/** What the last deploy stored. `state pull` starts no provider, so it is quick. */
export async function readState(terraform: Terraform): Promise<StateResource[]> {
  return parseState(await terraform.run('state', 'pull'));
}

/** The state of a local backend, which outlives the synth folder and needs no `init` to be read. */
export function readLocalState({ config, folder }: Stack): StateResource[] | undefined {
  const path = textOf(dig(config, 'terraform', 'backend', 'local', 'path'));
  const file = path && resolve(folder, path);
  const text = file && existsSync(file) ? readText(file) : undefined;
  // Only OpenTofu can read a state that it has encrypted.
  return text === undefined || dig(parseJson(text), 'encrypted_data') ? undefined : parseState(text);
}

function parseState(text: string): StateResource[] {
  if (text.trim() === '') return [];
  const state = parseJson(text);
  if (dig(state, 'version') !== 4) throw new CommandError('the state has a format that this command does not know');
  return blocksOf(dig(state, 'resources'))
    .filter((resource) => resource.module === undefined)
    .flatMap((resource) =>
      blocksOf(resource.instances).map((instance) => ({
        type: textOf(resource.type) ?? '',
        name: textOf(resource.name) ?? '',
        key: textOf(instance.index_key),
        values: objectOf(instance.attributes),
        sensitive: marksOf(itemsOf(instance.sensitive_attributes).map(itemsOf)),
      })),
    );
}

/** Turns paths of `get_attr` and `index` steps into a tree. A step of any other shape marks all below it. */
function marksOf(paths: unknown[][]): unknown {
  const keyOf = (step: unknown) => textOf(dig(step, 'value')) ?? dig(step, 'value', 'value');
  const keys = paths.map(([step]) => keyOf(step));
  if (keys.some((key) => typeof key !== 'string' && typeof key !== 'number')) return true;
  const below = (key: unknown) => paths.filter((_, i) => keys[i] === key).map((path) => path.slice(1));
  return Object.fromEntries([...new Set(keys)].map((key) => [key, marksOf(below(key))]));
}
