// Accidents that no plan can refuse. Each test follows the advice, and ends with a healthy cluster.
import { CommandError } from '../../src/cli/context';
import { crossedTest } from '../support/crossed';
import { inLab, stackOf } from './lab.support';
import { commandIn, liveIn } from './live.support';
import { reportOf } from './plans.support';
import { STATIC } from './project.support';

const apps = { count: 1, firstAddress: '192.0.2.21', firstVmId: 301 };
const BASE = { ...STATIC, talosVersion: 'v1.13.9', kubernetesVersion: '1.36.3', workers: { apps } };
const withControlPlanes = (more) => ({ ...BASE, controlPlane: { ...STATIC.controlPlane, ...more } });

let from;
beforeAll(() =>
  inLab({}, async (lab) => {
    expect((await lab.deploy(stackOf(BASE), { secondPlan: false })).error).toBeUndefined();
    from = lab.snapshot();
  }),
);

/** Plans once. The result previews that plan against the cluster as it is at each call. */
async function planned(lab, props, options = {}) {
  const { file, error } = await lab.plan(stackOf(props), options);
  expect(error).toBeUndefined();
  return async (given = {}) => {
    const { out, err } = await commandIn(lab, ['preview', '--plan', file, '--json'], given);
    expect(err).toBe('');
    const { clusters, verdict } = JSON.parse(out);
    const refused = clusters[0].risks.filter((risk) => risk.refused);
    return { verdict, codes: refused.map(({ code }) => code), advice: refused.map(({ message }) => message).join(' ') };
  };
}

async function removeFromState(lab, advice) {
  expect((await lab.terraform('state', 'rm', /`terraform state rm (\S+)`/.exec(advice)[1])).ok).toBe(true);
}

function removeMember({ world }, test) {
  world.state.members = world.state.members.filter((member) => !test(member));
}

async function expectHealthyAfter(lab, props) {
  const done = await lab.deploy(stackOf(props), { secondPlan: false });
  expect(done.error).toBeUndefined();
  expect(done.quorumLost).toBe(false);
  expect(lab.world.liveMembers()).toEqual(lab.world.state.members);
}

crossedTest("a VM that has taken a node's ID is not deleted over a state that lacks the records of its IDs", () =>
  inLab({ from }, async (lab) => {
    await lab.terraform('state', 'rm', 'terraform_data.lab_vm_ids');
    await lab.inject({ delete: ['lab-apps-1'], foreign: [{ name: 'nas', vmId: 301 }] });
    const unrefreshed = await (await planned(lab, { ...BASE, workers: {} }, { args: ['-refresh=false'] }))();
    const removal = await (await planned(lab, { ...BASE, workers: {} }))();

    expect([unrefreshed.codes, removal.codes]).toEqual([['foreign-vm'], ['foreign-vm']]);
    expect(removal.advice).toContain('VM ID 301 now belongs to "nas", which this plan would delete. Run `terraform');
    await removeFromState(lab, removal.advice);
    await expectHealthyAfter(lab, {
      ...BASE,
      workers: { apps: { ...apps, firstVmId: 302, overrides: { 1: { rebuildRevision: 'a' } } } },
    });
    expect(lab.world.state.nodes.map(({ name }) => name)).toContain('nas');
  }),
);

test('a move to another storage is refused while the VM has a snapshot', () =>
  inLab({ from }, async (lab) => {
    const preview = await planned(lab, { ...BASE, workers: { apps: { ...apps, datastore: 'nas' } } });
    expect((await preview()).codes).toEqual([]);

    await lab.inject({ snapshotted: ['lab-apps-1'] });

    expect(await preview()).toMatchObject({
      codes: ['vm-snapshots'],
      advice: expect.stringContaining('before-upgrade'),
    });
  }));

test("a rebuild is judged by etcd's real members and their health", () =>
  inLab({ from }, async (lab) => {
    const props = withControlPlanes({ overrides: { 2: { rebuildRevision: 'a' } } });
    const preview = await planned(lab, props);
    const peer = lab.world.nodes.find(({ name }) => name === 'lab-cp-3');
    expect((await preview()).codes).toEqual([]);

    // Its API server still listens, which is all that the plan asks.
    peer.up.etcd = false;
    expect(await preview()).toMatchObject({
      codes: ['quorum-at-risk'],
      advice: expect.stringContaining('2 of its 3 members are healthy. First repair or rebuild lab-cp-3'),
    });
    peer.up.etcd = true;

    const talosctl = () => Promise.reject(new CommandError('cannot run talosctl'));
    expect((await preview({ live: { ...liveIn(lab.world), talosctl } })).codes).toEqual(['etcd-unchecked']);

    lab.world.state.members.push({ id: 999, hostname: 'lab-cp-4', addresses: ['192.0.2.14'] });
    const { codes, advice } = await preview();
    expect(codes).toEqual(['quorum-at-risk']);
    removeMember(lab, ({ id }) => id === parseInt(/remove-member (\w+)/.exec(advice)[1], 16));
    await expectHealthyAfter(lab, props);
  }));

crossedTest('a removed control plane whose VM is gone', () =>
  inLab({ from }, async (lab) => {
    const props = withControlPlanes({ count: 2 });
    await lab.inject({ delete: ['lab-cp-3'] });

    const { codes, advice } = await (await planned(lab, props))();

    expect(codes).toEqual(['reset-without-vm']);
    await removeFromState(lab, advice);
    removeMember(lab, ({ hostname }) => hostname === 'lab-cp-3');
    await expectHealthyAfter(lab, props);
  }),
);

test('a quorum that is already lost is named, also from the plan alone', () =>
  inLab({ from }, async (lab) => {
    const preview = await planned(lab, { ...BASE, talosVersion: 'v1.13.10' });
    await lab.inject({ kill: ['lab-cp-2', 'lab-cp-3'] });
    expect(await preview()).toMatchObject({ codes: ['quorum-lost'], verdict: expect.stringContaining('no quorum') });

    await lab.inject({ delete: ['lab-cp-2', 'lab-cp-3'] });
    const { json } = await lab.plan(stackOf({ ...BASE, safetyChecks: false }));
    expect((await reportOf(json)).verdict).toMatch(/^2 nodes created.*, etcd has no quorum, nothing destroyed$/);
  }));

crossedTest('a control plane that leaves is not reset at an address that another node has now', () =>
  inLab({}, async (lab) => {
    const props = { ...BASE, network: undefined, controlPlane: { count: 2 }, workers: { apps: {} } };
    const fewer = { ...props, controlPlane: { count: 1 } };
    await lab.deploy(stackOf(props), { secondPlan: false });
    const [leaving, worker] = ['lab-cp-2', 'lab-apps-1'].map((name) => lab.nodes[name].addresses[0]);
    const preview = await planned(lab, fewer);

    await lab.inject({ lease: { 'lab-cp-2': worker, 'lab-apps-1': leaving } });
    expect((await preview()).codes).toContain('lease-moved');

    await lab.inject({ lease: { 'lab-cp-2': leaving, 'lab-apps-1': worker } });
    expect((await preview()).codes).toEqual([]);
    await expectHealthyAfter(lab, fewer);
  }),
);
