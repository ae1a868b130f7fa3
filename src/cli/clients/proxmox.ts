// What recovery asks of Proxmox itself. Terraform's provider would wait for the agent of a guest that hangs.
import { clusterNames } from '../../contract/addresses';
import { CommandContext } from '../context';
import { blockAt } from '../edited-plan';
import { blocksOf, dig, numberOf, textOf } from '../system/json';
import { ProxmoxRequest } from '../live';
import { Cluster, Stack } from '../system/stack';

export interface Vm {
  readonly id: number;
  /** Empty while its host is offline. */
  readonly name: string;
  readonly host: string;
  /** `running`, `stopped`, or `unknown` while its host is offline. */
  readonly status: string;
  readonly tags: string[];
}

export class Proxmox {
  private readonly provider: string;

  public constructor(
    private readonly context: CommandContext,
    private readonly stack: Stack,
    { id, nodes }: Cluster,
  ) {
    this.provider = textOf(blockAt(stack.config, clusterNames(id).node(nodes[0]?.name ?? '').vm).provider) ?? 'proxmox';
  }

  public async vms(): Promise<Vm[]> {
    const guests = blocksOf(await this.ask('GET', '/cluster/resources?type=vm'));
    return guests
      .filter(({ type, template }) => type === 'qemu' && !template)
      .map(({ vmid, name, node, status, tags }) => ({
        id: numberOf(vmid) ?? 0,
        name: textOf(name) ?? '',
        host: textOf(node) ?? '',
        status: textOf(status) ?? 'unknown',
        tags: textOf(tags)?.split(';') ?? [],
      }));
  }

  /** What the guest agent reports on a NIC, IPv4 first. A VIP is the address that fills its prefix. */
  public async addressOf(vm: Vm, mac: string): Promise<string | undefined> {
    const links = blocksOf(dig(await this.ask('GET', `${pathOf(vm)}/agent/network-get-interfaces`), 'result'));
    const addresses = links
      .filter((link) => textOf(link['hardware-address'])?.toLowerCase() === mac)
      .flatMap((link) => blocksOf(link['ip-addresses']))
      .filter(({ prefix, 'ip-address-type': type }) => prefix !== (type === 'ipv6' ? 128 : 32))
      .flatMap((each) => textOf(each['ip-address']) ?? [])
      .filter((address) => !/^(169\.254\.|fe80:)/.test(address));
    return addresses.find((address) => !address.includes(':')) ?? addresses[0];
  }

  /** Pulls the plug. Proxmox deletes only the volumes that the VM owns, so kept disks and CSI volumes stay. */
  public async delete(vm: Vm): Promise<void> {
    if (vm.status !== 'stopped') await this.ask('POST', `${pathOf(vm)}/status/stop`);
    await this.ask('DELETE', `${pathOf(vm)}?purge=1`);
  }

  private ask(method: ProxmoxRequest['method'], path: string): Promise<unknown> {
    return this.context.live.proxmox({ config: this.stack.config, provider: this.provider }, { method, path });
  }
}

const pathOf = ({ host, id }: Vm): string => `/nodes/${host}/qemu/${id}`;
