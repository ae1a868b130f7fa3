// What `retire` does: it takes one old node out for good, and deletes none of its disks.
import { retiredTag } from '../../contract/adoption';
import { isControlPlane } from '../../spec/types';
import { EtcdMember } from '../clients/talos';
import { Finding, Reading } from '../context';
import { Observed, ObservedOldNode, shortName } from '../observe/observe';
import { Vm } from '../observe/vms';
import { Storage } from '../observe/storage';
import { NodeOutcome } from '../report/node-changes';
import { has, Risk } from '../report/report';
import { notYet, Route, Step, unless } from './steps';
import { lostAnyway } from './storage';

export interface Retiree extends ObservedOldNode {
  /** None for a machine outside Proxmox. */
  readonly vm: Reading<Vm | undefined>;
  readonly storage: Reading<Storage>;
  /** The other nodes whose endpoint is this one's address. */
  readonly dependents: string[];
}

const refusal = (code: string, message: string): Finding => ({ code, message });

/** Another machine may have its lease by now. */
export const isThere = ({ name, hostnameThere }: ObservedOldNode): boolean => hostnameThere.value === shortName(name);

const memberOf = ({ etcdMembers }: Observed, { name }: Retiree): EtcdMember | undefined =>
  etcdMembers.value?.find(({ hostname }) => shortName(hostname) === shortName(name));

/** The address of each member whose etcd is healthy, by its hostname. */
const healthyMembers = ({ nodes, bareMetal }: Observed): Map<string | undefined, string | undefined> =>
  new Map(
    [...nodes, ...bareMetal]
      .filter(({ etcd }) => etcd.value?.healthy)
      .map((it) => [it.hostnameThere.value, it.address.value]),
  );

function checkEtcd(seen: Observed, node: Retiree): Finding | undefined {
  const { value: members, unknown } = seen.etcdMembers;
  if (!members) return refusal('etcd-unchecked', `Whether etcd survives without ${node.name} is unknown: ${unknown}.`);
  const member = memberOf(seen, node);
  if (!member) return undefined;
  const healthy = healthyMembers(seen);
  const others = members.filter((each) => each !== member);
  const sick = others.filter(({ hostname }) => !healthy.has(shortName(hostname)));
  const isOurs = ({ hostname }: EtcdMember) =>
    seen.nodes.some((own) => shortName(own.hostname) === shortName(hostname));
  if (!others.some((each) => isOurs(each) && !sick.includes(each))) {
    return refusal('quorum-at-risk', 'No new control plane is a healthy member of etcd. Repair or deploy one first.');
  }
  // To drop a member that is down already makes nothing worse.
  if (sick.length === 0 || !healthy.has(shortName(node.name))) return undefined;
  const names = sick.map(({ hostname, id }) => hostname || id).join(', ');
  return refusal('quorum-at-risk', `etcd is not healthy on ${names}. Repair or retire that before ${node.name}.`);
}

function checkData({ wanted, nodeObjects }: Observed, { name, storage }: Retiree): (Finding | false)[] {
  if (!storage.value) return [refusal('storage-unchecked', `What ${name} holds is unknown: ${storage.unknown}.`)];
  const [loss] = wanted.allowDataLoss.includes(shortName(name)) ? [] : lostAnyway(storage.value, [{ node: name }]);
  const takingPods = (nodeObjects.value ?? []).filter(
    ({ isReady, isCordoned, taints }) =>
      isReady && !isCordoned && taints.every(({ effect }) => !effect.startsWith('No')),
  );
  return [
    loss !== undefined &&
      refusal(
        'volume-loss',
        `${name} has the only copy of ${loss.claims.join(', ')}. Move it first, or add a node that can take it. ` +
          `To leave it on the stopped VM's disk, name ${shortName(name)} in allowDataLoss.`,
      ),
    takingPods.map((each) => each.name).join() === name &&
      refusal('nothing-schedulable', `No other node would take the pods of ${name}. Deploy a new worker first.`),
  ];
}

