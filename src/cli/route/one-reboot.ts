// A node that is upgraded, resized and reconfigured would reboot for each. But it can be given its new Talos and its
// config while it runs, and then takes all with one restart of its VM. That also keeps the install out of its turn.
import { minorOf } from '../../talos/versions';
import { after, Difference, isOutgoing, NodeDifference, wholeMove } from './difference';
import { Stage } from './stages';
import { runs } from './versions';

/** Up to 1.12, a node reboots by itself once it has installed an upgrade, whatever it is told. */
export const FIRST_TO_INSTALL_AHEAD = 13;

function gains({ kubernetes }: Difference, node: NodeDifference): boolean {
  const { now, goal, restarts, rebootsForConfig, newExtensions, canBeStaged } = node;
  if (!now || !goal || isOutgoing(node) || !canBeStaged) return false;
  const canInstall = minorOf(now.talos) >= FIRST_TO_INSTALL_AHEAD && runs(goal.talos, kubernetes.now);
  if (now.talos !== goal.talos) return canInstall;
  return [restarts, rebootsForConfig, newExtensions].filter(Boolean).length > 1 && (canInstall || !newExtensions);
}

export const gainsByStaging = (left: Difference): boolean => left.nodes.some((node) => gains(left, node));

/** Splits the last apply. Its second part lets Terraform find the nodes upgraded, and makes the other changes. */
export function withOneReboot(stages: Stage[]): Stage[] {
  const before = stages.at(-1)?.before;
  const nodes = before?.nodes.filter((node) => gains(before, node)) ?? [];
  if (!before || nodes.length === 0) return stages;
  const restart = nodes.map(({ name }) => name);
  const upgrades = Object.entries(wholeMove(before).talos ?? {}).filter(([name]) => restart.includes(name));
  const move = { restart, talos: Object.fromEntries(upgrades) };
  const rest = after(before, move);
  return [...stages.slice(0, -1), { before, move, isStaged: true }, { before: rest, move: wholeMove(rest) }];
}
