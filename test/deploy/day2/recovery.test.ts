// What one deploy cannot do, and the steps that docs/operations.md gives for it.
import { ConfigPatch, ImageFormat } from '../../../src';
import { crossedTest } from '../../support/crossed';
import {
  CONTROL_PLANES,
  describeOneSetup,
  DHCP,
  eachOnce,
  expectUntouched,
  fresh,
  NODES,
  nodesWith,
  oneLine,
  running,
  STATIC,
  WORKERS,
} from '../../support/day2';
import { cp, REBUILT as rebuilt } from '../../support/edits';

describeOneSetup(DHCP, (setup) => {
  crossedTest('a hung node costs a second run, since the provider takes a forced shutdown for an error', async () => {
    const cluster = await running(setup);
    await cluster.inject({ kill: ['lab-cp-2'] });

    const first = await cluster.attempt(cp(2, rebuilt));
    expect(first).toMatchObject({ failedIn: 'apply', quorumLost: false });
    expect(cluster.nodes['lab-cp-2'].status).toBe('off');

    expect((await cluster.deploy({}, { replaced: ['lab-cp-2'] })).etcdMembers).toEqual(CONTROL_PLANES);
  });

  crossedTest('a resize is refused beside a stopped VM, and goes on past one that it failed to start', async () => {
    const cluster = await running(setup);
    await cluster.inject({ stop: ['lab-apps-3'] });
    expect(await cluster.refusal({ memoryMiB: 4096 })).toMatch(
      /while lab-apps-3 is stopped.*\[resize-beside-stopped\]/,
    );

    await cluster.inject({ start: ['lab-apps-3'], failStart: ['lab-cp-2'] });
    expect((await cluster.attempt({ memoryMiB: 4096 })).failedIn).toBe('apply');
    await cluster.inject({ heal: true });

    expect((await cluster.deploy()).reboots).toEqual(eachOnce(['lab-cp-3', ...WORKERS]));
  });

  crossedTest.each([
    ['a VM that was never made', { failCreate: ['lab-cp-2'] }],
    ['a node that never came up', { failServices: ['lab-cp-1'] }],
  ])('a first deploy that failed at %s can be destroyed', async (_, fault) => {
    const cluster = await fresh(setup, { workers: { apps: { count: 1 } } });
    await cluster.inject(fault);
    expect((await cluster.attempt()).failedIn).toBe('apply');

    expect(await cluster.destroy()).toMatchObject({ error: undefined, nodes: {}, files: [] });
  });

  test('VMs that were deleted by hand are made again, and join', async () => {
    const cluster = await running(setup);
    await cluster.inject({ delete: ['lab-cp-2', 'lab-apps-3'] });

    const change = await cluster.deploy();

    expect(change).toMatchObject({ created: ['lab-apps-3', 'lab-cp-2'], etcdMembers: CONTROL_PLANES });
  });

  crossedTest('the nodes of a host that is dead for good are made again on the others', async () => {
    const cluster = await running(setup);
    const without = { hosts: ['pve1', 'pve2'] };
    await cluster.inject({ offlineHost: ['pve3'] });
    await cluster.refusal(without);

    await cluster.inject({ removeHost: ['pve3'] });
    const change = await cluster.deploy(without);

    expect(change).toMatchObject({ created: ['lab-apps-3', 'lab-cp-3'], etcdMembers: CONTROL_PLANES });
    expectUntouched(change, ['lab-cp-1', 'lab-cp-2', 'lab-apps-1', 'lab-apps-2']);
  });
});

crossedTest('a dead control plane is not removed until it has been rebuilt', async () => {
  const cluster = await running(STATIC, { controlPlane: { count: 4 }, workers: { apps: undefined } });
  await cluster.inject({ crash: ['lab-cp-4'] });

  expect(await cluster.refusal({ controlPlane: { count: 3 } })).toMatch(
    /lab-cp-4.*rebuildRevision.*\[dead-member-removed\]/,
  );

  await cluster.deploy(cp(4, rebuilt), { replaced: ['lab-cp-4'] });
  const change = await cluster.deploy({ controlPlane: { count: 3, overrides: undefined } });
  expect(change.etcdMembers).toEqual(CONTROL_PLANES);
});

