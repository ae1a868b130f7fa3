// The one loop: observe, choose the steps, take the first, and look again. To resume is to run again.
import { isDeepStrictEqual } from 'node:util';
import { CommandError, Context, Refused } from '../context';
import { Project } from '../observe/project';
import { harmsOf, Kind, onlyReads, Route, Step } from '../route/steps';
import { checkDatabase, copyDatabases } from './databases';
import { deleteVms, stopVms } from './delete-vm';
import { Deployment } from './deployment';
import { clearRelease, deleteNodes, setTaints } from './kubernetes';
import { forgetForeignDisks, importVms, writeRecords } from './new-state';
import * as power from './power';
import { dryRun, snapshot } from './precautions';
import * as restore from './restore';
import * as retire from './retire';
import { unchainWorkers } from './unchain';

export interface Job {
  /** Observes the cluster, and passes that to a pure function of ../route. */
  route(done: Step[], isFirstLook: boolean): Promise<Route>;
  /** For a job with steps that do harm. */
  readonly approval?: Approval;
  /** For a job that applies a plan of the whole stack. */
  readonly deployment?: Deployment;
}

export interface Approval {
  readonly yes?: boolean;
  /** Prints what the steps will do. It may throw `Refused`. */
  show(steps: Step[]): void | Promise<void>;
  readonly question: string;
  /** What the user types to agree, if not `yes`. */
  readonly word?: string;
}

const TAKE: { [K in Kind]: (project: Project, step: Step<K>, job: Job) => Promise<unknown> } = {
  apply: (_, step, { deployment }) => (deployment as Deployment).take(step),
  applyStage: (_, step, { deployment }) => (deployment as Deployment).takeStage(step),
  unchainWorkers,
  snapshot,
  dryRun,
  stopVms,
  setTaints,
  clearRelease,
  deleteNodes,
  deleteVms,
  checkRemake: restore.checkRemake,
  checkDatabase,
  copyDatabases,
  beginRestore: restore.beginRestore,
  remakeControlPlanes: restore.remakeControlPlanes,
  recoverEtcd: restore.recoverEtcd,
  importBootstrap: restore.importBootstrap,
  endRestore: restore.endRestore,
  awaitKubernetes: restore.awaitKubernetes,
  restartKubelets: restore.restartKubelets,
  drainOldNode: retire.drainOldNode,
  keepOff: retire.keepOff,
  leaveEtcd: retire.leaveEtcd,
  stopOldVm: retire.stopOldVm,
  shutDownMachine: retire.shutDownMachine,
  tagVm: retire.tagVm,
  startVms: power.startVms,
  shutDownVms: power.shutDownVms,
  migrateVm: power.migrateVm,
  untagVm: power.untagVm,
  drainNode: power.drainNode,
  rebootNode: power.rebootNode,
  awaitApi: power.awaitApi,
  bringBack: power.bringBack,
  importVms,
  forgetForeignDisks,
  writeRecords,
};

const take = <K extends Kind>(project: Project, step: Step<K>, job: Job) => TAKE[step.kind](project, step, job);

/** Call it first, so that a command without a terminal stops before its slow parts. */
export function requireApprover({ confirm }: Context, { yes }: { yes?: boolean }, command: string): void {
  if (yes || confirm) return;
  throw new CommandError(`${command} asks before it changes anything, and there is no terminal to ask in; pass --yes`);
}

/** The one approval. Returns whether the user was asked, which takes time in which the cluster may change. */
async function approve({ confirm, signal }: Context, approval: Approval, steps: Step[]): Promise<boolean> {
  await approval.show(steps);
  signal.throwIfAborted();
  if (approval.yes || steps.flatMap(harmsOf).length === 0) return false;
  if (await confirm?.(approval.question, approval.word)) return true;
  throw new Refused([]);
}

export async function carryOut(project: Project, job: Job): Promise<void> {
  const { context } = project;
  const done: Step[] = [];
  let approved: string[] | undefined;
  try {
    for (let look = 0; ; look++) {
      context.signal.throwIfAborted();
      const route = await job.route(done, look === 0);
      if (route.refused) throw new Refused(route.refused);
      const [next] = route.steps;
      if (!next) return;
      if (isDeepStrictEqual(next, done.at(-1))) throw new CommandError(`the step ${next.kind} changed nothing`);
      const harms = route.steps.flatMap(harmsOf);
      if (job.approval && !onlyReads(next) && !(approved && harms.every((harm) => approved?.includes(harm)))) {
        const wasAsked = await approve(context, job.approval, route.steps);
        approved = harms;
        if (wasAsked) continue;
      }
      await take(project, next, job);
      done.push(next);
    }
  } catch (error) {
    const changes = done.flatMap(harmsOf);
    if (error instanceof Refused && changes.length > 0)
      error.outcome = ['Stopped after this:', ...changes].join('\n  ');
    throw error;
  }
}
