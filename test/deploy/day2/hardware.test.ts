import { Architecture, ImageFormat, TalosImage } from '../../../src';
import { crossedTest } from '../../support/crossed';
import {
  describeOneSetup,
  DHCP,
  eachOnce,
  expectUntouched,
  expectWithinBudget,
  fresh,
  NODES,
  nodesWith,
  running,
  STATIC,
  WORKERS,
} from '../../support/day2';
import { apps } from '../../support/edits';

describeOneSetup(STATIC, (setup) => {
  test('more CPU and memory are rolled, drained, and in effect when the deploy ends', async () => {
    const cluster = await running(setup);

    const change = await cluster.deploy({ cpuCores: 4, memoryMiB: 4096 });

    expect(nodesWith(change, 'reboot')).toEqual(NODES);
    expect(change.undrainedReboots).toBe(0);
    for (const { vm } of Object.values(change.nodes)) expect(vm).toMatchObject({ memory: [{ dedicated: 4096 }] });
  });

  test('a larger disk and a further disk are rolled, and Talos sees them when the deploy ends', async () => {
    const cluster = await running(setup);

    const change = await cluster.deploy({
      controlPlane: { diskSizeGiB: 40 },
      workers: { apps: { dataDisks: { data: { slot: 25, sizeGiB: 100 } } } },
    });

    expect(change.reboots).toEqual(eachOnce(NODES));
    expect(change.nodes['lab-cp-2'].disks).toEqual({ scsi0: 40 });
    expect(change.nodes['lab-apps-2']).toMatchObject({
      disks: { scsi0: 20, scsi25: 100 },
      volumes: { data: 'scsi25' },
    });
  });

  crossedTest('a resize that skips a node still waits for the one before', async () => {
    const cluster = await running(setup);
    const overrides = { 1: { memoryMiB: 4096 }, 3: { memoryMiB: 4096 } };

    const change = await cluster.deploy({ controlPlane: { overrides }, workers: { apps: { overrides } } });

    expect(nodesWith(change, 'reboot')).toEqual(['lab-cp-1', 'lab-cp-3', 'lab-apps-1', 'lab-apps-3']);
  });

  test('tags, a description and labels restart nothing', async () => {
    const cluster = await running(setup);

    const change = await cluster.deploy({ tags: ['prod'], description: 'Rack 2', labels: { rack: 'two' } });

    expect(change.reboots).toEqual({});
    for (const { vm, machineConfiguration } of Object.values(change.nodes)) {
      expect(vm).toMatchObject({ description: 'Rack 2', tags: expect.arrayContaining(['prod']) });
      expect(machineConfiguration).toContain('rack: two');
    }
  });

  crossedTest("a group's rebootRevision restarts that group, rolled", async () => {
    const cluster = await running(setup);

    const change = await cluster.deploy({ workers: { apps: { rebootRevision: '1' } } });

    expect(nodesWith(change, 'reboot')).toEqual(WORKERS);
    expect(change.undrainedReboots).toBe(0);
  });

  crossedTest('a VM with a local ISO stays put, and migrates once the plan has been followed', async () => {
    const cluster = await running(setup);
    const move = { hosts: ['pve1', 'pve2'], workers: { apps: { overrides: { 1: { host: 'pve2' } } } } };

    expect(await cluster.refusal(move)).toMatch(/lab-apps-1 \(on pve1\).*cannot migrate.*DISK format.*\[local-iso\]/);
    expectUntouched(await cluster.deploy({ imageOptions: { format: ImageFormat.DISK } }), NODES);
    const change = await cluster.deploy(move);

    expect(change).toMatchObject({ migrated: ['lab-apps-1', 'lab-apps-3', 'lab-cp-3'], reboots: {} });
    expect(change.nodes['lab-apps-1'].host).toBe('pve2');
    expect(Object.values(change.nodes).map(({ host }) => host)).not.toContain('pve3');
  });
});

const SMALL = { controlPlane: { count: 1 }, workers: { apps: { count: 2 } } };
const [FIRST, SECOND] = WORKERS;

