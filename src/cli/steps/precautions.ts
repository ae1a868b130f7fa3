// What a deploy does before a step that is hard to undo.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { CommandError, reading, Refused } from '../context';
import { Project } from '../observe/project';
import { Step } from '../route/steps';
import { timeInName } from '../system/output';
import { ignoreInGit } from '../system/secret-files';
import { saveSnapshot } from './snapshot';

const SNAPSHOT_FOLDER = 'etcd-snapshots';
const DRY_RUN_SECONDS = 300;

/** A route that could not save its snapshots does not start. */
export async function requireTalosctl(project: Project, steps: Step[]): Promise<void> {
  const first = steps.find((step) => step.kind === 'snapshot');
  const { unknown } = await reading(() => first && project.cluster(first.cluster).talos.clientMinor());
  if (!unknown) return;
  const message = `This change cannot be undone, so it starts with a snapshot of etcd. But ${unknown}.`;
  throw new Refused([{ code: 'etcd-unchecked', message }]);
}

export async function snapshot(project: Project, { cluster: id, apply }: Step<'snapshot'>): Promise<void> {
  const { context, stack } = project;
  const cluster = project.cluster(id);
  const folder = join(stack.appFolder ?? stack.folder, SNAPSHOT_FOLDER);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  ignoreInGit(context, folder, ['*.snapshot*']);
  context.out(`${await saveSnapshot(cluster, join(folder, `${id}-${timeInName()}-${apply + 1}.snapshot`))}\n`);
}

/** Each object is followed by its diff, which may hold a secret. */
const CHANGED_OBJECT = /^ < (?!unchanged)([a-z]+ \S+)$/gm;

/** Only a report: the upgrade itself runs the same checks, with the provider's version of Talos's code. */
export async function dryRunOf(project: Project, { cluster, address, version }: Step<'dryRun'>): Promise<string> {
  const { talos } = project.cluster(cluster);
  const { value, unknown } = await reading(async () => {
    const args = ['upgrade-k8s', '--to', version, '--dry-run', '--pre-pull-images=false'];
    const { ok, stdout, stderr } = await talos.call(address, args, DRY_RUN_SECONDS);
    if (!ok) throw new CommandError(stderr.trim());
    return [...stdout.matchAll(CHANGED_OBJECT)].map(([, change]) => change);
  });
  const title = `Talos's dry run of Kubernetes ${version}`;
  if (!value) return `${title} did not pass: ${unknown}`;
  if (value.length === 0) return `${title} found no removed API or flag in use, and no object to change or prune.`;
  return [`${title} found no removed API or flag in use. These objects would be:`, ...value].join('\n  ');
}

export async function dryRun(project: Project, step: Step<'dryRun'>): Promise<void> {
  project.context.out(`${await dryRunOf(project, step)}\n\n`);
}
