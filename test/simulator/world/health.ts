// Talos's cluster health checks.
import { isIP } from 'node:net';
import { Failure } from '../plugin/values';
import { waitingExtension } from './boot';
import { systemDisk } from './disks';
import { hasCni } from './kubernetes';
import { bare, overlapsCluster } from './network';
import { isControlPlane, isSchedulable, Node } from './state';
import { connect, unconfigured } from './talos-api';
import { World } from './world';

export interface HealthQuery {
  ca: string;
  endpoints: string[];
  controlPlanes: string[];
  workers: string[];
  kubernetes: boolean;
  timeout: number;
}

type Problem = string | false | undefined;

const MINIMUM_MIB = { controlPlane: 1698, worker: 874 };
const MINIMUM_DATA_GIB = 6;
/** What firmware and kernel keep of the memory, and the boot partitions of the disk. Estimates. */
const RESERVED = { memoryMiB: 100, diskGiB: 2 };

/** A balloon may take all memory above its floor, so the floor counts. */
function memoryProblem(node: Node): Problem {
  const { dedicated, floating } = node.hardware?.memory?.[0] ?? {};
  const seen = (floating || (dedicated ?? 512)) - RESERVED.memoryMiB;
  const needed = MINIMUM_MIB[isControlPlane(node) ? 'controlPlane' : 'worker'];
  return seen < needed && `${node.name} has ${seen} MiB of memory and needs ${needed}`;
}

const diskProblem = (node: Node): Problem =>
  (node.seenDisks[systemDisk(node) ?? ''] ?? 0) - RESERVED.diskGiB < MINIMUM_DATA_GIB &&
  `${node.name} has too small a disk`;

function diagnostic(node: Node): Problem {
  if (overlapsCluster(node)) return `${node.name} has the diagnostic address-overlap`;
  const isPending = node.certificate === 'overdue' && node.config?.rotatesCertificate;
  return isPending && `${node.name} has the diagnostic kubelet-csr: its serving certificate is not approved`;
}

function checksOf(world: World, query: HealthQuery): (() => Problem)[] {
  const planes = query.controlPlanes.map(bare);
  const all = [...planes, ...query.workers.map(bare)];
  const each = (addresses: string[], problemOf: (node: Node) => Problem) => () => {
    for (const address of addresses) {
      const node = connect(world, { node: address, endpoints: query.endpoints, ca: query.ca });
      const problem = typeof node === 'string' ? node : unconfigured(node) || problemOf(node);
      if (problem) return problem;
    }
    return undefined;
  };
  const unlisted = () => {
    const strays = world.state.members.flatMap(({ addresses }) => addresses).filter((one) => !planes.includes(one));
    return strays.length > 0 && `etcd member addresses ${strays.join(', ')} are not among the listed control planes`;
  };
  const stage = (node: Node) => `${node.name} is still booting (${waitingExtension(world, node) ?? 'kubelet'})`;
  const talos = [
    each(planes, ({ up, name }) => !(up.etcd && world.hasQuorum()) && `etcd is not healthy on ${name}`),
    unlisted,
    each(all, memoryProblem),
    each(all, diskProblem),
    each(all, diagnostic),
    each(all, (node) => !node.up.booted && stage(node)),
  ];
  const unready = (node: Node) =>
    (hasCni(world) ? !isSchedulable(node) : !node.up.kubelet) && `${node.name} is not ready`;
  return query.kubernetes ? [...talos, each(all, unready)] : talos;
}

/** The checks run in turn, and one that has passed is not repeated. */
export async function checkHealth(world: World, query: HealthQuery): Promise<void> {
  const nodes = [...query.controlPlanes, ...query.workers];
  const invalid = nodes.find((address) => !isIP(address ?? ''));
  if (invalid !== undefined) throw new Failure(`health check: "${invalid}" is not an IP address`);
  if (!query.controlPlanes.length) throw new Failure('health check: no control plane is listed');
  const { clock } = world;
  const deadline = clock.now + query.timeout;
  world.record('health-start', undefined, { nodes });
  try {
    for (const check of checksOf(world, query)) {
      await clock.until(
        () => !check(),
        deadline - clock.now,
        () => `health check timed out: ${check()}`,
      );
    }
  } catch (error) {
    world.record('health-failed', undefined, { nodes, reason: (error as Error).message });
    throw error;
  }
  await world.wait('health');
  world.record('health-passed', undefined, { nodes });
}
