import { clusterNames } from '../../contract/addresses';
import { NodeSummary } from '../../contract/metadata';
import { TAGS } from '../../contract/tags';
import { Mapping } from '../../util/data';
import { blockOf, blocksOf, dig, numberOf, objectOf, textOf } from '../system/json';
import { Stack } from '../system/stack';
import { Api, ApiError } from '../clients/proxmox-api';
import { Findings, Privileges } from './findings';

// What a stack asks of Proxmox. It is read from the resources, so that overrides count.
// A value that only Terraform can work out is undefined.

interface DiskNeeds {
  /** As in a VM's config on Proxmox, such as `scsi0`. */
  readonly slot: string;
  readonly datastore?: string;
  readonly sizeGiB?: number;
}

export interface NicNeeds {
  readonly bridge?: string;
  readonly vlanId?: number;
  readonly mtu?: number;
}

export interface CsiNeeds {
  readonly ownerVmId: number;
  readonly tokenId?: string;
  readonly datastores: string[];
}

interface VmNeeds {
  readonly provider: string;
  readonly prefix: string;
  /** The Proxmox CSI plugin of its cluster. */
  readonly csi?: CsiNeeds;
  readonly keptSlots: number[];
  readonly sockets: number;
  readonly node: NodeSummary;
  readonly clusterTag: string;
  readonly tags: unknown[];
  readonly cpuType?: string;
  readonly pool?: string;
  readonly disksOn: (host: string) => DiskNeeds[];
  readonly nicsOn: (host: string) => NicNeeds[];
  readonly mappings: { readonly kind: 'pci' | 'usb'; readonly id?: string }[];
  readonly template?: { readonly vmId: number; readonly host?: string };
  readonly readsAgent: boolean;
  readonly startupOrder: boolean;
}

interface DownloadNeeds {
  readonly provider: string;
  readonly host?: string;
  readonly datastore?: string;
  readonly content: string;
}

export interface Needs {
  /** Where Terraform runs. */
  readonly folder: string;
  readonly vms: VmNeeds[];
  readonly downloads: DownloadNeeds[];
  /** Names of the pools, bridges and mappings that the stack itself creates. */
  readonly created: Set<string>;
}

const knownText = (value: unknown): string | undefined => (textOf(value)?.includes('${') ? undefined : textOf(value));

const providerOf = (body: Mapping): string => textOf(body.provider) ?? 'proxmox';

export function needsOf({ config, clusters, folder }: Stack): Needs {
  const bodies = (type: string) => Object.entries(objectOf(dig(config, 'resource', type)));
  const bodyAt = (address: string) => objectOf(dig(config.resource, ...address.split('.')));
  const vms = clusters.flatMap(({ id, prefix, nodes }) => {
    const names = clusterNames(id);
    const csi = csiNeeds(bodyAt(`helm_release.${names.addon('proxmox-csi')}`));
    return nodes.map((node) => ({ ...vmNeeds(prefix, node, bodyAt(names.node(node.name).vm)), csi }));
  });
  const downloads = bodies('proxmox_download_file')
    .filter(([name]) => clusters.some(({ id }) => name.startsWith(clusterNames(id).part(''))))
    .map(([, body]) => objectOf(body))
    .map((body) => ({
      provider: providerOf(body),
      host: knownText(body.node_name),
      datastore: knownText(body.datastore_id),
      content: knownText(body.content_type) ?? 'iso',
    }));
  const created = Object.keys(objectOf(config.resource))
    .filter((type) => /^proxmox_.*(_pool|_bridge|_vnet|_mapping_(pci|usb))$/.test(type))
    .flatMap(bodies)
    .flatMap(([, body]) => ['pool_id', 'name', 'id'].flatMap((key) => knownText(dig(body, key)) ?? []));
  return { folder, vms, downloads, created: new Set(created) };
}

/** `ProxmoxCsi` writes its values first, as JSON in which Terraform fills in the tokens. */
function csiNeeds({ values }: Mapping): CsiNeeds | undefined {
  const text = textOf([values].flat()[0]) ?? '';
  const literals = (key: string) =>
    [...text.matchAll(new RegExp(`"${key}": ?"?([^"$,}]+)["},]`, 'g'))].map(([, it = '']) => it);
  const [ownerVmId] = literals('controllerVmID');
  if (ownerVmId === undefined) return undefined;
  return { ownerVmId: Number(ownerVmId), tokenId: literals('token_id')[0], datastores: literals('storage') };
}

function vmNeeds(prefix: string, node: NodeSummary, body: Mapping): VmNeeds {
  const system = blockOf(body.disk);
  const extras = { efidisk0: body.efi_disk, tpmstate0: body.tpm_state, cloudinit: body.initialization };
  const disks = [
    ...blocksOf(body.disk).map((disk) => ({ slot: String(disk.interface), disk, size: numberOf(disk.size) })),
    ...Object.entries(extras).flatMap(([slot, block]) => blocksOf(block).map((disk) => ({ slot, disk, size: 0 }))),
  ];
  const clone = blockOf(body.clone);
  const templateId = numberOf(clone.vm_id);

  return {
    provider: providerOf(body),
    prefix,
    keptSlots: blocksOf(body.disk)
      .filter((disk) => textOf(disk.path_in_datastore)?.includes(`["${node.name}.`))
      .map((disk) => Number(String(disk.interface).slice('scsi'.length))),
    sockets: numberOf(blockOf(body.cpu).sockets) ?? 1,
    node,
    clusterTag: TAGS.cluster.of(prefix),
    tags: [body.tags].flat(),
    cpuType: knownText(blockOf(body.cpu).type),
    pool: knownText(body.pool_id),
    // Where the node's own datastore or bridge differs by host, the body has an expression and the summary the values.
    disksOn: (host) =>
      disks.map(({ slot, disk, size }) => ({
        slot,
        sizeGiB: size,
        datastore:
          knownText(disk.datastore_id) ??
          (disk.datastore_id === system.datastore_id ? knownText(node.datastores[host]) : undefined),
      })),
    nicsOn: (host) =>
      blocksOf(body.network_device).map((nic, i) => ({
        bridge: knownText(nic.bridge) ?? (i === 0 ? knownText(node.bridges[host]) : undefined),
        vlanId: numberOf(nic.vlan_id) || undefined,
        mtu: numberOf(nic.mtu),
      })),
    mappings: (['pci', 'usb'] as const).flatMap((kind) =>
      blocksOf(kind === 'pci' ? body.hostpci : body.usb).map((device) => ({ kind, id: knownText(device.mapping) })),
    ),
    template: templateId === undefined ? undefined : { vmId: templateId, host: knownText(clone.node_name) },
    readsAgent: blockOf(blockOf(body.agent).wait_for_ip).disabled !== true,
    startupOrder: body.startup !== undefined,
  };
}

