// How VMs are made, found, moved and deleted.
import { TEMPLATES } from './site.support';
import { Contracts } from './suite.support';
import { agent, apply, cloudInit, edit, expectNoChange, nics, VM, vm } from './vm.support';

const LIST = 'data.proxmox_virtual_environment_vms';
const cloneOf = (storage) => ({
  clone: { vm_id: TEMPLATES[storage], node_name: 'pve1', datastore_id: 'local-lvm', full: true },
});

export const lifecycle: Contracts = {
  async 'a VM is created and started, and the next plan is empty'(t) {
    expect((await apply(t, vm(t, { tags: ['b', 'a'] }))).events).toEqual(['created', 'started']);
    await expectNoChange(t);
  },

  async "a VM with a taken ID adopts the holder, and its destroy deletes someone else's VM"(t) {
    t.site.addForeign(t.vmId);
    const adopted = await t.apply(vm(t));
    expect(adopted.events).not.toContain('created');
    expect(adopted.state[VM]).toMatchObject({ id: String(t.vmId) });
    expect((await apply(t, {})).vm).toBeUndefined();
  },

  async 'a tag that is unknown while planning fails the creation'(t) {
    const tags = ['one', `x\${terraform_data.${t.name}.id}`];
    const failed = await t.apply({ terraform_data: {}, ...vm(t, { tags }) });
    expect(failed).toMatchObject({ error: expect.stringContaining('inconsistent final plan'), events: [] });
  },

  async 'the list has the name, ID, host, status and sorted tags of each VM, and no container'(t) {
    t.site.addForeign(t.vmId + 1, { tags: [t.name], container: true });
    const own = vm(t, { node_name: 'pve2', tags: [t.name, 'a.1-2'] });
    await apply(t, own);
    const { state } = await apply(t, { ...own, [LIST]: { tags: [t.name] } });
    expect(state[LIST]!.vms).toEqual([
      { name: t.name, vm_id: t.vmId, node_name: 'pve2', status: 'running', template: false, tags: ['a.1-2', t.name] },
    ]);
  },

  async 'the list has templates and untagged VMs, and an offline host does not fail it'(t) {
    t.site.addForeign(t.vmId);
    t.site.setOffline('pve4');
    expect((await apply(t, { [LIST]: {} })).state[LIST]!.vms).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ vm_id: t.vmId, tags: [] }),
        expect.objectContaining({ vm_id: TEMPLATES.nas, template: true, status: 'stopped' }),
      ]),
    );
  },

  async "the agent's addresses and MACs are lists with one entry for each link"(t) {
    const settings = {
      agent: agent({ wait_for_ip: { ipv4: true } }),
      initialization: cloudInit('ide2', '192.0.2.77/24'),
    };
    const { state } = await apply(
      t,
      vm(t, { ...settings, network_device: nics({ mac_address: '02:AB:00:00:00:77' }) }),
    );
    const { mac_addresses: macs, ipv4_addresses: addresses } = state[VM] as Record<string, string[]>;
    expect(addresses![0]).toEqual(['127.0.0.1']);
    expect(addresses![macs!.indexOf('02:AB:00:00:00:77')]).toEqual(['192.0.2.77']);
  },

  async 'a clone has its size and tags at the first start, and the next plan is empty'(t) {
    const { at } = await apply(t, vm(t, cloneOf('local-lvm')));
    expect(at.started).toMatchObject({ tags: ['one'], disks: { scsi0: { sizeGiB: 20 } } });
    await expectNoChange(t);
  },

  async 'a clone gets its tags later, so one that fails halfway has none, and is replaced'(t) {
    t.site.failAfterClone({ vm_id: t.vmId, name: t.name });
    const failed = await t.apply(vm(t, cloneOf('local-lvm')));
    expect(failed.error).not.toBe('');
    expect(failed.vm).toMatchObject({ tags: [], running: false });
    expect((await t.apply()).planned).toEqual({ [VM]: 'replace' });
  },

  async 'a template on local storage is cloned to another host'(t) {
    const made = await apply(t, vm(t, { ...cloneOf('local-lvm'), node_name: 'pve2' }));
    expect(made.vm).toMatchObject({ host: 'pve2', running: true });
  },

  async 'a template on shared storage is not cloned to local storage of another host'(t) {
    const failed = await t.apply(vm(t, { ...cloneOf('nas'), node_name: 'pve2' }));
    expect(failed).toMatchObject({ error: expect.stringContaining('non-shared storage'), vm: undefined });
  },

  async 'another host migrates the running VM'(t) {
    expect(await edit(t, { node_name: 'pve2' })).toMatchObject({
      events: ['migrated'],
      vm: { host: 'pve2', running: true },
    });
  },

  async 'a VM with an ISO on local storage does not migrate'(t) {
    const source = { node_name: 'pve1', datastore_id: 'local', content_type: 'iso', overwrite: false };
    const proxmox_download_file = { ...source, url: `https://images.invalid/${t.name}.iso` };
    const cdrom = { interface: 'ide0', file_id: `\${proxmox_download_file.${t.name}.id}` };
    await apply(t, { proxmox_download_file, ...vm(t, { cdrom }) });
    const failed = await t.apply({ proxmox_download_file, ...vm(t, { cdrom, node_name: 'pve2' }) });
    expect(failed).toMatchObject({ error: expect.stringMatching(/local cd/i), vm: { host: 'pve1', running: true } });
  },

  async "a VM with someone else's volume on local storage does not migrate"(t) {
    await apply(t, vm(t));
    t.site.attach(t.vmId, 'scsi1');
    const failed = await t.apply(vm(t, { node_name: 'pve2' }));
    expect(failed).toMatchObject({ error: expect.stringContaining('owned by other VM'), vm: { host: 'pve1' } });
  },

  async 'a VM that was moved by hand is found on its new host'(t) {
    await apply(t, vm(t));
    t.site.move(t.vmId, 'pve2');
    expect((await apply(t, vm(t, { node_name: 'pve2' }))).planned).toEqual({});
    expect(await apply(t, vm(t))).toMatchObject({ events: ['migrated'], vm: { host: 'pve1' } });
  },

  async 'a VM that was stopped by hand is started'(t) {
    await apply(t, vm(t));
    t.site.byHand('stop', t.vmId);
    expect((await apply(t)).events).toEqual(['started']);
  },

  async 'a VM that was deleted by hand is created again'(t) {
    await apply(t, vm(t));
    t.site.byHand('delete', t.vmId);
    expect((await apply(t)).events).toEqual(['created', 'started']);
  },

  async 'a locked VM is not deleted, and stays in the state'(t) {
    await apply(t, vm(t));
    t.site.lock(t.vmId, true);
    expect(await t.apply({})).toMatchObject({ error: expect.stringContaining('locked'), events: [] });
    t.site.lock(t.vmId, false);
    expect((await apply(t)).events).toEqual(['shut down', 'deleted']);
  },

  async 'a destroy shuts the VM down first'(t) {
    await apply(t, vm(t));
    expect((await apply(t, {})).events).toEqual(['shut down', 'deleted']);
  },

  async 'with stop_on_destroy, a destroy pulls the plug'(t) {
    await apply(t, vm(t, { stop_on_destroy: true }));
    expect((await apply(t, {})).events).toEqual(['stopped', 'deleted']);
  },

  async 'a protected VM is shut down, and not deleted'(t) {
    await apply(t, vm(t, { protection: true }));
    expect(await t.apply({})).toMatchObject({ error: expect.stringContaining('protection'), events: ['shut down'] });
  },
};
