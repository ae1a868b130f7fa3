// Turns the cluster that the program wants into one on the way there. contract/hold.ts says what can be held.
import { OutgoingNode } from '../contract/hold';
import { familyOf } from '../util/ip';
import { Blueprint } from './blueprint';
import { groupSpec } from './cluster';
import { nodeSpec } from './node';
import { ClusterSpec, GroupSpec, NodeSpec } from './types';

/** Only the node's identity counts, since its VM ignores the other settings and its config is the one it has. */
function outgoingSpec(cluster: ClusterSpec, group: GroupSpec, old: OutgoingNode): NodeSpec {
  const { name, hostname, vmName, addressing, host } = old;
  const spec =
    group.nodes.find((node) => node.name === name) ??
    nodeSpec(cluster, group, { name, path: group.path, own: { host } }, 0);
  const located = <T>(value: T) => ({ path: spec.path, value });
  const addressIn = (family: number) =>
    old.address && familyOf(old.address) === family ? located(old.address) : undefined;
  return {
    ...spec,
    outgoing: old,
    hostname,
    vmName,
    vmId: located(old.vmId),
    macAddress: located(old.macAddress),
    addressing,
    address: addressIn(4),
    ipv6Address: addressIn(6),
    // The program's network may be another by now.
    cidr: undefined,
  };
}

/** The group without the nodes that are still to come, and with those that are still to go. */
export function heldGroup(cluster: ClusterSpec, group: GroupSpec): GroupSpec {
  const { notYetAdded = [], notYetDeleted = [] } = cluster.hold ?? {};
  const elsewhere = notYetDeleted.filter((old) => old.group !== group.id).map(({ name }) => name);
  const nodes = group.nodes.filter(({ name }) => !notYetAdded.includes(name) && !elsewhere.includes(name));
  const placeOf = (wanted?: string) => nodes.findIndex(({ name }) => name === wanted);
  for (const old of notYetDeleted.filter((each) => each.group === group.id)) {
    const spec = outgoingSpec(cluster, group, old);
    if (placeOf(old.name) >= 0) nodes[placeOf(old.name)] = spec;
    else nodes.splice(placeOf(old.after) + 1, 0, spec);
  }
  return { ...group, nodes };
}

export function heldBlueprint(blueprint: Blueprint, hold: ClusterSpec['hold']): Blueprint {
  if (!hold) return blueprint;
  const { options, kubernetesVersion } = blueprint.cluster;
  const cluster: ClusterSpec = {
    ...blueprint.cluster,
    hold,
    kubernetesGoal: kubernetesVersion,
    kubernetesVersion: hold.kubernetes ?? kubernetesVersion,
    options: { ...options, anchorNode: hold.anchor ?? options.anchorNode },
  };
  const goneIds = new Set(hold.notYetDeleted?.filter((old) => old.groupIsGone).map((old) => old.group));
  const gone = [...goneIds].map((id) => groupSpec(cluster, id, { nodes: {} }, []));
  return { ...blueprint, cluster, groups: [...blueprint.groups, ...gone].map((group) => heldGroup(cluster, group)) };
}

/** Whether the node's VM keeps the hardware that it has. */
export const keepsHardware = ({ hold }: ClusterSpec, { name, outgoing }: NodeSpec): boolean =>
  Boolean(outgoing ?? hold?.notYetRestarted?.includes(name));
