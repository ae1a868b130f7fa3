import { isControlPlane } from '../../spec/types';
import { groupBy } from '../../util/data';
import { CommandError } from '../context';
import { count } from '../system/output';
import { select } from '../system/stack';
import { StateResource } from '../system/state';
import { ClusterPlan, clustersOf } from './cluster-plan';
import { Disclosure, knownSecrets, linesOf } from './disclosure';
import { NodeOutcome, nodeOutcome } from './node-changes';
import { HIDDEN, Plan, ResourceChange } from '../system/plan';
import { AddonReport, ClusterReport, has, listed, PreviewReport, Reboot, Change, Risk } from './report';
import { losesSecrets, mostDown, risksOf } from './risks';

export interface LoadedPlan {
  readonly plan: Plan;
  /** The state before the plan. Only it tells which values of the old configs were sensitive. */
  readonly state?: StateResource[];
  /** Set if the plan only shows where several applies lead. By cluster, the nodes that those reboot. */
  readonly rebooted?: Record<string, string[]>;
}

/** Finds the dangers that no condition in a plan can see. */
export type Judge = (cluster: ClusterPlan, nodes: NodeOutcome[]) => { risks: Risk[]; notes: string[] };

export function analyse({ plan, state, rebooted }: LoadedPlan, judge: Judge, only?: string): PreviewReport {
  const all = clustersOf(plan).map((cluster) => ({ ...cluster, inStages: rebooted !== undefined }));
  if (all.length === 0) {
    const fix = plan.partial ? 'plan without -target' : 'check that it is the plan of the right stack';
    throw new CommandError(`the plan has no TalosCluster; ${fix}`);
  }
  const resources = [...plan.resources, ...(state ?? [])];
  const secrets = knownSecrets(resources, plan.variables);
  const byAddress = groupBy(resources, ({ address }) => address);
  const clusters = select(all, ({ id }) => id, only, 'cluster').map((cluster) => {
    const disclosureOf = (node: string) =>
      new Disclosure(byAddress.get(cluster.names.node(node).config) ?? [], secrets);
    return clusterReport(plan, cluster, disclosureOf, judge, rebooted?.[cluster.id]);
  });

  const own = new Set(all.flatMap(({ changes }) => changes));
  const foreign = plan.changes.filter((change) => only === undefined && change.action !== 'none' && !own.has(change));
  const others = {
    changed: foreign.map(({ address }) => address),
    destroyed: foreign.filter((change) => change.destroys && !isBookkeeping(change)).map(({ address }) => address),
  };
  const lines = clusters.flatMap(({ configDiffs }) => configDiffs.flatMap((each) => each.lines));
  const hidesOldValues = !state && lines.some((line) => line.startsWith('-') && line.includes(HIDDEN));
  const notes: string[] = [];
  if (plan.partial)
    notes.push('This plan is partial, as with -target: it may skip the checks that keep the limits below.');
  if (hidesOldValues)
    notes.push('Old config values are hidden, since only the state tells which of them were secrets.');
  if (clusters.some(({ risks }) => risks.some(({ refused }) => refused)))
    notes.push('Do not apply this plan. `talos-proxmox deploy` refuses it, but `cdktf deploy` cannot see the danger.');
  return {
    clusters,
    others,
    resources: foreign.map((change) => ({ name: change.address, steps: resourceChanges(change) })),
    notes,
    reboots: clusters.some(
      ({ nodes, down }) => down.controlPlanes + down.workers > 0 || nodes.some((node) => has(node, 'removed')),
    ),
    destroys: others.destroyed.length > 0 || clusters.some(({ destroyed }) => destroyed.length > 0),
    verdict: verdictOf(clusters, others),
  };
}

