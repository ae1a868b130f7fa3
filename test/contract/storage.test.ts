// The life of a kept disk and the optional hardware, in whole apps. Talos is the stand-in, whichever provider runs.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { TerraformVariable } from 'cdktf';
import { ProxmoxCsi } from '../../src';
import { holderOf } from '../../src/contract/identity';
import { crossedTest } from '../support/crossed';
import { LAN, synth } from '../support/synth';
import { REAL_BINARY } from './real-provider.support';
import { openSite, VERSIONS } from './suite.support';
import { RESTART } from './vm.support';

const [WORKER, NAME] = [300, 'lab-apps-1'];
const HOLDER = holderOf('lab', NAME, 1).vmId;

const csi = (stack) =>
  new ProxmoxCsi({
    access: {
      endpoint: 'https://pve.test:8006',
      tokenId: 'csi@pve!csi',
      tokenSecret: new TerraformVariable(stack, 'csi', { type: 'string', default: 'hunter2' }).stringValue,
    },
    storageClasses: { local: { datastore: 'local-lvm' } },
  });

/** The library's own chart is written only by a whole synth. Any folder will do for the Helm stand-in. */
const withoutAssets = (json) => JSON.parse(JSON.stringify(json).replaceAll('./assets/talos-proxmox/objects', '.'));

const app = (worker, props = {}) =>
  withoutAssets(
    synth((stack) => ({
      network: LAN,
      hosts: ['pve1', 'pve2'],
      hostOptions: { pve1: { labels: { rack: 'one' } }, pve2: { labels: { rack: 'two', ups: 'yes' } } },
      controlPlane: { count: 1, firstAddress: '10.0.0.11' },
      workers: worker && { apps: { firstAddress: '10.0.0.21', firstVmId: WORKER, ...worker } },
      addons: [csi(stack)],
      ...props,
    })),
  );
const kept = (sizeGiB, rebuildRevision?, more = {}) => ({
  dataDisks: { data: { slot: 1, sizeGiB, keep: true, ...more } },
  overrides: { 1: { rebuildRevision } },
});

let site;
beforeEach(async () => (site = await openSite(VERSIONS[0]!, { withTalos: true })));
afterEach(() => site.close());

/** Returns the result, with what happened to the worker's VM. */
async function deploy(config) {
  const seen = site.events().length;
  const result = await site.lab.deploy(config);
  expect(result).toMatchObject({ error: undefined, secondPlanEmpty: true, notReady: [], missingVolumes: [] });
  expect(result.foreignVolumesHarmed).toEqual([]);
  expect(result.output).not.toContain('hunter2');
  const events = site.events().slice(seen);
  expect(events.filter(({ vmId, event }) => vmId === HOLDER && event !== 'created')).toEqual([]);
  const own = events.filter(({ vmId }) => vmId === WORKER);
  return { ...result, steps: own.map(({ event }) => event), atShutdown: own[0]?.vm };
}

async function refusal(config) {
  const { ok, error } = await site.lab.plan(config);
  expect(ok).toBe(false);
  return error.replace(/\s+/g, ' ');
}

crossedTest('a kept disk grows, outlives a rebuild, and stays when it is dropped', async () => {
  const { nodes } = await deploy(app(kept(10)));
  const { volume } = site.vm(HOLDER).disks.scsi0;
  expect(site.vm(WORKER).disks.scsi1.volume).toBe(volume);
  const { host, machineConfiguration } = nodes[NAME];
  expect(machineConfiguration).toContain(`topology.kubernetes.io/zone: ${host}`);
  expect(machineConfiguration).toContain('proxmox.sinextra.dev/instance-id: "300"');
  expect(machineConfiguration.match(/(rack|ups): \S+/g)).toHaveLength(host === 'pve1' ? 1 : 2);

  site.attach(WORKER, 'scsi2');
  const grown = await deploy(app(kept(20)));
  expect(grown.steps).toEqual(RESTART);
  expect(Object.keys(grown.atShutdown.disks)).toEqual(['scsi0', 'scsi1', 'scsi2']);
  expect(site.vm(HOLDER).disks.scsi0).toEqual({ volume, sizeGiB: 20 });
  expect(grown.nodes[NAME].disks.scsi1).toBe(20);

  const rebuilt = await deploy(app(kept(30, 'a')));
  expect(rebuilt.steps).toEqual(['shut down', 'deleted', 'created', 'started']);
  expect(site.vm(WORKER).disks.scsi1).toEqual({ volume, sizeGiB: 30 });

  expect(await refusal(app({ ...kept(30, 'a'), datastore: 'nas' }))).toMatch(
    /datastore to local-lvm.*kept-disk-storage/,
  );
  await deploy(app({ ...kept(30, 'a', { datastore: 'local-lvm' }), datastore: 'nas' }));

  const without = { datastore: 'nas', overrides: { 1: { rebuildRevision: 'a' } } };
  expect(await refusal(app(without))).toContain('[data-loss]');
  const dropped = await deploy(app(without, { allowDataLoss: [NAME] }));
  expect([dropped.steps, dropped.atShutdown.disks.scsi1.volume]).toEqual([RESTART, volume]);
  expect(site.vm(WORKER).disks.scsi1).toBeUndefined();
  expect(site.vm(HOLDER).disks.scsi0).toEqual({ volume, sizeGiB: 30 });

  const returned = await deploy(app({ ...kept(30, 'a', { datastore: 'local-lvm' }), datastore: 'nas' }));
  expect([returned.steps, site.vm(WORKER).disks.scsi1]).toEqual([RESTART, { volume, sizeGiB: 30 }]);

  // The provider stores the removal that the lock refuses.
  site.lock(WORKER, true);
  const drop = app(without, { allowDataLoss: [NAME] });
  expect((await site.lab.deploy(drop, { secondPlan: false })).error).toContain('locked');
  site.lock(WORKER, false);
  await deploy(drop);
  expect(site.vm(WORKER).disks.scsi1).toBeUndefined();

  site.byHand('delete', HOLDER);
  expect(await site.lab.plan()).toMatchObject({ ok: true, empty: true });
});

