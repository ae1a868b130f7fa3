import { JsonObject, textOf } from '../json';
import { Api } from './api';
import { Findings } from './findings';
import { Needs, VmNeeds } from './needs';
import { Privileges } from './privileges';

export interface PlacedVm extends VmNeeds {
  /** Where the deploy leaves it. */
  readonly host: string;
  /** Its entry in the list of guests, if it exists. */
  readonly existing?: JsonObject;
}

/** One Proxmox cluster, and what the stack asks of it. Every check takes this. */
export interface ProxmoxCluster extends Needs {
  readonly api: Api;
  readonly privileges: Privileges;
  readonly findings: Findings;
  readonly version: string;
  readonly hosts: JsonObject[];
  /** The VMs and containers that the login may see. */
  readonly guests: JsonObject[];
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

/** Whether it belongs to this very state is for the plan to say. A guest on an offline host has no name. */
function isOwn(guest: JsonObject, vm: VmNeeds): boolean {
  const tags = textOf(guest.tags)?.split(';') ?? [];
  return guest.type === 'qemu' && (guest.name ?? vm.name) === vm.name && tags.includes(vm.clusterTag);
}

export const isOnline = (site: ProxmoxCluster, host: unknown): host is string =>
  site.hosts.some(({ node, status }) => node === host && status === 'online');

export const versionAtLeast = ({ version }: Pick<ProxmoxCluster, 'version'>, wanted: string): boolean =>
  version.localeCompare(wanted, 'en', { numeric: true }) >= 0;

export const hostPath = (host: string): string => `/nodes/${encodeURIComponent(host)}`;

/** The enabled datastores of a host that the login may see. */
export const storesOf = async ({ api }: ProxmoxCluster, host: string): Promise<JsonObject[]> =>
  (await api.list(`${hostPath(host)}/storage`)).filter(({ enabled }) => enabled !== 0);

/** A guest's disks by slot, each as `local-lvm:vm-100-disk-0,size=20G`. CDs and the cloud-init drive are left out. */
export async function disksOf({ api }: ProxmoxCluster, host: string, vmId: number): Promise<Map<string, string>> {
  const config = await api.object(`${hostPath(host)}/qemu/${vmId}/config`);
  const drives = Object.entries(config).filter(([key]) => /^(scsi|virtio|sata|ide|efidisk|tpmstate)\d+$/.test(key));
  return new Map(drives.flatMap(([slot, drive]) => (/media=cdrom/.test(String(drive)) ? [] : [[slot, String(drive)]])));
}

export async function requireOnVm(
  { privileges }: ProxmoxCluster,
  vm: PlacedVm,
  wanted: string[],
  purpose: string,
): Promise<void> {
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