function clusterReport(
  plan: Plan,
  cluster: ClusterPlan,
  disclosureOf: (node: string) => Disclosure,
  judge: Judge,
  rebooted: string[] = [],
): ClusterReport {
  const kubernetes = cluster.find(cluster.names.kubernetes);
  const upgrades = kubernetes?.action === 'update' && kubernetes.mayDiffer('kubernetes_version');
  const nodes = cluster.members
    .map((member) => nodeOutcome(plan, cluster, member, upgrades))
    .map((node): NodeOutcome => (rebooted.includes(node.name) ? { ...node, reboot: 'yes' } : node));
  const judged = judge(cluster, nodes);
  const addons = addonReports(plan, cluster, nodes);
  const diffs = nodes
    .filter(({ edits }) => edits.length > 0)
    .map(({ name, edits }) => ({ name, lines: linesOf(edits, disclosureOf(name)) }));
  const notes = nodes.flatMap(({ name, notes }) => notes.map((note) => ({ name, note })));
  const namesOf = (some: { name: string }[]) => some.map(({ name }) => name);
  return {
    id: cluster.id,
    nodes: nodes.map(({ name, role, group, steps, reboot }) => ({ name, role, group, steps, reboot })),
    kubernetes: upgrades ? kubernetes.fromTo(['kubernetes_version']) : undefined,
    addons,
    configDiffs: [...groupBy(diffs, ({ lines }) => lines.join('\n')).values()].map((same) => ({
      nodes: namesOf(same),
      lines: same[0].lines,
    })),
    risks: [...risksOf(cluster, nodes, upgrades), ...judged.risks],
    notes: [
      ...[...groupBy(notes, ({ note }) => note)].map(([note, same]) => `${listed(same)}: ${note}.`),
      ...judged.notes,
      ...renewals(cluster),
    ],
    down: mostDown(cluster, nodes),
    destroyed: destroyedIn(cluster, nodes, addons),
  };
}

function destroyedIn(cluster: ClusterPlan, nodes: NodeOutcome[], addons: AddonReport[]): ClusterReport['destroyed'] {
  // The cluster's only other VMs hold its kept disks.
  const holders = cluster.changes.filter(
    (change) => change.type.endsWith('_vm') && change.destroys && nodes.every(({ vm }) => vm !== change),
  );
  const disksOf = (node: NodeOutcome) => [...(has(node, 'reset') ? ['scsi0'] : []), ...node.removedDisks];
  return [
    ...nodes.filter((node) => has(node, 'removed', 'replaced')).map(({ name }) => ({ kind: 'VM', name }) as const),
    ...nodes.flatMap((node) => disksOf(node).map((slot) => ({ kind: 'disk', name: `${node.name}/${slot}` }) as const)),
    ...holders.map(({ address }) => ({ kind: 'disk', name: address }) as const),
    ...addons
      .filter((addon) => has(addon, 'removed', 'replaced'))
      .map(({ name }) => ({ kind: 'add-on', name }) as const),
    ...(losesSecrets(cluster) ? [{ kind: 'secrets', name: cluster.id } as const] : []),
  ];
}

/** These resources exist only in the state, so destroying one destroys nothing real. */
const isBookkeeping = ({ type }: ResourceChange): boolean => type === 'terraform_data' || type === 'null_resource';

/** Each lasts a year, and the first deploy in its last month renews it. */
function renewals({ find, names }: ClusterPlan): string[] {
  const renews = (address: string, attribute: string) =>
    find(address)?.action === 'update' && find(address)?.mayDiffer(attribute);
  const renewed = [
    ...(renews(names.secrets, 'client_configuration') ? ['Talos'] : []),
    ...(renews(names.kubeconfig, 'kubernetes_client_configuration') ? ['Kubernetes'] : []),
  ];
  const then = 'Afterwards, run `talos-proxmox credentials --force`.';
  return renewed.length > 0 ? [`The admin's certificate for ${renewed.join(' and ')} is renewed. ${then}`] : [];
}

/** Values are never shown: a chart's values are where its passwords go. */
function addonReports({ drift }: Plan, { changes, names }: ClusterPlan, nodes: NodeOutcome[]): AddonReport[] {
  const prefix = names.addon('');
  // Helm takes a silent API for a release that is gone. It finds the release again, and upgrades it in place.
  const apiIsDown = nodes.some((node) => isControlPlane(node) && has(node, 'started', 'created', 'replaced'));
  const stepsOf = (change: ResourceChange): Change[] =>
    apiIsDown && change.action === 'create' && drift.some(({ address }) => address === change.address)
      ? [{ kind: 'updated', subject: 'in place, once the API is back', maybe: true }]
      : addonChanges(change);
  return changes
    .filter((change) => change.name.startsWith(prefix) && change.action !== 'none' && !isBookkeeping(change))
    .map((change) => ({ name: change.name.slice(prefix.length).replaceAll('_', '/'), steps: stepsOf(change) }));
}

