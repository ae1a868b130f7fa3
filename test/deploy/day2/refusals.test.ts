import { ConfigPatch, Firmware, Network, Secrets } from '../../../src';
import { crossedTest } from '../../support/crossed';
import { describeOneSetup, DHCP, expectUntouched, NODES, running, STATIC, WORKERS } from '../../support/day2';
import { apps, cp } from '../../support/edits';

const rebuilt = { rebuildRevision: '1' };
const replacing = (name) => `-replace=proxmox_virtual_environment_vm.lab_node_${name}`;

/** Terraform reports every failed condition, so one plan can show several. */
function expectCodes(error, codes) {
  const found = [...error.matchAll(/\. \[([a-z]+(?:-[a-z]+)+)\]/g)].map(([, code]) => code);
  expect([...new Set(found)].sort()).toEqual([...codes].sort());
}

describeOneSetup(DHCP, (setup) => {
  test('versions move one minor at a time, and Talos before the Kubernetes that needs it', async () => {
    const cluster = await running(setup, { talosVersion: 'v1.12.6', kubernetesVersion: '1.34.1' });

    const error = await cluster.refusal({ talosVersion: 'v1.14.0', kubernetesVersion: '1.36.3' });

    expectCodes(error, ['talos-step', 'kubernetes-step', 'kubernetes-before-talos']);
    expect(error).toContain('lab-cp-1 from 1.12 to 1.14');
    expect(error).toContain('from 1.34 to 1.36. Deploy each minor in between.');
  });

  crossedTest('a disk cannot shrink, even to a size it once had, nor be put before another', async () => {
    const cluster = await running(setup);
    const disks = apps({ diskSizeGiB: 40, dataDisks: { b: { slot: 26, sizeGiB: 10 } } });
    await cluster.deploy({ ...disks, allowDataLoss: WORKERS });

    const error = await cluster.refusal(apps({ diskSizeGiB: 30, dataDisks: { a: { slot: 25, sizeGiB: 10 } } }));
    expectCodes(error, ['disk-shrinks', 'disk-order']);
    expectCodes(await cluster.refusal(apps({ dataDisks: { b: undefined, c: { slot: 27, sizeGiB: 10 } } })), [
      'disk-order',
    ]);

    const smaller = apps({ overrides: { 2: { diskSizeGiB: 30, ...rebuilt } } });
    const change = await cluster.deploy(smaller, { replaced: ['lab-apps-2'] });
    expect(change.nodes['lab-apps-2'].disks.scsi0).toBe(30);
  });

  test("the cluster's fixed settings cannot be edited", async () => {
    const cluster = await running(setup);

    const error = await cluster.refusal({
      clusterName: 'lab',
      podCidrs: ['10.200.0.0/16'],
      serviceCidrs: ['10.201.0.0/16'],
      patches: [ConfigPatch.fromObject({ cluster: { network: { cni: { name: 'none' } } } })],
    });

    expectCodes(error, ['cluster-fixed']);
    for (const edit of [
      'clusterName from (generated) to lab',
      'cni from flannel to none',
      'podCidrs from 10.244.0.0/16 to 10.200.0.0/16',
      'serviceCidrs from',
    ]) {
      expect(error).toContain(edit);
    }
    const issuer = { cluster: { apiServer: { extraArgs: { 'service-account-issuer': 'https://id.example' } } } };
    expect(await cluster.refusal({ patches: [ConfigPatch.fromObject(issuer)] })).toContain(
      'serviceAccountIssuer from (default) to https://id.example',
    );
    expect(await cluster.refusal({ secrets: Secrets.fromFile('secrets.yaml') })).toContain(
      'secrets from generated to file',
    );
  });

  test("a node's fixed settings are accepted only with a new rebuildRevision", async () => {
    const cluster = await running(setup);
    const edits = {
      vmId: 900,
      hostname: 'renamed',
      macAddress: '02:00:00:00:09:00',
      encryptDisks: true,
      imageOptions: { secureBoot: true },
      ...(setup.addressing === 'static' && { address: cluster.address(99) }),
    };

    const error = await cluster.refusal(cp(2, edits));
    expectCodes(error, ['node-fixed']);
    for (const key of ['vmId', 'hostname', 'macAddress', 'tpm', 'secureBoot', 'encryptDisks'])
      expect(error).toContain(`its ${key} from`);
    expect(await cluster.refusal(cp(3, { firmware: Firmware.BIOS }))).toMatch(
      /lab-cp-3 cannot change its firmware from uefi to bios.*rebuildRevision/,
    );

    const change = await cluster.deploy(cp(2, { ...edits, ...rebuilt }), { replaced: ['lab-cp-2'] });
    expect(change.etcdMembers).toEqual(['lab-cp-1', 'lab-cp-3', 'renamed']);
  });

  test('an edit of a fixed setting on many nodes names three, and counts them all', async () => {
    const cluster = await running(setup);

    const error = await cluster.refusal({ firmware: Firmware.BIOS });

    expect(error.match(/Node \S+ cannot change its firmware/g)).toHaveLength(3);
    expect(error).toContain('6 nodes have such an edit.');
  });

  crossedTest('rebuilds that could cost the quorum or the workers are refused', async () => {
    const cluster = await running(setup);
    const two = { overrides: { 2: rebuilt, 3: rebuilt } };

    expectCodes(await cluster.refusal({ controlPlane: two, workers: { apps: two } }), [
      'rebuild-control-planes',
      'rebuild-workers',
    ]);
    expectCodes(await cluster.refusal({ ...cp(2, rebuilt), memoryMiB: 4096 }), ['rebuild-with-resize']);
    expectCodes(await cluster.refusal({ controlPlane: { slots: [1, 2], overrides: { 2: rebuilt } } }), [
      'rebuild-control-planes',
    ]);

    expectCodes(await cluster.refusal({ controlPlane: { slots: [1, 3, 5] }, memoryMiB: 4096 }), [
      'resize-with-scaling',
    ]);
    expectCodes(await cluster.refusal({}, { args: NODES.slice(1, 3).map(replacing) }), ['rebuild-control-planes']);

    await cluster.inject({ kill: ['lab-cp-3'] });
    expect(await cluster.refusal({ controlPlane: { slots: [1, 3] } })).toContain('must_answer["lab-cp-3"]');
    expect(await cluster.refusal(cp(2, rebuilt))).toContain('lab_control_plane_must_answer["lab-cp-3"]');
  });

  crossedTest('the anchor goes only after anchorNode has moved', async () => {
    const cluster = await running(setup);
    const withoutFirst = { controlPlane: { slots: [2, 3, 4] } };

    expect(await cluster.refusal(withoutFirst)).toMatch(/lab-cp-1 is the anchor.*Set anchorNode.*\[anchor-removed\]/);
    expectCodes(await cluster.refusal({ anchorNode: 'lab-cp-4', controlPlane: { count: 4 } }), ['anchor-new']);

    expect((await cluster.deploy({ anchorNode: 'lab-cp-2' })).reboots).toEqual({});
    const change = await cluster.deploy(withoutFirst);
    expect(change.etcdMembers).toEqual(['lab-cp-2', 'lab-cp-3', 'lab-cp-4']);
    expect(await cluster.destroy()).toMatchObject({ ok: true, nodes: {} });
  });

  crossedTest(
    'deletionProtection stops whatever would destroy the secrets or a control plane, until it is off',
    async () => {
      const cluster = await running(setup);
      expectUntouched(await cluster.deploy({ deletionProtection: true }), NODES);

      expect(await cluster.refusal({}, { destroy: true })).toContain('prevent_destroy');
      expect(await cluster.refusal({ controlPlane: { count: 1 } })).toContain('lab_protection["lab-cp-3"]');
      expect(await cluster.refusal(cp(2, rebuilt))).toContain('lab_protection["lab-cp-2"]');
      expect(await cluster.refusal({ id: 'renamed' })).toContain('lab_deletion_protection');
      expect(await cluster.refusal({}, { args: ['-replace=talos_machine_secrets.lab_secrets'] })).toContain(
        'prevent_destroy',
      );

      const change = await cluster.deploy({ deletionProtection: false, ...cp(2, rebuilt) }, { replaced: ['lab-cp-2'] });
      expect(change.etcdMembers).toHaveLength(3);
    },
  );

  test('no edit of a version touches the secrets', async () => {
    const cluster = await running(setup);

    const { ok, changes } = await cluster.plan({ talosVersion: 'v1.12.6', configContract: 'v1.11' });

    expect(ok).toBe(true);
    expect(changes.map(({ address }) => address)).toContain('talos_machine.lab_node_lab-cp-1');
    expect(changes.filter(({ address }) => address.startsWith('talos_machine_secrets'))).toEqual([]);
  });
});

