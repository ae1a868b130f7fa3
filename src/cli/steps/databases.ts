// etcd's own files, before a restore deletes the VMs that hold them.
import { chmodSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { lastLine, TRANSFER_SECONDS } from '../clients/talos';
import { CommandError, reading, Refused } from '../context';
import { Cluster, Project } from '../observe/project';
import { Step } from '../route/steps';
import { timeInName } from '../system/output';
import { exactly, ignoreInGit } from '../system/secret-files';
import { MachineSecrets } from '../system/secrets';
import { inspectSnapshot } from '../system/snapshot-file';

/** A file without a checksum may be torn, and only bbolt can tell. */
async function requireSound({ talos }: Cluster, path: string): Promise<void> {
  if (await talos.canRecoverFrom(path)) return;
  throw new CommandError(`${path} is damaged: talosctl cannot read all of its pages; use another snapshot`);
}

export const checkDatabase = (project: Project, { cluster, path }: Step<'checkDatabase'>): Promise<void> =>
  requireSound(project.cluster(cluster), path);

/** Gives the path of a verified copy, or nothing if the node has no database. */
async function copyFrom(cluster: Cluster, address: string, folder: string): Promise<string | undefined> {
  const args = ['copy', '/var/lib/etcd/member/snap/db', folder];
  const { ok, stderr } = await cluster.talos.call(address, args, TRANSFER_SECONDS);
  if (!ok && /no such file or directory/.test(stderr)) return undefined;
  if (!ok) throw new CommandError(lastLine(stderr));
  const path = join(folder, 'db');
  chmodSync(path, 0o600);
  await inspectSnapshot(path, cluster.secrets as MachineSecrets, false);
  await requireSound(cluster, path);
  return path;
}

/** A member without a quorum still has newer data than the snapshot, which its VM would take with it. */
export async function copyDatabases(project: Project, { cluster, nodes }: Step<'copyDatabases'>): Promise<void> {
  const { context } = project;
  const parent = join(context.cwd, `${cluster}-before-restore-${timeInName()}`);
  if (nodes.length > 0) ignoreInGit(context, context.cwd, [`${exactly(cluster)}-before-restore-*`]);
  for (const { name, address } of nodes) {
    const folder = join(parent, name);
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const { value: path, unknown } = await reading(() => copyFrom(project.cluster(cluster), address, folder));
    if (path) context.out(`Copied etcd's database from ${name} to ${path}.\n`);
    else rmSync(folder, { recursive: true });
    if (unknown === undefined) continue;
    const message = [
      `etcd's database on ${name} may be newer than the snapshot, and cannot be copied: ${unknown}.`,
      'Mend that, or to give that data up, stop its VM in Proxmox.',
    ];
    throw new Refused([{ code: 'database-uncopied', message: message.join(' ') }]);
  }
}
