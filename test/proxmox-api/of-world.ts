// The simulated world as a Proxmox cluster sees it, for the commands that call Proxmox beside the stand-in provider.
import { heldPath } from '../simulator/providers/proxmox-disks';
import { storedTags } from '../simulator/providers/proxmox-settings';
import { macsOf } from '../simulator/world/network';
import { agentAnswers } from '../simulator/world/power';
import { Node } from '../simulator/world/state';
import { hasAgent, isLocal, isoOf } from '../simulator/world/vm-body';
import { World } from '../simulator/world/world';
import { Datacenter, freshHost, Guest, Host } from './datacenter';
import { storageOf } from './storage';
import { drivesOf } from './vm-config';

/** It has every privilege but those of the fault `denied`. */
export const WORLD_TOKEN = 'terraform@pve!world';

/** The ID in the names of the CSI plugin's volumes. */
const CSI_OWNER = 9999;

function driveOptions({ body, disks, vmId }: Node): [string, string][] {
  const storeAt = (slot: string) =>
    (body.disk?.find((disk) => disk.interface === slot) ?? body.disk?.[0])?.datastore_id ?? 'local-lvm';
  const drives = Object.entries(disks).map(([slot, { id, sizeGiB, foreign, held }], index): [string, string] => {
    const name = foreign ? `vm-${CSI_OWNER}-pvc-${id}` : held ? heldPath(held.by) : `vm-${vmId}-disk-${index}`;
    return [slot, `${storeAt(slot)}:${name},size=${held?.listedGiB ?? sizeGiB}G`];
  });
  for (const { interface: slot, datastore_id: store } of body.initialization ?? []) {
    drives.push([slot ?? 'ide2', `${store ?? 'local-lvm'}:vm-${vmId}-cloudinit,media=cdrom`]);
  }
  for (const { interface: slot } of body.cdrom ?? [])
    drives.push([slot ?? 'ide3', `${isoOf(body) ?? 'none'},media=cdrom`]);
  return drives;
}

function configOf(node: Node): Record<string, string> {
  const { body, kind, uuid, origin } = node;
  if (origin) {
    const { name, tags, ...options } = origin.options;
    return { smbios1: `uuid=${uuid}`, ...options, onboot: String(Number(body.on_boot)) };
  }
  const nic = (mac: string, i: number) =>
    `virtio=${mac.toUpperCase()},bridge=${body.network_device?.[i]?.bridge ?? 'vmbr0'}`;
  return {
    ...Object.fromEntries([
      ...driveOptions(node),
      ...macsOf(node).map((mac, index) => [`net${index}`, nic(mac, index)] as const),
      ...(body.hostpci ?? []).map(({ device, mapping }) => [device, `mapping=${mapping}`] as const),
    ]),
    smbios1: `uuid=${uuid}`,
    memory: String(body.memory?.[0]?.dedicated ?? 512),
    cores: String(body.cpu?.[0]?.cores ?? 1),
    onboot: String(Number(body.on_boot ?? kind === 'vm')),
    ...(hasAgent(body) && { agent: 'enabled=1' }),
    ...(body.protection && { protection: '1' }),
    ...(kind === 'template' && { template: '1' }),
  };
}

function guestOf(world: World, node: Node): Guest {
  const { kind, vmId, host, name, body, hardware, links, config } = node;
  const { locked = [], highlyAvailable = [], snapshotted = [] } = world.state.faults;
  // Any control plane may hold the VIP, so each shows it.
  const vips = (config?.vips ?? []).map((vip) => `${vip}/${vip.includes(':') ? 128 : 32}`);
  return {
    ...{ vmid: vmId, node: host, name, type: kind === 'container' ? 'lxc' : 'qemu', stopped: !hardware },
    ...{ tags: storedTags(body).join(';') || undefined, pool: body.pool_id ?? undefined, config: configOf(node) },
    lock: locked.includes(name) ? 'backup' : undefined,
    hastate: highlyAvailable.includes(name) ? (hardware ? 'started' : 'stopped') : undefined,
    snapshots: snapshotted.includes(name) ? ['before-upgrade'] : [],
    links: agentAnswers(world, node) ? links.map((each, index) => [...(index ? [] : vips), ...each]) : null,
  };
}

