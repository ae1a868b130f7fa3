import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { compare, Cost } from '../process';
import { Result } from '../result';

const stackFile = (outdir: string) => join(outdir, 'stacks/bench/cdk.tf.json');

function blocksIn(outdir: string): unknown {
  const withoutComments = (key: string, value: unknown) => (key === '//' ? undefined : value);
  const { terraform, ...blocks } = JSON.parse(readFileSync(stackFile(outdir), 'utf8'), withoutComments);
  return blocks;
}

/** Throws unless the baseline emits the library's blocks. */
export function measure(nodes: number, runs: number, ...flags: string[]): [library: Cost, bare: Cost] {
  const folder = mkdtempSync(join(tmpdir(), 'bench-'));
  const [library, bare] = [join(folder, 'library'), join(folder, 'bare')];
  try {
    const costs = compare(
      runs,
      ['synth-library', library, String(nodes)],
      ['synth-bare', bare, stackFile(library), ...flags],
    );
    assert.deepEqual(blocksIn(bare), blocksIn(library), 'The baseline must emit the same blocks as the library');
    return costs;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Linear, with room for noise and the garbage collector. Quadratic growth would give 2. */
const LINEAR = 1.25;

export async function* synth(): AsyncGenerator<Result> {
  const sizes = [
    { nodes: 10, runs: 9 },
    { nodes: 100, runs: 5 },
    { nodes: 1000, runs: 3, megabytes: 400 },
    { nodes: 2000, runs: 1, megabytes: 512 },
  ];
  const secondsFor: Record<number, number> = {};
  for (const { nodes, runs, megabytes } of sizes) {
    const [library, bare] = measure(nodes, runs);
    secondsFor[nodes] = library.seconds;
    yield { name: `Synth, ${nodes} nodes`, unit: 's', figure: library.seconds, baseline: bare.seconds, goal: 1.5 };
    if (megabytes) yield { name: '  peak memory', unit: 'MB', figure: library.megabytes, goal: megabytes };
  }
  const [figure = NaN, half = NaN] = [secondsFor[2000], secondsFor[1000]];
  yield { name: '  against twice the time of 1000', unit: 's', figure, baseline: 2 * half, goal: LINEAR };
  const [library, floor] = measure(1000, 3, 'untyped');
  yield {
    name: 'Synth, 1000 nodes, against cdktf with no bindings',
    unit: 's',
    figure: library.seconds,
    baseline: floor.seconds,
  };
}
