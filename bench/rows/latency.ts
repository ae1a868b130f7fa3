import { deploy, emptyPlan, inLab, SLOW_API } from '../lab';
import { moduleStack } from '../module';
import { Result } from '../result';
import { describe, libraryStack, Stack } from '../stack';

const waitOfPlan = (stack: Stack) =>
  inLab(async (lab) => {
    await deploy(lab, stack);
    return (await emptyPlan(lab)).seconds;
  }, SLOW_API);

export async function* latency(): AsyncGenerator<Result> {
  const baseline = await waitOfPlan(moduleStack({ nodes: 33 }));
  for (const shape of [1, 10].map((maxUnavailable) => ({ nodes: 33, maxUnavailable }))) {
    const figure = await waitOfPlan(libraryStack(shape));
    yield { name: `Plan's wait at 100 ms a call, ${describe(shape)}`, unit: 'simulated s', figure, baseline };
  }
}