/** Unless the lab's options say otherwise, a host has every storage and bridge that anything in the world names. */
function hostOf({ state, options }: World, guests: Guest[], name: string): Host {
  const host = { ...freshHost(), offline: name in state.hosts };
  const volumesOf = (guest: Guest) =>
    drivesOf(guest)
      .map(({ volume }) => volume)
      .filter((id) => !id.includes('/'));
  const volumes = [
    ...guests.flatMap((guest) => volumesOf(guest).filter((id) => guest.node === name || !isLocal(id))),
    ...state.files.filter((file) => (file.host ?? name) === name).map(({ id }) => id),
  ];
  const named = [...Object.keys(host.stores), ...[...volumes, ...guests.flatMap(volumesOf)].map(storageOf)];
  const storeOf = (id: string) => ({
    ...(host.stores[id] ?? { type: isLocal(id) ? 'dir' : 'nfs', content: 'images,iso,import', availGiB: 800 }),
    ...(id === 'local' && { content: 'backup,import,iso,vztmpl' }),
    shared: !isLocal(id),
    volumes: [...new Set(volumes.filter((volume) => storageOf(volume) === id))],
  });
  const stores = options.datastores?.[name] ? ['local', ...options.datastores[name]] : named;
  const used = state.nodes.flatMap(({ body }) => body.network_device ?? []).map(({ bridge }) => bridge ?? 'vmbr0');
  const bridges = options.bridges ? Object.keys(options.bridges) : ['vmbr0', ...used];
  return {
    ...host,
    stores: Object.fromEntries(stores.map((id) => [id, storeOf(id)])),
    bridges: Object.fromEntries(bridges.map((id) => [id, { type: 'bridge', mtu: options.bridges?.[id] }])),
  };
}

const datacenters = new WeakMap<World, Datacenter>();

function newDatacenter(world: World): Datacenter {
  const dc = new Datacenter([], '9.1.1');
  dc.access.roles.set('World', []);
  dc.access.pveum(`
    pveum user add terraform@pve
    pveum acl modify / --users terraform@pve --roles World
    pveum user token add terraform@pve world --privsep 0`);
  datacenters.set(world, dc);
  return dc;
}

/** The world as it is now. A host is listed once it has had a VM or a file, or is in `more` or the lab's options. */
export function datacenterOf(world: World, more: string[] = []): Datacenter {
  const { state, options } = world;
  const dc = datacenters.get(world) ?? newDatacenter(world);
  const guests = state.nodes.filter(({ kind }) => kind !== 'metal').map((node) => guestOf(world, node));
  dc.guests.splice(0, Infinity, ...guests);

  const listed = [dc.hosts, state.hosts, options.datastores ?? {}].flatMap(Object.keys);
  const inUse = [...guests.map(({ node }) => node), ...state.files.flatMap(({ host }) => host ?? [])];
  for (const name of new Set([...(options.hosts ?? []), ...listed, ...inUse, ...more])) {
    if (state.hosts[name] === 'removed') delete dc.hosts[name];
    else dc.hosts[name] = hostOf(world, guests, name);
  }
  const mapped = state.nodes.flatMap(({ body }) => body.hostpci ?? []).flatMap(({ mapping }) => mapping ?? []);
  for (const mapping of options.pciMappings ?? mapped) dc.mappings[mapping] = Object.keys(dc.hosts);
  for (const { pool } of guests) if (pool) dc.access.pools.add(pool);
  const all = dc.access.privileges('root@pam', '/');
  dc.access.roles.set(
    'World',
    all.filter((privilege) => !state.faults.denied?.includes(privilege)),
  );
  return dc;
}
