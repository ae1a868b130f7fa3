// The plans that need no order between nodes, since they can take none down, or take all.
import { clusterNames } from '../../contract/addresses';
import { Wanted } from '../../contract/metadata';
import { NodeRole } from '../../model/enums';
import { Observed } from '../observe/observe';
import { ClusterPlan, clustersOf } from '../report/cluster-plan';
import { NodeOutcome, nodeOutcome } from '../report/node-changes';
import { has } from '../report/report';
import { Plan } from '../system/plan';
import { Half } from './steps';

/** The options of `terraform plan` by which the user chooses what one apply does. */
export const steeringIn = (planArgs: string[]): string[] =>
  planArgs.filter((arg) => /^--?(target|exclude|replace|destroy|refresh)/.test(arg));

/** A node only passes these on to its Node in Kubernetes. */
const HARMLESS = /^(machine\.node(Labels|Annotations)|KubeNodeConfig\.(labels|annotations))(\.|$)/;

/** A note tells of a part of the edit that the plan does not show. */
const isOnlyLabelled = ({ steps, edits, notes, reboot }: NodeOutcome): boolean =>
  reboot === 'no' &&
  notes.length === 0 &&
  steps.every(({ kind }) => kind === 'reconfigured') &&
  edits.every(({ path }) => HARMLESS.test(path.join('.')));

/** A worker whose VM has vanished still has its machine, and so is no new one. */
const isNewWorker = (node: NodeOutcome): boolean =>
  node.role === NodeRole.WORKER && has(node, 'created') && !node.machine?.exists;

const isRunning = ({ find, names, after }: ClusterPlan): boolean =>
  after?.safety_checks === true &&
  find(names.ready)?.exists === true &&
  find(names.kubernetes)?.mayDiffer('kubernetes_version') === false;

function isFirstDeploy({ changes }: Plan, clusters: Wanted[]): boolean {
  const created = new Set(changes.filter(({ action }) => action === 'create').map(({ address }) => address));
  const vms = clusters.flatMap(({ id, nodes }) => nodes.map(({ name }) => clusterNames(id).node(name).vm));
  return (
    vms.length > 1 &&
    [...vms, ...clusters.map(({ id }) => clusterNames(id).bootstrap)].every((each) => created.has(each)) &&
    changes.every(({ action }) => action === 'create' || action === 'none')
  );
}

/** The variants that make a new cluster, or give a running one new workers and labels, if it gets nothing else. */
export function halvesOf(plan: Plan, wanted: Wanted[]): Half[] {
  if (isFirstDeploy(plan, wanted)) return ['vmsSideBySide', 'joinTogether'];
  const clusters = clustersOf(plan);
  const nodes = clusters.flatMap((cluster) =>
    cluster.members.map((member) => nodeOutcome(plan, cluster, member, false)),
  );
  const changed = nodes.filter(({ steps }) => steps.length > 0);
  const isHarmless = nodes.every((node) => isNewWorker(node) || isOnlyLabelled(node));
  if (!isHarmless || changed.length === 0 || !clusters.every(isRunning)) return [];
  return changed.filter(isNewWorker).length > 1 ? ['vmsSideBySide', 'joinTogether'] : ['joinTogether'];
}

/** Whether a destroy leaves no member of etcd. Where one remains, the cluster goes on serving meanwhile. */
export const endsAll = (clusters: Observed[]): boolean =>
  clusters.length > 0 &&
  clusters.every(({ recorded, bareMetal }) => recorded.nodes.length > 0 && bareMetal.length === 0);
