// One run from its command line to its exit code.
import { randomBytes } from 'node:crypto';
import { accessSync, constants, mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { CommanderError } from 'commander';
import { CommandContext, CommandError, Env, EXIT, Interrupted } from '../../src/cli/context';
import { findLeftovers, originOf, removeLeftovers } from './cleanup';
import { outlivingSignals } from './interrupts';
import { Life, StepResult } from './life';
import { Options, parseOptions, Site, siteOf } from './options';
import { announcement, preflight } from './preflight';
import { Project } from './project';
import { duration, Outcome, renderReport, resultOf, verdictOf } from './report';
import { finishRun, markUnfinished, unfinishedRuns } from './runs';
import { simulatedTarget } from './simulated';
import { CHANGES, chooseSteps, Step } from './steps';
import { realTarget, Target } from './target';
import { clusterVersions, toolVersions } from './versions';

export interface RunContext extends Pick<CommandContext, 'cwd' | 'env' | 'out' | 'err' | 'confirm'> {
  /** Where each run gets its folder. */
  readonly runs: string;
  /** For the tests of the run itself. */
  readonly open?: (site: Site) => Promise<Target>;
  readonly steps?: Step[];
}

/** The end of a failed command's output says why. */
const LINES_SHOWN = 25;

export async function liveRun(args: string[], context: RunContext): Promise<number> {
  try {
    const options = parseOptions(args, { writeOut: context.out, writeErr: context.err });
    return await (options.cleanup ? cleanUpEarlier(context, options) : start(context, siteOf(options)));
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.ok : EXIT.failed;
    const { message, stack, syscall } = error as NodeJS.ErrnoException;
    const isExpected = error instanceof CommandError || error instanceof Interrupted || syscall;
    context.err(`error: ${isExpected ? message : stack}\n`);
    return EXIT.failed;
  }
}

function askerOf({ confirm }: RunContext, { yes, simulate }: Options): (question: string) => Promise<boolean> {
  if (yes || simulate) return async () => true;
  if (confirm) return confirm;
  throw new CommandError('the run asks before it changes anything, and there is no terminal to ask in; pass --yes');
}

function reportFile({ cwd }: RunContext, name: string): string {
  const file = resolve(cwd, name);
  try {
    const found = statSync(file, { throwIfNoEntry: false });
    accessSync(found ? file : dirname(file), constants.W_OK);
    if (!found?.isDirectory()) return file;
  } catch {
    // Refused below.
  }
  throw new CommandError(`--report: ${file} cannot be written; name a file in a folder that exists`);
}

async function start(context: RunContext, site: Site): Promise<number> {
  const steps = chooseSteps(context.steps ?? CHANGES, site.steps);
  const planned = [...steps.map(({ name }) => name), ...(site.keep ? [] : ['destroy'])];
  const copy = site.report === undefined ? [] : [reportFile(context, site.report)];
  const ask = askerOf(context, site);
  const open = context.open ?? (site.simulate ? simulatedTarget : async () => realTarget(context.env));
  const tag = `live-${randomBytes(4).toString('hex')}`;
  const folder = join(context.runs, tag);
  const onInterrupt = () => context.err('\nStopping once the running work has ended. Please wait for the cleanup.\n');

  return outlivingSignals(onInterrupt, async (signal) => {
    const target = await open(site);
    let hasStarted = false;
    try {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      const project = new Project(target, folder, tag, signal);
      const proxmox = await preflight(project, site, steps, context.out);
      const tools = await toolVersions(project);
      context.out(announcement(project, site, planned));
      if (signal.aborted || !(await ask('Start?'))) {
        context.err('\nNothing was created.\n');
        return EXIT.findings;
      }

      const origin = originOf(target.env);
      markUnfinished(folder, origin);
      hasStarted = true;
      const results = await runSteps(context, new Life(project, site), steps, site);
      const cleanup = site.keep ? 'kept' : await cleanUp(context, target.env, tag);
      const versions = { ...tools, 'Proxmox VE': [proxmox], ...clusterVersions(project, results) };
      const outcome: Outcome = { options: site, versions, planned, results, cleanup };
      const report = renderReport(outcome);
      context.out(`\n${report}\n`);
      if (cleanup === 'done') finishRun(folder, origin);
      else context.err(`To delete what is left, run: npm run test:live -- --cleanup ${tag}\n`);
      const files = [join(folder, 'report.md'), ...copy];
      for (const file of files) writeFileSync(file, report);
      context.out(
        `The report is safe to post: ${files.at(-1)}\nThe log names your hosts and addresses: ${project.log}\n`,
      );
      return verdictOf(outcome) === 'passed' ? EXIT.ok : EXIT.findings;
    } finally {
      await target.close();
      if (!hasStarted) rmSync(folder, { recursive: true, force: true });
    }
  });
}

/** A failed check leaves a cluster to go on with. A failed command does not. */
async function runSteps({ out }: RunContext, life: Life, steps: Step[], { keep }: Site): Promise<StepResult[]> {
  const all = steps.map((step) => ({ name: step.name, run: () => life.step(step) }));
  if (!keep) all.push({ name: 'destroy', run: () => life.destroy() });
  const results: StepResult[] = [];
  out('\n');
  for (const [index, { name, run }] of all.entries()) {
    out(`[${index + 1}/${all.length}] ${name}...\n`);
    const result = await run();
    results.push(result);
    out(`  ${resultOf(result).replace(/[*`]/g, '')} (${duration(result.seconds)})\n`);
    const problems = Object.values(result.failures).flatMap((problem) => problem.split('\n').slice(-LINES_SHOWN));
    for (const line of problems) out(`  ${line}\n`);
    if (result.interrupted || result.failures.command) break;
  }
  return results;
}

/** It never throws, since the report is still to be written. */
async function cleanUp({ out, err }: RunContext, env: Env, tag: string): Promise<Outcome['cleanup']> {
  try {
    const isClean = await removeLeftovers(env, await findLeftovers(env, tag), (line) => out(`${line}\n`));
    return isClean ? 'done' : 'failed';
  } catch (error) {
    err(`The cleanup failed: ${(error as Error).message}\n`);
    return 'failed';
  }
}

async function cleanUpEarlier(context: RunContext, options: Options): Promise<number> {
  const { env, runs, out } = context;
  const ask = askerOf(context, options);
  const origin = originOf(env);
  const tags = typeof options.cleanup === 'string' ? [options.cleanup] : unfinishedRuns(runs, origin);
  if (tags.length === 0) out(`No run from this folder is unfinished at ${origin}. For another, pass --cleanup TAG.\n`);
  let code: number = EXIT.ok;
  for (const tag of tags) {
    const leftovers = await findLeftovers(env, tag);
    const lines = leftovers.map(({ what }) => `\n  ${what}`).join('');
    out(lines ? `${tag} has left at ${origin}:${lines}\n` : `${tag} has left nothing at ${origin}.\n`);
    const isApproved = !lines || (await ask('Delete them, with their disks?'));
    if (isApproved && (await removeLeftovers(env, leftovers, (line) => out(`${line}\n`)))) {
      finishRun(join(runs, tag), origin);
    } else code = EXIT.findings;
  }
  return code;
}
