import { colorsOf, CommandError, Context, EXIT, printJson, printLines } from '../context';
import { StackOptions } from '../stack';
import { analyse } from './analyse';
import { makePlan, readPlan } from './load';
import { asMarkdown, asText } from './render';

export const GATES = ['destroy', 'reboot'] as const;

export interface PreviewOptions extends StackOptions {
  readonly plan?: string;
  readonly failOn?: (typeof GATES)[number][];
  readonly json?: boolean;
  readonly markdown?: boolean;
}

export async function preview(context: Context, options: PreviewOptions, planArgs: string[]): Promise<number> {
  if (planArgs[0]?.startsWith('-') === false)
    throw new CommandError('preview takes no file name by itself; use --plan FILE');
  if (options.plan !== undefined && planArgs.length > 0) {
    throw new CommandError(
      'options for `terraform plan` cannot change a saved plan; leave them out, or leave out --plan',
    );
  }
  const loaded = await (options.plan === undefined
    ? makePlan(context, options, planArgs)
    : readPlan(context, options, options.plan));
  const report = analyse(loaded, options.cluster);
  if (options.json) printJson(context, report);
  else printLines(context, options.markdown ? asMarkdown(report) : asText(report, colorsOf(context)));

  const tripped = options.failOn?.filter((gate) => (gate === 'destroy' ? report.destroys : report.reboots)) ?? [];
  for (const gate of tripped) {
    context.err(
      `--fail-on ${gate}: the plan ${gate === 'destroy' ? 'destroys something' : 'takes a node down, or may'}\n`,
    );
  }
  return tripped.length > 0 ? EXIT.findings : EXIT.ok;
}
