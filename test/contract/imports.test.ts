// What an import does to a VM, and the takeover and restore of whole apps. Talos is always the stand-in.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { TerraformStack, Testing } from 'cdktf';
import { Network, TalosCluster, TalosImage } from '../../src';
import { REQUIRED_PROVIDERS } from '../../src/terraform/resources/providers';
import { commandIn } from '../cli/live.support';
import { exportSecrets, loseState, restoreSnapshot, takeOver, takeSnapshot } from '../support/recovery';
import { LAN } from '../support/synth';
import { REAL_BINARY } from './real-provider.support';
import { INSTALLER, TEMPLATES } from './site.support';
import { openSite, VERSIONS } from './suite.support';
import { RESTART, VM, vm } from './vm.support';

let site, folder;
beforeEach(async () => {
  site = await openSite(VERSIONS[0]!, { withTalos: true });
  folder = mkdtempSync(join(tmpdir(), 'imports-'));
});
afterEach(async () => {
  await site.close();
  rmSync(folder, { recursive: true });
});

const stateOf = () => join(site.lab.directory, 'terraform.tfstate');

test('a plain import restarts the VM, gives it a new TPM, and takes away a volume that someone else attached', async () => {
  const settings = {
    tpm_state: { datastore_id: 'local-lvm', version: 'v2.0' },
    cdrom: { interface: 'ide0', file_id: 'none' },
  };
  const body = vm({ name: 'one', vmId: 300 } as never, settings)[VM];
  const config = {
    terraform: { required_providers: { proxmox: REQUIRED_PROVIDERS.proxmox } },
    resource: { [VM]: { one: body } },
  };
  expect((await site.lab.deploy(config, { secondPlan: false })).error).toBeUndefined();
  site.attach(300, 'scsi1');
  const [before, seen] = [site.vm(300), site.events().length];
  loseState({ state: stateOf() });

  const imported = await site.lab.deploy({ ...config, import: [{ to: `${VM}.one`, id: 'pve1/300' }] });

  expect(imported.error).toBeUndefined();
  expect(
    site
      .events()
      .slice(seen)
      .map(({ event }) => event),
  ).toEqual(RESTART);
  expect(site.vm(300).tpm).not.toBe(before.tpm);
  expect(Object.keys(site.vm(300).disks)).toEqual(['scsi0']);
});

const [CONTROL_PLANE, WORKER] = [200, 300];
const dataDisks = { plain: { slot: 28, sizeGiB: 10 }, kept: { slot: 29, sizeGiB: 10, keep: true } };
const shape = (first = {}, second = {}) => ({
  hosts: ['pve1'],
  controlPlane: { count: 1, firstVmId: CONTROL_PLANE, ...first },
  workers: { apps: { firstVmId: WORKER, dataDisks, ...second } },
});
const APPS = {
  'static addresses and a TPM': {
    ...shape({ firstAddress: '10.0.0.11' }, { firstAddress: '10.0.0.21' }),
    ...{ network: LAN, tpm: true, cpuFlags: ['+aes'], serialConsole: true },
  },
  DHCP: { ...shape(), network: Network.dhcp() },
  clones: {
    ...shape({ firstAddress: '10.0.0.11' }, { firstAddress: '10.0.0.21' }),
    ...{
      network: LAN,
      template: { vmId: TEMPLATES.nas, host: 'pve1', installerImage: INSTALLER, talosVersion: 'v1.13.9' },
    },
  },
};

function configOf({ template, ...props }) {
  const stack = new TerraformStack(Testing.app(), 'imports');
  new TalosCluster(stack, 'lab', { ...props, image: template && TalosImage.fromTemplate(stack, 'talos', template) });
  return JSON.parse(JSON.stringify(stack.toTerraform()));
}

// test/cli does all this on the stand-in.
if (REAL_BINARY) {
  test.each(Object.entries(APPS))('an app with %s is taken over as it is, resized and restored', async (_, given) => {
    let props = given;
    const app = {
      folder: site.lab.directory,
      state: stateOf(),
      edit: (edit) => site.lab.load(configOf((props = { ...props, ...edit }))),
      async command(...args) {
        const { code, out, err } = await commandIn(site.lab, args, { live: site.live });
        if (code !== 0) throw new Error(out + err);
        return out;
      },
    };
    const deploy = async (edit) => {
      app.edit(edit);
      expect(await site.lab.deploy()).toMatchObject({ error: undefined, secondPlanEmpty: true, notReady: [] });
    };
    const eventsAfter = (seen) =>
      site
        .events()
        .slice(seen)
        .map(({ vmId, event }) => `${vmId} ${event}`);
    const hardware = () => [CONTROL_PLANE, WORKER].map(site.vm).map(({ disks, tpm }) => ({ disks, tpm }));
    await deploy({});
    // A VM that has been restarted has its cloud-init drive at another slot.
    await deploy({ workers: { apps: { ...props.workers.apps, memoryMiB: 3072 } } });
    site.attach(WORKER, 'scsi1');
    const [before, seen] = [hardware(), site.events().length];
    await exportSecrets(app, join(folder, 'secrets.yaml'));
    loseState(app);

    await takeOver(app, join(folder, 'secrets.yaml'));

    expect(eventsAfter(seen)).toEqual([]);
    expect(hardware()).toEqual(before);
    expect(await site.lab.plan()).toMatchObject({ error: undefined, empty: true });

    await deploy({ cpuCores: 6 });
    expect(eventsAfter(seen)).toEqual(
      [CONTROL_PLANE, WORKER].flatMap((id) => RESTART.map((event) => `${id} ${event}`)),
    );
    expect(hardware()).toEqual(before);

    await takeSnapshot(app, join(folder, 'snapshot'));
    site.byHand('stop', CONTROL_PLANE);
    await site.lab.inject({ stop: ['lab-cp-1'] });
    const restoredFrom = site.events().length;
    await restoreSnapshot(app, join(folder, 'snapshot'));

    expect(eventsAfter(restoredFrom)).toEqual(
      ['deleted', 'created', 'started'].map((event) => `${CONTROL_PLANE} ${event}`),
    );
    expect(await site.lab.plan()).toMatchObject({ error: undefined, empty: true });
  });
}
