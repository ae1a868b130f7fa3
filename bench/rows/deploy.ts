import { deploy, inLab } from '../lab';
import { moduleStack } from '../module';
import { Result } from '../result';
import { describe, libraryStack, Shape, Stack } from '../stack';

const secondsOf = (stack: Stack) => inLab(async (lab) => (await deploy(lab, stack)).seconds);

async function firstDeploy(shape: Shape, goal?: number): Promise<Result> {
  const [figure, baseline] = await Promise.all([secondsOf(libraryStack(shape)), secondsOf(moduleStack(shape))]);
  return { name: `First deploy, ${describe(shape)}`, unit: 'simulated s', figure, baseline, goal };
}

export async function* staticDeploy(): AsyncGenerator<Result> {
  yield firstDeploy({ nodes: 6 }, 1.15);
  yield firstDeploy({ nodes: 33, maxUnavailable: 5 }, 1.15);
  yield firstDeploy({ nodes: 33 }, 1.15);
}

export async function* dhcpDeploy(): AsyncGenerator<Result> {
  yield firstDeploy({ nodes: 6, dhcp: true }, 1.7);
  yield firstDeploy({ nodes: 6, dhcp: true, maxUnavailable: 3 });
}
