// What `reboot`, `shutdown` and `start` do.
import { CORDONED } from '../../contract/marks';
import { isControlPlane } from '../../spec/types';
import { Finding } from '../context';
import { awayFrom, ClusterNode, nodesOf, OwnNode, ownNodesOf, Survey } from '../observe/upkeep';
import { listed } from '../report/report';
import { notYet, Route, Step, unless } from './steps';
import { inMaintenance, isBroken, isSilent, Member, membersOf, spareMembers } from './tolerance';

export const refusal = (code: string, ...sentences: string[]): Finding => ({ code, message: sentences.join(' ') });

export const isRunning = ({ vm }: OwnNode): boolean => vm.status === 'running';
export const isStopped = ({ vm }: OwnNode): boolean => vm.status === 'stopped';
export const isOutOfService = ({ object }: ClusterNode): boolean => CORDONED in (object?.annotations ?? {});
/** `maintenance start` has stopped it, or is about to. */
export const isParked = (node: OwnNode): boolean => awayFrom(node) === node.vm.host.toLowerCase();

/** The name of its Node, which a node that has never registered does not have yet. */
export const objectName = ({ object, hostname }: ClusterNode): string => object?.name ?? hostname;

export const onVms = <K extends 'startVms' | 'shutDownVms'>(kind: K, { wanted }: Survey, nodes: OwnNode[]) =>
  nodes.length > 0 ? [{ kind, cluster: wanted.id, vms: Object.fromEntries(nodes.map((it) => [it.name, it.vm])) }] : [];

export const bringBack = ({ wanted }: Survey, nodes: ClusterNode[]): Step[] =>
  nodes.length > 0 ? [{ kind: 'bringBack', cluster: wanted.id, nodes: nodes.map(({ name }) => name) }] : [];

/** The nodes that these steps have started, reset or waited for. */
export const namesIn = (done: Step[], kind: 'startVms' | 'bringBack'): string[] =>
  done.flatMap((step) => (step.kind !== kind ? [] : step.kind === 'startVms' ? Object.keys(step.vms) : step.nodes));

/** Pods are evicted only if some node that stays would take them. */
export const evicts = (seen: Survey, going: ClusterNode[]): boolean =>
  (seen.nodeObjects.value ?? []).some(
    ({ name, isReady, isCordoned, taints }) =>
      isReady &&
      !isCordoned &&
      taints.every(({ effect }) => !effect.startsWith('No')) &&
      !going.map(objectName).includes(name),
  );

export function checkVms({ guests }: Survey, nodes: OwnNode[]): (Finding | false)[] {
  const locked = nodes.filter(({ vm }) => vm.lock);
  return [
    guests.unknown !== undefined && refusal('vms-unchecked', `Proxmox does not list the VMs: ${guests.unknown}.`),
    locked.length > 0 &&
      refusal('vm-locked', `Proxmox has locked ${listed(locked)} (${locked[0]?.vm.lock}). Wait until that has ended.`),
  ];
}

export const checkApi = ({ nodeObjects: { unknown } }: Survey, drained: ClusterNode[]): Finding | false =>
  unknown !== undefined &&
  drained.length > 0 &&
  refusal('api-unchecked', `Kubernetes cannot drain ${listed(drained)}: ${unknown}.`);

/** @param survives whether etcd can spare `going`, given its members */
export function checkEtcd(seen: Survey, going: ClusterNode[], survives: (members: Member[]) => boolean, fix = '') {
  const { value: members, unknown } = membersOf(seen);
  const names = listed(going.filter(isControlPlane));
  if (!names) return false;
  if (!members) return refusal('etcd-unchecked', `Whether etcd survives without ${names} is unknown: ${unknown}.`);
  const sick = members.filter(({ isHealthy }) => !isHealthy);
  const advice = sick.length > 0 ? `First mend ${listed(sick)}; talos-proxmox status says how.` : fix;
  return !survives(members) && refusal('quorum-at-risk', `Without ${names} etcd has no quorum.`, advice);
}

export const withHealth = (members: Member[], nodes: ClusterNode[], isHealthy: boolean): Member[] =>
  members.map((member) => (nodes.some(({ name }) => name === member.name) ? { ...member, isHealthy } : member));

export interface Reboot {
  readonly asked: string[];
  /** Those that have been restarted, in this run or in one that was interrupted. */
  readonly restarted: string[];
  readonly ignoreBudgets: boolean;
}

