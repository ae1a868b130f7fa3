// How the Proxmox provider makes and edits a VM's disks.
import { copy, Failure, same } from '../plugin/values';
import { findFile } from '../world/images';
import { Node, Volume } from '../world/state';
import { Disk, isLocal, VmBody } from '../world/vm-body';
import { World } from '../world/world';

const DEFAULT_GIB = 8;

/** The stand-in names only the volumes of holders, which have one each. */
export const heldPath = (vmId: number): string => `vm-${vmId}-disk-0`;

function heldVolume(world: World, host: string, { path_in_datastore: path, datastore_id: store }: Disk): Volume {
  const holder = world.state.nodes.find(({ kind, vmId }) => kind === 'holder' && heldPath(vmId) === path);
  const volume = holder?.disks.scsi0;
  const there = holder?.body.disk?.[0]?.datastore_id === store && (holder?.host === host || !isLocal(store ?? ''));
  if (!volume || !there) throw new Failure(`volume '${store}:${path}' does not exist on ${host}`);
  return { ...volume, held: { by: holder.vmId, listedGiB: volume.sizeGiB } };
}

function newVolume(world: World, host: string, disk: Disk): Volume {
  if (disk.path_in_datastore) return heldVolume(world, host, disk);
  if (disk.file_id)
    throw new Failure(`creating ${disk.interface} from file_id needs SSH, which the host does not offer`);
  const source = disk.import_from;
  const file = source ? findFile(world, source, host) : undefined;
  if (source && !file) throw new Failure(`volume '${source}' does not exist on ${host}`);
  if (source && !source.includes(':import/')) throw new Failure(`${source} has the wrong type: it must be 'import'`);
  return { id: world.nextId(), sizeGiB: disk.size ?? DEFAULT_GIB, image: file?.image };
}

function resize(volume: Volume, { size, interface: name }: Disk): Volume {
  if (volume.held && size !== volume.held.listedGiB)
    throw new Failure(`Cannot resize ${name}, it is not owned by this VM!`);
  if (volume.held) return volume;
  if (size && size < volume.sizeGiB) {
    throw new Failure(`Cannot shrink ${name} from ${volume.sizeGiB} to ${size} GiB: it is not supported`);
  }
  return { ...volume, sizeGiB: size ?? volume.sizeGiB };
}

export function requireStorage(world: World, body: VmBody, host: string): void {
  const stores = (body.disk ?? []).map(({ datastore_id: id }) => id ?? 'local-lvm');
  const missing = stores.find((id) => world.options.datastores?.[host]?.includes(id) === false);
  if (missing) throw new Failure(`storage '${missing}' is not available on node '${host}'`);
}

export function createDisks(world: World, body: VmBody): Node['disks'] {
  const disks: Node['disks'] = {};
  const [clone] = body.clone ?? [];
  if (clone) {
    const host = clone.node_name ?? body.node_name;
    const template = world.state.nodes.find((node) => node.vmId === clone.vm_id && node.host === host);
    if (!template)
      throw new Failure(`cloning: unable to find configuration file for VM ${clone.vm_id} on node '${host}'`);
    // A shared template is cloned straight to the other host. A local one is cloned at home, and then migrated.
    const source = template.body.disk?.[0]?.datastore_id ?? 'local-lvm';
    const target = clone.datastore_id ?? source;
    if (host !== body.node_name && !isLocal(source) && isLocal(target))
      throw new Failure(`can't clone to non-shared storage '${target}'`);
    for (const [name, volume] of Object.entries(copy(template.disks))) disks[name] = { ...volume, id: world.nextId() };
  }
  for (const disk of body.disk ?? []) {
    const cloned = disks[disk.interface];
    disks[disk.interface] = cloned ? resize(cloned, disk) : newVolume(world, body.node_name, disk);
  }
  return disks;
}

/** Any edit of `disk` removes every slot that the configuration lacks, whoever attached it. */
export function removeDisks(world: World, node: Node, next: Disk[], prior: Disk[]): void {
  if (same(next, prior)) return;
  for (const [name, { foreign, held }] of Object.entries(node.disks)) {
    if (next.some((disk) => disk.interface === name)) continue;
    if (node.hardware && world.state.faults.busyDisks?.includes(node.name))
      throw new Failure(`hotplug problem - error on hot-unplugging device '${name}' - still busy in guest?`);
    if (foreign || held)
      world.record(node.hardware ? 'foreign-volume-pulled' : 'foreign-volume-released', node, { name });
    delete node.disks[name];
  }
}

/**
 * `found` is what the provider read before any shutdown, and a new disk takes the volume that is at its slot.
 * Terraform matches blocks by position, so a new disk in a used position is handed that position's volume.
 */
export function updateDisks(world: World, node: Node, next: Disk[], prior: Disk[], found: Node['disks']): void {
  for (const [position, disk] of next.entries()) {
    const own = found[disk.interface];
    if (own?.foreign) {
      world.record('foreign-volume-adopted', node, { name: disk.interface });
      node.disks[disk.interface] = { ...own, foreign: false };
      continue;
    }
    const inherited =
      own || disk.path_in_datastore?.startsWith('vm-') ? undefined : found[prior[position]?.interface ?? ''];
    if (inherited) world.record('volume-shared', node, { from: prior[position]?.interface, to: disk.interface });
    node.disks[disk.interface] = own ? resize(own, disk) : { ...(inherited ?? newVolume(world, node.host, disk)) };
  }
  for (const volume of world.nodes.flatMap(({ disks }) => Object.values(disks)))
    if (volume.held?.by === node.vmId) volume.sizeGiB = node.disks.scsi0?.sizeGiB ?? volume.sizeGiB;
  // The provider trips over a blank entry of the state only after Proxmox has taken the edit.
  if (prior.some((disk) => !disk.interface)) throw new Failure('Defined disk interface not supported');
}

/** The ID in the names of the CSI plugin's volumes. Proxmox deletes them with a VM that has it. */
const CSI_OWNER = 9999;

export function deleteOwnedVolumes(world: World, { vmId }: Node): void {
  const isOwned = ({ foreign, held }: Volume) => (foreign ? CSI_OWNER : held?.by) === vmId;
  for (const node of world.nodes) {
    for (const [name] of Object.entries(node.disks).filter(([, volume]) => isOwned(volume))) {
      world.record('foreign-volume-deleted', node, { name });
      delete node.disks[name];
    }
  }
}
