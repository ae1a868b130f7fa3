// The command's rollouts on a simulated cluster that holds data.
import { ConfigPatch } from '../../src';
import { crossedTest } from '../support/crossed';
import {
  chart,
  DHCP,
  eachOnce,
  edited,
  expectWithinBudget,
  NODES,
  oneLine,
  running,
  STATIC,
  WORKERS,
} from '../support/day2';
import { apps } from '../support/edits';
import { commandIn } from './live.support';

const [ONE, TWO, THREE] = WORKERS;
const only = (slot, edit) => apps({ overrides: { [slot]: edit } });

async function run(cluster, edit, ...args) {
  cluster.props = edited(cluster.props, edit);
  cluster.lab.load(cluster.config());
  return commandIn(cluster.lab, args);
}

/** A deploy that must succeed, harm no volume, and leave every node in service. */
async function deploy(cluster, edit, ...args) {
  const done = await run(cluster, edit, 'deploy', '--yes', '--skip-doctor', ...args);
  if (done.code !== 0) throw new Error(done.out + done.err);
  expectWithinBudget(done, cluster.props);
  expect(done).toMatchObject({ notReady: [], undrainedReboots: 0, undrainedRemovals: 0 });
  return done;
}

test('a resize waits for Longhorn between the nodes, even those that may go side by side', async () => {
  const cluster = await running(DHCP);
  await cluster.inject({ longhorn: { nodes: WORKERS, replicas: 2, resyncSeconds: 1200 } });

  const done = await deploy(cluster, apps({ memoryMiB: 4096, maxUnavailable: 3 }));

  expect(done).toMatchObject({ reboots: eachOnce(WORKERS), maxWorkersDown: 1 });
  expect(done.out).toContain(`${TWO}: waiting: Longhorn has 1 of 2 replicas of default/data-longhorn-1`);
  expect((await cluster.plan()).empty).toBe(true);
});

crossedTest('a config edit that reboots drains each node, and waits for Ceph', async () => {
  const cluster = await running(STATIC);
  await cluster.inject({ ceph: { nodes: WORKERS, replicas: 2, resyncSeconds: 900 } });

  const done = await deploy(cluster, { patches: [ConfigPatch.fromObject({ machine: { env: { A: 'b' } } })] });

  expect(done.reboots).toEqual(eachOnce(NODES));
});

test('replicas move before workers are removed, and a local volume is refused before anything changes', async () => {
  const cluster = await running(STATIC);
  await cluster.inject({ longhorn: { nodes: WORKERS, replicas: 2 }, localVolume: [ONE] });

  const refused = await run(cluster, apps({ count: undefined, slots: [2, 3] }), 'deploy', '--yes', '--skip-doctor');
  expect(refused).toMatchObject({ code: 1, events: [] });
  expect(refused.out).toContain(`last copy of default/data-local-1 on ${ONE}.`);

  expect((await deploy(cluster, apps({ slots: [1] }))).destroyed).toEqual([TWO, THREE]);
});

crossedTest('a dead node is rebuilt though Longhorn misses it, and gets its replicas back', async () => {
  const cluster = await running(DHCP);
  await cluster.inject({ longhorn: { nodes: WORKERS, replicas: 3 }, crash: [ONE] });

  const done = await deploy(cluster, only(1, { rebuildRevision: '1' }));

  expect(done.replaced).toEqual([ONE]);
  expect((await cluster.plan(only(2, { memoryMiB: 4096 }))).error).toBeUndefined();
  const { volumes } = cluster.lab.world.state.storage.longhorn;
  expect(volumes.map(({ copies }) => copies.filter(({ good }) => good).length)).toEqual([3, 3, 3]);
});

crossedTest('a budget stops a rollout with the node in service, and --ignore-budgets goes on', async () => {
  const cluster = await running(STATIC);
  await cluster.inject({ disruptionBudget: [TWO] });
  const edit = { ...only(2, { talosVersion: 'v1.13.10' }), drainTimeoutMinutes: 20 };

  const stopped = await run(cluster, edit, 'deploy', '--yes', '--skip-doctor');

  expect(stopped.out).toContain(`${TWO} cannot be drained now: the disruption budget app-${TWO} holds the pod`);
  expect(stopped.err).toContain(`after 20 min: the pod default/app-${TWO} stays: The disruption budget app-${TWO}`);
  expect(stopped).toMatchObject({ code: 2, reboots: {}, notReady: [] });

  expect((await deploy(cluster, {}, '--ignore-budgets')).upgraded).toEqual([TWO]);
});

crossedTest("a pod's own folder stops the removal of its node, and a chart's claim that of its release", async () => {
  const cluster = await running(STATIC);
  await cluster.inject({ localVolume: [ONE] });
  await cluster.deploy({ addons: [chart('db', { values: { claim: 'data-local-1' } })] });
  const [volumes, volumeMounts] = [[{ name: 'v', hostPath: { path: '/var/mnt/x' } }], [{ name: 'v' }]];
  cluster.lab.world.state.objects = { 'pods/own': { nodeName: THREE, volumes, containers: [{ volumeMounts }] } };

  const refused = await run(cluster, { ...apps({ count: 2 }), addons: [] }, 'deploy', '--yes', '--skip-doctor');

  expect(refused).toMatchObject({ code: 1, events: [] });
  expect(oneLine(refused.out)).toContain(`last copy of /var/mnt/x of default/own on ${THREE}.`);
  expect(oneLine(refused.out)).toContain('uninstalls default/db, which deletes default/data-local-1');

  delete cluster.lab.world.state.storage;
  expect(await deploy(cluster, { allowDataLoss: [THREE] })).toMatchObject({ destroyed: [THREE], releases: [] });
});
