// Splits a change that one apply cannot make into several. This only orders: the plan's refusals judge each of them.
import { unique } from '../../util/data';
import {
  after,
  Difference,
  Existing,
  exists,
  isEmpty,
  isOutgoing,
  Move,
  namesOf,
  NodeDifference,
  NoRoute,
  wholeMove,
} from './difference';
import { canJoin, versionMove } from './versions';

/** One apply. */
export interface Stage {
  readonly before: Difference;
  readonly move: Move;
  /** The nodes that it restarts get their Talos and their config ahead. */
  readonly isStaged?: boolean;
}

type Rule = (left: Difference) => Move | NoRoute | undefined;

const isWorker = ({ now, goal }: NodeDifference): boolean => !now?.controlPlane && !goal?.controlPlane;

/** The nodes that still have the address or the hostname that `node` is to get. */
const inTheWayOf = ({ nodes }: Difference, { name, goal }: NodeDifference): Existing[] =>
  nodes
    .filter(exists)
    .filter(isOutgoing)
    .filter(
      (other) => other.name !== name && (other.now.address === goal?.address || other.now.hostname === goal?.hostname),
    );

const isFree = (left: Difference) => (node: NodeDifference) => inTheWayOf(left, node).length === 0;

/** The anchor cannot leave etcd, so if it is one of `leaving`, another member first takes its place. */
function withoutAnchor(left: Difference, leaving: NodeDifference[], move: Move): Move | NoRoute {
  if (!namesOf(leaving).includes(left.anchor.now)) return move;
  const others = left.nodes.filter((node) => node.now?.controlPlane && !leaving.includes(node));
  const successor =
    others.find(({ name }) => name === left.anchor.goal) ?? others.find((node) => !isOutgoing(node)) ?? others[0];
  if (successor) return { anchor: successor.name };
  return { code: 'anchor-removed', reason: `no other control plane can join before ${left.anchor.now} has gone` };
}

/** As many of one group as may be down together. */
function oneTurn({ maxUnavailable }: Difference, workers: NodeDifference[]): NodeDifference[] {
  const groupOf = (node?: NodeDifference) => (node?.goal ?? node?.now)?.group ?? '';
  const group = groupOf(workers[0]);
  return workers.filter((node) => groupOf(node) === group).slice(0, maxUnavailable[group] ?? 1);
}

/** Every apply ends with a check of all nodes, so the dead go first. A worker that cannot come back yet stays out. */
const mendDeadNodes: Rule = (left) => {
  const dead = left.nodes.filter((node) => node.dead && isOutgoing(node));
  const [member, second] = dead.filter((node) => !isWorker(node));
  const workers = dead.filter(isWorker);
  const canReturn = (node: NodeDifference) => canJoin(left, node) && isFree(left)(node);
  if (!member) {
    const rebuild = left.unsettled ? [] : oneTurn(left, workers.filter(canReturn));
    const remove = workers.filter((node) => !rebuild.includes(node));
    return workers.length > 0 ? { rebuild: namesOf(rebuild), remove: namesOf(remove) } : undefined;
  }
  if (!member.goal) return { code: 'dead-member-removed', reason: `${member.name} is dead, and cannot leave etcd` };
  if (second) return { code: 'rebuild-control-planes', reason: `${member.name} and ${second.name} are both dead` };
  if (canReturn(member)) return { rebuild: [member.name], remove: namesOf(workers) };
  return { code: 'new-node-with-upgrade', reason: `${member.name} is dead, and its new VM could not join yet` };
};

const settle: Rule = ({ unsettled }) => (unsettled ? {} : undefined);

/** Workers that nothing replaces go before an upgrade, which they would only prolong. */
const removeSpareWorkers: Rule = (left) => {
  const workers = left.nodes.filter(isWorker);
  const spare = workers.filter(({ goal }) => !goal);
  return spare.length > 0 && workers.every(exists) && versionMove(left) ? { remove: namesOf(spare) } : undefined;
};

/** New nodes come before any other goes, so that pods and etcd have somewhere to be. */
const addNodes: Rule = (left) => {
  const add = namesOf(left.nodes.filter((node) => !exists(node)).filter(isFree(left)));
  return add.length > 0 ? { add } : undefined;
};

const rebuildNodes: Rule = (left) => {
  // The others must carry the quorum while a control plane has no VM.
  const canSpareOne = left.nodes.filter(({ now }) => now?.controlPlane).length + left.otherMembers >= 3;
  const due = left.nodes
    .filter((node) => isOutgoing(node) && node.goal && (canSpareOne || !node.now?.controlPlane))
    .filter(isFree(left));
  const member = due.find((node) => !isWorker(node));
  if (!member) return due.length > 0 ? { rebuild: namesOf(oneTurn(left, due)) } : undefined;
  // A new VM evicts the member of its hostname. Under another name or role, the old one must leave by itself.
  const evicted = member.goal?.controlPlane && member.goal.hostname === member.now?.hostname;
  return withoutAnchor(left, evicted ? [] : [member], { rebuild: [member.name] });
};

/** If every node that is still to come waits for an address or a hostname, some that have one go first. */
const makeRoom: Rule = (left) => {
  // Room for a new node comes first, since that node makes up for the one that goes.
  const waiting = [...left.nodes.filter((node) => !exists(node)), ...left.nodes.filter(exists)];
  const inTheWay = unique(waiting.flatMap((node) => inTheWayOf(left, node)));
  const workers = inTheWay.filter(isWorker);
  const going = workers.length > 0 ? oneTurn(left, workers) : inTheWay.slice(0, 1);
  return going.length > 0 ? withoutAnchor(left, going, { remove: namesOf(going) }) : undefined;
};

const removeNodes: Rule = (left) => {
  const going = left.nodes.filter(({ goal }) => !goal);
  return going.length > 0 ? withoutAnchor(left, going, { remove: namesOf(going) }) : undefined;
};

/** The first that has a move makes it. Restarts and the last step of Talos come after them all, in one apply. */
const RULES = [mendDeadNodes, settle, removeSpareWorkers, versionMove, addNodes, rebuildNodes, makeRoom, removeNodes];

function nextMove(left: Difference): Move | NoRoute | undefined {
  for (const rule of RULES) {
    const move = rule(left);
    if (move) return move;
  }
  return undefined;
}

/** Whether the last apply can make this move too: it only takes versions to their goal. */
function fitsLastApply({ before, move }: Stage): boolean {
  const { kubernetes, addons, talos = {}, ...others } = move;
  const goals = wholeMove(before).talos ?? {};
  return !isEmpty(move) && isEmpty(others) && Object.entries(talos).every(([name, version]) => goals[name] === version);
}

/** The applies that reach the goal. The last is that of the program's own stack. */
export function stagesOf(difference: Difference): Stage[] | NoRoute {
  const stages: Stage[] = [];
  let left = difference;
  for (let move = nextMove(left); move; move = nextMove(left)) {
    if ('reason' in move) return move;
    stages.push({ before: left, move });
    left = after(left, move);
  }
  const last = stages.at(-1);
  const isDone = isEmpty(wholeMove(left));
  const before = last && (isDone || fitsLastApply(last)) ? stages.pop()?.before : undefined;
  return [...stages, { before: before ?? left, move: wholeMove(before ?? left) }];
}
