// What `maintenance start` and `maintenance end` do. A tag on each VM says which host it has made way for.
import { maintenanceTag } from '../../contract/marks';
import { isControlPlane } from '../../spec/types';
import { unique } from '../../util/data';
import { Mobility } from '../observe/mobility';
import { awayFrom, nodesOf, OwnNode, ownNodesOf, Survey } from '../observe/upkeep';
import { listed } from '../report/report';
import * as power from './power';
import { notYet, Route, Step, unless } from './steps';
import { inMaintenance, isSurelyDown, loadOf, Member, placementOf, spareMembers } from './tolerance';

const { refusal, isRunning, isStopped, isOutOfService, objectName } = power;

/** A migration keeps the names of the bridge and the datastore, and the next plan wants those of the new host. */
const mayLiveOn = ({ wanted, vm }: OwnNode, host: string): boolean =>
  wanted !== undefined &&
  wanted.hosts.includes(host) &&
  [wanted.bridges, wanted.datastores].every((names) => names[host] === names[vm.host]);

const migrate = ({ wanted }: Survey, { name, vm }: OwnNode, to: string): Step<'migrateVm'> => ({
  ...{ kind: 'migrateVm', cluster: wanted.id },
  ...{ node: name, vm, to },
});

/** Each goes where the fewest control planes are if it is one, and else where most memory is free. */
function migrationsFrom(seen: Survey, host: string, nodes: OwnNode[], { hosts }: Mobility): Step<'migrateVm'>[] {
  const free = new Map(hosts.filter((it) => it.isOnline && it.name !== host).map((it) => [it.name, it.freeBytes]));
  const placement = placementOf(nodesOf(seen));
  return nodes.flatMap((node) => {
    const load = (name: string) => (isControlPlane(node) ? loadOf(placement, name) : 0);
    const [best] = [...free]
      .filter(([name, bytes]) => mayLiveOn(node, name) && bytes >= node.vm.maxmem)
      .sort(([a, freeOnA], [b, freeOnB]) => load(a) - load(b) || freeOnB - freeOnA);
    if (!best) return [];
    const [to, bytes] = best;
    free.set(to, bytes - node.vm.maxmem);
    if (isControlPlane(node)) placement.set(node.name, to);
    return migrate(seen, node, to);
  });
}

/** A local volume is simply away while its node is. */
function checkReplicas({ storage, nodeObjects }: Survey, stopping: OwnNode[]) {
  if (stopping.length === 0 || !nodeObjects.value) return false;
  if (!storage.value) return refusal('storage-unchecked', `What the nodes hold is unknown: ${storage.unknown}.`);
  const going = stopping.map(objectName);
  const stranded = storage.value.volumes.filter(({ kind, copies, needs }) => {
    const up = copies.filter(({ isUp }) => isUp);
    const staying = up.filter(({ node }) => !going.includes(node));
    return kind !== 'local' && staying.length < Math.min(needs, up.length);
  });
  const claims = unique(stranded.flatMap((volume) => volume.claims)).join(', ');
  const fix = 'First give each a replica on another host.';
  return claims !== '' && refusal('last-replica', `Stopping ${listed(stopping)} takes away ${claims}.`, fix);
}

export interface Maintenance {
  readonly host: string;
  readonly migrates: boolean;
  readonly ignoreBudgets: boolean;
}

