import { isDeepStrictEqual } from 'node:util';
import { clusterNames } from '../../contract/addresses';
import { CommandContext, CommandError, EXIT, Interrupted } from '../context';
import { doctor } from './doctor';
import { colorsOf, count, printBlocks, shellWord } from '../system/output';
import { Planned, planStack, PreviewOptions, printReport, sameChanges, trippedBy } from './preview';
import { RunningCluster } from '../running';
import { protectState } from '../system/secret-files';
import { findStack, Stack } from '../system/stack';
import { synthesize } from '../system/synth';
import { readLocalState, readState, StateResource, Terraform } from '../clients/terraform';
import { Apply } from '../steps/apply';
import { deployInHalves, isFirstDeploy } from '../deploy/first-deploy';
import { manifestsAreValid } from '../steps/manifests';
import { Progress } from '../report/progress';
import { deleteRemovedNodes, remediesIn, Remedy } from '../steps/kubernetes';

export interface DeployOptions extends Pick<PreviewOptions, 'output' | 'stack' | 'skipSynth' | 'failOn'> {
  readonly yes?: boolean;
  readonly skipDoctor?: boolean;
}

export async function deploy(context: CommandContext, options: DeployOptions, planArgs: string[]): Promise<number> {
  if (planArgs[0]?.startsWith('-') === false) throw new CommandError('name the stack with --stack');
  if (!options.yes && !context.confirm) {
    throw new CommandError('deploy asks before it changes anything, and there is no terminal to ask in; pass --yes');
  }
  await synthesize(context, options);
  const stack = findStack(context, options);
  const state = await loadState(context, stack);
  const clusters = stack.clusters.map(({ id }) => new RunningCluster(context, id, state));
  const [isReady] = await Promise.all([passesDoctor(context, stack, options), nameSilentNodes(context, clusters)]);
  if (!isReady) return stop(context, 'Mend what doctor found, or pass --skip-doctor.');

  context.err(`Planning stack ${stack.name}...\n`);
  let remedies: Remedy[] = [];
  const attempt = () =>
    planStack(context, stack, planArgs, (plan) => approveAndApply(context, stack, plan, options, planArgs));
  try {
    return await attempt();
  } catch (error) {
    if (error instanceof CommandError) remedies = remediesIn(error.message, clusters);
    if (remedies.length === 0) throw error;
  }
  printBlocks(context, [
    ['Terraform cannot do this itself, and refuses to plan until it is done:'],
    remedies.map(({ command }) => `  ${command}`),
  ]);
  if (!(await approves(context, options, 'Do it now?'))) return stop(context);
  for (const { run } of remedies) await run();
  context.err('\nDone. Planning again...\n');
  return attempt();
}

/** Shows a plan, asks, and applies it. Returns the exit code. */
export async function approveAndApply(
  context: CommandContext,
  stack: Stack,
  planned: Planned,
  options: DeployOptions,
  planArgs: string[],
): Promise<number> {
  printReport(context, planned.report);
  if (isRefused(context, planned, options) || !(await manifestsAreValid(context, planned))) return stop(context);
  const changes = planned.loaded.plan.changes.some(({ action }) => action !== 'none');
  if (changes && !(await approves(context, options, 'Deploy?'))) return stop(context);
  if (!planned.isStale()) return applyAndTidy(context, stack, planned, planArgs);

  // The plan's own checks saw the cluster as it was before the question.
  context.err('Planning again, since the cluster may have changed meanwhile...\n');
  return planStack(context, stack, planArgs, async (fresh) => {
    const isSame = sameChanges(planned.loaded, fresh.loaded) && isDeepStrictEqual(planned.report, fresh.report);
    if (isSame) return applyAndTidy(context, stack, fresh, planArgs);
    printReport(context, fresh.report);
    return stop(context, 'This is no longer the plan that you approved; deploy again.');
  });
}

export async function loadState(context: CommandContext, stack: Stack): Promise<StateResource[]> {
  protectState(context, stack);
  return readLocalState(stack) ?? readState(await new Terraform(context, stack.folder).init());
}

