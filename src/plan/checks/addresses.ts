import { IsToken, Problem } from '../problem';
import { GroupPlan, NodePlan } from '../types';
import { addressOverlaps, InnerRange } from './cluster-ranges';
import { Link, linksOf } from './links';
import { misplacement, placeIn, Range, rangeOf } from './ranges';
import { sizeInDoubt } from './sources';

/** The nodes that count their address from one `first…` value, in one network. */
interface Run {
  readonly path: string;
  readonly first: string;
  readonly range?: Range;
  total: number;
  fitting: number;
}

function missing(node: NodePlan, { ownPath, first }: Link): Problem {
  const reason = 'is missing, and the network needs an address for each node';
  return node.slot === undefined
    ? { code: 'missing-prop', path: ownPath, reason, fix: "add this node's address" }
    : { code: 'missing-prop', path: first.path, reason, fix: 'add it, or give each node its own in overrides' };
}

function runProblems({ path, first, range, total, fitting }: Run, sizeIsKnown: boolean): Problem[] {
  if (fitting === total) return [];
  const place = range ? placeIn(range, first) : 'host';
  if (range && place !== 'host') return [{ ...misplacement(range, place), path, value: first }];
  const reason = `leaves room for ${fitting} of ${total} nodes${range ? ` in ${range.cidr}` : ''}`;
  return sizeIsKnown ? [{ code: 'no-room', path, value: first, reason, fix: 'start lower' }] : [];
}

/** That each node has the addresses that its networks need, no other, and each in its place. */
export function checkAddresses(group: GroupPlan, inner: InnerRange[], isToken: IsToken): Problem[] {
  const problems: Problem[] = [];
  const ranges = new Map<string, Range>();
  const runs = new Map<string, Run>();

  function check(node: NodePlan, link: Link): void {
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
    if (!range) problems.push(...addressOverlaps(inner, written));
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
