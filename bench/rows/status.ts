import { setTimeout } from 'node:timers/promises';
import { Live } from '../../src/cli/live';
import { commandIn, liveIn } from '../../test/cli/live.support';
import { Lab } from '../../test/simulator';
import { inLab } from '../lab';
import { Result } from '../result';
import { libraryStack } from '../stack';

/** The simulator says at once that a node is dead. Here that takes the whole timeout, in real time, as on a network. */
function withRealWaits(lab: Lab): Live {
  const live = liveIn(lab.world);
  return {
    ...live,
    now: () => performance.now() / 1000,
    answers: async (host, port, seconds = 0) => (await live.answers(host, port)) || setTimeout(seconds * 1000, false),
  };
}

async function timed(lab: Lab, name: string, expected: number): Promise<Result> {
  const start = performance.now();
  const { code, out, err } = await commandIn(lab, ['status'], { live: withRealWaits(lab) });
  if (code !== expected) throw new Error(`status exited with ${code}:\n${out}${err}`);
  return { name, unit: 's', figure: (performance.now() - start) / 1000, goal: 15 };
}

export async function* status(): AsyncGenerator<Result> {
  for (const nodes of [6, 100]) {
    yield* await inLab(async (lab) => {
      lab.load(libraryStack({ nodes }));
      const { code, out, err } = await commandIn(lab, ['deploy', '--yes', '--skip-doctor']);
      if (code !== 0) throw new Error(`The deploy failed:\n${out}${err}`);
      const well = await timed(lab, `status, ${nodes} nodes`, 0);
      await lab.inject({ kill: Object.keys(lab.nodes).filter((_, index) => index % 3 === 0) });
      return [well, await timed(lab, `status, ${nodes} nodes, a third dead`, 1)];
    });
  }
}
