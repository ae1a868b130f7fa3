// The way across minors. One apply upgrades the add-ons, then Kubernetes, then Talos, each by at most one minor.
import { ADDON_RELEASES, KUBERNETES_RELEASES, Releases, TALOS_RELEASES } from '../../talos/releases';
import { KUBERNETES_LEAD, minorOf } from '../../talos/versions';
import {
  Difference,
  Existing,
  exists,
  isEmpty,
  isOutgoing,
  Move,
  NodeDifference,
  NoRoute,
  Versions,
} from './difference';

/** The goal if it is at most one minor away, else the pinned release on the way up to it, if there is one. */
function nextRelease({ now, goal }: Versions, releases: Releases = {}): string | undefined {
  const distance = minorOf(goal) - minorOf(now);
  if (Math.abs(distance) <= 1) return goal;
  return distance > 0 ? releases[minorOf(now) + 1] : undefined;
}

const unknownWay = (code: string, what: string, { now, goal }: Versions): NoRoute => ({
  code,
  reason: `no release is known between ${what} ${now} and ${goal}`,
});

export const runs = (talos: string, kubernetes: string): boolean => {
  const lead = minorOf(kubernetes) - minorOf(talos);
  return lead >= KUBERNETES_LEAD.least && lead <= KUBERNETES_LEAD.most;
};

/** Whether a new VM of this node, which boots the program's Talos, can join the cluster as it is now. */
export function canJoin({ nodes, kubernetes }: Difference, { goal }: NodeDifference): boolean {
  if (!goal || !runs(goal.talos, kubernetes.now)) return false;
  const members = nodes.filter(exists).filter(({ now, dead }) => now.controlPlane && !dead);
  return !goal.controlPlane || members.every(({ now }) => minorOf(goal.talos) - minorOf(now.talos) <= 1);
}

/**
 * The Talos minor that a node needs before the last apply: one that runs the program's Kubernetes, and is next to the
 * program's Talos. That last step waits, so a node that is rebuilt or removed never takes it.
 */
function neededMinor({ nodes, kubernetes }: Difference, node: Existing): number {
  const members = nodes.flatMap(({ goal }) => (goal?.controlPlane ? minorOf(goal.talos) : []));
  const neighbours = isOutgoing(node) ? (node.now.controlPlane ? members : []) : [minorOf(node.goal?.talos ?? '')];
  return Math.max(minorOf(kubernetes.goal) - KUBERNETES_LEAD.most, ...neighbours.map((minor) => minor - 1));
}

function nextTalos(node: Existing): string | NoRoute {
  const { name, now, goal } = node;
  if (goal && minorOf(goal.talos) === minorOf(now.talos) + 1) return goal.talos;
  const pinned = TALOS_RELEASES[minorOf(now.talos) + 1];
  if (!(isOutgoing(node) ? now : goal)?.fromFactory) {
    return {
      code: 'talos-step',
      reason: `${name} has an image of your own, so there is none for the minor in between`,
    };
  }
  return pinned ?? { code: 'talos-step', reason: `no release is known after Talos ${now.talos}` };
}

/** The nodes that are furthest behind go first, so no two are more than a minor further apart than they were. */
function talosMove(left: Difference, kubernetes: string): Move | NoRoute {
  const existing = left.nodes.filter(exists);
  for (const node of existing.filter((each) => !isOutgoing(each))) {
    const versions = { now: node.now.talos, goal: node.goal?.talos ?? '' };
    if (minorOf(versions.now) - minorOf(versions.goal) > 1) return unknownWay('talos-step', 'Talos', versions);
  }
  const behind = existing.filter((node) => minorOf(node.now.talos) < neededMinor(left, node));
  const oldest = Math.min(...behind.map(({ now }) => minorOf(now.talos)));
  const talos: Record<string, string> = {};
  for (const node of behind.filter(({ now }) => minorOf(now.talos) === oldest)) {
    const next = nextTalos(node);
    if (typeof next !== 'string') return next;
    if (minorOf(kubernetes) >= minorOf(next) + KUBERNETES_LEAD.least) talos[node.name] = next;
  }
  return { talos };
}

function addonMove({ addons, kubernetes }: Difference): Move | NoRoute {
  const moved: Record<string, string> = {};
  for (const [id, versions] of Object.entries(addons).filter(([, { now, goal }]) => now !== goal)) {
    const known = ADDON_RELEASES[id];
    const next = nextRelease(versions, known?.releases);
    if (!next) return unknownWay('addon-step', id, versions);
    const waits = minorOf(kubernetes.now) < (known?.oldestKubernetes[minorOf(next)] ?? 0);
    if (!waits || kubernetes.now === kubernetes.goal) moved[id] = next;
  }
  return { addons: moved };
}

/** The next step of each version that can take one. There is none once only the last step of Talos is left. */
export function versionMove(left: Difference): Move | NoRoute | undefined {
  const { now } = left.kubernetes;
  const next = nextRelease(left.kubernetes, KUBERNETES_RELEASES);
  if (!next) return unknownWay('kubernetes-step', 'Kubernetes', left.kubernetes);
  const isNewEnough = (node: Existing) => minorOf(next) <= minorOf(node.now.talos) + KUBERNETES_LEAD.most;
  const kubernetes = next !== now && left.nodes.filter(exists).every(isNewEnough) ? next : undefined;
  const [addons, talos] = [addonMove(left), talosMove(left, kubernetes ?? now)];
  if ('reason' in addons) return addons;
  if ('reason' in talos) return talos;
  const move = { ...addons, kubernetes, ...talos };
  return isEmpty(move) ? undefined : move;
}
