import { copyFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Secrets } from '../../src';
import { Interrupted } from '../../src/cli/context';
import { crossedTest } from '../support/crossed';
import { chart, CONTROL_PLANES, expectUntouched, nodesWith, running } from '../support/day2';
import { exportSecrets, loseState, restoreSnapshot, takeOver, takeSnapshot } from '../support/recovery';
import { scratch } from './command.support';
import { commandIn, liveIn } from './live.support';
import { DHCP_SETUP, interruptAt, PROPS, recoverable, STATIC_SETUP } from './recovery.support';

const WORKER = 'lab-apps-1';

async function backedUp(setup, props = PROPS) {
  const cluster = await running(setup, props);
  const app = recoverable(cluster);
  const file = join(scratch(), 'lab.snapshot');
  await takeSnapshot(app, file);
  const restore = (given = {}, args = ['--yes'], path = file) =>
    commandIn(cluster.lab, ['etcd', 'restore', path, ...args], given);
  const workers = () => cluster.lab.world.nodes.filter(({ config }) => config?.controlPlane === false);
  const disksOf = () => workers().map(({ uuid, disks }) => ({ uuid, disks }));
  const before = structuredClone(disksOf());

  async function expectRestored(runs) {
    for (const run of runs) expectUntouched(run, [WORKER]);
    expect(runs.flatMap((run) => [...nodesWith(run, 'bootstrap'), ...nodesWith(run, 'split-brain')])).toHaveLength(1);
    // A release that was installed anew would show an empty etcd.
    expect(runs.flatMap((run) => nodesWith(run, 'helm-install'))).toEqual([]);
    expect(runs.at(-1)).toMatchObject({ code: 0, etcdMembers: CONTROL_PLANES, notReady: [], releases: ['web'] });
    expect(disksOf()).toEqual(before);
    expect(await cluster.plan()).toMatchObject({ error: undefined, empty: true });
  }
  return { cluster, app, file, restore, expectRestored };
}

