import { groupBy, sum } from '../../util/data';
import { hostPath } from '../clients/proxmox';
import { gib } from '../system/output';
import { sortedList } from './findings';
import { Store } from './reader';
import { canHold, mayHold } from './storage-types';
import { disksOf, isOnline, PlacedVm, ProxmoxCluster, storesOf, versionAtLeast } from './survey';

const GIB = 2 ** 30;
/** Room for one Talos image. */
const IMAGE_GIB = 1;

/** Space that the deploy takes on a datastore. */
interface Allocation {
  readonly host: string;
  readonly store: Store;
  readonly sizeGiB: number;
  readonly image?: boolean;
}

export async function checkStorage(pve: ProxmoxCluster): Promise<void> {
  const allocations = await checkDownloads(pve);
  for (const vm of pve.vms.filter(({ host }) => isOnline(pve, host))) {
    allocations.push(...(await checkDisks(pve, vm)));
    await checkFile(pve, vm);
    await checkDownloadHost(pve, vm);
  }
  checkSpace(pve, allocations);
}

async function checkDownloads(pve: ProxmoxCluster): Promise<Allocation[]> {
  const { findings, privileges } = pve;
  const allocations: Allocation[] = [];
  for (const { host, datastore, content } of pve.downloads) {
    if (host === undefined || datastore === undefined) {
      findings.add('datastores', 'unchecked', 'where an image is downloaded: known only at deploy');
      continue;
    }
    if (!isOnline(pve, host)) continue;
    const path = `/storage/${datastore}`;
    await privileges.require(path, ['Datastore.Audit', 'Datastore.AllocateTemplate'], 'to download the image');
    const cleanUp = 'to delete an old image at an upgrade or destroy';
    await privileges.require(path, ['Datastore.Allocate'], cleanUp, 'warning');
    if (!versionAtLeast(pve, '8.1.5')) {
      await privileges.require('/', ['Sys.Audit', 'Sys.Modify'], 'to download the image');
    } else if (!(await privileges.holds('/', 'Sys.Audit', 'Sys.Modify'))) {
      await privileges.require(`/nodes/${host}`, ['Sys.AccessNetwork'], 'to download the image');
    }
    if (content === 'import' && !versionAtLeast(pve, '8.4')) {
      const message = `Proxmox VE ${pve.version} cannot download a disk image`;
      findings.error('images', message, 'upgrade to 8.4 or later, or use `ImageFormat.ISO`');
      continue;
    }
    const store = await usableStore(pve, host, datastore, content, '`imageOptions.datastore`');
    if (store) allocations.push({ host, store, sizeGiB: IMAGE_GIB, image: true });
  }
  return allocations;
}

async function checkDownloadHost(pve: ProxmoxCluster, { node, host, existing }: PlacedVm): Promise<void> {
  const { download } = node;
  if (!download?.host || !download.datastore || download.host === host || (existing && download.disk)) return;
  const { datastore } = download;
  const store = await usableStore(pve, host, datastore, download.disk ? 'import' : 'iso', '`imageOptions.datastore`');
  if (!store || store.shared) return;
  const message = `datastore ${datastore} is not shared, so ${host} cannot read the image on ${download.host}`;
  pve.findings.error('images', message, 'remove `imageOptions.downloadHost`, or use shared storage');
}

/** The provider reads only the disks that the program declares, so no plan shows others, such as CSI volumes. */
function checkUndeclared({ findings }: ProxmoxCluster, vm: PlacedVm, attached: Map<string, string>): void {
  findings.ran.add('disks');
  const declared = new Set(vm.disksOn(vm.host).map(({ slot }) => slot));
  const isOfPlugin = (volume: string) => vm.csi && volume.includes(`vm-${vm.csi.ownerVmId}-`);
  const others = [...attached].filter(([slot, volume]) => !declared.has(slot) && !isOfPlugin(volume));
  if (others.length === 0) return;
  const names = sortedList(others.map(([slot, volume]) => `${slot} (${volume.split(',')[0]})`));
  const fix = "an edit of this node's disks detaches them; give no data disk their slots";
  findings.add('disks', 'warning', `${vm.node.name} has disks that the program does not declare: ${names}`, fix);
}

