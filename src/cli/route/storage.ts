// What the data in the cluster allows. Nodes go by the names of their Kubernetes Nodes.
import { unique } from '../../util/data';
import { HeldPod } from '../observe/pods';
import { Storage } from '../observe/storage';
import { Copy, Volume } from '../observe/volumes';

/** A node whose VM is to be deleted. */
export interface Deletion {
  readonly node: string;
  /** Only for a rebuild: the kept disks that the new VM gets. One that is not mounted has no path. */
  readonly kept?: { readonly path?: string }[];
}

/** A device's name does not tell its disk. If a raw disk that is not kept goes too, `data-loss` refuses that. */
export const isKept = ({ kept = [] }: Deletion, path: string): boolean =>
  kept.some((disk) => (disk.path ? `${path}/`.startsWith(`${disk.path}/`) : path.startsWith('/dev/')));

const goesWith = (deletion: Deletion, { node, path }: Copy): boolean =>
  deletion.node === node && !isKept(deletion, path);

const isUpOn = ({ copies }: Volume, node: string): boolean => copies.some((copy) => copy.isUp && copy.node === node);

export const holdsReplicas = ({ volumes }: Pick<Storage, 'volumes'>, node: string): boolean =>
  volumes.some((volume) => volume.kind !== 'local' && isUpOn(volume, node));

/**
 * What a node has to wait for before it goes down. One that is down already takes nothing with it, and waits for
 * nothing. `leaving` are nodes that have been let go, and whose copies may still look well.
 */
export function waitsFor({ volumes, failingChecks, ready }: Storage, node: string, leaving: string[] = []): string[] {
  if (!ready.includes(node)) return [];
  const holders = leaving.filter((other) => other !== node && holdsReplicas({ volumes }, other));
  return [
    ...holders.map((other) => `${other} holds replicas, and goes first`),
    ...volumes.flatMap(({ degraded }) => degraded ?? []),
    ...failingChecks,
  ];
}

/** The claims whose replica Longhorn can still move off the node. Ceph makes its copies again once the node is gone. */
export const claimsToMove = ({ volumes }: Storage, deletion: Deletion): string[] =>
  volumes
    .filter(({ kind, copies }) => kind === 'longhorn' && copies.some((copy) => copy.isUp && goesWith(deletion, copy)))
    .filter((volume) => volume.targets.some((target) => !isUpOn(volume, target)))
    .flatMap(({ claims }) => claims);

/** A copy that is down may never come back, so it saves nothing. */
function isLostWith({ copies, needs }: Volume, deletions: Deletion[]): boolean {
  const staying = copies.filter((copy) => !deletions.some((deletion) => goesWith(deletion, copy)));
  return staying.length < copies.length && staying.filter(({ isUp }) => isUp).length < needs;
}

/** Whether the nodes can go one at a time, each after the volume has been copied to another that is there then. */
function canBeSaved(volume: Volume, deletions: Deletion[]): boolean {
  const targets = volume.targets.filter((target) => !deletions.some(({ node, kept }) => node === target && !kept));
  return (
    volume.copies.filter(({ isUp }) => isUp).length >= volume.needs &&
    deletions.every(({ node }) => targets.some((target) => target !== node))
  );
}

export interface Loss {
  readonly node: string;
  readonly claims: string[];
}

function lossesAmong(volumes: Volume[], deletions: Deletion[]): Loss[] {
  const lost = volumes.filter((volume) => isLostWith(volume, deletions));
  return deletions.flatMap((deletion) => {
    const own = lost.filter(({ copies }) => copies.some((copy) => goesWith(deletion, copy)));
    return own.length > 0 ? { node: deletion.node, claims: unique(own.flatMap(({ claims }) => claims)) } : [];
  });
}

/** What would be lost if these nodes were deleted now. */
export const lostNow = ({ volumes }: Storage, deletions: Deletion[]): Loss[] => lossesAmong(volumes, deletions);

/** What would be lost even though replicas are moved first. */
export const lostAnyway = ({ volumes }: Storage, deletions: Deletion[]): Loss[] =>
  lossesAmong(
    volumes.filter((volume) => !canBeSaved(volume, deletions)),
    deletions,
  );

/** These operators keep budgets that allow nothing, and make way themselves once the node is cordoned. */
const makesWay = ({ owner, budget }: HeldPod): boolean =>
  owner === 'InstanceManager' || budget.startsWith('rook-ceph-');

/** Why a drain of the node would not end. Nothing, if it would. */
export function drainObstacles({ volumes }: Storage, held: HeldPod[], node: string): string[] {
  const lastReplicas = volumes.filter(
    (volume) => volume.kind === 'longhorn' && isUpOn(volume, node) && volume.copies.every((copy) => copy.node === node),
  );
  return [
    ...lastReplicas.map(({ claims }) => `it has Longhorn's only replica of ${claims.join(', ')}`),
    ...held
      .filter((pod) => pod.node === node && !makesWay(pod))
      .map(({ namespace, name, budget, unhealthy }) => {
        const until = unhealthy > 0 ? 'until its other pods are healthy' : 'though all its pods are healthy';
        return `the disruption budget ${budget} holds the pod ${namespace}/${name}, ${until}`;
      }),
  ];
}
