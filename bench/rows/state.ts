import { deploy, inLab, megabytesOf } from '../lab';
import { moduleStack } from '../module';
import { Result } from '../result';
import { describe, libraryStack, Stack } from '../stack';

const sizeOf = (stack: Stack) =>
  inLab(async (lab) => {
    await deploy(lab, stack);
    return megabytesOf(lab);
  });

/** The row `plan` has a hundred nodes. */
export async function* state(): AsyncGenerator<Result> {
  for (const nodes of [6, 33]) {
    const shapes = nodes > 6 ? [{ nodes }, { nodes, maxUnavailable: 10 }] : [{ nodes }];
    const [baseline, ...figures] = await Promise.all([moduleStack({ nodes }), ...shapes.map(libraryStack)].map(sizeOf));
    for (const [i, shape] of shapes.entries()) {
      yield { name: `State, ${describe(shape)}`, unit: 'MB', figure: figures[i] ?? NaN, baseline };
    }
  }
}
