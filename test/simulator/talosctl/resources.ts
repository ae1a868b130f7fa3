// The resources that `talosctl get` finds on a node.
import { canonical, sha256 } from '../plugin/values';
import { waitingExtension } from '../world/boot';
import { systemDisk } from '../world/disks';
import { etcdStatus, isInSync } from '../world/etcd-service';
import { hostnameOf, isControlPlane, Node } from '../world/state';
import { World } from '../world/world';
import { Command, RpcFailure, table } from './call';
import { memberIdText } from './etcd';
import { NETWORK_RESOURCES } from './network';

export interface ResourceType {
  type: string;
  namespace: string;
  aliases?: string[];
  annotations?: Record<string, number>;
  /** By ID. */
  specs(world: World, node: Node): Record<string, unknown>;
}

/** An estimate of the partitions before EPHEMERAL. */
const PARTITIONS_GIB = 2.2;
export const CREATED = '2026-01-01T00:00:00Z';

export const hasEtcdService = (node: Node): boolean => isControlPlane(node) && Boolean(node.up.cri);

function machineStatus(world: World, node: Node) {
  const { up, config } = node;
  const unhealthy = [
    ...(hasEtcdService(node) && !etcdStatus(world, node).healthy ? ['etcd'] : []),
    ...(!up.kubelet || up.kubeletDown ? ['kubelet'] : []),
    ...(waitingExtension(world, node) ? [`ext-${waitingExtension(world, node)}`] : []),
  ];
  const reasons = {
    time: !isInSync(world, node) && 'time is not synced',
    services: unhealthy.length > 0 && `service(s) not healthy: ${unhealthy.join(',')}`,
    staticPods: isControlPlane(node) && up.booted && !up.apiServer && 'kube-apiserver not ready',
    nodeReady: up.booted && !up.ready && `node "${hostnameOf(node)}" is not ready`,
  };
  const unmetConditions = Object.entries(config ? reasons : {}).flatMap(([name, reason]) =>
    reason ? [{ name, reason }] : [],
  );
  const stage = config ? (up.booted ? 'running' : 'booting') : 'maintenance';
  return { machine: { stage, status: { ready: unmetConditions.length === 0, unmetConditions } } };
}

