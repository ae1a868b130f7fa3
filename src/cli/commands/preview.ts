import { existsSync, mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { decodeText } from '../../util/read-file';
import { CommandContext, CommandError, Env, EXIT } from '../context';
import { dig, objectOf, textOf } from '../system/json';
import { colorsOf, count, printBlocks, printJson } from '../system/output';
import { protectState } from '../system/secret-files';
import { findStack, Stack, STACK_FILE, StackOptions, userPath } from '../system/stack';
import { synthesize, SynthOptions } from '../system/synth';
import { readState, Terraform } from '../clients/terraform';
import { analyse, LoadedPlan } from '../report/analyse';
import { HIDDEN, parsePlan, Plan } from '../system/plan';
import { PreviewReport, renderMarkdown, renderText } from '../report/report';

export const FAIL_ON = ['destroy', 'reboot'] as const;

export interface PreviewOptions extends SynthOptions {
  readonly plan?: string;
  readonly failOn?: (typeof FAIL_ON)[number][];
  readonly json?: boolean;
  readonly markdown?: boolean;
}

export async function preview(context: CommandContext, options: PreviewOptions, planArgs: string[]): Promise<number> {
  const isFileName = planArgs[0]?.startsWith('-') === false;
  if (isFileName) throw new CommandError('preview takes no file name by itself; use --plan FILE');
  if (options.plan !== undefined && planArgs.length > 0) {
    throw new CommandError(
      'options for `terraform plan` cannot change a saved plan; leave them out, or leave out --plan',
    );
  }
  const report = await (options.plan === undefined
    ? previewStack(context, options, planArgs)
    : readPlan(context, options, options.plan).then((loaded) =>
        analyse({ ...loaded, saved: true }, options.cluster, context),
      ));
  printReport(context, report, options);
  return trippedBy(context, report, options.failOn) ? EXIT.findings : EXIT.ok;
}

export function printReport(context: CommandContext, report: PreviewReport, options: PreviewOptions = {}): void {
  if (options.json) printJson(context, report);
  else printBlocks(context, options.markdown ? renderMarkdown(report) : renderText(report, colorsOf(context)));
}

/** Whether the plan does what `--fail-on` forbids. It also says so. */
export function trippedBy(context: CommandContext, report: PreviewReport, failOn: PreviewOptions['failOn']): boolean {
  const tripped = failOn?.filter((what) => (what === 'destroy' ? report.destroys : report.reboots)) ?? [];
  const does = { destroy: 'destroys something', reboot: 'takes a node down, or may' };
  for (const what of tripped) context.err(`--fail-on ${what}: the plan ${does[what]}\n`);
  return tripped.length > 0;
}

async function previewStack(context: CommandContext, options: PreviewOptions, args: string[]): Promise<PreviewReport> {
  await synthesize(context, options);
  // --cluster may name a cluster that the plan destroys, which the stack no longer has.
  const stack = findStack(context, { ...options, cluster: undefined });
  context.err(`Planning stack ${stack.name}, synthesized ${ageOf(join(stack.folder, STACK_FILE))} ago...\n`);
  return planStack(context, stack, args, async ({ report }) => report, options.cluster);
}

export interface Planned {
  readonly file: string;
  readonly loaded: LoadedPlan;
  readonly report: PreviewReport;
  /** Whether the plan has waited so long that it must be made again, and compared by `sameChanges`, to be applied. */
  readonly isStale: () => boolean;
}

const FRESH_MS = 60_000;

/** Plans the stack. The plan holds every secret, so it lives only while `use` runs, in a folder of the user's own. */
export async function planStack<T>(
  context: CommandContext,
  stack: Stack,
  args: string[],
  use: (planned: Planned) => Promise<T>,
  only?: string,
): Promise<T> {
  protectState(context, stack);
  const terraform = new Terraform(context, stack.folder);
  const folder = mkdtempSync(join(context.env.TMPDIR || tmpdir(), 'talos-proxmox-'));
  try {
    const file = join(folder, 'plan');
    await terraform.init();
    await terraform.run('plan', '-input=false', '-no-color', ...args, `-out=${file}`);
    const madeAt = Date.now();
    const loaded = { plan: await showPlan(terraform, file, 'the plan'), state: await readState(terraform) };
    const report = await analyse(loaded, only, context);
    return await use({ file, loaded, report, isStale: () => Date.now() - madeAt > FRESH_MS });
  } catch (error) {
    if (error instanceof CommandError) error.message = withoutVariables(error.message, stack, context.env);
    throw error;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Whether two plans do the same to the same resources. Their values differ, since records hold the plan's time. */
export function sameChanges(a: LoadedPlan, b: LoadedPlan): boolean {
  const summary = ({ plan }: LoadedPlan) =>
    plan.changes.flatMap(({ step, action, touched }) => (action === 'none' ? [] : [[step, touched]]));
  return isDeepStrictEqual(summary(a), summary(b));
}

async function readPlan(context: CommandContext, options: StackOptions, name: string): Promise<LoadedPlan> {
  const file = userPath(context, name);
  if (!existsSync(file)) throw new CommandError(`${file} does not exist; make it with \`terraform plan -out\``);
  if (statSync(file).isDirectory()) throw new CommandError(`${file} is a directory; pass the plan's file`);
  const bytes = readFileSync(file);
  // A saved plan is a zip file: it starts with PK, and ends with its table of contents.
  if (bytes.toString('latin1', 0, 2) !== 'PK') return { plan: parsePlan(decodeText(bytes), name) };
  if (!bytes.subarray(-1024).includes('PK\x05\x06')) throw new CommandError(`${name} is cut short; plan again`);
  const beside = !options.output && !options.stack && existsSync(join(dirname(file), STACK_FILE));
  const folder = beside ? dirname(file) : findStack(context, { ...options, cluster: undefined }).folder;
  const terraform = await new Terraform(context, folder).init();
  const plan = await showPlan(terraform, file, name);
  // Without the state, more is hidden, and the report says so.
  const state = await readState(terraform).catch((error: unknown) => {
    if (error instanceof CommandError) return undefined;
    throw error;
  });
  return { plan, state };
}

const showPlan = async (terraform: Terraform, file: string, source: string): Promise<Plan> =>
  parsePlan(await terraform.run('show', '-json', '-no-color', file), source);

/** Terraform hides sensitive values in its own errors, but a provider's error may quote a patch. */
export function withoutVariables(message: string, { config }: Stack, env: Env): string {
  const secrets = Object.entries(objectOf(config.variable))
    .filter(([, variable]) => dig(variable, 'sensitive') === true)
    .flatMap(([name, variable]) => (env[`TF_VAR_${name}`] ?? textOf(dig(variable, 'default')) ?? '').split('\n'))
    .map((line) => line.trim())
    .filter(Boolean)
    .sort((a, b) => b.length - a.length);
  return secrets.reduce((text, secret) => text.replaceAll(secret, HIDDEN), message);
}

function ageOf(file: string): string {
  const minutes = Math.floor((Date.now() - statSync(file).mtimeMs) / 60_000);
  if (minutes < 1) return 'a moment';
  if (minutes < 120) return count(minutes, 'minute');
  return minutes < 2880 ? count(Math.floor(minutes / 60), 'hour') : count(Math.floor(minutes / 1440), 'day');
}
