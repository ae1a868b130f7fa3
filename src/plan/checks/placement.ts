import { NodeGroupOptions } from '../../model/node-options';
import { wasDropped } from '../input/dropped';
import { nearest } from '../input/nearest';
import { joinPath, Problem } from '../problem';
import { ClusterPlan, GroupPlan } from '../types';

// Only warnings: a host may well be for one node alone, or for a group that is added later.

function unlisted(path: string, value: string, reason: string, hosts: Iterable<string>, otherwise: string): Problem {
  const near = nearest(value, hosts);
  const fix = near ? `did you mean ${near}? If not, ${otherwise}` : otherwise;
  return { code: 'unlisted-host', path, value, reason, fix, warning: true };
}

const hostsOf = ({ hosts = [], nodes, overrides }: NodeGroupOptions): string[] => [
  ...hosts,
  ...Object.values(nodes ?? overrides ?? {}).flatMap(({ host }) => host ?? []),
];

export function checkHostOptions({ hosts, options }: ClusterPlan): Problem[] {
  if (!options.hostOptions) return [];
  const groups = [options.controlPlane ?? {}, ...Object.values(options.workers ?? {})];
  const used = new Set([...hosts, ...groups.flatMap(hostsOf)]);
  return Object.keys(options.hostOptions)
    .filter((host) => !used.has(host))
    .map((host) => unlisted('hostOptions', host, 'is a host that nothing uses', used, 'add it to hosts, or remove it'));
}

export function checkPinnedHosts(cluster: ClusterPlan, { options, nodes }: GroupPlan): Problem[] {
  const listed = new Set([...(cluster.options.hosts ?? []), ...(options.hosts ?? [])]);
  if (listed.size === 0 || wasDropped(cluster.options, 'hosts')) return [];
  const known = new Set([...listed, ...Object.keys(cluster.options.hostOptions ?? {})]);
  return nodes.flatMap(({ path, options: { host } }) =>
    host === undefined || known.has(host)
      ? []
      : unlisted(joinPath(path, 'host'), host, 'is not in hosts', listed, "add it to the group's hosts"),
  );
}

export function checkQuorum(cluster: ClusterPlan, { path, options, nodes }: GroupPlan): Problem[] {
  const counts = new Map<string, number>();
  for (const { firstHost } of nodes) counts.set(firstHost, (counts.get(firstHost) ?? 0) + 1);
  const hosts = new Set([...(cluster.options.hosts ?? []), ...(options.hosts ?? []), ...counts.keys()]);
  if (nodes.length < 3 || hosts.size < 2) return [];
  const fatal = [...counts].find(([, count]) => count >= nodes.length / 2);
  if (!fatal) return [];
  return [
    {
      code: 'quorum-on-one-host',
      path,
      value: fatal[0],
      reason: `holds ${fatal[1]} of ${nodes.length} control planes, so the cluster stops when that host does`,
      fix: 'spread the control planes over three hosts',
      warning: true,
    },
  ];
}
