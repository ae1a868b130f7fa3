import { familyOf, placeIn, Range, rangeOf, urlHost } from '../../util/ip';
import { Problem } from '../../util/problem';
import { isToken } from '../../util/tokens';
import { ClusterSpec, GroupSpec, NodeSpec } from '../types';
import { InnerRange, rangeOverlaps } from './cluster-ranges';
import { distinctNodes, networkInDoubt, sizeInDoubt } from './in-doubt';
import { Link, linksOf, misplacement } from './networks';

/** The nodes that count their address from one `first…` value, in one network. */
interface Run {
  readonly path: string;
  readonly first: string;
  readonly range?: Range;
  total: number;
  fitting: number;
}

function missing(node: NodeSpec, { ownPath, first }: Link): Problem {
  const reason = 'is missing, and the network needs an address for each node';
  return node.slot === undefined
    ? { code: 'missing-prop', path: ownPath, reason, fix: "add this node's address" }
    : { code: 'missing-prop', path: first.path, reason, fix: 'add it, or give each node its own in overrides' };
}

function runProblems({ path, first, range, total, fitting }: Run, sizeIsKnown: boolean): Problem[] {
  if (fitting === total) return [];
  const place = range ? placeIn(range, first) : 'host';
  if (range && place !== 'host') return [{ ...misplacement(range, place), path, value: first }];
  const reason = `leaves room for ${fitting} of ${total} nodes${range ? ` in ${range.text}` : ''}`;
  return sizeIsKnown ? [{ code: 'no-room', path, value: first, reason, fix: 'start lower' }] : [];
}

/** Each node must have one address for each of its networks, inside that network, and no address without one. */
export function checkAddresses(group: GroupSpec, inner: InnerRange[]): Problem[] {
  const problems: Problem[] = [];
  const ranges = new Map<string, Range>();
  const runs = new Map<string, Run>();

  function check(node: NodeSpec, link: Link): void {
    const { address, cidr, unused } = link;
    const first = node.slot === undefined || address?.path === link.ownPath ? undefined : link.first.value;
    if (address === undefined && first === undefined) {
      if (!unused && !link.lost) problems.push(missing(node, link));
      return;
    }
    const written = first === undefined ? address : { path: link.first.path, value: first };
    if (written === undefined) return;
    if (unused) problems.push({ code: 'ignored-prop', ...written, ...unused });
    if (unused || isToken(written.value)) return;

    if (cidr && !ranges.has(cidr)) ranges.set(cidr, rangeOf(cidr));
    const range = ranges.get(cidr ?? '');
    const place = address === undefined ? 'outside' : range ? placeIn(range, address.value) : 'host';
    if (!range) problems.push(...rangeOverlaps(inner, written));
    if (address && address.value === link.gateway) {
      const reason = first === undefined ? "is the gateway's" : `gives ${node.name} the gateway's ${address.value}`;
      problems.push({ code: 'duplicate', ...written, reason, fix: 'use a free address' });
    }
    if (first === undefined) {
      if (range && place !== 'host') problems.push({ ...misplacement(range, place), ...written });
      return;
    }
    const key = `${written.path} ${cidr}`;
    const run = runs.get(key) ?? { path: written.path, first, range, total: 0, fitting: 0 };
    runs.set(key, run);
    run.total += 1;
    if (place === 'host') run.fitting += 1;
  }

  for (const node of group.nodes) for (const link of linksOf(group, node)) check(node, link);
  return [...problems, ...[...runs.values()].flatMap((run) => runProblems(run, !sizeInDoubt(group)))];
}

function checkVipOn(node: NodeSpec, vip: string, inner: InnerRange[]): Problem[] {
  if (networkInDoubt(node, 'cidr', 'ipv6Cidr')) return [];
  const at = { path: 'vip', value: vip };
  const family = familyOf(vip);
  const [cidr, gateway] = family === 4 ? [node.cidr, node.gateway] : [node.ipv6Cidr, node.ipv6Gateway];
  if (vip === gateway) return [{ code: 'duplicate', ...at, reason: "is the gateway's", fix: 'use a free address' }];
  if (cidr === undefined) {
    if (node.addressing !== 'staticIp') return rangeOverlaps(inner, at);
    const reason = `is IPv${family}, and the control planes have no IPv${family} network`;
    return [{ code: 'outside-network', ...at, reason, fix: 'use a free address in their network' }];
  }
  const range = rangeOf(cidr);
  const place = placeIn(range, vip);
  // A network of one or two addresses has none to spare, so its VIP is routed.
  return place === 'host' || range.hostBits <= 1 ? [] : [{ ...misplacement(range, place), ...at }];
}

export function checkVip(cluster: ClusterSpec, controlPlane: GroupSpec, inner: InnerRange[]): Problem[] {
  const { vip, talosEndpoints = [] } = cluster.options;
  if (vip === undefined) return [];
  const withPort = `${urlHost(vip, familyOf(vip))}:`;
  const asEndpoint: Problem[] = talosEndpoints
    .filter((endpoint) => endpoint === vip || endpoint.startsWith(withPort))
    .map((value) => ({
      code: 'conflicting-props',
      path: 'talosEndpoints',
      value,
      reason: 'is the VIP, which is gone whenever etcd is down',
      fix: "list the control planes' own addresses",
    }));
  if (isToken(vip)) return asEndpoint;
  return [...distinctNodes(controlPlane).flatMap((node) => checkVipOn(node, vip, inner)), ...asEndpoint];
}
