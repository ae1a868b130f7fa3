import { ConfigPatch } from './config-patch';
import { Firmware } from './enums';
import { DataDisk, DiskOptions, ExtraNic, PciDevice, UsbDevice } from './hardware';
import { ImageOptions, ITalosImage } from './image';
import { Network } from './network';

/**
 * Settings for the cluster, a group or a node; the later wins. Maps and option structs merge by key, tags and
 * extensions unite, patches append, and the rest is replaced.
 */
export interface MachineOptions {
  /**
   * Virtual cores of each socket. An edit restarts the nodes in turn.
   * @default 2
   */
  readonly cpuCores?: number;
  /**
   * Virtual CPU sockets. An edit restarts the nodes in turn.
   * @default 1
   */
  readonly cpuSockets?: number;
  /**
   * Give the VM one NUMA node for each socket. An edit restarts the nodes in turn.
   * @default false
   */
  readonly numa?: boolean;
  /**
   * The QEMU CPU type. Talos needs x86-64-v2 or better. An edit restarts the nodes in turn.
   * @default 'x86-64-v2-AES'
   */
  readonly cpuType?: string;
  /**
   * CPU flags that Proxmox lets a VM set, each starting with `+` or `-`. Required with a `cpuType` that has no AES.
   * An edit restarts the nodes in turn.
   * @default - `+aes`, and none on arm64
   */
  readonly cpuFlags?: string[];
  /**
   * Memory: at least 2048 for a control plane and 1024 for a worker. An edit restarts the nodes in turn.
   * @default 2048
   */
  readonly memoryMiB?: number;
  /**
   * The least that ballooning may leave the node. An edit restarts the nodes in turn.
   * @default - no ballooning
   */
  readonly minMemoryMiB?: number;
  /**
   * Proxmox storage for the VM's disks. An edit moves them and restarts the nodes in turn.
   * @default 'local-lvm'
   */
  readonly datastore?: string;
  /**
   * Size of the system disk. It can grow, which restarts the nodes in turn, and never shrink.
   * @default 20
   */
  readonly diskSizeGiB?: number;
  /**
   * How Proxmox presents the disks.
   * @default - no cache; I/O thread, discard, SSD and backup on
   */
  readonly diskOptions?: DiskOptions;
  /**
   * Further disks. The key names a Talos user volume, mounted at `/var/mnt/<key>`.
   * @default - none
   */
  readonly dataDisks?: Record<string, DataDisk>;
  /**
   * How the first NIC gets its address.
   * @default Network.dhcp()
   */
  readonly network?: Network;
  /**
   * The Proxmox bridge of the first NIC. An edit restarts the nodes in turn.
   * @default 'vmbr0'
   */
  readonly bridge?: string;
  /**
   * The VLAN tag of the first NIC; 0 is untagged. An edit restarts the nodes in turn.
   * @default 0
   */
  readonly vlanId?: number;
  /**
   * The MTU of the first NIC. An edit restarts the nodes in turn.
   * @default - Proxmox's choice
   */
  readonly mtu?: number;
  /**
   * Let Proxmox's firewall filter every NIC. The library makes no rules. An edit restarts the nodes in turn.
   * @default false
   */
  readonly nicFirewall?: boolean;
  /**
   * DNS servers.
   * @default - those of the DHCP server, or of the Proxmox host with static addresses
   */
  readonly nameservers?: string[];
  /**
   * NTP servers.
   * @default - those of the DHCP server, else Talos's
   */
  readonly timeServers?: string[];
  /**
   * Further NICs, by a name of your choice. An edit restarts the nodes in turn.
   * @default - none
   */
  readonly extraNics?: Record<string, ExtraNic>;
  /**
   * PCI devices to pass through, by a name of your choice. An edit restarts the nodes in turn.
   * @default - none
   */
  readonly pciDevices?: Record<string, PciDevice>;
  /**
   * USB devices to pass through, by a name of your choice. An edit restarts the nodes in turn.
   * @default - none
   */
  readonly usbDevices?: Record<string, UsbDevice>;
  /**
   * The firmware. Fixed when a node is made.
   * @default Firmware.UEFI
   */
  readonly firmware?: Firmware;
  /**
   * Give the VM a TPM 2.0. Fixed when a node is made.
   * @default - the value of `encryptDisks`
   */
  readonly tpm?: boolean;
  /**
   * Encrypt the system and data volumes with a key sealed in the TPM. Needs Secure Boot. Fixed when a node is made.
   * @default false
   */
  readonly encryptDisks?: boolean;
  /**
   * Give the VM a serial port, for `qm terminal`. An edit restarts the nodes in turn.
   * @default true
   */
  readonly serialConsole?: boolean;
  /**
   * An existing Proxmox pool to put the VM in.
   * @default - none
   */
  readonly pool?: string;
  /**
   * Proxmox tags, beside the library's own.
   * @default - none
   */
  readonly tags?: string[];
  /**
   * The VM's notes in Proxmox.
   * @default - a line that says that Terraform manages the VM
   */
  readonly description?: string;
  /**
   * Start the VM when its host boots.
   * @default true
   */
  readonly startOnBoot?: boolean;
  /**
   * The VM's place when its host boots; lower starts first.
   * @default - no order
   */
  readonly startupOrder?: number;
  /**
   * The Talos version, 1.12 or later. An edit upgrades the nodes in place, by one minor at most.
   * @default 'v1.13.9'
   */
  readonly talosVersion?: string;
  /**
   * Official system extensions, with or without `siderolabs/`. An edit upgrades the nodes in place.
   * @default - only the QEMU guest agent
   */
  readonly extensions?: string[];
  /**
   * How the image is built and where it is kept.
   * @default - an ISO from the public Image Factory, on each host's `local` storage
   */
  readonly imageOptions?: ImageOptions;
  /**
   * A ready image. It is final: `talosVersion`, `extensions` and `imageOptions` here or later must agree with it.
   * @default - built from those three
   */
  readonly image?: ITalosImage;
  /**
   * Kubernetes node labels.
   * @default - none
   */
  readonly labels?: Record<string, string>;
  /**
   * Kubernetes node annotations.
   * @default - none
   */
  readonly annotations?: Record<string, string>;
  /**
   * Kubernetes taints, each `value:Effect` or `Effect`. A running worker cannot take an edit, so the plan is refused
   * until you have run the `kubectl taint` command that it prints.
   * @default - none
   */
  readonly taints?: Record<string, string>;
  /**
   * Machine-config patches, applied after those of the library and the add-ons.
   * @default - none
   */
  readonly patches?: ConfigPatch[];
  /**
   * Any edit of this text restarts the nodes in turn.
   * @default - none
   */
  readonly rebootRevision?: string;
}
