// The real provider, on the API simulator.
import { overNetwork } from '../../src/cli/clients/network';
import { liveIn } from '../cli/live.support';
import { Refusal } from '../proxmox-api/datacenter';
import { FILE_BYTES, putVolume } from '../proxmox-api/storage';
import { attachVolume, edit, migrate, remove, restoreDrive, stop } from '../proxmox-api/vms';
import { imageOf } from '../simulator/world/images';
import { mirror, viewOf } from './guests.support';
import { addTemplate, openRealLab } from './real-provider.support';
import { DISK_IMAGE, HOSTS, INSTALLER, ISOS, Site, TEMPLATES, VmEvent } from './site.support';

const EVENTS: Record<string, VmEvent['event']> = {
  'vm-created': 'created',
  'vm-started': 'started',
  'vm-shut-down': 'shut down',
  'vm-stopped': 'stopped',
  'vm-migrated': 'migrated',
  'vm-deleted': 'deleted',
};

export async function realSite(version: string, { withTalos = false } = {}): Promise<Site> {
  const { lab, api, close } = await openRealLab(HOSTS);
  const dc = api.datacenter;
  for (const id of [...ISOS, DISK_IMAGE]) putVolume(dc, 'pve1', id, FILE_BYTES);
  for (const [storage, vmId] of Object.entries(TEMPLATES)) addTemplate(dc, 'pve1', vmId, storage);
  // The factory knows the build that the templates hold.
  lab.world.state.schematics[imageOf(INSTALLER).schematic!] = null;
  api.onEvent = async (event) => {
    // The lab gives up on a run in which it sees no activity.
    lab.world.clock.activity++;
    if (withTalos) await mirror(lab.world, dc, event);
  };
  const find = (id: number) => dc.guests.find(({ vmid }) => vmid === id);

  return {
    lab,
    live: { ...liveIn(lab.world), proxmox: overNetwork(api.env).proxmox },
    version,
    events: () =>
      dc.events.flatMap(({ event, vm }) =>
        vm && EVENTS[event] ? [{ vmId: vm.vmid, event: EVENTS[event], vm: viewOf(vm) }] : [],
      ),
    vm: (id) => find(id) && viewOf(find(id)!),
    files: (host) => Object.values(dc.host(host).stores).flatMap(({ volumes = [] }) => volumes),
    byHand(action, id) {
      stop(dc, find(id)!, 'vm-stopped');
      if (action !== 'delete') return;
      delete find(id)!.config?.protection;
      remove(dc, find(id)!, { purge: '1' });
    },
    move: (id, target) => migrate(dc, find(id)!, { target, 'with-local-disks': '1' }),
    setMemory: (id, memoryMiB) => edit(dc, find(id)!, { memory: String(memoryMiB) }),
    lock: (id, locked) => (find(id)!.lock = locked ? 'backup' : undefined),
    protect: (id, isProtected) => edit(dc, find(id)!, { protection: String(Number(isProtected)) }),
    takeSnapshot: (id) => (find(id)!.snapshots = ['before']),
    restore: (id, slot) => restoreDrive(dc, find(id)!, slot),
    attach: (id, slot) => attachVolume(dc, find(id)!, slot, { sizeGiB: 1 }),
    addForeign: (vmid, { tags = [], container } = {}) =>
      dc.guests.push({
        vmid,
        node: 'pve1',
        name: `other-${vmid}`,
        tags: tags.join(';'),
        type: container ? 'lxc' : 'qemu',
      }),
    failAfterClone: ({ vm_id: id }) =>
      api.refusals.set(`^PUT .*/qemu/${id}/config`, new Refusal(403, 'Permission check failed')),
    failFileList(host, fails) {
      const pattern = `^GET .*/nodes/${host}/storage/[^/]+/content/?$`;
      // The provider gives up after any error, but retries all others for minutes first.
      if (fails) api.refusals.set(pattern, new Refusal(403, 'Permission check failed'));
      else api.refusals.delete(pattern);
    },
    setOffline: (host) => (dc.host(host).offline = true),
    close,
  };
}
