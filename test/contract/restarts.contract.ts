// Which edits restart a VM, and when. The roll puts a gate around exactly those.
import { ISOS } from './site.support';
import { Contracts, minorOf } from './suite.support';
import { agent, apply, cloudInit, disk, edit, expectNoChange, nics, RESTART, vm } from './vm.support';

const causes = (events, edits): Contracts =>
  Object.fromEntries(
    Object.entries(edits).map(([what, settings]) => [
      `an edit of ${what} restarts ${events.length ? 'the VM once' : 'nothing'}`,
      async (t) => expect((await edit(t, settings as object)).events).toEqual(events),
    ]),
  );

const emptyDrive = (slot) => ({ initialization: { datastore_id: 'local-lvm', interface: slot } });

/** How the library asks for a restart: the VM as it was created, at its first restart, and at its second. */
const DRIVES = {
  'moving the cloud-init drive': ['ide2', 'sata4', 'sata5'].map((slot) => ({ initialization: cloudInit(slot) })),
  'adding an empty cloud-init drive': [{}, emptyDrive('sata4'), emptyDrive('sata5')],
};

const driveContracts = (action, [created, first, second]): Contracts => ({
  async [`${action} restarts the VM once, and so does each further move`](t) {
    await apply(t, vm(t, created));
    for (const drive of [first, second, first]) expect((await apply(t, vm(t, drive))).events).toEqual(RESTART);
    await expectNoChange(t);
  },

  async [`${action} shuts the VM down before the edit`](t) {
    const edits = { disk: [disk(0, 30), disk(1, 10)], network_device: nics({ vlan_id: 30 }), tags: ['two'] };
    const { events, at } = await edit(t, { ...edits, ...first }, created);
    expect(events).toEqual(RESTART);
    expect(at['shut down']).toMatchObject({ vlanId: undefined, tags: ['one'], disks: { scsi0: { sizeGiB: 20 } } });
    expect(at['shut down']!.disks.scsi1).toBeUndefined();
    expect(at.started).toMatchObject({ vlanId: 30, disks: { scsi0: { sizeGiB: 30 }, scsi1: { sizeGiB: 10 } } });
  },

  async [`${action} beside an edit of the memory restarts the VM only once`](t) {
    const { events, at } = await edit(t, { memory: { dedicated: 4096 }, ...first }, created);
    expect({ events, memoryMiB: at.started!.memoryMiB }).toEqual({ events: RESTART, memoryMiB: 4096 });
  },

  async [`${action} beside a migration restarts the VM once, on its new host`](t) {
    const { events } = await edit(t, { node_name: 'pve2', ...first }, created);
    expect(events).toEqual(['migrated', ...RESTART]);
  },

  async [`${action} beside a move to another storage restarts the VM only once`](t) {
    const initialization = { ...first.initialization, datastore_id: 'nas' };
    const { events } = await edit(t, { disk: [disk(0, 20, { datastore_id: 'nas' })], initialization }, created);
    expect(events).toEqual(RESTART);
  },

  async [`${action} starts a VM that was stopped, with the edit`](t) {
    await apply(t, vm(t, created));
    t.site.byHand('stop', t.vmId);
    const { events, at } = await apply(t, vm(t, { ...first, disk: [disk(0, 30)] }));
    expect({ events, sizeGiB: at.started?.disks.scsi0!.sizeGiB }).toEqual({ events: ['started'], sizeGiB: 30 });
    await expectNoChange(t);
  },

  async [`${action} leaves the VM off if the edit is refused, and the way back starts it`](t) {
    await apply(t, vm(t, created));
    const refused = await t.apply(vm(t, { ...first, cdrom: { interface: 'ide0', file_id: 'nas:iso/missing.iso' } }));
    expect(refused).toMatchObject({ error: expect.stringContaining('missing.iso'), events: ['shut down'] });
    expect((await apply(t, vm(t, created))).events).toEqual(['started']);
    await expectNoChange(t);
  },

  async [`a locked VM refuses ${action}, and the retry still restarts`](t) {
    await apply(t, vm(t, created));
    t.site.lock(t.vmId, true);
    const refused = await t.apply(vm(t, { ...first, disk: [disk(0, 30)], tags: ['two'] }));
    expect(refused).toMatchObject({ error: expect.stringContaining('locked'), events: [], vm: { tags: ['one'] } });
    t.site.lock(t.vmId, false);
    const { events, at } = await apply(t);
    expect(events).toEqual(RESTART);
    expect(at['shut down']).toMatchObject({ tags: ['one'] });
    expect(at.started).toMatchObject({ tags: ['two'], disks: { scsi0: { sizeGiB: 30 } } });
    await expectNoChange(t);
  },
});

