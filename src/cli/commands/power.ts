// `shutdown` and `start`, and what they share with `reboot` and `maintenance`.
import { unique } from '../../util/data';
import { CommandError, Context, EXIT, Interrupted, Refused } from '../context';
import { Project } from '../observe/project';
import { nodesOf, survey, Survey } from '../observe/upkeep';
import { listed } from '../report/report';
import { routeShutdown, routeStart } from '../route/power';
import { harmsOf, Route, Step } from '../route/steps';
import { carryOut, requireApprover } from '../steps/run';
import { printBlocks, table } from '../system/output';
import { StackOptions } from '../system/stack';
import { lastStack } from '../system/synth';

export interface PowerOptions extends StackOptions {
  readonly yes?: boolean;
}

export async function openDeployed(context: Context, options: PowerOptions, command: string): Promise<Project> {
  requireApprover(context, options, command);
  const project = await Project.open(context, await lastStack(context, options));
  const { recorded, wanted } = project.only;
  if (recorded.nodes.length === 0) throw new CommandError(`cluster ${wanted.id} has no nodes yet; deploy it first`);
  return project;
}

export interface PowerJob {
  readonly question: string;
  route(seen: Survey, done: Step[]): Route | Promise<Route>;
  /** Printed below the steps. */
  notes?(seen: Survey): string[];
}

/** Shows the steps, asks, and takes them. Returns the last look at the cluster. */
export async function carryOutOnVms(project: Project, { yes }: PowerOptions, job: PowerJob): Promise<Survey> {
  const { context, only: cluster } = project;
  let seen!: Survey;
  const show = (steps: Step[]) => {
    const lines = unique(steps.flatMap(harmsOf)).map((harm, index) => [`${index + 1}.`, harm]);
    const notes = job.notes?.(seen).map((note) => ['Note:', note]) ?? [];
    printBlocks(context, [table(lines), table(notes)]);
    context.out('\n');
  };
  try {
    const route = async (done: Step[]) => job.route((seen = await survey(cluster)), done);
    await carryOut(project, { route, approval: { yes, show, question: job.question } });
    return seen;
  } catch (error) {
    if (error instanceof Refused) error.outcome ??= 'Nothing was changed.';
    throw error instanceof Interrupted ? new Interrupted('interrupted. Run the same command again to resume.') : error;
  }
}

/** A note for the nodes that the command cannot stop or start. */
export function outOfReach(seen: Survey, advice: string): string[] {
  const nodes = nodesOf(seen).filter(({ origin, vm }) => origin !== 'own' || !vm || vm.status === 'unknown');
  return nodes.length > 0 ? [`${listed(nodes)}: no VM of this program on a host that is online. ${advice}`] : [];
}

export async function shutdown(context: Context, options: PowerOptions): Promise<number> {
  const project = await openDeployed(context, options, 'shutdown');
  const { id } = project.only.wanted;
  await carryOutOnVms(project, options, {
    question: `Turn cluster ${id} off?`,
    route: routeShutdown,
    notes: (seen) => outOfReach(seen, 'Turn each off yourself: workers before this, and control planes after it.'),
  });
  context.out(`The VMs of cluster ${id} are off. To turn them on, run: talos-proxmox start\n`);
  return EXIT.ok;
}

export async function start(context: Context, options: PowerOptions): Promise<number> {
  const project = await openDeployed(context, options, 'start');
  const { id } = project.only.wanted;
  const seen = await carryOutOnVms(project, options, {
    question: `Turn cluster ${id} on?`,
    route: routeStart,
    notes: (now) => outOfReach(now, 'Turn each on yourself, control planes first. A deploy makes a deleted VM again.'),
  });
  const missing = nodesOf(seen).filter(({ object }) => !object?.isReady);
  context.out(
    missing.length > 0 ? `Not Ready: ${listed(missing)}. Run: talos-proxmox status\n` : `Cluster ${id} is up.\n`,
  );
  return missing.length > 0 ? EXIT.findings : EXIT.ok;
}
