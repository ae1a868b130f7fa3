import { wasDropped } from '../input/dropped';
import { familyOf } from '../ip';
import { pathOf } from '../layers';
import { IsToken, joinPath, Problem } from '../problem';
import { ClusterPlan, NodePlan } from '../types';
import { InnerRange, networkOverlaps } from './cluster-ranges';
import { misplacement, placeIn, rangeOf } from './ranges';
import { devicesOf, networkInDoubt } from './sources';

const LINK_LOCAL = /^(169\.254\.|fe[89ab][0-9a-f]:)/;
const LEAST_IPV6_MTU = 1280;

function checkGateway(path: string, gateway: string, cidr: string): Problem[] {
  const range = rangeOf(cidr);
  const place = placeIn(range, gateway);
  // A lone address reaches its gateway on the link, and IPv6 gives a network's first address to its routers.
  const isFine =
    place === 'host' || range.hostBits === 0 || LINK_LOCAL.test(gateway) || (place === 'network' && range.family === 6);
  return isFine ? [] : [{ ...misplacement(range, place), path, value: gateway }];
}

function checkFamilies(cluster: ClusterPlan, node: NodePlan): Problem[] {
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
export function checkNetworks(cluster: ClusterPlan, node: NodePlan, inner: InnerRange[], isToken: IsToken): Problem[] {
  const problems = checkFamilies(cluster, node);
  const path = pathOf(node.layers, 'network');
  for (const [cidrKey, gatewayKey] of [['cidr', 'gateway'] as const, ['ipv6Cidr', 'ipv6Gateway'] as const]) {
    const [cidr, gateway] = [node[cidrKey], node[gatewayKey]];
    if (cidr === undefined) continue;
    problems.push(...networkOverlaps(inner, { path: joinPath(path, cidrKey), value: cidr }));
    if (gateway && !isToken(gateway)) problems.push(...checkGateway(joinPath(path, gatewayKey), gateway, cidr));
  }
  const { mtu } = node;
  if (node.ipv6Cidr && mtu !== undefined && !isToken(mtu) && mtu > 1 && mtu < LEAST_IPV6_MTU) {
    const [reason, fix] = ['is too small for IPv6', `use ${LEAST_IPV6_MTU} or more`];
    problems.push({ code: 'conflicting-props', path: pathOf(node.layers, 'mtu'), value: mtu, reason, fix });
  }
  for (const nic of devicesOf(node.layers, 'extraNics').values()) {
    const value = nic.value.cidr;
    if (value) problems.push(...networkOverlaps(inner, { path: joinPath(nic.path, 'cidr'), value }));
  }
  return problems;
}
