// Volumes and downloads. As in Proxmox, a volume belongs to the VM whose ID is in its name.
import { badParameter, Datacenter, GIB, Guest, refuse, Store } from './datacenter';
import { Properties } from './properties';

export const FILE_BYTES = GIB / 4;

const EXTENSIONS: Record<string, RegExp> = { iso: /\.(iso|img)$/i, import: /\.(qcow2|raw|vmdk|ova)$/ };

export const storageOf = (volume: string): string => volume.replace(/:.*/, '');
export const contentOf = (volume: string): string => /:(\w+)\//.exec(volume)?.[1] ?? 'images';
export const ownerOf = (volume: string): number => Number(/:(?:vm|base)-(\d+)-/.exec(volume)?.[1]);

/** Takes the ID of a storage or of a volume. */
export function storeOf(dc: Datacenter, host: string, id: string): Store {
  const store = dc.host(host).stores[storageOf(id)];
  return store && !store.disabled ? store : refuse(`storage '${storageOf(id)}' is not available on node '${host}'`);
}

export const hasVolume = (dc: Datacenter, host: string, volume: string): boolean =>
  Boolean(storeOf(dc, host, volume).volumes?.includes(volume));

export function sizeOf(dc: Datacenter, host: string, volume: string): number {
  if (!hasVolume(dc, host, volume)) refuse(`volume '${volume}' does not exist`);
  return storeOf(dc, host, volume).bytes?.[volume] ?? FILE_BYTES;
}

export function describeVolume(dc: Datacenter, host: string, volid: string) {
  const format = /\.(\w+)$/.exec(volid)?.[1] ?? 'raw';
  return { volid, content: contentOf(volid), format, size: sizeOf(dc, host, volid) };
}

/** Makes a volume, or gives it another size. */
export function putVolume(dc: Datacenter, host: string, volume: string, bytes: number): string {
  const store = storeOf(dc, host, volume);
  store.volumes = [...new Set(store.volumes).add(volume)];
  (store.bytes ??= {})[volume] = bytes;
  return volume;
}

export function freeVolume(store: Store, test: (volume: string) => boolean): void {
  store.volumes = store.volumes?.filter((volume) => !test(volume));
}

/** Without a `name`, the volume is the VM's first free `disk-N`. */
export function allocate(dc: Datacenter, vm: Guest, storage: string, bytes: number, name?: string): string {
  if (!storeOf(dc, vm.node, storage).content.includes('images'))
    badParameter('storage', `storage '${storage}' does not support vm images`);
  const at = (index: number) => `${storage}:vm-${vm.vmid}-${name ?? `disk-${index}`}`;
  let index = 0;
  while (!name && hasVolume(dc, vm.node, at(index))) index++;
  return putVolume(dc, vm.node, at(index), bytes);
}

export function download(dc: Datacenter, host: string, storage: string, parameters: Properties): string {
  const { content = '', filename = '', url, compression } = parameters;
  if (!storeOf(dc, host, storage).content.split(',').includes(content))
    refuse(`storage '${storage}' is not configured for content-type '${content}'`);
  if (!EXTENSIONS[content]?.test(filename)) badParameter('filename', 'wrong file extension');
  return dc.task(host, 'download', () => {
    const volume = `${storage}:${content}/${filename}`;
    if (compression && content !== 'iso') refuse(`decompression not supported for ${content}`);
    if (hasVolume(dc, host, volume)) refuse(`refusing to override existing file '${volume}'`);
    putVolume(dc, host, volume, FILE_BYTES);
    dc.events.push({ event: 'file-downloaded', host, volume, url });
  });
}

/** Proxmox also deletes a file that a VM still uses. */
export function deleteFile(dc: Datacenter, host: string, volume: string): string {
  return dc.task(host, 'imgdel', () => {
    sizeOf(dc, host, volume);
    freeVolume(storeOf(dc, host, volume), (each) => each === volume);
    dc.events.push({ event: 'file-deleted', host, volume });
  });
}
