import { wasDropped } from '../../schema/rule';
import { nearest } from '../../util/nearest';
import { joinPath, Problem } from '../../util/problem';
import { LONGEST_NAME } from '../props/names';
import { MAX_VM_ID } from '../props/proxmox';
import { ClusterSpec, GroupSpec, NodeSpec } from '../types';
import { devicesInDoubt, devicesOf, sizeInDoubt } from './sources';

// What follows from slots, and what refers to one.

function checkRoom(
  { path, options, nodes }: GroupSpec,
  key: 'firstVmId' | 'firstMacAddress',
  fits: (node: NodeSpec) => boolean,
): Problem[] {
  const fitting = options[key] === undefined ? nodes.length : nodes.filter(fits).length;
  if (fitting === nodes.length) return [];
  const reason = `leaves room for ${fitting} of ${nodes.length} nodes`;
  return [{ code: 'no-room', path: joinPath(path, key), value: options[key], reason, fix: 'start lower' }];
}

function checkOverrides(group: GroupSpec): Problem[] {
  const slots = new Set(group.nodes.map(({ slot }) => String(slot)));
  return Object.keys(group.options.overrides ?? {})
    .filter((slot) => !slots.has(slot))
    .map((slot) => ({
      code: 'ignored-prop',
      path: joinPath(group.path, 'overrides'),
      value: slot,
      reason: 'is not a slot that is in use',
      fix: 'remove the override, or add the slot to count or slots',
    }));
}

function checkNameLength(cluster: ClusterSpec, { path, options, nodes }: GroupSpec): Problem[] {
  const long = nodes.find(({ name }) => name.length > LONGEST_NAME);
  if (!long || wasDropped(options, 'nameFormat') || wasDropped(cluster.options, 'clusterName')) return [];
  return [
    {
      code: 'invalid-name',
      path: options.nameFormat === undefined ? path : joinPath(path, 'nameFormat'),
      value: long.name,
      reason: `is a node name of more than ${LONGEST_NAME} characters`,
      fix: "shorten the cluster's name or the group's ID, or set a shorter nameFormat",
    },
  ];
}

function checkNicNames({ path, options, layers, extraNics }: NodeSpec): Problem[] {
  if (!options.nicAddresses || devicesInDoubt(layers, 'extraNics')) return [];
  const names = extraNics.map(({ name }) => name);
  return Object.keys(options.nicAddresses)
    .filter((name) => !names.includes(name))
    .map((value) => {
      const near = nearest(value, names);
      const fix = near ? `did you mean ${near}?` : 'add the NIC to extraNics, or remove the address';
      return { code: 'ignored-prop', path: joinPath(path, 'nicAddresses'), value, reason: 'is not in extraNics', fix };
    });
}

/** On the cluster, a NIC's `firstAddress` may be for other groups. */
function checkFirstNicAddresses({ options, nodes }: GroupSpec): Problem[] {
  if (!options.nodes) return [];
  return nodes.flatMap(({ layers }) =>
    [...devicesOf(layers.slice(1), 'extraNics').values()]
      .filter(({ value }) => value.firstAddress !== undefined)
      .map(({ path, value }) => ({
        code: 'ignored-prop',
        path: joinPath(path, 'firstAddress'),
        value: value.firstAddress,
        reason: 'has no effect on named nodes, which have no slot',
        fix: 'give each node its own in nicAddresses',
      })),
  );
}

export function checkNumbering(cluster: ClusterSpec, group: GroupSpec): Problem[] {
  const always = [
    ...checkNameLength(cluster, group),
    ...group.nodes.flatMap(checkNicNames),
    ...checkFirstNicAddresses(group),
  ];
  if (sizeInDoubt(group)) return always;
  // A carry into the first byte makes a multicast address.
  const firstByte = group.options.firstMacAddress?.slice(0, 2) ?? '';
  const macFits = ({ options, macAddress }: NodeSpec) => !!options.macAddress || macAddress.value.startsWith(firstByte);
  return [
    ...always,
    ...checkOverrides(group),
    ...checkRoom(group, 'firstVmId', ({ vmId }) => vmId.value <= MAX_VM_ID),
    ...checkRoom(group, 'firstMacAddress', macFits),
  ];
}
