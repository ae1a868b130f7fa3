import { NodeRole } from '../../model/enums';
import { wasDropped } from '../../schema/rule';
import { nearest } from '../../util/nearest';
import { joinPath, Problem } from '../../util/problem';
import { devicesOf } from '../layers';
import { LONGEST_NAME } from '../props/names';
import { MAX_VM_ID } from '../props/proxmox';
import { ClusterSpec, GroupSpec, NodeSpec } from '../types';
import { checkAddresses } from './addresses';
import { checkPinnedHosts } from './cluster';
import { innerRanges } from './cluster-ranges';
import { checkHardware } from './hardware';
import { devicesInDoubt, distinctNodes, sizeInDoubt } from './in-doubt';
import { checkNetworks } from './networks';

/** Whether counting up from `key` gives every node a valid value. */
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

/** Skips the cluster's layer, where a NIC's `firstAddress` may be meant for other groups. */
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

function checkNumbering(cluster: ClusterSpec, group: GroupSpec): Problem[] {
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

// A worker sets its labels with the kubelet's credentials, so the NodeRestriction admission plugin judges them.
const RESTRICTED = /(^|\.)(kubernetes|k8s)\.io\//;
const OPEN_DOMAINS = /(^|\.)(kubelet|node)\.kubernetes\.io\//;
const OPEN_LABELS = [
  /^kubernetes\.io\/(hostname|os|arch)$/,
  /^beta\.kubernetes\.io\/(os|arch|instance-type)$/,
  /^(topology|failure-domain\.beta)\.kubernetes\.io\/(zone|region)$/,
];

const isRestricted = (key: string): boolean =>
  RESTRICTED.test(key) && !OPEN_DOMAINS.test(key) && !OPEN_LABELS.some((open) => open.test(key));

function checkLabels({ role, layers }: NodeSpec): Problem[] {
  if (role !== NodeRole.WORKER) return [];
  return layers.flatMap(({ path, value }) =>
    Object.keys(value.labels ?? {})
      .filter(isRestricted)
      .map((key) => ({
        code: 'reserved-name',
        path: joinPath(path, 'labels'),
        value: key,
        reason: 'is a label that a worker may not give itself, and would block its other labels too',
        fix: 'use a domain of your own or node.kubernetes.io/, or set it with kubectl',
      })),
  );
}

/** What is checked for each group, the control plane too. */
export function checkGroup(cluster: ClusterSpec, group: GroupSpec): Problem[] {
  const inner = innerRanges(cluster);
  return [
    ...distinctNodes(group).flatMap((node) => [
      ...checkNetworks(cluster, node, inner),
      ...checkHardware(node),
      ...checkLabels(node),
    ]),
    ...checkAddresses(group, inner),
    ...checkNumbering(cluster, group),
    ...checkPinnedHosts(cluster, group),
  ];
}
