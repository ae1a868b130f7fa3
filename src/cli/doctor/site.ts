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
export interface Site extends Needs {
  readonly api: Api;
  readonly privileges: Privileges;
  readonly findings: Findings;
  readonly version: string;
  readonly hosts: JsonObject[];
  /** The VMs and containers that the login may see. */
  readonly guests: JsonObject[];
  readonly vms: PlacedVm[];
}

export async function survey(api: Api, needs: Needs): Promise<Site> {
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

export const isOnline = (site: Site, host: unknown): host is string =>
  site.hosts.some(({ node, status }) => node === host && status === 'online');

export const versionAtLeast = ({ version }: Site, wanted: string): boolean =>
  version.localeCompare(wanted, 'en', { numeric: true }) >= 0;

export const hostPath = (host: string): string => `/nodes/${encodeURIComponent(host)}`;
