import { ConfigPatch } from '../../../src';
import { describeEverySetup, eachOnce, expectUntouched, NODES, nodesWith, running } from '../../support/day2';

const versions = (cluster, key) => [...new Set(Object.values(cluster.nodes).map((node) => node[key]))];

describeEverySetup((setup) => {
  test('a new Talos version and extension roll in place, drained, and every VM can still start', async () => {
    const cluster = await running(setup);
    const [schematic] = versions(cluster, 'schematic');

    const change = await cluster.deploy({ talosVersion: 'v1.13.9', extensions: ['iscsi-tools'] });

    expect(nodesWith(change, 'upgrade-start')).toEqual(NODES);
    expect(change).toMatchObject({ reboots: eachOnce(NODES), undrainedReboots: 0, maxWorkersUnavailable: 1 });
    expect(nodesWith(change, 'config-applied')).toEqual([]);
    expect(versions(cluster, 'talosVersion')).toEqual(['v1.13.9']);
    expect(versions(cluster, 'schematic')).not.toContain(schematic);
    expect(change.files).toEqual(Array(3).fill(expect.stringContaining('v1.13.9')));
    await cluster.inject({ stop: NODES });
    await cluster.inject({ start: NODES });
    expect(versions(cluster, 'status')).toEqual(['ready']);
  });

  test("one group's version moves only that group, as many at once as it allows", async () => {
    const cluster = await running(setup);
    await cluster.deploy({ workers: { batch: { count: 4, maxUnavailable: 2 } } });
    const batch = [1, 2, 3, 4].map((slot) => `lab-batch-${slot}`);

    const change = await cluster.deploy({ workers: { batch: { talosVersion: 'v1.13.9' } } });

    expect(change).toMatchObject({ upgraded: batch, maxWorkersDownByGroup: { apps: 0, batch: 2 } });
    expectUntouched(change, NODES);
  });

  test("a new Kubernetes version goes through Talos's own upgrade, and restarts nothing", async () => {
    const cluster = await running(setup);

    const change = await cluster.deploy({ kubernetesVersion: '1.36.3' });

    expect(nodesWith(change, 'kubernetes-upgraded').sort()).toEqual([...NODES].sort());
    expect(versions(cluster, 'kubernetesVersion').join()).toContain('1.36.3');
    expectUntouched(change, NODES);
  });

  test('with Talos and a config edit, Kubernetes is upgraded before any config goes out', async () => {
    const cluster = await running(setup);

    const change = await cluster.deploy({ kubernetesVersion: '1.36.3', talosVersion: 'v1.13.9', labels: { a: 'b' } });

    const order = change.events.map(({ event }) => event);
    expect(order.lastIndexOf('kubernetes-upgraded')).toBeGreaterThan(-1);
    expect(order.lastIndexOf('kubernetes-upgraded')).toBeLessThan(order.indexOf('upgrade-start'));
    expect(order.indexOf('upgrade-start')).toBeLessThan(order.indexOf('config-applied'));
    expect(change.reboots).toEqual(eachOnce(NODES));
  });

  test('a config edit that reboots is rolled', async () => {
    const cluster = await running(setup);

    const change = await cluster.deploy({ patches: [ConfigPatch.fromObject({ machine: { env: { A: '1' } } })] });

    expect(nodesWith(change, 'reboot')).toEqual(NODES);
  });
});
