// Deploys by the command. It runs in this process, so no other lab may run beside it.
import { cached } from '../../src/util/data';
import { commandIn } from '../../test/cli/live.support';
import { Lab, LabOptions, Snapshot } from '../../test/simulator';
import { DURATIONS } from '../../test/simulator/world/durations';
import { withLabApp } from '../../test/support/app';
import { deploy, emptyPlan, inLab, SLOW_API } from '../lab';
import { moduleStack } from '../module';
import { CONTROL_PLANES } from '../programs/cluster.cjs';
import { Result } from '../result';
import { describe, libraryStack, Shape } from '../stack';

const NODES = Number(process.env.BENCH_NODES ?? 33);
const SHAPES: Shape[] = [{ nodes: NODES }, { nodes: NODES, dhcp: true }];
const DEPLOY = ['deploy', '--yes', '--skip-doctor'];
const unit = 'simulated s';

async function command(lab: Lab, shape: Shape, args: string[]) {
  const stack = () => libraryStack(shape);
  const run = await withLabApp(lab, stack, (cwd) => commandIn(lab, args, { cwd }));
  if (run.code !== 0 || run.notReady.length > 0) throw new Error(`The command failed:\n${run.out}${run.err}`);
  return run;
}

/** Each shape is deployed once, and every row starts from a copy. */
function once(first: (lab: Lab, shape: Shape) => Promise<{ seconds: number }>) {
  const made = new Map<Shape, Promise<{ seconds: number; from: Snapshot }>>();
  return (shape: Shape) =>
    cached(made, shape, () =>
      inLab(async (lab) => ({ seconds: (await first(lab, shape)).seconds, from: lab.snapshot() })),
    );
}

const firstByCommand = once((lab, shape) => command(lab, shape, DEPLOY));
const firstByModule = once((lab, shape) => deploy(lab, moduleStack(shape)));

async function byCommand(shape: Shape, to: Shape, args = DEPLOY, options?: LabOptions) {
  const { from } = await firstByCommand(shape);
  return inLab((lab) => command(lab, to, args), { ...options, from });
}

async function byModule(shape: Shape, next: (lab: Lab) => Promise<{ seconds: number }>, options?: LabOptions) {
  const { from } = await firstByModule(shape);
  return (await inLab(next, { ...options, from })).seconds;
}

export async function* firstDeploy(): AsyncGenerator<Result> {
  for (const shape of SHAPES) {
    const [figure, baseline] = [(await firstByCommand(shape)).seconds, (await firstByModule(shape)).seconds];
    yield { name: `First deploy by the command, ${describe(shape)}`, unit, figure, baseline, goal: 1.1 };
  }
}

async function* against(name: string, goal: number, edit: (shape: Shape) => Shape): AsyncGenerator<Result> {
  for (const shape of SHAPES) {
    const { seconds: figure } = await byCommand(shape, edit(shape));
    const baseline = await byModule(shape, (lab) => deploy(lab, moduleStack(edit(shape))));
    yield { name: `${name}, ${describe(shape)}`, unit, figure, baseline, goal };
  }
}

export const label = () => against('A label', 1.5, (shape) => ({ ...shape, props: { labels: { team: 'a' } } }));

export const workers = () => against('Ten more workers', 1.1, (shape) => ({ ...shape, nodes: shape.nodes + 10 }));

export async function* destroy(): AsyncGenerator<Result> {
  for (const shape of SHAPES) {
    const { seconds: figure } = await byCommand(shape, shape, ['destroy', '--yes']);
    const baseline = await byModule(shape, (lab) => lab.destroy());
    yield { name: `Destroy, ${describe(shape)}`, unit, figure, baseline, goal: 1.5 };
  }
}

export async function* noChange(): AsyncGenerator<Result> {
  for (const shape of SHAPES) {
    const { seconds: figure } = await byCommand(shape, shape, DEPLOY, SLOW_API);
    const baseline = await byModule(shape, emptyPlan, SLOW_API);
    yield { name: `No change at 100 ms a call, ${describe(shape)}`, unit, figure, baseline, goal: 0.5 };
  }
}

/** One download and one install, then the control planes singly and full waves of workers, each drained and booted. */
function leastFor({ nodes, maxUnavailable = 1 }: Shape): number {
  const { download, pull, drain, drainControlPlane, stopPods, kernel, api, services, etcd, ready } = DURATIONS;
  const reboot = stopPods + kernel + api + services + ready;
  const waves = Math.ceil((nodes - CONTROL_PLANES) / maxUnavailable);
  return download + pull + CONTROL_PLANES * (drainControlPlane + reboot + etcd) + waves * (drain + reboot);
}

const UPGRADE = { talosVersion: 'v1.13.12' };
const EDITS = {
  Upgrade: UPGRADE,
  'Upgrade, resize and patch': { ...UPGRADE, props: { memoryMiB: 4096 }, patch: 'machine: { env: { A: "1" } }' },
};

export async function* oneReboot(): AsyncGenerator<Result> {
  for (const [name, edit] of Object.entries(EDITS)) {
    for (const shape of SHAPES) {
      const { seconds: figure, reboots, undrainedReboots } = await byCommand(shape, { ...shape, ...edit });
      const counts = Object.values(reboots);
      if (counts.length !== shape.nodes || counts.some((times) => times !== 1) || undrainedReboots > 0) {
        throw new Error('Not every node had one drained reboot');
      }
      yield { name: `${name}, ${describe(shape)}`, unit, figure, baseline: leastFor(shape), goal: 1.15 };
    }
  }
}
