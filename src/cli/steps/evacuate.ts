// Has Longhorn move its replicas off a node, and gives it the node back afterwards. An annotation on Longhorn's node
// holds what was there before, so that another run can put it back.
import * as v from 'valibot';
import { DiskSpec, Longhorn, LonghornNode } from '../clients/longhorn';
import { Deletion, isKept } from '../route/storage';
import { parseAs, parseJson } from '../system/json';

const EVACUATED = 'talos-proxmox/evacuated';

const Before = v.object({
  allowScheduling: v.boolean(),
  evictionRequested: v.boolean(),
  /** Only those that go with the VM. */
  disks: v.record(v.string(), DiskSpec),
});

export const isEvacuated = ({ metadata }: LonghornNode): boolean => EVACUATED in metadata.annotations;

const nodeNamed = async (longhorn: Longhorn, name: string) =>
  (await longhorn.nodes()).find(({ metadata }) => metadata.name === name);

/** Returns at once. Longhorn copies in the background. */
export async function startEvacuation(longhorn: Longhorn, deletion: Deletion): Promise<void> {
  const node = await nodeNamed(longhorn, deletion.node);
  if (!node || isEvacuated(node)) return;
  const disks = Object.entries(node.spec.disks).filter(([, { path }]) => !isKept(deletion, path));
  if (disks.length === 0) return;
  await longhorn.patch(node, {
    metadata: { annotations: { [EVACUATED]: JSON.stringify({ ...node.spec, disks: Object.fromEntries(disks) }) } },
    spec: { allowScheduling: false, evictionRequested: true },
  });
}

/** Longhorn never takes an empty disk for the one that it knew, and drops only a disk that is closed and unused. */
async function dropDisk(longhorn: Longhorn, node: LonghornNode, name: string, id: string): Promise<void> {
  for (const replica of await longhorn.replicas()) if (replica.spec.diskID === id) await longhorn.delete(replica);
  await longhorn.patch(node, { spec: { disks: { [name]: { allowScheduling: false } } } });
  await longhorn.patch(node, { spec: { disks: { [name]: null } } });
}

/** Takes the next step towards a node that takes replicas again. Returns what is still to come. */
export async function endEvacuation(longhorn: Longhorn, name: string): Promise<string[]> {
  const node = await nodeNamed(longhorn, name);
  if (!node || !isEvacuated(node)) return [];
  const saved = parseJson(node.metadata.annotations[EVACUATED] ?? '');
  const { disks, ...spec } = parseAs(Before, saved, `the annotation ${EVACUATED} of Longhorn's node ${name}`);
  for (const [disk, before] of Object.entries(disks)) {
    const status = node.status.diskStatus[disk];
    if (!node.spec.disks[disk]) await longhorn.patch(node, { spec: { disks: { [disk]: before } } });
    else if (status?.isReplaced) await dropDisk(longhorn, node, disk, status.id);
    else if (status?.isReady) continue;
    return [`Longhorn's disk ${before.path} on ${name} is not ready`];
  }
  await longhorn.patch(node, { metadata: { annotations: { [EVACUATED]: null } }, spec });
  return [];
}
