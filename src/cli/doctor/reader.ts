// What `doctor` and `init` read from Proxmox. Many nodes share a datastore or a bridge, so each path is asked once.
import * as v from 'valibot';
import { Mapping } from '../../util/data';
import { Flag, Guest, hostPath, listIn, Numeric, Proxmox } from '../clients/proxmox';
import { ApiError } from '../clients/proxmox-api';
import { parseAs, Schema } from '../system/json';
import { Values } from '../system/state';

/** The sizes need Sys.Audit. */
const Host = v.object({
  node: v.string(),
  status: v.optional(v.string(), 'unknown'),
  maxcpu: v.optional(Numeric),
  maxmem: v.optional(Numeric),
  mem: v.optional(Numeric),
});
/** `isStale`: it answers, though Proxmox has no statistics of it and calls its status unknown. */
export type Host = v.InferOutput<typeof Host> & { readonly isStale?: boolean };

const Store = v.object({
  storage: v.string(),
  type: v.string(),
  content: listIn(','),
  enabled: v.optional(Numeric),
  active: Flag,
  shared: Flag,
  avail: v.optional(Numeric, 0),
});
export type Store = v.InferOutput<typeof Store>;

const Bridge = v.object({
  iface: v.string(),
  type: v.string(),
  active: Flag,
  mtu: v.optional(Numeric),
  /** Of a VNet. The three below are of a Linux bridge. */
  vlanaware: Flag,
  bridge_vlan_aware: Flag,
  bridge_ports: v.optional(v.string()),
  bridge_vids: v.optional(v.pipe(v.union([v.string(), v.number()]), v.transform(String))),
});
export type Bridge = v.InferOutput<typeof Bridge>;

export class Reader {
  public readonly get: Proxmox['get'];

  public constructor(proxmox: Proxmox) {
    this.get = proxmox.askingOnce().get;
  }

  /** Nothing, if Proxmox answers with an error. */
  public tryGet<T>(path: string, schema: Schema<T>): Promise<T | undefined> {
    return this.get(path, schema).catch((error: unknown) => {
      if (error instanceof ApiError) return undefined;
      throw error;
    });
  }

  public object(path: string): Promise<Mapping> {
    return this.get(path, Values);
  }

  public list(path: string): Promise<Mapping[]> {
    return this.get(path, v.array(Values));
  }

  public async resources(): Promise<{ hosts: Host[]; guests: Guest[] }> {
    const all = await this.list('/cluster/resources');
    const those = <T>(schema: Schema<T>, ...types: unknown[]) =>
      all
        .filter(({ type }) => types.includes(type))
        .map((each) => parseAs(schema, each, "Proxmox's list of resources"));
    const hosts = await Promise.all(those(Host, 'node').map((host) => this.askIfUnknown(host)));
    return { hosts, guests: those(Guest, 'qemu', 'lxc') };
  }

  private async askIfUnknown(host: Host): Promise<Host> {
    const answers = host.status === 'unknown' && (await this.tryGet(`${hostPath(host.node)}/storage`, v.unknown()));
    return answers ? { ...host, status: 'online', isStale: true } : host;
  }

  public stores(host: string): Promise<Store[]> {
    return this.get(`${hostPath(host)}/storage`, v.array(Store));
  }

  public bridges(host: string): Promise<Bridge[]> {
    return this.get(`${hostPath(host)}/network?type=any_bridge`, v.array(Bridge));
  }
}
