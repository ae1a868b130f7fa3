// What is left to do for a cluster, as far as the order of changes depends on it. Terraform's plan has the details.

export interface NodeState {
  readonly controlPlane: boolean;
  readonly group: string;
  readonly hostname: string;
  /** Its static address, else its MAC. */
  readonly address: string;
  readonly talos: string;
  /** Whether the Image Factory has its installer, and so has it for other versions too. */
  readonly fromFactory: boolean;
}

export interface NodeDifference {
  readonly name: string;
  /** Unset for a node that is still to be added. */
  readonly now?: NodeState;
  /** Unset for a node that has left the program. */
  readonly goal?: NodeState;
  /** It gets a new VM. */
  readonly rebuilt?: boolean;
  /** Its VM must restart, for its hardware or for a boot setting. */
  readonly restarts?: boolean;
  /** It is to get a boot setting, for which its Talos does not reboot. */
  readonly needsBoot?: boolean;
  /** Its Talos reboots for the edit of its config. */
  readonly rebootsForConfig?: boolean;
  /** It gets another schematic of the Image Factory. */
  readonly newExtensions?: boolean;
  /** It answers, and can tell afterwards whether it runs the program's installer. */
  readonly canBeStaged?: boolean;
  /** It hangs or has lost its VM, so no health check passes until it is rebuilt or removed. */
  readonly dead?: boolean;
}

export interface Versions {
  readonly now: string;
  readonly goal: string;
}

export interface Difference {
  /** In the order of the rollout. */
  readonly nodes: NodeDifference[];
  readonly kubernetes: Versions;
  /** By ID, the installed add-ons that move one minor at a time. */
  readonly addons: Record<string, Versions>;
  /** There is no goal if the program leaves the choice to the tags. */
  readonly anchor: { readonly now: string; readonly goal?: string };
  /** How many of etcd's members are no nodes of the program. */
  readonly otherMembers: number;
  /** By worker group. */
  readonly maxUnavailable: Record<string, number>;
  /** The configs and add-ons must arrive, and an earlier deploy must finish, before anything else changes. */
  readonly unsettled: boolean;
}

/** What one apply does, besides the program's edits of configs, extensions and add-ons, which go with the first. */
export interface Move {
  readonly add?: string[];
  readonly rebuild?: string[];
  /** A node that is still in the program is added again later. */
  readonly remove?: string[];
  readonly restart?: string[];
  /** By node. */
  readonly talos?: Record<string, string>;
  readonly kubernetes?: string;
  readonly addons?: Record<string, string>;
  readonly anchor?: string;
}

/** Why no order of applies reaches the goal. `code` is that of the plan's refusal. */
export interface NoRoute {
  readonly code: string;
  readonly reason: string;
}

export type Existing = NodeDifference & { readonly now: NodeState };

export const exists = (node: NodeDifference): node is Existing => node.now !== undefined;

/** Whether its present VM is to be deleted. */
export const isOutgoing = ({ now, goal, rebuilt }: NodeDifference): boolean => Boolean(now && (!goal || rebuilt));

export const namesOf = (nodes: NodeDifference[]): string[] => nodes.map(({ name }) => name);

function nodeAfter(node: NodeDifference, move: Move): NodeDifference[] {
  const { name, now, goal } = node;
  if (move.remove?.includes(name)) return goal ? [{ name, goal }] : [];
  if (move.add?.includes(name) || move.rebuild?.includes(name)) return [{ name, goal, now: goal }];
  const talos = move.talos?.[name];
  const restarts = node.restarts && !move.restart?.includes(name);
  // A node that is still to go keeps its config and its extensions.
  const sent = isOutgoing(node) ? {} : { rebootsForConfig: false, newExtensions: false };
  return [{ ...node, ...sent, restarts, now: now && talos ? { ...now, talos } : now }];
}

/** What is left once `move` is made. */
export function after(left: Difference, move: Move): Difference {
  const addons = Object.entries(left.addons).map(([id, { now, goal }]) => [
    id,
    { now: move.addons?.[id] ?? now, goal },
  ]);
  return {
    ...left,
    nodes: left.nodes.flatMap((node) => nodeAfter(node, move)),
    kubernetes: { ...left.kubernetes, now: move.kubernetes ?? left.kubernetes.now },
    addons: Object.fromEntries(addons) as Difference['addons'],
    anchor: { ...left.anchor, now: move.anchor ?? left.anchor.now },
    unsettled: false,
  };
}

/** All that is left, as one move. */
export function wholeMove({ nodes, kubernetes, addons, anchor }: Difference): Move {
  const staying = nodes.filter((node) => exists(node) && !isOutgoing(node));
  const upgrades = staying.flatMap(({ name, now, goal }) =>
    goal && goal.talos !== now?.talos ? [[name, goal.talos]] : [],
  );
  const charts = Object.entries(addons).flatMap(([id, { now, goal }]) => (now === goal ? [] : [[id, goal]]));
  return {
    add: namesOf(nodes.filter((node) => !exists(node))),
    rebuild: namesOf(nodes.filter((node) => isOutgoing(node) && node.goal)),
    remove: namesOf(nodes.filter(({ goal }) => !goal)),
    restart: namesOf(staying.filter(({ restarts }) => restarts)),
    talos: Object.fromEntries(upgrades) as Record<string, string>,
    kubernetes: kubernetes.now === kubernetes.goal ? undefined : kubernetes.goal,
    addons: Object.fromEntries(charts) as Record<string, string>,
    anchor: anchor.now === anchor.goal ? undefined : anchor.goal,
  };
}

export const isEmpty = (move: Move): boolean =>
  Object.values(move).every((part: object | string = {}) => Object.keys(part).length === 0);
