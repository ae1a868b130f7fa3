// Plans the whole change, to show it and to choose its route.
import { clusterNames } from '../../contract/addresses';
import { COMMAND_FINDS_THE_ORDER } from '../../contract/refusals';
import { allAtOnce, PlanOptions, SavedPlan } from '../clients/terraform';
import { Finding, reading, Refused } from '../context';
import { observe, Observed } from '../observe/observe';
import { Project } from '../observe/project';
import { pendingReleases } from '../observe/releases';
import { analyse, Judge } from '../report/analyse';
import { clustersOf } from '../report/cluster-plan';
import { has, PreviewReport } from '../report/report';
import { ClusterStage, rebootedBy, ROUTED, sideBySide, stagesFor } from '../route/applies';
import { MENDED, Outlook } from '../route/deploy';
import { judgeBy } from '../route/judge';
import { FIRST_TO_INSTALL_AHEAD } from '../route/one-reboot';
import { endsAll, halvesOf, steeringIn } from '../route/shortcuts';
import { Stack } from '../system/stack';
import { asVariant, canBeEdited, withoutRefusals } from '../system/stack-edits';
import { heldStacks } from './held-stack';
import { withVmRisks } from './judge-vms';
import { withoutStorageRefusals } from './hold';
import { withStorage } from './storage-outlook';

export interface Planned extends SavedPlan {
  readonly report: PreviewReport;
  /** By which the report judges it. */
  readonly seen: Observed[];
  readonly judge: Judge;
  /** When the plan's own checks had seen the cluster, in milliseconds. */
  readonly endedAt: number;
}

export const observeAll = ({ clusters }: Project): Promise<Observed[]> => Promise.all(clusters.map(observe));

/** What a plan that has just been made means for the cluster as it is. */
export async function judged(project: Project, saved: SavedPlan, only?: string): Promise<Planned> {
  const endedAt = Date.now();
  const loaded = { plan: saved.plan, state: project.state.resources };
  const seen = await observeAll(project);
  const judge = await withVmRisks(judgeBy(seen), project, seen, saved.plan);
  return { ...saved, endedAt, seen, judge, report: analyse(loaded, judge, only) };
}

const canHold = (project: Project): boolean =>
  project.stack.appFolder !== undefined && canBeEdited(project.stack) && steeringIn(project.planArgs).length === 0;

const isRouted = ({ code }: Finding): boolean => ROUTED.some((each) => each === code);

/**
 * Terraform refreshes the VMs in the order of their restarts, which this plan does without. So it is never applied: its
 * refresh takes that order out of the state, also for the VMs that do not change.
 */
function outlookOptions({ stack, planArgs }: Project, waived: string[]): PlanOptions {
  if (!canBeEdited(stack) || stack.clusters.length === 0) return { args: planArgs };
  const unordered = stack.clusters.map(({ variants }) => asVariant(variants.vmsSideBySide));
  return {
    edits: [...unordered, ...withoutStorageRefusals(stack), withoutRefusals(waived)],
    args: [...planArgs, ...allAtOnce(planArgs)],
  };
}

/** A plan that is refused only for what the route mends is made again without those refusals. */
async function planWaiving(
  project: Project,
  only?: string,
  met: Finding[] = [],
): Promise<Planned & { met: Finding[] }> {
  const waived = met.map(({ code }) => code);
  try {
    return { ...(await judged(project, await project.terraform.plan(outlookOptions(project, waived)), only)), met };
  } catch (error) {
    if (!(error instanceof Refused) || !canBeEdited(project.stack)) throw error;
    const unmended = error.findings.filter(
      ({ code }) => !MENDED.some((each) => each === code) || waived.includes(code),
    );
    if (unmended.length > 0) throw new Refused(unmended);
    // New control planes can take the place of all the old ones only while those still hold etcd.
    const losesAll = error.findings.filter(({ code }) => code === 'control-planes-gone');
    if (losesAll.length > 0 && !(await observeAll(project)).every(({ etcdMembers }) => etcdMembers.value)) {
      throw new Refused(losesAll);
    }
    const findings = error.findings.map((it) => ({ ...it, message: it.message.replace(COMMAND_FINDS_THE_ORDER, '') }));
    const routed = findings.filter(isRouted);
    if (routed.length === 0 || canHold(project)) return planWaiving(project, only, [...met, ...findings]);
    throw Object.assign(new Refused(routed), { outcome: NEEDS_THE_APP });
  }
}

