// A VM like those of the library, and the steps that most contracts share.
import { Blocks, Trial } from './batch.support';
import { ISOS } from './site.support';

export const VM = 'proxmox_virtual_environment_vm';
export const RESTART = ['shut down', 'started'];

export const agent = (more = {}) => ({ enabled: true, timeout: '5m', wait_for_ip: { disabled: true }, ...more });
export const disk = (slot: number, size: number, more = {}) => ({
  ...{ interface: `scsi${slot}`, datastore_id: 'local-lvm', size, discard: 'on' },
  ...more,
});
export const cloudInit = (slot: string, address = '192.0.2.10/24') => ({
  ...{ datastore_id: 'local-lvm', interface: slot },
  ip_config: [{ ipv4: { address, gateway: '192.0.2.1' } }],
});
export const nics = (more = {}) => [
  {
    ...{ bridge: 'vmbr0', mac_address: '02:00:00:00:00:01', vlan_id: null, mtu: null, disconnected: null },
    ...{ enabled: null, firewall: null, model: null, queues: null, rate_limit: null, trunks: null, ...more },
  },
];

export const vm = ({ name, vmId }: Trial, settings = {}): Blocks => ({
  [VM]: {
    ...{ name, vm_id: vmId, node_name: 'pve1', migrate: true, tags: ['one'], on_boot: true },
    ...{ reboot_after_update: true, stop_on_destroy: false, timeout_shutdown_vm: 600, agent: agent() },
    ...{ machine: 'q35', cpu: { cores: 2, type: 'x86-64-v2-AES' }, memory: { dedicated: 2048 } },
    ...{ scsi_hardware: 'virtio-scsi-single', disk: [disk(0, 20)], network_device: nics() },
    ...{ cdrom: { interface: 'ide0', file_id: ISOS[0] }, boot_order: ['scsi0', 'ide0'] },
    ...settings,
  },
});

/** An apply that must succeed. */
export async function apply(trial: Trial, blocks?: Blocks) {
  const outcome = await trial.apply(blocks);
  expect(outcome.error).toBe('');
  return outcome;
}

export async function expectNoChange(trial: Trial): Promise<void> {
  expect((await apply(trial)).planned).toEqual({});
}

/** Creates a VM with `before`, and edits it in place. The plan after that must be empty. */
export async function edit(trial: Trial, after: object, before = {}) {
  await apply(trial, vm(trial, before));
  const outcome = await apply(trial, vm(trial, { ...before, ...after }));
  expect(outcome.planned).toEqual({ [VM]: 'update' });
  await expectNoChange(trial);
  return outcome;
}
