// How the Proxmox provider makes and edits a VM's disks.
import { copy, Failure } from '../plugin/values';
import { findFile } from '../world/images';
import { Node, Volume } from '../world/state';
import { Disk, VmBody } from '../world/vm-body';
import { World } from '../world/world';

const DEFAULT_GIB = 8;

function newVolume(world: World, host: string, disk: Disk): Volume {
  if (disk.file_id)
    throw new Failure(`creating ${disk.interface} from file_id needs SSH, which the host does not offer`);
  const source = disk.import_from;
  const file = source ? findFile(world, source, host) : undefined;
  if (source && !file) throw new Failure(`volume '${source}' does not exist on ${host}`);
  if (source && !source.includes(':import/')) throw new Failure(`${source} has the wrong type: it must be 'import'`);
  return { id: world.nextId(), sizeGiB: disk.size ?? DEFAULT_GIB, image: file?.image };
}

function resize(volume: Volume, { size, interface: name }: Disk): Volume {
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
    for (const [name, volume] of Object.entries(copy(template.disks))) disks[name] = { ...volume, id: world.nextId() };
  }
  for (const disk of body.disk ?? []) {
    const cloned = disks[disk.interface];
    disks[disk.interface] = cloned ? resize(cloned, disk) : newVolume(world, body.node_name, disk);
  }
  return disks;
}

/** Terraform matches blocks by position, so a new disk in a used position is handed that position's volume. */
export function updateDisks(world: World, node: Node, next: Disk[], prior: Disk[]): void {
  const disks = { ...node.disks };
  for (const { interface: name } of prior) if (!next.some((disk) => disk.interface === name)) delete disks[name];
  for (const [position, disk] of next.entries()) {
    const own = node.disks[disk.interface];
    const inherited = own ? undefined : node.disks[prior[position]?.interface ?? ''];
    if (inherited) world.record('volume-shared', node, { from: prior[position]?.interface, to: disk.interface });
    disks[disk.interface] = own ? resize(own, disk) : { ...(inherited ?? newVolume(world, node.host, disk)) };
  }
  node.disks = disks;
}
