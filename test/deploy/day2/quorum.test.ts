// Plain deploys that would stop etcd, or lock everyone out of Kubernetes.
import { ConfigPatch } from '../../../src';
import { toolPath } from '../../simulator/tools';
import { crossedTest } from '../../support/crossed';
import {
  CONTROL_PLANES,
  describeOneSetup,
  DHCP,
  expectUntouched,
  NODES,
  oneLine,
  running,
  STATIC,
} from '../../support/day2';

const SMALL = { controlPlane: { count: 1 }, workers: { apps: { count: 1 } } };
const REBUILD = { controlPlane: { overrides: { 2: { rebuildRevision: '1' } } } };

test('a control plane goes back from Talos 1.14 only with the etcd that it runs', async () => {
  const cluster = await running(DHCP, { ...SMALL, talosVersion: 'v1.14.0' });
  const back = { talosVersion: 'v1.13.9' };
  const patches = [ConfigPatch.fromObject({ cluster: { etcd: { image: 'registry.k8s.io/etcd:v3.7.1' } } })];

  expect(await cluster.refusal(back)).toMatch(/give lab-cp-1 an etcd .*cluster\.etcd\.image.*\[etcd-downgrade\]/);

  await cluster.deploy({ controlPlane: { patches } });
  expect((await cluster.deploy(back)).upgraded).toEqual(['lab-apps-1', 'lab-cp-1']);

  expect(await cluster.refusal({ controlPlane: { patches: undefined } })).toContain('[etcd-downgrade]');
});

test('no control plane is rebuilt beside one whose API server outlives its etcd', async () => {
  const cluster = await running(STATIC);
  await cluster.inject({ crashEtcd: ['lab-cp-3'] });

  expect(await cluster.refusal(REBUILD)).toContain('etcd_must_answer["lab-cp-3"]');
});

crossedTest('no control plane is rebuilt after a removal that left its member in etcd', async () => {
  const cluster = await running(STATIC, { controlPlane: { count: 4 }, workers: undefined });
  await cluster.attempt({ safetyChecks: false }, { secondPlan: false });
  const removal = await cluster.attempt({ controlPlane: { count: 3 } }, { secondPlan: false });
  expect(removal.staleEtcdMembers).toEqual(['lab-cp-4']);

  const refusal = await cluster.refusal({ ...REBUILD, safetyChecks: undefined });
  expect(refusal).toMatch(/rebuilding lab-cp-2 .*remove that member.*\[rebuild-unverified\]/);

  const { state } = cluster.lab.world;
  state.members = state.members.filter(({ hostname }) => hostname !== 'lab-cp-4');
  await cluster.deploy({ safetyChecks: undefined });
  expect((await cluster.deploy(REBUILD, { replaced: ['lab-cp-2'] })).etcdMembers).toEqual(CONTROL_PLANES);
});

test('no deploy sends the old Kubernetes CA back after talosctl rotate-ca', async () => {
  const cluster = await running(STATIC);
  await cluster.inject({ rotateKubernetesCa: true });

  const change = await cluster.attempt();

  expectUntouched(change, NODES);
  expect(change.error).toMatch(/api_must_have_our_ca/);
  expect(change.error).toMatch(/unknown\s+authority/);
});

describeOneSetup(DHCP, (setup) => {
  test.each([
    ['removes', { controlPlane: { count: 2 } }],
    ['rebuilds', REBUILD],
    ['restarts', { memoryMiB: 4096 }],
  ])('an old plan %s no node', async (_, edit) => {
    const cluster = await running(setup);
    // Terraform reads the real clock, so the limit is made short instead.
    const config = JSON.stringify(cluster.config(edit)).replace('plantimestamp(), \\"15m', 'plantimestamp(), \\"0s');

    const { file } = await cluster.lab.plan(JSON.parse(config));

    const late = await cluster.lab.run(toolPath(setup.binary), ['apply', '-no-color', file]);

    expectUntouched(late, NODES);
    expect(oneLine(late.stderr)).toContain('[plan-too-old]');
    expect((await cluster.plan(edit)).error).toBeUndefined();
  });
});
