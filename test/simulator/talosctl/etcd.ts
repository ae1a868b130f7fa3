// `talosctl etcd`, `bootstrap`, and the copy of etcd's database.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { isIPv6 } from 'node:net';
import { join } from 'node:path';
import { Failure } from '../plugin/values';
import { bootstrap, leave } from '../world/etcd';
import { contentsOf, database, snapshotOf } from '../world/etcd-snapshot';
import { minorOf } from '../world/images';
import { Node } from '../world/state';
import { World } from '../world/world';
import { Call, Command, isOn, requireControlPlane, RpcFailure, table } from './call';

export const DATABASE_PATH = '/var/lib/etcd/member/snap/db';

/** What bbolt finds in the stand-in's database, which has no keys. */
const SNAPSHOT_INFO = 'snapshot info: hash 1b071095, revision 0, total keys 0, total size 16384';

export const memberIdText = (id: number): string => id.toString(16).padStart(16, '0');

/** Talos's client waits for a connection to the node's own etcd, and talosctl sets no deadline. */
export function withLocalEtcd<T>({ world, node }: Pick<Call, 'world' | 'node'>, what: string, answer: () => T) {
  requireControlPlane(node, what);
  return node.up.etcd ? answer() : world.clock.until(() => node.up.etcd).then(answer);
}

function requireLeader(world: World, doing: string): void {
  if (!world.hasQuorum()) throw new RpcFailure('Unknown', `${doing}etcdserver: no leader`);
}

function leaderOf(world: World): number | undefined {
  const live = world.hasQuorum() ? world.liveMembers() : [];
  return (live.find(({ id }) => id === world.state.leaderId) ?? live[0])?.id;
}

export function bootstrapNode(world: World, node: Node, snapshot?: Buffer, skipsHashCheck = false): void {
  if (!node.up.cri) throw new RpcFailure('FailedPrecondition', 'etcd service is not ready for recovery yet');
  requireControlPlane(node, 'bootstrap');
  if (!bootstrap(world, node, snapshot && contentsOf(snapshot, skipsHashCheck))) {
    throw new Failure(
      `error executing bootstrap: ${new RpcFailure('AlreadyExists', 'etcd data directory is not empty').message}`,
    );
  }
}

export function listMembers(world: World) {
  requireLeader(world, '');
  return world.state.members.map(({ id, hostname, addresses }) => {
    const urls = (port: number) => addresses.map((each) => `https://${isIPv6(each) ? `[${each}]` : each}:${port}`);
    return { id, hostname, peerUrls: urls(2380), clientUrls: urls(2379) };
  });
}

/** The sizes and raft's counters are made up. */
export function memberStatus(world: World, { memberId = 0, running }: Node) {
  const [protocolVersion, storageVersion] =
    minorOf(running?.version ?? '') < 14 ? ['3.6.12', '3.6.0'] : ['3.7.1', '3.7.0'];
  const leader = leaderOf(world) ?? 0;
  return {
    ...{ memberId, leader, protocolVersion, storageVersion, errors: leader ? [] : ['etcdserver: no leader'] },
    ...{ dbSize: 20e6, dbSizeInUse: 10e6, raftIndex: 1000, raftTerm: 2, raftAppliedIndex: 1000 },
  };
}

/** etcd refuses a removal after which too few members would run. */
export function removeMember(world: World, node: Node, id: number): void {
  requireControlPlane(node, 'etcd remove member');
  const doing = `failed to remove member: failed to remove member ${id}: `;
  requireLeader(world, doing);
  const member = world.state.members.find((each) => each.id === id);
  if (!member) throw new RpcFailure('NotFound', `failed to remove member ${id}: etcdserver: member not found`);
  const remaining = world.state.members.filter((each) => each !== member);
  if (world.liveMembers().filter((each) => each !== member).length <= remaining.length / 2) {
    throw new RpcFailure('Unknown', `${doing}etcdserver: unhealthy cluster`);
  }
  world.state.members = remaining;
  const owner = world.nodes.find(({ memberId }) => memberId === id);
  if (owner) Object.assign(owner.up, { etcd: false, apiServer: false });
  world.record('etcd-leave', owner, { name: member.hostname });
}

/** Talos also stops etcd and deletes its data, so the node joins anew at its next boot. */
export async function leaveCluster(world: World, node: Node): Promise<void> {
  requireControlPlane(node, 'etcd leave');
  requireLeader(world, 'failed to leave cluster: ');
  if (!node.memberId) throw new RpcFailure('Unknown', 'failed to leave cluster: failed to get local etcd member ID');
  await leave(world, node);
  node.up.apiServer = false;
  delete node.memberId;
}

export function forfeitLeadership(world: World, node: Node): void {
  requireControlPlane(node, 'etcd forfeit leadership');
  const doing = 'failed to forfeit leadership: ';
  requireLeader(world, doing);
  if (world.state.members.length === 1)
    throw new RpcFailure('Unknown', `${doing}cannot forfeit leadership, only one member`);
  if (leaderOf(world) === node.memberId)
    world.state.leaderId = world.liveMembers().find(({ id }) => id !== node.memberId)?.id;
}

export const ETCD_COMMANDS: Record<string, Command> = {
  'etcd members': (call) =>
    withLocalEtcd(call, 'member list', () =>
      table([
        ['NODE', 'ID', 'HOSTNAME', 'PEER URLS', 'CLIENT URLS', 'LEARNER'],
        ...listMembers(call.world).map(({ id, hostname, peerUrls, clientUrls }) => [
          ...[call.target.node, memberIdText(id), hostname, peerUrls.join(), clientUrls.join(), false],
        ]),
      ]),
    ),

  'etcd status': (call) =>
    withLocalEtcd(call, 'etcd status', () => {
      const status = memberStatus(call.world, call.node);
      const columns = {
        ...{ NODE: call.target.node, MEMBER: memberIdText(status.memberId), 'DB SIZE': '20 MB' },
        ...{ 'IN USE': '10 MB (50.00%)', LEADER: memberIdText(status.leader), 'RAFT INDEX': status.raftIndex },
        ...{ 'RAFT TERM': status.raftTerm, 'RAFT APPLIED INDEX': status.raftAppliedIndex, LEARNER: false },
        ...{ PROTOCOL: status.protocolVersion, STORAGE: status.storageVersion, ERRORS: status.errors.join(', ') },
      };
      return table([Object.keys(columns), Object.values(columns)]);
    }),

  // The member streams its own database, with or without a quorum.
  'etcd snapshot': (call) =>
    withLocalEtcd(call, 'etcd snapshot', () => {
      const [path = ''] = call.words;
      const snapshot = snapshotOf(database(call.world, call.node));
      writeFileSync(path, snapshot, { mode: 0o600 });
      return `etcd snapshot saved to "${path}" (${snapshot.length} bytes)\n${SNAPSHOT_INFO}\n`;
    }),

  'etcd leave': ({ world, node }) => leaveCluster(world, node),
  'etcd remove-member': ({ world, node, words: [id = ''] }) => removeMember(world, node, parseInt(id, 16)),
  'etcd forfeit-leadership': ({ world, node }) => forfeitLeadership(world, node),

  [`copy ${DATABASE_PATH}`]({ world, node, words: [folder = ''] }) {
    if (!node.memberId) throw new Failure(`lstat ${DATABASE_PATH}: no such file or directory`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'db'), database(world, node));
  },

  bootstrap({ world, node, flags: { 'recover-from': path, 'recover-skip-hash-check': skips } }) {
    bootstrapNode(world, node, path ? readFileSync(path) : undefined, isOn(skips));
    return path && `recovering from snapshot "${path}"\n`;
  },
};