function resourceChanges(change: ResourceChange): Change[] {
  const kinds = { create: 'created', delete: 'removed', replace: 'replaced', forget: 'forgotten' } as const;
  if (change.action !== 'update' && change.action !== 'none') return [{ kind: kinds[change.action] }];
  const edited = change.touched.filter((name) => change.differs(name));
  return [{ kind: 'updated', subject: edited.join(', ') }];
}

function versionChange({ from, to }: { from: string; to: string }): Change {
  const [old = '', next = ''] = [from, to].map((version) => /\d[\d.]*/.exec(version)?.[0]);
  return { kind: next && old.localeCompare(next, 'en', { numeric: true }) > 0 ? 'downgraded' : 'upgraded', from, to };
}

function addonChanges(change: ResourceChange): Change[] {
  const versioned = change.type === 'helm_release' && typeof change.after.version === 'string';
  const version = versioned ? change.show('after', ['version']) : undefined;
  if (change.action === 'create') return [{ kind: 'installed', subject: version }];
  if (change.action === 'delete') return [{ kind: 'removed' }];
  if (change.action === 'replace') return [{ kind: 'replaced' }];
  if (change.action === 'forget') return [{ kind: 'forgotten' }];
  const upgraded = versioned && change.differs('version');
  // The Helm provider marks many attributes as unknown in every update. Only unknown values come from a user's edit.
  const edited = change.touched.filter((name) =>
    change.differs(name)
      ? !/^(id|manifest|metadata|resources|status|version)$/.test(name)
      : /^(values|set.*)$/.test(name),
  );
  return [
    ...(upgraded ? [versionChange(change.fromTo(['version']))] : []),
    ...edited.map((name): Change => ({ kind: 'updated', subject: name, maybe: !change.differs(name) || undefined })),
    ...(upgraded || edited.length > 0 ? [] : [{ kind: 'updated' } as const]),
  ];
}

/** Such as `6 nodes roll, at most 1 control plane down, nothing destroyed`. */
function verdictOf(clusters: ClusterReport[], others: PreviewReport['others']): string {
  const nodes = clusters.flatMap((cluster) => cluster.nodes);
  const addons = clusters.flatMap((cluster) => cluster.addons).filter((addon) => !has(addon, 'removed', 'replaced'));
  const say = (some: unknown[], noun: string, one: string, many = one) =>
    some.length > 0 ? [`${count(some.length, noun)} ${some.length === 1 ? one : many}`] : [];
  const withChange = (kind: Change['kind']) => nodes.filter((node) => has(node, kind));
  const withReboot = (reboot: Reboot) => nodes.filter((node) => node.reboot === reboot);
  const live = withReboot('no').filter((node) => node.steps.length > 0 && !has(node, 'created', 'replaced', 'removed'));
  const changes = [
    ...say(withChange('created'), 'node', 'created'),
    ...say(withChange('replaced'), 'node', 'rebuilt'),
    ...say(withChange('removed'), 'node', 'removed'),
    ...say(withReboot('yes'), 'node', 'rolls', 'roll'),
    ...say(withReboot('maybe'), 'node', 'may reboot'),
    ...say(live, 'node', 'changes without a reboot', 'change without a reboot'),
    ...say(addons, 'add-on', 'changes', 'change'),
  ];
  const kept = others.changed.filter((address) => !others.destroyed.includes(address));
  const lost = clusters.flatMap((cluster) => cluster.destroyed);
  const byKind = groupBy(lost, ({ kind }) => kind);
  const destroyed = [...byKind].map(([kind, some]) => (kind === 'secrets' ? 'the secrets' : count(some.length, kind)));
  if (others.destroyed.length > 0) destroyed.push(count(others.destroyed.length, 'other resource'));
  const down = Math.max(...clusters.map((cluster) => cluster.down.controlPlanes));
  const each = clusters.length > 1 ? ' in each cluster' : '';
  const serving = nodes.some((node) => !has(node, 'created', 'removed'));
  const quorumLost = clusters.some(({ risks }) => risks.some(({ code }) => code === 'quorum-lost'));
  const outage = down > 0 ? `at most ${count(down, 'control plane')} down${each}` : 'no control plane down';
  return [
    ...(changes.length > 0 ? changes : ['no node changes']),
    ...(quorumLost ? ['etcd has no quorum'] : serving && changes.length > 0 ? [outage] : []),
    ...say(kept, 'other resource', 'changes', 'change'),
    `${new Intl.ListFormat('en-GB').format(destroyed) || 'nothing'} destroyed`,
  ].join(', ');
}