function checkVm({ name, vm: { value: vm, unknown } }: Retiree): Finding | undefined {
  if (unknown) return refusal('vms-unchecked', `The VM of ${name} cannot be found: ${unknown}.`);
  if (vm?.tags.some((tag) => /^state-\d{14}$/.test(tag))) {
    return refusal('foreign-vm', `${name} is VM ${vm.id}, which this library made. Remove it from adopt.oldNodes.`);
  }
  return vm?.lock ? refusal('vm-locked', `VM ${vm.id} has the lock ${vm.lock}. Wait until that has ended.`) : undefined;
}

export function routeRetire(seen: Observed, node: Retiree, done: Step[], ignoreBudgets = false): Route {
  const { id: cluster, prefix } = seen.wanted;
  const { name, dependents } = node;
  const vm = node.vm.value;
  const object = seen.nodeObjects.value?.find((each) => each.name === name);
  const member = memberOf(seen, node);
  const address = isThere(node) ? node.address.value : undefined;
  const tag = retiredTag(prefix, name);
  const isServing = object && !vm?.tags.includes(tag) && done.length === 0;
  const checks = [
    !seen.recorded.isFinished && refusal('adopt-unfinished', 'No deploy has joined the cluster yet. Finish one first.'),
    seen.nodeObjects.unknown !== undefined &&
      refusal('api-unchecked', `Kubernetes cannot drain ${name}: ${seen.nodeObjects.unknown}.`),
    checkVm(node),
    isControlPlane(node) && checkEtcd(seen, node),
    ...(isServing ? checkData(seen, node) : []),
    dependents.length > 0 &&
      refusal(
        'endpoint-in-use',
        `The address of ${name} is the endpoint of ${dependents.join(', ')}. Retire the old ones among them first. ` +
          'For new ones, set vip in the place of endpoint, and deploy.',
      ),
  ];
  const [through = ''] = [...healthyMembers(seen)].flatMap(
    ([hostname, at]) => (hostname !== shortName(name) && at) || [],
  );
  const own = node.etcd.value?.healthy ? address : undefined;
  const remaining = (seen.etcdMembers.value?.length ?? 0) - 1;
  // The Node goes last, since a later run finds the VM through it.
  const steps: (Step | false | undefined)[] = [
    isServing && { kind: 'drainOldNode', cluster, node: name, ignoreBudgets },
    // A control plane that has left etcd would join it again at its next boot.
    vm?.options.onboot === '1' && { kind: 'keepOff', cluster, vm },
    member && { kind: 'leaveEtcd', cluster, node: name, memberId: member.id, own, through, remaining },
    vm?.status === 'running' && { kind: 'stopOldVm', cluster, node: name, vm },
    !vm && address !== undefined && { kind: 'shutDownMachine', cluster, node: name, address },
    vm && !vm.tags.includes(tag) && { kind: 'tagVm', cluster, vm, tag },
    object && { kind: 'deleteNodes', cluster, nodes: [name] },
  ];
  return unless(checks, () =>
    notYet(
      done,
      steps.flatMap((step) => step || []),
    ),
  );
}

/** A deploy that stopped may have let a control plane join, and not have recorded that it must leave etcd again. */
export function strandedMembers(nodes: NodeOutcome[], seen?: Observed): Risk[] {
  if (!seen?.oldNodes.some(isControlPlane)) return [];
  const members = seen.etcdMembers.value?.map(({ hostname }) => shortName(hostname)) ?? [];
  return seen.nodes
    .filter(({ hostname }) => members.includes(shortName(hostname)))
    .filter(({ name }) => nodes.some((node) => node.name === name && has(node, 'removed') && !node.resets))
    .map(({ name, address }) => ({
      code: 'quorum-at-risk',
      message:
        `${name} would be deleted and stay a member of the old nodes' etcd. ` +
        `Finish the deploy that added it, or first run \`talosctl --nodes ${address.value} etcd leave\`.`,
      refused: true,
    }));
}