export function routeReboot(seen: Survey, { asked, restarted, ignoreBudgets }: Reboot, done: Step[]): Route {
  const own = ownNodesOf(seen);
  const past = [...restarted, ...namesIn(done, 'startVms')];
  const owed = own.filter(({ name }) => asked.includes(name) && !past.includes(name));
  // If nothing at all answers, it may be this machine that is cut off.
  const isInSight = own.length === 1 || seen.nodeObjects.value || own.some(({ answers }) => answers);
  const down = owed.filter((node) => isStopped(node) || (isInSight && isSilent(node)));
  const up = owed.filter((node) => !down.includes(node)).sort((a, b) => Number(isBroken(b)) - Number(isBroken(a)));
  // A reboot with a drain waits for its node. Those without wait together, since etcd may need them all.
  const waited = done.flatMap((it) => (it.kind === 'rebootNode' && (it.drain || up.some(isBroken)) ? it.node : []));
  const returning = own
    .filter(({ name }) => [...namesIn(done, 'startVms'), restarted.at(-1)].includes(name))
    .filter(({ name }) => ![...waited, ...namesIn(done, 'bringBack')].includes(name));
  const unreachable = asked.filter((name) => !own.some((it) => it.name === name && it.vm.status !== 'unknown'));
  const healthy = up.filter((node) => !isBroken(node));
  // Those that are down or broken go first. In a small cluster that is whole, a restart is an outage at worst.
  const survives = (node: OwnNode) => (now: Member[]) => {
    const members = withHealth(now, [...returning, ...down, ...up.filter(isBroken)], true);
    return members.every(({ isHealthy }) => isHealthy) || spareMembers(withHealth(members, [node], false)) >= 0;
  };
  const [first] = healthy.filter(isControlPlane);
  const checks = [
    ...checkVms(seen, owed),
    ...inMaintenance(owed.filter(isParked)),
    seen.guests.value &&
      unreachable.length > 0 &&
      refusal(
        'vm-missing',
        `No host that is online has the VM of ${unreachable.join(', ')}. See talos-proxmox status.`,
      ),
    healthy.length === owed.length && returning.length === 0 && checkApi(seen, healthy),
    first && checkEtcd(seen, [first], survives(first)),
  ];
  return unless(checks, () => [
    ...onVms('startVms', seen, down),
    ...bringBack(seen, [...returning, ...down]),
    ...up.map((node): Step => {
      const { name, vm } = node;
      const drains = seen.nodeObjects.value !== undefined || !isBroken(node);
      const drain = drains ? { name: objectName(node), evicts: evicts(seen, [node]), ignoreBudgets } : undefined;
      return { kind: 'rebootNode', cluster: seen.wanted.id, node: name, vm, drain, asked };
    }),
  ]);
}

/** From the first to stop to the last. Pods stop before their volumes do, and those before the API. */
function wavesOf({ storage }: Survey, nodes: OwnNode[]): OwnNode[][] {
  const replicated = storage.value?.volumes.filter(({ kind }) => kind !== 'local') ?? [];
  const holders = new Set(replicated.flatMap(({ copies }) => copies.map(({ node }) => node)));
  const workers = nodes.filter((node) => !isControlPlane(node));
  const holds = (node: OwnNode) => holders.has(objectName(node));
  return [workers.filter((node) => !holds(node)), workers.filter(holds), nodes.filter(isControlPlane)];
}

/** Each wave stops together, so that no replica and no member of etcd falls far behind the others. */
export function routeShutdown(seen: Survey): Route {
  const running = ownNodesOf(seen).filter(isRunning);
  return unless(checkVms(seen, running), () => wavesOf(seen, running).flatMap((it) => onVms('shutDownVms', seen, it)));
}

export function routeStart(seen: Survey, done: Step[]): Route {
  const nodes = ownNodesOf(seen).filter((node) => !isParked(node) && node.vm.status !== 'unknown');
  const [others = [], holders = [], controlPlanes = []] = wavesOf(seen, nodes.filter(isStopped));
  const started = namesIn(done, 'startVms');
  const awaited = nodes.filter((it) => started.includes(it.name) || !it.object?.isReady || isOutOfService(it));
  // Only the API tells which workers hold replicas.
  const needsApi = seen.nodeObjects.unknown !== undefined && others.length > 0 && nodesOf(seen).some(isControlPlane);
  return unless(checkVms(seen, nodes.filter(isStopped)), () => [
    ...onVms('startVms', seen, controlPlanes),
    ...notYet(done, needsApi ? [{ kind: 'awaitApi', cluster: seen.wanted.id }] : []),
    ...onVms('startVms', seen, holders),
    ...onVms('startVms', seen, others),
    ...notYet(done, bringBack(seen, awaited)),
  ]);
}
