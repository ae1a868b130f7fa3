import { NodeGroupOptions, NodeOptions } from '../../model/node-options';
import { Context, Flaw, noToken, report, Rule } from '../../schema/rule';
import { Draft, drop, struct } from '../../schema/struct';
import { integer, isRecord, list, map, string } from '../../schema/values';
import { joinPath, Problem } from '../../util/problem';
import { isToken } from '../../util/tokens';
import { ALIASES, HINTS } from './aliases';
import { machineFields } from './machine';
import { deviceName, hostname, nameFormat, nodeName, vmName } from './names';
import { address, macAddress } from './network';
import { host, hosts, vmId } from './proxmox';

/** In one stack. */
export const MAX_NODES = 2000;
const MAX_SLOT = 99_999;

export const tooManyNodes = (path: string, total: number, value?: number): Problem => ({
  code: 'too-many-nodes',
  path,
  value,
  reason: `brings the stack to ${total} nodes, and the limit is ${MAX_NODES}`,
  fix: 'use fewer nodes, or spread the clusters over several stacks',
});

const node = struct<NodeOptions>(
  {
    ...machineFields,
    host,
    hostname,
    vmName,
    address: address(4, 'ipv6Address'),
    ipv6Address: address(6, 'address'),
    nicAddresses: map(address(), deviceName),
    macAddress,
    vmId: noToken(vmId),
    rebuildRevision: noToken(string()),
  },
  { aliases: ALIASES, hints: HINTS },
);

/** Refuses a huge group before any work is done for its nodes. */
const limited =
  <T>(rule: Rule<T>): Rule<T> =>
  (value, path, context) => {
    const isCount = typeof value === 'number';
    const size = isCount
      ? value
      : Array.isArray(value)
        ? value.length
        : Object.keys(isRecord(value) ? value : {}).length;
    return size > MAX_NODES && !isToken(value)
      ? report(context, tooManyNodes(path, size, isCount ? value : undefined))
      : rule(value, path, context);
  };

const slotKey = string((text) =>
  /^\d{1,5}$/.test(text) && Number(text) > 0
    ? String(Number(text))
    : new Flaw('is not a slot', 'key each override by the number of its slot, from 1'),
);

const SIZES = ['nodes', 'slots', 'count'] as const;
const FOR_COUNTED_NODES = {
  overrides: 'move these settings into nodes',
  nameFormat: 'remove it: the keys of nodes are the names',
  firstAddress: 'give each node its address',
  firstIpv6Address: 'give each node its ipv6Address',
  firstVmId: 'give each node its vmId',
  firstMacAddress: 'give each node its macAddress',
} as const;

function oneWayToCount(draft: Draft<NodeGroupOptions>, path: string, context: Context): void {
  const [kept, ...others] = SIZES.filter((key) => draft[key] !== undefined);
  for (const key of others) {
    const [reason, fix] = [`is set together with ${kept}`, 'give only one of count, slots and nodes'];
    report(context, { code: 'conflicting-props', path: joinPath(path, key), value: draft[key], reason, fix });
    drop(draft, key);
  }
  if (kept !== 'nodes') return;
  for (const key of Object.keys(FOR_COUNTED_NODES) as (keyof typeof FOR_COUNTED_NODES)[]) {
    if (draft[key] === undefined) continue;
    report(context, {
      code: 'ignored-prop',
      path: joinPath(path, key),
      value: key === 'overrides' ? undefined : draft[key],
      reason: 'has no effect on named nodes, which have no slot',
      fix: FOR_COUNTED_NODES[key],
    });
    drop(draft, key);
  }
}

export const group = struct<NodeGroupOptions>(
  {
    ...machineFields,
    count: limited(noToken(integer(0, MAX_NODES, 'a number of nodes'))),
    slots: limited(list(noToken(integer(1, MAX_SLOT, 'a slot')), { repeats: 'refuse' })),
    nodes: limited(map(node, nodeName)),
    overrides: map(node, slotKey),
    nameFormat,
    firstAddress: noToken(address(4, 'firstIpv6Address')),
    firstIpv6Address: noToken(address(6, 'firstAddress')),
    firstVmId: noToken(vmId),
    firstMacAddress: macAddress,
    hosts,
    maxUnavailable: noToken(integer(1, MAX_NODES, 'a number of nodes')),
  },
  { aliases: ALIASES, hints: HINTS, together: oneWayToCount },
);

/** Stands in for a group that is not even an object. Its size and network are unknown, so neither is judged. */
export function lostGroup(): NodeGroupOptions {
  const draft: Draft<NodeGroupOptions> = {};
  drop(draft, 'count');
  drop(draft, 'network');
  return draft;
}

/** The prop that sets how many nodes a group has, and that number. */
export function sizeOf(options: NodeGroupOptions, byDefault: number): { key: (typeof SIZES)[number]; size: number } {
  if (options.nodes) return { key: 'nodes', size: Object.keys(options.nodes).length };
  return options.slots
    ? { key: 'slots', size: options.slots.length }
    : { key: 'count', size: options.count ?? byDefault };
}
