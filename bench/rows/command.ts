import { commandIn } from '../../test/cli/live.support';
import { deploy, inLab } from '../lab';
import { moduleStack } from '../module';
import { Result } from '../result';
import { describe, libraryStack, Shape, Stack } from '../stack';

/** The command runs in this process, so no other lab may run beside it. */
const byCommand = (shape: Shape) =>
  inLab(async (lab) => {
    lab.load(libraryStack(shape));
    const { code, out, err, notReady, seconds } = await commandIn(lab, ['deploy', '--yes', '--skip-doctor']);
    if (code !== 0 || notReady.length > 0) throw new Error(`The deploy left nodes that are not ready:\n${out}${err}`);
    return seconds;
  });

export async function* command(): AsyncGenerator<Result> {
  for (const shape of [6, 33].flatMap((nodes) => [{ nodes }, { nodes, dhcp: true }])) {
    const figure = await byCommand(shape);
    const baseline = await inLab(async (lab) => (await deploy(lab, moduleStack(shape))).seconds);
    yield { name: `First deploy by the command, ${describe(shape)}`, unit: 'simulated s', figure, baseline, goal: 1.1 };
  }
}

/** A VM's refresh makes six calls. */
const SLOW_API = { durations: { vmRefresh: 0.6 } };

const waitOfPlan = (stack: Stack) =>
  inLab(async (lab) => {
    await deploy(lab, stack);
    const { code, seconds } = await lab.terraform('plan', '-input=false', '-detailed-exitcode');
    if (code !== 0) throw new Error('The plan is not empty');
    return seconds;
  }, SLOW_API);

export async function* latency(): AsyncGenerator<Result> {
  const baseline = await waitOfPlan(moduleStack({ nodes: 33 }));
  for (const shape of [1, 10].map((maxUnavailable) => ({ nodes: 33, maxUnavailable }))) {
    const figure = await waitOfPlan(libraryStack(shape));
    yield { name: `Plan's wait at 100 ms a call, ${describe(shape)}`, unit: 'simulated s', figure, baseline };
  }
}
