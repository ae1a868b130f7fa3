// What Proxmox makes of a VM's settings: which it refuses, and how it reports the others.
import { Failure, isUnknown, same } from '../plugin/values';
import { Node } from '../world/state';
import { Disk, holdsFiles, IpConfig, sentAgent, VmBody } from '../world/vm-body';
import { World } from '../world/world';

const TAG = /^[a-z0-9_][a-z0-9_+.-]*$/i;
const DNS_NAME = /^[a-z0-9]([a-z0-9-]*[a-z0-9])?(\.[a-z0-9]([a-z0-9-]*[a-z0-9])?)*$/i;
/** Arguments that steer the provider, and that Proxmox therefore cannot report. */
const PROVIDER_ONLY = /^(id|vm_id|agent|clone|migrate|reboot.*|timeout_.*|.*_on_destroy)$/;

const CPU_FLAGS = `aes amd-no-ssb amd-ssbd hv-evmcs hv-tlbflush ibpb md-clear nested-virt pcid pdpe1gb spec-ctrl ssbd
  virt-ssbd`.split(/\s+/);

/** True if the stand-in plays a release of bpg/proxmox before `version`. */
export const isBefore = (world: World, version: string): boolean =>
  (world.options.proxmoxProvider ?? '0.123.0').localeCompare(version, 'en', { numeric: true }) < 0;

/** The provider's own list of CPU types. */
export function checkCpuType(world: World, { cpu }: VmBody): void {
  const type = cpu?.[0]?.type ?? '';
  if (isBefore(world, '0.118.1') && ['EPYC-Turin', 'GraniteRapids', 'EPYC-Milan-v2'].includes(type))
    throw new Failure(`expected type to be one of the known CPU types, got ${type}`);
}

