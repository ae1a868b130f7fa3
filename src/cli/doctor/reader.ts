// What `doctor` and `init` read from Proxmox. Many nodes share a datastore or a bridge, so each path is asked once.
import * as v from 'valibot';
import { cached, Mapping } from '../../util/data';
import { Flag, Guest, hostPath, listIn, Numeric, Proxmox } from '../clients/proxmox';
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
export type Host = v.InferOutput<typeof Host>;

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

const Bridge = v.object({ iface: v.string(), type: v.string(), active: Flag, mtu: v.optional(Numeric) });
export type Bridge = v.InferOutput<typeof Bridge>;

export class Reader {
  private readonly answers = new Map<string, Promise<unknown>>();

  public constructor(private readonly proxmox: Proxmox) {}

  public async get<T>(path: string, schema: Schema<T>): Promise<T> {
    const answer = await cached(this.answers, path, () => this.proxmox.send('GET', path));
    return parseAs(schema, answer, `Proxmox's answer for ${path}`);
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
    return { hosts: those(Host, 'node'), guests: those(Guest, 'qemu', 'lxc') };
  }

  public stores(host: string): Promise<Store[]> {
    return this.get(`${hostPath(host)}/storage`, v.array(Store));
  }

  public bridges(host: string): Promise<Bridge[]> {
    return this.get(`${hostPath(host)}/network?type=any_bridge`, v.array(Bridge));
  }
}
