// etcd's membership. Members are known by hostname, which may differ from the VM's name.
import { Failure } from '../plugin/values';
import { EtcdContents } from './etcd-snapshot';
import { etcdAddresses } from './network';
import { hostnameOf, Node } from './state';
import { World } from './world';

function addMember(world: World, node: Node): void {
  node.memberId = world.nextId();
  world.state.members.push({ id: node.memberId, hostname: hostnameOf(node), addresses: etcdAddresses(node) });
}

export const isMember = (world: World, node: Node): boolean =>
  world.state.members.some(({ id }) => id === node.memberId);

/** Starts a new etcd on a node, whatever the others hold. False if the node has etcd data. */
export function bootstrap(world: World, node: Node, recovered?: EtcdContents): boolean {
  if (node.memberId) return false;
  const isSecond = world.nodes.some(({ memberId }) => memberId);
  const empty = { members: [], releases: [], nodeObjects: {}, objects: {}, flannel: Boolean(node.config?.flannel) };
  if (!isSecond) Object.assign(world.state, empty, recovered);
  addMember(world, node);
  world.record(isSecond ? 'split-brain' : 'bootstrap', node);
  return true;
}

/** A node joins a working etcd of its own cluster, in which no member of another name has its address. */
export function canJoin(world: World, node: Node): boolean {
  const addresses = etcdAddresses(node);
  const others = world.state.members.filter(({ hostname }) => hostname !== hostnameOf(node));
  return (
    world.hasQuorum() &&
    world.nodes.some(({ up, config }) => up.etcd && config?.talosCa === node.config?.talosCa) &&
    !others.some((member) => member.addresses.some((address) => addresses.includes(address)))
  );
}

/** Takes the place of an old member of the same hostname. */
export function join(world: World, node: Node): void {
  const name = hostnameOf(node);
  const old = world.state.members.find(({ hostname }) => hostname === name);
  if (old) {
    world.state.members = world.state.members.filter((member) => member !== old);
    for (const each of world.nodes) if (each.memberId === old.id) each.up.etcd = false;
    world.record('etcd-evict', node, { name });
  }
  addMember(world, node);
  node.up.etcd = true;
  world.state.flannel ||= Boolean(node.config?.flannel);
  world.record('etcd-join', node, { name });
}

export async function leave(world: World, node: Node): Promise<void> {
  const name = hostnameOf(node);
  world.record('etcd-leave-start', node, { name });
  await world.wait('leave');
  const remaining = world.state.members.filter(({ id }) => id !== node.memberId);
  const started = world.liveMembers().filter(({ id }) => id !== node.memberId);
  if (!world.hasQuorum() || started.length <= remaining.length / 2) {
    world.record('etcd-leave-failed', node, { name });
    throw new Failure(`${name} cannot leave etcd: not enough started members would remain`);
  }
  world.state.members = remaining;
  node.up.etcd = false;
  world.record('etcd-leave', node, { name });
}
