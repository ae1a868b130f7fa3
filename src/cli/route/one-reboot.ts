// A node that is upgraded, resized and reconfigured would reboot for each. But it can be given its new Talos and its
// config while it runs, and then takes all with one restart of its VM. That also keeps the install out of its turn.
import { minorOf } from '../../talos/versions';
import { after, Difference, isOutgoing, namesOf, NodeDifference, wholeMove } from './difference';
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

/** The provider upgrades a machine whose image is edited, also on a new VM that has booted that image. */
const bootsNewImage = ({ now, goal, rebuilt, newExtensions }: NodeDifference): boolean =>
  Boolean(rebuilt && now && goal && (now.talos !== goal.talos || newExtensions));

export const gainsByStaging = (left: Difference): boolean =>
  left.nodes.some((node) => gains(left, node) || bootsNewImage(node));

/** The part of an apply that can go with a hold, and then spares some nodes a reboot. */
function sparing({ before }: Stage): Stage | undefined {
  const whole = wholeMove(before);
  const restart = namesOf(before.nodes.filter((node) => gains(before, node)));
  const upgrades = Object.entries(whole.talos ?? {}).filter(([name]) => restart.includes(name));
  if (restart.length > 0) return { before, move: { restart, talos: Object.fromEntries(upgrades) }, isStaged: true };
  return before.nodes.some(bootsNewImage) ? { before, move: whole } : undefined;
}

/** Splits the last apply. Its second part lets Terraform find the nodes upgraded, and makes the other changes. */
export function withOneReboot(stages: Stage[]): Stage[] {
  const [first] = stages.slice(-1).map(sparing);
  if (!first) return stages;
  const rest = after(first.before, first.move);
  return [...stages.slice(0, -1), first, ...withOneReboot([{ before: rest, move: wholeMove(rest) }])];
}
