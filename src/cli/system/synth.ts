import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isSet, itemsOf, Mapping } from '../../util/data';
import { CommandContext, CommandError, Env } from '../context';
import { blocksOf, dig, objectOf, parseJson, textOf } from './json';
import {
  findStack,
  MANIFEST_FILE,
  NotSynthesized,
  outputFolder,
  PROJECT_FILE,
  readManifest,
  readProject,
  Stack,
  STACK_FILE,
  StackOptions,
} from './stack';
import { unfinishedIn } from './unfinished';

export interface SynthOptions extends StackOptions {
  readonly skipSynth?: boolean;
}

/** In a stack's own folder there is no app to run. */
const runsApp = ({ cwd }: CommandContext, { skipSynth }: SynthOptions) =>
  !skipSynth && !existsSync(join(cwd, STACK_FILE));

/** The stack that the app gives now. */
export async function currentStack(context: CommandContext, options: SynthOptions): Promise<Stack> {
  if (!runsApp(context, options)) return lastStack(context, { ...options, skipSynth: true });
  printAnnotations(context, await synthesize(context, outputFolder(context, options)));
  return { ...(await lastStack(context, { ...options, skipSynth: true })), appFolder: context.cwd };
}

/** What the app makes of `stack` with more in its context. Its assets join those of `stack`. */
export async function stackWith(context: CommandContext, stack: Stack, more: Mapping): Promise<Stack> {
  // Beside the real output, so that each relative path is the same.
  const output = mkdtempSync(`${resolve(stack.folder, '../..')}.step-`);
  let printed = '';
  try {
    await synthesize({ ...context, err: (text) => (printed += text) }, output, more);
    const made = findStack(context, { output, stack: stack.name });
    const assets = join(made.folder, 'assets');
    if (existsSync(assets)) cpSync(assets, join(stack.folder, 'assets'), { recursive: true, force: false });
    return { ...stack, config: made.config, clusters: made.clusters };
  } catch (error) {
    context.err(printed);
    throw error;
  } finally {
    rmSync(output, { recursive: true, force: true });
  }
}

/** The stack as it was last synthesized. If there is none, the app makes it. */
export async function lastStack(context: CommandContext, options: SynthOptions): Promise<Stack> {
  try {
    const stack = findStack(context, options);
    for (const { message, code } of unfinishedIn(stack, context.env)) context.err(`warning: ${message} [${code}]\n`);
    return stack;
  } catch (error) {
    if (!(error instanceof NotSynthesized)) throw error;
    if (runsApp(context, options) && readProject(context)?.app) return currentStack(context, options);
    throw new CommandError(
      `${error.message}; run this beside ${PROJECT_FILE} and without --skip-synth, or pass --output`,
    );
  }
}

/** Runs the app of cdktf.json as `cdktf synth` does. All output goes to standard error. */
async function synthesize(context: CommandContext, output: string, more: Mapping = {}): Promise<Mapping> {
  const project = readProject(context);
  const app = textOf(project?.app);
  if (!project || !app) {
    throw new CommandError(
      project
        ? `${PROJECT_FILE} names no app; add one such as "app": "npx tsx main.ts", or pass --skip-synth`
        : `no ${PROJECT_FILE} in ${context.cwd}; run this beside it, or pass --skip-synth`,
    );
  }
  // Otherwise an app that writes nothing would leave the last synth to be taken for this one.
  rmSync(join(output, MANIFEST_FILE), { force: true });
  const env = appEnv(context.env, project, output, more);
  const child = spawn(app, { shell: true, cwd: context.cwd, env, stdio: ['ignore', 'pipe', 'pipe'] });
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', context.err);
  await once(child, 'close');
  if (child.exitCode !== 0) throw new CommandError(`the app of ${PROJECT_FILE} failed; its own error is above`);

  const stacks = readManifest(output);
  if (!stacks)
    throw new CommandError(`the app wrote nothing to ${output}; it must call app.synth(), and set no outdir`);
  return stacks;
}

function printAnnotations(context: CommandContext, stacks: Mapping): void {
  for (const { level, constructPath, message } of Object.values(stacks).flatMap((s) =>
    blocksOf(dig(s, 'annotations')),
  )) {
    context.err(`${level === '@cdktf/info' ? 'note' : 'warning'}: [${constructPath}] ${message}\n`);
  }
}

/** Terraform's variables are withheld, so that the app cannot write a secret into the stack. */
function appEnv(env: Env, project: Mapping, output: string, more: Mapping): Env {
  const sources = itemsOf(project.terraformModules).map((module) => textOf(module) ?? textOf(dig(module, 'source')));
  return {
    NODE_OPTIONS: '--max-old-space-size=4096',
    ...Object.fromEntries(Object.entries(env).filter(([name]) => !name.startsWith('TF_VAR_'))),
    CDKTF_OUTDIR: output,
    CDKTF_CONTEXT_JSON: JSON.stringify({
      ...objectOf(project.context ?? parseJson(env.CDKTF_CONTEXT_JSON ?? '')),
      ...more,
      // cdktn's CLI passes this on, and its library refuses a feature that those versions lack.
      ...(isSet(project.targetVersions) && { targetVersions: project.targetVersions }),
      cdktfRelativeModules: sources.filter((source) => /^\.\.?\//.test(source ?? '')),
    }),
    CDKTF_CONTINUE_SYNTH_ON_ERROR_ANNOTATIONS: undefined,
    SYNTH_HCL_OUTPUT: 'false',
  };
}
