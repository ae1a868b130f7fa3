import { ConfigPatch, HelmChart } from '../../src';
import { crossedTest } from '../support/crossed';
import { inLab, previewAndCompare, stackOf } from './lab.support';
import { STATIC } from './project.support';

const chart = (id, version, values = {}) =>
  new HelmChart(id, { repository: 'https://charts.example.com', chart: id, version, values });
const APPS = { count: 2, firstAddress: '192.0.2.21' };
const DB = { firstAddress: '192.0.2.31', dataDisks: { data: { slot: 1, sizeGiB: 50 } } };
const BASE = {
  ...STATIC,
  ...{ talosVersion: 'v1.13.9', kubernetesVersion: '1.35.4', hosts: ['pve1', 'pve2'] },
  imageOptions: { datastore: 'nas', downloadHost: 'pve1' },
  workers: { apps: APPS, db: DB },
  addons: [chart('podinfo', '6.9.0')],
};

let from;
let creation;

beforeAll(() =>
  inLab({}, async (lab) => {
    creation = await previewAndCompare(await lab.deploy(stackOf(BASE), { secondPlan: false }));
    from = lab.snapshot();
  }),
);

/** Deploys an edit on a copy of the cluster. */
const edit = (props, { binary = undefined, destroy = false, fails = '', before = async (lab) => void lab } = {}) =>
  inLab({ from, binary }, async (lab) => {
    await before(lab);
    const done = await lab.deploy(stackOf({ ...BASE, ...props }), { secondPlan: false, destroy });
    if (fails) expect(done.error).toContain(fails);
    return previewAndCompare(fails ? { ...done, error: undefined } : done);
  });

test('creation', () => {
  expect(creation).toMatchObject({ verdict: '6 nodes created, 1 add-on changes, nothing destroyed', risks: [] });
  expect(creation.text).toMatch(/lab-cp-2 +control plane +created on pve2 with Talos v1.13.9/);
  expect(creation.text).toMatch(/Add-on podinfo +installed 6.9.0/);
});

test('a Talos upgrade, with a config that waits for a boot', async () => {
  const patches = [ConfigPatch.fromObject({ machine: { env: { GRPC_GO_LOG_SEVERITY_LEVEL: 'info' } } })];

  const { text } = await edit(
    { talosVersion: 'v1.14.0', controlPlane: { ...STATIC.controlPlane, patches } },
    { fails: '[restart-needed]' },
  );

  expect(text).toMatchInlineSnapshot(`
   "Cluster lab

     lab-cp-1    control plane  upgraded v1.13.9 -> v1.14.0; reconfigured; rebooted
     lab-cp-2    control plane  upgraded v1.13.9 -> v1.14.0; reconfigured; rebooted
     lab-cp-3    control plane  upgraded v1.13.9 -> v1.14.0; reconfigured; rebooted
     lab-apps-1  worker (apps)  upgraded v1.13.9 -> v1.14.0; rebooted
     lab-apps-2  worker (apps)  upgraded v1.13.9 -> v1.14.0; rebooted
     lab-db-1    worker (db)    upgraded v1.13.9 -> v1.14.0; rebooted

   Config of lab-cp-1, lab-cp-2, lab-cp-3:
     + machine.env.GRPC_GO_LOG_SEVERITY_LEVEL: (hidden)

   Note: lab-cp-1, lab-cp-2, lab-cp-3: Talos v1.14.0 never reboots for a config, so part of this edit may wait for the next boot. talos-proxmox deploy restarts the nodes that need it.
   Note: etcd's health was not checked, since that needs the state.

   6 nodes roll, at most 1 control plane down, nothing destroyed
   "
  `);
});

