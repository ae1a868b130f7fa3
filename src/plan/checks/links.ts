import { wasDropped } from '../input/dropped';
import { joinPath } from '../problem';
import { At, GroupPlan, NodePlan } from '../types';
import { devicesInDoubt, devicesOf, networkInDoubt } from './sources';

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

function whyUnused({ addressing, cidr, ipv6Cidr }: NodePlan, family: 'cidr' | 'ipv6Cidr'): Link['unused'] {
  if (family === 'ipv6Cidr')
    return ipv6Cidr ? undefined : addressing === 'staticIp' ? UNUSED.noIpv6Cidr : UNUSED.notStatic;
  if (addressing === 'dhcp') return UNUSED.dhcp;
  return addressing === 'staticIp' && !cidr ? UNUSED.noCidr : undefined;
}

function firstNicLinks(group: GroupPlan, node: NodePlan): Link[] {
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

function extraNicLinks(node: NodePlan): Link[] {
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

/** Without the links whose network was refused. */
export const linksOf = (group: GroupPlan, node: NodePlan): Link[] => [
  ...firstNicLinks(group, node),
  ...extraNicLinks(node),
];
