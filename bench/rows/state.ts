import { statSync } from 'node:fs';
import { join } from 'node:path';
import { deploy, inLab } from '../lab';
import { moduleStack } from '../module';
import { Result } from '../result';
import { describe, libraryStack, Stack } from '../stack';

const megabytesOf = (stack: Stack) =>
  inLab(async (lab) => {
    await deploy(lab, stack);
    return statSync(join(lab.directory, 'terraform.tfstate')).size / 1e6;
  });

export async function* state(): AsyncGenerator<Result> {
  for (const nodes of [6, 33, 100]) {
    const shapes = nodes > 6 ? [{ nodes }, { nodes, maxUnavailable: 10 }] : [{ nodes }];
    const [baseline, ...figures] = await Promise.all(
      [moduleStack({ nodes }), ...shapes.map(libraryStack)].map(megabytesOf),
    );
    for (const [i, shape] of shapes.entries()) {
      yield { name: `State, ${describe(shape)}`, unit: 'MB', figure: figures[i] ?? NaN, baseline };
    }
  }
}
