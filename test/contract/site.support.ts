// What a contract test sees of Proxmox, whichever provider runs.
import { Live } from '../../src/cli/live';
import { Lab } from '../simulator';

export const HOSTS = ['pve', 'pve1', 'pve2', 'pve3', 'pve4'];
/** Every host has `local` and `local-lvm` of its own, and shares `nas`, which holds these files. */
export const ISOS = ['nas:iso/old.iso', 'nas:iso/new.iso'] as const;
export const DISK_IMAGE = 'nas:import/talos.qcow2';
/** Both are on pve1, and have a disk of 5 GiB. */
export const TEMPLATES = { nas: 9000, 'local-lvm': 9001 };
/** The build of Talos on those files and templates. It has the guest agent. */
export const INSTALLER =
  'factory.talos.dev/nocloud-installer/ce4c980550dd2ab1b17bbf2b08801c7eb59418eafe8f279833297925d67c7515:v1.13.9';

export interface VmView {
  host: string;
  running: boolean;
  tags: string[];
  memoryMiB?: number;
  vlanId?: number;
  iso?: string;
  /** Another value is another, empty TPM. */
  tpm?: string;
  /** By SCSI slot. Two disks with one `volume` hold the same data. */
  disks: Record<string, { volume: string; sizeGiB: number }>;
}

export interface VmEvent {
  vmId: number;
  /** A VM that is `shut down` has time to drain, and one that is `stopped` has none. */
  event: 'created' | 'started' | 'shut down' | 'stopped' | 'migrated' | 'deleted';
  /** The VM at that moment. */
  vm: VmView;
}

export interface Site {
  lab: Lab;
  /** How the `talos-proxmox` command reaches this site. */
  live: Live;
  /** Of bpg/proxmox. */
  version: string;
  events(): VmEvent[];
  vm(vmId: number): VmView | undefined;
  /** The IDs of the files that the host has. */
  files(host: string): string[];
  byHand(action: 'stop' | 'delete', vmId: number): void;
  /** Migrates the VM, as HA or an administrator does. */
  move(vmId: number, host: string): void;
  /** Edits the VM's memory in Proxmox. */
  setMemory(vmId: number, memoryMiB: number): void;
  /** Takes or releases a backup's lock. */
  lock(vmId: number, locked: boolean): void;
  /** Ticks or clears the VM's protection in Proxmox. */
  protect(vmId: number, isProtected: boolean): void;
  takeSnapshot(vmId: number): void;
  /** Gives the VM a copy of the volume at this slot, as the restore of a backup does. */
  restore(vmId: number, slot: string): void;
  /** Attaches a volume as a CSI plugin does. */
  attach(vmId: number, slot: string): void;
  /** Someone else's running VM or container, on pve1. */
  addForeign(vmId: number, options?: { tags?: string[]; container?: boolean }): void;
  /** Proxmox refuses the settings that follow the cloning of this VM. */
  failAfterClone(vm: { vm_id: number; name: string }): void;
  failFileList(host: string, fails: boolean): void;
  setOffline(host: string): void;
  close(): Promise<void>;
}
