// What `deploy` does. The plan's refusals judge each apply, so these rules only put steps in order.
import { isDeepStrictEqual } from 'node:util';
import { sha256 } from '../../contract/identity';
import { RefusalCode } from '../../contract/refusals';
import { TAGS } from '../../contract/tags';
import { NodeObject, Taint } from '../clients/kubernetes';
import { Observed, ObservedNode, shortName } from '../observe/observe';
import { RecordedNode } from '../observe/recorded';
import { PendingRelease } from '../observe/releases';
import { ClusterStage, ROUTED } from './applies';
import { describeStage } from './describe';
import { precautionsFor } from './precautions';
import { Half, notYet, onlyReads, Route, Step } from './steps';

/** The refusals that a step of the route mends. The plan that is shown is made without them. */
export const MENDED: RefusalCode[] = ['taints-differ', 'release-pending', ...ROUTED];

/** Where the deploy leads, from one plan of the whole change. */
export interface Outlook {
  /** The refusals that this plan met. */
  readonly waived: string[];
  readonly isEmpty: boolean;
  /** The variants that are applied in its place, if no node can be taken down. */
  readonly halves: Half[];
  /** It deletes every cluster of the stack, and none of them has a member that would remain. */
  readonly endsAll: boolean;
  /** For each apply, what it does to each running cluster. */
  readonly applies: ClusterStage[][];
  /** The observation that it was chosen by. */
  readonly seen: Observed[];
  /** By cluster: the nodes that keep their VM, and the add-ons' releases that Helm has not finished. */
  readonly clusters: Record<string, { readonly staying: string[]; readonly pending: PendingRelease[] }>;
}

type Rule = (seen: Observed, outlook: Outlook, done: Step[]) => Step[];

const wordOf = ({ key, value, effect }: Taint) => `${key}${value ? `=${value}` : ''}:${effect}`;

/** The VM's tags tell which taints the last deploy had. Those that others have set stay. */
function taintEdits({ wanted, recorded }: ObservedNode, { taints }: NodeObject) {
  const tags = recorded?.vm?.tags ?? [];
  const isSame = (a: Taint) => (b: Taint) => a.key === b.key && a.effect === b.effect;
  // A controller removes a taint such as Cilium's agent-not-ready once the node is set up.
  const added = (wanted?.taints ?? [])
    .filter((taint) => !tags.includes(taint.tag) && !/(not-ready|uninitialized)$/.test(taint.key))
    .filter((taint) => !taints.map(wordOf).includes(wordOf(taint)))
    .map(({ key, value, effect }): Taint => ({ key, effect, ...(value && { value }) }));
  const wasWanted = ({ key, effect }: Taint) =>
    tags.some((tag) => tag.startsWith(TAGS.taint.of(sha256(`${key}:${effect}`).slice(0, 6))));
  const dropped = taints.filter((taint) => wasWanted(taint) && !wanted?.taints.some(isSame(taint)));
  return {
    taints: [...taints.filter((taint) => ![...added, ...dropped].some(isSame(taint))), ...added],
    edits: [...added.map(wordOf), ...dropped.map(({ key, effect }) => `${key}:${effect}-`)],
  };
}

/** Kubernetes lets a worker set its taints only when it registers. */
const setTaints: Rule = ({ wanted: { id }, nodes, nodeObjects }, { waived, clusters }) =>
  nodes
    .filter(({ name }) => waived.includes('taints-differ') && clusters[id]?.staying.includes(name))
    .flatMap((node) => {
      const object = nodeObjects.value?.find(({ name }) => shortName(name) === shortName(node.hostname));
      if (!object) return [];
      const { name, resourceVersion } = object;
      return { kind: 'setTaints', cluster: id, node: name, resourceVersion, ...taintEdits(node, object) } as const;
    })
    .filter(({ edits }) => edits.length > 0);

