import { clusterNames } from '../../contract/addresses';
import { CommandError, Context, EXIT, Interrupted, reading, Refused } from '../context';
import { observe } from '../observe/observe';
import { Project } from '../observe/project';
import { RecordedNode } from '../observe/recorded';
import { routeDeploy, routeTidy } from '../route/deploy';
import { Step } from '../route/steps';
import { Deployment, refusedIn } from '../steps/deployment';
import { observeAll, Planned, planOutlook } from '../steps/outlook';
import { requireTalosctl } from '../steps/precautions';
import { carryOut, requireApprover } from '../steps/run';
import { colorsOf, count, shellWord } from '../system/output';
import { currentStack } from '../system/synth';
import { doctorOf } from './doctor';
import { PreviewOptions, printReport, trippedBy, withRoute } from './preview';

export interface DeployOptions extends Pick<PreviewOptions, 'output' | 'stack' | 'skipSynth' | 'failOn'> {
  readonly yes?: boolean;
  readonly skipDoctor?: boolean;
  readonly ignoreBudgets?: boolean;
}

export async function deploy(context: Context, options: DeployOptions, planArgs: string[]): Promise<number> {
  if (planArgs[0]?.startsWith('-') === false) throw new CommandError('name the stack with --stack');
  requireApprover(context, options, 'deploy');
  return deployProject(await Project.open(context, await currentStack(context, options), planArgs), options);
}

export function destroy(context: Context, options: DeployOptions, planArgs: string[]): Promise<number> {
  requireApprover(context, options, 'destroy');
  // What doctor checks is what a new VM needs.
  return deploy(context, { ...options, skipDoctor: true }, [...planArgs, '-destroy']);
}

export async function deployProject(project: Project, options: DeployOptions): Promise<number> {
  const { context, stack } = project;
  try {
    const [isReady, silent] = await Promise.all([passesDoctor(project, options), silentNodes(project)]);
    warnOfSilence(context, silent);
    if (!isReady) throw Object.assign(new Refused([]), { outcome: `${NOTHING} ${MEND}` });
    context.err(`Planning stack ${stack.name}...\n`);
    const outlook = await planOutlook(project);
    const deployment = new Deployment(project, outlook, options);
    const show = async (steps: Step[]) => {
      printReport(context, withRoute(outlook.report, steps));
      const [isTripped, refused] = [trippedBy(context, outlook.report, options.failOn), refusedIn(outlook.report)];
      if (refused.length > 0) context.err(`\nThis plan is refused, also with --yes: ${new Refused(refused).message}\n`);
      if (isTripped || refused.length > 0) throw new Refused([]);
      await requireTalosctl(project, steps);
    };
    const earlier = project.clusters.map(({ recorded }) => recorded.nodes);
    try {
      await carryOut(project, {
        // The first step is chosen by the observation that has just judged the plan.
        route: async (done, isFirstLook) =>
          routeDeploy(isFirstLook ? outlook.seen : await observeAll(project), outlook, done),
        approval: { yes: options.yes, show, question: project.planArgs.includes('-destroy') ? 'Destroy?' : 'Deploy?' },
        deployment,
      });
      if (!deployment.apply) await show([]);
    } catch (error) {
      throw error instanceof Interrupted ? interrupted(deployment) : error;
    } finally {
      // Also after a failure, since the next run no longer knows of a node that this one removed.
      if (deployment.apply && outlook.report.destroys) await tidy(project, earlier);
    }
    congratulate(project, outlook, deployment);
    return EXIT.ok;
  } catch (error) {
    if (error instanceof Refused) error.outcome ??= NOTHING;
    throw error;
  }
}

const NOTHING = 'Nothing was deployed.';
const MEND = 'Mend what doctor found, or pass --skip-doctor.';

/** Terraform may have credentials that doctor cannot know, so only a finding stops the deploy. */
async function passesDoctor({ context, stack }: Project, options: DeployOptions): Promise<boolean> {
  if (options.skipDoctor || stack.clusters.length === 0) return true;
  const { value = EXIT.ok, unknown } = await reading(() => doctorOf(context, stack));
  if (unknown) context.err(`warning: Proxmox was not checked, since ${unknown}\n`);
  context.out('\n');
  return value === EXIT.ok;
}

async function silentNodes({ clusters }: Project): Promise<string[]> {
  const probes = clusters.flatMap(({ talos, recorded }) =>
    recorded.nodes.map(async ({ name, address }) =>
      !address || (await talos.answers(address)) ? [] : `${name} (${address})`,
    ),
  );
  return (await Promise.all(probes)).flat();
}

/** Only a warning, since this may be the deploy that starts, rebuilds or removes them. */
function warnOfSilence(context: Context, silent: string[]): void {
  if (silent.length === 0) return;
  context.err(
    `warning: no answer from ${silent.join(', ')}. The plan may wait ` +
      `${count(2 * silent.length, 'minute')} for that, and the deploy stops at a health check unless it starts, ` +
      'rebuilds or removes each. Ctrl-C is safe now.\n',
  );
}

function interrupted({ apply }: Deployment): Interrupted {
  const remaining = apply?.progress.remaining ?? [];
  const lines = [
    'the deploy was interrupted; deploy again to resume.',
    remaining.length > 0 && `Not done: ${remaining.join(', ')}`,
    apply && `Terraform's log: ${apply.log}`,
  ];
  return new Interrupted(lines.filter(Boolean).join('\n'));
}

/** It goes on after an interrupt. If it cannot be done, it only warns: the deploy is over. */
async function tidy(deployed: Project, earlier: RecordedNode[][]): Promise<void> {
  const { unknown } = await reading(async () => {
    const project = await deployed.despiteInterrupt();
    for (const [index, cluster] of project.clusters.entries()) {
      if (!cluster.logins.kubernetes) continue;
      const route = async () => {
        const seen = await observe(cluster);
        if (seen.nodeObjects.unknown) throw new CommandError(seen.nodeObjects.unknown);
        return routeTidy(seen, earlier[index] ?? []);
      };
      await carryOut(project, { route });
    }
  });
  if (unknown) deployed.context.err(`warning: run \`kubectl delete node\` for each removed node, since ${unknown}\n`);
}

function congratulate({ context, stack, planArgs }: Project, { plan }: Planned, { apply }: Deployment): void {
  const did = planArgs.includes('-destroy') ? 'Destroyed' : 'Deployed';
  const done = apply
    ? `${did} stack ${stack.name} in ${apply.progress.elapsed}.`
    : `Stack ${stack.name} is up to date.`;
  context.out(`${colorsOf(context).green(done)}\n`);
  const created = plan.changes.filter(({ action }) => action === 'create').map(({ address }) => address);
  for (const { id } of stack.clusters.filter((each) => created.includes(clusterNames(each.id).ready))) {
    const which = `--stack ${shellWord(stack.name)} --cluster ${id}`;
    context.out(`For kubectl and talosctl, run: eval "$(npx talos-proxmox credentials ${which})"\n`);
  }
}
