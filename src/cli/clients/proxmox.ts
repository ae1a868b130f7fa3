import * as v from 'valibot';
import { clusterNames } from '../../contract/addresses';
import { Wanted } from '../../contract/metadata';
import { cached, Mapping } from '../../util/data';
import { CommandContext } from '../context';
import { ProxmoxLogin, ProxmoxRequest } from '../live';
import { parseAs, Schema, textOf } from '../system/json';
import { blockAt } from '../system/stack-edits';

/** Proxmox writes some numbers as text, and each boolean as a number. */
export const Numeric: Schema<number> = v.union([v.number(), v.pipe(v.string(), v.decimal(), v.transform(Number))]);
export const Flag: Schema<boolean> = v.pipe(
  v.optional(v.union([v.boolean(), Numeric]), 0),
  v.transform((value) => Boolean(value)),
);

export const listIn = (separator: string): Schema<string[]> =>
  v.pipe(
    v.optional(v.string(), ''),
    v.transform((text) => text.split(separator).filter(Boolean)),
  );

/** A VM, a template or a container. */
export const Guest = v.pipe(
  v.object({
    vmid: Numeric,
    type: v.string(),
    /** Empty while its host is offline. */
    name: v.optional(v.string(), ''),
    node: v.string(),
    /** `running`, `stopped`, or `unknown` while its host is offline. */
    status: v.optional(v.string(), 'unknown'),
    tags: listIn(';'),
    template: Flag,
    pool: v.optional(v.string()),
    lock: v.optional(v.string()),
    hastate: v.optional(v.string()),
    maxmem: v.optional(Numeric, 0),
  }),
  v.transform(({ vmid, node, ...rest }) => ({ id: vmid, host: node, ...rest })),
);
export type Guest = v.InferOutput<typeof Guest>;

const Address = v.object({ 'ip-address': v.string(), 'ip-address-type': v.string(), prefix: Numeric });
const Link = v.object({
  'hardware-address': v.optional(v.string(), ''),
  'ip-addresses': v.optional(v.array(Address), []),
});

export const hostPath = (host: string): string => `/nodes/${encodeURIComponent(host)}`;

export const vmPath = ({ host, id }: Pick<Guest, 'host' | 'id'>): string => `${hostPath(host)}/qemu/${id}`;

/** Which of the stack's Proxmox providers a cluster's VMs use: `proxmox[.alias]`. */
export const providerOf = (config: Mapping, { id, nodes }: Wanted): string =>
  textOf(blockAt(config, clusterNames(id).node(nodes[0]?.name ?? '').vm).provider) ?? 'proxmox';

/** Proxmox itself, logged in to as the provider would. The provider waits for the agent of a guest that hangs. */
export class Proxmox {
  private readonly login: ProxmoxLogin;

  public constructor(
    private readonly context: Pick<CommandContext, 'live' | 'env'>,
    config: Mapping = {},
    provider = 'proxmox',
  ) {
    this.login = { config, provider, env: context.env };
  }

  public async get<T>(path: string, schema: Schema<T>): Promise<T> {
    return parseAs(schema, await this.send('GET', path), `Proxmox's answer for ${path}`);
  }

  /** For one look at many VMs, which share most answers: it asks each path once. */
  public askingOnce(): Pick<Proxmox, 'get'> {
    const answers = new Map<string, Promise<unknown>>();
    const ask = (path: string) => cached(answers, path, () => this.send('GET', path));
    return { get: async (path, schema) => parseAs(schema, await ask(path), `Proxmox's answer for ${path}`) };
  }

  /** Anything but a read waits for its task. */
  public send(method: ProxmoxRequest['method'], path: string): Promise<unknown> {
    return this.context.live.proxmox(this.login, { method, path });
  }

  /** Those that the login may see. */
  public guests(): Promise<Guest[]> {
    return this.get('/cluster/resources?type=vm', v.array(Guest));
  }

  /** What the guest agent reports on a NIC, IPv4 first. A VIP is the address that fills its prefix. */
  public async addressOf(vm: Guest, mac: string): Promise<string | undefined> {
    const { result } = await this.get(
      `${vmPath(vm)}/agent/network-get-interfaces`,
      v.object({ result: v.array(Link) }),
    );
    const addresses = result
      .filter((link) => link['hardware-address'].toLowerCase() === mac)
      .flatMap((link) => link['ip-addresses'])
      .filter(({ prefix, 'ip-address-type': type }) => prefix !== (type === 'ipv6' ? 128 : 32))
      .map((each) => each['ip-address'])
      .filter((address) => !/^(169\.254\.|fe80:)/.test(address));
    return addresses.find((address) => !address.includes(':')) ?? addresses[0];
  }

  public async statusOf(vm: Guest): Promise<string> {
    return (await this.get(`${vmPath(vm)}/status/current`, v.object({ status: v.string() }))).status;
  }
}