function extensions({ state }: World, { running }: Node) {
  const id = running?.schematic;
  const others = (state.schematics[id ?? ''] ?? []).map((name) => ({ name: name.replace(/.*\//, ''), version: '1' }));
  const all = [...others, ...(id ? [{ name: 'schematic', version: id }] : [])];
  return Object.fromEntries(all.map((metadata, index) => [index, { image: `${index}.sqsh`, metadata }]));
}

/** Those that discovery knows. The real service also remembers a silent node for 30 minutes. */
function members({ nodes }: World, { config }: Node) {
  const found = nodes.filter((each) => each.up.api && each.config && each.config.talosCa === config?.talosCa);
  const specOf = (node: Node) => ({
    ...{ nodeId: sha256(node.uuid).slice(0, 43), addresses: node.addresses, hostname: hostnameOf(node) },
    machineType: isControlPlane(node) ? 'controlplane' : 'worker',
    operatingSystem: `Talos (${node.running?.version})`,
    ...(isControlPlane(node) && { controlPlane: { port: 6443 } }),
  });
  return Object.fromEntries(found.map((node) => [hostnameOf(node), specOf(node)]));
}

function services(world: World, node: Node) {
  if (!hasEtcdService(node)) return {};
  // Talos has this resource only while the service runs.
  const { state, healthy } = etcdStatus(world, node);
  return state === 'Running' ? { etcd: { running: true, healthy, unknown: false } } : {};
}

export const RESOURCES: ResourceType[] = [
  ...NETWORK_RESOURCES,
  {
    ...{ type: 'Versions.runtime.talos.dev', namespace: 'runtime' },
    specs: (_, { running }) => ({ version: { name: 'Talos', version: running?.version } }),
  },
  { type: 'MachineStatuses.runtime.talos.dev', namespace: 'runtime', specs: machineStatus },
  { type: 'ExtensionStatuses.runtime.talos.dev', namespace: 'runtime', aliases: ['extensions'], specs: extensions },
  { type: 'Members.cluster.talos.dev', namespace: 'cluster', specs: members },
  { type: 'Services.v1alpha1.talos.dev', namespace: 'runtime', specs: services },
  {
    ...{ type: 'EtcdMembers.etcd.talos.dev', namespace: 'etcd' },
    specs: (world, { up, memberId = 0 }) =>
      up.etcd && world.hasQuorum() ? { local: { memberID: memberIdText(memberId) } } : {},
  },
  {
    ...{ type: 'HostnameStatuses.net.talos.dev', namespace: 'network', aliases: ['hostname'] },
    specs: (_, node) => ({ hostname: { hostname: hostnameOf(node), domainname: '' } }),
  },
  {
    ...{ type: 'MachineConfigs.config.talos.dev', namespace: 'config', aliases: ['mc'] },
    annotations: { 'talos.dev/yaml-spec': 1 },
    specs: (_, { config, staged = config }) => (config ? { persistent: staged?.text, v1alpha1: config.text } : {}),
  },
  {
    ...{ type: 'SystemInformations.hardware.talos.dev', namespace: 'hardware' },
    specs: (_, { uuid }) => ({ systeminformation: { uuid } }),
  },
  {
    ...{ type: 'SecurityStates.talos.dev', namespace: 'runtime' },
    specs: (_, { running }) => ({ securitystate: { secureBoot: Boolean(running?.secureBoot) } }),
  },
  {
    ...{ type: 'VolumeStatuses.block.talos.dev', namespace: 'runtime' },
    specs: (_, node) => ({
      EPHEMERAL: {
        size: Math.round(((node.seenDisks[systemDisk(node) ?? ''] ?? 0) - PARTITIONS_GIB) * 2 ** 30),
        ...(node.config?.needsTpm && { encryptionProvider: 'luks2' }),
      },
    }),
  },
];

/** A type goes by its name in lower case, whole or without the domain, and by its singular. */
export function namesOf({ type, aliases = [] }: ResourceType): string[] {
  const plural = type.toLowerCase().replace(/\..*/, '');
  return [type.toLowerCase(), plural, plural.replace(/(?<=status)es$|s$/, ''), ...aliases];
}

export const noSuchResource = ({ type, namespace }: Pick<ResourceType, 'type' | 'namespace'>, id: string) =>
  new RpcFailure('NotFound', `resource ${type}(${namespace}/${id}@undefined) doesn't exist`);

export const get: Command = ({ world, node, target, words: [name = '', id], flags }) => {
  const found = RESOURCES.find((each) => namesOf(each).includes(name.toLowerCase()));
  if (!found) throw new Error(`the simulator does not know the resource ${name}`);
  const { type, namespace, annotations } = found;
  const specs = Object.entries(found.specs(world, node)).filter(([each]) => each === (id ?? each));
  if (id && !specs.length) throw noSuchResource(found, id);
  // A real table has more columns, which differ by type.
  const rows = specs.map(([each]) => [target.node, namespace, type, each, 1]);
  if (!flags.output) return table([['NODE', 'NAMESPACE', 'TYPE', 'ID', 'VERSION'], ...rows]);
  if (flags.output !== 'json') throw new Error(`the simulator does not know the output ${flags.output}`);
  const common = { namespace, type, version: 1, owner: null, phase: 'running', created: CREATED, updated: CREATED };
  const objects = specs.map(([each, spec]) => ({
    // The metadata passes through YAML, where an ID such as an extension's is a number.
    metadata: { ...common, annotations, id: /^\d+$/.test(each) ? Number(each) : each },
    node: target.node,
    spec,
  }));
  return objects.map((object) => `${JSON.stringify(JSON.parse(canonical(object)), null, 4)}\n`).join('');
};
