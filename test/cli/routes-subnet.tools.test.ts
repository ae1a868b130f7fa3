// The recipe of docs/networking.md.
import { Network } from '../../src';
import { crossedTest } from '../support/crossed';
import { chart, CONTROL_PLANES, nodesWith, running, STATIC } from '../support/day2';
import { routed } from './routes.support';

const rebuilt = (...slots) => Object.fromEntries(slots.map((slot) => [slot, { rebuildRevision: 'moved' }]));

crossedTest('one deploy moves a cluster with a VIP and an add-on to another subnet', async () => {
  const cluster = await running(STATIC, { vip: '10.0.0.10', workers: { apps: { count: 1 } }, addons: [chart('app')] });
  const edit = {
    network: Network.staticIp({ cidr: '10.0.1.0/24', gateway: '10.0.1.1' }),
    vip: '10.0.1.10',
    controlPlane: { firstAddress: '10.0.1.11', overrides: rebuilt(1, 2, 3) },
    workers: { apps: { firstAddress: '10.0.1.21', overrides: rebuilt(1) } },
  };

  const run = await routed(cluster, edit, ['lab-apps-1', ...CONTROL_PLANES]);

  expect(Object.values(cluster.nodes).map(({ addresses }) => addresses[0])).toEqual(
    Array(4).fill(expect.stringMatching(/^10\.0\.1\./)),
  );
  expect(nodesWith(run, 'helm-uninstall')).toEqual([]);
  expect(run.releases).toHaveLength(1);
});
