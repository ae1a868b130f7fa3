import { chmodSync, lstatSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { CommandContext, CommandError, EXIT } from '../context';
import { loadState } from './deploy';
import { RunningCluster } from '../running';
import { exactly, ignoreInGit } from '../system/secret-files';
import { findClusters, onlyCluster, StackOptions, userPath } from '../system/stack';
import { fingerprintsOf, MachineSecrets, secretsInState } from '../system/secrets';
import { inspectSnapshot, SideFile, sideFileOf } from '../system/snapshot-file';
import { kubernetesVersionIn, talosconfigFor, TalosClient } from '../clients/talos';

export async function takeSnapshot(context: CommandContext, options: StackOptions, file?: string): Promise<number> {
  const stack = findClusters(context, options);
  const { id } = onlyCluster(stack);
  const path = userPath(context, file ?? `${id}-${new Date().toISOString().replace(/[-:]|\.\d+/g, '')}.snapshot`);
  const taken = [path, sideFileOf(path)].find((each) => lstatSync(each, { throwIfNoEntry: false }));
  if (taken) throw new CommandError(`will not overwrite ${taken}; name another file`);

  const state = await loadState(context, stack);
  const secrets = secretsInState(id, state);
  const { controlPlanes } = new RunningCluster(context, id, state);
  if (!secrets || controlPlanes.length === 0) {
    throw new CommandError(
      `the state has no control plane of cluster ${id}; deploy it first, or if the state is lost, see docs/recovery.md`,
    );
  }
  const talosconfig = await talosconfigFor(context, secrets);
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  ignoreInGit(context, dirname(path), [file === undefined ? '*.snapshot*' : `${exactly(basename(path))}*`]);

  const failures: string[] = [];
  for (const { name, address } of controlPlanes) {
    try {
      const bytes = await save(new TalosClient(context, talosconfig, name, address), id, secrets, path);
      context.out(`Saved ${path} (${(bytes / 2 ** 20).toFixed(1)} MiB) from ${name}, and verified it.\n`);
      context.out("A restore also needs the cluster's secrets. Keep a copy: talos-proxmox secrets export\n");
      return EXIT.ok;
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      failures.push(`  ${error.message}`);
    }
  }
  const advice = 'If etcd has lost its quorum, see docs/recovery.md.';
  throw new CommandError(['no control plane gave a snapshot:', ...failures, advice].join('\n'));
}

/** The snapshot gets its name last, so a file of that name is whole and verified. Returns its size. */
async function save(node: TalosClient, cluster: string, secrets: MachineSecrets, path: string): Promise<number> {
  // A member that is cut off from the others still gives a snapshot, but an old one.
  const { healthy, failure } = await node.etcd();
  if (!healthy) throw new CommandError(`${node}: ${failure ?? 'its etcd is not healthy'}`);
  const folder = mkdtempSync(`${path}.part-`);
  try {
    const draft = join(folder, 'snapshot');
    const takenAt = new Date().toISOString();
    await node.run('etcd', 'snapshot', draft);
    const { sha256, bytes } = await inspectSnapshot(draft, secrets);
    const side: SideFile = {
      cluster,
      node: node.name,
      takenAt,
      talosVersion: await node.talosVersion(),
      kubernetesVersion: kubernetesVersionIn(await node.config()),
      sha256,
      fingerprints: fingerprintsOf(secrets),
    };
    chmodSync(draft, 0o600);
    writeFileSync(sideFileOf(path), `${JSON.stringify(side, null, 2)}\n`, { mode: 0o600, flag: 'wx' });
    renameSync(draft, path);
    return bytes;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
