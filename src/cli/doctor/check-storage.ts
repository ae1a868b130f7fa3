import { JsonObject, numberOf, textOf } from '../json';
import { gib, groupBy, sum } from '../output';
import { listed } from './findings';
import { disksOf, hostPath, isOnline, PlacedVm, ProxmoxCluster, storesOf, versionAtLeast } from './survey';

const GIB = 2 ** 30;
/** Room for one Talos image. */
const IMAGE_GIB = 1;

/** Space that the deploy takes on a datastore. */
interface Claim {
  readonly host: string;
  readonly store: JsonObject;
  readonly sizeGiB: number;
  readonly image?: boolean;
}

export async function checkStorage(site: ProxmoxCluster): Promise<void> {
  const claims = await checkDownloads(site);
  for (const vm of site.vms.filter(({ host }) => isOnline(site, host))) {
    claims.push(...(await checkDisks(site, vm)));
    await checkFile(site, vm);
    await checkDownloadHost(site, vm);
  }
  checkSpace(site, claims);
}

async function checkDownloads(site: ProxmoxCluster): Promise<Claim[]> {
  const { findings, privileges } = site;
  const claims: Claim[] = [];
  for (const { host, datastore, content } of site.downloads) {
    if (host === undefined || datastore === undefined) {
      findings.add('datastores', 'unchecked', 'where an image is downloaded: known only at deploy');
      continue;
    }
    if (!isOnline(site, host)) continue;
    const path = `/storage/${datastore}`;
    await privileges.require(path, ['Datastore.Audit', 'Datastore.AllocateTemplate'], 'to download the image');
    await privileges.require(
      path,
      ['Datastore.Allocate'],
      'to delete an old image at an upgrade or destroy',
      'warning',
    );
    if (!versionAtLeast(site, '8.1.5')) {
      await privileges.require('/', ['Sys.Audit', 'Sys.Modify'], 'to download the image');
    } else if (!(await privileges.holds('/', 'Sys.Audit', 'Sys.Modify'))) {
      await privileges.require(`/nodes/${host}`, ['Sys.AccessNetwork'], 'to download the image');
    }
    if (content === 'import' && !versionAtLeast(site, '8.4')) {
      const message = `Proxmox VE ${site.version} cannot download a disk image`;
      findings.add('images', 'error', message, 'upgrade to 8.4 or later, or use `ImageFormat.ISO`');
      continue;
    }
    const store = await usableStore(site, host, datastore, content, '`imageOptions.datastore`');
    if (store) claims.push({ host, store, sizeGiB: IMAGE_GIB, image: true });
  }
  return claims;
}

async function checkDownloadHost(
  site: ProxmoxCluster,
  { node: { download }, host, existing }: PlacedVm,
): Promise<void> {
  if (!download?.host || !download.datastore || download.host === host || (existing && download.disk)) return;
  const { datastore } = download;
  const store = await usableStore(site, host, datastore, download.disk ? 'import' : 'iso', '`imageOptions.datastore`');
  if (!store || store.shared) return;
  const message = `datastore ${datastore} is not shared, so ${host} cannot read the image on ${download.host}`;
  site.findings.add('images', 'error', message, 'remove `imageOptions.downloadHost`, or use shared storage');
}

/** The provider reads back only the slots that it declares, so no plan shows another, such as a CSI volume. */
function checkUndeclared(
  { findings }: ProxmoxCluster,
  { node, host, disksOn }: PlacedVm,
  attached: Map<string, string>,
): void {
  findings.ran.add('disks');
  const declared = new Set(disksOn(host).map(({ slot }) => slot));
  const others = [...attached].filter(([slot]) => !declared.has(slot));
  if (others.length === 0) return;
  const names = listed(others.map(([slot, volume]) => `${slot} (${volume.split(',')[0]})`));
  const fix = "an edit of this node's disks detaches them; give no data disk their slots";
  findings.add('disks', 'warning', `${node.name} has disks that the program does not declare: ${names}`, fix);
}

async function checkDisks(site: ProxmoxCluster, vm: PlacedVm): Promise<Claim[]> {
  const { host, node, existing } = vm;
  const readable = existing && isOnline(site, existing.node);
  const attached = readable ? await disksOf(site, String(existing.node), node.vmId) : undefined;
  if (attached) checkUndeclared(site, vm, attached);
  const claims: Claim[] = [];
  for (const { slot, datastore, sizeGiB } of vm.disksOn(host)) {
    if (datastore === undefined) {
      site.findings.add('datastores', 'unchecked', `a datastore of ${node.name}: known only at deploy`);
      continue;
    }
    await site.privileges.require(
      `/storage/${datastore}`,
      ['Datastore.Audit', 'Datastore.AllocateSpace'],
      'to create disks',
    );
    const store = await usableStore(site, host, datastore, 'images', '`datastore`');
    if (sizeGiB === undefined)
      site.findings.add('space', 'unchecked', `a disk size of ${node.name}: known only at deploy`);
    if (!store || !sizeGiB) continue;
    const volume = attached?.get(slot) ?? '';
    const stays = volume.startsWith(`${datastore}:`) && (Boolean(store.shared) || existing?.node === host);
    claims.push({ host, store, sizeGiB: Math.max(0, sizeGiB - (stays ? sizeOf(volume) : 0)) });
  }
  return claims;
}

