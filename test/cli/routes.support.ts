// Edits of a running cluster that the command makes, with an app that it can run.
import { withLabApp } from '../support/app';
import { edited, expectServing } from '../support/day2';
import { commandIn } from './live.support';

export const DEPLOY = ['deploy', '--yes', '--skip-doctor'];

export const command = (cluster, args, given = {}) =>
  withLabApp(
    cluster.lab,
    () => cluster.config(),
    (cwd) => commandIn(cluster.lab, args, { cwd, ...given }),
  );

/** One run, which must keep every rule and leave a plain plan empty. */
export async function routed(cluster, edit, replaced: string[] = []) {
  cluster.props = edited(cluster.props, edit);
  const run = await command(cluster, DEPLOY);
  if (run.code !== 0) throw new Error(`${run.out}${run.err}`);
  const { empty, output } = await cluster.plan();
  expectServing({ ...run, secondPlanEmpty: empty, output }, cluster.props, replaced);
  return run;
}

/** The numbered lines. */
export const stepsIn = ({ out }): string[] => [...out.matchAll(/^\d+\. (.*)/gm)].map(([, step]) => step);
