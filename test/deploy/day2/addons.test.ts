// Helm needs the Kubernetes API, also while the node that serves it restarts or is dead.
import { TerraformVariable } from 'cdktf';
import { Cilium, ConfigPatch, MetricsServer } from '../../../src';
import { crossedTest } from '../../support/crossed';
import {
  addressIn,
  chart,
  describeOneSetup,
  DHCP,
  expectUntouched,
  NODES,
  nodesWith,
  running,
  STATIC,
} from '../../support/day2';

const app = (version) => ({ addons: [chart('app', { version })] });
const helmEvents = (change) => change.events.filter(({ event }) => event.startsWith('helm-'));

describeOneSetup(DHCP, (setup) => {
  test('on one node, a workload is upgraded in the same deploy as an edit that reboots', async () => {
    const cluster = await running(setup, { controlPlane: { count: 1 }, workers: { apps: undefined }, ...app('1.0.0') });

    const change = await cluster.deploy({
      patches: [ConfigPatch.fromObject({ machine: { env: { A: '1' } } })],
      ...app('2.0.0'),
    });

    expect(change.reboots).toEqual({ 'lab-cp-1': 1 });
    expect(nodesWith(change, 'helm-upgrade')).toHaveLength(1);
  });

  test("another stack's release of the same name is overwritten only with takeOwnership", async () => {
    const cluster = await running(setup, { controlPlane: { count: 1 }, workers: { apps: undefined }, ...app('1.0.0') });
    const { releases } = cluster.lab.world.state;
    releases.push({ ...releases[0], name: 'theirs', version: '9.0.0' });
    const both = (props) => ({ addons: [...app('1.0.0').addons, chart('theirs', props)] });

    const refused = /this stack did not install: default\/theirs\..*\[release-foreign\]/;
    expect(await cluster.refusal(both({}))).toMatch(refused);
    expect(await cluster.refusal({ ...both({}), controlPlane: { count: 3 } })).toMatch(refused);

    expect(helmEvents(await cluster.deploy(both({ takeOwnership: true })))).toMatchObject([{ from: '9.0.0' }]);
  });

  test('renewing the client certificates leaves the releases alone', async () => {
    const cluster = await running(setup, { controlPlane: { count: 1 }, workers: { apps: undefined }, ...app('1.0.0') });
    await cluster.inject({ expiring: ['talos', 'kubernetes'] });

    const change = await cluster.deploy();

    expect(change.planEmpty).toBe(false);
    expect(helmEvents(change)).toEqual([]);
  });
});

describeOneSetup(DHCP, (setup) => {
  const edits = [
    ['changed', addressIn(setup, 6)],
    ['removed', undefined],
  ];

  crossedTest.each(edits)('a VIP that was %s can be put back, with the releases kept', async (_, vip) => {
    const cluster = await running(setup, { vip: addressIn(setup, 5), ...app('1.0.0') });
    await cluster.deploy({ vip });

    const change = await cluster.deploy({ vip: addressIn(setup, 5) });

    expect(change.releases).toEqual(['app']);
    expect(helmEvents(change)).toEqual([]);
  });

  crossedTest.each(edits)('a VIP is %s in the deploy that removes an add-on', async (_, vip) => {
    const cluster = await running(setup, { vip: addressIn(setup, 5), ...app('1.0.0') });

    expect((await cluster.deploy({ vip, addons: undefined })).releases).toEqual([]);
  });
});

crossedTest('a VIP from a token is put back after one deploy without a VIP', async () => {
  const vipOf = (address) => ({
    tokens: (stack) => ({ vip: new TerraformVariable(stack, 'vip', { default: address }).stringValue }),
  });
  const cluster = await running(STATIC, { ...vipOf('10.0.0.5'), ...app('1.0.0') });
  await cluster.deploy(vipOf('10.0.0.6'));
  expect(await cluster.refusal(vipOf('10.0.0.5'))).toContain('api_must_answer_for_addons');
  await cluster.deploy({ tokens: undefined });

  const change = await cluster.deploy(vipOf('10.0.0.5'));

  expect(change.releases).toEqual(['app']);
  expect(helmEvents(change)).toEqual([]);
});

test('with a VIP from the start, a dead anchor leaves the releases in the plan', async () => {
  const cluster = await running(STATIC, { vip: '10.0.0.5', ...app('1.0.0') });
  await cluster.inject({ kill: ['lab-cp-1'] });

  expect(await cluster.plan()).toMatchObject({ ok: true, changes: [] });
});

crossedTest('without one, a dead anchor fails the plan until it is rebuilt', async () => {
  const cluster = await running(STATIC, app('1.0.0'));
  await cluster.inject({ kill: ['lab-cp-1'] });
  expect(await cluster.refusal()).toContain('lab_api_must_answer_for_addons');

  await cluster.inject({ stop: ['lab-cp-1'] });
  const change = await cluster.deploy(
    { controlPlane: { overrides: { 1: { rebuildRevision: '1' } } } },
    { replaced: ['lab-cp-1'] },
  );

  expect(change.releases).toEqual(['app']);
  expect(nodesWith(change, 'helm-uninstall')).toEqual([]);
  expectUntouched(change, NODES.slice(1));
});

crossedTest('a cluster with add-ons and no API can still be destroyed without safety checks', async () => {
  const cluster = await running(STATIC, { memoryMiB: 4096, addons: [new Cilium(), new MetricsServer()] });
  await cluster.inject({ kill: ['lab-cp-1', 'lab-cp-2'] });

  expect((await cluster.attempt({ safetyChecks: false })).error).toContain('helm_release');

  expect(await cluster.destroy()).toMatchObject({ error: undefined, nodes: {}, files: [] });
});

crossedTest(
  'workers are not resized beside a new control plane, which is unhealthy until the approver knows it',
  async () => {
    const cluster = await running(STATIC, { addons: [new MetricsServer()] });

    const error = await cluster.refusal({ controlPlane: { count: 5 }, workers: { apps: { memoryMiB: 4096 } } });

    expect(error).toContain('[resize-with-scaling]');
  },
);