const NEEDS_THE_APP =
  'Nothing was deployed. To make this change in several applies, the command must run the app for each. ' +
  'Run it beside cdktf.json, without --skip-synth, and without options such as -target or -replace.';

function appliesOf(project: Project, { plan, seen }: Planned, met: Finding[], canStage: boolean): ClusterStage[][] {
  const waived = met.map(({ code }) => code);
  const byCluster = clustersOf(plan).map((cluster) => {
    const observed = seen.find(({ wanted }) => wanted.id === cluster.id);
    const stages = observed ? stagesFor(cluster, observed, waived, { canHold: canHold(project), canStage }) : [];
    if (!('reason' in stages)) return stages;
    const message = `No order of applies makes this change, since ${stages.reason}.`;
    throw new Refused([...met.filter(isRouted), { code: stages.code, message }]);
  });
  const applies = sideBySide(byCluster);
  // With one apply the plan would be refused again, unless a hung VM is stopped before it.
  const hasDead = applies.flat().some(({ before }) => before.nodes.some(({ dead }) => dead));
  if (applies.length === 1 && !hasDead && met.some(isRouted)) throw new Refused(met.filter(isRouted));
  return applies;
}

async function canInstallAhead({ context, clusters: [cluster] }: Project): Promise<boolean> {
  const { value: minor = 0 } = await reading(() => cluster?.talos.clientMinor());
  if (minor >= FIRST_TO_INSTALL_AHEAD) return true;
  context.err(
    `note: with talosctl 1.${FIRST_TO_INSTALL_AHEAD} or later, each node would be down once, and for less time\n`,
  );
  return false;
}

/** An outlook, with the stack of each apply. */
export type PlannedRoute = Planned & Outlook & { readonly stacks: Stack[] };

export async function planOutlook(project: Project, only?: string): Promise<PlannedRoute> {
  const { met, ...planned } = await planWaiving(project, only);
  const { plan, judge } = planned;
  const quickest = appliesOf(project, planned, met, true);
  const isPossible = !quickest.flat().some(({ isStaged }) => isStaged) || (await canInstallAhead(project));
  const applies = isPossible ? quickest : appliesOf(project, planned, met, false);
  const whole = { plan, state: project.state.resources, rebooted: rebootedBy(applies) };
  const report = applies.length > 1 ? analyse(whole, judge, only) : planned.report;
  const waived = met.map(({ code }) => code);
  return {
    ...(await withStorage(project, { ...planned, report })),
    ...(await outlookOf(project, planned, waived)),
    applies,
    stacks: await heldStacks(project, applies),
  };
}

async function outlookOf(project: Project, { plan, report, seen }: Planned, waived: string[]) {
  const clusters: Outlook['clusters'] = {};
  for (const { wanted, kubernetes } of project.clusters) {
    const nodes = report.clusters.find(({ id }) => id === wanted.id)?.nodes ?? [];
    const releases = plan.changes.filter(({ name }) => name.startsWith(clusterNames(wanted.id).addon('')));
    const pending = waived.includes('release-pending') ? await pendingReleases(kubernetes) : [];
    clusters[wanted.id] = {
      staying: nodes.filter((node) => !has(node, 'created', 'replaced', 'removed')).map(({ name }) => name),
      pending: pending.filter(({ release, namespace }) =>
        releases.some(({ after }) => after.name === release && after.namespace === namespace),
      ),
    };
  }
  const steering = steeringIn(project.planArgs);
  const mayCutShort = waived.length === 0 && canBeEdited(project.stack);
  return {
    waived,
    isEmpty: plan.isEmpty && !project.terraform.changesEncryption,
    halves: mayCutShort && steering.length === 0 ? halvesOf(plan, project.stack.clusters) : [],
    endsAll: mayCutShort && String(steering) === '-destroy' && endsAll(seen),
    clusters,
  };
}
