// The applies of one approved deploy. Each does nothing that the approved plan did not show.
import { clusterNames } from '../../contract/addresses';
import { PlanOptions, SavedPlan } from '../clients/terraform';
import { Finding, Refused } from '../context';
import { Project } from '../observe/project';
import { PreviewReport } from '../report/report';
import { Outlook } from '../route/deploy';
import { Step } from '../route/steps';
import { Plan } from '../system/plan';
import { hasChanged } from '../system/stack';
import { asVariant } from '../system/stack-edits';
import { Apply } from './apply';
import { applyHeld, HoldOptions, withoutStorageRefusals } from './hold';
import { judged, Planned } from './outlook';

/** After this long, the plan's own checks no longer tell how the cluster is. */
const FRESH_MS = 60_000;

export const refusedIn = ({ clusters }: PreviewReport): Finding[] =>
  clusters.flatMap(({ risks }) => risks).filter(({ refused }) => refused);

/** The first change of `plan` that `approved` lacks. Values differ, since records hold the plan's time. */
function beyond(approved: Plan, plan: Plan): string | undefined {
  const allowed = new Map(approved.changes.map((change) => [change.identity, change]));
  return plan.changes.find((change) => {
    const shown = allowed.get(change.identity);
    if (!shown) return change.action !== 'none';
    return change.action === 'update' && change.touched.some((name) => !shown.mayDiffer(name));
  })?.address;
}

export class Deployment {
  private display?: Apply;

  public constructor(
    private readonly project: Project,
    private readonly approved: Planned & Outlook,
    private readonly hold: HoldOptions = {},
  ) {}

  /** Undefined until the first apply. */
  public get apply(): Apply | undefined {
    return this.display;
  }

  public async take({ half }: Step<'apply'>): Promise<void> {
    const { project, approved } = this;
    if (half) return this.run(await this.planAgain(this.optionsOf(half)));
    await applyHeld(project, approved, this.hold, async (edits) => {
      const isStale = Date.now() - approved.endedAt > FRESH_MS;
      if (isStale) project.context.err('Planning again, since the cluster may have changed meanwhile...\n');
      const isAsShown = !isStale && edits.length === 0 && approved.waived.length === 0;
      await this.run(isAsShown ? approved : await this.planAgain({ edits }));
    });
  }

  private run({ file }: SavedPlan): Promise<void> {
    return (this.display ??= new Apply(this.project, this.approved)).run(file);
  }

  private optionsOf(half: NonNullable<Step<'apply'>['half']>): PlanOptions {
    const { clusters } = this.project.stack;
    const vms = clusters.flatMap(({ id, nodes }) => nodes.map(({ name }) => clusterNames(id).node(name).vm));
    return {
      edits: clusters.map(({ variants }) => asVariant(variants[half])),
      args: half === 'vmsSideBySide' ? vms.map((vm) => `-target=${vm}`) : [],
    };
  }

  private async planAgain(options: PlanOptions): Promise<SavedPlan> {
    const { project, approved } = this;
    const planned = await project.terraform.plan({
      edits: [...withoutStorageRefusals(project.stack), ...(options.edits ?? [])],
      args: [...project.planArgs, ...(options.args ?? [])],
    });
    const changed = hasChanged(project.stack) ? 'The stack' : beyond(approved.plan, planned.plan);
    if (changed) {
      const message = `${changed} has changed, so this is no longer the plan that you approved. Deploy again.`;
      throw new Refused([{ code: 'plan-changed', message }]);
    }
    // Before the first deploy there is no cluster to judge by.
    const dangers = approved.isFirst ? [] : refusedIn((await judged(project, planned)).report);
    if (dangers.length > 0) throw new Refused(dangers);
    return planned;
  }
}
