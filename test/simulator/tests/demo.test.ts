// What `npm run demo` runs once it has built the package.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { digest } from '../../../scripts/package/digest';

const root = join(__dirname, '../../..');
const demo = (...args) =>
  spawnSync(process.execPath, ['--import', 'tsx', 'test/simulator/demo/main.ts', ...args], {
    cwd: root,
    env: process.env,
    encoding: 'utf8',
  });

function expectDeployAndUpgrade({ status, stdout, stderr }) {
  expect({ status, log: status ? stdout + stderr : '' }).toEqual({ status: 0, log: '' });
  expect(stdout).toMatch(/etcd bootstrapped.*plan is empty.*One edit.*Talos upgraded.*plan is empty/s);
}

test("the demo deploys the README's app with the command, upgrades it, and leaves its folder alone", () => {
  const before = digest(root, ['examples/minimal']);

  const result = demo();

  expectDeployAndUpgrade(result);
  expect(result.stdout).toMatch('6 nodes created');
  expect(result.stdout).toMatch('Joined etcd: home-cp-2, home-cp-3');
  expect(result.stdout).toMatch('Most control planes down at once: 1.');
  expect(digest(root, ['examples/minimal'])).toBe(before);
});

test('the demo does the same for another example with the cdktf CLI', () => {
  const result = demo('teams', '--cdktf');

  expectDeployAndUpgrade(result);
  expect(result.stdout.match(/Apply complete!/g)).toHaveLength(2);
});

test('the demo names the examples when it is asked for another', () => {
  expect(demo('tiny')).toMatchObject({ status: 1, stderr: expect.stringMatching(/called tiny.* minimal/) });
});
