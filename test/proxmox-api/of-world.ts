// A Proxmox API over the simulated world, for the commands that call Proxmox beside the stand-in provider.
import { powerOff, removeNode } from '../simulator/world/power';
import { Node } from '../simulator/world/state';
import { World } from '../simulator/world/world';
import { Datacenter, Guest } from './datacenter';
import { startProxmox, TOKEN_SECRET } from './server';
import { storageOf } from './storage';

const guestOf = ({ state }: World, { kind, vmId, host, name, body, hardware }: Node): Guest => ({
  ...{ vmid: vmId, node: host, name, type: kind === 'container' ? 'lxc' : 'qemu', tags: body.tags?.join(';') },
  ...{ stopped: !hardware, lock: state.faults.locked?.includes(name) ? 'backup' : undefined },
  config: body.protection ? { protection: '1' } : {},
});

/** It lists the world's VMs and files. Of its writes, only stopping and deleting reach the world. */
export async function serveWorld(world: World, hosts: string[]) {
  const api = await startProxmox();
  const dc = (api.datacenter = new Datacenter(hosts, '9.1.1'));
  dc.access.pveum('pveum user token add root@pam terraform --privsep 0');
  api.onRequest = () => {
    const { nodes, files } = world.state;
    dc.guests.splice(0, Infinity, ...nodes.filter(({ kind }) => kind !== 'metal').map((node) => guestOf(world, node)));
    for (const [name, host] of Object.entries(dc.hosts)) {
      host.offline = name in world.state.hosts;
      const ids = files.filter((file) => (file.host ?? name) === name).map(({ id }) => id);
      for (const [storage, store] of Object.entries(host.stores)) {
        store.volumes = ids.filter((id) => storageOf(id) === storage);
      }
    }
  };
  api.onEvent = async ({ event, vm, host, volume }) => {
    const { state } = world;
    const node = state.nodes.find(({ vmId }) => vmId === vm?.vmid);
    if (node && event === 'vm-stopped') powerOff(world, node);
    if (node && event === 'vm-deleted') {
      removeNode(world, node);
      world.record('vm-destroyed', node);
    }
    if (event === 'file-deleted') {
      state.files = state.files.filter((file) => file.id !== volume || (file.host ?? host) !== host);
    }
  };
  const env = {
    PROXMOX_VE_ENDPOINT: api.endpoint,
    PROXMOX_VE_API_TOKEN: `root@pam!terraform=${TOKEN_SECRET}`,
    PROXMOX_VE_INSECURE: 'true',
  };
  return Object.assign(api, { env });
}
