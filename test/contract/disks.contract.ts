// What becomes of a VM's disks, and of volumes that someone else attached.
import { DISK_IMAGE } from './site.support';
import { Contracts } from './suite.support';
import { apply, cloudInit, disk, edit, expectNoChange, RESTART, vm } from './vm.support';

/** Creates a VM, and returns the volume that is then attached to it at scsi1. */
async function withForeignVolume(t, settings = {}) {
  await apply(t, vm(t, settings));
  t.site.attach(t.vmId, 'scsi1');
  return t.site.vm(t.vmId).disks.scsi1;
}

export const disks: Contracts = {
  async 'no plan shows an undeclared slot, and an edit of other settings leaves it alone'(t) {
    const foreign = await withForeignVolume(t);
    await expectNoChange(t);
    const edited = await apply(t, vm(t, { tags: ['two'], memory: { dedicated: 4096 } }));
    expect(edited.vm!.disks.scsi1).toEqual(foreign);
  },

  async 'an edit of disk removes undeclared slots from the running VM'(t) {
    await withForeignVolume(t);
    const edited = await apply(t, vm(t, { disk: [disk(0, 20, { backup: false })] }));
    expect(edited.events).toEqual([]);
    expect(Object.keys(edited.vm!.disks)).toEqual(['scsi0']);
  },

  async 'with a move of the cloud-init drive, undeclared slots stay until the VM is down'(t) {
    const foreign = await withForeignVolume(t, { initialization: cloudInit('ide2') });
    const { events, at } = await apply(t, vm(t, { initialization: cloudInit('sata4'), disk: [disk(0, 30)] }));
    expect(events).toEqual(RESTART);
    expect(at['shut down']!.disks.scsi1).toEqual(foreign);
    expect(Object.keys(at.started!.disks)).toEqual(['scsi0']);
  },

  async 'a new disk at a taken slot gets the volume that is there'(t) {
    const foreign = await withForeignVolume(t);
    const edited = await apply(t, vm(t, { disk: [disk(0, 20), disk(1, foreign.sizeGiB)] }));
    expect(edited.vm!.disks.scsi1).toEqual(foreign);
  },

  async 'a new disk that a lock refused is attached by the next try, which fails; the third starts the VM'(t) {
    await apply(t, vm(t, { initialization: cloudInit('ide2') }));
    t.site.lock(t.vmId, true);
    const refused = await t.apply(vm(t, { initialization: cloudInit('sata4'), disk: [disk(0, 20), disk(25, 10)] }));
    expect(refused.error).toContain('locked');
    t.site.lock(t.vmId, false);
    const second = await t.apply();
    expect(second).toMatchObject({ error: expect.stringContaining('interface not supported'), events: ['shut down'] });
    expect(await apply(t)).toMatchObject({ events: ['started'], vm: { disks: { scsi25: { sizeGiB: 10 } } } });
    await expectNoChange(t);
  },

  async 'a removal that a lock refused is forgotten, until an empty speed block edits the disks again'(t) {
    await apply(t, vm(t, { disk: [disk(0, 20), disk(1, 10)] }));
    t.site.lock(t.vmId, true);
    expect((await t.apply(vm(t))).error).toContain('locked');
    t.site.lock(t.vmId, false);
    expect(await apply(t)).toMatchObject({ planned: {}, vm: { disks: { scsi1: { sizeGiB: 10 } } } });

    const again = await apply(t, vm(t, { disk: [disk(0, 20, { speed: {} })] }));
    expect(Object.keys(again.vm!.disks)).toEqual(['scsi0']);
    expect((await apply(t, vm(t))).planned).toEqual({});
  },

  async 'with a snapshot, a move to another storage fails and leaves the VM off'(t) {
    await apply(t, vm(t));
    t.site.takeSnapshot(t.vmId);
    const refused = await t.apply(vm(t, { disk: [disk(0, 20, { datastore_id: 'nas' })] }));
    expect(refused).toMatchObject({ error: expect.stringContaining('with snapshots'), events: ['shut down'] });
  },

  async 'a cloud-init drive keeps the format of file storage, which LVM refuses'(t) {
    await apply(t, vm(t, { initialization: { ...cloudInit('ide2'), datastore_id: 'nas' } }));
    const refused = await t.apply(vm(t, { initialization: cloudInit('sata4') }));
    expect(refused).toMatchObject({ error: expect.stringContaining('unsupported format'), events: ['shut down'] });
  },

  async 'a raw cloud-init drive moves both ways, and its format need not be stated afterwards'(t) {
    await apply(t, vm(t, { initialization: { ...cloudInit('ide2'), datastore_id: 'nas' } }));
    for (const drive of [cloudInit('sata4'), { ...cloudInit('sata5'), datastore_id: 'nas' }]) {
      expect((await apply(t, vm(t, { initialization: { ...drive, file_format: 'raw' } }))).events).toEqual(RESTART);
      expect((await apply(t, vm(t, { initialization: drive }))).planned).toEqual({});
    }
  },

  async "a protected VM's cloud-init drive does not move, and the VM stays off"(t) {
    await apply(t, vm(t, { initialization: cloudInit('ide2') }));
    t.site.protect(t.vmId, true);
    const refused = await t.apply(vm(t, { initialization: cloudInit('sata4') }));
    expect(refused).toMatchObject({ error: expect.stringContaining('protection mode'), events: ['shut down'] });
  },

  async 'disks match by position, so a new one in the middle gets the volume of the next'(t) {
    const before = await apply(t, vm(t, { disk: [disk(0, 20), disk(2, 10)] }));
    const after = await apply(t, vm(t, { disk: [disk(0, 20), disk(1, 10), disk(2, 10)] }));
    expect(after.vm!.disks.scsi1!.volume).toBe(before.vm!.disks.scsi2!.volume);
  },

  async 'a new disk at the end gets a volume of its own'(t) {
    const added = await edit(
      t,
      { disk: [disk(0, 20), disk(1, 10), disk(2, 10)] },
      { disk: [disk(0, 20), disk(1, 10)] },
    );
    expect(new Set(Object.values(added.vm!.disks).map(({ volume }) => volume)).size).toBe(3);
  },

  async 'the last disk can be dropped, and the others keep their volumes'(t) {
    const before = await apply(t, vm(t, { disk: [disk(0, 20), disk(1, 10)] }));
    expect((await apply(t, vm(t))).vm!.disks).toEqual({ scsi0: before.vm!.disks.scsi0 });
    await expectNoChange(t);
  },

  async 'a disk does not shrink'(t) {
    await apply(t, vm(t));
    const refused = await t.apply(vm(t, { disk: [disk(0, 10)] }));
    expect(refused).toMatchObject({
      error: expect.stringMatching(/shrink/i),
      vm: { disks: { scsi0: { sizeGiB: 20 } } },
    });
  },

  async 'a disk moves to another storage with one restart'(t) {
    expect((await edit(t, { disk: [disk(0, 20, { datastore_id: 'nas' })] })).events).toEqual(RESTART);
  },

  async 'an imported disk has its full size at the first start, and is not imported again'(t) {
    const made = await apply(t, vm(t, { disk: [disk(0, 20, { import_from: DISK_IMAGE })] }));
    expect(made.at.started!.disks.scsi0!.sizeGiB).toBe(20);
    const edited = await apply(t, vm(t, { disk: [disk(0, 20, { import_from: 'nas:import/next.qcow2' })] }));
    expect(edited).toMatchObject({ events: [], vm: { disks: made.vm!.disks } });
    await expectNoChange(t);
  },
};
