import { inject } from '../world/faults';
import { cluster, installer } from './clusters.support';

const [ALL, TWO] = [
  ['n1', 'n2', 'n3'],
  ['n1', 'n2'],
];

describe.each(['longhorn', 'ceph'])('%s', (kind) => {
  test.each([
    [100, [`${kind}-1`, `${kind}-2`]],
    [400, []],
  ])('with the second node stopped %i s after the first has started, %j fault', async (seconds, volumesFaulted) => {
    const site = await cluster(3);
    await site.inject({ [kind]: { nodes: TWO, resyncSeconds: 300 }, stop: ['n1'] });
    const figures = site.measure();
    inject(site.world, { start: ['n1'] });
    await site.run(site.world.clock.sleep(seconds).then(() => inject(site.world, { stop: ['n2'] })));

    expect(figures()).toMatchObject({ volumesFaulted, volumesLost: [] });
  });

  test('makes a lost copy again on another node, and loses a volume only with its last', async () => {
    const site = await cluster(5);
    await site.inject({ [kind]: { nodes: ALL, replicas: 2 } });
    const figures = site.measure();
    await site.inject({ delete: ['n1'] });
    await site.inject({ delete: ['n2'] });
    expect(figures().volumesLost).toEqual([]);

    await site.inject({ delete: ['n3'] });
    expect(figures().volumesLost).toHaveLength(3);
  });
});

test('a local volume outlasts a restart, and not its VM', async () => {
  const site = await cluster(3);
  await site.inject({ localVolume: TWO });
  const figures = site.measure();
  await site.inject({ stop: ['n1'], start: ['n1'], delete: ['n2'] });

  expect(figures()).toMatchObject({ volumesFaulted: [], volumesLost: ['local-2'] });
});

test("Longhorn's last replica fails the drain of an upgrade, and a shutdown goes on regardless", async () => {
  const site = await cluster(1);
  await site.machine(1);
  await site.inject({ longhorn: { nodes: ['n1'] } });
  const figures = site.measure();
  await expect(site.machine(1, { image: installer('v1.13.10') })).rejects.toThrow('not evicted');
  expect(figures().volumesFaulted).toEqual([]);

  await site.updateVm(1, { memory: [{ dedicated: 3072 }], timeout_shutdown_vm: 600 });
  expect(figures().volumesFaulted).toEqual(['longhorn-1']);
});
