// Plans the whole change, to show it and to choose its route.
import { clusterNames } from '../../contract/addresses';
import { SavedPlan } from '../clients/terraform';
import { Refused } from '../context';
import { observe, Observed } from '../observe/observe';
import { Project } from '../observe/project';
import { pendingReleases } from '../observe/releases';
import { analyse } from '../report/analyse';
import { has, PreviewReport } from '../report/report';
import { MENDED, Outlook } from '../route/deploy';
import { judgeBy } from '../route/judge';
import { Plan } from '../system/plan';
import { canBeEdited, withoutRefusals } from '../system/stack-edits';
import { withVmRisks } from './judge-vms';
import { withoutStorageRefusals } from './hold';
import { withStorage } from './storage-outlook';

export interface Planned extends SavedPlan {
  readonly report: PreviewReport;
  /** By which the report judges it. */
  readonly seen: Observed[];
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
  return { ...saved, endedAt, seen, report: analyse(loaded, judge, only) };
}

/** A plan that is refused only for what the route mends is made again without those refusals. */
export async function planOutlook(project: Project, only?: string, waived: string[] = []): Promise<Planned & Outlook> {
  try {
    const edits = [...withoutStorageRefusals(project.stack), ...(waived.length > 0 ? [withoutRefusals(waived)] : [])];
    const planned = await judged(project, await project.terraform.plan({ args: project.planArgs, edits }), only);
    return { ...(await withStorage(project, planned)), ...(await outlookOf(project, planned, waived)) };
  } catch (error) {
    if (!(error instanceof Refused) || !canBeEdited(project.stack)) throw error;
    const unmended = error.findings.filter(
      ({ code }) => !MENDED.some((each) => each === code) || waived.includes(code),
    );
    if (unmended.length > 0) throw new Refused(unmended);
    return planOutlook(project, only, [...waived, ...error.findings.map(({ code }) => code)]);
  }
}

async function outlookOf(project: Project, { plan, report }: Planned, waived: string[]): Promise<Outlook> {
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
  const isEmpty = plan.changes.every(({ action }) => action === 'none');
  return { waived, isEmpty, isFirst: isFirstDeploy(project, plan), clusters };
}

function isFirstDeploy({ stack, planArgs }: Project, { changes }: Plan): boolean {
  const created = new Set(changes.filter(({ action }) => action === 'create').map(({ address }) => address));
  const vms = stack.clusters.flatMap(({ id, nodes }) => nodes.map(({ name }) => clusterNames(id).node(name).vm));
  return (
    vms.length > 1 &&
    [...vms, ...stack.clusters.map(({ id }) => clusterNames(id).bootstrap)].every((each) => created.has(each)) &&
    changes.every(({ action }) => action === 'create' || action === 'none') &&
    planArgs.every((arg) => !/^--?(target|exclude|refresh|state)/.test(arg)) &&
    canBeEdited(stack)
  );
}