export function checkSettings({ name, tags, vm_id: id, network_device: nics, memory, cpu }: VmBody): void {
  const refuse = (what: string) => {
    throw new Failure(`HTTP 400: parameter verification failed: ${what}`);
  };
  if (name && !DNS_NAME.test(name)) refuse(`name '${name}' is not a valid DNS name`);
  if (typeof id === 'number' && (id < 100 || id > 999_999_999)) refuse(`vmid ${id} is out of range`);
  for (const tag of tags ?? []) if (!TAG.test(tag)) refuse(`invalid characters in tag '${tag}'`);
  for (const { mac_address: mac } of nics ?? []) if (mac && parseInt(mac, 16) % 2) refuse(`${mac} is a multicast MAC`);
  for (const flag of cpu?.[0]?.flags ?? [])
    if (!CPU_FLAGS.includes(flag.slice(1))) refuse(`invalid CPU flag '${flag}'`);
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
  if (!old) return next;
  if (!wanted) return { ...next, initialization: [old] };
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

/** The provider reads a TPM with its default settings only if the state has one. */
const hasUsualTpm = ({ tpm_state: tpms }: VmBody) =>
  tpms?.every((tpm) => (tpm.datastore_id ?? 'local-lvm') === 'local-lvm' && (tpm.version ?? 'v2.0') === 'v2.0');

/** What an import makes of a VM: the provider's own defaults, no CD, and every disk, whoever attached it. */
export function importedSettings({ body, disks, vmId }: Node): VmBody {
  const own = Object.entries(body).map(([key, value]) => [key, PROVIDER_ONLY.test(key) ? null : value]);
  const others = Object.entries(disks).filter(([slot]) => body.disk?.every((disk) => disk.interface !== slot));
  return {
    ...(Object.fromEntries(own) as VmBody),
    ...{ id: String(vmId), vm_id: vmId, clone: [], cdrom: [], tpm_state: [] },
    agent: body.agent?.map((agent) => ({ ...agent, timeout: '15m', wait_for_ip: [] })),
    disk: [
      ...(body.disk ?? []),
      ...others.map(([slot, { sizeGiB }]) => ({ ...body.disk?.[0], interface: slot, size: sizeGiB })),
    ],
  };
}

/** A slot that was given a holder's volume may have one of the VM's own by now, as after a restore. */
function reportedPath({ disks, vmId, kind }: Node, { interface: slot, path_in_datastore: path }: Disk) {
  const isOwn = kind === 'vm' && path && disks[slot] && !disks[slot].held;
  return isOwn ? `vm-${vmId}-disk-${Object.keys(disks).indexOf(slot)}` : path;
}

/** A cloud-init drive is a qcow2 on file storage unless another format is asked for. Other storage refuses that one. */
export function storedCloudInit(body: VmBody): VmBody {
  const initialization = body.initialization?.map((drive) => {
    const isQcow2 = drive.file_format === 'qcow2';
    if (isQcow2 && !holdsFiles(drive.datastore_id)) throw new Failure("unsupported format 'qcow2'");
    return isQcow2 || (drive.file_format && !holdsFiles(drive.datastore_id)) ? { ...drive, file_format: null } : drive;
  });
  return { ...body, initialization };
}

/** The VM as a refresh finds it. Where that differs from what was sent, every plan shows a change. */
export function reportedSettings(state: VmBody, node: Node): VmBody {
  const held = Object.entries(node.body).filter(([key, value]) => value !== undefined && !PROVIDER_ONLY.test(key));
  const body: VmBody = { ...state, ...Object.fromEntries(held), node_name: node.host };
  // The provider reads a VM without tags as an empty list, and keeps none of the state's.
  if (!node.body.tags && state.tags) body.tags = [];
  const [cloudInit] = body.initialization ?? [];
  const tags = storedTags(body);
  // Only the slots that the state has are read, so no plan shows a disk that someone else attached.
  // A slot that the VM lacks, as after a refused edit, leaves a blank entry.
  const disks = (state.disk?.length ? state.disk : body.disk)?.map((disk) =>
    node.kind === 'vm' && !node.disks[disk.interface]
      ? { ...disk, interface: '' }
      : (body.disk?.find((each) => each.interface === disk.interface) ?? disk),
  );
  return {
    ...body,
    started: node.hardware ? (state.started === null ? null : true) : false,
    tags: !body.tags || sameItems(body.tags, tags, String) ? body.tags : tags,
    agent: state.agent?.map((agent) => ({ ...agent, ...sentAgent(node.body)?.[0] })),
    // Only the drive at the state's slot is read.
    cdrom: (state.cdrom?.length ? body.cdrom : [])?.filter(
      (drive) => !cloudInit || drive.interface !== (cloudInit.interface ?? 'ide2'),
    ),
    tpm_state: !state.tpm_state?.length && hasUsualTpm(body) ? [] : body.tpm_state,
    hostpci: body.hostpci?.slice().sort((a, b) => a.device.localeCompare(b.device, 'en', { numeric: true })),
    smbios: body.smbios?.map((each) => ({ ...each, sku: null })),
    disk: disks?.map((disk) => ({
      ...disk,
      size:
        disk.size && (node.disks[disk.interface]?.held?.listedGiB ?? node.disks[disk.interface]?.sizeGiB ?? disk.size),
      file_format: disk.file_format && (holdsFiles(disk.datastore_id) ? disk.file_format : 'raw'),
      path_in_datastore: reportedPath(node, disk),
      // Limits that are not set are not read.
      speed: disk.speed?.filter((limits) => Object.values(limits).some(Boolean)),
    })),
    initialization: body.initialization?.map((each) => ({
      ...each,
      // The provider takes the format from the name of the file.
      file_format: holdsFiles(each.datastore_id) ? (each.file_format ?? 'qcow2') : null,
      dns: each.dns?.filter(({ domain, servers }) => domain || servers?.length),
      ip_config: withoutEmptyTail(each.ip_config ?? []),
    })),
  };
}
