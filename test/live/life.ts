// Runs the steps on one cluster, and checks each.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CommandError, Interrupted } from '../../src/cli/context';
import { NodeReport, PreviewReport } from '../../src/cli/report/report';
import { naming } from '../support/rules';
import { changesOf, Failures, judge } from './checks';
import { findLeftovers } from './cleanup';
import { Site } from './options';
import { Availability, watch } from './probe';
import { DEPLOY, Project } from './project';
import { Step } from './steps';
import { controlPlaneAddresses, Survey, survey } from './survey';
import { MARKER, Workload } from './workload';

/** A deploy ends when its last node has booted, and Kubernetes needs a little longer. */
const [SETTLE_SECONDS, POLL_SECONDS] = [300, 5];

export interface StepResult {
  readonly name: string;
  seconds: number;
  failures: Failures;
  interrupted?: boolean;
  availability?: Availability;
  restarted?: number;
  after?: Survey;
  /** What Terraform said while it applied. */
  applyLog?: string;
}

export class Life {
  private workload?: Workload;
  private last?: Survey;

  public constructor(
    private readonly project: Project,
    private readonly site: Site,
  ) {}

  public step(step: Step): Promise<StepResult> {
    const { project } = this;
    const { target } = project;
    return this.record(step.name, async (result) => {
      const evidence = await this.timed(result, async () => {
        const addresses = this.workload ? controlPlaneAddresses(project.running) : [];
        const stop = this.workload && watch(target, this.workload, addresses);
        try {
          const announced = await this.act(step);
          const known = { step, announced, props: project.props, program: project.nodes, before: this.last };
          const isSettled = (after: Survey) => {
            const { ready, effect, 'etcd-members': members } = judge({ ...known, after, secondPlanEmpty: true });
            return !(ready ?? effect ?? members);
          };
          const workload = (this.workload ??= await this.connect());
          return { ...known, after: await this.settle(() => survey(project.running, workload), isSettled) };
        } finally {
          result.availability = await stop?.();
        }
      });
      const secondPlanEmpty = await target.during(() => project.planIsEmpty());
      result.failures = judge({ ...evidence, availability: result.availability, secondPlanEmpty });
      result.restarted = changesOf(evidence).restarted.length;
      this.last = result.after = evidence.after;
    });
  }

  public destroy(): Promise<StepResult> {
    const { project } = this;
    return this.record('destroy', async (result) => {
      await this.timed(result, () => project.command(...DEPLOY, '--', '-destroy'));
      const left = await findLeftovers(project.target.env, project.tag);
      const leftovers = naming(
        'left',
        left.map(({ what }) => what),
      );
      if (leftovers) result.failures = { leftovers };
    });
  }

  private async act(step: Step): Promise<NodeReport[] | undefined> {
    const { project, workload } = this;
    const deploy = () => this.deploy(step);
    if (!workload) return deploy();
    await this.settle(() => workload.write(MARKER, step.name));
    return step.run ? step.run({ project, workload, deploy }) : deploy();
  }

  private async deploy({ edit }: Step): Promise<NodeReport[]> {
    const { project } = this;
    project.edit(edit?.(this.site) ?? {});
    const { clusters } = JSON.parse(await project.command('preview', '--json', '--skip-synth')) as PreviewReport;
    await project.command(...DEPLOY);
    return clusters.flatMap(({ nodes }) => nodes);
  }

  private async connect(): Promise<Workload> {
    const { project } = this;
    await project.command('credentials');
    const workload = new Workload(project.target.live, readFileSync(join(project.folder, 'kubeconfig'), 'utf8'));
    await this.settle(() => workload.install());
    return workload;
  }

  /** Asks until the answer is good or the time is up. Then the last answer, or its error, stands. */
  private async settle<T>(ask: () => Promise<T>, isGood: (answer: T) => boolean = () => true): Promise<T> {
    const { target } = this.project;
    const deadline = target.now() + SETTLE_SECONDS;
    for (;;) {
      this.project.throwIfInterrupted();
      const isLast = target.now() >= deadline;
      try {
        const answer = await ask();
        if (isLast || isGood(answer)) return answer;
      } catch (error) {
        if (isLast || !(error instanceof CommandError)) throw error;
      }
      await target.live.pause(POLL_SECONDS);
    }
  }

  private timed<T>(result: StepResult, work: () => Promise<T>): Promise<T> {
    const { target } = this.project;
    const start = target.now();
    return target.during(() => work().finally(() => (result.seconds = target.now() - start)));
  }

  /** Whatever goes wrong, a fault of the run's own too, becomes the step's result. */
  private async record(name: string, work: (result: StepResult) => Promise<void>): Promise<StepResult> {
    const { project } = this;
    const result: StepResult = { name, seconds: 0, failures: {} };
    project.write(`\n==== ${name}\n`);
    try {
      await work(result);
    } catch (error) {
      const { message, stack } = error as Error;
      if (error instanceof Interrupted) result.interrupted = true;
      else result.failures = { command: error instanceof CommandError ? message : (stack ?? message) };
    }
    for (const [check, problem] of Object.entries(result.failures)) project.write(`\nFAILED ${check}: ${problem}\n`);
    return { ...result, applyLog: project.applies.splice(0).join('\n') };
  }
}