/** Helm starts no install or upgrade while the last one has not ended. */
const clearReleases: Rule = ({ wanted: { id } }, { clusters }, done) =>
  (clusters[id]?.pending ?? [])
    .filter((pending) => pending.isTerraforms && !done.some((step) => 'pending' in step && step.pending === pending))
    .map((pending) => ({ kind: 'clearRelease', cluster: id, pending }));

const BEFORE_THE_APPLY: Rule[] = [clearReleases, setTaints];

function appliesOf({ halves, endsAll, isEmpty, applies }: Outlook): Step[] {
  if (endsAll) return [{ kind: 'apply', half: 'vmsSideBySide' }];
  if (halves.length > 0) return halves.map((half) => ({ kind: 'apply', half }));
  if (applies.length === 1) return [{ kind: 'apply', isEmpty }];
  const isAlone = applies.flat().every(({ cluster }, _, [first]) => cluster === first?.cluster);
  const lineOf = (stage: ClusterStage) => `${isAlone ? '' : `${stage.cluster}: `}${describeStage(stage)}`;
  return applies.map((stages, apply) => ({ kind: 'applyStage', apply, what: stages.map(lineOf).join('. ') }));
}

/** An empty apply would only run the health checks. It is worth its time only if something is amiss. */
const isWell = ({ nodes, nodeObjects }: Observed): boolean =>
  nodes.every(({ answers, etcd }) => answers && etcd.value?.healthy !== false) &&
  nodeObjects.value?.every(({ isReady, isCordoned }) => isReady && !isCordoned) === true;

export function routeDeploy(clusters: Observed[], outlook: Outlook, done: Step[]): Route {
  if (outlook.isEmpty && outlook.waived.length === 0 && clusters.every(isWell)) return { steps: [] };
  const applied = done.filter(({ kind }) => kind === 'apply' || kind === 'applyStage').length;
  const isNew = (step: Step) => !done.some((each) => isDeepStrictEqual(each, step));
  const precautions = (apply: number) =>
    clusters.flatMap((seen) => {
      const stage = outlook.applies[apply]?.find(({ cluster }) => cluster === seen.wanted.id);
      return stage ? precautionsFor(seen, stage, apply).filter(isNew) : [];
    });
  const [next, ...later] = appliesOf(outlook)
    .map((step, apply) => [...precautions(apply), step])
    .slice(applied);
  if (!next) return { steps: [] };
  const tidying = clusters.flatMap((seen, index) => tidySteps(seen, outlook.seen[index]?.recorded.nodes ?? []));
  const before = BEFORE_THE_APPLY.flatMap((rule) => clusters.flatMap((seen) => rule(seen, outlook, done)));
  // What only reads comes first, and so before the question.
  const [reads, rest] = [next.filter(onlyReads), next.filter((step) => !onlyReads(step))];
  const unchaining: Step[] = outlook.endsAll ? notYet(done, [{ kind: 'unchainWorkers' }]) : [];
  return { steps: [...tidying, ...unchaining, ...reads, ...before, ...rest, ...later.flat()] };
}

/** No provider deletes the Node of a node that has gone, and an upgrade of Kubernetes would fail on it. */
function tidySteps({ wanted, recorded, nodeObjects }: Observed, earlier: RecordedNode[]): Step[] {
  const remaining = recorded.nodes.map(({ hostname }) => shortName(hostname));
  const gone = earlier.filter(({ hostname }) => !remaining.includes(shortName(hostname)));
  const isStale = ({ name, isReady, addresses }: NodeObject) => {
    const node = gone.find(({ hostname }) => [hostname, shortName(hostname)].includes(name));
    // A machine outside Proxmox may have taken the name over.
    return node && (!isReady || addresses.includes(node.address ?? ''));
  };
  const nodes = nodeObjects.value?.filter(isStale).map(({ name }) => name) ?? [];
  return nodes.length > 0 ? [{ kind: 'deleteNodes', cluster: wanted.id, nodes }] : [];
}

export const routeTidy = (seen: Observed, earlier: RecordedNode[]): Route => ({ steps: tidySteps(seen, earlier) });
