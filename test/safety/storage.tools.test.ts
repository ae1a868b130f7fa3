// The plan judges the objects of Longhorn and Rook as the command does. One run of Terraform serves all cases.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { LOCALS } from '../../.gen/safety';
import { BOOT_SETTINGS } from '../../src/talos/boot-settings';
import { toolEnv, toolPath } from '../simulator/tools';
import { IS_CROSSED } from '../support/crossed';
import { POD_CASES, STORAGE_CASES } from '../support/storage-cases';

const answersOf = (lists) =>
  Object.fromEntries(
    Object.entries(LOCALS.storage_paths).map(([key, path]) => {
      const items = lists[path.split('?')[0]];
      return [key, { status: items ? 200 : 404, body: JSON.stringify({ items }) }];
    }),
  );

let folder, results;

beforeAll(() => {
  folder = mkdtempSync(join(tmpdir(), 'storage-'));
  const cases = Object.entries({ ...STORAGE_CASES, ...POD_CASES }).map(([name, { lists, pod }]) => [
    name,
    { answers: answersOf(lists), pods: JSON.stringify({ items: pod ? [pod] : [] }) },
  ]);
  const rebuildOfA = {
    source: relative(folder, __dirname),
    for_each: Object.fromEntries(cases),
    answers: '${each.value.answers}',
    pods: '${each.value.pods}',
    boot_table: BOOT_SETTINGS,
    nodes: { 'apps-2': { hostname: 'a', build: 'aaaa' } },
    new: ['apps-2', 'record apps-2'],
  };
  const config = { module: { case: rebuildOfA }, output: { all: { value: '${module.case}' } } };
  writeFileSync(join(folder, 'main.tf.json'), JSON.stringify(config));
  const binary = toolPath(IS_CROSSED ? 'tofu' : 'terraform');
  const run = (...args) => execFileSync(binary, args, { cwd: folder, env: toolEnv(), encoding: 'utf8' });
  run('init');
  run('apply', '-auto-approve', '-no-color');
  results = JSON.parse(run('output', '-json', 'all'));
}, 120_000);

afterAll(() => rmSync(folder, { recursive: true }));

test.each(Object.entries(STORAGE_CASES))('%s', (name, { degraded, lostWithA = false }) => {
  const { storage_problems: problems, refused } = results[name];

  expect(problems).toEqual(degraded ? [degraded] : []);
  expect(refused.includes('volume-loss: default/data on apps-2')).toBe(lostWithA);
});

test.each(Object.entries(POD_CASES))('a pod with %s', (name, { lost }) => {
  expect(results[name]).toMatchObject({ pod_reads: ['a'], refused: lost ? `volume-loss: ${lost} on apps-2` : '' });
});
