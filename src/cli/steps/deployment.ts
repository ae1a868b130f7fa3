// The applies of one approved deploy. Each does nothing that the approved plan did not show.
import { clusterIdOf, clusterNames } from '../../contract/addresses';
import { allAtOnce, PlanOptions, SavedPlan } from '../clients/terraform';
import { Finding, Refused } from '../context';
import { Project } from '../observe/project';
import { clustersOf } from '../report/cluster-plan';
import { has, NodeReport, PreviewReport } from '../report/report';
import { Half, Step } from '../route/steps';
import { Plan, ResourceChange } from '../system/plan';
import { hasChanged } from '../system/stack';
import { asVariant, canBeEdited } from '../system/stack-edits';
import { Apply } from './apply';
import { sentConfigs } from './held-stack';
import { applyHeld, HoldOptions, withoutStorageRefusals } from './hold';
import { judged, Planned, PlannedRoute } from './outlook';
import { Staging } from './staging';

/** After this long, the plan's own checks no longer tell how the cluster is. */
const FRESH_MS = 60_000;

export const refusedIn = ({ clusters }: PreviewReport): Finding[] =>
  clusters.flatMap(({ risks }) => risks).filter(({ refused }) => refused);

/** The first change of `plan` that `approved` lacks. Values differ, since records hold the plan's time. */
function beyond(approved: Plan, plan: Plan): string | undefined {
  const allowed = new Map(approved.changes.map((change) => [change.identity, change]));
  const ids = clustersOf(approved).map(({ id }) => id);
  // Which records a plan makes depends on which were made together, and by itself none changes anything.
  const isRecord = ({ type, name }: ResourceChange) =>
    type === 'terraform_data' && ids.includes(clusterIdOf(name) ?? '');
  const extra = plan.changes.find((change) => {
    const shown = allowed.get(change.identity);
    if (!shown) return change.action !== 'none' && !isRecord(change);
    return change.action === 'update' && change.touched.some((name) => !shown.mayDiffer(name));
  });
  return extra && `${extra.address} has changed`;
}

const goesDown = (node: NodeReport): boolean => node.reboot !== 'no' || has(node, 'created', 'replaced', 'removed');

/** A stack on the way differs from the goal in many values, so it is held to the harm that was approved. */
function harmBeyond({ report: approved }: Planned, { report }: Planned): string | undefined {
  const harms = ({ clusters, others }: PreviewReport, isDown: (node: NodeReport) => boolean) => [
    ...others.destroyed.map((address) => `The deletion of ${address}`),
    ...clusters.flatMap(({ id, nodes, destroyed }) => [
      ...destroyed.map(({ name }) => `The deletion of ${name} in ${id}`),
      ...nodes.filter(isDown).map(({ name }) => `A reboot of ${name} in ${id}`),
    ]),
  ];
  const shown = harms(approved, (node) => goesDown(node) || has(node, 'reconfigured', 'started'));
  const extra = harms(report, goesDown).find((harm) => !shown.includes(harm));
  return extra && `${extra} was not shown`;
}

export class Deployment {
  private display?: Apply;

  public constructor(
    private readonly project: Project,
    private readonly approved: PlannedRoute,
    private readonly hold: HoldOptions = {},
  ) {}

  /** Undefined until the first apply. */
  public get apply(): Apply | undefined {
    return this.display;
  }

  public async take({ half }: Step<'apply'>): Promise<void> {
    const { project, approved } = this;
    if (half) return this.takeHalf(half);
    await applyHeld(project, approved, this.hold, async (edits) => {
      const isStale = Date.now() - approved.endedAt > FRESH_MS;
      if (isStale) project.context.err('Planning again, since the cluster may have changed meanwhile...\n');
      // Only for a stack that cannot be edited is the plan that was shown one of the stack itself.
      if (!isStale && !canBeEdited(project.stack)) return this.run(approved);
      const planned = await judged(project, await this.plan({ edits }));
      this.requireApproved(beyond(approved.plan, planned.plan), planned);
      await this.run(planned);
    });
  }

  public async takeStage({ apply, what }: Step<'applyStage'>): Promise<void> {
    const { project, approved } = this;
    project.context.out(`\nApply ${apply + 1} of ${approved.applies.length}: ${what}\n`);
    const stages = approved.applies[apply] ?? [];
    const options = { config: approved.stacks[apply]?.config, args: sentConfigs(project, stages) };
    // This plan tells which nodes go down, and is refused before any is drained.
    const planned = await judged(project, await this.plan(options));
    this.requireApproved(harmBeyond(approved, planned), planned);
    const staging = new Staging(project, stages, planned.plan);
    try {
      await applyHeld(project, planned, { ...this.hold, beforeRestart: staging.beforeRestart }, async (edits) => {
        const held = edits.length > 0 ? await judged(project, await this.plan({ ...options, edits })) : planned;
        this.requireApproved(beyond(planned.plan, held.plan), held);
        await (this.display = new Apply(project, held, this.display)).run(held.file);
      });
    } catch (error) {
      await staging.undo();
      throw error;
    } finally {
      await staging.recordExtensions();
    }
  }

  /** Its plan is not judged again: the first half is too partial for that, and no half takes a node down by itself. */
  private async takeHalf(half: Half): Promise<void> {
    const { project, approved } = this;
    const { clusters } = project.stack;
    const vms = clusters.flatMap(({ id, nodes }) => nodes.map(({ name }) => clusterNames(id).node(name).vm));
    const made = approved.plan.changes.filter(({ action, address }) => action === 'create' && vms.includes(address));
    // The keys are in the state before any node is sent them.
    const keys = made.length > 0 ? clusters.map(({ id }) => clusterNames(id).secrets) : [];
    const first = [...made.map(({ address }) => address), ...keys];
    const saved = await this.plan({
      edits: clusters.map(({ variants }) => asVariant(variants[half])),
      args: half === 'vmsSideBySide' ? first.map((address) => `-target=${address}`) : [],
    });
    this.requireApproved(beyond(approved.plan, saved.plan));
    // Making many VMs at once is what costs a host most.
    const isLight = approved.endsAll || (half === 'joinTogether' && approved.report.others.changed.length === 0);
    await this.run(saved, isLight ? allAtOnce(project.planArgs) : []);
  }

  private run({ file }: SavedPlan, args?: string[]): Promise<void> {
    return (this.display ??= new Apply(this.project, this.approved)).run(file, args);
  }

  private plan({ edits = [], args = [], config }: PlanOptions): Promise<SavedPlan> {
    const { terraform, planArgs, stack } = this.project;
    return terraform.plan({
      config,
      edits: [...withoutStorageRefusals(stack), ...edits],
      args: [...planArgs, ...args],
    });
  }

  private requireApproved(extra: string | undefined, planned?: Planned): void {
    const changed = hasChanged(this.project.stack) ? 'The stack has changed' : extra;
    if (changed) {
      const message = `${changed}, so this is no longer the plan that you approved. Deploy again.`;
      throw new Refused([{ code: 'plan-changed', message }]);
    }
    const dangers = planned ? refusedIn(planned.report) : [];
    if (dangers.length > 0) throw new Refused(dangers);
  }
}
