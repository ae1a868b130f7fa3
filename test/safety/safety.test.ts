// Runs the cases beside this file with `terraform test`.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { LOCALS, TABLES } from '../../.gen/safety';
import { BOOT_SETTINGS } from '../../src/talos/boot-settings';
import { toolEnv, toolPath } from '../simulator/tools';
import { IS_CROSSED } from '../support/crossed';

const ROOT = join(__dirname, '../..');
const cases = readdirSync(__dirname)
  .filter((name) => name.endsWith('.tftest.hcl'))
  .map((name) => readFileSync(join(__dirname, name), 'utf8'))
  .join('\n');

let scratch;
beforeEach(() => (scratch = mkdtempSync(join(tmpdir(), 'safety-'))));
afterEach(() => rmSync(scratch, { recursive: true }));

test('every case passes', () => {
  const binary = IS_CROSSED ? 'tofu' : 'terraform';
  const options = {
    cwd: __dirname,
    env: { ...toolEnv(), TF_DATA_DIR: scratch, TF_VAR_boot_table: JSON.stringify(BOOT_SETTINGS) },
    encoding: 'utf8',
  } as const;
  execFileSync(toolPath(binary), ['init', '-no-color'], options);

  const { stdout, stderr } = spawnSync(toolPath(binary), ['test', '-no-color'], options);

  expect(stdout + stderr).toContain(`Success! ${cases.match(/^run /gm).length} passed, 0 failed.`);
});

test('every refusal has a case', () => {
  const tables = ['before_vms', ...TABLES];

  expect(tables.flatMap((table) => Object.keys(LOCALS[table])).filter((code) => !cases.includes(`${code}: `))).toEqual(
    [],
  );
});

test('the files are formatted, and the generated ones are what `npm run generate:safety` makes of them', () => {
  const folders = [__dirname, join(ROOT, 'src/terraform/safety')];
  const { stdout } = spawnSync(toolPath('terraform'), ['fmt', '-check', ...folders], { env: toolEnv() });
  const stale = execFileSync(process.execPath, [join(ROOT, 'scripts/safety.mjs'), '--check']);

  expect(String(stdout)).toBe('');
  expect(String(stale)).toBe('');
});
