import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { METADATA_FORMAT, METADATA_KEY, Wanted } from '../../contract/metadata';
import { sha256 } from '../../contract/identity';
import { isMapping, Mapping } from '../../util/data';
import { readText } from '../../util/read-file';
import { CommandContext, CommandError, Env } from '../context';
import { dig, objectOf, parseJson, textOf } from './json';

export const STACK_FILE = 'cdk.tf.json';
export const PROJECT_FILE = 'cdktf.json';
export const MANIFEST_FILE = 'manifest.json';

export interface StackOptions {
  readonly output?: string;
  readonly stack?: string;
  readonly cluster?: string;
}

/** There is no stack that this version of the command can read, and a synth would make one. */
export class NotSynthesized extends CommandError {}

/** A synthesized stack. */
export interface Stack {
  readonly name: string;
  readonly folder: string;
  readonly config: Mapping;
  readonly clusters: Wanted[];
  /** Of cdk.tf.json, which names each asset by its hash. */
  readonly digest: string;
  /** Where its app has just run, and so can run again. */
  readonly appFolder?: string;
}

/** The one stack with a cluster, or the one asked for. With `cluster`, it lists only that cluster. */
export function findStack(context: CommandContext, options: StackOptions): Stack {
  const output = outputFolder(context, options);
  const all = stackFolders(output).map(readStack);
  if (all.length === 0) throw new NotSynthesized(`no synthesized stack in ${output}`);
  const named = select(all, (stack) => stack.name, options.stack, 'stack');
  // A stack whose last cluster was just deleted still has a plan worth seeing.
  const holding = named.length === 1 ? named : named.filter((stack) => stack.clusters.length > 0);
  const ids = holding.flatMap((stack) => stack.clusters.map(({ id }) => id));
  const wanted = new Set(select(ids, (id) => id, options.cluster, 'cluster'));
  const [stack, ...others] = holding
    .map((each) => ({ ...each, clusters: each.clusters.filter(({ id }) => wanted.has(id)) }))
    .filter((each) => options.cluster === undefined || each.clusters.length > 0);
  if (!stack) throw new CommandError(`no stack in ${output} has a TalosCluster; add one to the app`);
  if (others.length > 0) {
    const names = [stack, ...others].map(({ name }) => name).join(', ');
    throw new CommandError(`several stacks have a cluster: ${names}; choose one with --stack`);
  }
  return stack;
}

/** For a command that has nothing to say about a stack without a cluster. */
export function requireCluster(stack: Stack): Stack {
  if (stack.clusters.length > 0) return stack;
  throw new CommandError(`stack ${stack.name} has no TalosCluster; add one to the app`);
}

export function onlyCluster(stack: Stack): Wanted {
  const { name, clusters } = requireCluster(stack);
  if (clusters[0] && clusters.length === 1) return clusters[0];
  const ids = clusters.map(({ id }) => id).join(', ');
  throw new CommandError(`stack ${name} has several clusters: ${ids}; choose one with --cluster`);
}

/** The items with the wanted name, or all if none is wanted. */
export function select<T>(items: T[], nameOf: (item: T) => string, wanted: string | undefined, noun: string): T[] {
  if (wanted === undefined) return items;
  const found = items.filter((item) => nameOf(item) === wanted);
  if (found.length > 0) return found;
  throw new CommandError(`there is no ${noun} "${wanted}"; found: ${items.map(nameOf).join(', ') || 'none'}`);
}

/** A path that the user typed. A shell leaves the `~` of `--dir=~/x` as it is. */
export const userPath = ({ cwd, env }: CommandContext, path: string): string =>
  resolve(
    cwd,
    path.replace(/^~(?=$|[\\/])/, () => env.HOME || homedir()),
  );

export function readProject({ cwd }: CommandContext): Mapping | undefined {
  const file = join(cwd, PROJECT_FILE);
  if (!existsSync(file)) return undefined;
  const project = parseJson(readText(file));
  if (isMapping(project)) return project;
  throw new CommandError(`${file} is not a JSON object; look for a trailing comma, a comment or a missing quote`);
}

export function outputFolder(context: CommandContext, { output }: StackOptions): string {
  const { cwd, env } = context;
  if (output !== undefined) return userPath(context, output);
  if (existsSync(join(cwd, STACK_FILE))) return cwd;
  const configured = textOf(readProject(context)?.output);
  return resolve(cwd, env.CDKTF_OUTDIR || configured || 'cdktf.out');
}

/** The stacks of the last synth, by name. */
export function readManifest(output: string): Mapping | undefined {
  const file = join(output, MANIFEST_FILE);
  return existsSync(file) ? objectOf(dig(parseJson(readText(file)), 'stacks')) : undefined;
}

function stackFolders(output: string): string[] {
  if (existsSync(join(output, STACK_FILE))) return [output];
  // The folder of a stack that has left the app may still be there.
  const folders = Object.keys(readManifest(output) ?? {}).map((name) => join(output, 'stacks', name));
  return folders.sort().filter((folder) => existsSync(join(folder, STACK_FILE)));
}

/** The options that Terraform adds to each plan by itself. */
export const planArgsIn = (env: Env): string[] =>
  [env.TF_CLI_ARGS, env.TF_CLI_ARGS_plan]
    .flatMap((text) => text?.match(/(?:[^\s"']|"[^"]*"|'[^']*')+/g) ?? [])
    .map((arg) => arg.replace(/["']/g, ''));

export const dataFolder = (folder: string, env: Env): string => resolve(folder, env.TF_DATA_DIR || '.terraform');

/** The file of a local state. Undefined for another backend, and wherever only Terraform can tell. */
export function localStatePath({ config, folder }: Pick<Stack, 'config' | 'folder'>, env: Env): string | undefined {
  const { backend, cloud } = objectOf(config.terraform);
  if (cloud || (backend && !dig(backend, 'local'))) return undefined;
  const stated = planArgsIn(env)
    .flatMap((arg) => /^--?state=(.+)/.exec(arg)?.[1] ?? [])
    .at(-1);
  if (stated) return resolve(folder, stated);
  if (/backend-config/.test(`${env.TF_CLI_ARGS} ${env.TF_CLI_ARGS_init}`)) return undefined;
  const selected = join(dataFolder(folder, env), 'environment');
  const workspace = env.TF_WORKSPACE || (existsSync(selected) && readText(selected).trim()) || 'default';
  const setting = (key: string) => textOf(dig(backend, 'local', key));
  if (workspace === 'default') return resolve(folder, setting('path') ?? 'terraform.tfstate');
  return resolve(folder, setting('workspace_dir') ?? 'terraform.tfstate.d', workspace, 'terraform.tfstate');
}

/** Whether another synth has rewritten the stack since it was read. */
export const hasChanged = ({ folder, digest }: Stack): boolean => sha256(readText(join(folder, STACK_FILE))) !== digest;

function readStack(folder: string): Stack {
  const file = join(folder, STACK_FILE);
  const text = readText(file);
  const config = parseJson(text);
  if (!isMapping(config)) throw new NotSynthesized(`${file} is damaged`);
  const metadata = dig(config, '//', 'metadata');
  const clusters = Object.values(objectOf(dig(metadata, METADATA_KEY)));
  if (clusters.some((wanted) => dig(wanted, 'format') !== METADATA_FORMAT)) {
    throw new NotSynthesized(`${file} is from another version of cdktf-talos-proxmox`);
  }
  const name = textOf(dig(metadata, 'stackName')) ?? basename(folder);
  return { name, folder, config, clusters: clusters as Wanted[], digest: sha256(text) };
}
