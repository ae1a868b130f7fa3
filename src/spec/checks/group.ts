import { NodeRole } from '../../model/enums';
import { joinPath, Problem } from '../../util/problem';
import { ClusterSpec, GroupSpec, NodeSpec } from '../types';
import { checkAddresses } from './addresses';
import { checkPinnedHosts } from './cluster';
import { innerRanges } from './cluster-ranges';
import { checkHardware } from './hardware';
import { checkNetworks } from './networks';
import { checkNumbering } from './numbering';
import { distinctNodes } from './sources';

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

export function checkLabels({ role, layers }: NodeSpec): Problem[] {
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
