import { familyOf, urlHost } from '../ip';
import { IsToken, Problem } from '../problem';
import { ClusterPlan, GroupPlan, NodePlan } from '../types';
import { addressOverlaps, InnerRange } from './cluster-ranges';
import { misplacement, placeIn, rangeOf } from './ranges';
import { distinctNodes, networkInDoubt } from './sources';

function checkOn(node: NodePlan, vip: string, inner: InnerRange[]): Problem[] {
  if (networkInDoubt(node, 'cidr', 'ipv6Cidr')) return [];
  const at = { path: 'vip', value: vip };
  const family = familyOf(vip);
  const [cidr, gateway] = family === 4 ? [node.cidr, node.gateway] : [node.ipv6Cidr, node.ipv6Gateway];
  if (vip === gateway) return [{ code: 'duplicate', ...at, reason: "is the gateway's", fix: 'use a free address' }];
  if (cidr === undefined) {
    if (node.addressing !== 'staticIp') return addressOverlaps(inner, at);
    const reason = `is IPv${family}, and the control planes have no IPv${family} network`;
    return [{ code: 'outside-network', ...at, reason, fix: 'use a free address in their network' }];
  }
  const range = rangeOf(cidr);
  const place = placeIn(range, vip);
  // A network of one or two addresses has none to spare, so its VIP is routed.
  return place === 'host' || range.hostBits <= 1 ? [] : [{ ...misplacement(range, place), ...at }];
}

export function checkVip(
  cluster: ClusterPlan,
  controlPlane: GroupPlan,
  inner: InnerRange[],
  isToken: IsToken,
): Problem[] {
  const { vip, talosEndpoints = [] } = cluster.options;
  if (vip === undefined) return [];
  const withPort = `${urlHost(vip, familyOf(vip))}:`;
  const asEndpoint = talosEndpoints
    .filter((endpoint) => endpoint === vip || endpoint.startsWith(withPort))
    .map((value) => ({
      code: 'conflicting-props',
      path: 'talosEndpoints',
      value,
      reason: 'is the VIP, which is gone whenever etcd is down',
      fix: "list the control planes' own addresses",
    }));
  if (isToken(vip)) return asEndpoint;
  return [...distinctNodes(controlPlane).flatMap((node) => checkOn(node, vip, inner)), ...asEndpoint];
}
