// How much the cluster can lose before etcd stops.
import { Wanted } from '../../contract/metadata';
import { isControlPlane } from '../../spec/types';
import { groupBy, unique } from '../../util/data';
import { Finding, Reading } from '../context';
import { Observed, shortName } from '../observe/observe';
import { awayFrom, ClusterNode, nodesOf } from '../observe/upkeep';

export interface Member {
  readonly name: string;
  /** None for a member that no node of the cluster accounts for. */
  readonly node?: ClusterNode;
  readonly isHealthy: boolean;
}

/** One that is Ready may only be out of this machine's reach. */
export const isSilent = ({ answers, object }: ClusterNode): boolean => !answers && !object?.isReady;
export const isBroken = ({ etcd }: ClusterNode): boolean => etcd?.value?.healthy === false;
export const isSurelyDown = (node: ClusterNode): boolean => isSilent(node) || isBroken(node);

/** Only a member with a quorum lists the members. Without one, the control planes stand in for them. */
export function membersOf(seen: Observed): Reading<Member[]> {
  const controlPlanes = nodesOf(seen).filter(isControlPlane);
  const memberAt = (node: ClusterNode) => ({ name: node.name, node, isHealthy: node.etcd?.value?.healthy ?? false });
  const { value: members, unknown } = seen.etcdMembers;
  if (members) {
    const value = members.map(({ id, hostname }) => {
      const node = controlPlanes.find((each) => each.hostname === shortName(hostname));
      return node ? memberAt(node) : { name: hostname || id, isHealthy: false };
    });
    return { value };
  }
  return controlPlanes.every(isSurelyDown) ? { value: controlPlanes.map(memberAt) } : { unknown };
}

/** How many more members may fail. It is negative once the quorum is lost. */
export const spareMembers = (members: Member[]): number =>
  members.filter(({ isHealthy }) => isHealthy).length - Math.floor(members.length / 2) - 1;

/** How many hosts may fail, whichever they are. A machine outside Proxmox is a host of its own. */
export function spareHosts(members: Member[]): number {
  const healthy = members.filter(({ isHealthy }) => isHealthy);
  const loads = [...groupBy(healthy, ({ name, node }) => node?.vm?.host ?? name).values()].map(({ length }) => length);
  let spare = spareMembers(members);
  return loads.sort((a, b) => b - a).filter((load) => (spare -= load) >= 0).length;
}

/** By the name of each control plane, the host that its VM is on. */
export type Placement = Map<string, string>;

export const placementOf = (nodes: ClusterNode[]): Placement =>
  new Map(nodes.flatMap((node) => (isControlPlane(node) && node.vm ? [[node.name, node.vm.host]] : [])));

export const loadOf = (placement: Placement, host: string): number =>
  [...placement.values()].filter((each) => each === host).length;

/** The same test as `hosts_with_quorum` of terraform/safety/inventory.tf, for those that run no plan. */
export function quorumOnOneHost(wanted: Wanted, placement: Placement): Finding | undefined {
  const controlPlanes = wanted.nodes.filter(isControlPlane);
  const size = controlPlanes.length + wanted.bareMetal.length;
  const choices = unique(controlPlanes.flatMap(({ hosts }) => hosts));
  const host = [...placement.values()].find((each) => loadOf(placement, each) >= size / 2);
  if (!host || size < 3 || choices.length < 2 || wanted.acknowledgeWarnings.includes('quorum-on-one-host')) return;
  const load = loadOf(placement, host);
  const emptier = controlPlanes
    .flatMap(({ name, hosts }) => (placement.get(name) === host ? hosts : []))
    .find((each) => loadOf(placement, each) < load - 1);
  const fix = emptier
    ? `To move one, run: talos-proxmox maintenance end ${emptier}`
    : 'Spread them over three hosts, or name this code in acknowledgeWarnings.';
  const message = `${host} holds ${load} of ${size} control planes, so the cluster stops when that host does. ${fix}`;
  return { code: 'quorum-on-one-host', message };
}

export const inMaintenance = (nodes: Pick<ClusterNode, 'vm'>[]): Finding[] =>
  unique(nodes.flatMap((node) => awayFrom(node) ?? [])).map((host) => ({
    code: 'host-in-maintenance',
    message: `${host} is in maintenance. Once it is back, run: talos-proxmox maintenance end ${host}`,
  }));
