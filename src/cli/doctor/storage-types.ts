// What each type of storage can hold, by the plugins of pve-storage 9.1. Its `content` setting can say more: iSCSI
// storage lists `images`, yet only offers the LUNs that exist.

const FILES_AND_DISKS = ['dir', 'nfs', 'cifs', 'btrfs', 'glusterfs'];
const MAKES_DISKS = [...FILES_AND_DISKS, 'lvm', 'lvmthin', 'zfspool', 'zfs', 'rbd'];
const TAKES_FILES = [...FILES_AND_DISKS, 'cephfs'];
const KNOWN = [...MAKES_DISKS, ...TAKES_FILES, 'iscsi', 'iscsidirect', 'pbs', 'esxi'];

/** Whether Proxmox can put this content there. Nothing for the type of a third party's plugin. */
export function canHold(type: string, content: string): boolean | undefined {
  return KNOWN.includes(type) ? (content === 'images' ? MAKES_DISKS : TAKES_FILES).includes(type) : undefined;
}

export const mayHold = (store: { type: string; content: string[] }, content: string): boolean =>
  store.content.includes(content) && canHold(store.type, content) !== false;
