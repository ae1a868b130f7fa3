// Ordinary accidents. Each test follows the advice that it is given, and ends with a healthy cluster.
// test/safety has the variants of each refusal.
import { MachineConfig, NodeRole } from '../../../src';
import { crossedTest } from '../../support/crossed';
import {
  CONTROL_PLANES,
  describeOneSetup,
  DHCP,
  eachOnce,
  expectUntouched,
  fresh,
  NODES,
  oneLine,
  running,
  STATIC,
  WORKERS,
} from '../../support/day2';
import { cp } from '../../support/edits';

const worker = (slot, options) => ({ workers: { apps: { overrides: { [slot]: options } } } });
const rebuilt = { rebuildRevision: '1' };
const vmOf = (cluster, name) => cluster.lab.world.state.nodes.find((node) => node.name === name);
const ONE = { controlPlane: { count: 1 }, workers: { apps: undefined } };

/** Runs the `terraform state rm` that an error asks for. */
const forget = (cluster, error) =>
  cluster.lab.terraform('state', 'rm', .../first run: terraform state rm (\S+) '(\S+)'\./.exec(error).slice(1));

async function loseId(cluster, name) {
  const { vmId } = vmOf(cluster, name);
  await cluster.inject({ delete: [name] });
  await cluster.inject({ foreign: [{ name: 'nas', vmId }] });
  return vmId;
}

crossedTest('no advice deletes the VM that took the ID of a deleted node, nor does the state from before', async () => {
  const cluster = await running(STATIC);
  const older = cluster.lab.snapshot();
  const vmId = await loseId(cluster, 'lab-apps-1');

  const [advice] = /So first run: .*? Then give .*? rebuildRevision/.exec(await cluster.refusal());
  const withAnotherId = await cluster.refusal(worker(1, { vmId: 900 }));
  expect(withAnotherId).toContain(advice);
  expect(withAnotherId).not.toContain('[node-fixed]');
  expect(await cluster.refusal(worker(1, { vmId: 900, ...rebuilt }))).toMatch(/belongs to nas.*\[vm-id-taken\]/);

  await forget(cluster, advice);
  const change = await cluster.deploy(worker(1, { vmId: 900, ...rebuilt }));
  expect(change).toMatchObject({ created: ['lab-apps-1'], foreignDestroyed: [] });

  cluster.lab.restoreState(older);
  const error = await cluster.refusal();
  await forget(cluster, error);
  expect(error).toMatch(/lab-apps-1 \(VM 900\).* run: terraform apply/);
  await cluster.catchUp(error);
  expect(await cluster.attempt()).toMatchObject({ secondPlanEmpty: true, reboots: {}, replaced: [], notReady: [] });
  expect(vmOf(cluster, 'nas').vmId).toBe(vmId);
});

describeOneSetup(DHCP, (setup) => {
  const workers = (count) => ({ workers: { apps: { count } } });

  test('neither a removal nor a destroy deletes the VM that took the ID of a node', async () => {
    const cluster = await running(setup);
    const expectNoDestroy = async (edit = {}) => {
      const { failedIn, error } = await cluster.lab.destroy(cluster.config(edit));
      expect([failedIn, oneLine(error)]).toEqual(['plan', expect.stringMatching(/would be deleted.*\[vm-id-taken\]/)]);
    };
    await cluster.inject({ foreign: [{ name: 'printer', vmId: 100 }] });
    await loseId(cluster, 'lab-apps-3');

    await expectNoDestroy();
    await expectNoDestroy(workers(1));
    const error = await cluster.refusal(workers(1));
    expect(error).toMatch(/belongs to nas, which this deploy would delete.*\[vm-id-taken\]/);
    expect(error).not.toMatch(/printer|Plan a deploy/);

    await forget(cluster, error);
    expect(await cluster.deploy(workers(1))).toMatchObject({ destroyed: ['lab-apps-2'], foreignDestroyed: [] });
    expect(await cluster.destroy()).toMatchObject({ ok: true, foreignDestroyed: [] });
  });
});