/** In GiB, from a drive such as `local-lvm:vm-100-disk-0,size=20G`. */
function sizeOf(volume: string): number {
  const [, amount = '0', unit = ''] = /,size=([\d.]+)([KMGT]?)/.exec(volume) ?? [];
  return (Number(amount) * 1024 ** ['', 'K', 'M', 'G', 'T'].indexOf(unit)) / GIB;
}

async function checkFile(site: ProxmoxCluster, { node: { bootFile: file }, host, existing }: PlacedVm): Promise<void> {
  if (file === undefined) return;
  const [datastore = '', content = ''] = file.split(/[:/]/);
  // A disk image is read once, but an ISO stays in the drive.
  if (existing && content !== 'iso') return;
  await site.privileges.require(`/storage/${datastore}`, ['Datastore.Audit'], 'to read the image');
  if (!(await usableStore(site, host, datastore, content, 'the datastore in `fileId`'))) return;
  site.findings.ran.add('images');
  const files = await site.api.list(`${hostPath(host)}/storage/${encodeURIComponent(datastore)}/content`);
  if (files.some(({ volid }) => volid === file)) return;
  site.findings.add('images', 'error', `${file} does not exist on ${host}`, 'upload it there, or correct `fileId`');
}

/** The datastore, if it can take this content on this host. Otherwise it reports why not. */
async function usableStore(
  site: ProxmoxCluster,
  host: string,
  name: string,
  content: string,
  prop: string,
): Promise<JsonObject | undefined> {
  const { findings, privileges } = site;
  findings.ran.add('datastores');
  const stores = await storesOf(site, host);
  const contentOf = (each: JsonObject) => textOf(each.content)?.split(',') ?? [];
  const store = stores.find(({ storage }) => storage === name);
  const fitting = listed(stores.filter((each) => contentOf(each).includes(content)).map(({ storage }) => storage));
  const choose = `set ${prop} to one with ${content} content: ${fitting}`;
  if (!store && !(await privileges.holds(`/storage/${name}`, 'Datastore.Audit'))) {
    findings.add('datastores', 'unchecked', `datastore ${name}: the login may not see it`);
  } else if (!store) {
    findings.add('datastores', 'error', `datastore ${name} does not exist on ${host}, or is disabled there`, choose);
  } else if (!store.active) {
    findings.add(
      'datastores',
      'error',
      `datastore ${name} is not active on ${host}`,
      'see `pvesm status` on that host',
    );
  } else if (!contentOf(store).includes(content)) {
    // Block storage holds only disks, whatever its settings say.
    const can =
      content === 'images'
        ? store.type !== 'cephfs' && store.type !== 'pbs'
        : FILE_STORAGE.includes(String(store.type));
    const commands = can
      ? [`pvesm set ${name} --content ${[...contentOf(store), content].sort().join(',')}`]
      : undefined;
    findings.add(
      'datastores',
      'error',
      `datastore ${name} does not allow ${content} content`,
      can ? `allow it, or ${choose}` : choose,
      commands,
    );
  } else {
    return store;
  }
  return undefined;
}

const FILE_STORAGE = ['dir', 'nfs', 'cifs', 'cephfs', 'btrfs', 'glusterfs'];

function checkSpace({ findings }: ProxmoxCluster, claims: Claim[]): void {
  const placeOf = ({ store, host }: Claim) => `${store.storage}${store.shared ? '' : ` on ${host}`}`;
  for (const [place, some] of groupBy(claims, placeOf)) {
    findings.ran.add('space');
    const { store } = some[0];
    const free = (numberOf(store.avail) ?? 0) / GIB;
    const wanted = sum(some.map(({ sizeGiB }) => sizeGiB));
    if (wanted <= free) continue;
    // Only LVM always takes a disk's whole size at once. The others may be thin, and an image may be there already.
    const severity = store.type === 'lvm' ? 'error' : 'warning';
    const message = `the deploy needs up to ${gib(wanted * 1024)} of ${place}, and ${gib(free * 1024)} is free`;
    findings.add(
      'space',
      severity,
      message,
      some.every(({ image }) => image) ? 'make room' : 'make room, or use smaller disks',
    );
  }
}
