// What exists before Terraform first runs.
import { copy } from '../plugin/values';
import { start } from './boot';
import { imageOf } from './images';
import { addNode } from './power';
import { WorldState } from './state';
import { runStorage } from './storage';
import { World, WorldOptions } from './world';

export interface Surroundings extends WorldOptions {
  /** DHCP reservations: the address for a MAC, or for the first NIC of a VM name. */
  leases?: Record<string, string>;
  /** Files that are on every host's storage: from the file's ID to the installer image of the same build. */
  files?: Record<string, string>;
  /** Templates with Talos on scsi0, by default on local-lvm. */
  templates?: { vmId: number; host: string; installerImage: string; diskSizeGiB?: number; datastore?: string }[];
}

/** An image that someone got from a factory, which therefore has its schematic. */
function existingImage(world: World, installer: string) {
  const image = imageOf(installer, { version: '', platform: 'nocloud', secureBoot: false });
  if (image.schematic) world.state.schematics[image.schematic] ??= null;
  return image;
}

/** Makes a new world, or a fork of one that was at rest. */
export function createWorld({ leases = {}, files = {}, templates = [], ...options }: Surroundings, saved?: WorldState) {
  const world = new World(options, saved && copy(saved));
  const { state } = world;
  for (const [client, address] of Object.entries(leases)) state.reservations[client.toLowerCase()] = address;
  for (const [id, installer] of Object.entries(files)) {
    if (!state.files.some((file) => file.id === id))
      state.files.push({ id, image: existingImage(world, installer), uploaded: true });
  }
  for (const { vmId, host, installerImage, diskSizeGiB = 5, datastore } of templates) {
    if (state.nodes.some((node) => node.vmId === vmId)) continue;
    const disk = [{ interface: 'scsi0', datastore_id: datastore }];
    const { disks } = addNode(world, 'template', vmId, { name: `template-${vmId}`, node_name: host, disk });
    disks.scsi0 = { id: world.nextId(), sizeGiB: diskSizeGiB, image: existingImage(world, installerImage) };
  }
  for (const node of world.nodes) if (node.running && node.config) world.background(start(world, node));
  world.background(runStorage(world));
  return world;
}
