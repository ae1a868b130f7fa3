import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { cleanClusterOptions } from '../../../../src/spec/props';
import { toolPath } from '../../../simulator/tools';

const piece = fc.constantFrom('a', 'b', 'Z', '7', '-', '_', '.', '/', ':', 'example.com/', 'x'.repeat(61));
const text = fc.array(piece, { minLength: 1, maxLength: 4 }).map((pieces) => pieces.join(''));
const TEXTS = [...new Set(fc.sample(text, { seed: 1, numRuns: 600 }))];

/** What `talosctl validate` says of a config with these labels. */
function complaintsOf(nodeLabels) {
  const directory = mkdtempSync(join(tmpdir(), 'labels-'));
  try {
    const [patch, config] = [join(directory, 'patch.json'), join(directory, 'worker.yaml')];
    writeFileSync(patch, JSON.stringify({ machine: { nodeLabels } }));
    const generate = ['gen', 'config', 'lab', 'https://192.0.2.1:6443', '--output-types', 'worker', '--output', config];
    execFileSync(toolPath('talosctl'), [...generate, '--config-patch', `@${patch}`], { stdio: 'pipe' });
    return spawnSync(toolPath('talosctl'), ['validate', '--mode', 'cloud', '--config', config], { encoding: 'utf8' });
  } finally {
    rmSync(directory, { recursive: true });
  }
}

test.each([
  ['keys', (candidate) => [candidate, 'a']],
  ['values', (candidate, index) => [`key${index}`, candidate]],
])('the label %s that are refused are those that talosctl refuses', (_, entryOf) => {
  const labels = Object.fromEntries(TEXTS.map(entryOf));
  const { value, problems } = cleanClusterOptions({ labels });

  expect(Math.min(problems.length, Object.keys(value.labels).length)).toBeGreaterThan(30);
  expect(complaintsOf(value.labels).status).toBe(0);
  expect(complaintsOf(labels).stderr).toContain(`invalid machine node labels: ${problems.length} errors occurred`);
});
