import * as v from 'valibot';
import { Guest, hostPath } from '../clients/proxmox';
import { ApiError } from '../clients/proxmox-api';
import { ownerOf } from '../observe/owner';
import { drivesIn } from '../observe/vms';
import { Findings, Privileges } from './findings';
import { Needs, VmNeeds } from './needs';
import { Host, Reader, Store } from './reader';

export interface PlacedVm extends VmNeeds {
  /** Where the deploy leaves it. */
  readonly host: string;
  /** Its entry in the list of guests, if it exists. */
  readonly existing?: Guest;
}

/** One Proxmox cluster, and what the stack asks of it. Every check takes this. */
export interface ProxmoxCluster extends Needs {
  readonly api: Reader;
  readonly privileges: Privileges;
  readonly findings: Findings;
  readonly version: string;
  readonly hosts: Host[];
  /** The VMs and containers that the login may see. */
  readonly guests: Guest[];
  readonly vms: PlacedVm[];
}

export async function survey(api: Reader, identity: string, needs: Needs): Promise<ProxmoxCluster> {
  const { version } = await api.get('/version', v.object({ version: v.string() }));
  const { hosts, guests } = await api.resources();
  const vms = needs.vms.map((vm) => {
    // Only the plan can tell whether the VM belongs to this state.
    const isOwn = (guest: Guest) =>
      ownerOf(guest, vm.node.name, { prefix: vm.prefix, stateTags: [] }) === 'other-state';
    const existing = guests.find((guest) => guest.id === vm.node.vmId && guest.type === 'qemu' && isOwn(guest));
    return { ...vm, existing, host: vm.node.hosts.find((host) => host === existing?.host) ?? vm.node.host };
  });
  const privileges = new Privileges(api, identity);
  return { ...needs, api, privileges, findings: new Findings(), version, hosts, guests, vms };
}

/** The list of guests leaves out those that the login may not see, but `nextid` refuses the ID of any guest. */
export async function isIdHidden({ api, privileges }: ProxmoxCluster, vmId: number): Promise<boolean> {
  if (await privileges.holds(`/vms/${vmId}`, 'VM.Audit')) return false;
  try {
    await api.get(`/cluster/nextid?vmid=${vmId}`, v.unknown());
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

/** The enabled datastores of a host that the login may see. */
export const storesOf = async ({ api }: ProxmoxCluster, host: string): Promise<Store[]> =>
  (await api.stores(host)).filter(({ enabled }) => enabled !== 0);

/** A guest's disks by slot, each as `local-lvm:vm-100-disk-0,size=20G`. CDs and the cloud-init drive are left out. */
export async function disksOf({ api }: ProxmoxCluster, host: string, vmId: number): Promise<Map<string, string>> {
  const config = await api.object(`${hostPath(host)}/qemu/${vmId}/config`);
  return new Map(drivesIn(config).filter(([, drive]) => !drive.includes('media=cdrom')));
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
