// Where the new nodes go in the network, and how they reach the Kubernetes API.
import { parseAddress } from '../../spec/props/network';
import { isControlPlane } from '../../spec/types';
import { at, isTrue, itemsOf, Mapping, nameOf, unique } from '../../util/data';
import { addressPlus, placeIn, rangeOf } from '../../util/ip';
import { documentsOf, endpointHostOf, endpointOf, FoundNode, FoundNodes, Subnet, subnetsOf } from './found';
import { Group } from './groups';

/** The addresses that Talos itself moves between the control planes. That of kube-vip or a balancer is none. */
export function vipsOf(config: Mapping): string[] {
  const links = itemsOf(at(config, 'machine.network.interfaces')).flatMap((link) => [
    link,
    ...itemsOf(at(link, 'vlans')),
  ]);
  const vips = [
    ...links.map((link) => at(link, 'vip.ip')),
    ...documentsOf(config, 'Layer2VIPConfig').map(({ name }) => name),
  ];
  return vips.flatMap((vip) => parseAddress(nameOf(vip)) ?? []);
}

const usesDiscoveryService = (config: Mapping): boolean =>
  documentsOf(config, 'DiscoveryServiceConfig').length > 0 ||
  (isTrue(at(config, 'cluster.discovery.enabled')) &&
    !isTrue(at(config, 'cluster.discovery.registries.service.disabled')));

export interface Endpoint {
  readonly vip?: string;
  /** None if the library's default will do: the VIP, else the first new control plane. */
  readonly endpoint?: string;
  /** The old node whose own address the cluster's endpoint is. */
  readonly holder?: FoundNode;
}

export function endpointFor(nodes: FoundNodes): Endpoint {
  const [{ config }] = nodes;
  const [url, host] = [endpointOf(config), endpointHostOf(config)];
  const vips = unique(nodes.filter(isControlPlane).flatMap((node) => vipsOf(node.config))).filter((vip) =>
    subnetsOf(nodes[0]).some(({ cidr }) => placeIn(rangeOf(cidr), vip) === 'host'),
  );
  const vip = vips.find((each) => each === host) ?? vips[0];
  const holder = nodes.find((node) => subnetsOf(node).some(({ address }) => address === host));
  // A control plane finds the etcd to join through the discovery service, or else through its endpoint.
  const isDefault = holder ? vip !== undefined || usesDiscoveryService(config) : vip === host && /:6443\/?$/.test(url);
  return { vip, endpoint: isDefault ? undefined : url, holder };
}

const LEAST_CONTROL_PLANES = 3;

/** By group, the static addresses that its nodes would take in one network. */
export type Runs = Map<string, string[]>;

/**
 * Gives each group as many free addresses in a row as it has old nodes. The control planes start at `first`. Returns
 * what is wrong with `first`, if they cannot.
 */
export function runsFrom(first: string, { cidr, gateway }: Subnet, nodes: FoundNodes, groups: Group[]): Runs | string {
  const [{ config }] = nodes;
  const network = rangeOf(cidr);
  const owners = new Map<string | undefined, string>([
    [endpointHostOf(config), 'the endpoint'],
    [gateway, 'the gateway'],
    ...nodes.flatMap((node) => vipsOf(node.config).map((vip) => [vip, 'the VIP'] as const)),
    ...nodes.flatMap((node) => subnetsOf(node).map(({ address }) => [address, node.name] as const)),
  ]);
  const runs: Runs = new Map();
  for (let offset = 0, next = groups[0]; next; next = groups[runs.size]) {
    const size = Math.max(next.nodes.length, runs.size === 0 ? LEAST_CONTROL_PLANES : 0);
    const run = Array.from({ length: size }, (_, index) => addressPlus(first, offset + index) ?? first);
    if (run.some((address) => placeIn(network, address) !== 'host')) {
      return `leaves no room for the new nodes in ${cidr}`;
    }
    const taken = run.find((address) => owners.has(address));
    if (taken && runs.size === 0) {
      return `starts the addresses of ${size} control planes, and ${taken} is that of ${owners.get(taken)}`;
    }
    if (!taken) runs.set(next.id, run);
    offset += taken ? 1 : size;
  }
  return runs;
}
