// Volumes that outlive their node: those of the Proxmox CSI plugin, and kept disks.
import { holderOf } from '../../contract/identity';
import { unique } from '../../util/data';
import { objectOf } from '../system/json';
import { sortedList } from './findings';
import { CsiNeeds } from './needs';
import { disksOf, isIdHidden, isOnline, PlacedVm, ProxmoxCluster } from './survey';

const ON_VMS = ['VM.Audit', 'VM.Config.Disk'];
const ON_STORAGE = ['Datastore.Allocate', 'Datastore.AllocateSpace', 'Datastore.Audit'];

export async function checkVolumes(pve: ProxmoxCluster): Promise<void> {
  for (const csi of unique(pve.vms.flatMap(({ csi }) => csi ?? []))) {
    await checkOwnerId(pve, csi);
    await checkPluginPrivileges(pve, csi);
  }
  for (const vm of pve.vms) for (const slot of vm.node.keptSlots) await checkKeptDisk(pve, vm, slot);
}

async function checkOwnerId(pve: ProxmoxCluster, { ownerVmId }: CsiNeeds): Promise<void> {
  pve.findings.ran.add('csi');
  const guest = pve.guests.find(({ id }) => id === ownerVmId);
  if (!guest && !(await isIdHidden(pve, ownerVmId))) return;
  const who = guest ? `${guest.name || 'a guest'} on ${guest.host}` : 'a guest that this login cannot see';
  const message = `the CSI plugin's owner ID ${ownerVmId} belongs to ${who}, whose deletion would take every volume`;
  pve.findings.error('csi', message, 'set another `ownerVmId`; if volumes exist, see docs/storage.md first');
}

async function checkPluginPrivileges({ api, findings, privileges, vms }: ProxmoxCluster, csi: CsiNeeds): Promise<void> {
  const { tokenId, datastores } = csi;
  if (tokenId === undefined || !(await privileges.holds('/access', 'Sys.Audit'))) {
    const reason = tokenId ? 'reading them takes Sys.Audit on /access' : 'its `tokenId` is known only at deploy';
    return findings.add('csi', 'unchecked', `the privileges of the CSI plugin: ${reason}`);
  }
  const lacks = async (path: string, wanted: string[]) => {
    const query = new URLSearchParams({ path, userid: tokenId });
    const held = objectOf((await api.object(`/access/permissions?${query}`))[path]);
    return wanted.filter((privilege) => !(privilege in held));
  };
  const report = (path: string, lacking: string[]) => {
    const message = `on ${path}, the CSI plugin's token ${tokenId} lacks ${sortedList(lacking)}`;
    if (lacking.length > 0) findings.error('csi', message, 'grant it the role in docs/storage.md');
  };
  // A role on one VM is deleted with it, so only one on all VMs or on the node's pool outlasts a rebuild.
  const onAll = await lacks('/vms', ON_VMS);
  for (const { pool } of vms.filter((vm) => vm.csi === csi)) {
    report('/vms', pool ? await lacks(`/pool/${pool}`, onAll) : onAll);
  }
  for (const datastore of datastores) report(`/storage/${datastore}`, await lacks(`/storage/${datastore}`, ON_STORAGE));
}

/** The provider overlooks another volume at the slot, as after a restore from a backup. A rebuild would delete that. */
async function checkKeptDisk(pve: ProxmoxCluster, { node, prefix, existing }: PlacedVm, slot: number): Promise<void> {
  if (!existing || !isOnline(pve, existing.host)) return;
  pve.findings.ran.add('disks');
  const volume = (await disksOf(pve, existing.host, node.vmId)).get(`scsi${slot}`)?.split(',')[0];
  const holder = holderOf(prefix, node.name, slot);
  if (volume === undefined || volume.includes(`vm-${holder.vmId}-`)) return;
  const message = `scsi${slot} of ${node.name} is to be kept, but ${volume} does not belong to ${holder.name}`;
  pve.findings.error(
    'disks',
    message,
    'see "After a restore" in docs/storage.md before you rebuild or remove the node',
  );
}
