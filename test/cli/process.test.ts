import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, openSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { TerraformVariable } from 'cdktf';
import { TalosCluster } from '../../src';
import { command, scratch } from './command.support';
import { project } from './project.support';

const MAIN = ['--import', require.resolve('tsx'), join(__dirname, '../../src/cli/main.ts')];

/** A project, and in place of Terraform a script that logs its commands and runs `plan` as given. */
function withPlan(plan: string) {
  const folder = project({
    home: (stack) => {
      new TerraformVariable(stack, 'word', { sensitive: true });
      new TalosCluster(stack, 'lab');
    },
  });
  const [program, log] = ['terraform', 'log'].map((name) => join(folder, name));
  const script = `#!/bin/sh\necho "$1" >> '${log}'\ncase "$1" in\ninit) mkdir -p .terraform;;\nplan) ${plan};;\nesac\n`;
  writeFileSync(program, script, { mode: 0o755 });
  const env = { PATH: process.env.PATH, TERRAFORM_BINARY_NAME: program, TMPDIR: scratch() };
  return { folder, env, log: () => (existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n') : []) };
}

test('init runs before every plan, also in a folder that has had one', async () => {
  const { folder, env, log } = withPlan('exit 1');

  await command(['preview', '--skip-synth'], folder, env);
  await command(['preview', '--skip-synth'], folder, env);

  expect(log()).toEqual(['init', 'state', 'plan', 'init', 'state', 'plan']);
});

test("a provider's error is shown without the sensitive variable that it quotes", async () => {
  const { folder, env } = withPlan('echo hunter1; echo "cannot decode $TF_VAR_word" >&2; exit 1');

  const { code, out, err } = await command(['preview', '--skip-synth'], folder, {
    ...env,
    TF_VAR_word: 'hunter2\nhunter22',
  });

  expect({ code, out }).toEqual({ code: 2, out: '' });
  expect(err).toMatch(/cannot decode \(hidden\)\n\(hidden\)\n$/);
  expect(err).not.toContain('hunter');
});

test('an interrupted preview lets Terraform stop, and removes the plan from its private folder', async () => {
  const note = (text) => `echo ${text} >> ../../../log`;
  const { folder, env, log } = withPlan(
    `trap '${note('stopped')}; exit 1' INT; for last; do :; done; file=\${last#-out=}; echo plan > "$file"
    ${note('$(ls -ld "${file%/*}" | cut -c1-10)')}; for i in $(seq 600); do sleep 0.1; done`,
  );
  const child = spawn(process.execPath, [...MAIN, 'preview', '--skip-synth'], {
    cwd: folder,
    env,
    stdio: 'ignore',
  });
  const closed = once(child, 'close');
  while (log().length < 4 && child.exitCode === null) await pause(20);

  child.kill('SIGTERM');

  expect(await closed).toEqual([2, null]);
  expect(log()).toEqual(['init', 'state', 'plan', 'drwx------', 'stopped']);
  // Terraform's own files, such as the state, are private too.
  expect(statSync(join(folder, 'log')).mode & 0o777).toBe(0o600);
  expect(readdirSync(env.TMPDIR).filter((name) => name.startsWith('talos-proxmox'))).toEqual([]);
});

test('output that cannot be written ends with 2 and one line', () => {
  const readOnly = openSync(__filename, 'r');

  const { status, stderr } = spawnSync(process.execPath, [...MAIN, '--help'], { stdio: ['ignore', readOnly, 'pipe'] });

  closeSync(readOnly);
  expect(status).toBe(2);
  expect(String(stderr)).toMatch(/^error: cannot write the output: .*\n$/);
});

test('the process ends by itself when Terraform is not installed', () => {
  const { folder, env } = withPlan('exit 1');
  const options = { cwd: folder, env: { ...env, TERRAFORM_BINARY_NAME: join(folder, 'missing') }, timeout: 120_000 };

  const { status, stderr } = spawnSync(process.execPath, [...MAIN, 'credentials'], { ...options, encoding: 'utf8' });

  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining('ENOENT') });
});