crossedTest("other people's VMs get no records, and a freed ID is theirs until a node has it again", async () => {
  const cluster = await running(STATIC, ONE);
  const apps = (count) => ({ workers: { apps: count ? { count, firstVmId: 300 } : undefined } });
  await cluster.inject({ foreign: [{ name: 'printer', vmId: 100 }] });
  await cluster.deploy(apps(2));
  await cluster.deploy(apps(1));
  await cluster.inject({ foreign: [{ name: 'tv', vmId: 301 }] });
  expect(await cluster.plan()).toMatchObject({ ok: true, empty: true });
  expect((await cluster.lab.terraform('state', 'list')).stdout).not.toContain('"100"');

  // With a VM missing, this plan asks about 301, which must not keep that ID from being protected later.
  await cluster.inject({ delete: ['lab-apps-1'] });
  await cluster.deploy(apps(0));
  await cluster.inject({ delete: ['tv'] });
  await cluster.deploy(apps(2));
  await loseId(cluster, 'lab-apps-2');
  const error = await cluster.refusal(apps(1));
  expect(error).toMatch(/VM ID 301 was a node's.* terraform state list -id=301 /);
  const { stdout } = await cluster.lab.terraform('state', 'list', '-id=301');
  expect(stdout.trim()).toBe('proxmox_virtual_environment_vm.lab_node_lab-apps-2');
});

crossedTest('a scale-out that failed cannot be reverted until its members are set to leave', async () => {
  const cluster = await running(STATIC, ONE);
  await cluster.inject({ failInstall: ['lab-cp-3'] });
  expect(await cluster.attempt({ controlPlane: { count: 3 } })).toMatchObject({
    failedIn: 'apply',
    etcdMembers: ['lab-cp-1', 'lab-cp-2'],
  });

  expect(await cluster.refusal(ONE)).toMatch(/lab-cp-2, lab-cp-3 might go .*\[removal-unprepared\]/);

  await cluster.inject({ delete: ['lab-cp-3'] });
  await cluster.deploy({ controlPlane: { count: 2 } });
  expect(await cluster.deploy(ONE)).toMatchObject({ etcdMembers: ['lab-cp-1'], quorumLost: false });
});

crossedTest('neither an older state nor a rebuildRevision that is tidied away wipes a node', async () => {
  const cluster = await running(DHCP);
  const older = cluster.lab.snapshot();
  await cluster.deploy(cp(2, rebuilt), { replaced: ['lab-cp-2'] });

  expect(await cluster.refusal(cp(2, { rebuildRevision: undefined }))).toMatch(/lab-cp-2 .*\[rebuild-unasked\]/);

  cluster.lab.restoreState(older);
  await cluster.catchUp(await cluster.refusal());
  expectUntouched(await cluster.deploy(), NODES);
});

crossedTest('data disks and renamed groups go only once allowDataLoss names them, and in a destroy', async () => {
  const apps = { count: 2, dataDisks: { data: { slot: 1, sizeGiB: 200 } } };
  const cluster = await running(DHCP, { ...ONE, workers: { apps } });
  const renamed = { workers: { apps: undefined, batch: apps } };

  const error = await cluster.refusal({ ...renamed, allowDataLoss: ['lab-apps-1'] });
  expect(error).toMatch(/data disks of lab-apps-2 \(slot 1\), with .*\[data-loss\]/);
  expect(error).toMatch(/deletes lab-apps-2 before the new group batch .*\[group-renamed\]/);

  const kept = await cluster.deploy({ workers: { apps: undefined, batch: { ...apps, nameFormat: 'lab-apps-%d' } } });
  expectUntouched(kept, WORKERS);
  const allowed = { allowDataLoss: ['lab-apps-2'], workers: { batch: { count: 1 } } };
  expect((await cluster.deploy(allowed)).destroyed).toEqual(['lab-apps-2']);
  expect(await cluster.destroy()).toMatchObject({ ok: true, nodes: {} });
});

test('a new cluster ID, or deleted code, fails the plan; a cluster is removed by the steps of the manual', async () => {
  const cluster = await running(STATIC);
  const { terraform } = cluster.config();

  expect(await cluster.refusal({ id: 'renamed' })).toContain('lab_must_be_destroyed_first');
  expect(oneLine((await cluster.lab.plan({ terraform })).error)).toContain('lab_must_be_destroyed_first');

  const args = ['-target=terraform_data.lab_fixed'];
  expect(await cluster.lab.destroy(cluster.config(), { args })).toMatchObject({ error: undefined, nodes: {} });
  expect(await cluster.lab.deploy({ terraform })).toMatchObject({ error: undefined, files: [] });
  expect((await cluster.lab.terraform('state', 'list')).stdout).toBe('');
});

test('tags that were removed turn no check off', async () => {
  const cluster = await running(STATIC);
  const removeTags = (name, pattern) => {
    const { body } = vmOf(cluster, name);
    body.tags = body.tags.filter((tag) => !pattern.test(tag));
  };
  for (const name of CONTROL_PLANES) removeTags(name, /^(cluster|role)-/);
  removeTags('lab-cp-3', /^k8s-/);

  const [, tag] = /lab-cp-3 \((\S+)\)\. Add it in Proxmox.*\[tag-missing\]/.exec(await cluster.refusal());
  vmOf(cluster, 'lab-cp-3').body.tags.push(tag);

  expect((await cluster.deploy({ controlPlane: { memoryMiB: 4096 } })).reboots).toEqual(eachOnce(CONTROL_PLANES));
});

test('no node gets the config or the reset of another whose lease it has taken', async () => {
  const cluster = await running(DHCP);
  const [mine, theirs] = ['lab-cp-3', 'lab-apps-1'].map((name) => cluster.nodes[name].addresses[0]);
  await cluster.inject({ lease: { 'lab-cp-3': theirs, 'lab-apps-1': mine } });

  const advice = new RegExp(`lab-cp-3 no longer has its address ${mine}.*\\[lease-moved\\]`);
  expect(await cluster.refusal({ labels: { a: 'b' } })).toMatch(advice);
  // A node that leaves has no conditions, so the node that its reset would wipe refuses.
  expect(await cluster.refusal({ controlPlane: { count: 2 } })).toMatch(/lab-apps-1 no longer has .*\[lease-moved\]/);

  await cluster.inject({ lease: { 'lab-cp-3': mine, 'lab-apps-1': theirs } });
  await cluster.deploy({ labels: { a: 'b' } });
});

test('new secrets for a running cluster are refused, however they come', async () => {
  const cluster = await running(STATIC);
  const [whole, secrets] = [cluster.lab.snapshot(), 'talos_machine_secrets.lab_secrets'];

  expect(await cluster.refusal({}, { args: [`-replace=${secrets}`] })).toContain('[secrets-replaced]');
  await cluster.lab.terraform('state', 'rm', secrets);
  expect(await cluster.refusal()).toContain('[secrets-replaced]');

  cluster.lab.restoreState(whole);
  expect(await cluster.plan()).toMatchObject({ ok: true, empty: true });
});

test('after a lost state, neither the same program nor another clusterName reaches the running nodes', async () => {
  const { lab } = await running(STATIC);
  const cluster = await fresh(STATIC, {}, { ...lab.snapshot(), state: undefined });

  const error = await cluster.refusal();
  expect(error).toMatch(/another Terraform state made\. Restore the state.*adopt --lost-state.*\[vm-id-taken\]/);
  expect(error).not.toContain('the tag');
  expect(await cluster.refusal({ clusterName: 'other' })).toMatch(/address of lab-apps-1, .*\[address-taken\]/);
});

crossedTest('a lost quorum is named, and deletionProtection does not keep one deleted control plane away', async () => {
  const cluster = await running(STATIC, { deletionProtection: true });
  await cluster.inject({ delete: ['lab-cp-2'] });
  expect(await cluster.refusal({ deletionProtection: false, controlPlane: { count: 2 } })).toMatch(
    /lab-cp-3 cannot leave etcd while there is no VM for lab-cp-2.*\[removal-unprepared\]/,
  );
  expect((await cluster.deploy()).etcdMembers).toEqual(CONTROL_PLANES);

  await cluster.inject({ delete: ['lab-cp-2', 'lab-cp-3'] });
  const error = await cluster.refusal();
  expect(error).toMatch(/VMs of lab-cp-2, lab-cp-3 are gone.*etcd restore.*\[quorum-lost\]/);
  expect(error).not.toContain('destroy');
});

crossedTest('a backup that was restored under another ID gets no twin', async () => {
  const cluster = await running(STATIC);
  const vm = vmOf(cluster, 'lab-cp-2');
  const { vmId } = vm;
  vm.vmId = 900;

  expect(await cluster.refusal()).toMatch(/lab-cp-2 \(VM 900\).*\[vm-copy\]/);

  vm.vmId = vmId;
  expect(await cluster.plan()).toMatchObject({ ok: true, empty: true });
});

crossedTest('a rebuild asks a control plane on bare metal too', async () => {
  const box = { name: 'box', address: '10.0.0.50', talosVersion: 'v1.13.9' };
  const extend = (cluster) => {
    const stack = cluster.node.scope;
    const { yaml } = new MachineConfig(stack, 'box', { cluster, role: NodeRole.CONTROL_PLANE, address: box.address });
    stack.addOverride('output.box', { value: yaml, sensitive: true });
  };
  const cluster = await running(STATIC, { ...ONE, controlPlane: { count: 2 } });
  await cluster.attempt({ extend });
  await cluster.inject({ metal: [{ ...box, config: cluster.lab.outputs().box }] });
  await cluster.inject({ kill: ['box'] });

  expect(await cluster.refusal(cp(2, rebuilt))).toContain('control_plane_must_answer["bare metal 1"]');
});

crossedTest('the plan warns when the control planes really share a host', async () => {
  const cluster = await running(STATIC);
  await cluster.inject({ move: { 'lab-cp-2': 'pve1' } });

  const { ok, output } = await cluster.plan();

  expect(ok).toBe(true);
  expect(oneLine(output)).toMatch(/The cluster stops when pve1 does.*\[quorum-on-one-host\]/);
});