export function routeMaintenanceStart(seen: Survey, mobility: Mobility, job: Maintenance, done: Step[]): Route {
  const { host, migrates, ignoreBudgets } = job;
  const cluster = seen.wanted.id;
  const here = ownNodesOf(seen).filter(({ vm }) => vm.host === host);
  const running = here.filter(isRunning);
  const movable = running.filter((node) => migrates && !mobility.ties[node.name] && !isOutOfService(node));
  const migrations = migrationsFrom(seen, host, movable, mobility);
  const stopping = running.filter(({ name }) => migrations.every(({ node }) => node !== name)).reverse();
  const old = nodesOf(seen).filter(
    ({ origin, vm }) => origin === 'old' && vm?.host === host && vm.status === 'running',
  );
  const members = stopping.filter((node) => !isSurelyDown(node));
  const survives = (now: Member[]) => spareMembers(power.withHealth(now, members, false)) >= 0;
  const checks = [
    ...power.checkVms(seen, here),
    ...inMaintenance(ownNodesOf(seen).filter((node) => awayFrom(node) !== host.toLowerCase())),
    here.some((node) => node.vm.status === 'unknown' && !awayFrom(node)) &&
      refusal('host-offline', `${host} is offline already.`),
    old.length > 0 && refusal('old-node-on-host', `${host} runs the old nodes ${listed(old)}. Move or retire them.`),
    power.checkApi(seen, stopping),
    power.checkEtcd(seen, members, survives, 'Let a control plane migrate, or run: talos-proxmox shutdown'),
    checkReplicas(seen, stopping),
  ];
  const tag = maintenanceTag(host);
  const drained = done.flatMap((step) => (step.kind === 'drainNode' ? step.node : []));
  // Once one node of the host is out, storage stays degraded until the maintenance ends.
  const hasBegun =
    drained.length > 0 || here.some((node) => awayFrom(node) && (isStopped(node) || isOutOfService(node)));
  const drains = stopping
    .filter(({ name }) => !drained.includes(name))
    .map((node, index): Step => {
      const drain = { name: objectName(node), evicts: power.evicts(seen, stopping), ignoreBudgets };
      return { kind: 'drainNode', cluster, node: node.name, drain: { ...drain, waits: !hasBegun && index === 0 } };
    });
  return unless(checks, () => [
    ...here.filter((node) => !awayFrom(node)).map(({ vm }): Step => ({ kind: 'tagVm', cluster, vm, tag })),
    ...migrations,
    ...drains,
    ...power.onVms('shutDownVms', seen, stopping),
  ]);
}

/** A control plane from a host that has two more than this one will have. */
function spreading(seen: Survey, { ties }: Mobility, host: string, returning: OwnNode[]): OwnNode[] {
  const placement = placementOf(nodesOf(seen));
  for (const { name } of returning.filter(isControlPlane)) placement.set(name, host);
  return ownNodesOf(seen).filter((node) => {
    const isCrowded = loadOf(placement, placement.get(node.name) ?? host) > loadOf(placement, host) + 1;
    if (!isCrowded || !isRunning(node) || ties[node.name] || !mayLiveOn(node, host)) return false;
    placement.set(node.name, host);
    return true;
  });
}

export function routeMaintenanceEnd(seen: Survey, mobility: Mobility, job: Maintenance, done: Step[]): Route {
  const { host, migrates } = job;
  const own = ownNodesOf(seen);
  const away = own.filter((node) => awayFrom(node) === host.toLowerCase());
  const listing = mobility.hosts.find(({ name }) => name === host);
  // A VM stays where it is if its host has left Proxmox or the program.
  const takesVms = migrates && listing !== undefined;
  const returning = away.filter((node) => takesVms && node.vm.host !== host && mayLiveOn(node, host));
  const moving = [...returning, ...(takesVms ? spreading(seen, mobility, host, returning) : [])];
  const tied = returning.filter(({ name }) => mobility.ties[name]);
  const started = power.namesIn(done, 'startVms');
  const awaited = own.filter(
    (node) =>
      started.includes(node.name) ||
      (away.includes(node) && isStopped(node)) ||
      (node.vm.host === host && isRunning(node) && isOutOfService(node)),
  );
  const checks = [
    ...power.checkVms(seen, [...away, ...moving]),
    listing?.isOnline === false && refusal('host-offline', `${host} is offline. Start it first.`),
    ...tied.map(({ name }) =>
      refusal('vm-tied', `${name} cannot go back, since ${mobility.ties[name]}. Mend that, or pass --no-migrate.`),
    ),
  ];
  const tag = maintenanceTag(host);
  return unless(checks, () => [
    ...power.onVms('startVms', seen, away.filter(isStopped)),
    ...moving.map((node) => migrate(seen, node, host)),
    // Before the wait, so that a node which does not come back leaves a deploy free to rebuild it.
    ...away.map(({ vm }): Step => ({ kind: 'untagVm', cluster: seen.wanted.id, vm, tag })),
    ...notYet(done, power.bringBack(seen, awaited)),
  ]);
}
