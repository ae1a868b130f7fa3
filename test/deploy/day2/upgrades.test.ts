import { crossedTest } from '../../support/crossed';
import {
  describeOneSetup,
  DHCP,
  eachOnce,
  expectUntouched,
  fresh,
  NODES,
  nodesWith,
  running,
  STATIC,
} from '../../support/day2';
import { NEW_KUBERNETES, NEW_TALOS, REBOOTING_EDIT } from '../../support/edits';

const versions = (cluster, key) => [...new Set(Object.values(cluster.nodes).map((node) => node[key]))];

describeOneSetup(STATIC, (setup) => {
  test('a new Talos version and extension roll in place, drained, and every VM can still start', async () => {
    const cluster = await running(setup);
    const [schematic] = versions(cluster, 'schematic');

    const change = await cluster.deploy({ ...NEW_TALOS, extensions: ['iscsi-tools'] });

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

  crossedTest("one group's version moves only that group, as many at once as it allows", async () => {
    const cluster = await running(setup);
    await cluster.deploy({ workers: { batch: { count: 4, maxUnavailable: 2 } } });
    const batch = [1, 2, 3, 4].map((slot) => `lab-batch-${slot}`);

    const change = await cluster.deploy({ workers: { batch: { talosVersion: 'v1.13.9' } } });

    expect(change).toMatchObject({ upgraded: batch, maxWorkersDownByGroup: { apps: 0, batch: 2 } });
    expectUntouched(change, NODES);
  });

  test("a new Kubernetes version goes through Talos's own upgrade, and restarts nothing", async () => {
    const cluster = await running(setup);

    const change = await cluster.deploy(NEW_KUBERNETES);

    expect(nodesWith(change, 'kubernetes-upgraded').sort()).toEqual([...NODES].sort());
    expect(versions(cluster, 'kubernetesVersion').join()).toContain('1.36.3');
    expectUntouched(change, NODES);
  });

  test('with Talos and a config edit, Kubernetes is upgraded before any config goes out', async () => {
    const cluster = await running(setup);

    const change = await cluster.deploy({ ...NEW_KUBERNETES, ...NEW_TALOS, labels: { a: 'b' } });

    const order = change.events.map(({ event }) => event);
    expect(order.lastIndexOf('kubernetes-upgraded')).toBeGreaterThan(-1);
    expect(order.lastIndexOf('kubernetes-upgraded')).toBeLessThan(order.indexOf('upgrade-start'));
    expect(order.indexOf('upgrade-start')).toBeLessThan(order.indexOf('config-applied'));
    expect(change.reboots).toEqual(eachOnce(NODES));
  });

  crossedTest('a config edit that reboots is rolled', async () => {
    const cluster = await running(setup);

    const change = await cluster.deploy(REBOOTING_EDIT);

    expect(nodesWith(change, 'reboot')).toEqual(NODES);
  });
});

describeOneSetup(STATIC, (setup) => {
  crossedTest('Kubernetes is not upgraded beside a removal, nor beside the Node that it leaves', async () => {
    const cluster = await running(setup);
    const [removal, upgrade] = [{ workers: { apps: { count: 1 } } }, { kubernetesVersion: '1.36.3' }];
    expect(await cluster.refusal({ ...removal, ...upgrade })).toContain('[removal-with-upgrade]');
    await cluster.attempt(removal, { secondPlan: false });

    const [, names] = /Run "kubectl delete node (.*?)".*\[stale-node\]/.exec(await cluster.refusal(upgrade));
    await cluster.inject({ deleteNode: names.split(' ') });

    expect((await cluster.deploy(upgrade)).nodeObjects).toMatchObject(Array(4).fill({ kubeletVersion: 'v1.36.3' }));
  });
});

const SMALL = { controlPlane: { count: 1 }, workers: { apps: { count: 1 } } };

crossedTest('versions that the provider cannot upgrade are left to talosctl', async () => {
  const cluster = await running(DHCP, { ...SMALL, talosVersion: 'v1.15.0', kubernetesVersion: '1.37.0' });
  const upgrade = { kubernetesVersion: '1.37.1' };

  const error = await cluster.refusal(upgrade);
  const [, version] = /Run "talosctl upgrade-k8s --to (.*?)".*\[kubernetes-beyond-provider\]/.exec(error);
  await cluster.inject({ upgradeKubernetes: version });

  await cluster.deploy(upgrade);
  expect(versions(cluster, 'kubernetesVersion')).toEqual(['v1.37.1']);
});

crossedTest(
  'an upgrade that sticks at a kubelet or misses a reboot ends in time, and the next deploy goes on',
  async () => {
    const cluster = await running(STATIC, SMALL);
    await cluster.inject({ failKubernetes: ['lab-apps-1'] });
    const stuck = await cluster.attempt({ kubernetesVersion: '1.35.1', talosVersion: 'v1.13.9' });
    expect(stuck.error).toContain('error upgrading Kubernetes');
    expect(stuck.seconds).toBeLessThan(35 * 60);

    await cluster.inject({ heal: true, stallReboot: ['lab-cp-1'] });
    expect((await cluster.attempt()).error).toContain('waiting for node after reboot');

    expect((await cluster.deploy()).upgraded).toEqual(['lab-apps-1']);
  },
);

crossedTest('the gates of a large, distant cluster pass', async () => {
  // One check of all 25 nodes would take 5.5 seconds.
  const workers = { apps: { count: 24, maxUnavailable: 12 } };
  const cluster = await fresh({ ...STATIC, durations: { roundTrip: 0.22 } }, { ...SMALL, workers });

  const { error, events } = await cluster.attempt({}, { secondPlan: false });

  expect(error).toBeUndefined();
  expect(new Set(events.flatMap(({ event, nodes }) => (event === 'health-passed' ? nodes : []))).size).toBe(25);
});
