// The cluster as it is: plain data, read from all nodes at once. Each fact is known, or has a reason why not.
import { Wanted, WantedNode } from '../../contract/metadata';
import { NodeRole } from '../../model/enums';
import { isControlPlane } from '../../spec/types';
import { unique } from '../../util/data';
import { NodeObject } from '../clients/kubernetes';
import { Guest } from '../clients/proxmox';
import { EtcdMember, EtcdService } from '../clients/talos';
import { CommandError, Reading, reading } from '../context';
import { Owner, ownerOf } from './owner';
import { Cluster } from './project';
import { Recorded, RecordedNode } from './recorded';

/** What is at an address. */
export interface Machine {
  readonly address: Reading<string>;
  /** Its Talos API takes a connection. */
  readonly answers: boolean;
  /** These are asked only where a control plane is expected. The hostname has no domain. */
  readonly hostnameThere: Reading<string>;
  readonly etcd: Reading<EtcdService>;
}

export interface ObservedNode extends Machine {
  readonly name: string;
  /** These two are those of the last deploy, or else the program's. */
  readonly hostname: string;
  readonly role: NodeRole;
  readonly wanted?: WantedNode;
  readonly recorded?: RecordedNode;
  /** The guest that has the node's VM ID, if any. */
  readonly vm: Reading<(Guest & { readonly owner: Owner }) | undefined>;
}

/** One of `adopt.oldNodes`. `name` is its hostname. */
export interface ObservedOldNode extends Machine {
  readonly name: string;
  readonly role: NodeRole;
}

export interface Observed {
  readonly wanted: Wanted;
  readonly recorded: Recorded;
  /** Those of the program in the order of the rollout, and then those that only the state has. */
  readonly nodes: ObservedNode[];
  /** The control planes that are no VMs of this state: those on bare metal, and those among `oldNodes`. */
  readonly bareMetal: Machine[];
  readonly oldNodes: ObservedOldNode[];
  /** All that Proxmox lists. */
  readonly guests: Reading<Guest[]>;
  readonly etcdMembers: Reading<EtcdMember[]>;
  readonly nodeObjects: Reading<NodeObject[]>;
}

/** Kubernetes names a Node by the first label of its hostname. */
export const shortName = (hostname: string): string => hostname.replace(/\..*/, '');

export const labelOf = ({ name, address }: ObservedNode): string =>
  address.value ? `${name} (${address.value})` : name;

export async function observe(cluster: Cluster): Promise<Observed> {
  const { wanted, recorded } = cluster;
  const guests = reading(() => cluster.proxmox.guests());
  const names = unique([...wanted.nodes, ...recorded.nodes].map(({ name }) => name));
  const known = new Set([...recorded.nodes, ...wanted.oldNodes].map(({ address }) => address));
  // Before the first deploy there is nothing to ask.
  const others = unique([...recorded.members, ...(recorded.isBootstrapped ? wanted.bareMetal : [])]);
  const [nodes, oldNodes, metal] = await Promise.all([
    Promise.all(names.map((name) => observeNode(cluster, name, guests))),
    Promise.all(
      wanted.oldNodes.map(async ({ name, role, address: value }) => ({
        ...{ name, role },
        ...(await observeMachine(cluster, { value }, role === NodeRole.CONTROL_PLANE)),
      })),
    ),
    Promise.all(
      others.filter((each) => each && !known.has(each)).map((value) => observeMachine(cluster, { value }, true)),
    ),
  ]);
  const bareMetal = [...metal, ...oldNodes.filter(isControlPlane)];
  const machines = [...nodes, ...bareMetal];
  cluster.silent = new Set(machines.flatMap(({ answers, address }) => (!answers && address.value) || []));
  const [etcdMembers, nodeObjects] = await Promise.all([
    membersOf(cluster, [...nodes.filter(isControlPlane), ...bareMetal]),
    reading(() => cluster.kubernetes.nodes()),
  ]);
  return { wanted, recorded, nodes, bareMetal, oldNodes, guests: await guests, etcdMembers, nodeObjects };
}

async function observeNode(cluster: Cluster, name: string, guests: Promise<Reading<Guest[]>>): Promise<ObservedNode> {
  const wanted = cluster.wanted.nodes.find((node) => node.name === name);
  const recorded = cluster.recorded.nodes.find((node) => node.name === name);
  const { hostname, role } = (recorded ?? wanted) as RecordedNode | WantedNode;
  const ownership = { prefix: cluster.wanted.prefix, stateTags: cluster.recorded.stateTags };
  const vm = guests.then((all): ObservedNode['vm'] => {
    if (!all.value) return { unknown: all.unknown };
    const guest = all.value.find(({ id }) => id === (recorded?.vm?.vmId ?? wanted?.vmId));
    return { value: guest && { ...guest, owner: ownerOf(guest, name, ownership) } };
  });
  const address = await reading(async () => recorded?.address ?? addressOf(cluster, name, wanted, await vm));
  const machine = await observeMachine(cluster, address, role === NodeRole.CONTROL_PLANE);
  return { name, hostname, role, wanted, recorded, vm: await vm, ...machine };
}

/** A node may run without being in the state, as in a takeover. An address without its VM may be anyone's. */
async function addressOf({ proxmox }: Cluster, name: string, wanted: WantedNode | undefined, vm: ObservedNode['vm']) {
  if (!wanted || vm.value?.status !== 'running' || !['this-state', 'other-state'].includes(vm.value.owner)) {
    throw new CommandError(vm.unknown ?? `${name} has no VM that runs`);
  }
  const guest = vm.value;
  const stated = wanted.address ?? wanted.ipv6Address;
  const { value, unknown } = await reading(() => stated ?? proxmox.addressOf(guest, wanted.macAddress));
  if (value) return value;
  throw new CommandError(
    unknown
      ? `the guest agent of ${name} does not answer: ${unknown}`
      : `${name} has no address on ${wanted.macAddress}`,
  );
}

async function observeMachine({ talos }: Cluster, address: Reading<string>, isMember: boolean): Promise<Machine> {
  const answers = address.value !== undefined && (await talos.answers(address.value));
  const unknown = address.unknown ?? (answers ? 'a worker is not asked' : 'it does not answer');
  const ask = async <T>(read: (at: string) => Promise<T>): Promise<Reading<T>> =>
    answers && isMember ? reading(() => read(address.value)) : { unknown };
  const [hostnameThere, etcd] = await Promise.all([ask((at) => talos.hostname(at)), ask((at) => talos.etcd(at))]);
  return { address, answers, hostnameThere, etcd };
}

/** A member whose etcd is down would never answer. */
async function membersOf({ talos }: Cluster, machines: Machine[]): Promise<Reading<EtcdMember[]>> {
  const failure = machines.find(({ answers }) => answers)?.etcd.unknown;
  let members: Reading<EtcdMember[]> = { unknown: failure ?? 'no control plane with a healthy etcd answers' };
  for (const { address, etcd } of machines) {
    if (!members.value && address.value && etcd.value?.healthy)
      members = await reading(() => talos.etcdMembers(address.value));
  }
  return members;
}
