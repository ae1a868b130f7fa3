// The Proxmox API of the world. The API simulator answers and refuses, and what it then did is done to the world.
import { ApiEvent, Refusal } from '../../proxmox-api/datacenter';
import { datacenterOf, WORLD_TOKEN } from '../../proxmox-api/of-world';
import { Properties } from '../../proxmox-api/properties';
import { route } from '../../proxmox-api/routes';
import { Failure } from '../plugin/values';
import { deleteOwnedVolumes } from '../providers/proxmox-disks';
import { boot, stopServices } from './boot';
import { drain } from './kubernetes';
import { agentAnswers, powerOff, powerOn, removeNode } from './power';
import { isSchedulable, Node } from './state';
import { World } from './world';

/** How long HA takes to act. Its manager looks at its queue every ten seconds. */
export const HA_SECONDS = 10;
const SHUTDOWN_SECONDS = 60;

/** Proxmox refused a request. A task that fails is a plain `Failure`. */
export class ProxmoxRefusal extends Failure {
  public constructor(
    public readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** The guest stops in good order, and its VM with it. */
export async function powerDown(world: World, node: Node, drains: boolean): Promise<void> {
  const { up } = node;
  if (drains && up.kubelet && world.hasQuorum()) await drain(world, node, 'talos');
  if (node.up === up && (await stopServices(world, node))) powerOff(world, node);
}

/** Through the agent Talos drains first. After the timeout the VM runs on, unless the request says otherwise. */
async function shutDown(world: World, node: Node, { timeout, forceStop }: Properties): Promise<void> {
  if (!node.hung) world.background(powerDown(world, node, agentAnswers(world, node)));
  const stopped = world.clock.until(
    () => !node.hardware,
    Number(timeout ?? SHUTDOWN_SECONDS),
    'VM quit/powerdown failed - got timeout',
  );
  await (forceStop === '1' || world.state.faults.highlyAvailable?.includes(node.name)
    ? stopped.catch(() => powerOff(world, node))
    : stopped);
}

/** `restarts`: the same request starts the VM again. */
type Done = ApiEvent & { restarts: boolean };
type Effect = (world: World, node: Node, event: Done, given: Properties) => void | Promise<void>;

const EFFECTS: Partial<Record<ApiEvent['event'], Effect>> = {
  'vm-started': powerOn,
  'vm-stopped': powerOff,
  async 'vm-shut-down'(world, node, { restarts }, given) {
    const undrained = isSchedulable(node);
    await shutDown(world, node, given);
    if (restarts) world.record('reboot', node, { reason: 'hardware', undrained: undrained && !node.cordonedBy });
  },
  'vm-reset'(world, node) {
    const undrained = isSchedulable(node);
    world.background(boot(world, node));
    world.record('reboot', node, { reason: 'reset', undrained });
  },
  async 'vm-migrated'(world, node, { host }) {
    await world.wait('migrate');
    const from = node.host;
    node.host = host;
    world.record('vm-migrated', node, { from, to: host });
  },
  'vm-edited'(_, node, { vm }, given) {
    const { tags, onboot, protection, ...others } = given;
    if (Object.keys(others).length) throw new Error(`the simulator cannot set ${Object.keys(others).join(', ')}`);
    node.body = {
      ...node.body,
      ...(tags !== undefined && { tags: vm?.tags ? vm.tags.split(';') : [] }),
      ...(onboot && { on_boot: onboot === '1' }),
      ...(protection && { protection: protection === '1' }),
    };
  },
  'vm-deleted'(world, node) {
    deleteOwnedVolumes(world, node);
    removeNode(world, node);
    world.record(node.kind === 'vm' ? 'vm-destroyed' : 'foreign-destroyed', node);
  },
};

function perform(world: World, event: Done, given: Properties): void | Promise<void> {
  const { state } = world;
  if (event.event === 'file-deleted') {
    state.files = state.files.filter(({ id, host = event.host }) => id !== event.volume || host !== event.host);
    return;
  }
  const [effect, node] = [EFFECTS[event.event], state.nodes.find(({ vmId }) => vmId === event.vm?.vmid)];
  if (!effect || !node) throw new Error(`the simulator cannot do ${event.event} to the world`);
  return effect(world, node, event, given);
}

/** One after the other. It gives a promise only if one of them takes time. */
function performAll(world: World, [first, ...rest]: ApiEvent[], given: Properties): void | Promise<void> {
  if (!first) return;
  const work = perform(world, { ...first, restarts: rest[0]?.event === 'vm-started' }, given);
  return work instanceof Promise ? work.then(() => performAll(world, rest, given)) : performAll(world, rest, given);
}

/** What HA fails to do shows only in its own log. */
async function playHa(world: World, work: () => void, given: Properties): Promise<void> {
  await world.clock.sleep(HA_SECONDS);
  try {
    const dc = datacenterOf(world);
    work();
    await performAll(world, dc.events.splice(0), given);
  } catch (error) {
    if (!(error instanceof Refusal || error instanceof Failure)) throw error;
  }
}

/** Answers a request such as `GET /version`. It gives a task's ID only when the task has ended. */
export function routeInWorld(world: World, identity: string, line: string, given: Properties): unknown {
  // Hosts that the world has not heard of are online.
  const named = [/ \/nodes\/([^/]+)/.exec(line)?.[1], given.target].flatMap((host) => host ?? []);
  const dc = datacenterOf(world, named);
  const data = route(dc, identity, line, given);
  for (const work of dc.haQueue.splice(0)) world.background(playHa(world, work, given));
  const failTask = (error: unknown) => {
    if (!(error instanceof Failure)) throw error;
    dc.tasks.set(String(data), error.message);
    return data;
  };
  try {
    const work = performAll(world, dc.events.splice(0), given);
    return work
      ? world.clock.serve(
          work.then(() => data, failTask),
          line,
        )
      : data;
  } catch (error) {
    return failTask(error);
  }
}

/**
 * The `data` of the answer, for a path below /api2/json with its parameters in the query. A refusal and a failed task
 * throw. A shutdown, a reboot and a migration give a promise, and take simulated time.
 */
export function answerProxmox(world: World, { method, path }: { method: string; path: string }): unknown {
  const url = new URL(path, 'https://proxmox');
  const requireSuccess = (data: unknown) => {
    const status = datacenterOf(world).tasks.get(String(data)) ?? 'OK';
    if (status !== 'OK') throw new Failure(status);
    return JSON.parse(JSON.stringify(data ?? null)) as unknown;
  };
  try {
    const line = `${method} ${decodeURIComponent(url.pathname)}`;
    const data = routeInWorld(world, WORLD_TOKEN, line, Object.fromEntries(url.searchParams));
    return data instanceof Promise ? data.then(requireSuccess) : requireSuccess(data);
  } catch (error) {
    // A route that the simulator lacks is no answer of Proxmox.
    throw error instanceof Refusal && error.status !== 501 ? new ProxmoxRefusal(error.status, error.message) : error;
  }
}
