// talos_cluster, talos_machine_bootstrap and talos_cluster_health.
import { Resource } from '../plugin/provider';
import { Failure, isUnknown, seconds } from '../plugin/values';
import { ClientConfiguration } from '../talosctl/secrets';
import { bootstrap } from '../world/etcd';
import { checkHealth } from '../world/health';
import { minorOf, runsKubernetes } from '../world/images';
import { apiProblem } from '../world/kubernetes';
import { moveKubernetes } from '../world/live-edit';
import { upgradedTo } from '../world/machine-config';
import { nodeObjects } from '../world/node-objects';
import { isControlPlane } from '../world/state';
import { connect, notRunning, reach, Target, unconfigured } from '../world/talos-api';
import { World } from '../world/world';
import { exactlyOne, isSet, NodeArguments, planEndpoint, targetOf, validFromOf } from './talos-client';

interface Cluster extends NodeArguments {
  kubernetes_version: string;
  control_plane_nodes?: string[] | null;
}

interface Health {
  client_configuration: ClientConfiguration;
  endpoints: string[];
  control_plane_nodes: string[];
  worker_nodes?: string[] | null;
  skip_kubernetes_checks?: boolean | null;
  timeout?: string | null;
  timeouts?: { read?: string | null } | null;
}

/** The minors at which the tables of the provider's SDK end. */
const LAST_KNOWN = { talos: 14, kubernetes: 37 };

/** False if the node already has etcd data. */
async function bootstrapAt(world: World, target: Target, limit: number): Promise<boolean> {
  const node = await reach(world, target, limit, notRunning);
  if (!isControlPlane(node)) throw new Failure('bootstrap can only be performed on a control plane node');
  return bootstrap(world, node);
}

/** The nodes that an upgrade of Kubernetes visits, once its checks have passed. */
export async function planKubernetesUpgrade(world: World, target: Target, version: string) {
  const endpoint = target.endpoints?.[0] ?? target.node;
  await reach(world, { ...target, node: endpoint }, 0, unconfigured);
  const problem = apiProblem(world, `https://${endpoint.includes(':') ? `[${endpoint}]` : endpoint}:6443`);
  if (problem) throw new Failure(`error upgrading Kubernetes: ${problem}`);

  const planes = world.nodes.filter(isControlPlane);
  const lowest = Math.min(...planes.map(({ config }) => minorOf(config?.kubernetesVersion ?? '')));
  if (![lowest, lowest + 1].includes(minorOf(version)) || minorOf(version) > LAST_KNOWN.kubernetes) {
    throw new Failure(`unsupported Kubernetes upgrade path 1.${lowest} -> ${version}`);
  }
  // The nodes come from Kubernetes, Ready or not.
  return nodeObjects(world).map(({ address }) => {
    const node = connect(world, { ...target, node: address });
    if (typeof node === 'string') throw new Failure(`error upgrading Kubernetes: node "${address}": ${node}`);
    const talos = node.running?.version ?? '';
    if (minorOf(talos) > LAST_KNOWN.talos) throw new Failure(`compatibility with version ${talos} is not supported`);
    if (!runsKubernetes(talos, version)) {
      throw new Failure(`Kubernetes ${version} is not supported by Talos ${talos} on ${node.name}`);
    }
    return node;
  });
}

export async function upgradeKubernetes(
  world: World,
  target: Target,
  version: string,
  deadline: number,
): Promise<void> {
  const nodes = await planKubernetesUpgrade(world, target, version);
  for (const node of nodes.sort((a, b) => +isControlPlane(b) - +isControlPlane(a))) {
    const isFit = () => node.up.ready && world.hasQuorum() && !world.state.faults.failKubernetes?.includes(node.name);
    // The wait for a static pod has a limit. That for a kubelet has only the resource's own.
    const limit = isControlPlane(node) ? Math.min(300, deadline - world.clock.now) : deadline - world.clock.now;
    const where = isControlPlane(node) ? ` on ${node.name}` : ': context deadline exceeded';
    await world.clock.until(isFit, limit, `error upgrading Kubernetes${where}`);
    const text = node.config?.text ?? '';
    if (upgradedTo(text, version) === text) continue;
    await world.wait('k8sPerNode');
    moveKubernetes(world, node, version);
  }
}

export const cluster = (world: World): Resource<Cluster> => ({
  stable: ['id', 'endpoint', 'control_plane_nodes'],
  validate(config) {
    exactlyOne(config, 'client_configuration');
    const { node, control_plane_nodes: nodes } = config;
    if (Array.isArray(nodes) && ![node, ...nodes].some(isUnknown) && !nodes.includes(node)) {
      throw new Failure(`node "${node}" must be included in control_plane_nodes`);
    }
  },
  plan: (next, _, config) => ({
    ...planEndpoint(next, config),
    ...(!isSet(config.control_plane_nodes) && !isUnknown(next.node) && { control_plane_nodes: [next.node] }),
  }),
  async create(next, config) {
    const target = targetOf(next, config);
    const deadline = world.clock.now + seconds(next.timeouts?.create, 1200);
    await bootstrapAt(world, target, deadline - world.clock.now);
    const lists = { endpoints: target.endpoints ?? [], controlPlanes: next.control_plane_nodes ?? [], workers: [] };
    await checkHealth(world, { ...lists, ca: target.ca, kubernetes: false, timeout: deadline - world.clock.now });
    return { id: next.node };
  },
  async update(next, prior, config) {
    if (next.kubernetes_version === prior.kubernetes_version) return;
    const limit = seconds(next.timeouts?.update, 1800);
    const work = upgradeKubernetes(world, targetOf(next, config), next.kubernetes_version, world.clock.now + limit);
    await world.clock.within(limit, 'error upgrading Kubernetes: context deadline exceeded', work);
  },
});

export const machineBootstrap = (world: World): Resource<NodeArguments> => ({
  stable: ['id'],
  validate: (config) => exactlyOne(config, 'client_configuration'),
  plan: (next, _, config) => planEndpoint(next, config),
  async create(next, config) {
    const deadline = world.clock.now + seconds(next.timeouts?.create, 600);
    if (await bootstrapAt(world, targetOf(next, config), deadline - world.clock.now))
      return { id: 'machine_bootstrap' };
    // Unlike talos_cluster, this retries that answer until its time is up.
    await world.clock.sleep(deadline - world.clock.now);
    throw new Failure(`Error bootstrapping ${next.node}: AlreadyExists: etcd data directory is not empty`);
  },
  import: () => ({ id: 'machine_bootstrap' }),
});

export const health = (world: World, kind: 'data' | 'ephemeral') => async (config: Health) => {
  await checkHealth(world, {
    titleOnly: kind === 'ephemeral',
    validFrom: validFromOf(config.client_configuration),
    ca: config.client_configuration.ca_certificate,
    endpoints: config.endpoints,
    controlPlanes: config.control_plane_nodes,
    workers: config.worker_nodes ?? [],
    kubernetes: !config.skip_kubernetes_checks,
    timeout: seconds(config.timeout ?? config.timeouts?.read, 600),
  });
  return { id: 'cluster_health' };
};
