// Applies saved plans, with one display and one log.
import { appendFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { unique } from '../../util/data';
import { Diagnostic, TerraformEvent } from '../clients/terraform-events';
import { CommandError, reading } from '../context';
import { labelOf, observe } from '../observe/observe';
import { Project } from '../observe/project';
import { Progress } from '../report/progress';
import { PreviewReport } from '../report/report';
import { Plan } from '../system/plan';
import { ignoreInGit } from '../system/secret-files';

const LOG_FILE = 'deploy.log';
/** One cause often fails every node alike. */
const ERRORS_SHOWN = 3;
const STOPPING = 'Stopping once the running steps have ended. Another Ctrl-C stops at once, and may lose state.';

/** Terraform and OpenTofu name the events of an ephemeral resource differently. */
const STARTS = /^(apply_start|ephemeral_op_start|ephemeral_action_started)$/;
const ENDS = /^(apply|ephemeral_op|ephemeral_action)_(complete|errored)$/;

export class Apply {
  public readonly log: string;
  public readonly progress: Progress;
  private readonly actions = new Map<string, string>();

  /**
   * @param shown what the display counts down
   * @param earlier whose clock and log it goes on with
   */
  public constructor(
    private readonly project: Project,
    shown: { plan: Plan; report: PreviewReport },
    earlier?: Apply,
  ) {
    const { context, stack } = project;
    this.progress = new Progress(context, shown, earlier?.progress.startedAt);
    this.log = join(stack.folder, LOG_FILE);
    if (earlier) return;
    ignoreInGit(context, stack.folder, [LOG_FILE]);
    rmSync(this.log, { force: true });
    appendFileSync(this.log, '', { mode: 0o600 });
    context.out('\n');
  }

  /** If it fails, the error names the node, the step and what to do. */
  public async run(planFile: string, args: string[] = []): Promise<void> {
    const { project, progress } = this;
    const parallelism = project.planArgs.filter((arg) => arg.startsWith('-parallelism='));
    const watch = { onEvent: (event: TerraformEvent) => this.read(event), onInterrupt: () => progress.print(STOPPING) };
    const { ok, diagnostics } = await progress.show(() =>
      project.terraform.apply(planFile, [...args, ...parallelism], watch),
    );
    if (ok) return void (await project.reload());
    await reading(() => project.reload());
    throw new CommandError(await this.explain(diagnostics));
  }

  private read({ type, text, hook }: TerraformEvent): void {
    try {
      appendFileSync(this.log, `${text}\n`);
    } catch {
      // A full disk must not end this process, and Terraform with it, in the middle of a rollout.
    }
    if (!hook) return;
    const { address } = hook;
    const action = address.startsWith('ephemeral.') ? 'open' : hook.action;
    const isClosing = action === 'open' && this.actions.has(address);
    if (STARTS.test(type) && !isClosing) {
      this.actions.set(address, action);
      this.progress.start(address, action);
    }
    if (ENDS.test(type)) this.progress.end(address, action, type.endsWith('complete'));
  }

  private async explain(diagnostics: Diagnostic[]): Promise<string> {
    // A failed health check often names no node, so ask them.
    const all = (await Promise.all(this.project.clusters.map(observe))).flatMap(({ nodes }) => nodes);
    const nodes = all.filter(({ recorded }) => recorded?.address);
    const silent = nodes.filter(({ answers }) => !answers);
    const names = new Map(nodes.map(({ address, name }) => [address.value, name]));
    const withNames = (text: string) =>
      text.replace(/\d+(?:\.\d+){3}|[\da-f]*:[\da-f]*:[\da-f:]+/g, (ip, at: number) =>
        names.has(ip) && !/^[:\]]/.test(text.slice(at + ip.length)) ? `${ip} (${names.get(ip)})` : ip,
      );
    const errors = diagnostics.filter(({ isError }) => isError);
    const shown = errors.slice(0, ERRORS_SHOWN).map(({ address, text }) => {
      const phase = this.progress.phaseOf(address, this.actions.get(address) ?? 'read');
      // Talos's health check tells in a warning which of its checks failed.
      const warnings = diagnostics.filter((each) => !each.isError && address && each.address === address);
      const lines = [text, ...warnings.map((each) => each.text.trim().split('\n').at(-1))].join('\n').trim();
      const title = phase ? `${phase.subject} failed while ${phase.doing}:` : `${address || 'Terraform'} failed:`;
      return { text: `${title}\n${withNames(lines).replace(/^(?=.)/gm, '  ')}`, advice: phase?.advice };
    });
    const { remaining } = this.progress;
    const facts = [
      errors.length > ERRORS_SHOWN && `${errors.length - ERRORS_SHOWN} more errors are in the log.`,
      silent.length > 0 && `Not answering: ${silent.map(labelOf).join(', ')}`,
      remaining.length > 0 && `Not done: ${remaining.join(', ')}`,
      ['Next:', ...unique(shown.map(({ advice }) => advice ?? 'Mend the cause.')), 'Then deploy again.'].join(' '),
      `Terraform's log: ${this.log}`,
    ];
    return ['the deploy stopped.', ...shown.map(({ text }) => text), facts.filter(Boolean).join('\n')].join('\n\n');
  }
}

/** For a plan that changes only the state. It is quick, and needs no display. */
export async function applyQuietly(project: Project, planFile: string): Promise<void> {
  const { ok, diagnostics } = await project.terraform.apply(planFile, []);
  const errors = diagnostics.filter(({ isError }) => isError).map(({ text }) => text);
  if (!ok) throw new CommandError(['Terraform could not write the state:', ...errors].join('\n\n'));
  await project.reload();
}
