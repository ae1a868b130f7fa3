// Changes that plain `cdktf deploy` refuses or makes slowly, each in one run of the command.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { TerraformVariable } from 'cdktf';
import { Cilium, ConfigPatch, Tailscale } from '../../src';
import { CommandError } from '../../src/cli/context';
import { crossedTest, describeCrossed } from '../support/crossed';
import {
  BOTH_SETUPS,
  chart,
  CONTROL_PLANES,
  DHCP,
  eachOnce,
  edited,
  NODES,
  running,
  STATIC,
  WORKERS,
} from '../support/day2';
import { apps, cp, NEW_KUBERNETES, NEW_TALOS, NEW_TALOS_MINOR, REBOOTING_EDIT, REBUILT } from '../support/edits';
import { exportSecrets, loseState, takeOver } from '../support/recovery';
import { scratch } from './command.support';
import { liveIn } from './live.support';
import { recoverable } from './recovery.support';
import { command, DEPLOY, routed, stepsIn } from './routes.support';

jest.setTimeout(600_000);

const SNAPSHOT = 'Save a snapshot of etcd';

function withTailscale(stack) {
  const key = new TerraformVariable(stack, 'key', { type: 'string', sensitive: true, default: 'tskey-auth-1' });
  return { addons: [new Tailscale({ authKey: key.stringValue })] };
}

crossedTest('a rebuild of two control planes beside a resize is shown as a whole, and then made', async () => {
  const cluster = await running(DHCP);
  const edit = {
    controlPlane: { overrides: { 1: REBUILT, 2: REBUILT } },
    workers: { apps: { overrides: { 1: { cpuCores: 4 } } } },
  };

  const run = await routed(cluster, edit, ['lab-cp-1', 'lab-cp-2']);

  expect(stepsIn(run)).toEqual([
    SNAPSHOT,
    'Rebuild lab-cp-1',
    SNAPSHOT,
    'Rebuild lab-cp-2',
    'Restart 1 VM (1 reboot for lab-apps-1)',
  ]);
  expect(run.out).toContain('2 nodes rebuilt, 1 node rolls, at most 1 control plane down, 2 VMs destroyed');
  expect(run.reboots).toEqual({ 'lab-apps-1': 1 });
  expect(readdirSync(join(cluster.lab.directory, '../../../etcd-snapshots'))).toContainEqual(
    expect.stringMatching(/-2\.snapshot$/),
  );
});

test('an upgrade, a resize and a patch cost each node one drained reboot', async () => {
  const cluster = await running(STATIC);

  const run = await routed(cluster, { ...NEW_TALOS, cpuCores: 4, ...REBOOTING_EDIT });

  expect(stepsIn(run)[0]).toBe('Restart 6 VMs, take Talos to v1.13.9 (1 reboot for every node)');
  expect(run).toMatchObject({ reboots: eachOnce(NODES), undrainedReboots: 0 });
  expect([...run.upgraded].sort()).toEqual([...NODES].sort());
});

test('a plain plan names the command, which says that it needs the app', async () => {
  const cluster = await running(STATIC);
  cluster.props = edited(cluster.props, { ...cp(1, REBUILT), cpuCores: 4 });

  expect(await cluster.refusal()).toContain(
    'Or run talos-proxmox deploy, which finds the order by itself. [rebuild-with',
  );
  const run = await command(cluster, [...DEPLOY, '--skip-synth', '--output', cluster.lab.directory]);

  expect(run).toMatchObject({ code: 1, events: [] });
  expect(run.err).toMatch(/\[rebuild-with-resize\][^]*without --skip-synth/);
});

crossedTest('without talosctl, a route that needs a snapshot does not start', async () => {
  const cluster = await running(STATIC);
  cluster.props = edited(cluster.props, NEW_KUBERNETES);
  const talosctl = () => Promise.reject(new CommandError('cannot run talosctl'));

  const run = await command(cluster, DEPLOY, { live: { ...liveIn(cluster.lab.world), talosctl } });

  expect(run).toMatchObject({ code: 1, events: [] });
  expect(run.err).toMatch(/snapshot of etcd[^]*cannot run talosctl[^]*\[etcd-unchecked\]/);
});