crossedTest('a kept disk outlives its node and its cluster, until its holder is deleted by hand', async () => {
  await deploy(app(kept(10)));
  const disk = site.vm(HOLDER).disks.scsi0;

  await deploy(app(undefined, { allowDataLoss: [NAME] }));
  expect([site.vm(WORKER), site.vm(HOLDER).disks.scsi0]).toEqual([undefined, disk]);

  expect((await site.lab.destroy()).error).toMatch(/protection\s+mode\s+enabled/);
  await deploy(app(kept(10)));
  expect(site.vm(WORKER).disks.scsi1).toEqual(disk);

  expect((await site.lab.destroy()).error).toMatch(/protection\s+mode\s+enabled/);
  expect([site.vm(WORKER), site.vm(HOLDER).disks.scsi0]).toEqual([undefined, disk]);
  site.byHand('delete', HOLDER);
  expect((await site.lab.destroy()).error).toBeUndefined();
});

test('neither an older nor an empty disk takes the place of a kept one', async () => {
  await deploy(app(kept(10)));

  site.restore(WORKER, 'scsi1');
  expect(await refusal(app(kept(10)))).toContain('[kept-disk-copy]');
  expect(await refusal(app(kept(10, 'a'), { allowDataLoss: [NAME] }))).toContain('[kept-disk-copy]');
  expect((await site.lab.plan(app(kept(10)), { destroy: true })).error).toContain('[kept-disk-copy]');

  for (const id of [WORKER, HOLDER]) site.byHand('delete', id);
  expect(await refusal(app(kept(10, 'a')))).toMatch(/name the node in allowDataLoss.*\[kept-disk-lost\]/);
  await deploy(app(kept(10, 'a'), { allowDataLoss: [NAME] }));
});

crossedTest('a new state makes a cluster around the kept disks of one that has no node', async () => {
  await deploy(app(kept(10)));
  const disk = site.vm(HOLDER).disks.scsi0;
  expect((await site.lab.destroy()).error).toMatch(/protection\s+mode\s+enabled/);
  rmSync(join(site.lab.directory, 'terraform.tfstate'));

  await deploy(app(kept(10)));

  expect(site.vm(WORKER).disks.scsi1).toEqual(disk);
});

crossedTest('a VM leaves file storage in one deploy, and is not shut down while it is protected', async () => {
  await deploy(app({ datastore: 'nas' }));
  site.protect(WORKER, true);
  expect(await site.lab.plan()).toMatchObject({ ok: true, empty: true });
  expect(await refusal(app({}))).toMatch(/lab-apps-1 \(VM 300\).*\[vm-protected\]/);

  site.protect(WORKER, false);
  expect((await deploy(app({}))).steps).toEqual(RESTART);
});

// The stand-in stores whatever it is given, so only the real provider can fail this.
if (REAL_BINARY) {
  test('sockets, NUMA, the NIC firewall and USB devices are set, edited and dropped with one restart each', async () => {
    const usb = (...mappings) => Object.fromEntries(mappings.map((mapping, slot) => [mapping, { slot, mapping }]));
    await deploy(app({}));
    for (const hardware of [
      { cpuSockets: 2, numa: true, nicFirewall: true, usbDevices: usb('zigbee', 'zwave') },
      { cpuSockets: 4, numa: false, nicFirewall: false, usbDevices: usb('zwave') },
      { cpuSockets: 2, numa: true, nicFirewall: true, usbDevices: usb('zigbee') },
      {},
    ]) {
      expect((await deploy(app(hardware))).steps).toEqual(RESTART);
    }
  });
}