crossedTest("one group's version, a quiet config edit, tags, a new worker and add-ons, under OpenTofu", async () => {
  const { text } = await edit(
    {
      controlPlane: { ...STATIC.controlPlane, tags: ['etcd'] },
      workers: { apps: { ...APPS, count: 3, labels: { tier: 'web' } }, db: { ...DB, talosVersion: 'v1.13.10' } },
      addons: [chart('podinfo', '6.9.1', { replicaCount: 2 }), chart('reloader', '2.1.0')],
    },
    { binary: 'tofu' },
  );

  expect(text).toMatchInlineSnapshot(`
   "Cluster lab

     lab-cp-1    control plane  updated tags
     lab-cp-2    control plane  updated tags
     lab-cp-3    control plane  updated tags
     lab-apps-1  worker (apps)  reconfigured
     lab-apps-2  worker (apps)  reconfigured
     lab-apps-3  worker (apps)  created on pve2 with Talos v1.13.9
     lab-db-1    worker (db)    upgraded v1.13.9 -> v1.13.10; rebooted

     Add-on podinfo   upgraded 6.9.0 -> 6.9.1; updated values
     Add-on reloader  installed 2.1.0

   Config of lab-apps-1, lab-apps-2:
     + machine.nodeLabels.tier: web

   1 node created, 1 node rolls, 5 nodes change without a reboot, 2 add-ons change, no control plane down, nothing destroyed
   "
  `);
});

crossedTest('a Kubernetes upgrade, a stopped VM and a removed add-on', async () => {
  const { text, verdict } = await edit(
    { kubernetesVersion: '1.36.3', addons: [] },
    { before: (lab) => lab.inject({ stop: ['lab-db-1'] }) },
  );

  expect(verdict).toBe('6 nodes change without a reboot, no control plane down, 1 add-on destroyed');
  expect(text).toMatch(/lab-db-1 +worker \(db\) +started; updated kubelet\n/);
  expect(text).toMatch(/Kubernetes +upgraded v1.35.4 -> v1.36.3\n +Add-on podinfo +removed/);
  expect(text).not.toContain('Config of');
});

test('a config edit that reboots, a resize in two lanes and a removed disk', async () => {
  const patches = [ConfigPatch.fromYaml('machine:\n  udev:\n    rules: [SUBSYSTEM=="drm"]\n')];

  const { text, down } = await edit({
    controlPlane: { ...STATIC.controlPlane, patches },
    workers: {
      apps: { ...APPS, maxUnavailable: 2, cpuCores: 4, memoryMiB: 8192, diskSizeGiB: 40 },
      db: { ...DB, dataDisks: {} },
    },
    allowDataLoss: ['lab-db-1'],
  });

  expect(down).toEqual({ controlPlanes: 1, workers: 2 });
  expect(text).toMatchInlineSnapshot(`
   "Cluster lab

     lab-cp-1    control plane  reconfigured; rebooted
     lab-cp-2    control plane  reconfigured; rebooted
     lab-cp-3    control plane  reconfigured; rebooted
     lab-apps-1  worker (apps)  resized cores 2 -> 4, memory 2 GiB -> 8 GiB, disk
                                scsi0 20 GiB -> 40 GiB; rebooted
     lab-apps-2  worker (apps)  resized cores 2 -> 4, memory 2 GiB -> 8 GiB, disk
                                scsi0 20 GiB -> 40 GiB; rebooted
     lab-db-1    worker (db)    detached disk scsi1 of 50 GiB; reconfigured; rebooted

   Config of lab-cp-1, lab-cp-2, lab-cp-3:
     + machine.udev.rules[0]: SUBSYSTEM=="drm"

   Config of lab-db-1:
     - machine.install.disk: (hidden)
     + machine.install.disk: /dev/sda
     - UserVolumeConfig.(hidden).provisioning.diskSelector.match: (hidden)
     - UserVolumeConfig.(hidden).provisioning.grow: (hidden)
     - UserVolumeConfig.(hidden).provisioning.minSize: (hidden)
     - UserVolumeConfig.(hidden).filesystem.type: (hidden)

   Note: lab-cp-1, lab-cp-2, lab-cp-3: Talos reboots for this config edit, without a drain.
   Note: etcd's health was not checked, since that needs the state.
   Danger: lab-db-1: disk scsi1 is detached. Proxmox keeps it as an unused disk until the VM is deleted.

   Note: Old config values are hidden, since only the state tells which of them were secrets.

   6 nodes roll, at most 1 control plane down, 1 disk destroyed
   "
  `);
});

