import { Lab } from '../../test/simulator';
import { deploy, emptyPlan, inLab, megabytesOf } from '../lab';
import { moduleStack } from '../module';
import { median, Result } from '../result';
import { describe, libraryStack } from '../stack';

const NODES = 100;
const RUNS = 7;
/** A plan with any order between nodes cannot get near the module's, so the goal is the ratio of release 0.1.0. */
const NO_WORSE = [
  { maxUnavailable: 10, goal: 2.98 },
  { maxUnavailable: 1, goal: 4.08 },
];
/** The lab tunes Go's garbage collector for the tests. A user has its default. */
const UNTUNED = { env: { GOGC: '100', GOMEMLIMIT: 'off' } };

async function timePlan(lab: Lab): Promise<number> {
  const start = performance.now();
  await emptyPlan(lab);
  return (performance.now() - start) / 1000;
}

/** In the labs that deployed them, since a snapshot's state is smaller than the file that Terraform writes. */
async function compare(library: Lab, module: Lab): Promise<Result[]> {
  const results: Result[] = [];
  await deploy(module, moduleStack({ nodes: NODES }));
  for (const { maxUnavailable, goal } of NO_WORSE) {
    const shape = { nodes: NODES, maxUnavailable };
    await deploy(library, libraryStack(shape));
    const [figures, baselines]: [number[], number[]] = [[], []];
    for (let run = 0; run < RUNS; run++) {
      figures.push(await timePlan(library));
      baselines.push(await timePlan(module));
    }
    const name = `Plan with no change, ${describe(shape)}`;
    results.push(
      { name, unit: 's', figure: median(figures), baseline: median(baselines), goal },
      { name: '  its state', unit: 'MB', figure: megabytesOf(library), baseline: megabytesOf(module) },
    );
  }
  return results;
}

export async function* plan(): AsyncGenerator<Result> {
  yield* await inLab((library) => inLab((module) => compare(library, module), UNTUNED), UNTUNED);
}
