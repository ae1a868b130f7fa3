import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { crossedTest } from '../../support/crossed';
import { loseState, propsIn } from '../../support/recovery';
import { interruptAt } from '../recovery.support';
import { Move } from './moving.support';

const STATIC = ['--first-address', '192.0.2.31'];
const [MEMBER, ...WORKERS] = ['talos-4kd-q7x', 'talos-m2p-9ze', 'talos-t8c-1hw'];

async function refusal(move, name) {
  const run = await move.run(['retire', name, '--yes']);
  expect(run).toMatchObject({ code: 1, events: [] });
  return run.err;
}

test('adopt only reads, keeps every secret from Git and from its output, and overwrites nothing', async () => {
  const move = await Move.of('cloud-init');
  const { folder } = move;

  const { code, out, err } = await move.adopt('--nodes', '192.0.2.61', ...STATIC);

  expect({ code, err }).toEqual({ code: 0, err: expect.stringMatching(/^Reading[^\n]*\n$/) });
  expect(out).toContain('hostpci0 (quay-run-1)');
  expect(move.program.props).toMatchObject({
    ...{ talosVersion: 'v1.13.9', vip: '192.0.2.50', nameservers: ['192.0.2.2'], datastore: 'local-zfs' },
    hostOptions: { pve2: { labels: { 'topology.kubernetes.io/zone': 'pve2' } } },
  });
  const git = (...args) => execFileSync('git', args, { cwd: folder, encoding: 'utf8' }).trim().split('\n');
  git('init', '--quiet');
  const shown = git('ls-files', '--others', '--exclude-standard').map((file) =>
    readFileSync(join(folder, file), 'utf8'),
  );
  const secrets = readFileSync(join(folder, 'secrets.yaml'), 'utf8').match(/(?<=: )\S{20,}/g);
  expect([...secrets, 'must-not-reach-git'].filter((secret) => [out, ...shown].join().includes(secret))).toEqual([]);
  const ignored = git('ls-files', '--others', '--ignored', '--exclude-standard');
  expect(ignored.map((file) => statSync(join(folder, file)).mode & 0o077)).toEqual(Array(6).fill(0));

  writeFileSync(join(folder, 'main.ts'), 'mine');
  expect((await move.adopt('--nodes', '192.0.2.51', ...STATIC)).err).toContain('will not overwrite main.ts;');
  expect(readFileSync(join(folder, 'main.ts'), 'utf8')).toBe('mine');
});

test.each([
  ['a sick etcd', { stop: ['quay-ctl-2'] }, /etcd is not healthy on quay-ctl-2.*remove-member/],
  ['a dead worker', { kill: ['quay-run-1'] }, /quay-run-1 cannot be read.*kubectl delete node quay-run-1/],
])('adopt refuses %s, and writes nothing', async (_, faults, message) => {
  const move = await Move.of('cloud-init');
  await move.lab.inject(faults);

  expect(await move.adopt('--nodes', '192.0.2.51', ...STATIC)).toMatchObject({
    code: 1,
    err: expect.stringMatching(message),
  });
  expect(readdirSync(move.folder)).toEqual([]);
});

test('a single control plane whose lease is the endpoint goes last, and a local volume is not left unasked', async () => {
  const move = await Move.of('dhcp-module', 'tofu');
  await move.lab.inject({ localVolume: ['shed-worker-0'] });
  expect((await move.adopt('--nodes', '192.0.2.137')).out).toMatch(/talos-m2p-9ze: \S+\/\S+\n {2}talos-t8c-1hw: none/);

  await move.deploy({ vip: '192.0.2.5', workers: { apps: { count: 1 } } });
  const status = await move.run(['status']);
  expect([MEMBER, ...WORKERS].filter((name) => !status.out.includes(name))).toEqual([]);
  expect(await refusal(move, MEMBER)).toContain(`is the endpoint of ${WORKERS.join(', ')}.`);
  expect(await refusal(move, WORKERS[0])).toContain('[volume-loss]');
  move.edit({ allowDataLoss: [WORKERS[0]] });
  for (const name of WORKERS) await move.retire(name);
  const interrupted = await move.run(['retire', MEMBER, '--yes'], interruptAt('has left etcd'));
  expect(move.expectServing(interrupted, MEMBER).err).toContain('run the same command again');
  await move.retire(MEMBER);

  const last = await move.deploy({ allowDataLoss: undefined }, { secondPlan: true });
  expect(last).toMatchObject({ etcdMembers: ['shed-cp-1'], secondPlanEmpty: true });
  expect((await move.lab.destroy()).destroyed).toEqual(['shed-apps-1', 'shed-cp-1']);
});

