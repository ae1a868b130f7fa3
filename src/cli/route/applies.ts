// The applies of a deploy: one if the plan of the goal passes, and else as many as the change needs.
import { Hold } from '../../contract/hold';
import { RefusalCode } from '../../contract/refusals';
import { minorOf } from '../../talos/versions';
import { groupBy } from '../../util/data';
import { Observed } from '../observe/observe';
import { ClusterPlan } from '../report/cluster-plan';
import { Difference, isOutgoing, NodeDifference, NoRoute, wholeMove } from './difference';
import { holdOf } from './holds';
import { gainsByStaging, withOneReboot } from './one-reboot';
import { readDifference } from './read-difference';
import { Stage, stagesOf } from './stages';

/** These ask for an apply that only starts the stopped VMs, sends configs and add-ons, and finishes the last deploy. */
const MENDED_BY_SETTLING: RefusalCode[] = [
  'addons-with-control-planes',
  'addons-with-rebuild',
  'dead-member-removed',
  'rebuild-unverified',
  'removal-unprepared',
  'resize-beside-stopped',
  'restart-needed',
  'restart-too-early',
  'upgrade-unfinished',
];

/** The refusals that several applies avoid. */
export const ROUTED: RefusalCode[] = [
  ...MENDED_BY_SETTLING,
  'addon-step',
  'address-taken',
  'anchor-new',
  'anchor-removed',
  'control-planes-gone',
  'group-renamed',
  'kubernetes-before-talos',
  'kubernetes-step',
  'new-node-with-upgrade',
  'rebuild-control-planes',
  'rebuild-with-resize',
  'rebuild-workers',
  'removal-with-upgrade',
  'resize-with-scaling',
  'talos-step',
];

/** One cluster's part in one apply. Its last has no hold. */
export interface ClusterStage extends Stage {
  readonly cluster: string;
  readonly hold?: Hold;
}

const skipsAddonMinor = ({ addons }: Difference): boolean =>
  Object.values(addons).some(({ now, goal }) => Math.abs(minorOf(goal) - minorOf(now)) > 1);

const reboots = (node: NodeDifference): boolean =>
  !isOutgoing(node) && !!node.now && (!!node.restarts || node.now.talos !== node.goal?.talos);

/**
 * What a plan does not refuse. A boot setting fails a deploy only at its end, and an add-on's step only once its minor
 * is recorded. A VM whose rebuild failed passes for a new one, beside which other nodes may reboot.
 */
const needsStages = (left: Difference): boolean =>
  skipsAddonMinor(left) ||
  left.nodes.some(({ needsBoot, rebuilt }) => needsBoot && !rebuilt) ||
  (left.nodes.some(({ dead }) => dead) && left.nodes.some(reboots));

export interface Means {
  /** The command can get other stacks than the goal's. */
  readonly canHold: boolean;
  /** Its talosctl can install an upgrade without a reboot. */
  readonly canStage: boolean;
}

/** @param waived the refusals that the plan of the goal has met */
export function stagesFor(
  cluster: ClusterPlan,
  seen: Observed,
  waived: string[],
  means: Means,
): ClusterStage[] | NoRoute {
  if (!cluster.after || !seen.recorded.isBootstrapped) return [];
  const met = (codes: string[]) => waived.some((code) => codes.includes(code));
  const { difference, deployed } = readDifference(cluster, seen, met(MENDED_BY_SETTLING));
  const inOne = [{ before: difference, move: wholeMove(difference) }];
  const isChecked = means.canHold && seen.wanted.safetyChecks;
  const mustSplit = (means.canHold && met(ROUTED)) || (isChecked && needsStages(difference));
  // After a deploy that stopped, or with a node that is dead, the way with the fewest parts is the safest.
  const isWell = !difference.unsettled && seen.nodes.every(({ recorded, answers }) => answers || !recorded);
  const stagesAhead = isChecked && means.canStage && (mustSplit || (isWell && gainsByStaging(difference)));
  const split = mustSplit || stagesAhead ? stagesOf(difference) : inOne;
  if ('reason' in split && mustSplit) return split;
  const stages = 'reason' in split ? inOne : stagesAhead ? withOneReboot(split) : split;
  const groups = cluster.after.groups.map(({ id }) => id);
  return stages.map((stage, index) => ({
    ...stage,
    cluster: cluster.id,
    hold: index < stages.length - 1 ? holdOf(stage, deployed, groups) : undefined,
  }));
}

/** The clusters of a stack take their first stages in one apply, then their second, and so on. */
export function sideBySide(clusters: ClusterStage[][]): ClusterStage[][] {
  const length = Math.max(1, ...clusters.map((stages) => stages.length));
  return Array.from({ length }, (_, index) => clusters.flatMap((stages) => stages[index] ?? []));
}

/** By cluster, the nodes that reboot and keep their VM. A plan alone does not show the reboot for a boot setting. */
export function rebootedBy(applies: ClusterStage[][]): Record<string, string[]> {
  const byCluster = [...groupBy(applies.flat(), ({ cluster }) => cluster)];
  return Object.fromEntries(byCluster.map(([id, stages]) => [id, stages.flatMap(({ move }) => move.restart ?? [])]));
}
