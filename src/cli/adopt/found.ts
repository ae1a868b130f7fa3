// What `adopt --talosconfig` learns of a cluster that was made elsewhere. All else in this folder works from it.
import { NodeRole } from '../../model/enums';
import { parse } from '../../patches/parse';
import { at, isMapping, isSet, itemsOf, Mapping, nameOf } from '../../util/data';
import { familyOf } from '../../util/ip';

/** A node's place in one network. */
export interface Subnet {
  readonly address: string;
  /** The network, such as `192.0.2.0/24`. */
  readonly cidr: string;
  readonly gateway?: string;
}

/** The link on which a node has its address. */
export interface Link extends Omit<Subnet, 'address'> {
  /** By DHCP for IPv4, the only kind that new nodes can ask. */
  readonly isLeased: boolean;
  /** Its address of the other family, unless a router gave it. */
  readonly second?: Subnet;
  readonly mtu?: number;
  /** Only those that come from outside the config and DHCP, as from cloud-init. */
  readonly nameservers: string[];
  readonly macAddress: string;
  /** Set if Talos tags the frames itself. */
  readonly vlanId?: number;
}

export interface FoundVm {
  readonly id: number;
  readonly name: string;
  readonly host: string;
  readonly tags: string[];
  /** As Proxmox reports it, such as `net0: virtio=…,bridge=vmbr0`. */
  readonly options: Record<string, string>;
}

export interface FoundNode {
  /** The name of its Node in Kubernetes. */
  readonly name: string;
  readonly role: NodeRole;
  readonly address: string;
  /** Its machine config, as text and as a tree. Both hold secrets. */
  readonly text: string;
  readonly config: Mapping;
  readonly talosVersion: string;
  /** Without `v`. */
  readonly kubernetesVersion: string;
  /** As the node names them, without `siderolabs/`. */
  readonly extensions: string[];
  readonly secureBoot: boolean;
  readonly link: Link;
  /** None for a machine that is not in this Proxmox cluster. */
  readonly vm?: FoundVm;
}

/** The first is a control plane. */
export type FoundNodes = [FoundNode, ...FoundNode[]];

/** The main document's own keys, and each other document under `Kind` or `Kind/name`. */
export function treeOf(text: string): Mapping {
  const entries = parse(text)
    .filter(isMapping)
    .flatMap((document): [string, unknown][] => {
      const { apiVersion, kind, name, ...fields } = document;
      if (!isSet(kind)) return Object.entries(document);
      return [[[kind, name].filter(isSet).join('/'), fields]];
    });
  return Object.fromEntries(entries);
}

/** A key of such a tree, as a kind and a name. The main document's keys start in lower case. */
export function documentOf(key: string): { kind: string; name?: string } | undefined {
  const [, kind, name] = /^([A-Z]\w*)(?:\/(.*))?$/s.exec(key) ?? [];
  return kind === undefined ? undefined : { kind, name };
}

export const documentsOf = (config: Mapping, kind: string): Mapping[] =>
  Object.entries(config).flatMap(([key, fields]) => {
    const document = documentOf(key);
    return document?.kind === kind && isMapping(fields) ? [{ ...fields, name: document.name }] : [];
  });

/** The first of these that is set. Talos 1.14 moved many settings into documents of their own. */
export const eitherOf = (config: Mapping, ...paths: string[]): unknown =>
  paths.map((path) => at(config, path)).find(isSet);

export const textsOf = (list: unknown): string[] => itemsOf(list).map(nameOf);

export const rangesOf = (config: Mapping, key: 'podSubnets' | 'serviceSubnets'): string[] =>
  textsOf(eitherOf(config, `KubeNetworkConfig.${key}`, `cluster.network.${key}`));

/** Where the node has the addresses that Kubernetes uses. The first is the one at which it is reached. */
export function subnetsOf({ address, config, link: { cidr, gateway, second } }: FoundNode): [Subnet, ...Subnet[]] {
  const isUsed = second && rangesOf(config, 'serviceSubnets').map(familyOf).includes(familyOf(second.cidr));
  return [{ address, cidr, gateway }, ...(isUsed ? [second] : [])];
}

export const endpointOf = (config: Mapping): string =>
  nameOf(eitherOf(config, 'KubeClusterConfig.endpoint', 'cluster.controlPlane.endpoint'));

/** The endpoint's address or name. */
export const endpointHostOf = (config: Mapping): string =>
  URL.canParse(endpointOf(config)) ? new URL(endpointOf(config)).hostname.replace(/[[\]]/g, '') : '';

export const clusterNameOf = (config: Mapping): string =>
  nameOf(eitherOf(config, 'KubeClusterConfig.clusterName', 'cluster.clusterName'));

/** The contract whose shape the config has. v1.13 has that of v1.12, and v1.12 takes the fields of older ones. */
export const contractOf = (config: Mapping): string => (isSet(config.KubeClusterConfig) ? 'v1.14' : 'v1.12');

/** A setting or a device that the new nodes do not get. It never holds a value, since any may be a secret. */
export interface LeftOut {
  readonly what: string;
  readonly node: string;
  readonly why: string;
}
