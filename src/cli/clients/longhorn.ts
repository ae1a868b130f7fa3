// Longhorn's objects, as far as a rollout needs them.
import * as v from 'valibot';
import { Kubernetes, listOf } from './kubernetes';

const API = '/apis/longhorn.io/v1beta2';

const text = v.optional(v.string(), '');
const flag = v.optional(v.boolean(), false);
const Metadata = v.object({
  name: v.string(),
  namespace: v.string(),
  deletionTimestamp: v.optional(v.string()),
  annotations: v.optional(v.record(v.string(), v.string()), {}),
});

const Volume = v.object({
  metadata: Metadata,
  spec: v.object({ numberOfReplicas: v.number(), dataLocality: text }),
  status: v.optional(
    v.object({ state: text, kubernetesStatus: v.optional(v.object({ namespace: text, pvcName: text }), {}) }),
    {},
  ),
});
export type LonghornVolume = v.InferOutput<typeof Volume>;

const Replica = v.object({
  metadata: Metadata,
  spec: v.object({
    volumeName: text,
    nodeID: text,
    diskID: text,
    diskPath: text,
    active: flag,
    healthyAt: text,
    failedAt: text,
  }),
});
export type Replica = v.InferOutput<typeof Replica>;

/** A disk is given back to Longhorn as it was, so it keeps the fields that are not named here. */
export const DiskSpec = v.looseObject({ path: v.string(), allowScheduling: flag });

const DiskStatus = v.pipe(
  v.object({
    diskUUID: text,
    conditions: v.nullish(v.array(v.object({ type: v.string(), status: v.string(), reason: text })), []),
  }),
  v.transform(({ diskUUID, conditions }) => {
    const ready = conditions.find(({ type }) => type === 'Ready');
    return { id: diskUUID, isReady: ready?.status === 'True', isReplaced: ready?.reason === 'DiskFilesystemChanged' };
  }),
);

const Node = v.object({
  metadata: Metadata,
  spec: v.object({
    allowScheduling: flag,
    evictionRequested: flag,
    disks: v.nullish(v.record(v.string(), DiskSpec), {}),
  }),
  status: v.optional(v.object({ diskStatus: v.nullish(v.record(v.string(), DiskStatus), {}) }), {}),
});
export type LonghornNode = v.InferOutput<typeof Node>;

const pathOf = (kind: string, { metadata }: LonghornNode | Replica): string =>
  `${API}/namespaces/${metadata.namespace}/${kind}/${metadata.name}`;

export class Longhorn {
  public constructor(private readonly kubernetes: Kubernetes) {}

  /** None if Longhorn is not installed. */
  public async nodes(): Promise<LonghornNode[]> {
    return (await this.kubernetes.find(`${API}/nodes`, listOf(Node))) ?? [];
  }

  public volumes(): Promise<LonghornVolume[]> {
    return this.kubernetes.get(`${API}/volumes`, listOf(Volume));
  }

  public replicas(): Promise<Replica[]> {
    return this.kubernetes.get(`${API}/replicas`, listOf(Replica));
  }

  public async patch(node: LonghornNode, body: unknown): Promise<void> {
    const contentType = 'application/merge-patch+json';
    await this.kubernetes.change({ method: 'PATCH', path: pathOf('nodes', node), body, contentType });
  }

  public async delete(replica: Replica): Promise<void> {
    await this.kubernetes.change({ method: 'DELETE', path: pathOf('replicas', replica) });
  }
}
