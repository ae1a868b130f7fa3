// etcd as a service of Talos: what keeps it from running, and what Talos then reports. After the source of 1.13.9.
import { etcdAddresses } from './network';
import { Node } from './state';
import { World } from './world';

const JOIN_SECONDS = 30 * 60;

export interface ServiceStatus {
  state: 'Waiting' | 'Preparing' | 'Running' | 'Finished' | 'Failed';
  /** The message of the last event. */
  event: string;
  /** Unknown unless it runs. */
  healthy?: boolean;
  healthMessage?: string;
}

const CRASHING: ServiceStatus = {
  state: 'Waiting',
  event: 'Error running Containerd(etcd), going to restart forever: task "etcd" failed: exit code 1',
};

const failed = (why: string): ServiceStatus => ({ state: 'Failed', event: `Failed to run pre stage: ${why}` });

export const isInSync = ({ state }: World, { name }: Node): boolean => !state.faults.unsyncedClock?.includes(name);

const memberNodes = ({ nodes, state }: World) =>
  nodes.filter(({ memberId }) => state.members.some(({ id }) => id === memberId));

/** Talos 1.14 brings etcd 3.7, unless the configuration names an image. */
function etcdMinor({ config, running }: Node): number {
  const pinned = /\/etcd:v?3\.(\d+)/.exec(config?.text.replace(/^\s*#.*/gm, '') ?? '')?.[1];
  return Number(pinned ?? (Number(running?.version.split('.')[1]) >= 14 ? 7 : 6));
}

/** An older etcd panics at its start on data that all members have moved to a newer version. */
export function raiseEtcdVersion(world: World): void {
  const members = memberNodes(world);
  if (!members.every(({ up }) => up.etcd)) return;
  for (const node of members) node.etcdData = Math.min(...members.map(etcdMinor));
}

/** What keeps etcd from starting, if any. */
export function etcdObstacle(world: World, node: Node): ServiceStatus | undefined {
  const { failEtcd = [], crashEtcd = [] } = world.state.faults;
  if (!isInSync(world, node)) return { state: 'Waiting', event: 'Waiting for time sync' };
  if (failEtcd.includes(node.name)) return failed('failed to pull image "registry.k8s.io/etcd": no such host');
  const isTooOld = memberNodes(world).some(({ etcdData = 0 }) => etcdData > etcdMinor(node));
  return isTooOld || crashEtcd.includes(node.name) ? CRASHING : undefined;
}

/**
 * Waits until etcd may start. Talos always gives up on a join after 30 minutes. Here that takes a fault, because a lab
 * lets all time pass between two runs. After that, only a bootstrap or a reboot starts etcd.
 */
export async function awaitCluster(
  world: World,
  node: Node,
  until: (test: () => unknown) => Promise<unknown>,
  mayStart: () => unknown,
): Promise<void> {
  const { up } = node;
  const givesUp = () => !node.memberId && world.state.faults.joinGivesUp?.includes(node.name);
  if (!up.joinFailed) await until(() => mayStart() || givesUp());
  if (!up.joinFailed && !mayStart()) {
    await world.clock.until(() => node.up !== up || mayStart(), JOIN_SECONDS).catch(() => (up.joinFailed = true));
  }
  await until(() => (node.memberId || !up.joinFailed) && mayStart());
  delete up.joinFailed;
}

/** Of a control plane whose services have started. Talos's health check reads a key, which takes a quorum. */
export function etcdStatus(world: World, node: Node): ServiceStatus {
  const { up, memberId } = node;
  if (up.etcd && world.hasQuorum()) return { state: 'Running', event: 'Health check successful', healthy: true };
  if (up.etcd) {
    const healthMessage = 'context deadline exceeded';
    return { state: 'Running', event: `Health check failed: ${healthMessage}`, healthy: false, healthMessage };
  }
  const obstacle = etcdObstacle(world, node);
  if (obstacle) return obstacle;
  if (up.joinFailed && !memberId)
    return failed('failed to build initial etcd cluster: failed to build cluster arguments: timeout');
  if (!etcdAddresses(node).length) return { state: 'Waiting', event: 'Waiting for etcd spec' };
  if (memberId && !world.state.members.some(({ id }) => id === memberId)) return CRASHING;
  if (!memberId && up.booted) return { state: 'Finished', event: 'Service finished successfully' };
  return { state: 'Preparing', event: 'Running pre state' };
}
