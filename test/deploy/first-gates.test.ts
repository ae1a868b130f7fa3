// A first deploy skips the gates between nodes, but only while no node can go down in it.
import { TalosImage } from '../../src';
import { factoryImage } from '../../src/spec/image';
import { crossedTest } from '../support/crossed';
import { DHCP, fresh, STATIC } from '../support/day2';

const SMALL = { controlPlane: { count: 1 }, workers: { apps: { count: 2 } } };
/** Before Kubernetes, before each of three nodes, and after the last. */
const EVERY_GATE = 5;
const gatesOf = ({ calls }) => calls.filter(({ type, action }) => type === 'talos_cluster_health' && action === 'open');

test.each([STATIC, DHCP])('a first deploy under $binary checks only before and after the workers', async (setup) => {
  const cluster = await fresh(setup, SMALL);
  expect(gatesOf(await cluster.deploy())).toHaveLength(2);
  expect(gatesOf(await cluster.deploy({ talosVersion: 'v1.13.6' }))).toHaveLength(EVERY_GATE);
});

crossedTest(
  'a first deploy that is resumed before the bootstrap has every gate, since its VMs may be out of date',
  async () => {
    const cluster = await fresh(STATIC, SMALL);
    await cluster.inject({ failInstall: ['lab-cp-1'] });
    expect((await cluster.attempt()).failedIn).toBe('apply');
    await cluster.inject({ heal: true });

    const edit = { talosVersion: 'v1.13.6', controlPlane: { overrides: { 1: { rebuildRevision: '1' } } } };
    const change = await cluster.attempt(edit);

    expect(change).toMatchObject({ error: undefined, upgraded: ['lab-apps-1', 'lab-apps-2'] });
    expect(gatesOf(change)).toHaveLength(EVERY_GATE);
  },
);

crossedTest('an uploaded image has every gate, since it may be older than its installer', async () => {
  const fileId = 'shared:import/talos.qcow2';
  const installerImage = `factory.talos.dev/nocloud-installer/${factoryImage({ talosVersion: 'v1.13.5' }).boot.schematicId}`;
  const cluster = await fresh({ ...STATIC, files: { [fileId]: `${installerImage}:v1.13.4` } }, SMALL);

  const change = await cluster.deploy({
    tokens: (stack) => ({
      image: TalosImage.fromFile(stack, 'image', { fileId, installerImage, talosVersion: 'v1.13.5' }),
    }),
  });

  expect(gatesOf(change)).toHaveLength(EVERY_GATE);
});

crossedTest("a factory image with an installer of the user's has every gate too", async () => {
  const cluster = await fresh(STATIC, { ...SMALL, imageOptions: { installerImage: 'registry.example/installer' } });

  expect(gatesOf(await cluster.attempt({}, { secondPlan: false }))).toHaveLength(EVERY_GATE);
});
