/** How Proxmox presents the disks of a VM. An edit restarts the nodes in turn. */
export interface DiskOptions {
  /**
   * The cache mode: `none`, `directsync`, `writethrough`, `writeback` or `unsafe`.
   * @default 'none'
   */
  readonly cache?: string;
  /**
   * Give each disk its own I/O thread.
   * @default true
   */
  readonly iothread?: boolean;
  /**
   * Pass freed blocks on to the storage.
   * @default true
   */
  readonly discard?: boolean;
  /**
   * Present the disks as SSDs.
   * @default true
   */
  readonly ssd?: boolean;
  /**
   * Include the disks in Proxmox backups.
   * @default true
   */
  readonly backup?: boolean;
}

/** A disk beside the system disk. */
export interface DataDisk {
  /** SCSI slot, 1 to 30. It identifies the disk. One added to an existing VM needs a slot above the others, from 25. */
  readonly slot: number;
  /** Size. It can grow in place, and never shrink. */
  readonly sizeGiB: number;
  /**
   * Proxmox storage that holds the disk.
   * @default - the node's `datastore`
   */
  readonly datastore?: string;
  /**
   * Format the disk and mount it at `/var/mnt/<key>`. Turn it off for software that wants a raw disk, such as Ceph.
   * @default true
   */
  readonly mount?: boolean;
  /**
   * Keep the disk when its node is rebuilt or removed. A stopped VM of its own holds it, which no deploy deletes.
   * Fixed when the disk is made, and so is its `datastore`.
   * @default false
   */
  readonly keep?: boolean;
}

/** A NIC beside the first. Talos knows it as `net<slot>`. */
export interface ExtraNic {
  /** Proxmox NIC slot, 1 to 31. Slots follow each other from 1, without a gap. */
  readonly slot: number;
  /** The Proxmox bridge. */
  readonly bridge: string;
  /**
   * The VLAN tag; 0 is untagged.
   * @default 0
   */
  readonly vlanId?: number;
  /**
   * The MTU.
   * @default - Proxmox's choice
   */
  readonly mtu?: number;
  /**
   * The network of the NIC's addresses, IPv4 or IPv6.
   * @default - the link is up, without an address
   */
  readonly cidr?: string;
  /**
   * The address of slot 1 of a counted group; slot n gets this plus n-1.
   * @default - each node states its own in `nicAddresses`
   */
  readonly firstAddress?: string;
}

/** A PCI device that is passed through. */
export interface PciDevice {
  /** Proxmox `hostpci` slot, 0 to 15. */
  readonly slot: number;
  /** The name of a Proxmox resource mapping. */
  readonly mapping: string;
  /**
   * Attach it as PCI Express.
   * @default true
   */
  readonly pcie?: boolean;
}

/** A USB device that is passed through. */
export interface UsbDevice {
  /** Proxmox `usb` slot, 0 to 3. Slots follow each other from 0, without a gap. */
  readonly slot: number;
  /** The name of a Proxmox resource mapping. */
  readonly mapping: string;
}