crossedTest('with room for one more VM, each old node is replaced in turn, and Longhorn loses nothing', async () => {
  const move = await Move.of('by-hand');
  const running = () => move.lab.world.nodes.filter(({ hardware }) => hardware).length;
  await move.lab.inject({ longhorn: { nodes: ['Talos-Worker-1', 'Talos-Worker-2'], replicas: 2, resyncSeconds: 120 } });
  await move.adopt('--nodes', '192.0.2.11', ...STATIC);

  // The first deploy stops once its VM has booted, and again once that has a config.
  for (const interruptAt of [3, 1]) expect((await move.deploy({}, { interruptAt })).ok).toBe(false);
  const turns = [
    ...['alder', 'birch', 'cedar'].map((name, index) => [name, { controlPlane: { count: index + 1 } }]),
    ...['hazel', 'larch'].map((name, index) => [name, { workers: { apps: { count: index + 1 } } }]),
  ];
  for (const [name, edit] of turns) {
    await move.deploy(edit);
    expect(running()).toBe(6);
    expect((await move.retire(name)).volumesFaulted).toEqual([]);
  }

  const last = await move.deploy({}, { secondPlan: true });
  expect(last).toMatchObject({ etcdMembers: ['grove-cp-1', 'grove-cp-2', 'grove-cp-3'], secondPlanEmpty: true });
});

crossedTest('old control planes count for the quorum, and a dead one can be retired', async () => {
  const move = await Move.of('cloud-init', 'tofu');
  await move.adopt('--nodes', '192.0.2.51', ...STATIC);
  // This stops once the new control plane has its config, with which it joins etcd.
  expect((await move.deploy({}, { interruptAt: 12 })).etcdMembers).toContain('quay-cp-1');
  const early = await move.run(['deploy', '--yes', '--skip-synth', '--skip-doctor', '--', '-destroy']);
  expect(early).toMatchObject({ code: 1, destroyed: [], out: expect.stringContaining('stay a member') });
  await move.deploy();
  await move.lab.inject({ kill: ['quay-ctl-2'] });

  expect(await refusal(move, 'quay-ctl-1')).toContain('etcd is not healthy on quay-ctl-2');
  move.edit({ controlPlane: { memoryMiB: 9000 } });
  const resize = await move.run(['deploy', '--yes', '--skip-synth', '--skip-doctor']);
  expect(resize.err).toMatch(/quay-ctl-2|192\.0\.2\.52/);
  expect(resize.events.filter(({ node }) => node)).toEqual([]);
  move.edit({ controlPlane: { memoryMiB: 8192 } });

  await move.command('retire', 'quay-ctl-2', '--yes');
  expect((await move.lab.plan()).error).toContain('[old-node-retired]');
  await move.retire('quay-ctl-2');
  await move.deploy();
  const left = move.expectServing(await move.command('deploy', '--yes', '--skip-synth', '--', '-destroy'));
  expect(left.etcdMembers).toEqual(['quay-ctl-1', 'quay-ctl-3']);
});

crossedTest('after the last old node, it is a cluster like any other', async () => {
  const move = await Move.of('cloud-init');
  const { lab } = move;
  const deploy = (props) => (move.edit(props), move.command('deploy', '--yes', '--skip-synth', '--skip-doctor'));
  await move.adopt('--nodes', '192.0.2.51', ...STATIC);
  move.expectServing(await deploy({ controlPlane: { count: 3 }, workers: { apps: { count: 1 } } }));
  for (const name of Object.keys(move.old)) await move.retire(name);
  await deploy({ adopt: { oldNodes: undefined } });

  const changed = await deploy({ kubernetesVersion: '1.36.3', talosVersion: 'v1.14.0', controlPlane: { cpuCores: 6 } });
  expect(move.expectServing(changed).upgraded).toHaveLength(4);
  const rebuilt = await deploy({ controlPlane: { overrides: { 1: { rebuildRevision: '1' } } } });
  expect(move.expectServing(rebuilt).replaced).toEqual(['quay-cp-1']);

  const snapshot = join(move.folder, 'etcd.snapshot');
  await move.command('etcd', 'snapshot', snapshot);
  await lab.inject({ stop: ['quay-cp-1', 'quay-cp-2'] });
  const restored = await move.command('etcd', 'restore', snapshot, '--yes', '--skip-synth');
  expect(restored).toMatchObject({ etcdMembers: ['quay-cp-1', 'quay-cp-2', 'quay-cp-3'], splitBrain: false });

  loseState({ state: join(lab.directory, 'terraform.tfstate') });
  const { out } = await move.command('adopt', '--lost-state', '--skip-synth');
  expect((await deploy({ adopt: propsIn(out, lab.directory).adopt })).reboots).toEqual({});

  expect((await lab.destroy()).destroyed).toEqual(['quay-apps-1', 'quay-cp-1', 'quay-cp-2', 'quay-cp-3']);
});