test('a lost quorum is refused with advice, and the restore asks for the name and brings etcd back', async () => {
  const { cluster, restore, expectRestored } = await backedUp(STATIC_SETUP);
  await cluster.inject({ delete: ['lab-cp-1', 'lab-cp-2'] });
  const refusal = await cluster.refusal();
  expect(refusal).toMatch(/talos-proxmox etcd restore FILE. See docs\/recovery.md. \[quorum-lost\]/);
  expect(refusal).not.toMatch(/destroy/i);
  const words = [];
  const answering = (answer) => ({ confirm: async (_, word) => (words.push(word), answer) });

  const declined = await restore(answering(false), []);
  const restored = await restore(answering(true), []);

  expect(declined).toMatchObject({ code: 1, events: [], out: expect.stringMatching(/lab-cp-3: VM .* is deleted/) });
  expect(words).toEqual(['lab', 'lab', undefined]);
  expect(existsSync(/Copied etcd's database from lab-cp-3 to (.*)\.\n/.exec(restored.out)[1])).toBe(true);
  await expectRestored([restored]);
  expect(readdirSync(cluster.lab.directory).filter((name) => name.startsWith('restore-'))).toEqual([]);
  await cluster.deploy({ controlPlane: { overrides: { 2: { rebuildRevision: '1' } } } }, { replaced: ['lab-cp-2'] });
});

crossedTest('without any control plane, a restore that is interrupted at each step resumes', async () => {
  const { cluster, restore, expectRestored } = await backedUp(DHCP_SETUP);
  await cluster.inject({ delete: CONTROL_PLANES });
  const live = liveIn(cluster.lab.world);
  const cutOff = (when) => ({
    live: {
      ...live,
      async talosctl(config, args) {
        if (args[0] !== 'bootstrap') return live.talosctl(config, args);
        if (when === 'after') await live.talosctl(config, args);
        throw new Interrupted();
      },
    },
  });

  const runs = [];
  for (const given of [
    interruptAt('creating the VM'),
    cutOff('before'),
    cutOff('after'),
    interruptAt('Planning stack'),
  ]) {
    runs.push(await restore(given));
    expect(runs.at(-1)).toMatchObject({ code: 2, destroyed: [], replaced: [] });
    expect(runs.at(-1).err).toContain('Run the same command again to resume');
  }
  runs.push(await restore());

  await expectRestored(runs);
});

test('a restore is refused, and nothing is deleted', async () => {
  const { cluster, app, file, restore } = await backedUp(STATIC_SETUP);
  const { props } = cluster;
  const refusal = async ({ edit = {}, given = {}, path = file, args = ['--yes'], exit = 1 } = {}) => {
    app.edit(edit);
    const { code, err, events } = await restore(given, args, path);
    cluster.props = props;
    expect({ code, events }).toEqual({ code: exit, events: [] });
    return err;
  };
  const withSideFile = (edit) => {
    const path = join(scratch(), 'copy');
    copyFileSync(file, path);
    writeFileSync(`${path}.json`, JSON.stringify({ ...JSON.parse(readFileSync(`${file}.json`, 'utf8')), ...edit }));
    return { path };
  };

  expect(await refusal()).toContain('etcd works on lab-cp-1, lab-cp-2, lab-cp-3');
  const unplugged = { live: { ...liveIn(cluster.lab.world), answers: async () => false } };
  expect(await refusal({ given: unplugged })).toMatch(/etcd may still work .* stop them in Proxmox/);

  await cluster.inject({ stop: ['lab-cp-1', 'lab-cp-2'] });
  expect(await refusal({ args: [], exit: 2 })).toContain('pass --yes');
  expect(await refusal({ path: `${file}.json`, exit: 2 })).toContain('is no etcd snapshot');
  expect(await refusal({ ...withSideFile({ fingerprints: { encryptionKey: '0' } }), exit: 2 })).toContain(
    'taken with other secrets',
  );
  expect(await refusal({ ...withSideFile({ sha256: '0' }), exit: 2 })).toContain('belongs to another snapshot');
  expect(await refusal(withSideFile({ kubernetesVersion: '1.36.0' }))).toContain('is of Kubernetes 1.36.0');
  expect(await refusal({ edit: { deletionProtection: true } })).toContain('deletionProtection forbids');
  const rebuild = { workers: { apps: { overrides: { 1: { rebuildRevision: '1' } } } } };
  expect(await refusal({ edit: rebuild })).toMatch(/has an edit that would replace .*lab-apps-1/);

  const { body } = cluster.lab.world.nodes.find(({ name }) => name === 'lab-cp-3');
  const { tags } = body;
  body.tags = tags.map((tag) => tag.replace(/^disks\.0-\d+/, '$&.1-10'));
  expect(await refusal()).toContain('The data disks of lab-cp-3 would be deleted');
  body.tags = ['someone-elses'];
  expect(await refusal()).toContain('does not belong to this state');
  body.tags = tags;
  await cluster.inject({ offlineHost: [cluster.nodes['lab-cp-2'].host] });
  expect(await refusal()).toMatch(/lab-cp-2 is on pve\d, which is offline/);
});

crossedTest(
  'sound members that cannot start are left alone, and no database goes without a verified copy',
  async () => {
    const { cluster, restore } = await backedUp(STATIC_SETUP);
    const refusal = async (given = {}, ...rest) => {
      const { code, err, destroyed } = await restore(given, ...rest);
      expect({ isRefused: code > 0, destroyed }).toEqual({ isRefused: true, destroyed: [] });
      return err;
    };
    const live = liveIn(cluster.lab.world);
    const copying = (after) => ({
      live: {
        ...live,
        async talosctl(config, args, limit) {
          const result = await live.talosctl(config, args, limit);
          return args[0] === 'copy' ? (after(join(args[2], 'db')) ?? result) : result;
        },
      },
    });
    const tear = (db) => writeFileSync(db, readFileSync(db).fill(0, 3 * 4096, 4 * 4096));

    await cluster.inject({ stop: CONTROL_PLANES, unsyncedClock: CONTROL_PLANES });
    await cluster.inject({ start: CONTROL_PLANES });
    expect(await refusal()).toMatch(/lab-cp-3 .*Waiting for time sync.*\[etcd-waits\]/);

    await cluster.inject({ heal: true });
    await cluster.inject({ stop: ['lab-cp-1', 'lab-cp-2'] });
    expect(await refusal(copying(() => ({ ok: false, stdout: '', stderr: 'EOF' })))).toContain('[database-uncopied]');
    expect(await refusal(copying(tear))).toMatch(/is damaged.*\[database-uncopied\]/);
    const [, copy] = /to (.*db)\.\n/.exec((await restore({ confirm: async () => false }, [])).out);
    const whole = readFileSync(copy);
    tear(copy);
    expect(await refusal({}, ['--yes', '--skip-hash-check'], copy)).toContain('cannot read all of its pages');
    writeFileSync(copy, whole.subarray(0, 3 * 4096));
    expect(await refusal({}, ['--yes', '--skip-hash-check'], copy)).toContain('is cut short');
    await cluster.inject({ locked: ['lab-cp-3'] });
    expect(await refusal()).toContain('[vm-locked]');
  },
);

crossedTest('a restore waits for HA, reboots a member that gave up, and needs no login of the state', async () => {
  const { cluster, restore, expectRestored } = await backedUp(STATIC_SETUP);
  await cluster.inject({ stop: ['lab-cp-1', 'lab-cp-2'], highlyAvailable: ['lab-cp-3'], joinGivesUp: ['lab-cp-2'] });
  await cluster.inject({ expired: true, expiredKubeconfig: true, clockLag: 5 });

  const stopped = await restore(interruptAt('Waiting for the control planes'));
  expect(stopped.code).toBe(2);
  expect((await cluster.lab.plan()).error).toContain('[restore-unfinished]');
  const resumed = await restore();

  expect(resumed.out).toContain('Rebooting lab-cp-2');
  await expectRestored([stopped, resumed]);
  expect((await restore()).err).toContain('[etcd-works]');
});

crossedTest('a cluster that was taken over is restored from the copy of a database', async () => {
  const { cluster, app, restore, expectRestored } = await backedUp(DHCP_SETUP);
  const secrets = join(scratch(), 'secrets.yaml');
  await exportSecrets(app, secrets);
  loseState(app);
  await takeOver(app, secrets);
  await cluster.inject({ kill: ['lab-cp-1'], crash: ['lab-cp-3'] });

  const [, copy] = /to (.*db)\.\n/.exec((await restore({ confirm: async () => false }, [])).out);

  expect((await restore({}, ['--yes'], copy)).err).toContain('--skip-hash-check');
  await expectRestored([await restore({}, ['--yes', '--skip-hash-check'], copy)]);
});

crossedTest('with the state and every VM gone, the program, the secrets and a snapshot are enough', async () => {
  const props = { clusterName: 'lab', workers: { apps: { count: 1 } }, addons: [chart('web')] };
  const { cluster, app, file, restore } = await backedUp(STATIC_SETUP, props);
  const secrets = join(scratch(), 'secrets.yaml');
  await exportSecrets(app, secrets);
  await cluster.inject({ delete: [...CONTROL_PLANES, WORKER] });
  loseState(app);
  expect((await restore()).err).toContain('name your copy in Secrets.fromFile');

  app.edit({ secrets: Secrets.fromFile(secrets) });
  await restoreSnapshot(app, file);

  const run = app.runs.at(-1);
  expect(run).toMatchObject({ splitBrain: false, etcdMembers: CONTROL_PLANES, notReady: [] });
  expect([run.created.length, nodesWith(run, 'helm-install')]).toEqual([4, []]);
  expect(run.out).not.toContain(': waiting: ');
  expect(await cluster.plan()).toMatchObject({ error: undefined, empty: true });
});

crossedTest('a single control plane is restored', async () => {
  const { cluster, app, file } = await backedUp(DHCP_SETUP, { controlPlane: { count: 1 }, workers: undefined });
  await cluster.inject({ crash: ['lab-cp-1'] });

  await restoreSnapshot(app, file);

  expect(app.runs.at(-1)).toMatchObject({ replaced: ['lab-cp-1'], splitBrain: false, notReady: [] });
  expect(await cluster.plan()).toMatchObject({ error: undefined, empty: true });
});

crossedTest('two hosts are gone for good, with their control planes', async () => {
  const { cluster, app, restore, expectRestored } = await backedUp(STATIC_SETUP);
  const { host } = cluster.nodes[WORKER];
  await cluster.inject({ removeHost: cluster.props.hosts.filter((each) => each !== host) });
  app.edit({ hosts: [host] });

  await expectRestored([await restore()]);
});
