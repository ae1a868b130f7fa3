// `status` and the commands that stop and start nodes, on a running cluster.
import { CommandError } from '../../src/cli/context';
import { crossedTest } from '../support/crossed';
import { CONTROL_PLANES, DHCP, eachOnce, NODES, nodesWith, running, STATIC, WORKERS } from '../support/day2';
import { commandIn, liveIn } from './live.support';

async function open(setup, edit = {}) {
  const cluster = await running(setup, edit);
  const run = (line, given = {}) => commandIn(cluster.lab, line.split(' '), given);
  const pass = async (line) => {
    const result = await run(line);
    expect(result).toMatchObject({ code: 0, err: '' });
    return result;
  };
  const problems = async (given = {}) => JSON.parse((await run('status --json', given)).out).clusters[0].problems;
  return { cluster, run, pass, codes: async (given = {}) => (await problems(given)).map(({ code }) => code) };
}

/** Presses Ctrl-C when the command prints this. */
const interruptAt = (words) => ({ out: (text) => text.includes(words) && process.emit('SIGINT', 'SIGINT') });

test('status names a hung node, and its advice mends it', async () => {
  const { cluster, run, pass } = await open(DHCP);
  expect((await pass('status')).out).toContain('3 of 3 healthy; can lose 1 control plane, or 1 host');
  await cluster.inject({ kill: ['lab-apps-2'] });

  const { code, out } = await run('status');

  expect(code).toBe(1);
  expect(out.split('\n').filter((line) => line.length > 80)).toEqual([]);
  const [, advice] = /Run: talos-proxmox (.*?) \[/.exec(out.replace(/\s+/g, ' '));
  expect((await pass(`${advice} --yes`)).reboots).toEqual({ 'lab-apps-2': 1 });
  await pass('status');

  await cluster.inject({ failBoot: ['lab-apps-2'] });
  expect(await run('reboot lab-apps-2 --yes')).toMatchObject({ code: 2, err: expect.stringContaining('is not back') });
  await cluster.inject({ failBoot: [] });
  expect((await run('status --cluster lab')).out).toContain('reboot --cluster lab');
  expect((await pass('reboot lab-apps-2 --yes')).out).toContain('Reset lab-apps-2');
  await pass('status');
});

test('status works with expired logins, and without talosctl', async () => {
  const { cluster, run, pass, codes } = await open(DHCP);
  const talosctl = () => Promise.reject(new CommandError('cannot run talosctl (ENOENT); install talosctl'));
  const without = await run('status', { live: { ...liveIn(cluster.lab.world), talosctl } });
  expect(without).toMatchObject({ code: 0, out: expect.stringMatching(/lab-cp-1 .* v1.13.5 .*\? +Ready[^]*install/) });

  await cluster.inject({ expired: true, expiredKubeconfig: true });

  expect(await codes()).toEqual(['certificate-expiring', 'certificate-expiring']);
  await pass('reboot lab-cp-2 --yes');
});

test('reboot --all asks, drains each node in turn, and resumes', async () => {
  const { cluster, run, codes } = await open(STATIC);
  await cluster.inject({ longhorn: { nodes: WORKERS, replicas: 2, resyncSeconds: 300 } });
  expect(await run('reboot --all', { confirm: async () => false })).toMatchObject({ code: 1, events: [] });
  expect(await run('reboot lab-cp-9 --yes')).toMatchObject({
    code: 2,
    err: expect.stringContaining('it has lab-cp-1'),
  });

  const first = await run('reboot --all --yes', interruptAt('Started lab-cp-2'));
  expect(first.code).toBe(2);
  expect((await run('status')).out).toContain('reboot-unfinished');
  const second = await run('reboot --all --yes');

  expect(second).toMatchObject({ code: 0, out: expect.stringContaining('Done: lab-cp-1, lab-cp-2\n') });
  expect([first, second].flatMap((each) => nodesWith(each, 'vm-started'))).toEqual(NODES);
  for (const each of [first, second])
    expect(each).toMatchObject({ quorumLost: false, volumesFaulted: [], maxControlPlanesDown: 1 });
  expect(second).toMatchObject({ maxWorkersDown: 1, notReady: [] });
  expect((await codes()).filter((code) => code !== 'storage-degraded')).toEqual([]);
});

test('a host with local ISOs is emptied and refilled, and the cluster turned off and on', async () => {
  const { cluster, run, pass, codes } = await open(DHCP);
  await cluster.inject({ longhorn: { nodes: NODES, replicas: 3, resyncSeconds: 60 }, highlyAvailable: ['lab-apps-1'] });

  const emptied = await pass('maintenance start pve1 --yes');

  expect(nodesWith(emptied, 'vm-stopped').sort()).toEqual(['lab-apps-1', 'lab-cp-1']);
  expect(emptied).toMatchObject({ quorumLost: false, volumesFaulted: [] });
  expect(await codes()).toContain('host-in-maintenance');
  expect(await run('maintenance start pve2 --yes')).toMatchObject({ code: 1, events: [] });
  const deploy = await run('deploy --yes --skip-synth --skip-doctor');
  expect(deploy).toMatchObject({ code: 1, err: expect.stringContaining('maintenance end pve1') });
  expect(nodesWith(deploy, 'vm-started')).toEqual([]);
  expect(await pass('maintenance end pve1 --yes')).toMatchObject({ notReady: [] });

  const stopped = nodesWith(await pass('shutdown --yes'), 'vm-stopped');
  expect([stopped.slice(0, 3).sort(), stopped.slice(3).sort()]).toEqual([WORKERS, CONTROL_PLANES]);
  expect(await codes()).toContain('vm-stopped');
  const started = await pass('start --yes');

  expect(nodesWith(started, 'vm-started').slice(0, 3)).toEqual(CONTROL_PLANES);
  expect(started).toMatchObject({ notReady: [], volumesLost: [] });
  await cluster.lab.during(() => liveIn(cluster.lab.world).pause(600));
  await pass('status');
  expect(await cluster.plan()).toMatchObject({ error: undefined, empty: true });
});

crossedTest('VMs that can move migrate and return, and each command warns while one host has the quorum', async () => {
  const { cluster, run, pass } = await open(STATIC, { imageOptions: { datastore: 'nas', downloadHost: 'pve1' } });

  const both = [await pass('maintenance start pve1 --yes'), await pass('maintenance end pve1 --yes')];

  for (const each of both) {
    expect(nodesWith(each, 'vm-migrated')).toEqual(['lab-cp-1', 'lab-apps-1']);
    expect(each).toMatchObject({ reboots: eachOnce([]), maxControlPlanesDown: 0 });
  }
  expect(await cluster.plan()).toMatchObject({ error: undefined, empty: true });

  await cluster.inject({ move: { 'lab-cp-1': 'pve2' } });
  const env = { PROXMOX_VE_ENDPOINT: 'https://pve.invalid:8006', PROXMOX_VE_API_TOKEN: 'terraform@pve!world=secret' };
  for (const line of ['status', 'doctor', 'preview --skip-synth'])
    expect((await run(line, { env })).out).toContain('pve2 holds 2 of 3 control planes');
  await pass('maintenance end pve1 --yes');
  await pass('status');
  expect(await cluster.plan()).toMatchObject({ error: undefined, empty: true });
});