async function checkDisks(pve: ProxmoxCluster, vm: PlacedVm): Promise<Allocation[]> {
  const { host, node, existing } = vm;
  const readable = existing && isOnline(pve, existing.host);
  const attached = readable ? await disksOf(pve, existing.host, node.vmId) : undefined;
  if (attached) checkUndeclared(pve, vm, attached);
  const allocations: Allocation[] = [];
  for (const { slot, datastore, sizeGiB } of vm.disksOn(host)) {
    if (datastore === undefined) {
      pve.findings.add('datastores', 'unchecked', `a datastore of ${node.name}: known only at deploy`);
      continue;
    }
    const path = `/storage/${datastore}`;
    await pve.privileges.require(path, ['Datastore.Audit', 'Datastore.AllocateSpace'], 'to create disks');
    const store = await usableStore(pve, host, datastore, 'images', '`datastore`');
    if (sizeGiB === undefined)
      pve.findings.add('space', 'unchecked', `a disk size of ${node.name}: known only at deploy`);
    if (!store || !sizeGiB) continue;
    const volume = attached?.get(slot) ?? '';
    const stays = volume.startsWith(`${datastore}:`) && (store.shared || existing?.host === host);
    allocations.push({ host, store, sizeGiB: Math.max(0, sizeGiB - (stays ? sizeOf(volume) : 0)) });
  }
  return allocations;
}

/** In GiB, from a drive such as `local-lvm:vm-100-disk-0,size=20G`. */
function sizeOf(volume: string): number {
  const [, amount = '0', unit = ''] = /,size=([\d.]+)([KMGT]?)/.exec(volume) ?? [];
  return (Number(amount) * 1024 ** ['', 'K', 'M', 'G', 'T'].indexOf(unit)) / GIB;
}

async function checkFile(pve: ProxmoxCluster, { node: { bootFile: file }, host, existing }: PlacedVm): Promise<void> {
  if (file === undefined) return;
  const [datastore = '', content = ''] = file.split(/[:/]/);
  // A disk image is read once, but an ISO stays in the drive.
  if (existing && content !== 'iso') return;
  await pve.privileges.require(`/storage/${datastore}`, ['Datastore.Audit'], 'to read the image');
  if (!(await usableStore(pve, host, datastore, content, 'the datastore in `fileId`'))) return;
  pve.findings.ran.add('images');
  const files = await pve.api.list(`${hostPath(host)}/storage/${encodeURIComponent(datastore)}/content`);
  if (files.some(({ volid }) => volid === file)) return;
  pve.findings.error('images', `${file} does not exist on ${host}`, 'upload it there, or correct `fileId`');
}

/** The datastore, if it can take this content on this host. Otherwise it reports why not. */
async function usableStore(
  pve: ProxmoxCluster,
  host: string,
  name: string,
  content: string,
  prop: string,
): Promise<Store | undefined> {
  const { findings, privileges } = pve;
  findings.ran.add('datastores');
  const stores = await storesOf(pve, host);
  const store = stores.find(({ storage }) => storage === name);
  const fitting = sortedList(stores.filter((each) => mayHold(each, content)).map(({ storage }) => storage));
  const choose = `set ${prop} to one with ${content} content: ${fitting}`;
  if (!store && !(await privileges.holds(`/storage/${name}`, 'Datastore.Audit'))) {
    findings.add('datastores', 'unchecked', `datastore ${name}: the login may not see it`);
  } else if (!store) {
    findings.error('datastores', `datastore ${name} does not exist on ${host}, or is disabled there`, choose);
  } else if (!store.active) {
    findings.error('datastores', `datastore ${name} is not active on ${host}`, 'see `pvesm status` on that host');
  } else if (canHold(store.type, content) === false) {
    const what = content === 'images' ? 'make a disk' : 'store a file';
    findings.error('datastores', `Proxmox cannot ${what} on datastore ${name}, which is ${store.type} storage`, choose);
  } else if (!store.content.includes(content)) {
    const command = `pvesm set ${name} --content ${[...store.content, content].sort().join(',')}`;
    const message = `datastore ${name} does not allow ${content} content`;
    findings.error('datastores', message, `allow it, or ${choose}`, [command]);
  } else {
    const unknown = `what datastore ${name} can hold: its type ${store.type} is not one of Proxmox's own`;
    if (canHold(store.type, content) === undefined) findings.add('datastores', 'unchecked', unknown);
    return store;
  }
  return undefined;
}

function checkSpace({ findings }: ProxmoxCluster, allocations: Allocation[]): void {
  const placeOf = ({ store, host }: Allocation) => `${store.storage}${store.shared ? '' : ` on ${host}`}`;
  for (const [place, some] of groupBy(allocations, placeOf)) {
    findings.ran.add('space');
    const { store } = some[0];
    const free = store.avail / GIB;
    const wanted = sum(some.map(({ sizeGiB }) => sizeGiB));
    if (wanted <= free) continue;
    // Only LVM always takes a disk's whole size at once. The others may be thin, and an image may be there already.
    const severity = store.type === 'lvm' ? 'error' : 'warning';
    const message = `the deploy needs up to ${gib(wanted * 1024)} of ${place}, and ${gib(free * 1024)} is free`;
    const fix = some.every(({ image }) => image) ? 'make room' : 'make room, or use smaller disks';
    findings.add('space', severity, message, fix);
  }
}
