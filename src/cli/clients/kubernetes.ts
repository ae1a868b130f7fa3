import { isIPv6 } from 'node:net';
import * as v from 'valibot';
import { API_PORT } from '../../model/defaults';
import { CommandError } from '../context';
import { KubernetesLogin, KubernetesRequest, KubernetesResponse, Live } from '../live';
import { dig, parseAs, Schema, textOf } from '../system/json';

export const NODES = '/api/v1/nodes';

export const listOf = <T>(item: Schema<T>): Schema<T[]> =>
  v.pipe(
    v.object({ items: v.nullish(v.array(item), []) }),
    v.transform(({ items }) => items),
  );

const Taint = v.object({ key: v.string(), value: v.optional(v.string()), effect: v.string() });
export type Taint = v.InferOutput<typeof Taint>;

const NodeObject = v.pipe(
  v.object({
    metadata: v.object({
      name: v.string(),
      resourceVersion: v.optional(v.string()),
      annotations: v.optional(v.record(v.string(), v.string()), {}),
    }),
    spec: v.optional(
      v.object({
        unschedulable: v.optional(v.boolean(), false),
        // A patch sends the whole list back, so a taint keeps the fields that are not named here.
        taints: v.nullish(v.array(v.looseObject(Taint.entries)), []),
      }),
      {},
    ),
    status: v.object({
      conditions: v.optional(v.array(v.object({ type: v.string(), status: v.string() })), []),
      addresses: v.optional(v.array(v.object({ address: v.string() })), []),
      nodeInfo: v.optional(
        v.object({
          kubeletVersion: v.optional(v.string()),
          osImage: v.optional(v.string(), ''),
          bootID: v.optional(v.string()),
          systemUUID: v.optional(v.string()),
        }),
        {},
      ),
    }),
  }),
  v.transform(({ metadata, spec, status }) => ({
    ...metadata,
    isCordoned: spec.unschedulable,
    taints: spec.taints as Taint[],
    isReady: status.conditions.some((each) => each.type === 'Ready' && each.status === 'True'),
    addresses: status.addresses.map(({ address }) => address),
    kubeletVersion: status.nodeInfo.kubeletVersion,
    talosVersion: /^Talos \((.*)\)$/.exec(status.nodeInfo.osImage)?.[1],
    bootId: status.nodeInfo.bootID,
    systemUuid: status.nodeInfo.systemUUID,
  })),
);
export type NodeObject = v.InferOutput<typeof NodeObject>;

/** The control planes' addresses, and the admin's certificates as PEM. */
export interface KubernetesAccess extends Omit<KubernetesLogin, 'server'> {
  readonly addresses: string[];
}

/** Goes to the control planes themselves, in turn, since the endpoint may be a name or a VIP that is down. */
export class Kubernetes {
  private lastAnswered?: string;

  /** @param access throws a `CommandError` while there is no API to ask */
  public constructor(
    private readonly live: Pick<Live, 'kubernetes'>,
    private readonly access: () => KubernetesAccess,
  ) {}

  /** Throws if no control plane answers. One whose etcd is cut off fails each request, so the others are asked too. */
  public async send(request: KubernetesRequest): Promise<KubernetesResponse> {
    const { addresses, ...tls } = this.access();
    let failure = new CommandError('no control plane has an address');
    let serverError: KubernetesResponse | undefined;
    for (const address of new Set([...addresses.filter((each) => each === this.lastAnswered), ...addresses])) {
      const server = `https://${isIPv6(address) ? `[${address}]` : address}:${API_PORT}`;
      try {
        const response = await this.live.kubernetes({ server, ...tls }, request);
        if (response.status < 500) {
          this.lastAnswered = address;
          return response;
        }
        serverError ??= response;
      } catch (error) {
        if (!(error instanceof CommandError)) throw error;
        failure = error;
      }
    }
    if (serverError) return serverError;
    throw failure;
  }

  /** A request that must pass. */
  public async change(request: KubernetesRequest): Promise<unknown> {
    return bodyOf(request, await this.send(request));
  }

  public async get<T>(path: string, schema: Schema<T>): Promise<T> {
    return parseAs(schema, await this.change({ path }), `Kubernetes's answer for ${path}`);
  }

  /** Undefined if there is no such object, or no such kind. */
  public async find<T>(path: string, schema: Schema<T>): Promise<T | undefined> {
    const response = await this.send({ path });
    if (response.status === 404) return undefined;
    return parseAs(schema, bodyOf({ path }, response), `Kubernetes's answer for ${path}`);
  }

  public nodes(): Promise<NodeObject[]> {
    return this.get(NODES, listOf(NodeObject));
  }

  public node(name: string): Promise<NodeObject | undefined> {
    return this.find(`${NODES}/${name}`, NodeObject);
  }

  public async patchNode(name: string, body: unknown): Promise<void> {
    await this.change({ method: 'PATCH', path: `${NODES}/${name}`, body, contentType: 'application/merge-patch+json' });
  }
}

function bodyOf({ path }: KubernetesRequest, { status, body }: KubernetesResponse): unknown {
  if (status < 300) return body;
  throw new CommandError(`Kubernetes answered ${status}: ${textOf(dig(body, 'message')) ?? path}`);
}
