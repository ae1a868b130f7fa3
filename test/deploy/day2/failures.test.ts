import { crossedTest } from '../../support/crossed';
import {
  CONTROL_PLANES,
  describeOneSetup,
  DHCP,
  expectUntouched,
  expectWithinBudget,
  NODES,
  nodesWith,
  oneLine,
  running,
  WORKERS,
} from '../../support/day2';

const serving = (cluster) => NODES.filter((name) => cluster.nodes[name]?.status === 'ready');
const others = (name) => NODES.filter((each) => each !== name);

describeOneSetup(DHCP, (setup) => {
  test.each([
    ['an upgrade', { talosVersion: 'v1.13.9' }, { failBoot: ['lab-cp-2'] }],
    ['a resize', { memoryMiB: 4096 }, { failServices: ['lab-cp-2'] }],
  ])('%s stops at a node that fails, holds on a second run, and resumes', async (_, edit, fault) => {
    const cluster = await running(setup);
    await cluster.inject(fault);

    const stopped = await cluster.attempt(edit);
    expect(stopped.failedIn).toBe('apply');
    expect(nodesWith(stopped, 'reboot')).toEqual(['lab-cp-1', 'lab-cp-2']);
    expectWithinBudget(stopped, cluster.props);
    expect(serving(cluster)).toEqual(others('lab-cp-2'));

    const again = await cluster.attempt();
    // With static addresses, a restart first asks each API server.
    const asksFirst = setup.addressing === 'static' && 'memoryMiB' in edit;
    expect(oneLine(again.error)).toMatch(
      asksFirst ? /must_answer\["lab-cp-2"\]/ : /health check (failed|timed out): .*etcd/,
    );
    expectUntouched(again, others('lab-cp-2'));

    await cluster.inject({ heal: true, uncordon: ['lab-cp-2'] });
    const resumed = await cluster.deploy();
    expect(nodesWith(resumed, 'reboot').filter((name) => name !== 'lab-cp-2')).toEqual(['lab-cp-3', ...WORKERS]);
  });

  test('beside a dead control plane a plan works, no roll starts, and a rebuild brings it back', async () => {
    const cluster = await running(setup);
    await cluster.inject({ crash: ['lab-cp-3'] });

    const { ok, changes } = await cluster.plan();
    expect(ok).toBe(true);
    expect(changes.flatMap(({ actions }) => actions)).not.toContain('delete');

    const upgrade = await cluster.lab.deploy(cluster.config({ talosVersion: 'v1.13.9' }));
    expect(oneLine(upgrade.error)).toMatch(/health check failed: .*waiting for etcd to be healthy/);
    expectUntouched(upgrade, others('lab-cp-3'));

    // That deploy started the VM, which now hangs.
    const resize = await cluster.lab.deploy(cluster.config({ memoryMiB: 4096 }));
    expect(resize.failedIn).toBe('plan');
    expect(oneLine(resize.error)).toMatch(/connection refused with data\.http\.\w+_must_answer\["lab-cp-3"\]/);
    expectUntouched(resize, others('lab-cp-3'));

    await cluster.inject({ stop: ['lab-cp-3'] });
    const rebuilt = await cluster.deploy(
      { controlPlane: { overrides: { 3: { rebuildRevision: '1' } } } },
      { replaced: ['lab-cp-3'] },
    );
    expect(rebuilt.etcdMembers).toEqual(CONTROL_PLANES);
  });

  test('a dead worker is removed', async () => {
    const cluster = await running(setup);
    await cluster.inject({ crash: ['lab-apps-2'] });

    const change = await cluster.deploy({ workers: { apps: { count: undefined, slots: [1, 3] } } });

    expect(change.destroyed).toEqual(['lab-apps-2']);
    expectUntouched(change, others('lab-apps-2'));
  });

  crossedTest('a VM that was moved or stopped by hand, and a silent agent, reset and replace nothing', async () => {
    const cluster = await running(setup);
    await cluster.inject({ move: { 'lab-apps-1': 'pve3' }, stop: ['lab-cp-2'], silentAgent: ['lab-apps-3'] });

    const change = await cluster.deploy();

    expect(nodesWith(change, 'vm-started')).toEqual(['lab-cp-2']);
    expect(change.nodes['lab-apps-1'].host).toBe('pve3');
    expectUntouched(change, others('lab-cp-2'));
    expect(nodesWith(change, 'reset')).toEqual([]);
  });

  test('a destroy leaves nothing', async () => {
    const cluster = await running(setup);

    const change = await cluster.destroy();

    expect(change).toMatchObject({ ok: true, nodes: {}, files: [], maxEtcdLeavesAtOnce: 1 });
    expect((await cluster.lab.terraform('state', 'list')).stdout).toBe('');
  });

  crossedTest('without safety checks, a sick cluster is destroyed too', async () => {
    const cluster = await running(setup);
    await cluster.inject({ kill: ['lab-cp-1', 'lab-cp-3', 'lab-apps-1'] });

    const unchecked = await cluster.attempt({ safetyChecks: false }, { secondPlan: false });
    expect(unchecked).toMatchObject({ ok: true, reboots: {} });

    expect(await cluster.destroy()).toMatchObject({ ok: true, nodes: {}, files: [] });
  });
});
