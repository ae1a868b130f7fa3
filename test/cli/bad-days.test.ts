// What the command does when its own machine lets it down. A script stands in for Terraform.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { parse } from 'yaml';
import { table } from '../../src/cli/system/output';
import { withPrivateFolder } from '../../src/cli/system/private-folder';
import { command, scratch } from './command.support';
import { change, plan, roll } from './plans.support';
import { project } from './project.support';

const stateWith = (token: string) => {
  const instances = [{ attributes: { machine_secrets: { trustdinfo: { token } } } }];
  const resources = [{ mode: 'managed', type: 'talos_machine_secrets', name: 'lab_secrets', instances }];
  return JSON.stringify({ version: 4, serial: 3, lineage: 'a', resources });
};

function withApply(apply: string) {
  const folder = project({ home: {} });
  const stack = join(folder, 'cdktf.out/stacks/home');
  const write = (path, text) => {
    fs.mkdirSync(dirname(path), { recursive: true });
    fs.writeFileSync(path, text, { mode: 0o755 });
    return path;
  };
  const shown = write(join(folder, 'plan'), JSON.stringify(plan([roll(), change('x', 'y', ['create'], null, {})])));
  const script = `#!/bin/sh\necho $1 >> '${folder}/log'\ncase $1 in\nshow) cat '${shown}';;\napply) ${apply};;\nesac\n`;
  const env = { PATH: process.env.PATH, TERRAFORM_BINARY_NAME: write(join(folder, 'tf'), script) };
  const places = { HOME: scratch(), TMPDIR: scratch() };
  const state = JSON.parse(fs.readFileSync(join(stack, 'cdk.tf.json'), 'utf8')).terraform.backend.local.path;
  const run = (args, more = {}) => command(args, folder, { ...env, ...places, ...more });
  const deploy = (more = {}) => run(['deploy', '--yes', '--skip-synth', '--skip-doctor'], more);
  const exported = async (more = {}) =>
    parse((await run(['secrets', 'export', '--stdout'], more)).out).trustdinfo.token;
  const plans = () => fs.readFileSync(join(folder, 'log'), 'utf8').match(/plan/g).length;
  return { stack, state, write, run, deploy, exported, plans };
}

// CDKTF puts the state into the folder in which the app runs.
const started = process.cwd();
jest.spyOn(process, 'cwd').mockImplementation(() => started);
beforeEach(() => jest.mocked(process.cwd).mockReturnValue(scratch()));
afterAll(() => jest.restoreAllMocks());

describe('a state that Terraform could not save', () => {
  const dump = JSON.stringify({
    '@message': 'Emergency state dump',
    type: 'log',
    state: JSON.parse(stateWith('qznew')),
  });
  const FULL_DISK = `: > errored.tfstate; echo '${dump}'; exit 1`;

  test.each([
    ['on a full disk', FULL_DISK],
    ['in its own file', `echo '${stateWith('qznew')}' > errored.tfstate; exit 1`],
    ['at Ctrl-C', `trap 'exit 1' INT; echo '${stateWith('qznew')}' > errored.tfstate; while sleep 0.1; do :; done`],
  ])('%s is said first, is kept, and blocks each plan until it is back', async (_, apply) => {
    const { state, stack, write, run, deploy, exported, plans } = withApply(apply);
    const interrupts = apply.includes('trap');
    const timer = setInterval(() => {
      if (interrupts && fs.existsSync(join(stack, 'errored.tfstate'))) process.emit('SIGINT', 'SIGINT');
    }, 50);

    const failed = await deploy().finally(() => clearInterval(timer));

    expect(failed.err).toMatch(/Planning.*\n\nrefused: Terraform could not save the state[^]*\[state-unsaved\]\n$/);
    expect(failed.out + failed.err + fs.readFileSync(join(stack, 'deploy.log'), 'utf8')).not.toContain('qznew');
    write(state, stateWith('qzold'));
    const planned = plans();
    expect(await deploy()).toMatchObject({ code: 1, err: expect.stringContaining('[state-unsaved]') });
    expect(plans()).toBe(planned);
    write(state, stateWith('qzold').slice(0, 50));
    expect((await run(['nodes'])).err).toMatch(/^warning: Terraform could not save the state/);

    expect(spawnSync(/^ {2}mv .*/m.exec(failed.err)[0], { shell: true }).status).toBe(0);
    expect(await exported()).toBe('qznew');
    expect(await run(['preview', '--skip-synth'])).toMatchObject({ code: 0 });
  });

  test('is printed if no disk has room', async () => {
    const { deploy, stack } = withApply(FULL_DISK);
    const write = fs.writeFileSync;
    const full = jest.spyOn(fs, 'writeFileSync').mockImplementation((path, ...rest) => {
      if (String(path).includes('unsaved')) throw Object.assign(new Error('no space'), { code: 'ENOSPC' });
      write(path, ...rest);
    });

    const { err } = await deploy().finally(() => full.mockRestore());

    expect(JSON.parse(/^\{.*/m.exec(err)[0])).toEqual(JSON.parse(stateWith('qznew')));
    expect(fs.existsSync(join(stack, 'errored.tfstate'))).toBe(false);
  });
});

test('the state is the one that Terraform would use', async () => {
  const { stack, state, write, exported } = withApply('');
  write(state, stateWith('default'));
  for (const name of ['prod', 'test'])
    write(join(stack, 'terraform.tfstate.d', name, 'terraform.tfstate'), stateWith(name));
  write(join(stack, 'my state'), stateWith('stated'));

  expect(await exported()).toBe('default');
  expect(await exported({ TF_WORKSPACE: 'prod' })).toBe('prod');
  expect(await exported({ TF_CLI_ARGS: '-no-color -state="my state"' })).toBe('stated');
  write(join(stack, '.terraform/environment'), 'test');
  expect(await exported()).toBe('test');
  expect(await exported({ TF_WORKSPACE: 'default' })).toBe('default');
});

test('a state that only the plan would get is refused', async () => {
  const { run } = withApply('exit 1');

  expect(await run(['deploy', '--yes', '--skip-synth', '--', '-state=other'])).toMatchObject({
    code: 2,
    err: expect.stringContaining("name the state in the app's backend"),
  });
});

test("the private folder of a run that was killed goes with the next run, and a running one's stays", async () => {
  const env = { TMPDIR: scratch() };
  const { pid: dead } = spawnSync('true');

  await withPrivateFolder(env, async (privateFile) => {
    const running = dirname(privateFile());
    fs.mkdirSync(running.replace(`-${process.pid}-`, `-${dead}-`));
    await command(['--version'], scratch(), env);

    expect(fs.readdirSync(env.TMPDIR).map((name) => join(env.TMPDIR, name))).toEqual([running]);
  });
});

test('a table breaks its last column between words', () => {
  expect(
    table(
      [
        ['lab-cp-1', 'resized memory 2 GiB -> 4 GiB; rebooted'],
        ['ash', 'untouched'],
      ],
      40,
    ),
  ).toEqual(['lab-cp-1  resized memory 2 GiB -> 4 GiB;', '          rebooted', 'ash       untouched']);
});
