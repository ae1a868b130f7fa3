// A VM's options, drives and snapshots, as Proxmox has them.
import * as v from 'valibot';
import { Mapping } from '../../util/data';
import { Guest, Proxmox, vmPath } from '../clients/proxmox';
import { CommandError } from '../context';

export interface Vm extends Guest {
  /** As Proxmox reports them, such as `net0: virtio=…,bridge=vmbr0`. None while its host is offline. */
  readonly options: Record<string, string>;
}

export type Api = Pick<Proxmox, 'get'>;

const Options = v.record(v.string(), v.pipe(v.unknown(), v.transform(String)));

export async function readVm(proxmox: Api, guest: Guest): Promise<Vm> {
  return { ...guest, options: guest.status === 'unknown' ? {} : await proxmox.get(`${vmPath(guest)}/config`, Options) };
}

/** Each as its slot and a text such as `local-lvm:vm-100-disk-0,size=20G`. CDs are drives too. */
export const drivesIn = (options: Mapping): [string, string][] =>
  Object.entries(options)
    .filter(([slot]) => /^(scsi|virtio|sata|ide|efidisk|tpmstate)\d+$/.test(slot))
    .map(([slot, drive]) => [slot, String(drive)]);

export async function snapshotsOf(proxmox: Api, guest: Guest): Promise<string[]> {
  const snapshots = await proxmox.get(`${vmPath(guest)}/snapshot`, v.array(v.object({ name: v.string() })));
  // The list always has an entry for the present state.
  return snapshots.map(({ name }) => name).filter((name) => name !== 'current');
}

/** Every VM that the login can see. Those of nodes that were made elsewhere may have any name. */
export async function readVms(proxmox: Proxmox): Promise<Vm[]> {
  const guests = (await proxmox.guests()).filter(({ type, template }) => type === 'qemu' && !template);
  const vms = [];
  // One at a time, since a host serves its API with three workers.
  for (const guest of guests) vms.push(await readVm(proxmox, guest));
  return vms;
}

/** The VM whose guest reports this system UUID. A restored backup has that of its original, so one that runs wins. */
export function vmWith(vms: Vm[], uuid = ''): Vm | undefined {
  const all = vms.filter(
    ({ options }) => /uuid=([^,]+)/.exec(options.smbios1 ?? '')?.[1]?.toLowerCase() === uuid.toLowerCase(),
  );
  const running = all.filter(({ status }) => status === 'running');
  const [vm, twin] = running.length > 0 ? running : all;
  if (!twin) return vm;
  throw new CommandError(
    `the VMs ${vm?.id} and ${twin.id} have the same SMBIOS UUID; give the copy a new one in Proxmox`,
  );
}