export interface PlacedVm extends VmNeeds {
  /** Where the deploy leaves it. */
  readonly host: string;
  /** Its entry in the list of guests, if it exists. */
  readonly existing?: Mapping;
}

/** One Proxmox cluster, and what the stack asks of it. Every check takes this. */
export interface ProxmoxCluster extends Needs {
  readonly api: Api;
  readonly privileges: Privileges;
  readonly findings: Findings;
  readonly version: string;
  readonly hosts: Mapping[];
  /** The VMs and containers that the login may see. */
  readonly guests: Mapping[];
  readonly vms: PlacedVm[];
}

export async function survey(api: Api, needs: Needs): Promise<ProxmoxCluster> {
  const version = textOf((await api.object('/version')).version) ?? 'unknown';
  const resources = await api.list('/cluster/resources');
  const guests = resources.filter(({ vmid }) => vmid !== undefined);
  const vms = needs.vms.map((vm) => {
    const existing = guests.find((guest) => guest.vmid === vm.node.vmId && isOwn(guest, vm));
    return { ...vm, existing, host: vm.node.hosts.find((host) => host === existing?.node) ?? vm.node.host };
  });
  const hosts = resources.filter(({ type }) => type === 'node');
  return { ...needs, api, privileges: new Privileges(api), findings: new Findings(), version, hosts, guests, vms };
}

/** Only the plan can tell whether the VM belongs to this state. Proxmox lists no name on an offline host. */
function isOwn(guest: Mapping, vm: VmNeeds): boolean {
  const tags = textOf(guest.tags)?.split(';') ?? [];
  const { name } = vm.node;
  const nodeTag = tags.find(TAGS.node.matches);
  const isNode = nodeTag ? nodeTag === TAGS.node.of(name) : (guest.name ?? name) === name;
  return guest.type === 'qemu' && isNode && tags.includes(vm.clusterTag);
}

/** The list of guests leaves out those that the login may not see, but `nextid` refuses the ID of any guest. */
export async function isIdHidden({ api, privileges }: ProxmoxCluster, vmId: number): Promise<boolean> {
  if (await privileges.holds(`/vms/${vmId}`, 'VM.Audit')) return false;
  try {
    await api.object(`/cluster/nextid?vmid=${vmId}`);
    return false;
  } catch (error) {
    if (error instanceof ApiError && error.status === 400) return true;
    throw error;
  }
}

export const isOnline = (pve: ProxmoxCluster, host: unknown): host is string =>
  pve.hosts.some(({ node, status }) => node === host && status === 'online');

export const versionAtLeast = ({ version }: Pick<ProxmoxCluster, 'version'>, wanted: string): boolean =>
  version.localeCompare(wanted, 'en', { numeric: true }) >= 0;

export const hostPath = (host: string): string => `/nodes/${encodeURIComponent(host)}`;

/** The enabled datastores of a host that the login may see. */
export const storesOf = async ({ api }: ProxmoxCluster, host: string): Promise<Mapping[]> =>
  (await api.list(`${hostPath(host)}/storage`)).filter(({ enabled }) => enabled !== 0);

/** A guest's disks by slot, each as `local-lvm:vm-100-disk-0,size=20G`. CDs and the cloud-init drive are left out. */
export async function disksOf({ api }: ProxmoxCluster, host: string, vmId: number): Promise<Map<string, string>> {
  const config = await api.object(`${hostPath(host)}/qemu/${vmId}/config`);
  const drives = Object.entries(config).filter(([key]) => /^(scsi|virtio|sata|ide|efidisk|tpmstate)\d+$/.test(key));
  return new Map(drives.flatMap(([slot, drive]) => (/media=cdrom/.test(String(drive)) ? [] : [[slot, String(drive)]])));
}

/** Requires privileges on one VM, which the login may also hold through the VM's pool. */
export async function requireOnVm(pve: ProxmoxCluster, vm: PlacedVm, wanted: string[], purpose: string) {
  const { privileges } = pve;
  const own = `/vms/${vm.node.vmId}`;
  for (const privilege of wanted) {
    if (await privileges.holds(own, privilege)) continue;
    // A pool's roles reach a VM once it is in the pool, but its tags are checked before that.
    const pool = vm.existing || privilege === 'VM.Config.Options' ? undefined : vm.pool;
    if (pool && (await privileges.holds(`/pool/${pool}`, privilege))) continue;
    // One grant on /vms serves all nodes, unless a role on the VM itself hides it.
    await privileges.require((await privileges.holds('/vms', privilege)) ? own : '/vms', [privilege], purpose);
  }
}
