import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { ClusterSummary, METADATA_KEY } from '../../contract/metadata';
import { isMapping, Mapping } from '../../util/data';
import { readText } from '../../util/read-file';
import { CommandContext, CommandError } from '../context';
import { dig, objectOf, parseJson, textOf } from './json';

export const STACK_FILE = 'cdk.tf.json';
export const PROJECT_FILE = 'cdktf.json';
export const MANIFEST_FILE = 'manifest.json';

export interface StackOptions {
  readonly output?: string;
  readonly stack?: string;
  readonly cluster?: string;
}

export type Cluster = ClusterSummary & { readonly id: string };

/** A synthesized stack. */
export interface Stack {
  readonly name: string;
  readonly folder: string;
  readonly config: Mapping;
  readonly clusters: Cluster[];
}

/** The one stack with a cluster, or the one asked for. With `cluster`, it lists only that cluster. */
export function findStack(context: CommandContext, options: StackOptions): Stack {
  const output = outputFolder(context, options);
  const all = stackFolders(output).map(readStack);
  if (all.length === 0) {
    throw new CommandError(`no synthesized stack in ${output}; run \`cdktf synth\` first, or pass --output`);
  }
  const named = select(all, (stack) => stack.name, options.stack, 'stack');
  // A stack whose last cluster was just deleted still has a plan worth seeing.
  const holding = named.length === 1 ? named : named.filter((stack) => stack.clusters.length > 0);
  const ids = holding.flatMap((stack) => stack.clusters.map(({ id }) => id));
  const wanted = new Set(select(ids, (id) => id, options.cluster, 'cluster'));
  const [stack, ...others] = holding
    .map((each) => ({ ...each, clusters: each.clusters.filter(({ id }) => wanted.has(id)) }))
    .filter((each) => options.cluster === undefined || each.clusters.length > 0);
  if (!stack) throw new CommandError(`no stack in ${output} has a TalosCluster; add one and run \`cdktf synth\``);
  if (others.length > 0) {
    const names = [stack, ...others].map(({ name }) => name).join(', ');
    throw new CommandError(`several stacks have a cluster: ${names}; choose one with --stack`);
  }
  return stack;
}

/** As `findStack`, for a command that has nothing to say about a stack without a cluster. */
export function findClusters(context: CommandContext, options: StackOptions): Stack {
  const stack = findStack(context, options);
  if (stack.clusters.length > 0) return stack;
  throw new CommandError(`stack ${stack.name} has no TalosCluster; add one and run \`cdktf synth\``);
}

export function onlyCluster({ name, clusters }: Stack): Cluster {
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

function readStack(folder: string): Stack {
  const file = join(folder, STACK_FILE);
  const config = parseJson(readText(file));
  const damaged = new CommandError(`${file} is damaged; run \`cdktf synth\` again`);
  if (!isMapping(config)) throw damaged;
  const metadata = dig(config, '//', 'metadata');
  const clusters = Object.entries(objectOf(dig(metadata, METADATA_KEY))).map(([id, summary]) => {
    if (!Array.isArray(dig(summary, 'nodes'))) throw damaged;
    return { ...(summary as ClusterSummary), id };
  });
  return { name: textOf(dig(metadata, 'stackName')) ?? basename(folder), folder, config, clusters };
}