crossedTest('a node cannot change its role, nor its kind of network, in place', async () => {
  const cluster = await running(STATIC, {
    controlPlane: { nodes: { ash: {}, elm: {}, oak: {}, yew: {} } },
    workers: { apps: undefined },
  });
  const asWorker = (options) => ({
    controlPlane: { nodes: { yew: undefined } },
    workers: { apps: { nodes: { yew: options } } },
  });

  expect(await cluster.refusal(asWorker({}))).toContain('its role from controlplane to worker');
  expect(await cluster.refusal({ network: Network.dhcpReserved({ cidr: '10.0.0.0/24' }) })).toContain(
    'its network from staticIp to dhcpReserved',
  );

  const change = await cluster.attempt(asWorker(rebuilt));
  expect(change).toMatchObject({
    ok: true,
    secondPlanEmpty: true,
    replaced: ['yew'],
    etcdMembers: ['ash', 'elm', 'oak'],
  });
  expect(change.nodes.yew.role).toBe('worker');
});

test('a renamed node cannot take the address of its old VM', async () => {
  const cluster = await running(STATIC);

  const error = await cluster.refusal({ workers: { apps: { nameFormat: 'worker-%d' } } });

  expectCodes(error, ['address-taken', 'group-renamed']);
  expect(error).toContain('lab-apps-1, lab-apps-2, lab-apps-3');
});

