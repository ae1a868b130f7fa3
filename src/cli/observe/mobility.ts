// What Proxmox knows of whether a VM can migrate, and where to.
import * as v from 'valibot';
import { Flag, hostPath, Numeric, Proxmox } from '../clients/proxmox';
import { OwnNode } from './upkeep';
import { drivesIn, readVm, snapshotsOf } from './vms';

const Host = v.object({
  node: v.string(),
  status: v.optional(v.string()),
  /** In bytes. These two need Sys.Audit. */
  maxmem: v.optional(Numeric, Infinity),
  mem: v.optional(Numeric, 0),
});

export interface Mobility {
  readonly hosts: { readonly name: string; readonly isOnline: boolean; readonly freeBytes: number }[];
  /** By node, why its VM cannot leave its host while it runs. */
  readonly ties: Record<string, string | undefined>;
}

const Store = v.object({ storage: v.string(), shared: Flag });

async function tieOf(proxmox: Proxmox, { vm }: OwnNode): Promise<string | undefined> {
  const { options } = await readVm(proxmox, vm);
  const stores = await proxmox.get(`${hostPath(vm.host)}/storage`, v.array(Store));
  const snapshots = await snapshotsOf(proxmox, vm);
  const local = drivesIn(options)
    .map(([, drive]) => drive)
    .filter((drive) => stores.some((it) => !it.shared && drive.startsWith(`${it.storage}:`)));
  if (Object.keys(options).some((key) => /^(hostpci|usb)\d/.test(key))) return 'it has a device of its host';
  if (/^(cputype=)?(host|max)\b/.test(options.cpu ?? '')) return "it has its host's own CPU type";
  if (local.some((drive) => drive.includes(':iso/'))) return 'its ISO is on local storage';
  if (local.some((drive) => !drive.includes(`vm-${vm.id}-`))) return 'it has a kept disk or a volume on local storage';
  return local.length > 0 && snapshots.length > 0 ? 'it has a snapshot on local storage' : undefined;
}

export async function readMobility(proxmox: Proxmox, nodes: OwnNode[]): Promise<Mobility> {
  const hosts = (await proxmox.get('/nodes', v.array(Host))).map(({ node, status, maxmem, mem }) => ({
    name: node,
    isOnline: status === 'online',
    freeBytes: maxmem - mem,
  }));
  const ties: Mobility['ties'] = {};
  for (const node of nodes) if (node.vm.status === 'running') ties[node.name] = await tieOf(proxmox, node);
  return { hosts, ties };
}
