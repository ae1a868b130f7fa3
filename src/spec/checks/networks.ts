import { wasDropped } from '../../schema/rule';
import { familyOf, Place, placeIn, Range, rangeOf } from '../../util/ip';
import { At, joinPath, Problem } from '../../util/problem';
import { isToken } from '../../util/tokens';
import { devicesOf, pathOf } from '../layers';
import { ClusterSpec, GroupSpec, NodeSpec } from '../types';
import { InnerRange, rangeOverlaps } from './cluster-ranges';
import { devicesInDoubt, networkInDoubt } from './in-doubt';

/** One place for an address of a node: a family of its first NIC, or a further NIC. */
export interface Link {
  readonly address?: At<string>;
  /** Where the node would state its own. */
  readonly ownPath: string;
  /** Where a counted node's address starts. */
  readonly first: At<string | undefined>;
  readonly cidr?: string;
  readonly gateway?: string;
  /** Why the link takes no address, if it does not. */
  readonly unused?: { readonly reason: string; readonly fix: string };
  /** The user gave an address, but it was refused. */
  readonly lost: boolean;
}

const UNUSED = {
  dhcp: {
    reason: 'has no effect under Network.dhcp(), the default',
    fix: 'set network to Network.staticIp() or Network.dhcpReserved(), or remove it',
  },
  notStatic: { reason: 'has no effect under DHCP', fix: 'set network to Network.staticIp({ ipv6Cidr }), or remove it' },
  noCidr: { reason: 'has no effect, as the network has no cidr', fix: 'add cidr to the network, or remove it' },
  noIpv6Cidr: {
    reason: 'has no effect, as the network has no ipv6Cidr',
    fix: 'add ipv6Cidr to the network, or remove it',
  },
  nic: { reason: 'has no effect, as the NIC has no cidr', fix: 'add cidr to the NIC in extraNics, or remove it' },
};

const FAMILIES = [
  { own: 'address', first: 'firstAddress', cidr: 'cidr', gateway: 'gateway' },
  { own: 'ipv6Address', first: 'firstIpv6Address', cidr: 'ipv6Cidr', gateway: 'ipv6Gateway' },
] as const;

function whyUnused({ addressing, cidr, ipv6Cidr }: NodeSpec, family: 'cidr' | 'ipv6Cidr'): Link['unused'] {
  if (family === 'ipv6Cidr')
    return ipv6Cidr ? undefined : addressing === 'staticIp' ? UNUSED.noIpv6Cidr : UNUSED.notStatic;
  if (addressing === 'dhcp') return UNUSED.dhcp;
  return addressing === 'staticIp' && !cidr ? UNUSED.noCidr : undefined;
}

function firstNicLinks(group: GroupSpec, node: NodeSpec): Link[] {
  // A refused address may have been meant for either family.
  const lost =
    wasDropped(node.options, 'address', 'ipv6Address') ||
    wasDropped(group.options, 'firstAddress', 'firstIpv6Address', 'overrides', 'nodes') ||
    wasDropped(group.options.overrides);
  return FAMILIES.flatMap(({ own, first, cidr, gateway }) => {
    const unused = whyUnused(node, cidr);
    if (unused && !node[own]) return [];
    if (node[cidr] ? networkInDoubt(node, cidr) : networkInDoubt(node, 'cidr', 'ipv6Cidr')) return [];
    return {
      address: node[own],
      ownPath: joinPath(node.path, own),
      first: { path: joinPath(group.path, first), value: group.options[first] },
      cidr: node[cidr],
      gateway: node[gateway],
      unused,
      lost,
    };
  });
}

function extraNicLinks(node: NodeSpec): Link[] {
  if (node.extraNics.length === 0) return [];
  const written = devicesOf(node.layers, 'extraNics');
  const lost =
    devicesInDoubt(node.layers, 'extraNics') ||
    wasDropped(node.options, 'nicAddresses') ||
    wasDropped(node.options.nicAddresses) ||
    Object.keys(node.options.nicAddresses ?? {}).some((name) => !written.has(name));
  return node.extraNics.flatMap(({ name, cidr, address }) => {
    const nic = written.get(name);
    if (!nic || wasDropped(nic.value, 'cidr')) return [];
    // On a named node or its group, a `firstAddress` is reported as having no effect.
    const misplaced = nic.value.firstAddress !== undefined && !nic.path.startsWith('extraNics.');
    return {
      address,
      ownPath: joinPath(node.path, 'nicAddresses', name),
      first: { path: joinPath(nic.path, 'firstAddress'), value: nic.value.firstAddress },
      cidr,
      unused: cidr ? undefined : UNUSED.nic,
      lost: lost || wasDropped(nic.value, 'firstAddress') || misplaced,
    };
  });
}