test('the only control plane cannot be rebuilt, and is not made anew when its VM is gone', async () => {
  const cluster = await running(STATIC, { controlPlane: { count: 1 }, workers: { apps: undefined } });

  expectCodes(await cluster.refusal(cp(1, rebuilt)), ['rebuild-needs-three', 'control-planes-gone']);
  await cluster.inject({ delete: ['lab-cp-1'] });
  expectCodes(await cluster.refusal(), ['control-planes-gone']);
});

test('a running VM with a PCI device does not migrate', async () => {
  const shared = { imageOptions: { datastore: 'nas', downloadHost: 'pve1' } };
  const gpu = { count: 1, pciDevices: { gpu: { slot: 0, mapping: 'gpu' } }, overrides: { 1: { host: 'pve1' } } };
  const cluster = await running(STATIC, { ...shared, controlPlane: { count: 1 }, workers: { apps: gpu } });

  expectCodes(await cluster.refusal({ workers: { apps: { overrides: { 1: { host: 'pve2' } } } } }), ['pci-migration']);
});

describe('a control plane is not removed while the state might not say to reset it', () => {
  const noWorkers = { workers: { apps: undefined } };

  crossedTest('after a deploy without safety checks', async () => {
    const cluster = await running(STATIC, noWorkers);
    await cluster.deploy({ safetyChecks: false });
    const removal = { safetyChecks: undefined, controlPlane: { count: 2 } };

    expectCodes(await cluster.refusal(removal), ['removal-unprepared']);

    await cluster.deploy({ safetyChecks: undefined });
    expect((await cluster.deploy(removal)).etcdMembers).toEqual(['lab-cp-1', 'lab-cp-2']);
  });

  test('after the anchor was moved in a deploy that failed', async () => {
    const cluster = await running(STATIC, noWorkers);
    await cluster.inject({ kill: ['lab-cp-1'] });
    expect((await cluster.attempt({ anchorNode: 'lab-cp-2' })).failedIn).toBe('apply');

    expectCodes(await cluster.refusal({ controlPlane: { slots: [2, 3] } }), ['removal-unprepared']);
  });
});
