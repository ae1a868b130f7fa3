// Why new nodes could not join a cluster. Each sentence gives the cause, and the next one the way on.
import { TAGS } from '../../contract/tags';
import { API_PORT } from '../../model/defaults';
import { asLabel } from '../../spec/props/names';
import { isControlPlane } from '../../spec/types';
import { minorOf, NEWEST_TALOS_MINOR, OLDEST_TALOS_MINOR } from '../../talos/versions';
import { at, Mapping, nameOf, unique } from '../../util/data';
import { Refused } from '../context';
import { Runs } from './addresses';
import { closedPorts } from './firewall';
import { clusterNameOf, documentsOf, eitherOf, FoundNode, FoundNodes, textsOf } from './found';
import { Group } from './groups';

export function refuseAny(obstacles: string[]): void {
  if (obstacles.length > 0) throw new Refused(obstacles.map((message) => ({ code: 'cannot-adopt', message })));
}

export const OMNI =
  'Omni manages this cluster, and cannot hand it over. Make a new cluster beside it, and move the workloads.';

export const isOmniNode = (config: Mapping): boolean =>
  documentsOf(config, 'SideroLinkConfig').length > 0 ||
  textsOf(at(config, 'machine.install.extraKernelArgs')).some((arg) => arg.startsWith('siderolink.api='));

/** It shows in a control plane's config, before Kubernetes can be asked. */
export function portObstacles(config: Mapping): string[] {
  const port = Number(eitherOf(config, 'KubeAPIServerConfig.apiPort', 'cluster.controlPlane.localAPIServerPort'));
  return port && port !== API_PORT
    ? [`The API servers listen on port ${port}. Move them to ${API_PORT} first; the endpoint may keep its port.`]
    : [];
}

/** The cluster's name, with what the library does not take in one replaced. */
export const nameFor = (config: Mapping): string =>
  clusterNameOf(config)
    .match(/[a-z0-9]+([_.-][a-z0-9]+)*/gi)
    ?.join('-') ?? 'talos';

/** The library writes into all of these, or into the fields that they replace. */
const SPLIT_KINDS = ['KubeClusterConfig', 'KubeNetworkConfig', 'KubeletConfig'];

/** What shows before the secrets are read. */
export function nodeObstacles(nodes: FoundNodes): string[] {
  const those = (test: (node: FoundNode) => unknown, sentence: (names: string) => string): string[] => {
    const names = nodes.filter(test).map(({ name }) => name);
    return names.length > 0 ? [sentence(names.join(', '))] : [];
  };
  const clusterTag = TAGS.cluster.of(asLabel(nameFor(nodes[0].config)));
  const isOurs = ({ vm }: FoundNode) => vm?.tags.some((tag) => /^state-\d{14}$/.test(tag));
  const isSplit = nodes.some(({ config }) => SPLIT_KINDS.some((kind) => kind in config));
  const versions = unique(nodes.filter(isControlPlane).map((node) => node.kubernetesVersion));
  return [
    ...those(
      ({ config }) => isOmniNode(config),
      () => OMNI,
    ),
    ...those(
      ({ talosVersion }) => minorOf(talosVersion) < OLDEST_TALOS_MINOR,
      (names) =>
        `Talos is older than 1.${OLDEST_TALOS_MINOR} on ${names}. Run talosctl upgrade first, one minor at a time.`,
    ),
    ...those(
      ({ talosVersion }) => minorOf(talosVersion) > NEWEST_TALOS_MINOR,
      (names) => `Talos is newer than 1.${NEWEST_TALOS_MINOR} on ${names}. Update this library.`,
    ),
    ...those(
      (node) => versions.length > 1 && isControlPlane(node),
      (names) => `Kubernetes differs between ${names}: ${versions.join(', ')}. Finish talosctl upgrade-k8s first.`,
    ),
    ...those(
      ({ config }) => isSplit && !SPLIT_KINDS.every((kind) => kind in config),
      (names) =>
        `Some of Talos 1.14's documents are missing on ${names}. ` +
        `Give every node ${SPLIT_KINDS.join(', ')}, or give none any of them, with the tool that made the cluster.`,
    ),
    ...those(
      isOurs,
      (names) => `This library made ${names}. If its state is lost, run talos-proxmox adopt --lost-state.`,
    ),
    ...those(
      (node) => node.vm?.tags.includes(clusterTag) && !isOurs(node),
      (names) => `The tag ${clusterTag} marks the library's own VMs. Remove it from ${names} in Proxmox.`,
    ),
  ];
}

/** The Talos provider signs the admin's certificate in every plan, and reads only such a key. */
export const secretObstacles = (bundle: Mapping): string[] =>
  atob(nameOf(at(bundle, 'certs.k8s.key'))).includes('BEGIN EC PRIVATE KEY')
    ? []
    : ["The Talos provider cannot read the key of Kubernetes's CA. Run talosctl rotate-ca --talos=false first."];

/** Without `runs`, a new node may get any lease of the control planes' network. */
export function firewallObstacles(nodes: FoundNodes, groups: Group[], runs?: Runs): string[] {
  return groups.flatMap((group) => {
    const sources = runs?.get(group.id) ?? [nodes[0].link.cidr];
    const closed = nodes
      .map((node) => ({ node, ports: closedPorts(node, group, sources) }))
      .filter((it) => it.ports.length > 0);
    if (closed.length === 0) return [];
    const [names, ports] = [closed.map(({ node }) => node.name), unique(closed.flatMap(({ ports }) => ports))];
    return (
      `The firewall of ${names.join(', ')} closes ${ports.join(', ')} to new nodes at ${sources.join(', ')}. ` +
      'Add those addresses to its NetworkRuleConfig documents, with the tool that made the cluster.'
    );
  });
}