test('a removed worker, a renamed group and a host that leaves', async () => {
  const { text } = await edit({
    hosts: ['pve1'],
    allowDataLoss: ['lab-apps-2', 'lab-db-1'],
    workers: { apps: { ...APPS, count: 1 }, store: { ...DB, firstAddress: '192.0.2.41' } },
  });

  expect(text).toMatchInlineSnapshot(`
   "Cluster lab

     lab-cp-1     control plane   untouched
     lab-cp-2     control plane   migrated pve2 -> pve1
     lab-cp-3     control plane   untouched
     lab-apps-1   worker (apps)   migrated pve2 -> pve1
     lab-store-1  worker (store)  created on pve1 with Talos v1.13.9
     lab-apps-2   worker (apps)   removed
     lab-db-1     worker (db)     removed

   Note: lab-apps-2: talos-proxmox deploy deletes its Node; after cdktf deploy, run "kubectl delete node lab-apps-2".
   Note: lab-db-1: talos-proxmox deploy deletes its Node; after cdktf deploy, run "kubectl delete node lab-db-1".
   Danger: lab-apps-2, lab-db-1: the VM is deleted with its disks.
   Danger: Nodes go (lab-apps-2, lab-db-1) and others come (lab-store-1). If that is a rename, it keeps no data.

   1 node created, 2 nodes removed, 2 nodes change without a reboot, no control plane down, 2 VMs destroyed
   "
  `);
});

test('a rebuilt control plane', async () => {
  expect(
    await edit({ controlPlane: { ...STATIC.controlPlane, overrides: { 2: { rebuildRevision: 'a' } } } }),
  ).toMatchObject({
    verdict: '1 node rebuilt, at most 1 control plane down, 1 VM destroyed',
    risks: ['vm-replaced'],
  });
});

crossedTest('rebootRevision without safety checks', async () => {
  const { verdict, risks, text } = await edit({
    safetyChecks: false,
    controlPlane: { ...STATIC.controlPlane, rebootRevision: 'a' },
  });

  expect(verdict).toBe('3 nodes roll, at most 3 control planes down, nothing destroyed');
  expect(risks).toEqual(['api-outage', 'unguarded-roll']);
  expect(text).toMatch(
    /lab-cp-3 +control plane +updated rebootRevision; rebooted\n +lab-apps-1 +worker \(apps\) +untouched/,
  );
});

crossedTest('an API server flag without safety checks', async () => {
  const patches = [ConfigPatch.fromObject({ cluster: { apiServer: { extraArgs: { v: '2' } } } })];

  const { text } = await edit({ safetyChecks: false, controlPlane: { ...STATIC.controlPlane, patches } });

  expect(text).toContain('the API servers of lab-cp-1, lab-cp-2, lab-cp-3 restart at the same time');
});

crossedTest('hardware that was edited in Proxmox restarts nothing beside a start', async () => {
  const before = async (lab) => {
    for (const { name, body } of lab.world.nodes) {
      if (name.startsWith('lab-cp')) body.memory[0].dedicated = 3072;
    }
    await lab.inject({ stop: ['lab-apps-1'] });
  };

  // Only an edit of the stopped VM keeps the plan from refusing this by itself.
  const workers = { apps: { ...APPS, overrides: { 1: { rebootRevision: 'a' } } }, db: DB };

  expect(await edit({ workers }, { before })).toMatchObject({
    down: { controlPlanes: 0 },
    risks: [],
  });
});

crossedTest('after an upgrade that stopped halfway, only the rest rolls', async () => {
  const props = { talosVersion: 'v1.13.10' };
  const before = async (lab) => {
    await lab.inject({ failBoot: ['lab-cp-3'] });
    expect((await lab.deploy(stackOf({ ...BASE, ...props }))).failedIn).toBe('apply');
    await lab.inject({ heal: true });
  };

  const { text } = await edit(props, { before });

  expect(text).toMatch(/lab-cp-2 +control plane +untouched[^]*lab-apps-1 .* upgraded v1.13.9 -> v1.13.10/);
});

crossedTest('two control planes leave, and a worker gets a disk', async () => {
  const workers = { apps: APPS, db: { ...DB, dataDisks: { ...DB.dataDisks, logs: { slot: 26, sizeGiB: 10 } } } };

  const { text, ...rest } = await edit({ controlPlane: { ...STATIC.controlPlane, count: 1 }, workers });

  expect(rest).toMatchObject({ risks: ['vm-removed'] });
  expect(text).toMatch(/lab-db-1 .* attached disk scsi26 of 10 GiB; reconfigured;\s+rebooted/);
});

test('destroy', async () => {
  expect(await edit({}, { destroy: true })).toMatchObject({
    verdict: '6 nodes removed, 6 VMs, 1 add-on and the secrets destroyed',
    risks: ['cluster-destroyed'],
  });
});