crossedTest('an upgrade that failed can be taken back or finished, but not skipped', async () => {
  const cluster = await running(STATIC, { talosVersion: 'v1.12.6', workers: { apps: { count: 1 } } });
  await cluster.inject({ failBoot: ['lab-cp-2'] });
  expect((await cluster.attempt({ talosVersion: 'v1.13.9' })).failedIn).toBe('apply');
  await cluster.inject({ heal: true });

  expect(await cluster.refusal({ talosVersion: 'v1.14.0' })).toContain('[upgrade-unfinished]');

  const back = await cluster.deploy({ talosVersion: 'v1.12.6' });
  expect(back.upgraded).toEqual(['lab-cp-1', 'lab-cp-2']);
  await cluster.deploy({ talosVersion: 'v1.13.9' });
  expect((await cluster.plan({ talosVersion: 'v1.14.0' })).ok).toBe(true);
});

crossedTest('no config goes out while the Kubernetes upgrade fails, and no node is added beside one', async () => {
  const cluster = await running(STATIC);
  const upgrade = { kubernetesVersion: '1.36.3', labels: { a: 'b' } };
  expect(await cluster.refusal({ ...upgrade, workers: { apps: { count: 4 } } })).toContain('[new-node-with-upgrade]');

  await cluster.inject({ failKubernetes: ['lab-apps-2'] });
  const failed = await cluster.attempt(upgrade);
  expect(failed.failedIn).toBe('apply');
  expect(nodesWith(failed, 'config-applied')).toEqual([]);
  expect(await cluster.refusal({ kubernetesVersion: '1.35.0' })).toContain('[kubernetes-downgrade]');

  await cluster.inject({ heal: true });
  expect(nodesWith(await cluster.deploy(), 'config-applied')).toEqual(NODES);
});

crossedTest('a drain that a disruption budget stops leaves the rest alone, and the next deploy goes on', async () => {
  const cluster = await running(STATIC);
  await cluster.inject({ disruptionBudget: ['lab-apps-2'] });

  const stopped = await cluster.attempt({ talosVersion: 'v1.13.9' });
  expect(stopped).toMatchObject({ failedIn: 'apply', notReady: ['lab-apps-2'] });
  expectUntouched(stopped, ['lab-apps-3']);

  await cluster.inject({ heal: true });
  expect((await cluster.deploy()).upgraded).toEqual(['lab-apps-2', 'lab-apps-3']);
});

test('the only node is upgraded without a drain, which a disruption budget would fail', async () => {
  const cluster = await running(STATIC, { controlPlane: { count: 1 }, workers: { apps: undefined } });
  await cluster.inject({ disruptionBudget: ['lab-cp-1'] });

  expect((await cluster.deploy({ talosVersion: 'v1.13.9' })).upgraded).toEqual(['lab-cp-1']);
});

test('a control plane leaves etcd although its drain is slow', async () => {
  const cluster = await running(STATIC, { controlPlane: { count: 4 }, workers: { apps: undefined } });
  await cluster.inject({ disruptionBudget: ['lab-cp-4'] });

  expect((await cluster.deploy({ controlPlane: { count: 3 } })).etcdMembers).toEqual(CONTROL_PLANES);
});

crossedTest('on Talos 1.14 a config edit never reboots, and rebootRevision in the next deploy does', async () => {
  const cluster = await running(STATIC, { talosVersion: 'v1.14.0', workers: { apps: undefined } });

  const edit = await cluster.attempt({ patches: [ConfigPatch.fromObject({ machine: { env: { A: '1' } } })] });
  expect([edit.reboots, edit.error]).toEqual([{}, expect.stringContaining('[restart-needed]')]);

  expect(await cluster.deploy({ rebootRevision: '1' })).toMatchObject({
    reboots: eachOnce(CONTROL_PLANES),
    undrainedReboots: 0,
  });
});

crossedTest(
  'a rebuilt control plane that gets another lease stops the deploy until its address is reserved',
  async () => {
    const cluster = await running(DHCP);
    const [address] = cluster.nodes['lab-cp-2'].addresses;
    await cluster.inject({ nextLease: { 'lab-cp-2': '198.18.9.9', 'lab-apps-1': '198.18.9.10' } });

    const stopped = await cluster.attempt(cp(2, rebuilt));
    expect(stopped.quorumLost).toBe(false);
    expect(oneLine(stopped.error)).toContain(`lab-cp-2 did not get its address ${address} back`);

    await cluster.inject({ lease: { 'lab-cp-2': address } });
    expect((await cluster.deploy()).etcdMembers).toEqual(CONTROL_PLANES);

    await cluster.deploy({ workers: { apps: { overrides: { 1: rebuilt } } } }, { replaced: ['lab-apps-1'] });
    expect(cluster.lab.outputs().lab_node_ip_addresses['lab-apps-1']).toBe('198.18.9.10');
  },
);

