// Sorts the old nodes' settings into those of the cluster, of a host, of the control planes and of a worker group.
import { isControlPlane } from '../../spec/types';
import { groupBy, nameOf, unique } from '../../util/data';
import { FoundNode, LeftOut } from './found';
import { isAt, leftOut, NodeSettings, Setting } from './settings';

/** Old nodes that one group of the program replaces. */
export interface Group {
  readonly id: string;
  readonly nodes: [FoundNode, ...FoundNode[]];
  readonly settings: Setting[];
  readonly encryptsDisks: boolean;
}

export interface Groups {
  readonly shared: Setting[];
  readonly labelsByHost: Record<string, Record<string, string>>;
  /** The control planes come first. */
  readonly groups: Group[];
  readonly leftOut: LeftOut[];
}

const keyOf = (setting: Setting): string => JSON.stringify(setting);
const has = ({ kept }: NodeSettings, setting: Setting): boolean => kept.some((each) => keyOf(each) === keyOf(setting));
const isLabel = (setting: Setting): boolean => isAt(setting, 'machine.nodeLabels KubeNodeConfig.labels');
const labelOf = ({ path }: Setting): string => path.at(-1) ?? '';

/** Labels, such as a zone, that differ between hosts and not on one. Volumes of Proxmox's CSI plugin follow them. */
function hostLabels(all: NodeSettings[]): Groups['labelsByHost'] {
  const labels = all.flatMap(({ node: { vm }, kept }) =>
    kept
      .filter((setting) => isLabel(setting) && !setting.deletes)
      .map((setting) => ({ host: vm?.host ?? '', key: labelOf(setting), value: nameOf(setting.value) })),
  );
  const byHost = [...groupBy(labels, ({ key }) => key).values()].filter((uses) => {
    const count = (parts: (use: (typeof uses)[0]) => string) => unique(uses.map(parts)).length;
    const isPlace = uses.every(({ host, key, value }) => host && (key.startsWith('topology.') || value === host));
    return (
      isPlace &&
      count((use) => use.value) > 1 &&
      count((use) => `${use.host} ${use.value}`) === count((use) => use.host)
    );
  });
  const hosts = [...groupBy(byHost.flat(), ({ host }) => host)];
  return Object.fromEntries(
    hosts.map(([host, uses]) => [host, Object.fromEntries(uses.map((it) => [it.key, it.value]))]),
  );
}

/** Any control plane applies these to the whole cluster, so one that has them is enough. */
const isClusterWide = ({ path: [first = ''] }: Setting): boolean => /^(cluster$|Kube(?!Node|let))/.test(first);

function ofControlPlanes(members: NodeSettings[]): Setting[] {
  const byPlace = groupBy(
    members.flatMap(({ kept }) => kept),
    ({ path }) => JSON.stringify(path),
  );
  return [...byPlace.values()]
    .map(([first]) => first)
    .filter((setting) => isClusterWide(setting) || members.every((member) => has(member, setting)));
}

/** With no old worker to compare with, these are taken to be meant for every node. */
const FOR_ANY_NODE = `machine.kubelet machine.network machine.time machine.registries machine.sysctls machine.kernel
  machine.env machine.files machine.features.kubePrism machine.features.hostDNS cluster.network.dnsDomain
  cluster.discovery cluster.externalCloudProvider KubeletConfig KubePrismConfig KubeNetworkConfig ResolverConfig
  TimeSyncConfig RegistryMirrorConfig RegistryAuthConfig RegistryTLSConfig TrustedRootsConfig ExtensionServiceConfig`;

export function groupsOf(found: NodeSettings[]): Groups {
  const labelsByHost = hostLabels(found);
  const ofHosts = Object.values(labelsByHost).flatMap(Object.keys);
  const all = found.map((each) => ({
    ...each,
    kept: each.kept.filter((setting) => !(isLabel(setting) && ofHosts.includes(labelOf(setting)))),
  }));
  const members = all.filter(({ node }) => isControlPlane(node));
  const workers = all.filter(({ node }) => !isControlPlane(node));
  const ofMembers = ofControlPlanes(members);
  const shared = ofMembers.filter((setting) =>
    workers.length > 0 ? workers.every((worker) => has(worker, setting)) : isAt(setting, FOR_ANY_NODE),
  );
  const group = (id: string, nodes: NodeSettings[], settings: Setting[]): Group => ({
    id,
    nodes: nodes.map(({ node }) => node) as Group['nodes'],
    settings: settings.filter((setting) => !shared.map(keyOf).includes(keyOf(setting))),
    encryptsDisks: nodes.some(({ encryptsDisks }) => encryptsDisks),
  });
  // Workers that differ in anything get groups of their own, so that none of their settings is lost.
  const alike = groupBy(workers, ({ node, kept }) => [...kept.map(keyOf), ...node.extensions].sort().join());
  const differing = members.flatMap(({ node, kept }) =>
    kept
      .filter((setting) => !ofMembers.map(keyOf).includes(keyOf(setting)))
      .map((setting) => leftOut(setting, node, 'The old control planes differ in these')),
  );
  return {
    shared,
    labelsByHost,
    groups: [
      group('cp', members, ofMembers),
      ...[...alike.values()].map((nodes, i) => group(i > 0 ? `apps${i + 1}` : 'apps', nodes, nodes[0].kept)),
    ],
    leftOut: [...all.flatMap((each) => each.leftOut), ...differing],
  };
}
