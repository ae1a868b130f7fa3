// Turns what happened during one run into figures. Nodes go by VM name, and lists are sorted.
import { Event, EventName, Frame } from '../world/events';
import { nodeObjects } from '../world/node-objects';
import { hasPendingHardware } from '../world/power';
import { hostnameOf, isControlPlane, isSchedulable, Node } from '../world/state';
import { World } from '../world/world';
import { viewNodes } from './views';

export type GroupOf = (node: { name: string; vmId: number }) => string;

const groupByName: GroupOf = ({ name }) => name.replace(/-\d+$/, '');
const max = (values: number[]) => values.reduce((a, b) => Math.max(a, b), 0);
const names = (items: { name: string }[]) => items.map(({ name }) => name).sort();
const tokensOf = (world: World) => world.nodes.flatMap(({ config }) => (config?.controlPlane ? [config.tokens] : []));

function countEvents(events: Event[]) {
  const nodesWith = (name: EventName, test: (event: Event) => unknown = () => true) =>
    events.flatMap((event) => (event.event === name && event.node && test(event) ? [event.node] : [])).sort();
  const [made, gone, rebooted] = [nodesWith('vm-created'), nodesWith('vm-destroyed'), nodesWith('reboot')];
  const undrained = ({ undrained }: Event) => undrained;
  const stoppedUndrained = [...nodesWith('stopping', undrained), ...nodesWith('vm-stopped', undrained)];
  const steps: Partial<Record<EventName, number>> = {
    'etcd-leave-start': 1,
    'etcd-leave': -1,
    'etcd-leave-failed': -1,
  };
  let leaving = 0;
  return {
    created: made.filter((name) => !gone.includes(name)),
    replaced: made.filter((name) => gone.includes(name)),
    destroyed: gone.filter((name) => !made.includes(name)),
    migrated: nodesWith('vm-migrated'),
    upgraded: nodesWith('upgrade-end'),
    /** VMs taken over through a taken ID. */
    adopted: nodesWith('vm-adopted'),
    foreignDestroyed: nodesWith('foreign-destroyed'),
    /** VMs on which a new disk got the volume of another. */
    sharedVolumes: nodesWith('volume-shared'),
    /** VMs on which someone else's volume was pulled while they ran, taken for a data disk, or deleted. */
    foreignVolumesHarmed: (['pulled', 'adopted', 'deleted'] as const).flatMap((harm) =>
      nodesWith(`foreign-volume-${harm}`),
    ),
    /** VMs that were sent an edit of a disk or a NIC while they ran. */
    editedLive: nodesWith('vm-edited-live'),
    /** How often each configured node restarted. */
    reboots: Object.fromEntries(rebooted.map((name) => [name, rebooted.filter((each) => each === name).length])),
    undrainedReboots: nodesWith('reboot', undrained).length,
    undrainedRemovals: gone.filter((name) => stoppedUndrained.includes(name)).length,
    splitBrain: nodesWith('split-brain').length > 0,
    maxEtcdLeavesAtOnce: max(events.map(({ event }) => (leaving += steps[event] ?? 0))),
    /** Nodes that got a new Kubernetes version by configuration, not by Talos's upgrade. */
    kubernetesBypassed: nodesWith('kubernetes-by-config'),
    healthChecks: events.filter(({ event }) => event === 'health-start').length,
  };
}

