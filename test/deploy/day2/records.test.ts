// What plans make of records that are new, missing or old. OpenTofu 1.12 fires `replace_triggered_by` when its target
// is created, and Terraform does not, so these run on OpenTofu.
import { describeCrossed } from '../../support/crossed';
import { expectUntouched, fresh, NODES, running } from '../../support/day2';
import { apps, cp } from '../../support/edits';

const TOFU = { addressing: 'static', binary: 'tofu' };
const SMALL = { controlPlane: { count: 1 }, workers: { apps: { count: 1 } } };

describeCrossed('on OpenTofu', () => {
  test("a rebuild goes on that stopped between deleting the node's record and making it", async () => {
    const cluster = await running(TOFU);
    const deleted = [
      'talos_machine_configuration_apply.lab_node_lab-cp-2',
      'terraform_data.lab_node_lab-cp-2_born',
      'proxmox_virtual_environment_vm.lab_node_lab-cp-2',
      'terraform_data.lab_nodes["lab-cp-2"]',
    ];
    await cluster.inject({ delete: ['lab-cp-2'] });
    await cluster.lab.terraform('state', 'rm', ...deleted);

    const change = await cluster.attempt(cp(2, { rebuildRevision: '1' }));

    expect(change).toMatchObject({ error: undefined, secondPlanEmpty: true, quorumLost: false, notReady: [] });
    expect(change.etcdMembers).toEqual(['lab-cp-1', 'lab-cp-2', 'lab-cp-3']);
  });

  test('a control plane leaves etcd for a new hostname, and not again under the state from before', async () => {
    const cluster = await running(TOFU);
    const older = cluster.lab.snapshot();

    const change = await cluster.attempt(cp(3, { hostname: 'elm', rebuildRevision: '1' }));
    expect(change).toMatchObject({ error: undefined, secondPlanEmpty: true, quorumLost: false });
    expect(change.etcdMembers).toEqual(['elm', 'lab-cp-1', 'lab-cp-2']);

    cluster.lab.restoreState(older);
    await cluster.catchUp(await cluster.refusal());
    const after = await cluster.attempt({}, { secondPlan: false });
    expect(after).toMatchObject({ error: undefined, maxControlPlanesDown: 0 });
    expect(after.events.filter(({ event }) => event === 'reset')).toEqual([]);
  });

  test('a control plane leaves etcd to become a worker', async () => {
    const cluster = await running(TOFU);
    const nodes = { 'lab-cp-3': { address: cluster.address(13), rebuildRevision: '1' } };

    const { error, changes } = await cluster.plan({ controlPlane: { count: 2 }, workers: { batch: { nodes } } });

    expect(error).toBeUndefined();
    const replaced = changes.filter(({ address, actions }) => /^talos_machine\./.test(address) && actions.length > 1);
    expect(replaced.map(({ address }) => address)).toEqual(['talos_machine.lab_node_lab-cp-3']);
  });

  test('a node with a kept disk is made again after a first try that failed', async () => {
    const dataDisks = { data: { slot: 1, sizeGiB: 10, keep: true } };
    const cluster = await running(TOFU, { ...SMALL, ...apps({ count: 1, dataDisks }) });
    await cluster.inject({ delete: ['lab-apps-1'], failStart: ['lab-apps-1'] });
    expect((await cluster.attempt()).failedIn).toBe('apply');
    await cluster.inject({ heal: true });

    expect(await cluster.attempt()).toMatchObject({ error: undefined, secondPlanEmpty: true, missingVolumes: [] });
  });

  test('no disk option or NIC is put back on a running VM, whatever else the deploy does', async () => {
    const cluster = await running(TOFU);
    const hardware = { 'lab-apps-1': { disk: [{ ssd: false }] }, 'lab-cp-2': { network_device: [{ firewall: true }] } };
    await cluster.inject({ hardware, attach: { 'lab-apps-1': ['scsi1'] } });

    for (const edit of [apps({ count: 4 }), apps({ overrides: { 3: { memoryMiB: 4096 } } })]) {
      expect(await cluster.refusal(edit)).toMatch(/of lab-apps-1, lab-cp-2 .*rebootRevision.*\[hardware-drift\]/);
    }

    const restart = { rebootRevision: '1' };
    const change = await cluster.deploy({ ...cp(2, restart), ...apps({ overrides: { 1: restart } }) });
    expect(change.reboots).toEqual({ 'lab-apps-1': 1, 'lab-cp-2': 1 });
  });

  test('nor on the last of many, with volumes that no add-on of the stack attached', async () => {
    const cluster = await running(TOFU, apps({ count: 20, maxUnavailable: 10 }));
    const last = 'lab-apps-20';
    await cluster.inject({ hardware: { [last]: { disk: [{ ssd: false }] } }, attach: { [last]: ['scsi1'] } });

    const resize = apps({ overrides: { 1: { memoryMiB: 4096 } } });
    expect(await cluster.refusal(resize)).toMatch(/of lab-apps-20 .*\[hardware-drift\]/);
  });

  test('a state that was last saved before the secrets gives running nodes no new ones', async () => {
    const cluster = await fresh(TOFU, SMALL);
    await cluster.attempt({}, { args: ['-target=terraform_data.lab_nodes'], secondPlan: false });
    const lastSaved = cluster.lab.snapshot();
    await cluster.attempt({}, { secondPlan: false });
    const unsaved = cluster.lab.snapshot();

    cluster.lab.restoreState(lastSaved);
    expect(await cluster.refusal()).toMatch(/errored\.tfstate.*\[secrets-replaced\]/);

    cluster.lab.restoreState(unsaved);
    expectUntouched(await cluster.deploy({}), NODES);
  });
});
