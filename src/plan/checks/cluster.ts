import { DEFAULTS } from '../../model/defaults';
import { MachineOptions } from '../../model/machine-options';
import { NodeGroupOptions } from '../../model/node-options';
import { wasDropped } from '../input/dropped';
import { sizeOf } from '../input/group';
import { nearest } from '../input/nearest';
import { IsToken, joinPath, Problem } from '../problem';
import { ClusterPlan, GroupPlan } from '../types';
import { checkInnerRanges, innerRanges } from './cluster-ranges';
import { checkHostOptions, checkQuorum } from './placement';
import { sizeInDoubt } from './sources';
import { checkVip } from './vip';

const NAMES_SHOWN = 5;

function checkAnchor({ options }: ClusterPlan, controlPlane: GroupPlan): Problem[] {
  const value = options.anchorNode;
  const names = controlPlane.nodes.map(({ name }) => name);
  if (value === undefined || names.includes(value) || sizeInDoubt(controlPlane)) return [];
  if (wasDropped(options, 'clusterName', 'controlPlane') || wasDropped(controlPlane.options, 'nameFormat')) return [];
  const choices = names.length > NAMES_SHOWN ? [nearest(value, names) ?? names[0], '…'] : names;
  const fix = `use one of ${choices.join(', ')}`;
  return [{ code: 'invalid-value', path: 'anchorNode', value, reason: 'is not the name of a control plane', fix }];
}

function availabilityWarnings(cluster: ClusterPlan, controlPlane: GroupPlan): Problem[] {
  const { vip, endpoint } = cluster.options;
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

function versionWarnings({ options }: ClusterPlan): Problem[] {
  const groups = [options.controlPlane ?? {}, ...Object.values(options.workers ?? {})];
  const stated = {
    talosVersion: statesVersion(options) || groups.every(allStateVersion),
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
export function checkCluster(cluster: ClusterPlan, controlPlane: GroupPlan, isToken: IsToken): Problem[] {
  const inner = innerRanges(cluster);
  return [
    ...checkInnerRanges(cluster, inner),
    ...checkVip(cluster, controlPlane, inner, isToken),
    ...checkAnchor(cluster, controlPlane),
    ...checkHostOptions(cluster),
    ...availabilityWarnings(cluster, controlPlane),
    ...versionWarnings(cluster),
  ];
}