crossedTest('a VM that was moved to a host that is not listed is moved back', async () => {
  const cluster = await running(STATIC, { imageOptions: { format: ImageFormat.DISK } });
  await cluster.inject({ move: { 'lab-apps-1': 'spare' } });

  expect(await cluster.deploy()).toMatchObject({ migrated: ['lab-apps-1'], reboots: {} });
});

crossedTest('a failed install is mended by a rebuild, before the bootstrap of any control plane', async () => {
  const cluster = await fresh(STATIC, { controlPlane: { count: 1 }, workers: { apps: undefined } });
  await cluster.inject({ failInstall: ['lab-cp-1'] });
  expect((await cluster.attempt()).failedIn).toBe('apply');
  await cluster.inject({ heal: true });

  const change = await cluster.deploy(cp(1, rebuilt), { replaced: ['lab-cp-1'] });

  expect(change.etcdMembers).toEqual(['lab-cp-1']);
});

crossedTest('a bootstrap that Terraform did not get to record is imported', async () => {
  const cluster = await running(STATIC);
  const address = 'talos_machine_bootstrap.lab_bootstrap';
  await cluster.lab.terraform('state', 'rm', address, 'terraform_data.lab_bootstrap');
  expect(await cluster.attempt()).toMatchObject({ failedIn: 'apply', splitBrain: false });

  const extend = ({ node }) => node.scope.addOverride('import', [{ to: address, id: 'done' }]);

  expectUntouched(await cluster.deploy({ extend }), NODES);
});

crossedTest('a wrong setting that took one node down is taken back without safety checks', async () => {
  const cluster = await running(STATIC);
  await cluster.inject({ failServices: ['lab-cp-1'] });
  expect((await cluster.attempt({ cpuType: 'host' })).reboots).toEqual({ 'lab-cp-1': 1 });
  await cluster.inject({ failServices: [] });

  const reverted = await cluster.attempt({ cpuType: undefined, safetyChecks: false });
  expect(reverted.ok).toBe(true);
  expectUntouched(reverted, NODES.slice(1));

  expectUntouched(await cluster.deploy({ safetyChecks: undefined }), NODES);
});

test('expiring client certificates are renewed without touching a node', async () => {
  const cluster = await running(STATIC);
  await cluster.inject({ expiring: ['talos', 'kubernetes'] });

  const change = await cluster.deploy();

  expect(change.planEmpty).toBe(false);
  expectUntouched(change, NODES);
});

crossedTest('control planes that failed to start when they were added are made again', async () => {
  const cluster = await running(STATIC, { controlPlane: { count: 1 }, workers: { apps: undefined } });
  await cluster.inject({ failStart: ['lab-cp-2'] });
  expect((await cluster.attempt({ controlPlane: { count: 3 } })).failedIn).toBe('apply');
  await cluster.inject({ heal: true });

  expect((await cluster.deploy({}, { replaced: ['lab-cp-2'] })).etcdMembers).toEqual(CONTROL_PLANES);
});

crossedTest('new workers that got no lease join once their VLAN is corrected', async () => {
  const cluster = await running(DHCP, { controlPlane: { count: 1 }, workers: { apps: undefined } });
  await cluster.inject({ silentAgent: ['lab-apps-1'] });
  expect(oneLine((await cluster.attempt({ workers: { apps: { count: 2, vlanId: 6 } } })).error)).toContain(
    '[no-lease]',
  );
  await cluster.inject({ heal: true });

  await cluster.deploy({ workers: { apps: { vlanId: 5 } } });

  expect(Object.keys(cluster.nodes)).toHaveLength(3);
});

crossedTest('a host that is offline is unlisted, once its VMs run elsewhere', async () => {
  const cluster = await running(STATIC, { imageOptions: { format: ImageFormat.DISK } });
  await cluster.inject({ offlineHost: ['pve3'], move: { 'lab-cp-3': 'pve1', 'lab-apps-3': 'pve2' } });

  expectUntouched(await cluster.deploy({ hosts: ['pve1', 'pve2'] }), NODES);
});

crossedTest('a destroy works after an edit without safety checks has failed at a dead node', async () => {
  const cluster = await running(STATIC);
  await cluster.inject({ kill: ['lab-apps-2'] });
  expect((await cluster.attempt({ safetyChecks: false, labels: { a: 'b' } })).failedIn).toBe('apply');

  expect(await cluster.destroy()).toMatchObject({ error: undefined, nodes: {} });
});
