import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { METADATA_FORMAT } from '../../src/contract/metadata';
import { command, scratch } from './command.support';

/** A project whose app runs `body`, and in place of Terraform a script whose plan fails and quotes the stack. */
function withApp(body: string, settings = {}) {
  const folder = scratch();
  const write = (name, text) => fs.writeFileSync(join(folder, name), text, { mode: 0o755 });
  const setApp = (text) =>
    write(
      'main.js',
      `const cdktf = require(${JSON.stringify(require.resolve('cdktf'))}), app = new cdktf.App();${text}`,
    );
  setApp(body);
  write('cdktf.json', JSON.stringify({ app: 'node main.js', ...settings }));
  const outputs = JSON.stringify({ lab_kubeconfig: { value: 'k' }, lab_talosconfig: { value: 't' } });
  write('tf', `#!/bin/sh\ncase $1 in\nplan) cat *.tf.json >&2; exit 1;;\noutput) echo '${outputs}';;\nesac\n`);
  const env = { PATH: process.env.PATH, HOME: join(folder, 'home'), TERRAFORM_BINARY_NAME: './tf', TF_VAR_key: 'qz' };
  return { folder, write, setApp, env, run: (...args) => command(args, folder, env) };
}

const stack = (name, value = '1') =>
  `const stack = new cdktf.TerraformStack(app, '${name}'); stack.addOverride('locals.seen', ${value});`;

test('preview plans what the app says now, and never an earlier synth', async () => {
  const seen = "`${app.node.tryGetContext('size')} ${process.env.TF_VAR_key}`";
  const warn = "cdktf.Annotations.of(stack).addWarning('take care'); console.log('hello');";
  const settings = { output: 'build', context: { size: 'large' } };
  const { run, setApp, write } = withApp(`${stack('old', seen)} ${warn} app.synth();`, settings);

  expect(await run('preview')).toMatchObject({
    out: '',
    err: expect.stringMatching(/^hello\nwarning: \[old\] take care\n[^]*build.stacks.old[^]*"large undefined"/),
  });
  setApp(`${stack('new')} app.synth();`);
  expect((await run('preview', '--skip-synth')).err).toContain('Planning stack old');
  expect((await run('preview')).err).toContain('Planning stack new');

  setApp(stack('new'));
  expect(await run('preview')).toMatchObject({ code: 2, err: expect.stringContaining('must call app.synth()') });
  write('main.js', 'throw new Error("no such host")');
  expect(await run('preview')).toMatchObject({ code: 2, err: expect.stringMatching(/no such host[^]*app .* failed/) });
  write('cdktf.json', '{"output": "build",}');
  for (const name of ['preview', 'nodes']) expect((await run(name)).err).toContain('cdktf.json is not a JSON object');
});

test('where there is no stack, or one of another version, a command that only reads runs the app', async () => {
  const { run, folder } = withApp(`${stack('home')} console.log('the app ran'); app.synth();`);
  const file = join(folder, 'cdktf.out/stacks/home/cdk.tf.json');
  const ranApp = async () => (await run('nodes')).err.includes('the app ran');

  expect([await ranApp(), await ranApp()]).toEqual([true, false]);
  fs.writeFileSync(file, JSON.stringify({ '//': { metadata: { talosProxmox: { lab: { nodes: [] } } } } }));
  expect(await ranApp()).toBe(true);
});

test("the app gets targetVersions in its context, as from cdktn's CLI", async () => {
  const seen = "`${app.node.tryGetContext('size')} ${app.node.tryGetContext('targetVersions').opentofu}`";
  const settings = { context: { size: 'large' }, targetVersions: { opentofu: '1.11.0' } };

  expect((await withApp(`${stack('home', seen)} app.synth();`, settings).run('preview')).err).toContain('large 1.11.0');
});

test('the state and the credentials stay out of Git, and ~ is the home folder', async () => {
  const cluster = `stack.addOverride('//.metadata.talosProxmox.lab', {
    format: ${METADATA_FORMAT}, id: 'lab', secrets: {}, nodes: [{}] });
    for (const name of ['kubeconfig', 'talosconfig']) stack.addOverride('output.lab_' + name, { value: 1 });`;
  const { folder, run, write, env } = withApp(`${stack('home')} ${cluster} app.synth();`);
  const git = (...args) => execFileSync('git', args, { cwd: folder, env, encoding: 'utf8', stdio: 'pipe' });
  write('.gitignore', 'node_modules');
  for (const end of ['', '.backup', '.1700000000.backup']) write(`terraform.home.tfstate${end}`, '');

  await run('preview');
  git('init');
  for (const args of [[], [], ['--dir=~/x']])
    expect(await run('credentials', ...args)).toMatchObject({ code: 0, err: '' });

  expect(git('status', '--short', '-uall')).not.toMatch(/tfstate|config/);
  expect(fs.readFileSync(join(folder, '.gitignore'), 'utf8')).toBe(
    'node_modules\n/terraform.home.tfstate*\n/kubeconfig\n/talosconfig\n',
  );
  expect(fs.statSync(join(folder, 'terraform.home.tfstate')).mode & 0o777).toBe(0o600);
  expect(fs.existsSync(join(env.HOME, 'x/kubeconfig'))).toBe(true);
  git('add', '--force', 'kubeconfig');
  expect((await run('credentials')).err).toContain(`git rm --cached ${join(folder, 'kubeconfig')}`);
});
