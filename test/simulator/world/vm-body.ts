// The arguments of proxmox_virtual_environment_vm that the simulator reads. Each block is a list.
type Optional<T> = { [K in keyof T]?: T[K] | null };

export type Disk = { interface: string } & Optional<{
  size: number;
  datastore_id: string;
  import_from: string;
  path_in_datastore: string;
  file_id: string;
  file_format: string;
  discard: string;
  speed: Record<string, number | null>[];
}>;

export interface IpConfig {
  ipv4?: Optional<{ address: string }>[];
  ipv6?: Optional<{ address: string }>[];
}

export type VmBody = { node_name: string } & Optional<{
  id: string;
  vm_id: number;
  name: string;
  tags: string[];
  template: boolean;
  bios: string;
  boot_order: string[];
  started: boolean;
  migrate: boolean;
  protection: boolean;
  on_boot: boolean;
  pool_id: string;
  stop_on_destroy: boolean;
  reboot_after_update: boolean;
  timeout_shutdown_vm: number;
  agent: Optional<{
    enabled: boolean;
    trim: boolean;
    type: string;
    timeout: string;
    wait_for_ip: Optional<{ disabled: boolean }>[];
  }>[];
  cpu: Optional<{ type: string; flags: string[]; cores: number; sockets: number }>[];
  cdrom: Optional<{ file_id: string; interface: string }>[];
  clone: Optional<{ vm_id: number; node_name: string; datastore_id: string }>[];
  disk: Disk[];
  efi_disk: Optional<{ type: string }>[];
  tpm_state: Optional<{ version: string; datastore_id: string }>[];
  hostpci: { device: string; mapping?: string | null }[];
  memory: Optional<{ dedicated: number; floating: number }>[];
  network_device: Optional<{ mac_address: string; bridge: string; mtu: number }>[];
  smbios: Optional<{ sku: string; uuid: string }>[];
  initialization: Optional<{
    type: string;
    interface: string;
    datastore_id: string;
    file_format: string;
    ip_config: IpConfig[];
    dns: Optional<{ domain: string; servers: string[] }>[];
  }>[];
  ipv4_addresses: string[][];
  ipv6_addresses: string[][];
  mac_addresses: string[];
  network_interface_names: string[];
}>;

export const hasAgent = (body: VmBody | undefined): boolean => Boolean(body?.agent?.[0]?.enabled);

/** The part of `agent` that reaches Proxmox. The rest steers the provider. */
export const sentAgent = ({ agent }: VmBody) => agent?.map(({ enabled, trim, type }) => ({ enabled, trim, type }));

/** The ID of the file in the CD drive. */
export function isoOf(body: VmBody): string | undefined {
  const id = body.cdrom?.[0]?.file_id;
  return id?.includes(':') ? id : undefined;
}

/** Storage whose name starts with `local` belongs to one host. All other storage is shared. */
export const isLocal = (volume: string | undefined): boolean => Boolean(volume?.startsWith('local'));

/** Storage that is named after LVM, ZFS or Ceph holds only raw volumes. Any other holds files. */
export const holdsFiles = (datastore: string | null | undefined): boolean => !/lvm|zfs|ceph/.test(datastore ?? 'lvm');