export const approves = async (context: CommandContext, options: { yes?: boolean }, question: string) =>
  options.yes === true || (await context.confirm?.(question)) === true;

function stop(context: CommandContext, advice = ''): number {
  context.err(`\n${`Nothing was deployed. ${advice}`.trim()}\n`);
  return EXIT.findings;
}

function isRefused(context: CommandContext, { report }: Planned, options: DeployOptions): boolean {
  const refused = report.clusters.flatMap(({ risks }) => risks).filter(({ refused }) => refused);
  if (refused.length > 0) {
    context.err(`\nThis plan is refused, also with --yes: ${refused.map(({ code }) => code).join(', ')}\n`);
  }
  return trippedBy(context, report, options.failOn) || refused.length > 0;
}

/** Terraform may have credentials that doctor cannot know, so only a finding stops the deploy. */
async function passesDoctor(context: CommandContext, stack: Stack, options: DeployOptions): Promise<boolean> {
  if (options.skipDoctor || stack.clusters.length === 0) return true;
  try {
    return (await doctor(context, { output: stack.folder })) === EXIT.ok;
  } catch (error) {
    if (!(error instanceof CommandError)) throw error;
    context.err(`warning: Proxmox was not checked, since ${error.message}\n`);
    return true;
  } finally {
    context.out('\n');
  }
}

/** Only a warning, since this may be the deploy that starts, rebuilds or removes them. */
async function nameSilentNodes(context: CommandContext, clusters: RunningCluster[]): Promise<void> {
  const silent = (await Promise.all(clusters.map((cluster) => cluster.silentNodes()))).flat();
  if (silent.length === 0) return;
  const names = silent.map(({ name, address }) => `${name} (${address})`).join(', ');
  context.err(
    `warning: no answer from ${names}. The plan may wait ${count(2 * silent.length, 'minute')} for that, and the ` +
      'deploy stops at a health check unless it starts, rebuilds or removes each. Ctrl-C is safe now.\n',
  );
}

/** Applies an approved plan with its display, and then tidies. */
export async function applyAndTidy(context: CommandContext, stack: Stack, planned: Planned, planArgs: string[]) {
  const progress = new Progress(context, planned);
  const parallelism = planArgs.filter((arg) => arg.startsWith('-parallelism='));
  const apply = new Apply(context, stack, progress, parallelism);
  const isFirst = isFirstDeploy(stack, planned, planArgs);
  context.out('\n');
  try {
    await progress.show(() =>
      isFirst ? deployInHalves(context, stack, planned, planArgs, apply) : apply.run(planned.file),
    );
  } catch (error) {
    if (!(error instanceof Interrupted)) throw error;
    const left = progress.remaining.length > 0 ? `Not done: ${progress.remaining.join(', ')}\n` : '';
    throw new Interrupted(`the deploy was interrupted; deploy again to resume.\n${left}Terraform's log: ${apply.log}`);
  } finally {
    // Also after a failure, since the next run no longer knows of a node that this one removed.
    await deleteRemovedNodes(context, stack, planned);
  }
  const did = planArgs.includes('-destroy') ? 'Destroyed' : 'Deployed';
  context.out(`${colorsOf(context).green(`${did} stack ${stack.name} in ${progress.elapsed}.`)}\n`);
  const created = planned.loaded.plan.changes.filter(({ action }) => action === 'create').map(({ address }) => address);
  for (const { id } of stack.clusters.filter((each) => created.includes(clusterNames(each.id).ready))) {
    const which = `--stack ${shellWord(stack.name)} --cluster ${id}`;
    context.out(`For kubectl and talosctl, run: eval "$(npx talos-proxmox credentials ${which})"\n`);
  }
  const hasAddons = planned.report.clusters.some(({ addons }) => addons.length > 0);
  const isValid = !hasAddons || (await manifestsAreValid(context, planned, await loadState(context, stack)));
  return isValid ? EXIT.ok : EXIT.findings;
}
