import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { commandIn } from '../../test/cli/live.support';
import { deploy, inLab } from '../lab';
import { runOnce } from '../process';
import { Result } from '../result';
import { libraryStack } from '../stack';

const MB = 1e6;

/** As many numbered pieces as fit. */
function repeated(bytes: number, piece: (i: number) => string): string {
  let text = '';
  for (let i = 0; text.length + piece(i).length <= bytes; i++) text += piece(i);
  return text;
}

/** A field of a CRD's schema. */
const property = (i: number, indent: string) =>
  [`field${i}:`, `  description: What field ${i} means, in a sentence.`, '  type: string']
    .map((line) => `${indent}${line}\n`)
    .join('');

const object = (i: number) =>
  `---\napiVersion: example.com/v1\nkind: Widget\nmetadata:\n  name: w${i}\nspec:\n` +
  repeated(5000, (j) => property(j, '  '));

const inlineManifest = (lines: string) => `cluster:\n  inlineManifests:\n    - name: app\n      contents: |\n${lines}`;

const FILES = {
  patch: (bytes: number) => inlineManifest(repeated(bytes, (i) => property(i, ' '.repeat(8)))),
  manifest: (bytes: number) => repeated(bytes, object),
  values: (bytes: number) => repeated(bytes, (i) => property(i, '')),
};

function synthWith(kind: string, text: string, nodes = 6, refusal = '') {
  const folder = mkdtempSync(join(tmpdir(), 'bench-'));
  try {
    const file = join(folder, 'input.yaml');
    writeFileSync(file, text);
    const cost = runOnce(['synth-file', folder, String(nodes), kind, file, refusal], ['--max-old-space-size=512']);
    return { ...cost, bytes: refusal ? 0 : statSync(join(folder, 'stacks/bench/cdk.tf.json')).size };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The command on the saved plan of an edit of every fourth line. Only the wall time includes `terraform show`. */
const previewOfEdit = (bytes: number) =>
  inLab(async (lab) => {
    const withText = (word: string) => {
      const lines = repeated(bytes, (i) => `        key${i}: ${i % 4 ? 'same' : word}\n`);
      return libraryStack({ nodes: 4, patch: inlineManifest(lines) });
    };
    await deploy(lab, withText('old.'));
    lab.load(withText('new.'));
    await lab.terraform('plan', '-input=false', '-out=edit.plan');
    const [start, usage] = [performance.now(), process.cpuUsage()];
    const { code, out, err } = await commandIn(lab, ['preview', '--plan', join(lab.directory, 'edit.plan')]);
    assert(code === 0 && out.includes('inlineManifests[0].contents'), out + err);
    const { user, system } = process.cpuUsage(usage);
    return { wall: (performance.now() - start) / 1000, cpu: (user + system) / 1e6 };
  });

export async function* sizes(): AsyncGenerator<Result> {
  for (const [kind, make] of Object.entries(FILES)) {
    const [small, large] = [synthWith(kind, make(0.8 * MB)), synthWith(kind, make(8 * MB))];
    const name = `Synth, 8 MB ${kind} file, against ten of 0.8 MB`;
    yield { name, unit: 's', figure: large.seconds, baseline: 10 * small.seconds, goal: 1.25 };
    yield { name: '  peak memory', unit: 'MB', figure: large.megabytes, baseline: 10 * small.megabytes, goal: 1.25 };
    const refused = (text: string) => synthWith(kind, text, 6, 'over the limit').seconds;
    yield { name: '  refusal of 22 MB', unit: 's', figure: refused(make(22 * MB)), goal: 5 };
    yield { name: '  refusal of 2 million lists', unit: 's', figure: refused(`a: [${'[],'.repeat(2e6)}]`), goal: 5 };
  }
  const withPatch = (bytes: number) => synthWith('patch', FILES.patch(bytes), 150).bytes / MB;
  const figure = withPatch(MB) - withPatch(100);
  yield { name: 'cdk.tf.json grows by a 1 MB patch on 150 nodes', unit: 'MB', figure, goal: 3 };
  const { wall, cpu } = await previewOfEdit(2 ** 20);
  yield { name: 'Preview of an edited 1 MiB inline manifest', unit: 's', figure: wall, goal: 5 };
  yield { name: "  the command's own CPU time", unit: 's', figure: cpu };
}
