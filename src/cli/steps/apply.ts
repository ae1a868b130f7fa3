// Applies a saved plan, and reads Terraform's machine-readable output.
import { appendFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { unique } from '../../util/data';
import { CommandContext, CommandError } from '../context';
import { dig, parseJson, textOf } from '../system/json';
import { withoutVariables } from '../commands/preview';
import { RunningCluster, RunningNode } from '../running';
import { ignoreInGit } from '../system/secret-files';
import { Stack } from '../system/stack';
import { readState, Terraform } from '../clients/terraform';
import { Progress } from '../report/progress';

const LOG_FILE = 'deploy.log';
/** One cause often fails every node alike. */
const ERRORS_SHOWN = 3;
const STOPPING = 'Stopping once the running steps have ended. Another Ctrl-C stops at once, and may lose state.';

/** Terraform and OpenTofu name the events of an ephemeral resource differently. */
const STARTS = /^(apply_start|ephemeral_op_start|ephemeral_action_started)$/;
const ENDS = /^(apply|ephemeral_op|ephemeral_action)_(complete|errored)$/;

interface Diagnostic {
  readonly isError: boolean;
  readonly address: string;
  readonly text: string;
}

/** One deploy's applies, with one display and one log. */
export class Apply {
  public readonly log: string;
  private readonly terraform: Terraform;
  private readonly actions = new Map<string, string>();

  public constructor(
    private readonly context: CommandContext,
    private readonly stack: Stack,
    private readonly progress: Progress,
    private readonly options: string[] = [],
  ) {
    this.terraform = new Terraform(context, stack.folder);
    this.log = join(stack.folder, LOG_FILE);
    ignoreInGit(context, stack.folder, [LOG_FILE]);
    rmSync(this.log, { force: true });
    appendFileSync(this.log, '', { mode: 0o600 });
  }

  /** If it fails, the error names the node, the step and what to do. */
  public async run(planFile: string): Promise<void> {
    const diagnostics: Diagnostic[] = [];
    const { ok, stderr } = await this.terraform.execute(['apply', '-json', '-input=false', ...this.options, planFile], {
      onLine: (line) => diagnostics.push(...this.read(line)),
      onInterrupt: () => this.progress.print(STOPPING),
    });
    if (stderr) this.write(stderr);
    if (ok) return;
    if (!diagnostics.some(({ isError }) => isError)) diagnostics.push({ isError: true, address: '', text: stderr });
    throw new CommandError(await this.explain(diagnostics));
  }

  private write(text: string): void {
    try {
      appendFileSync(this.log, `${withoutVariables(text, this.stack, this.context.env)}\n`);
    } catch {
      // A full disk must not end this process, and Terraform with it, in the middle of a rollout.
    }
  }

  private read(line: string): Diagnostic[] {
    const event = parseJson(line);
    const text = (...path: string[]) => textOf(dig(event, ...path)) ?? '';
    const detail = text('diagnostic', 'detail');
    const address = text('hook', 'resource', 'addr') || text('diagnostic', 'address');
    const source = text('type') === 'diagnostic' && address ? ` (${address})` : '';
    this.write(event ? `${text('@timestamp')} ${text('@message')}${source}${detail && `\n${detail}`}` : line);

    const action = address.startsWith('ephemeral.') ? 'open' : text('hook', 'action');
    const isClosing = action === 'open' && this.actions.has(address);
    if (STARTS.test(text('type')) && !isClosing) {
      this.actions.set(address, action);
      this.progress.start(address, action);
    }
    if (ENDS.test(text('type'))) this.progress.end(address, action, text('type').endsWith('complete'));
    if (text('type') !== 'diagnostic') return [];
    const isError = text('diagnostic', 'severity') === 'error';
    return [{ isError, address, text: [text('diagnostic', 'summary'), detail].filter(Boolean).join(': ') }];
  }

  private async explain(diagnostics: Diagnostic[]): Promise<string> {
    const { nodes, silent } = await this.survey();
    const names = new Map(nodes.map(({ address, name }) => [address, name]));
    const withNames = (text: string) =>
      text.replace(/\d+(?:\.\d+){3}|[\da-f]*:[\da-f]*:[\da-f:]+/g, (ip, at: number) =>
        names.has(ip) && !/^[:\]]/.test(text.slice(at + ip.length)) ? `${ip} (${names.get(ip)})` : ip,
      );
    const errors = diagnostics.filter(({ isError }) => isError);
    const shown = errors.slice(0, ERRORS_SHOWN).map(({ address, text }) => {
      const step = this.progress.phaseOf(address, this.actions.get(address) ?? 'read');
      // Talos's health check tells in a warning which of its checks failed.
      const warnings = diagnostics.filter((each) => !each.isError && address && each.address === address);
      const lines = [text, ...warnings.map((each) => each.text.trim().split('\n').at(-1))].join('\n').trim();
      const title = step ? `${step.subject} failed while ${step.doing}:` : `${address || 'Terraform'} failed:`;
      return { text: `${title}\n${withNames(lines).replace(/^(?=.)/gm, '  ')}`, advice: step?.advice };
    });
    const { remaining } = this.progress;
    const facts = [
      errors.length > ERRORS_SHOWN && `${errors.length - ERRORS_SHOWN} more errors are in the log.`,
      silent.length > 0 && `Not answering: ${silent.map(({ name, address }) => `${name} (${address})`).join(', ')}`,
      remaining.length > 0 && `Not done: ${remaining.join(', ')}`,
      ['Next:', ...unique(shown.map(({ advice }) => advice ?? 'Mend the cause.')), 'Then deploy again.'].join(' '),
      `Terraform's log: ${this.log}`,
    ];
    const parts = ['the deploy stopped.', ...shown.map(({ text }) => text), facts.filter(Boolean).join('\n')];
    return withoutVariables(parts.join('\n\n'), this.stack, this.context.env);
  }

  /** A failed health check often names no node, so ask them. */
  private async survey(): Promise<{ nodes: RunningNode[]; silent: RunningNode[] }> {
    const state = await readState(this.terraform).catch(() => []);
    const clusters = this.stack.clusters.map(({ id }) => new RunningCluster(this.context, id, state));
    const silent = await Promise.all(clusters.map((cluster) => cluster.silentNodes()));
    return { nodes: clusters.flatMap(({ nodes }) => nodes), silent: silent.flat() };
  }
}
