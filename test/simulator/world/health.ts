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
  /** See `Target`. */
  validFrom?: number;
  /** The ephemeral resource reports neither the node nor the cause. */
  titleOnly?: boolean;
}

type Problem = string | false | undefined;

/** Each attempt at a check is cut off after this, whatever the timeout. */
const ATTEMPT_SECONDS = 5;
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

interface Check {
  title: string;
  problem: () => Problem;
  /** It asks the nodes one after another. */
  serial?: boolean;
}

function checksOf(world: World, query: HealthQuery): Check[] {
  const planes = query.controlPlanes.map(bare);
  const all = [...planes, ...query.workers.map(bare)];
  const each = (addresses: string[], problemOf: (node: Node) => Problem) => () => {
    for (const address of addresses) {
      const node = connect(world, { ...query, node: address });
      const problem = typeof node === 'string' ? node : unconfigured(node) || problemOf(node);
      if (problem) return problem;
    }
    return undefined;
  };
  const unlisted = () => {
    const strays = world.state.members.flatMap(({ addresses }) => addresses).filter((one) => !planes.includes(one));
    return strays.length > 0 && `etcd member addresses ${strays.join(', ')} are not among the listed control planes`;
  };
  const etcd = ({ up, name }: Node) => !(up.etcd && world.hasQuorum()) && `etcd is not healthy on ${name}`;
  const kubelet = ({ up, name }: Node) => up.kubeletDown && `the kubelet is not healthy on ${name}`;
  const stage = (node: Node) =>
    !node.up.booted && `${node.name} is still booting (${waitingExtension(world, node) ?? 'kubelet'})`;
  const talos = [
    { title: 'etcd to be healthy', problem: each(planes, etcd) },
    { title: 'etcd members to be control plane nodes', problem: unlisted },
    { title: 'apid to be ready', problem: each(all, () => false) },
    { title: 'all nodes memory sizes', problem: each(all, memoryProblem) },
    { title: 'all nodes disk sizes', problem: each(all, diskProblem), serial: true },
    { title: 'no diagnostics', problem: each(all, diagnostic), serial: true },
    { title: 'kubelet to be healthy', problem: each(planes, kubelet) },
    { title: 'all nodes to finish boot sequence', problem: each(all, stage), serial: true },
  ];
  const unready = (node: Node) =>
    (hasCni(world) ? !isSchedulable(node) : !node.up.kubelet) && `${node.name} is not ready`;
  return query.kubernetes ? [...talos, { title: 'all k8s nodes to report ready', problem: each(all, unready) }] : talos;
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
  if (query.validFrom) await clock.sleep(Math.max(0, Math.min(query.validFrom, deadline) - clock.now));
  for (const check of checksOf(world, query)) {
    const takes = check.serial ? nodes.length * world.durations.roundTrip : 0;
    const problem = () => (takes > ATTEMPT_SECONDS ? 'context deadline exceeded' : check.problem());
    await clock
      .until(() => !problem(), deadline - clock.now)
      .catch(() => {
        const reason = `health check timed out: ${problem()}`;
        world.record('health-failed', undefined, { nodes, reason });
        const title = `cluster health check failed: context deadline exceeded: waiting for ${check.title}`;
        throw new Failure(query.titleOnly ? title : reason);
      });
    if (takes) await clock.sleep(takes);
  }
  await world.wait('health');
  world.record('health-passed', undefined, { nodes });
}
