import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { decodeText } from '../../util/read-file';
import { Terraform } from '../clients/terraform';
import { CommandError, Context, EXIT, reading } from '../context';
import { Project } from '../observe/project';
import { analyse } from '../report/analyse';
import { PreviewReport, renderMarkdown, renderText } from '../report/report';
import { routeDeploy } from '../route/deploy';
import { judgeBy } from '../route/judge';
import { harmsOf, Step } from '../route/steps';
import { withVmRisks } from '../steps/judge-vms';
import { observeAll, planOutlook } from '../steps/outlook';
import { dryRunOf } from '../steps/precautions';
import { withStorage } from '../steps/storage-outlook';
import { colorsOf, count, printBlocks, printJson } from '../system/output';
import { parsePlan, Plan } from '../system/plan';
import { STACK_FILE, userPath } from '../system/stack';
import { currentStack, lastStack, SynthOptions } from '../system/synth';

export const FAIL_ON = ['destroy', 'reboot'] as const;

export interface PreviewOptions extends SynthOptions {
  readonly plan?: string;
  readonly failOn?: (typeof FAIL_ON)[number][];
  readonly json?: boolean;
  readonly markdown?: boolean;
}

export async function preview(context: Context, options: PreviewOptions, planArgs: string[]): Promise<number> {
  const isFileName = planArgs[0]?.startsWith('-') === false;
  if (isFileName) throw new CommandError('preview takes no file name by itself; use --plan FILE');
  if (options.plan !== undefined && planArgs.length > 0) {
    throw new CommandError(
      'options for `terraform plan` cannot change a saved plan; leave them out, or leave out --plan',
    );
  }
  const report = await (options.plan === undefined
    ? previewStack(context, options, planArgs)
    : previewFile(context, options, options.plan));
  printReport(context, report, options);
  return trippedBy(context, report, options.failOn) ? EXIT.findings : EXIT.ok;
}

export function printReport(context: Context, report: PreviewReport, options: PreviewOptions = {}): void {
  if (options.json) printJson(context, report);
  else printBlocks(context, options.markdown ? renderMarkdown(report) : renderText(report, colorsOf(context)));
}

export const withRoute = (report: PreviewReport, steps: Step[]): PreviewReport =>
  steps.every(({ kind }) => kind === 'apply' || kind === 'dryRun')
    ? report
    : { ...report, route: steps.flatMap(harmsOf) };

/** Whether the plan does what `--fail-on` forbids. It also says so. */
export function trippedBy(context: Context, report: PreviewReport, failOn: PreviewOptions['failOn']): boolean {
  const tripped = failOn?.filter((what) => (what === 'destroy' ? report.destroys : report.reboots)) ?? [];
  const does = { destroy: 'destroys something', reboot: 'takes a node down, or may' };
  for (const what of tripped) context.err(`--fail-on ${what}: the plan ${does[what]}\n`);
  return tripped.length > 0;
}

async function previewStack(context: Context, options: PreviewOptions, planArgs: string[]): Promise<PreviewReport> {
  // --cluster may name a cluster that the plan destroys, which the stack no longer has.
  const stack = await currentStack(context, { ...options, cluster: undefined });
  context.err(`Planning stack ${stack.name}, synthesized ${ageOf(join(stack.folder, STACK_FILE))} ago...\n`);
  const project = await Project.open(context, stack, planArgs);
  const outlook = await planOutlook(project, options.cluster);
  const route = routeDeploy(outlook.seen, outlook, []);
  const steps = route.refused ? [] : route.steps;
  const [first] = steps;
  const notes = first?.kind === 'dryRun' ? [await dryRunOf(project, first)] : [];
  return withRoute({ ...outlook.report, notes: [...outlook.report.notes, ...notes] }, steps);
}

async function previewFile(context: Context, options: PreviewOptions, name: string): Promise<PreviewReport> {
  const reportOf = async (plan: Plan, project?: Project) => {
    const seen = project ? await observeAll(project) : [];
    const ofPlan = judgeBy(seen, plan.madeAt);
    const judge = project ? await withVmRisks(ofPlan, project, seen, plan) : ofPlan;
    const report = analyse({ plan, state: project?.state.resources }, judge, options.cluster);
    return project ? (await withStorage(project, { plan, seen, report })).report : report;
  };
  const file = userPath(context, name);
  if (!existsSync(file)) throw new CommandError(`${file} does not exist; make it with \`terraform plan -out\``);
  if (statSync(file).isDirectory()) throw new CommandError(`${file} is a directory; pass the plan's file`);
  const bytes = readFileSync(file);
  // A saved plan is a zip file: it starts with PK, and ends with its table of contents.
  if (bytes.toString('latin1', 0, 2) !== 'PK') return reportOf(parsePlan(decodeText(bytes), name));
  if (!bytes.subarray(-1024).includes('PK\x05\x06')) throw new CommandError(`${name} is cut short; plan again`);
  const beside = !options.output && !options.stack && existsSync(join(dirname(file), STACK_FILE));
  const stack = await lastStack(context, beside ? { output: dirname(file) } : { ...options, cluster: undefined });
  // Without the state, more is hidden, and the report says so.
  const { value: project } = await reading(() => Project.open(context, stack));
  return reportOf(await (project?.terraform ?? new Terraform(context, stack)).show(file, name), project);
}

function ageOf(file: string): string {
  const minutes = Math.floor((Date.now() - statSync(file).mtimeMs) / 60_000);
  if (minutes < 1) return 'a moment';
  if (minutes < 120) return count(minutes, 'minute');
  return minutes < 2880 ? count(Math.floor(minutes / 60), 'hour') : count(Math.floor(minutes / 1440), 'day');
}
