import { groupBy, unique } from '../../util/data';
import { CommandContext } from '../context';
import { colorsOf, count, table } from '../system/output';
import { Plan } from '../system/plan';
import { PreviewReport } from './report';
import { Phase, PhaseOf, phasesOf } from './phases';

/** A log that stays silent for long looks stuck, and some CI systems end its job. */
const HEARTBEAT_MS = 120_000;

const clock = (ms: number): string => `${Math.floor(ms / 60_000)}:${`${Math.floor(ms / 1000) % 60}`.padStart(2, '0')}`;

/** Shows each node's phase and how many remain: as a table that is redrawn in a terminal, and else as lines. */
export class Progress {
  public readonly phaseOf: PhaseOf;
  /** For each node that changes, its planned operations that have not ended. */
  private readonly left = new Map<string, Set<string>>();
  private readonly running = new Map<string, Phase & { readonly since: number }>();
  private readonly phases = new Map<string, string>();
  private printedAt = Date.now();

  public constructor(
    private readonly context: CommandContext,
    { plan, report }: { plan: Plan; report: PreviewReport },
    public readonly startedAt = Date.now(),
  ) {
    this.phaseOf = phasesOf(report);
    const operations = plan.changes.flatMap(({ address, action }) =>
      (action === 'replace' ? ['delete', 'create'] : ['create', 'update', 'delete'].filter((each) => each === action))
        .map((each) => ({ key: `${each} ${address}`, node: this.phaseOf(address, each)?.subject ?? '' }))
        .filter(({ node }) => node),
    );
    const byNode = groupBy(operations, ({ node }) => node);
    for (const { name } of report.clusters.flatMap(({ nodes }) => nodes)) {
      if (byNode.has(name)) this.left.set(name, new Set(byNode.get(name)?.map(({ key }) => key)));
    }
  }

  public get remaining(): string[] {
    return [...this.left].filter(([, operations]) => operations.size > 0).map(([name]) => name);
  }

  public get elapsed(): string {
    return clock(Date.now() - this.startedAt);
  }

  /** Keeps the display alive while `work` lasts. */
  public async show<T>(work: () => Promise<T>): Promise<T> {
    const timer = setInterval(() => this.tick(), 500);
    try {
      return await work();
    } finally {
      clearInterval(timer);
      this.running.clear();
      this.context.screen?.clear();
    }
  }

  public start(address: string, action: string): void {
    const step = this.phaseOf(address, action);
    if (!step) return;
    const isNews = [...this.running.values()].every((each) => each.subject + each.doing !== step.subject + step.doing);
    this.running.set(`${action} ${address}`, { ...step, since: Date.now() });
    if (isNews && !this.context.screen) this.print(`${step.subject}: ${step.doing}`);
  }

  public end(address: string, action: string, ok: boolean): void {
    const key = `${action} ${address}`;
    const step = this.running.get(key);
    this.running.delete(key);
    if (!step) return;
    this.phases.set(step.subject, ok ? (step.afterwards ?? 'waiting for its turn') : 'failed');
    const left = this.left.get(step.subject);
    if (!ok) this.print(`${step.subject}: failed while ${step.doing}`);
    else if (left?.delete(key) && left.size === 0) this.print(`${step.subject}: done; ${this.tally()}`);
  }

  /** A line that stays, also in a terminal. */
  public print(text: string): void {
    this.printedAt = Date.now();
    this.context.screen?.clear();
    this.context.out(`${colorsOf(this.context).dim(this.elapsed.padStart(5))}  ${text}\n`);
  }

  private tally(): string {
    return `${this.remaining.length} of ${count(this.left.size, 'node')} left`;
  }

  private tick(): void {
    const { screen } = this.context;
    const { bold, cyan, dim } = colorsOf(this.context);
    const running = [...groupBy([...this.running.values()], ({ subject, doing }) => subject + doing).values()];
    const steps = running.map(([first]) => first);
    if (!screen) {
      const still = unique(steps.map(({ subject, doing }) => `${subject} ${doing}`)).join(', ');
      if (Date.now() - this.printedAt > HEARTBEAT_MS) this.print(`still at work: ${still || 'Terraform'}`);
      return;
    }
    const idle = this.remaining.filter((name) => steps.every(({ subject }) => subject !== name));
    const rows = [
      ...steps.map(({ subject, doing, since }) => [subject, cyan(doing), dim(clock(Date.now() - since))]),
      ...idle.map((name) => [name, dim(this.phases.get(name) ?? 'waiting for its turn'), '']),
    ];
    // What scrolls off the screen cannot be redrawn.
    const lines = table(rows.slice(0, Math.max(1, screen.rows() - 5))).map((line) => `       ${line}`);
    const total = bold(`${this.elapsed.padStart(5)}  ${this.left.size > 0 ? this.tally() : 'applying'}`);
    screen.draw(['', ...lines, total].join('\n'));
  }
}