/** Leaves out the links whose network was refused. */
export const linksOf = (group: GroupSpec, node: NodeSpec): Link[] => [
  ...firstNicLinks(group, node),
  ...extraNicLinks(node),
];

const LINK_LOCAL = /^(169\.254\.|fe[89ab][0-9a-f]:)/;
const LEAST_IPV6_MTU = 1280;

/** The part of a problem that says why no host can have an address. */
export const misplacement = ({ text }: Range, place: Place): Omit<Problem, 'path'> =>
  place === 'outside'
    ? { code: 'outside-network', reason: `is outside ${text}`, fix: 'use an address in that network' }
    : { code: 'outside-network', reason: `is the ${place} address of ${text}`, fix: 'use a host address' };

function checkGateway(path: string, gateway: string, cidr: string): Problem[] {
  const range = rangeOf(cidr);
  const place = placeIn(range, gateway);
  // A /32 or /128 reaches its gateway on the link, and IPv6 reserves a network's first address for routers.
  const isFine =
    place === 'host' || range.hostBits === 0 || LINK_LOCAL.test(gateway) || (place === 'network' && range.family === 6);
  return isFine ? [] : [{ ...misplacement(range, place), path, value: gateway }];
}

function checkFamilies(cluster: ClusterSpec, node: NodeSpec): Problem[] {
  const [value, other] = [node.cidr, node.ipv6Cidr].filter((cidr) => cidr !== undefined);
  if (node.addressing !== 'staticIp' || value === undefined || other !== undefined) return [];
  if (networkInDoubt(node, 'cidr', 'ipv6Cidr') || wasDropped(cluster.options, 'podCidrs', 'serviceCidrs')) return [];
  const family = familyOf(value);
  if (cluster.serviceCidrs.some((cidr) => familyOf(cidr) === family)) return [];
  return [
    {
      code: 'conflicting-props',
      path: joinPath(pathOf(node.layers, 'network'), family === 4 ? 'cidr' : 'ipv6Cidr'),
      value,
      reason: `gives nodes only IPv${family}, and the cluster has no IPv${family} service range`,
      fix: `add IPv${family} ranges to podCidrs and serviceCidrs, or give the nodes both families`,
    },
  ];
}

/** A node's networks, apart from its own addresses in them. */
export function checkNetworks(cluster: ClusterSpec, node: NodeSpec, inner: InnerRange[]): Problem[] {
  const problems = checkFamilies(cluster, node);
  const path = pathOf(node.layers, 'network');
  for (const [cidrKey, gatewayKey] of [['cidr', 'gateway'] as const, ['ipv6Cidr', 'ipv6Gateway'] as const]) {
    const [cidr, gateway] = [node[cidrKey], node[gatewayKey]];
    if (cidr === undefined) continue;
    problems.push(...rangeOverlaps(inner, { path: joinPath(path, cidrKey), value: cidr }));
    if (gateway && !isToken(gateway)) problems.push(...checkGateway(joinPath(path, gatewayKey), gateway, cidr));
  }
  const { mtu } = node;
  if (node.ipv6Cidr && mtu !== undefined && !isToken(mtu) && mtu > 1 && mtu < LEAST_IPV6_MTU) {
    const [reason, fix] = ['is too small for IPv6', `use ${LEAST_IPV6_MTU} or more`];
    problems.push({ code: 'conflicting-props', path: pathOf(node.layers, 'mtu'), value: mtu, reason, fix });
  }
  for (const nic of devicesOf(node.layers, 'extraNics').values()) {
    const value = nic.value.cidr;
    if (value) problems.push(...rangeOverlaps(inner, { path: joinPath(nic.path, 'cidr'), value }));
  }
  return problems;
}