describeCrossed.each(BOTH_SETUPS)('$addressing addresses, $binary', (setup) => {
  test('new workers and a label take no turns, no change needs no apply, and a destroy leaves nothing', async () => {
    const cluster = await running(setup);
    const times = ({ events }, name) => new Set(events.filter(({ event }) => event === name).map(({ at }) => at));

    const grown = await routed(cluster, { labels: { team: 'a' }, workers: { apps: { count: 5 } } });
    expect(grown).toMatchObject({ created: ['lab-apps-4', 'lab-apps-5'], reboots: {} });
    expect(times(grown, 'vm-created').size).toBe(1);

    const again = await command(cluster, DEPLOY);
    expect(again).toMatchObject({ code: 0, out: expect.stringContaining('is up to date') });
    expect(again.calls.filter(({ action }) => action === 'open')).not.toContainEqual(
      expect.objectContaining({ type: 'talos_cluster_health' }),
    );

    const destroyed = await command(cluster, ['destroy', '--yes']);
    expect(destroyed).toMatchObject({ code: 0, files: [], staleEtcdMembers: [] });
    expect(cluster.nodes).toEqual({});
    const starts = destroyed.calls
      .filter(({ type, action }) => type === 'proxmox_virtual_environment_vm' && action === 'delete')
      .flatMap(({ target, start }) => (CONTROL_PLANES.includes(target) ? [] : start));
    // With static addresses, the last of the five waits for the control planes' machines.
    expect(starts.slice(0, 4)).toEqual(Array(4).fill(starts[0]));
  });

  test('a new extension with its service, and a resize, cost each node one reboot', async () => {
    const cluster = await running(setup);
    const { schematic } = cluster.nodes['lab-cp-1'];

    const run = await routed(cluster, { tokens: withTailscale, memoryMiB: 4096 });

    expect(stepsIn(run)[0]).toBe('Restart 6 VMs (1 reboot for every node)');
    expect(run).toMatchObject({ reboots: eachOnce(NODES), undrainedReboots: 0 });
    expect(NODES.filter((name) => cluster.nodes[name].schematic === schematic)).toEqual([]);
  });

  test('after a rollout that stopped, each node boots what it runs, and the next run does only the rest', async () => {
    const cluster = await running(setup);
    const waiting = ['lab-apps-2', 'lab-apps-3'];
    const booted = () =>
      waiting
        .map((name) => cluster.nodes[name])
        .map((node) => [node.talosVersion, node.schematic, node.machineConfiguration]);
    const before = booted();
    cluster.props = edited(cluster.props, {
      ...NEW_TALOS,
      extensions: ['iscsi-tools'],
      drainTimeoutMinutes: 2,
      ...REBOOTING_EDIT,
    });
    await cluster.inject({ disruptionBudget: ['lab-apps-2'] });

    const stopped = await command(cluster, DEPLOY);

    expect(stopped).toMatchObject({ code: 2, reboots: eachOnce([...CONTROL_PLANES, 'lab-apps-1']) });
    expect(stopped.err).toContain('lab-apps-3 has not restarted, so it gets its old Talos back');
    for (const faults of [{ heal: true }, { stop: waiting }, { start: waiting }]) await cluster.inject(faults);
    expect(booted()).toEqual(before);
    expect((await routed(cluster, {})).reboots).toEqual(eachOnce(waiting));
  });

  test('one deploy takes a cluster over, and the next makes any change', async () => {
    const cluster = await running(setup);
    const [app, file] = [recoverable(cluster), join(scratch(), 'secrets.yaml')];
    await exportSecrets(app, file);
    loseState(app);
    await takeOver(app, file);

    const run = await routed(cluster, { ...NEW_TALOS, cpuCores: 4, ...cp(1, REBUILT) }, ['lab-cp-1']);

    expect(run.reboots).toEqual(eachOnce(NODES.slice(1)));
  });

  test('a new VM that boots a new Talos and new extensions is not upgraded to them', async () => {
    const cluster = await running(setup);
    const node = { ...REBUILT, ...NEW_TALOS, extensions: ['iscsi-tools'] };

    const run = await routed(cluster, apps({ overrides: { 2: node } }), ['lab-apps-2']);

    expect([run.reboots, cluster.nodes['lab-apps-2'].talosVersion]).toEqual([{}, NEW_TALOS.talosVersion]);
    expect(cluster.nodes['lab-apps-2'].schematic).not.toBe(cluster.nodes['lab-apps-1'].schematic);
  });

  test("a year's upgrades, with a patch that states the kubelet's stock image", async () => {
    const versions = (talosVersion, kubernetesVersion, version) => ({
      talosVersion,
      kubernetesVersion,
      addons: [new Cilium({ version })],
      patches: [
        ConfigPatch.fromYaml(`machine: { kubelet: { image: "ghcr.io/siderolabs/kubelet:v${kubernetesVersion}" } }`),
      ],
    });
    const cluster = await running(setup, versions('v1.12.6', '1.33.0', '1.18.2'));

    const run = await routed(cluster, versions('v1.14.0', '1.36.0', '1.20.0'));

    expect(run.reboots).toEqual(Object.fromEntries(NODES.map((name) => [name, 2])));
    expect(run.out).toContain("Talos's dry run of Kubernetes 1.34.1 found no removed API");
  });

  test('an upgrade, a resize, a taint, an add-on, a rebuild, and workers that come and go', async () => {
    const cluster = await running(setup);
    const workers = apps({ count: undefined, slots: [1, 2, 4], taints: { db: 'yes:PreferNoSchedule' } });
    const edit = { ...NEW_KUBERNETES, memoryMiB: 4096, addons: [chart('web')], ...cp(1, REBUILT), ...workers };

    const run = await routed(cluster, edit, ['lab-cp-1']);

    expect(run).toMatchObject({ created: ['lab-apps-4'], destroyed: ['lab-apps-3'] });
    expect(run.reboots).toEqual(eachOnce(['lab-cp-2', 'lab-cp-3', 'lab-apps-1', 'lab-apps-2']));
  });

  test('a node that does not boot its new Talos stops the rollout before another has installed it', async () => {
    const cluster = await running(setup);
    cluster.props = edited(cluster.props, { ...NEW_TALOS_MINOR, ...NEW_KUBERNETES });
    await cluster.inject({ failBoot: ['lab-cp-1'] });
    expect(await command(cluster, DEPLOY)).toMatchObject({ code: 2, quorumLost: false, upgraded: ['lab-cp-1'] });
    await cluster.inject({ heal: true });

    expect((await routed(cluster, {})).reboots).toEqual(eachOnce(NODES.slice(1)));
  });

  test('with talosctl 1.12 the provider upgrades, and the command says so', async () => {
    const run = await routed(await running({ ...setup, talosctlVersion: 'v1.12.6' }), NEW_TALOS);

    expect(run).toMatchObject({
      reboots: eachOnce(NODES),
      err: expect.stringContaining('with talosctl 1.13 or later'),
    });
  });

  test('every node rebuilt', async () => {
    const cluster = await running(setup);
    const all = { overrides: { 1: REBUILT, 2: REBUILT, 3: REBUILT } };

    expect(await routed(cluster, { controlPlane: all, workers: { apps: all } }, NODES)).toMatchObject({ reboots: {} });
  });

  test('every control plane swapped, and a group renamed', async () => {
    const cluster = await running(setup);

    const run = await routed(cluster, { controlPlane: { slots: [4, 5, 6] }, workers: { apps: undefined, batch: {} } });

    expect([...run.destroyed].sort()).toEqual([...NODES].sort());
    expect(run.etcdMembers).toEqual(['lab-cp-4', 'lab-cp-5', 'lab-cp-6']);
  });

  test('a hung control plane is stopped and rebuilt before the workers restart', async () => {
    const cluster = await running(setup);
    await cluster.inject({ kill: ['lab-cp-2'] });

    const run = await routed(cluster, { ...cp(2, REBUILT), workers: { apps: { memoryMiB: 4096 } } }, ['lab-cp-2']);

    expect(run.reboots).toEqual(eachOnce(WORKERS));
  });

  test('a boot setting under Talos 1.14 counts as a reboot, and takes effect', async () => {
    const cluster = await running(setup, { talosVersion: 'v1.14.0' });
    cluster.props = edited(cluster.props, REBOOTING_EDIT);
    expect(await command(cluster, [...DEPLOY, '--fail-on', 'reboot'])).toMatchObject({ code: 1, events: [] });

    expect((await routed(cluster, {})).reboots).toEqual(eachOnce(NODES));
  });

  test('an upgrade after the certificates have expired', async () => {
    const cluster = await running(setup);
    await cluster.inject({ expired: true, expiredKubeconfig: true });

    expect((await routed(cluster, { ...NEW_KUBERNETES, cpuCores: 4 })).reboots).toEqual(eachOnce(NODES));
  });

  test('a route that fails halfway goes on in the next run', async () => {
    const cluster = await running(setup);
    cluster.props = edited(cluster.props, { controlPlane: { overrides: { 1: REBUILT, 2: REBUILT } }, cpuCores: 4 });
    await cluster.inject({ failStart: ['lab-cp-2'] });
    expect(await command(cluster, DEPLOY)).toMatchObject({ code: 2, quorumLost: false, reboots: {} });
    await cluster.inject({ heal: true });

    expect((await routed(cluster, {}, ['lab-cp-2'])).reboots).toEqual(eachOnce(['lab-cp-3', ...WORKERS]));
  });
});