crossedTest.each([
  { ...STATIC, proxmoxProvider: '0.123.0' },
  { ...DHCP, proxmoxProvider: '0.111.1' },
])('$addressing addresses, bpg $proxmoxProvider: each disk or NIC edit stops the VM first, once', async (setup) => {
  const cluster = await running(setup, SMALL);
  const addresses = cluster.nodes[FIRST].addresses;
  const attach = () => cluster.inject({ attach: { [FIRST]: ['scsi1'], [SECOND]: ['scsi1', 'scsi2'] } });

  await attach();
  await cluster.inject({ locked: [SECOND] });
  const refused = await cluster.attempt(apps({ diskSizeGiB: 30 }));
  expect(refused).toMatchObject({ error: expect.stringContaining('VM is locked'), reboots: { [FIRST]: 1 } });
  expectWithinBudget(refused, cluster.props);
  await cluster.inject({ heal: true });
  expect((await cluster.deploy()).reboots).toEqual({ [SECOND]: 1 });

  for (const edit of [{ diskOptions: { backup: false } }, { vlanId: 7 }]) {
    await attach();
    const change = await cluster.deploy(apps(edit));
    expect([change.reboots, change.undrainedReboots]).toEqual([eachOnce([FIRST, SECOND]), 0]);
  }
  expect(cluster.nodes[FIRST]).toMatchObject({ addresses, disks: { scsi0: 30 } });
});

test('a new disk is refused where a CSI volume may be, and is safe at the slot that the message names', async () => {
  const cluster = await running(STATIC, SMALL);
  const disk = (slot) => apps({ dataDisks: { data: { slot, sizeGiB: 10 } } });
  await cluster.inject({ attach: { [FIRST]: Array.from({ length: 24 }, (_, index) => `scsi${index + 1}`) } });

  expect(await cluster.refusal(disk(24))).toMatch(/lab-apps-1 \(slot 25 or higher\).*\[disk-slot-taken\]/);

  expect((await cluster.deploy(disk(25))).nodes[FIRST].volumes).toEqual({ data: 'scsi25' });
});

const ALONE = { hosts: ['pve1', 'pve2'], controlPlane: { count: 1 }, workers: { apps: { count: 1 } } };

crossedTest('an Arm VM from a disk image stops before its disk grows', async () => {
  const imageOptions = { architecture: Architecture.ARM64, format: ImageFormat.DISK };
  const cluster = await running(STATIC, { ...ALONE, cpuType: 'host', cpuFlags: [], imageOptions });

  expect((await cluster.deploy(apps({ diskSizeGiB: 30 }))).reboots).toEqual({ [FIRST]: 1 });
});

crossedTest('slow, interrupted and forgotten downloads to shared storage hold up no later deploy', async () => {
  const setup = { ...STATIC, proxmoxProvider: '0.111.1', durations: { download: 1800 } };
  const cluster = await fresh(setup, { ...ALONE, imageOptions: { datastore: 'nas' } });

  await cluster.inject({ interruptDownload: ['pve2'] });
  expect((await cluster.attempt()).error).toContain('connection reset');
  await cluster.inject({ heal: true });
  const { files } = await cluster.deploy();

  await cluster.inject({ failFileList: ['pve1'] });
  expect((await cluster.attempt()).error).toContain('listing the files');
  await cluster.inject({ heal: true });
  const change = await cluster.deploy();

  expectUntouched(change, ['lab-cp-1', FIRST]);
  expect(change.files).toEqual(expect.arrayContaining(files));
});

crossedTest("a clone that failed halfway is made again, but someone else's VM of its name is not taken", async () => {
  const installerImage = `factory.talos.dev/nocloud-installer/${'a'.repeat(64)}:v1.13.5`;
  const template = { vmId: 9000, host: 'pve1', installerImage };
  const tokens = (stack) => ({
    image: TalosImage.fromTemplate(stack, 'golden', { ...template, talosVersion: 'v1.13.5' }),
  });
  const props = { ...ALONE, ...apps({ count: 1, firstVmId: 300 }), talosVersion: undefined, tokens };
  const cluster = await fresh({ ...DHCP, templates: [template] }, props);

  await cluster.inject({ foreign: [{ name: FIRST, vmId: 300 }] });
  await cluster.inject({ stop: [FIRST] });
  expect(await cluster.refusal()).toContain('[vm-id-taken]');
  await cluster.inject({ delete: [FIRST], failClone: [FIRST] });
  expect((await cluster.attempt()).error).toContain('Permission check failed');
  await cluster.inject({ heal: true });
  await cluster.deploy({}, { replaced: [FIRST] });

  expect((await cluster.deploy(apps({ diskSizeGiB: 30 }))).reboots).toEqual({ [FIRST]: 1 });
});
