// The data that a cluster holds: Longhorn's and Ceph's copies, and local volumes. Every volume is in use and written
// to, so a copy that goes down while another serves is stale until it has caught up.
import { selectDisk, systemDisk } from './disks';
import { hostnameOf, isControlPlane, Node } from './state';
import { World } from './world';

/** How long Longhorn and Ceph wait for a copy to come back before they make it elsewhere. */
const PATIENCE_SECONDS = 600;
/** Rook asks Ceph for its health this often. */
export const CEPH_CHECK_SECONDS = 60;

export interface Replicated {
  /** VM names. There is one volume for each, and its first copy is there. */
  nodes: string[];
  /** Default: 3, or the number of nodes. */
  replicas?: number;
  /** How long a copy takes to catch up. Default: 300. */
  resyncSeconds?: number;
}

export interface StorageFaults {
  longhorn?: Replicated;
  ceph?: Replicated;
  /** A bound local volume on the system disk of each. */
  localVolume?: string[];
}

/** Where a system keeps its data on one node. */
export interface Store {
  /** The ID of the disk that the system knows. A rebuilt node may have another. Absent while it has none. */
  disk?: number;
  path: string;
  closed?: boolean;
  evicting?: boolean;
  diskClosed?: boolean;
  annotations?: Record<string, string>;
  /** Whether the store serves, and since when. */
  serves: boolean;
  since: number;
}

export interface Copy {
  id: number;
  hostname: string;
  disk: number;
  /** It has the newest data. */
  good: boolean;
  failedAt?: number;
  syncedAt?: number;
}

export interface DataVolume {
  name: string;
  wanted: number;
  copies: Copy[];
  faulted?: boolean;
  lost?: boolean;
}

export interface StorageSystem {
  /** By hostname. */
  stores: Record<string, Store>;
  /** Workers that were there at first, and were left out. Any other worker gets a store. */
  without: string[];
  volumes: DataVolume[];
  resyncSeconds: number;
}

type Kind = 'longhorn' | 'ceph' | 'local';
export type StorageState = Partial<Record<Kind, StorageSystem>>;

export const nodeCalled = (world: World, hostname: string): Node | undefined =>
  world.nodes.find((node) => hostnameOf(node) === hostname);

/** Longhorn takes the user volume `longhorn`, Ceph a raw data disk, and either falls back on the system disk. */
export function placeOf(kind: Kind, node: Node): { disk?: number; path: string } {
  const mounted = Object.entries(node.config?.userVolumes ?? {}).map(([name, it]) => [name, selectDisk(node, it)]);
  const isRaw = (slot: string) =>
    slot !== systemDisk(node) && !node.disks[slot]?.foreign && !mounted.some(([, each]) => each === slot);
  const own = {
    longhorn: mounted.find(([name]) => name === 'longhorn')?.[1],
    ceph: Object.keys(node.disks).find(isRaw),
    local: undefined,
  }[kind];
  return { disk: node.disks[own ?? systemDisk(node) ?? '']?.id, path: `/var/${own ? 'mnt' : 'lib'}/${kind}` };
}

const hasDisk = (node: Node | undefined, id?: number) => Object.values(node?.disks ?? {}).some((it) => it.id === id);

/** A reset wipes the system disk. A kept disk is still with its holder. */
const exists = (world: World, { disk }: Copy): boolean =>
  world.state.nodes.some(
    (node) => hasDisk(node, disk) && (node.config || node.disks[systemDisk(node) ?? '']?.id !== disk),
  );

export function isUp(world: World, { hostname, disk }: { hostname: string; disk?: number }): boolean {
  const node = nodeCalled(world, hostname);
  const evicted = Object.entries(world.state.nodeObjects?.[hostname]?.evicted ?? {});
  const isDrained = evicted.some(([pod, state]) => state === 'gone' && /^(instance-manager|rook-ceph-osd)-/.test(pod));
  return Boolean(node?.up.kubelet) && hasDisk(node, disk) && !isDrained;
}

export const servingCopies = (world: World, { copies }: DataVolume): Copy[] =>
  copies.filter((copy) => copy.good && isUp(world, copy));