export const restarts: Contracts = {
  ...causes(RESTART, {
    'the cores': { cpu: { cores: 4, type: 'x86-64-v2-AES' } },
    'the CPU flags': { cpu: { cores: 2, type: 'x86-64-v2-AES', flags: ['+pcid'] } },
    'the memory': { memory: { dedicated: 4096 } },
    'the balloon': { memory: { dedicated: 2048, floating: 1024 } },
    'the serial port': { serial_device: [{ device: 'socket' }] },
    'the boot order': { boot_order: ['ide0', 'scsi0'] },
  }),
  ...causes([], {
    'the tags': { tags: ['one', 'two'] },
    'the description': { description: 'edited' },
    'the start at boot': { on_boot: false, startup: { order: 2 } },
    'the protection': { protection: true },
    'a timeout': { timeout_shutdown_vm: 900 },
    "a disk's size": { disk: [disk(0, 30)] },
    "a disk's discard option": { disk: [disk(0, 20, { discard: 'ignore' })] },
    "a disk's backup option": { disk: [disk(0, 20, { backup: false })] },
    'the number of disks': { disk: [disk(0, 20), disk(1, 10)] },
    'the VLAN': { network_device: nics({ vlan_id: 30 }) },
  }),
  ...Object.assign({}, ...Object.entries(DRIVES).map(([action, drives]) => driveContracts(action, drives))),

  async 'an edit of agent.timeout restarts the VM below 0.120, and nothing from then on'(t) {
    const { events } = await edit(t, { agent: agent({ timeout: '5m1ns' }) });
    expect(events).toEqual(minorOf(t.site.version) < 120 ? RESTART : []);
  },

  async 'an ignored edit of agent.timeout plans nothing, and a later edit of the tags restarts nothing'(t) {
    await apply(t, vm(t, { agent: agent({ timeout: '5m1ns' }) }));
    const lifecycle = { ignore_changes: ['agent[0].timeout'] };
    expect((await apply(t, vm(t, { lifecycle }))).planned).toEqual({});
    expect((await apply(t, vm(t, { lifecycle, tags: ['two'] }))).events).toEqual([]);
  },

  async 'a locked VM refuses an edit of agent.timeout, and the retry restarts nothing'(t) {
    await apply(t, vm(t));
    t.site.lock(t.vmId, true);
    const refused = await t.apply(vm(t, { agent: agent({ timeout: '5m1ns' }), tags: ['two'] }));
    expect(refused.error).toContain('locked');
    t.site.lock(t.vmId, false);
    expect(await apply(t)).toMatchObject({ events: [], vm: { tags: ['two'] } });
  },

  async 'any other restart comes after the edit'(t) {
    const { events, at } = await edit(t, { memory: { dedicated: 4096 }, network_device: nics({ vlan_id: 30 }) });
    expect(events).toEqual(RESTART);
    expect(at['shut down']!.vlanId).toBe(30);
  },

  async 'an ISO is exchanged on the running VM'(t) {
    const swapped = await edit(t, { cdrom: { interface: 'ide0', file_id: ISOS[1] } });
    expect(swapped).toMatchObject({ events: [], vm: { running: true, iso: ISOS[1] } });
  },
};
