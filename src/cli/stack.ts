import { existsSync, readdirSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { ClusterSummary, METADATA_KEY } from '../state/metadata';
import { isMapping, Mapping } from '../util/data';
import { readText } from '../util/read-file';
import { CommandContext, CommandError } from './context';
import { dig, objectOf, parseJson, textOf } from './json';

export const STACK_FILE = 'cdk.tf.json';

export interface StackOptions {
  readonly output?: string;
  readonly stack?: string;
  readonly cluster?: string;
}

/** A synthesized stack. */
export interface Stack {
  readonly name: string;
  readonly folder: string;
  readonly config: Mapping;
  readonly clusters: (ClusterSummary & { readonly id: string })[];
}

/** The one stack with a cluster, or the one asked for. With `cluster`, it lists only that cluster. */
export function findStack(context: CommandContext, options: StackOptions): Stack {
  const output = resolve(context.cwd, options.output ?? outputFolder(context));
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

/** The items with the wanted name, or all if none is wanted. */
export function select<T>(items: T[], nameOf: (item: T) => string, wanted: string | undefined, noun: string): T[] {
  if (wanted === undefined) return items;
  const found = items.filter((item) => nameOf(item) === wanted);
  if (found.length > 0) return found;
  throw new CommandError(`there is no ${noun} "${wanted}"; found: ${items.map(nameOf).join(', ') || 'none'}`);
}

function outputFolder({ cwd, env }: CommandContext): string {
  if (existsSync(join(cwd, STACK_FILE))) return cwd;
  const project = join(cwd, 'cdktf.json');
  const configured = existsSync(project) ? textOf(dig(parseJson(readText(project)), 'output')) : undefined;
  return env.CDKTF_OUTDIR || configured || 'cdktf.out';
}

function stackFolders(output: string): string[] {
  if (existsSync(join(output, STACK_FILE))) return [output];
  const stacks = join(output, 'stacks');
  const names = existsSync(stacks) ? readdirSync(stacks).sort() : [];
  return names.map((name) => join(stacks, name)).filter((folder) => existsSync(join(folder, STACK_FILE)));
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
