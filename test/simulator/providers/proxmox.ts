// The stand-in for bpg/proxmox: downloads and the VM list. VMs have a file of their own.
import { Handlers, Resource } from '../plugin/provider';
import { Failure } from '../plugin/values';
import { fetchProblem, findFile, hostProblem, imageOf } from '../world/images';
import { StoredFile } from '../world/state';
import { isLocal } from '../world/vm-body';
import { World } from '../world/world';
import { isBefore, storedTags } from './proxmox-settings';
import { requireHost, vm } from './proxmox-vm';

interface Download {
  id: string;
  url: string;
  node_name: string;
  datastore_id: string;
  content_type: string;
  file_name?: string | null;
  checksum?: string | null;
  decompression_algorithm?: string | null;
  size?: number;
  overwrite?: boolean;
  overwrite_unmanaged?: boolean;
  upload_timeout?: number;
  verify?: boolean;
}

const EXTENSIONS: Record<string, RegExp> = { iso: /\.(iso|img)$/, import: /\.(qcow2|raw|vmdk|ova)$/ };

const builtImages = new WeakMap<World, Set<string>>();

/** The factory answers once it has built the image, and keeps it. */
async function awaitBuild(world: World, url: string): Promise<void> {
  const built = builtImages.get(world) ?? new Set();
  builtImages.set(world, built);
  if (!world.durations.imageBuild || built.has(url)) return;
  const building = world.wait('imageBuild').then(() => void built.add(url));
  // Before 0.119 the host first asks for the file's size, and Proxmox gives that request 30 seconds.
  await (isBefore(world, '0.119.0') ? world.clock.within(30, 'HTTP 596: connection timed out', building) : building);
}

function download(world: World): Resource<Download> {
  const { state } = world;
  const remove = (file: StoredFile | undefined) => (state.files = state.files.filter((each) => each !== file));
  const canList = (host: string) => !hostProblem(world, host) && !state.faults.failFileList?.includes(host);
  return {
    defaults: { overwrite: true, overwrite_unmanaged: false, upload_timeout: 600, verify: true },
    stable: ['id', 'file_name', 'size'],
    replaceOn: () => [
      'url',
      'file_name',
      'node_name',
      'datastore_id',
      'content_type',
      'checksum',
      'decompression_algorithm',
    ],
    async create(next, { file_name: given }) {
      const { url, node_name: host, datastore_id: datastore, content_type: content } = next;
      const name = given ?? url.replace(/.*\//, '');
      const id = `${datastore}:${content}/${name}`;
      requireHost(world, host);
      if (EXTENSIONS[content]?.test(name) === false) throw new Failure(`${id}: wrong file extension`);
      if (content !== 'iso' && next.decompression_algorithm) throw new Failure(`${id}: decompression is only for ISOs`);
      const problem = fetchProblem(world, url);
      if (problem) throw new Failure(`downloading ${problem}`);
      const old = findFile(world, id, host);
      if (next.overwrite_unmanaged) remove(old);
      // Before 0.114 the provider does not wait for the old file to go.
      if (old && (!next.overwrite_unmanaged || isBefore(world, '0.114.0')))
        throw new Failure(`File already exists in the datastore: ${id}`);
      await awaitBuild(world, url);
      // The download is a task of the host, which goes on when Terraform gives up.
      state.files.push({ id, host: isLocal(datastore) ? host : undefined, image: imageOf(url) });
      if (state.faults.interruptDownload?.includes(host)) throw new Failure(`downloading ${url}: connection reset`);
      await world.clock.within(next.upload_timeout ?? 600, `downloading ${url}: timed out`, world.wait('download'));
      world.record('file-downloaded', undefined, { name: id, to: host });
      const file = { id, file_name: name, size: 2 ** 28 };
      if (!canList(host)) throw new Failure(`listing the files of ${datastore} on ${host}: HTTP 500`, file);
      return file;
    },
    // Any error but a failed login counts as "the file is gone", so an offline host does too.
    read: (file) => (canList(file.node_name) && findFile(world, file.id, file.node_name) ? file : null),
    delete({ id, node_name: host }) {
      requireHost(world, host);
      remove(findFile(world, id, host));
      world.record('file-deleted', undefined, { name: id, from: host });
    },
  };
}

/** An offline host gives only a warning, and its VMs are left out. Containers are never listed. */
const listVms =
  (world: World) => (query: { tags?: string[] | null; node_name?: string | null; filter?: unknown[] }) => {
    if (query.filter?.length) throw new Error('no stand-in for the filter blocks of the VM list');
    const [failing] = world.state.faults.failVmList ?? [];
    if (failing) throw new Failure(`listing the VMs of ${failing}: HTTP 500`);
    const vms = world.state.nodes
      .filter(({ kind }) => kind !== 'metal' && kind !== 'container')
      .filter(({ host }) => !hostProblem(world, host) && host === (query.node_name ?? host))
      .sort((a, b) => a.host.localeCompare(b.host) || a.vmId - b.vmId)
      .map((node) => ({
        name: node.name,
        vm_id: node.vmId,
        node_name: node.host,
        tags: storedTags(node.body),
        status: node.hardware ? 'running' : 'stopped',
        template: node.kind === 'template',
      }));
    return { id: 'vms', vms: vms.filter(({ tags }) => (query.tags ?? []).every((tag) => tags.includes(tag))) };
  };

export const proxmox = (world: World) =>
  ({
    resources: { proxmox_virtual_environment_vm: vm(world), proxmox_download_file: download(world) },
    data: { proxmox_virtual_environment_vms: listVms(world) },
  }) satisfies Handlers;
