// Plain `cdktf deploy` cannot wait for storage, so it is safe or it refuses.
import { ConfigPatch } from '../../../src';
import { crossedTest } from '../../support/crossed';
import { chart, describeOneSetup, DHCP, running, STATIC, WORKERS } from '../../support/day2';
import { apps } from '../../support/edits';

const [ONE, TWO, THREE] = WORKERS;
const only = (slot, edit) => apps({ overrides: { [slot]: edit } });
const storageReads = ({ calls }) => calls.filter(({ target }) => target?.includes('longhorn'));

describeOneSetup(STATIC, (setup) => {
  test('with Longhorn, a deploy takes one holder down, and leaves more to the command', async () => {
    const cluster = await running(setup);
    await cluster.inject({ longhorn: { nodes: WORKERS, replicas: 2 } });

    const refusal = await cluster.refusal({ memoryMiB: 4096 });
    expect(refusal).toMatch(/Longhorn or Ceph to catch up. Run `talos-proxmox deploy`.*\[storage-needs-wait]/);
    expect(await cluster.refusal({ talosVersion: 'v1.13.10' })).toContain('[storage-needs-wait]');

    expect((await cluster.deploy(only(2, { memoryMiB: 4096 }))).reboots).toEqual({ [TWO]: 1 });
  });
});

describeOneSetup(STATIC, (setup) => {
  crossedTest('a dead node holds the others, and not its own rebuild', async () => {
    const cluster = await running(setup);
    await cluster.inject({ longhorn: { nodes: WORKERS, replicas: 3 }, crash: [ONE] });

    expect(await cluster.refusal(apps({ count: 2 }))).toMatch(
      /has 2 of 3 replicas of default\/data-longhorn-1.*\[storage-degraded]/,
    );

    await cluster.deploy(only(1, { rebuildRevision: '1' }), { replaced: [ONE] });
  });

  crossedTest('a config edit reads storage only if it reboots', async () => {
    const cluster = await running(setup);
    await cluster.inject({ ceph: { nodes: WORKERS } });
    const patch = (machine) => ({ patches: [ConfigPatch.fromObject({ machine })] });

    expect(await cluster.refusal(patch({ udev: { rules: ['x'] } }))).toContain('[storage-needs-wait]');
    expect(storageReads(await cluster.deploy(patch({ sysctls: { 'vm.swappiness': '1' } })))).toEqual([]);
  });
});

describeOneSetup(DHCP, (setup) => {
  test('a local volume goes only once allowDataLoss names its node', async () => {
    const cluster = await running(setup);
    await cluster.inject({ localVolume: [THREE] });

    expect(await cluster.refusal(apps({ count: 2 }))).toContain(`last copy of default/data-local-1 on ${THREE}.`);

    const change = await cluster.attempt({ ...apps({ count: 2 }), allowDataLoss: [THREE] }, { secondPlan: false });
    expect(change).toMatchObject({ ok: true, destroyed: [THREE], volumesLost: ['local-1'] });
  });

  crossedTest("a pod's own folder stops the removal of its node, and a chart's claim that of its release", async () => {
    const cluster = await running(setup);
    const { state } = cluster.lab.world;
    await cluster.inject({ localVolume: [ONE, TWO] });
    state.releases.push({ name: 'theirs', namespace: 'default', revision: 1, values: ['data-local-2'] });
    const db = chart('db', { values: { claim: 'data-local-1' } });
    await cluster.deploy({ addons: [db] });
    const [volumes, volumeMounts] = [[{ name: 'v', hostPath: { path: '/var/mnt/x' } }], [{ name: 'v' }]];
    state.objects = { 'pods/own': { nodeName: THREE, volumes, containers: [{ volumeMounts }] } };

    expect(await cluster.refusal(apps({ count: 2 }))).toContain(`last copy of /var/mnt/x of default/own on ${THREE}.`);
    const refusal = await cluster.refusal({ addons: [] });
    expect(refusal).toMatch(/uninstalls default\/db, which deletes default\/data-local-1 .*\[volume-loss]/);
    expect(refusal).not.toContain('theirs');

    // As `kubectl delete pvc` does.
    state.storage.local.volumes.shift();
    expect((await cluster.deploy({ addons: [] })).releases).toEqual(['theirs']);
  });

  test('a failing extra check stops a restart', async () => {
    const cluster = await running(setup);
    const check = (values) => ({
      apiVersion: 'v1',
      resource: 'nodes',
      field: 'status.conditions.Ready.status',
      values,
    });
    const resize = (...checks) => ({ ...only(1, { memoryMiB: 4096 }), extraHealthChecks: checks });

    const refusal = await cluster.refusal(resize({ ...check(['True']), resource: 'nodez' }, check(['${x}', 'False'])));
    expect(refusal).toContain('finds nothing at /api/v1/nodez');
    expect(refusal).toContain(`status.conditions.Ready.status of nodes ${ONE} is True, not \${x} or False`);

    expect((await cluster.plan(resize(check(['True'])))).error).toBeUndefined();
  });
});
