// What `deploy` does. The plan's refusals judge each apply, so these rules only put steps in order.
import { sha256 } from '../../contract/identity';
import { RefusalCode } from '../../contract/refusals';
import { TAGS } from '../../contract/tags';
import { NodeObject, Taint } from '../clients/kubernetes';
import { Observed, ObservedNode, shortName } from '../observe/observe';
import { RecordedNode } from '../observe/recorded';
import { PendingRelease } from '../observe/releases';
import { Route, Step } from './steps';

/** The refusals that a step of the route mends. The plan that is shown is made without them. */
export const MENDED: RefusalCode[] = ['taints-differ', 'release-pending'];

/** Where the deploy leads, from one plan of the whole change. */
export interface Outlook {
  /** The refusals that this plan met. */
  readonly waived: string[];
  readonly isEmpty: boolean;
  /** It only creates, and creates every VM. */
  readonly isFirst: boolean;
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

/** Between the halves of a first deploy there is no cluster to harm. */
const appliesOf = ({ isFirst, isEmpty }: Outlook): Step<'apply'>[] =>
  isFirst
    ? [
        { kind: 'apply', half: 'vmsSideBySide' },
        { kind: 'apply', half: 'joinTogether' },
      ]
    : [{ kind: 'apply', isEmpty }];

export function routeDeploy(clusters: Observed[], outlook: Outlook, done: Step[]): Route {
  const applies = appliesOf(outlook).slice(done.filter(({ kind }) => kind === 'apply').length);
  const before = BEFORE_THE_APPLY.flatMap((rule) => clusters.flatMap((seen) => rule(seen, outlook, done)));
  return { steps: applies.length > 0 ? [...before, ...applies] : [] };
}

/** No provider deletes the Node of a node that has gone, and an upgrade of Kubernetes would fail on it. */
export function routeTidy({ wanted, recorded, nodeObjects }: Observed, earlier: RecordedNode[]): Route {
  const remaining = recorded.nodes.map(({ hostname }) => shortName(hostname));
  const gone = earlier.filter(({ hostname }) => !remaining.includes(shortName(hostname)));
  const isStale = ({ name, isReady, addresses }: NodeObject) => {
    const node = gone.find(({ hostname }) => [hostname, shortName(hostname)].includes(name));
    // A machine outside Proxmox may have taken the name over.
    return node && (!isReady || addresses.includes(node.address ?? ''));
  };
  const nodes = nodeObjects.value?.filter(isStale).map(({ name }) => name) ?? [];
  return { steps: nodes.length > 0 ? [{ kind: 'deleteNodes', cluster: wanted.id, nodes }] : [] };
}
