import { rmSync } from 'node:fs';
import { CommandError, Context, Interrupted, Refused } from '../context';
import { observe } from '../observe/observe';
import { Project } from '../observe/project';
import { isResumed, routeRestore } from '../route/restore';
import { harmsOf, Step } from '../route/steps';
import { carryOut, requireApprover } from '../steps/run';
import { journalFile, readJournal, writeJournal } from '../system/journal';
import { printBlocks } from '../system/output';
import { readBundle } from '../system/secrets';
import { inspectSnapshot, matchSnapshot, Snapshot } from '../system/snapshot-file';
import { userPath } from '../system/stack';
import { currentStack, SynthOptions } from '../system/synth';
import { deployProject } from './deploy';
import { FAIL_ON } from './preview';

export interface RestoreOptions extends SynthOptions {
  readonly yes?: boolean;
  readonly skipHashCheck?: boolean;
}

const RESUME = 'Run the same command again to resume.';

export async function restore(context: Context, options: RestoreOptions, file: string, planArgs: string[]) {
  if (planArgs[0]?.startsWith('-') === false) throw new CommandError('name one snapshot');
  requireApprover(context, options, 'a restore');
  const project = await Project.open(context, await currentStack(context, options), planArgs);
  const { stack, only: cluster } = project;
  const { id, secrets: source } = cluster.wanted;
  if (!cluster.secrets && source.file) cluster.secretsFromFile = readBundle(source.file);
  if (!cluster.secrets) {
    throw new CommandError('the state has no secrets; name your copy in Secrets.fromFile, as docs/recovery.md says');
  }
  const [path, hasChecksum] = [userPath(context, file), !options.skipHashCheck];
  const found = await inspectSnapshot(path, cluster.secrets, hasChecksum);
  const snapshot = { path, sha256: found.sha256, hasChecksum, side: matchSnapshot(path, found, cluster.secrets) };
  // A preview cannot rule a reboot out for a node that a new state has yet to record.
  const failOn = FAIL_ON.filter((what) => what === 'destroy' || cluster.recorded.isFinished);
  try {
    await recover(project, snapshot, options);
    context.out('etcd is restored. One deploy remains, which brings the state and the add-ons up to date.\n\n');
    const code = await deployProject(project, { yes: options.yes, failOn, skipDoctor: true });
    rmSync(journalFile(stack, id));
    return code;
  } catch (error) {
    throw await explained(project, error);
  }
}

async function recover(project: Project, snapshot: Snapshot, { yes }: RestoreOptions): Promise<void> {
  const { context, stack, only: cluster } = project;
  const { id, prefix } = cluster.wanted;
  if (isResumed(await observe(cluster), snapshot, readJournal(stack, id), [])) {
    context.out('Resuming the restore that was begun before.\n');
  } else rmSync(journalFile(stack, id), { force: true });
  await carryOut(project, {
    route: async (done) => routeRestore(await observe(cluster), snapshot, readJournal(stack, id), done),
    approval: { yes, show: (steps) => describe(context, steps), question: `Restore cluster ${prefix}?`, word: prefix },
  });
}

function describe(context: Context, steps: Step[]): void {
  const harms = steps.flatMap(harmsOf);
  const vms = steps.flatMap((step) => (step.kind === 'deleteVms' ? Object.entries(step.vms) : []));
  const stopped = vms.filter(([, { status }]) => status === 'stopped').map(([name]) => name);
  printBlocks(context, [
    steps.flatMap((step) => (step.kind === 'beginRestore' ? step.states : [])),
    harms.length > 0 ? [...harms, 'All control planes are made again. The workers stay as they are.'] : [],
    stopped.length > 0
      ? [`Stopped: ${stopped.join(', ')}. If starting them gives etcd a quorum, do that instead.`]
      : [],
  ]);
}

/** Says how far the restore has come, and leaves the journal so that the next run finds that too. */
async function explained(project: Project, error: unknown): Promise<unknown> {
  const { stack, only } = project;
  const { id } = only.wanted;
  const journal = readJournal(stack, id);
  if (journal?.recoveredAt !== undefined) {
    const { recorded } = (await project.despiteInterrupt()).only;
    writeJournal(stack, id, { ...journal, recoveredAt: recorded.serial });
  }
  if (error instanceof Interrupted) return new Interrupted(`the restore was interrupted. ${RESUME}`);
  const isRestored = journal?.recoveredAt !== undefined;
  const unfinished = `The restore is not finished. ${RESUME} To start over, delete ${journalFile(stack, id)} first.`;
  if (error instanceof Refused) {
    if (isRestored) error.outcome = 'etcd is restored all the same. Finish with: talos-proxmox deploy';
    error.outcome ??= journal ? unfinished : 'Nothing was changed. See docs/recovery.md.';
  }
  return error instanceof CommandError && journal ? new CommandError(`${error.message}\n\n${unfinished}`) : error;
}
