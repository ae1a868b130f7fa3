// How a plan sees hardware that was edited in Proxmox, and how it keeps the provider from restarting the VM for it.
import { hardwareLeaves } from '../../src/terraform/graph/hardware';
import { ISOS } from './site.support';
import { Contracts } from './suite.support';
import { apply, cloudInit, edit, expectNoChange, RESTART, vm, VM } from './vm.support';

const KEPT = { reboot_after_update: false, initialization: cloudInit('ide2') };
const MOVED = { initialization: cloudInit('sata4') };

/** A VM with the library's record of its hardware. */
function watched(t, settings = {}) {
  const leaves = hardwareLeaves({ disks: [{}], extraNics: [], pciDevices: [], usbDevices: [] } as never);
  const lifecycle = { replace_triggered_by: leaves.map((leaf) => `${VM}.${t.name}.${leaf}`) };
  return { ...vm(t, settings), terraform_data: { lifecycle } };
}

const showsInPlan = (what, settings): Contracts => ({
  async [`taking ${what} off a VM shows in the plan`](t) {
    await apply(t, watched(t, settings));
    expect((await apply(t, watched(t))).planned).toEqual({ [VM]: 'update', terraform_data: 'replace' });
  },
});

export const drift: Contracts = {
  async 'an edit of the tags, the ISO or the host, and a start, plan no change of the hardware'(t) {
    await apply(t, watched(t));
    const edits = { tags: ['two'], cdrom: { interface: 'ide0', file_id: ISOS[1] }, node_name: 'pve2' };
    expect((await apply(t, watched(t, edits))).planned).toEqual({ [VM]: 'update' });
    t.site.byHand('stop', t.vmId);
    expect((await apply(t)).planned).toEqual({ [VM]: 'update' });
  },

  async 'hardware that was edited in Proxmox shows in the plan, and is put back with a restart'(t) {
    await apply(t, watched(t));
    t.site.setMemory(t.vmId, 4096);
    const planned = { [VM]: 'update', terraform_data: 'replace' };
    expect(await apply(t)).toMatchObject({ planned, events: RESTART, vm: { memoryMiB: 2048 } });
  },

  // Only root may set an affinity or huge pages, so other settings stand for them.
  ...showsInPlan('a count of vCPUs', { cpu: { cores: 2, type: 'x86-64-v2-AES', hotplugged: 1 } }),
  ...showsInPlan('a keyboard layout', { keyboard_layout: 'de' }),
  ...showsInPlan('a random number generator', { rng: { source: '/dev/urandom' } }),

  async 'the apply that turns reboot_after_update off already puts hardware back without a restart'(t) {
    await apply(t, vm(t));
    t.site.setMemory(t.vmId, 4096);
    expect((await apply(t, vm(t, { reboot_after_update: false }))).events).toEqual([]);
    await expectNoChange(t);
  },

  async 'the apply that turns reboot_after_update on already restarts the VM'(t) {
    expect((await edit(t, { ...MOVED, reboot_after_update: true }, KEPT)).events).toEqual(RESTART);
  },

  async 'without reboot_after_update the cloud-init drive moves only on a stopped VM'(t) {
    await apply(t, vm(t, KEPT));
    const refused = await t.apply(vm(t, { ...KEPT, ...MOVED }));
    expect(refused).toMatchObject({ error: expect.stringContaining('reboot_after_update'), events: [] });
    t.site.byHand('stop', t.vmId);
    expect((await apply(t)).events).toEqual(['started']);
    await expectNoChange(t);
  },
};
