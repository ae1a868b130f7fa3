// What Proxmox makes of a VM's settings: which it refuses, and how it reports the others.
import { Failure, isUnknown, same } from '../plugin/values';
import { Node } from '../world/state';
import { IpConfig, VmBody } from '../world/vm-body';

const TAG = /^[a-z0-9_][a-z0-9_+.-]*$/i;
const DNS_NAME = /^[a-z0-9]([a-z0-9-]*[a-z0-9])?(\.[a-z0-9]([a-z0-9-]*[a-z0-9])?)*$/i;
/** Arguments that steer the provider, and that Proxmox therefore cannot report. */
const PROVIDER_ONLY = /^(id|vm_id|agent|clone|migrate|reboot.*|timeout_.*|.*_on_destroy)$/;

export function checkSettings({ name, tags, vm_id: id, network_device: nics, memory }: VmBody): void {
  const refuse = (what: string) => {
    throw new Failure(`HTTP 400: parameter verification failed: ${what}`);
  };
  if (name && !DNS_NAME.test(name)) refuse(`name '${name}' is not a valid DNS name`);
  if (typeof id === 'number' && (id < 100 || id > 999_999_999)) refuse(`vmid ${id} is out of range`);
  for (const tag of tags ?? []) if (!TAG.test(tag)) refuse(`invalid characters in tag '${tag}'`);
  for (const { mac_address: mac } of nics ?? []) if (mac && parseInt(mac, 16) % 2) refuse(`${mac} is a multicast MAC`);
  const { dedicated, floating } = memory?.[0] ?? {};
  if ((floating ?? 0) > (dedicated ?? 512)) refuse('balloon value too large');
}

export const storedTags = ({ tags }: VmBody): string[] => [...new Set(tags?.map((tag) => tag.toLowerCase()))].sort();

/** True if two lists differ at most in their order. */
export function sameItems<T>(a: T[] | null | undefined, b: T[] | null | undefined, key: (item: T) => unknown): boolean {
  const sorted = (items: T[]) => [...items].sort((x, y) => String(key(x)).localeCompare(String(key(y))));
  return Array.isArray(a) && Array.isArray(b) && !a.some(isUnknown) && same(sorted(a), sorted(b));
}

const hasAddress = (config?: IpConfig): config is IpConfig => Boolean(config?.ipv4?.length || config?.ipv6?.length);

/** The provider deletes no cloud-init setting, so one that leaves the configuration stays on the VM. */
export function keepCloudInit(next: VmBody, held: VmBody): VmBody {
  const [wanted, old] = [next.initialization?.[0], held.initialization?.[0]];
  if (!wanted || !old) return next;
  const [configs, oldConfigs] = [wanted.ip_config ?? [], old.ip_config ?? []];
  const kept = Array.from(
    { length: Math.max(configs.length, oldConfigs.length) },
    (_, index) => [configs[index], oldConfigs[index]].find(hasAddress) ?? { ipv4: [], ipv6: [] },
  );
  return { ...next, initialization: [{ ...wanted, dns: wanted.dns?.length ? wanted.dns : old.dns, ip_config: kept }] };
}

function withoutEmptyTail(configs: IpConfig[]): IpConfig[] {
  return configs.length && !hasAddress(configs.at(-1)) ? withoutEmptyTail(configs.slice(0, -1)) : configs;
}

/** The VM as a refresh finds it. Where that differs from what was sent, every plan shows a change. */
export function reportedSettings(state: VmBody, node: Node): VmBody {
  const held = Object.entries(node.body).filter(([key, value]) => value !== undefined && !PROVIDER_ONLY.test(key));
  const body: VmBody = { ...state, ...Object.fromEntries(held), node_name: node.host };
  const [cloudInit] = body.initialization ?? [];
  const tags = storedTags(body);
  return {
    ...body,
    started: node.hardware ? (state.started === null ? null : true) : false,
    tags: !body.tags || sameItems(body.tags, tags, String) ? body.tags : tags,
    cdrom: body.cdrom?.filter((drive) => !cloudInit || drive.interface !== (cloudInit.interface ?? 'ide2')),
    hostpci: body.hostpci?.slice().sort((a, b) => a.device.localeCompare(b.device, 'en', { numeric: true })),
    smbios: body.smbios?.map((each) => ({ ...each, sku: null })),
    disk: body.disk?.map((disk) => ({
      ...disk,
      size: disk.size && (node.disks[disk.interface]?.sizeGiB ?? disk.size),
      file_format: disk.file_format && (/lvm|zfs/.test(disk.datastore_id ?? 'local-lvm') ? 'raw' : disk.file_format),
    })),
    initialization: body.initialization?.map((each) => ({
      ...each,
      dns: each.dns?.filter(({ domain, servers }) => domain || servers?.length),
      ip_config: withoutEmptyTail(each.ip_config ?? []),
    })),
  };
}
