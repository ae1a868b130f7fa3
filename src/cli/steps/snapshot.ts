import { chmodSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isControlPlane } from '../../spec/types';
import { TRANSFER_SECONDS } from '../clients/talos';
import { CommandError, reading } from '../context';
import { inspect } from '../observe/inspect';
import { labelOf, observe, ObservedNode } from '../observe/observe';
import { Cluster } from '../observe/project';
import { fingerprintsOf, MachineSecrets } from '../system/secrets';
import { inspectSnapshot, SideFile, sideFileOf } from '../system/snapshot-file';

/** Saves a verified snapshot from the first member that gives one. Returns a line that says so. */
export async function saveSnapshot(cluster: Cluster, path: string): Promise<string> {
  const { secrets, wanted, recorded } = cluster;
  if (!secrets || !recorded.nodes.some(({ address }) => address)) {
    const fix = 'deploy it first, or if the state is lost, see docs/recovery.md';
    throw new CommandError(`the state has no control plane of cluster ${wanted.id}; ${fix}`);
  }
  const failures: string[] = [];
  for (const node of (await observe(cluster)).nodes.filter(isControlPlane)) {
    const { value: bytes, unknown } = await reading(() => saveFrom(cluster, node, secrets, path));
    if (bytes) return `Saved ${path} (${(bytes / 2 ** 20).toFixed(1)} MiB) from ${node.name}, and verified it.`;
    failures.push(`  ${labelOf(node)}: ${unknown}`);
  }
  const advice = 'If etcd has lost its quorum, see docs/recovery.md.';
  throw new CommandError(['no control plane gave a snapshot:', ...failures, advice].join('\n'));
}

/** The snapshot gets its name last, so a file of that name is whole and verified. Returns its size. */
async function saveFrom({ talos, wanted }: Cluster, node: ObservedNode, secrets: MachineSecrets, path: string) {
  const { value: address } = node.address;
  // A member that is cut off from the others still gives a snapshot, but an old one.
  if (!address || !node.etcd.value?.healthy) throw new CommandError(node.etcd.unknown ?? 'its etcd is not healthy');
  const folder = mkdtempSync(`${path}.part-`);
  try {
    const draft = join(folder, 'snapshot');
    const takenAt = new Date().toISOString();
    await talos.run(address, ['etcd', 'snapshot', draft], TRANSFER_SECONDS);
    const { sha256, bytes } = await inspectSnapshot(draft, secrets);
    const { talosVersion, kubernetesVersion } = await inspect(talos, address);
    const origin = { cluster: wanted.id, node: node.name, takenAt, talosVersion, kubernetesVersion };
    const side: SideFile = { ...origin, sha256, fingerprints: fingerprintsOf(secrets) };
    chmodSync(draft, 0o600);
    writeFileSync(sideFileOf(path), `${JSON.stringify(side, null, 2)}\n`, { mode: 0o600, flag: 'wx' });
    renameSync(draft, path);
    return bytes;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