/** Each thing that the system would do now. */
function* dueSteps(world: World, kind: Kind, system: StorageSystem): Generator<() => void> {
  const { now } = world.clock;
  const wakeIn = (seconds: number) => (world.background(world.clock.sleep(seconds)), now + seconds);
  for (const node of kind === 'local' ? [] : world.nodes.filter(({ up }) => up.kubelet)) {
    const hostname = hostnameOf(node);
    const [store, place] = [system.stores[hostname], placeOf(kind, node)];
    const joins = !store && !isControlPlane(node) && !system.without.includes(hostname);
    // Rook makes an OSD on any empty disk. Longhorn keeps to the disk that it knows.
    if (joins || (kind === 'ceph' && store && store.disk !== place.disk))
      yield () => (system.stores[hostname] = { ...place, serves: false, since: now });
  }
  for (const [hostname, store] of Object.entries(system.stores)) {
    const serves = isUp(world, { hostname, ...store });
    if (serves !== store.serves) yield () => (wakeIn(CEPH_CHECK_SECONDS), Object.assign(store, { serves, since: now }));
  }
  for (const volume of system.volumes.filter(({ lost }) => !lost)) {
    const { name, copies, wanted } = volume;
    const serving = servingCopies(world, volume);
    if (!copies.some((copy) => copy.good && exists(world, copy)))
      yield () => ((volume.lost = true), world.record('volume-lost', undefined, { name }));
    if (kind === 'local') continue;
    if (!serving.length !== Boolean(volume.faulted)) {
      yield () => (volume.faulted = !serving.length) && world.record('volume-faulted', undefined, { name });
    }
    for (const copy of copies) {
      if (!isUp(world, copy) || !serving.length) {
        if (copy.failedAt !== undefined && (!copy.good || !serving.length)) continue;
        const failed = { good: copy.good && !serving.length, failedAt: now, syncedAt: undefined };
        yield () => (wakeIn(PATIENCE_SECONDS), Object.assign(copy, failed));
      } else if (copy.failedAt !== undefined || (!copy.good && copy.syncedAt === undefined)) {
        yield () => Object.assign(copy, { failedAt: undefined, syncedAt: wakeIn(system.resyncSeconds) });
      } else if (!copy.good && now >= (copy.syncedAt ?? 0)) {
        yield () => (copy.good = true);
      }
    }
    if (!serving.length) continue;
    const isLeaving = ({ hostname, failedAt = Infinity }: Copy) =>
      system.stores[hostname]?.evicting || now >= failedAt + PATIENCE_SECONDS;
    const staying = copies.filter((copy) => !isLeaving(copy));
    const [hostname, { disk } = { disk: undefined }] =
      Object.entries(system.stores).find(
        ([each, { serves, closed, disk }]) =>
          serves &&
          !closed &&
          !copies.some((copy) => copy.disk === disk) &&
          (kind === 'ceph' || !nodeCalled(world, each)?.cordonedBy),
      ) ?? [];
    if (staying.length < wanted && hostname && disk)
      yield () => copies.push({ id: world.nextId(), hostname, disk, good: false });
    if (staying.length < copies.length && staying.filter(({ good }) => good).length >= wanted)
      yield () => (volume.copies = staying);
  }
}

/** Keeps the systems going for as long as the world lasts. */
export async function runStorage(world: World): Promise<void> {
  const nextStep = () => {
    for (const [kind, system] of Object.entries(world.state.storage ?? {}))
      for (const step of dueSteps(world, kind as Kind, system)) return step;
    return undefined;
  };
  for (;;) {
    await world.clock.until(nextStep);
    for (let step = nextStep(); step; step = nextStep()) step();
  }
}

function install(world: World, kind: Kind, nodes: Node[], { replicas = 3, resyncSeconds = 300 }): void {
  const hostnames = nodes.map(hostnameOf);
  const system = ((world.state.storage ??= {})[kind] ??= { stores: {}, without: [], volumes: [], resyncSeconds });
  for (const node of nodes) system.stores[hostnameOf(node)] = { ...placeOf(kind, node), serves: true, since: -1 };
  system.without = world.nodes.map(hostnameOf).filter((hostname) => !system.stores[hostname]);
  const wanted = Math.min(replicas, nodes.length);
  for (const first of hostnames.keys()) {
    const copies = [...hostnames, ...hostnames]
      .slice(first, first + wanted)
      .map((hostname) => ({ id: world.nextId(), hostname, disk: system.stores[hostname]?.disk ?? 0, good: true }));
    system.volumes.push({ name: `${kind}-${system.volumes.length + 1}`, wanted, copies });
  }
}

export function addStorage(world: World, faults: StorageFaults, named: (name: string) => Node): void {
  const { longhorn, ceph, localVolume } = faults;
  if (longhorn) install(world, 'longhorn', longhorn.nodes.map(named), longhorn);
  if (ceph) install(world, 'ceph', ceph.nodes.map(named), ceph);
  if (localVolume) install(world, 'local', localVolume.map(named), { replicas: 1 });
}