/** What is left once the world is at rest. */
function remains(world: World) {
  const { nodes, state } = world;
  const views = viewNodes(world);
  const stale = nodes.length ? state.members.filter(({ id }) => !nodes.some((node) => node.memberId === id)) : [];
  return {
    etcdMembers: nodes.length ? state.members.map(({ hostname }) => hostname).sort() : [],
    staleEtcdMembers: stale.map(({ hostname }) => hostname).sort(),
    /** Kubernetes's Node objects, stale ones too. */
    nodeObjects: nodes.length ? nodeObjects(world) : [],
    pendingHardware: names(nodes.filter(hasPendingHardware)),
    pendingBootSettings: names(
      nodes.filter(({ config, bootKey }) => bootKey && config?.bootKey && config.bootKey !== bootKey),
    ),
    notReady: names(nodes.filter((node) => !isSchedulable(node))),
    /** As `node/volume`. */
    missingVolumes: Object.entries(views).flatMap(([name, { volumes }]) =>
      Object.keys(volumes).flatMap((volume) => (volumes[volume] ? [] : [`${name}/${volume}`])),
    ),
    releases: nodes.length ? names(state.releases) : [],
    /** Downloads, as `host/id`, or as `id` on shared storage. */
    files: state.files.flatMap(({ id, host, uploaded }) => (uploaded ? [] : [host ? `${host}/${id}` : id])).sort(),
    nodes: views,
  };
}

/** Starts measuring. Call the result once the world is at rest. */
export function measure(world: World, groupOf = groupByName) {
  const { events, frames, calls } = (world.log = { events: [], frames: [], calls: [] } as World['log']);
  const start = world.clock.now;
  const hadQuorum = world.hasQuorum();
  const oldTokens = tokensOf(world);
  const describe = (node: Node) => ({
    name: node.name,
    hostname: hostnameOf(node),
    group: groupOf(node),
    controlPlane: isControlPlane(node),
  });
  const before = world.nodes.filter(({ config }) => config).map(describe);
  const workers = before.filter(({ controlPlane }) => !controlPlane);

  return () => {
    const left = new Set(world.nodes.map(({ name }) => name));
    /** Among the nodes that were configured before. One that is removed counts while etcd lists it. */
    const mostDown = (nodes: typeof before, serving: 'up' | 'schedulable' | 'apiServers') => {
      const down = (frame: Frame) =>
        nodes.filter(
          ({ name, hostname }) => !frame[serving].has(name) && (left.has(name) || frame.members.includes(hostname)),
        );
      return left.size ? max(frames.map((frame) => down(frame).length)) : 0;
    };
    const groups = [...new Set(workers.map(({ group }) => group))];
    const counts = countEvents(events);
    const volumesWith = (name: EventName) =>
      [...new Set(events.flatMap((event) => (event.event === name && left.size ? (event.name ?? []) : [])))].sort();
    return {
      ...counts,
      undrainedRemovals: left.size ? counts.undrainedRemovals : 0,
      /** Longhorn's and Ceph's volumes of which, at some time, no good copy was up. */
      volumesFaulted: volumesWith('volume-faulted'),
      /** Those, and local volumes, of which no good copy is left. */
      volumesLost: volumesWith('volume-lost'),
      maxControlPlanesDown: mostDown(
        before.filter(({ controlPlane }) => controlPlane),
        'up',
      ),
      maxApiServersDown: mostDown(
        before.filter(({ controlPlane }) => controlPlane),
        'apiServers',
      ),
      maxWorkersDown: mostDown(workers, 'up'),
      maxWorkersDownByGroup: Object.fromEntries(
        groups.map((name) => [
          name,
          mostDown(
            workers.filter(({ group }) => group === name),
            'up',
          ),
        ]),
      ),
      /** Cordoned or not Ready. */
      maxWorkersUnavailable: mostDown(workers, 'schedulable'),
      quorumLost: hadQuorum && left.size > 0 && frames.some(({ quorum }) => !quorum),
      /** Every API server still accepts the service-account tokens that were issued before. */
      tokensValid: oldTokens.every(({ key, issuers: [issuer = ''], audiences }) =>
        tokensOf(world).every(
          (now) =>
            now.key === key && now.issuers.includes(issuer) && audiences.some((each) => now.audiences.includes(each)),
        ),
      ),
      ...remains(world),
      events: events.map((event): Event => ({ ...event, at: event.at - start })),
      calls: calls.map((call) => ({ ...call, start: call.start - start, end: (call.end ?? world.clock.now) - start })),
    };
  };
}

export type Figures = ReturnType<ReturnType<typeof measure>>;
