// What `npm run demo` runs once it has built the package.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';

const root = join(__dirname, '../../..');
const demo = (...args) =>
  spawnSync(process.execPath, ['--import', 'tsx', 'test/simulator/demo/main.ts', ...args], {
    cwd: root,
    env: process.env,
    encoding: 'utf8',
  });

test('the demo deploys an example with the cdktf CLI, and leaves its folder alone', () => {
  const files = () => readdirSync(join(root, 'examples/minimal'));
  const before = files();

  const { status, stdout, stderr } = demo();

  expect({ status, log: status ? stdout + stderr : '' }).toEqual({ status: 0, log: '' });
  expect(stdout).toMatch('Apply complete!');
  expect(stdout).toMatch(/Joined etcd: home-cp-2, home-cp-3/);
  expect(stdout.match(/controlplane +pve\d .* ready$/gm)).toHaveLength(3);
  expect(files()).toEqual(before);
});

test('the demo names the examples when it is asked for another', () => {
  expect(demo('tiny')).toMatchObject({ status: 1, stderr: expect.stringMatching(/called tiny.* minimal/) });
});
