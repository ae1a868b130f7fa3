// talos_cluster, talos_machine_bootstrap and talos_cluster_health.
import { Resource } from '../plugin/provider';
import { Failure, isUnknown, seconds } from '../plugin/values';
import { ClientConfiguration } from '../talosctl/secrets';
import { bootstrap } from '../world/etcd';
import { checkHealth } from '../world/health';
import { minorOf, runsKubernetes } from '../world/images';
import { apiProblem } from '../world/kubernetes';
import { readConfig, withKubernetes } from '../world/machine-config';
import { isControlPlane } from '../world/state';
import { notRunning, reach, Target, unconfigured } from '../world/talos-api';
import { World } from '../world/world';
import { exactlyOne, isSet, NodeArguments, planEndpoint, targetOf } from './talos-client';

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

/** False if the node already has etcd data. */
async function bootstrapAt(world: World, target: Target, limit: number): Promise<boolean> {
  const node = await reach(world, target, limit, notRunning);
  if (!isControlPlane(node)) throw new Failure('bootstrap can only be performed on a control plane node');
  return bootstrap(world, node);
}

async function upgradeKubernetes(world: World, target: Target, version: string): Promise<void> {
  const endpoint = target.endpoints?.[0] ?? target.node;
  await reach(world, { ...target, node: endpoint }, 0, unconfigured);
  const problem = apiProblem(world, `https://${endpoint.includes(':') ? `[${endpoint}]` : endpoint}:6443`);
  if (problem) throw new Failure(`error upgrading Kubernetes: ${problem}`);

  const nodes = world.nodes.filter(({ config }) => config).sort((a, b) => +isControlPlane(b) - +isControlPlane(a));
  const lowest = Math.min(
    ...nodes.filter(isControlPlane).map(({ config }) => minorOf(config?.kubernetesVersion ?? '')),
  );
  if (![lowest, lowest + 1].includes(minorOf(version))) {
    throw new Failure(`unsupported Kubernetes upgrade path 1.${lowest} -> ${version}`);
  }
  for (const { name, running, up } of nodes) {
    if (!running || !up.api) throw new Failure(`error upgrading Kubernetes: ${name} is unreachable`);
    if (!runsKubernetes(running.version, version)) {
      throw new Failure(`Kubernetes ${version} is not supported by Talos ${running.version} on ${name}`);
    }
  }
  for (const node of nodes) {
    const isFit = () => node.up.ready && world.hasQuorum() && !world.state.faults.failKubernetes?.includes(node.name);
    await world.clock.until(isFit, 300, `error upgrading Kubernetes on ${node.name}`);
    const { text = '', kubernetesVersion: from } = node.config ?? {};
    if (withKubernetes(text, version) === text) continue;
    await world.wait('k8sPerNode');
    node.config = readConfig(withKubernetes(text, version));
    world.record('kubernetes-upgraded', node, { from, to: node.config.kubernetesVersion });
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
    const work = upgradeKubernetes(world, targetOf(next, config), next.kubernetes_version);
    await world.clock.within(
      seconds(next.timeouts?.update, 1800),
      'error upgrading Kubernetes: deadline exceeded',
      work,
    );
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

export const health = (world: World) => async (config: Health) => {
  await checkHealth(world, {
    ca: config.client_configuration.ca_certificate,
    endpoints: config.endpoints,
    controlPlanes: config.control_plane_nodes,
    workers: config.worker_nodes ?? [],
    kubernetes: !config.skip_kubernetes_checks,
    timeout: seconds(config.timeout ?? config.timeouts?.read, 600),
  });
  return { id: 'cluster_health' };
};
