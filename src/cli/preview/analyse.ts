import { nodeName } from '../addresses';
import { CommandError } from '../context';
import { count, groupBy } from '../output';
import { select } from '../stack';
import { StateResource } from '../terraform-cli';
import { Disclosure, knownSecrets, linesOf } from './disclosure';
import { NodeOutcome, nodeOutcome } from './node-steps';
import { Change, ClusterPlan, clustersOf, HIDDEN, membersOf, Plan } from './plan';
import { Loaded } from './preview';
import { ClusterReport, has, NodeReport, Report, Step } from './report';
import { losesSecrets, mostDown, risksOf } from './risks';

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

/** Records and markers, which stand for nothing outside the state. */
export const isBookkeeping = ({ type }: Change): boolean => type === 'terraform_data' || type === 'null_resource';

/** Values are never shown: a chart's values are where its passwords go. */
export function addonReports({ changes, stem }: ClusterPlan): ClusterReport['addons'] {
  const prefix = `${stem}addon_`;
  return changes
    .filter((change) => change.name.startsWith(prefix) && change.action !== 'none' && !isBookkeeping(change))
    .map((change) => ({ name: change.name.slice(prefix.length).replaceAll('_', '/'), steps: stepsOf(change) }));
}

function stepsOf(change: Change): Step[] {
  const versioned = change.type === 'helm_release' && typeof change.after.version === 'string';
  if (change.action === 'create')
    return [{ kind: 'installed', subject: versioned ? change.show('after', ['version']) : undefined }];
  if (change.action === 'delete') return [{ kind: 'removed' }];
  if (change.action === 'replace') return [{ kind: 'replaced' }];
  if (change.action === 'forget') return [{ kind: 'forgotten' }];
  const upgraded = versioned && change.differs('version');
  // Helm's provider leaves much unknown in every update. Of that, only values are the user's.
  const edited = change.touched.filter((name) =>
    change.differs(name)
      ? !/^(id|manifest|metadata|resources|status|version)$/.test(name)
      : /^(values|set.*)$/.test(name),
  );
  return [
    ...(upgraded ? [{ kind: 'upgraded', ...change.fromTo(['version']) } as const] : []),
    ...edited.map((name): Step => ({ kind: 'updated', subject: name, maybe: !change.differs(name) || undefined })),
    ...(upgraded || edited.length > 0 ? [] : [{ kind: 'updated' } as const]),
  ];
}

/** Such as `6 nodes roll, at most 1 control plane down, nothing destroyed`. */
export function verdictOf(clusters: ClusterReport[], others: Report['others']): string {
  const nodes = clusters.flatMap((cluster) => cluster.nodes);
  const addons = clusters.flatMap((cluster) => cluster.addons).filter((addon) => !has(addon, 'removed', 'replaced'));
  const say = (n: number, noun: string, one: string, many = one) =>
    n > 0 ? [`${count(n, noun)} ${n === 1 ? one : many}`] : [];
  const those = (test: (node: NodeReport) => boolean) => nodes.filter(test).length;
  const stays = (node: NodeReport) => node.steps.length > 0 && !has(node, 'created', 'replaced', 'removed');
  const changes = [
    ...say(
      those((node) => has(node, 'created')),
      'node',
      'created',
    ),
    ...say(
      those((node) => has(node, 'replaced')),
      'node',
      'rebuilt',
    ),
    ...say(
      those((node) => has(node, 'removed')),
      'node',
      'removed',
    ),
    ...say(
      those(({ reboot }) => reboot === 'yes'),
      'node',
      'rolls',
      'roll',
    ),
    ...say(
      those(({ reboot }) => reboot === 'maybe'),
      'node',
      'may reboot',
    ),
    ...say(
      those((node) => node.reboot === 'no' && stays(node)),
      'node',
      'changes without a reboot',
      'change without a reboot',
    ),
    ...say(addons.length, 'add-on', 'changes', 'change'),
  ];

  const destroyed = [
    ...[
      ...groupBy(
        clusters.flatMap((cluster) => cluster.destroyed),
        ({ kind }) => kind,
      ),
    ].map(([kind, some]) => (kind === 'secrets' ? 'the secrets' : count(some.length, kind))),
    ...(others.destroyed.length > 0 ? [count(others.destroyed.length, 'other resource')] : []),
  ];
  const down = Math.max(...clusters.map((cluster) => cluster.down.controlPlanes));
  const each = clusters.length > 1 ? ' in each cluster' : '';
  const serving = nodes.some((node) => !has(node, 'created', 'removed'));
  return [
    ...(changes.length > 0 ? changes : ['no node changes']),
    ...(serving && changes.length > 0
      ? [down > 0 ? `at most ${count(down, 'control plane')} down${each}` : 'no control plane down']
      : []),
    `${new Intl.ListFormat('en-GB').format(destroyed) || 'nothing'} destroyed`,
  ].join(', ');
}
