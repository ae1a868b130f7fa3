import { nodeName } from '../addresses';
import { CommandError } from '../context';
import { select } from '../stack';
import { StateResource } from '../state';
import { groupBy } from '../text';
import { addonReports, isBookkeeping } from './addon-steps';
import { HIDDEN } from './change';
import { ClusterPlan, clustersOf, membersOf } from './cluster-plan';
import { linesOf } from './config-lines';
import { Disclosure, knownSecrets } from './disclosure';
import { Loaded } from './load';
import { NodeOutcome, nodeOutcome } from './node-outcome';
import { Plan } from './plan';
import { ClusterReport, has, Report } from './report';
import { losesSecrets, mostDown, risksOf } from './risks';
import { verdictOf } from './verdict';

export function analyse({ plan, state }: Loaded, only: string | undefined): Report {
  const all = clustersOf(plan);
  if (all.length === 0) {
    const fix = plan.partial ? 'plan without -target' : 'check that it is the plan of the right stack';
    throw new CommandError(`the plan has no TalosCluster; ${fix}`);
  }
  const resources = [...plan.resources, ...(state ?? [])];
  const secrets = knownSecrets(resources, plan.variables);
  const sources = groupBy(
    resources.filter(({ type }) => type === 'talos_machine_configuration'),
    ({ name }) => name,
  );
  const sourcesOf = (name: string): StateResource[] => sources.get(name) ?? [];
  const clusters = select(all, ({ id }) => id, only, 'cluster').map((cluster) =>
    clusterReport(plan, cluster, (node) => new Disclosure(sourcesOf(nodeName(cluster.id, node)), secrets)),
  );

  const foreign = plan.changes.filter(
    (change) => only === undefined && change.action !== 'none' && !all.some(({ stem }) => change.name.startsWith(stem)),
  );
  const others = {
    changed: foreign.map(({ address }) => address),
    destroyed: foreign.filter((change) => change.destroys && !isBookkeeping(change)).map(({ address }) => address),
  };
  const lines = clusters.flatMap(({ configDiffs }) => configDiffs.flatMap((each) => each.lines));
  const blind = !state && lines.some((line) => line.startsWith('-') && line.includes(HIDDEN));
  return {
    clusters,
    others,
    notes: [
      ...(plan.partial
        ? ['This plan is partial, as with -target: it may skip the gates that keep the limits below.']
        : []),
      ...(blind ? ['Old config values are hidden, since only the state tells which of them were secrets.'] : []),
    ],
    reboots: clusters.some(
      ({ nodes, down }) => down.controlPlanes + down.workers > 0 || nodes.some((node) => has(node, 'removed')),
    ),
    destroys: others.destroyed.length > 0 || clusters.some(({ destroyed }) => destroyed.length > 0),
    verdict: verdictOf(clusters, others),
  };
}

function clusterReport(plan: Plan, cluster: ClusterPlan, disclosureOf: (node: string) => Disclosure): ClusterReport {
  const staying = membersOf(cluster.after);
  const leaving = membersOf(cluster.before).filter(({ name }) => staying.every((member) => member.name !== name));
  const control = cluster.find('talos_cluster', `${cluster.stem}kubernetes`);
  const moves = control?.action === 'update' && control.mayDiffer('kubernetes_version');
  const nodes = [...staying, ...leaving].map((member) => nodeOutcome(plan, cluster, member, moves));
  const addons = addonReports(cluster);
  const diffs = nodes
    .filter(({ edits }) => edits.length > 0)
    .map(({ name, edits }) => ({ name, lines: linesOf(edits, disclosureOf(name)) }));
  const notes = nodes.flatMap(({ name, notes }) => notes.map((note) => ({ name, note })));
  const namesOf = (some: { name: string }[]) => some.map(({ name }) => name);
  return {
    id: cluster.id,
    nodes: nodes.map(({ name, role, group, steps, reboot }) => ({ name, role, group, steps, reboot })),
    kubernetes: moves ? control.fromTo(['kubernetes_version']) : undefined,
    addons,
    configDiffs: [...groupBy(diffs, ({ lines }) => lines.join('\n')).values()].map((same) => ({
      nodes: namesOf(same),
      lines: same[0].lines,
    })),
    risks: risksOf(cluster, nodes, moves),
    notes: [...groupBy(notes, ({ note }) => note)].map(([note, same]) => `${namesOf(same).join(', ')}: ${note}.`),
    down: mostDown(cluster, nodes),
    destroyed: destroyedIn(cluster, nodes, addons),
  };
}

function destroyedIn(
  cluster: ClusterPlan,
  nodes: NodeOutcome[],
  addons: ClusterReport['addons'],
): ClusterReport['destroyed'] {
  const disksOf = (node: NodeOutcome) => [...(has(node, 'reset') ? ['scsi0'] : []), ...node.removedDisks];
  return [
    ...nodes.filter((node) => has(node, 'removed', 'replaced')).map(({ name }) => ({ kind: 'VM', name }) as const),
    ...nodes.flatMap((node) => disksOf(node).map((slot) => ({ kind: 'disk', name: `${node.name}/${slot}` }) as const)),
    ...addons
      .filter((addon) => has(addon, 'removed', 'replaced'))
      .map(({ name }) => ({ kind: 'add-on', name }) as const),
    ...(losesSecrets(cluster) ? [{ kind: 'secrets', name: cluster.id } as const] : []),
  ];
}
