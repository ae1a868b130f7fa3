// What Proxmox knows of a VM and no plan can read, though it decides whether an edit or a rebuild goes well.
import * as v from 'valibot';
import { Guest, listIn } from '../clients/proxmox';
import { Reading, reading } from '../context';
import { Values } from '../system/state';
import { declaredSlots, keptSlots } from './owner';
import { Api, drivesIn, readVm, snapshotsOf } from './vms';

export interface VmFacts {
  readonly id: number;
  readonly isProtected: boolean;
  /** Such as `backup`. Proxmox neither stops nor deletes a VM that has one. */
  readonly lock?: string;
  /** The disks of its own that no deploy has given it, such as one added by hand, or a restored CSI volume. */
  readonly undeclaredDisks: string[];
  readonly snapshots: string[];
  /** The slots of kept disks at which it has a volume of its own, as after a restore. */
  readonly copiedSlots: number[];
  /** The backup jobs that list its ID. Deleting the VM takes it out of them. */
  readonly backupJobs: Reading<string[]>;
  /** It loses these too. */
  readonly isUnderHa: boolean;
  readonly replicationJobs: string[];
  /** False if the login may make it only by a grant on the VM itself, which is deleted with it. */
  readonly canBeMadeAgain: boolean;
}

const Job = v.object({ id: v.string(), vmid: listIn(',') });
const Replication = v.object({ id: v.string(), guest: v.number() });

async function mayMakeAgain(api: Api, { pool }: Guest): Promise<boolean> {
  const holds = async (path: string, privilege: string) => {
    const byPath = await api.get(`/access/permissions?path=${encodeURIComponent(path)}`, v.record(v.string(), Values));
    return privilege in (byPath[path] ?? {});
  };
  // Proxmox checks a new VM's tags before the VM is in its pool.
  if (!(await holds('/vms', 'VM.Config.Options'))) return false;
  return (await holds('/vms', 'VM.Allocate')) || (pool !== undefined && holds(`/pool/${pool}`, 'VM.Allocate'));
}

export async function factsOf(api: Api, vm: Guest): Promise<VmFacts> {
  const { options } = await readVm(api, vm);
  const snapshots = await snapshotsOf(api, vm);
  const backupJobs = await reading(async () => {
    const jobs = await api.get('/cluster/backup', v.array(Job));
    return jobs.filter(({ vmid }) => vmid.includes(String(vm.id))).map(({ id }) => id);
  });
  const replications = await api.get('/cluster/replication', v.array(Replication));
  const isOwn = new RegExp(`[:/]vm-${vm.id}-(?!cloudinit)`);
  const ownDisks = drivesIn(options).flatMap(([slot, drive]) => (isOwn.test(drive) ? slot : []));
  const declared = ['efidisk0', 'tpmstate0', ...(declaredSlots(vm) ?? [0]).map((slot) => `scsi${slot}`)];
  return {
    id: vm.id,
    isProtected: options.protection === '1',
    lock: options.lock,
    undeclaredDisks: ownDisks.filter((slot) => !declared.includes(slot)),
    snapshots,
    copiedSlots: keptSlots(vm).filter((slot) => ownDisks.includes(`scsi${slot}`)),
    backupJobs,
    isUnderHa: vm.hastate !== undefined,
    replicationJobs: replications.filter(({ guest }) => guest === vm.id).map(({ id }) => id),
    canBeMadeAgain: await mayMakeAgain(api, vm),
  };
}
