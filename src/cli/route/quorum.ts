// Dangers that only the running cluster shows. They count if the plan takes down or lacks a control plane.
import { isControlPlane } from '../../spec/types';
import { itemsOf, unique } from '../../util/data';
import { EtcdMember } from '../clients/talos';
import { Observed, shortName as short } from '../observe/observe';
import { textOf } from '../system/json';
import { hasLeft } from './accidents';
import { ClusterPlan } from '../report/cluster-plan';
import { NodeOutcome } from '../report/node-changes';
import { has, listed, refusal, Risk } from '../report/report';

/** What the machine at an address says of itself. */
interface Answer {
  readonly address: string;
  readonly hostname: string;
  readonly healthy: boolean;
}

const addressOf = ({ machine }: NodeOutcome) => textOf(machine?.before.node);

/** Without an observation, it judges by the plan alone. */
export function quorumRisks(cluster: ClusterPlan, nodes: NodeOutcome[], seen?: Observed) {
  const { after, find, names } = cluster;
  // Only a node with a machine in the state has surely joined etcd.
  const joined = nodes.filter((node) => addressOf(node) && (isControlPlane(node) || node.resets));
  const gone = joined.filter(({ vm }) => !vm?.exists);
  // Of several applies the first deletes only those that are dead.
  const goesNow = ({ name }: NodeOutcome) =>
    !cluster.inStages || seen?.nodes.some((n) => n.name === name && !n.answers);
  const leaving = joined.filter((node) => goesNow(node) && node.vm?.exists && (node.resets || has(node, 'removed')));
  const rebuilt = joined.filter((node) => goesNow(node) && has(node, 'replaced') && !leaving.includes(node));
  // A stopped control plane is started first, and a health check then holds any restart until it is back.
  const waits = joined.some((node) => has(node, 'started')) && leaving.length + rebuilt.length === 0;
  const restarted = joined.filter(({ reboot }) => reboot !== 'no' && !waits);
  const targets = [...leaving, ...rebuilt, ...restarted];
  if (!after || targets.length + gone.length === 0) return { risks: [], skipped: false };

  // This list also has the control planes on bare metal.
  const recorded = itemsOf(find(names.kubernetes)?.before.control_plane_nodes).flatMap((each) => textOf(each) ?? []);
  const addresses = unique([...joined.flatMap((node) => addressOf(node) ?? []), ...recorded]);
  const hostnameOf = ({ name }: NodeOutcome) => short(seen?.nodes.find((n) => n.name === name)?.hostname ?? name);
  const { answers, members, failure } = etcdIn(waits ? undefined : seen);

  const moved = leaving.filter((node) => {
    const answer = answers.find(({ address }) => address === addressOf(node));
    return node.resets && (answer ? answer.hostname !== hostnameOf(node) : hasLeft(node.vm, addressOf(node) ?? ''));
  });
  const risks = moved.map(leaseMoved);
  const healthy = members.filter(({ hostname }) => answers.some((a) => a.healthy && a.hostname === short(hostname)));
  const sick = members.filter((member) => !healthy.includes(member));
  const without = (all: EtcdMember[], some: NodeOutcome[]) =>
    all.filter(({ hostname }) => !some.map(hostnameOf).includes(short(hostname))).length;
  // A member that leaves no longer counts. One that is rebuilt or restarted does, while it is down.
  const survives = (down: NodeOutcome[]) => without(healthy, [...leaving, ...down]) > without(members, leaving) / 2;
  // Of several applies, the one that restarts comes after the one that rebuilds the dead.
  const stillSick = without(sick, cluster.inStages ? rebuilt : []);
  const alreadyLost =
    answers.length > 0 && (members.length > 0 || !answers.some((answer) => answer.healthy))
      ? healthy.length <= members.length / 2
      : gone.length >= addresses.length / 2;

  if (alreadyLost) risks.push(quorumLost(gone));
  else if (failure && targets.length > 0) risks.push(notChecked(failure, targets));
  // With all members healthy, a restart is at worst the outage of a small cluster, which is reported as such.
  else if (members.length > 0 && !(survives(rebuilt) && restarted.every((n) => stillSick === 0 || survives([n])))) {
    risks.push(quorumAtRisk(targets, members, sick, answers));
  }
  // Turning the checks off is the way to repair a sick cluster, so the command must not stand in the way.
  const judged = risks.map((risk) => ({ ...risk, refused: after.safety_checks || risk.code === 'lease-moved' }));
  return { risks: judged, skipped: !seen && targets.length > 0 };
}

function etcdIn(seen?: Observed): { answers: Answer[]; members: EtcdMember[]; failure?: string } {
  const answers = [...(seen?.nodes ?? []), ...(seen?.bareMetal ?? [])].flatMap(({ address, hostnameThere, etcd }) =>
    address.value && hostnameThere.value
      ? { address: address.value, hostname: short(hostnameThere.value), healthy: etcd.value?.healthy ?? false }
      : [],
  );
  return { answers, members: seen?.etcdMembers.value ?? [], failure: seen?.etcdMembers.unknown };
}

const leaseMoved = (node: NodeOutcome): Risk =>
  refusal(
    'lease-moved',
    `${node.name} no longer has the address ${addressOf(node)}, so its reset would wipe whichever node does.`,
    "Reserve each node's old address for its MAC, restart the VMs that moved, and deploy again.",
  );

const quorumLost = (gone: NodeOutcome[]): Risk =>
  refusal(
    'quorum-lost',
    `etcd has already lost its quorum${gone.length > 0 ? `: the VMs of ${listed(gone)} are gone` : ''}.`,
    'No new node can join it. Start or repair the control planes, or restore their VMs from a backup under their IDs.',
    'Failing that, run `talos-proxmox etcd restore FILE`, as docs/recovery.md says.',
  );

const notChecked = (failure: string, targets: NodeOutcome[]): Risk =>
  refusal('etcd-unchecked', `Whether etcd survives without ${listed(targets)} is unknown: ${failure}.`);

function quorumAtRisk(targets: NodeOutcome[], members: EtcdMember[], sick: EtcdMember[], answers: Answer[]): Risk {
  const address = answers.find(({ healthy }) => healthy)?.address;
  return refusal(
    'quorum-at-risk',
    `Taking down ${listed(targets)} costs etcd its quorum: ${members.length - sick.length} of its ${members.length}`,
    'members are healthy.',
    ...sick.map(
      ({ id, hostname }) =>
        `First repair or rebuild ${hostname || 'the member that never started'}; or, if it has left the cluster for ` +
        `good, run \`talosctl --nodes ${address} etcd remove-member ${id}\`.`,
    ),
    ...(sick.length === 0 ? ['Add control planes first.'] : []),
  );
}
