import { Lab, Snapshot } from '../../test/simulator';
import { deploy, inLab } from '../lab';
import { moduleStack } from '../module';
import { median, Result } from '../result';
import { describe, libraryStack, Stack } from '../stack';

const RUNS = 3;
/** The lab tunes Go's garbage collector for the tests. A user has its default. */
const UNTUNED = { GOGC: '100', GOMEMLIMIT: 'off' };

const deployed = (stack: Stack) => inLab(async (lab) => (await deploy(lab, stack), lab.snapshot()));

async function timePlan(lab: Lab): Promise<number> {
  const start = performance.now();
  const { code, stdout, stderr } = await lab.terraform('plan', '-no-color', '-input=false', '-detailed-exitcode');
  if (code !== 0) throw new Error(`The plan is not empty:\n${stdout}${stderr}`);
  return (performance.now() - start) / 1000;
}

export async function* plan(): AsyncGenerator<Result> {
  const shape = { nodes: 100, lanes: 10 };
  const [library, module] = await Promise.all([deployed(libraryStack(shape)), deployed(moduleStack(shape))]);
  const once = (from: Snapshot) => inLab(timePlan, { from, env: UNTUNED });
  const [figures, baselines]: [number[], number[]] = [[], []];
  for (let run = 0; run < RUNS; run++) {
    figures.push(await once(library));
    baselines.push(await once(module));
  }
  const name = `Plan with no change, ${describe(shape)}`;
  yield { name, unit: 's', figure: median(figures), baseline: median(baselines), goal: 2 };
}
