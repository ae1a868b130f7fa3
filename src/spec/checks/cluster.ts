import { ClusterOptions } from '../../model/cluster-options';
import { DEFAULTS } from '../../model/defaults';
import { MachineOptions } from '../../model/machine-options';
import { NodeGroupOptions } from '../../model/node-options';
import { wasDropped } from '../../schema/rule';
import { nearest } from '../../util/nearest';
import { joinPath, Problem } from '../../util/problem';
import { sizeOf } from '../props/group';
import { ClusterSpec, GroupSpec } from '../types';
import { checkVip } from './addresses';
import { checkInnerRanges, innerRanges } from './cluster-ranges';
import { sizeInDoubt } from './in-doubt';

/** Only a warning: the host may be meant for one node alone, or for a group that is added later. */
function unlisted(path: string, value: string, reason: string, hosts: Iterable<string>, otherwise: string): Problem {
  const near = nearest(value, hosts);
  const fix = near ? `did you mean ${near}? If not, ${otherwise}` : otherwise;
  return { code: 'unlisted-host', path, value, reason, fix, warning: true };
}

const groupsOf = ({ controlPlane = {}, workers = {} }: ClusterOptions) => [controlPlane, ...Object.values(workers)];

const hostsOf = ({ hosts = [], nodes, overrides }: NodeGroupOptions): string[] => [
  ...hosts,
  ...Object.values(nodes ?? overrides ?? {}).flatMap(({ host }) => host ?? []),
];

function checkHostOptions({ hosts, options }: ClusterSpec): Problem[] {
  if (!options.hostOptions) return [];
  const used = new Set([...hosts, ...groupsOf(options).flatMap(hostsOf)]);
  return Object.keys(options.hostOptions)
    .filter((host) => !used.has(host))
    .map((host) => unlisted('hostOptions', host, 'is a host that nothing uses', used, 'add it to hosts, or remove it'));
}

export function checkPinnedHosts(cluster: ClusterSpec, { options, nodes }: GroupSpec): Problem[] {
  const listed = new Set([...(cluster.options.hosts ?? []), ...(options.hosts ?? [])]);
  if (listed.size === 0 || wasDropped(cluster.options, 'hosts')) return [];
  const known = new Set([...listed, ...Object.keys(cluster.options.hostOptions ?? {})]);
  return nodes.flatMap(({ path, options: { host } }) =>
    host === undefined || known.has(host)
      ? []
      : unlisted(joinPath(path, 'host'), host, 'is not in hosts', listed, "add it to the group's hosts"),
  );
}

function checkQuorum(cluster: ClusterSpec, { path, options, nodes }: GroupSpec): Problem[] {
  const counts = new Map<string, number>();
  for (const { firstHost } of nodes) counts.set(firstHost, (counts.get(firstHost) ?? 0) + 1);
  const hosts = new Set([...(cluster.options.hosts ?? []), ...(options.hosts ?? []), ...counts.keys()]);
  if (nodes.length < 3 || hosts.size < 2) return [];
  const fatal = [...counts].find(([, count]) => count >= nodes.length / 2);
  if (!fatal) return [];
  const [value, count] = fatal;
  const reason = `holds ${count} of ${nodes.length} control planes, so the cluster stops when that host does`;
  const fix = 'spread the control planes over three hosts';
  return [{ code: 'quorum-on-one-host', path, value, reason, fix, warning: true }];
}

const NAMES_SHOWN = 5;

function checkAnchor({ options }: ClusterSpec, controlPlane: GroupSpec): Problem[] {
  const value = options.anchorNode;
  const names = controlPlane.nodes.map(({ name }) => name);
  if (value === undefined || names.includes(value) || sizeInDoubt(controlPlane)) return [];
  if (wasDropped(options, 'clusterName', 'controlPlane') || wasDropped(controlPlane.options, 'nameFormat')) return [];
  const choices = names.length > NAMES_SHOWN ? [nearest(value, names) ?? names[0], '…'] : names;
  const fix = `use one of ${choices.join(', ')}`;
  return [{ code: 'invalid-value', path: 'anchorNode', value, reason: 'is not the name of a control plane', fix }];
}

function availabilityWarnings(cluster: ClusterSpec, controlPlane: GroupSpec): Problem[] {
  const { vip, endpoint, allowDataLoss = [] } = cluster.options;
  const { key, size } = sizeOf(controlPlane.options, DEFAULTS.controlPlanes);
  const problems = checkQuorum(cluster, controlPlane);
  if (size % 2 === 0) {
    problems.push({
      code: 'even-control-planes',
      path: joinPath(controlPlane.path, key),
      value: size,
      reason: `control planes survive no more failures than ${size - 1}`,
      fix: 'use an odd number',
      warning: true,
    });
  }
  if (size > 1 && vip === undefined && endpoint === undefined) {
    problems.push({
      code: 'no-stable-endpoint',
      path: 'vip',
      reason: `is not set, so the kubeconfig names only one of the ${size} control planes`,
      fix: 'set vip to a free address, or endpoint to a load balancer',
      warning: true,
    });
  }
  if (allowDataLoss.length > 0) {
    problems.push({
      code: 'data-loss-allowed',
      path: 'allowDataLoss',
      value: allowDataLoss,
      reason: 'lets any deploy delete the data disks of these nodes',
      fix: 'remove it once the deploy that needs it has run',
      warning: true,
    });
  }
  if (!cluster.safetyChecks) {
    problems.push({
      code: 'safety-checks-off',
      path: 'safetyChecks',
      value: false,
      reason: 'lets all nodes restart at once, and removes nodes without draining them',
      fix: 'remove it once the cluster is healthy',
      warning: true,
    });
  }
  return problems;
}

const statesVersion = ({ talosVersion, image }: MachineOptions): boolean => (talosVersion ?? image) !== undefined;

const allStateVersion = (group: NodeGroupOptions): boolean =>
  statesVersion(group) || (group.nodes !== undefined && Object.values(group.nodes).every(statesVersion));

function versionWarnings({ options }: ClusterSpec): Problem[] {
  const stated = {
    talosVersion: statesVersion(options) || groupsOf(options).every(allStateVersion),
    kubernetesVersion: options.kubernetesVersion !== undefined,
  };
  return (['talosVersion', 'kubernetesVersion'] as const)
    .filter((key) => !stated[key])
    .map((key) => ({
      code: 'default-version',
      path: key,
      reason: `is not set, so it stays at ${DEFAULTS[key]} for good`,
      fix: 'state the version that you want, and edit it to upgrade',
      warning: true,
    }));
}

/** What is checked once for a cluster. */
export function checkCluster(cluster: ClusterSpec, controlPlane: GroupSpec): Problem[] {
  const inner = innerRanges(cluster);
  return [
    ...checkInnerRanges(cluster, inner),
    ...checkVip(cluster, controlPlane, inner),
    ...checkAnchor(cluster, controlPlane),
    ...checkHostOptions(cluster),
    ...availabilityWarnings(cluster, controlPlane),
    ...versionWarnings(cluster),
  ];
}
