import { clusterNames } from '../../contract/addresses';
import { Wanted, WantedNode } from '../../contract/metadata';
import { itemsOf, Mapping } from '../../util/data';
import { blockOf, blocksOf, dig, numberOf, objectOf, textOf } from '../system/json';
import { Stack } from '../system/stack';
import { blockAt } from '../system/stack-edits';

// What a stack asks of Proxmox. It is read from the resources, so that overrides count.
// A value that only Terraform can work out is undefined.

interface DiskNeeds {
  /** As in a VM's config on Proxmox, such as `scsi0`. */
  readonly slot: string;
  readonly datastore?: string;
  readonly sizeGiB?: number;
}

export interface NicNeeds {
  readonly bridge?: string;
  readonly vlanId?: number;
  readonly mtu?: number;
}

export interface CsiNeeds {
  readonly ownerVmId: number;
  readonly tokenId?: string;
  readonly datastores: string[];
}

export interface VmNeeds {
  readonly provider: string;
  readonly prefix: string;
  /** The Proxmox CSI plugin of its cluster. */
  readonly csi?: CsiNeeds;
  readonly sockets: number;
  readonly node: WantedNode;
  readonly tags: unknown[];
  readonly cpuType?: string;
  readonly pool?: string;
  readonly disksOn: (host: string) => DiskNeeds[];
  readonly nicsOn: (host: string) => NicNeeds[];
  readonly mappings: { readonly kind: 'pci' | 'usb'; readonly id?: string }[];
  readonly template?: { readonly vmId: number; readonly host?: string };
  readonly readsAgent: boolean;
  readonly startupOrder: boolean;
  /** It has a static address, and neither its cloud-init drive nor its config names a name server. */
  readonly inheritsNameServers: boolean;
}

interface DownloadNeeds {
  readonly provider: string;
  readonly host?: string;
  readonly datastore?: string;
  readonly content: string;
}

export interface Needs {
  /** Where Terraform runs. */
  readonly folder: string;
  readonly clusters: Wanted[];
  readonly vms: VmNeeds[];
  readonly downloads: DownloadNeeds[];
  /** Names of the pools, bridges and mappings that the stack itself creates. */
  readonly created: Set<string>;
}

const knownText = (value: unknown): string | undefined => (textOf(value)?.includes('${') ? undefined : textOf(value));

const providerOf = (body: Mapping): string => textOf(body.provider) ?? 'proxmox';

export function needsOf({ config, clusters, folder }: Stack): Needs {
  const bodies = (type: string) => Object.entries(objectOf(dig(config, 'resource', type)));
  const bodyAt = (address: string) => blockAt(config, address);
  // A long patch stands in a local.
  const statesNameServers = ({ config_patches: patches }: Mapping) =>
    itemsOf(patches).some((patch) => {
      const local = /\$\{local\.([\w-]+)\}$/.exec(String(patch))?.[1];
      return /nameservers"?:/.test(String(local ? dig(config, 'locals', local) : patch));
    });
  const vms = clusters.flatMap(({ id, prefix, nodes }) => {
    const names = clusterNames(id);
    const csi = csiNeeds(bodyAt(`helm_release.${names.addon('proxmox-csi')}`));
    return nodes.map((node) => {
      const own = names.node(node.name);
      const { ip_config: addresses, dns } = blockOf(bodyAt(own.vm).initialization);
      const inheritsNameServers = Boolean(addresses) && !dns && !statesNameServers(bodyAt(own.config));
      return { ...vmNeeds(prefix, node, bodyAt(own.vm)), csi, inheritsNameServers };
    });
  });
  const downloads = bodies('proxmox_download_file')
    .filter(([name]) => clusters.some(({ id }) => name.startsWith(clusterNames(id).part(''))))
    .map(([, body]) => objectOf(body))
    .map((body) => ({
      provider: providerOf(body),
      host: knownText(body.node_name),
      datastore: knownText(body.datastore_id),
      content: knownText(body.content_type) ?? 'iso',
    }));
  const created = Object.keys(objectOf(config.resource))
    .filter((type) => /^proxmox_.*(_pool|_bridge|_vnet|_mapping_(pci|usb))$/.test(type))
    .flatMap(bodies)
    .flatMap(([, body]) => ['pool_id', 'name', 'id'].flatMap((key) => knownText(dig(body, key)) ?? []));
  return { folder, clusters, vms, downloads, created: new Set(created) };
}

/** `ProxmoxCsi` writes its values first, as JSON in which Terraform fills in the tokens. */
function csiNeeds({ values }: Mapping): CsiNeeds | undefined {
  const text = textOf([values].flat()[0]) ?? '';
  const literals = (key: string) =>
    [...text.matchAll(new RegExp(`"${key}": ?"?([^"$,}]+)["},]`, 'g'))].map(([, it = '']) => it);
  const [ownerVmId] = literals('controllerVmID');
  if (ownerVmId === undefined) return undefined;
  return { ownerVmId: Number(ownerVmId), tokenId: literals('token_id')[0], datastores: literals('storage') };
}

function vmNeeds(prefix: string, node: WantedNode, body: Mapping): Omit<VmNeeds, 'inheritsNameServers'> {
  const system = blockOf(body.disk);
  const extras = { efidisk0: body.efi_disk, tpmstate0: body.tpm_state, cloudinit: body.initialization };
  const disks = [
    ...blocksOf(body.disk).map((disk) => ({ slot: String(disk.interface), disk, size: numberOf(disk.size) })),
    ...Object.entries(extras).flatMap(([slot, block]) => blocksOf(block).map((disk) => ({ slot, disk, size: 0 }))),
  ];
  const clone = blockOf(body.clone);
  const templateId = numberOf(clone.vm_id);

  return {
    provider: providerOf(body),
    prefix,
    sockets: numberOf(blockOf(body.cpu).sockets) ?? 1,
    node,
    tags: [body.tags].flat(),
    cpuType: knownText(blockOf(body.cpu).type),
    pool: knownText(body.pool_id),
    // Where the node's own datastore or bridge differs by host, the body has an expression and the summary the values.
    disksOn: (host) =>
      disks.map(({ slot, disk, size }) => ({
        slot,
        sizeGiB: size,
        datastore:
          knownText(disk.datastore_id) ??
          (disk.datastore_id === system.datastore_id ? knownText(node.datastores[host]) : undefined),
      })),
    nicsOn: (host) =>
      blocksOf(body.network_device).map((nic, i) => ({
        bridge: knownText(nic.bridge) ?? (i === 0 ? knownText(node.bridges[host]) : undefined),
        vlanId: numberOf(nic.vlan_id) || undefined,
        mtu: numberOf(nic.mtu),
      })),
    mappings: (['pci', 'usb'] as const).flatMap((kind) =>
      blocksOf(kind === 'pci' ? body.hostpci : body.usb).map((device) => ({ kind, id: knownText(device.mapping) })),
    ),
    template: templateId === undefined ? undefined : { vmId: templateId, host: knownText(clone.node_name) },
    readsAgent: blockOf(blockOf(body.agent).wait_for_ip).disabled !== true,
    startupOrder: body.startup !== undefined,
  };
}
