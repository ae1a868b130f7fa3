// The data in the cluster, whoever installed what holds it, and the user's own checks.
import * as v from 'valibot';
import { ExtraHealthCheck } from '../../model/health-check';
import { listPath } from '../../spec/health-checks';
import { Kubernetes, listOf } from '../clients/kubernetes';
import { dig } from '../system/json';
import { readCeph } from './ceph';
import { readLonghorn } from './longhorn';
import { podsToEvict } from './pods';
import { Volume } from './volumes';

export interface Storage {
  readonly volumes: Volume[];
  /** Why each of `extraHealthChecks` fails that does. */
  readonly failingChecks: string[];
  /** The Nodes that are Ready. */
  readonly ready: string[];
}

/** The labels by which Kubernetes, OpenEBS, TopoLVM and their like tie a volume to a node. */
const NODE_LABEL = /\/(hostname|node|nodename|nodeid)$/;

const Requirement = v.object({ key: v.string(), operator: v.string(), values: v.nullish(v.array(v.string()), []) });
const Term = v.object({
  matchExpressions: v.nullish(v.array(Requirement), []),
  matchFields: v.nullish(v.array(Requirement), []),
});
const Folder = v.optional(v.object({ path: v.string() }));

const PersistentVolume = v.pipe(
  v.object({
    metadata: v.object({ name: v.string() }),
    spec: v.object({
      persistentVolumeReclaimPolicy: v.optional(v.string()),
      claimRef: v.optional(v.object({ namespace: v.optional(v.string()), name: v.optional(v.string()) }), {}),
      csi: v.optional(v.object({ driver: v.string(), volumeAttributes: v.nullish(v.record(v.string(), v.string())) })),
      local: Folder,
      hostPath: Folder,
      nodeAffinity: v.optional(v.object({ required: v.optional(v.object({ nodeSelectorTerms: v.array(Term) })) })),
    }),
    status: v.object({ phase: v.optional(v.string()) }),
  }),
  v.transform(({ metadata, spec: { claimRef, csi, local, hostPath, nodeAffinity, ...spec }, status }) => ({
    name: metadata.name,
    isRetained: spec.persistentVolumeReclaimPolicy === 'Retain',
    isBound: status.phase === 'Bound',
    claim: `${claimRef.namespace}/${claimRef.name}`,
    driver: csi?.driver,
    cephCluster: csi?.volumeAttributes?.clusterID,
    path: (local ?? hostPath)?.path ?? '',
    nodes: (nodeAffinity?.required?.nodeSelectorTerms ?? [])
      .flatMap((term) => [...term.matchExpressions.filter(({ key }) => NODE_LABEL.test(key)), ...term.matchFields])
      .flatMap(({ operator, values }) => (operator === 'In' ? values : [])),
  })),
);

type PersistentVolume = v.InferOutput<typeof PersistentVolume>;

export const boundVolumes = async (kubernetes: Kubernetes): Promise<PersistentVolume[]> =>
  (await kubernetes.get('/api/v1/persistentvolumes', listOf(PersistentVolume))).filter(({ isBound }) => isBound);

/** On Talos only /var keeps what a pod writes. These parts of it belong to the node itself. */
const DATA_FOLDER = /^\/var\/(?!(run|log|lib\/(kubelet|containerd|cni|etcd))(\/|$))./;

/**
 * The folders of a node to which its pods write, directly or through a volume that names no node. What a DaemonSet
 * writes belongs to its node, and Longhorn and Ceph are judged by their copies.
 */
async function hostPathsOn(kubernetes: Kubernetes, node: string, bound: PersistentVolume[]) {
  const pods = (await podsToEvict(kubernetes, node)).filter(({ servesStorage }) => !servesStorage);
  return pods.flatMap(({ namespace, name, writes }) =>
    writes.flatMap(({ hostPath, persistentVolumeClaim }) => {
      const claim = `${namespace}/${persistentVolumeClaim?.claimName}`;
      const path = hostPath?.path ?? bound.find((it) => it.claim === claim && it.nodes.length === 0)?.path ?? '';
      return DATA_FOLDER.test(path)
        ? { claim: hostPath ? `${path} of ${namespace}/${name}` : claim, path, nodes: [node] }
        : [];
    }),
  );
}

/** In a list, such as `conditions`, a key picks the entry of that type. */
const fieldOf = (object: unknown, field: string): unknown =>
  field
    .split('.')
    .reduce(
      (inner, key) => (Array.isArray(inner) ? inner.find((it) => dig(it, 'type') === key) : dig(inner, key)),
      object,
    );

async function failuresOf(kubernetes: Kubernetes, check: ExtraHealthCheck): Promise<string[]> {
  const { resource, field, values } = check;
  const objects = (await kubernetes.find(listPath(check), listOf(v.unknown()))) ?? [];
  if (objects.length === 0) return [`extraHealthChecks finds nothing at ${listPath(check)}`];
  return objects.flatMap((object) => {
    const value = fieldOf(object, field);
    const found = typeof value === 'object' || value === undefined ? undefined : String(value);
    if (found !== undefined && values.includes(found)) return [];
    const name = ['namespace', 'name'].flatMap((key) => dig(object, 'metadata', key) ?? []).join('/');
    return `${field} of ${resource} ${name} is ${found ?? 'not set'}, not ${values.join(' or ')}`;
  });
}

interface Leaving {
  /** Nodes that have been drained for good. Nothing counts on them, though Kubernetes still lists them. */
  readonly gone?: string[];
  /** Nodes whose disks are to go. Only their pods are searched for host paths, since a list of all pods is large. */
  readonly going?: string[];
}

export async function readStorage(
  kubernetes: Kubernetes,
  checks: readonly ExtraHealthCheck[],
  { gone = [], going = [] }: Leaving = {},
): Promise<Storage> {
  const nodes = (await kubernetes.nodes()).filter(({ name }) => !gone.includes(name));
  const ready = nodes.filter(({ isReady }) => isReady).map(({ name }) => name);
  const bound = await boundVolumes(kubernetes);
  const pinned = bound.filter(({ nodes: own, driver }) => own.length > 0 && driver !== 'driver.longhorn.io');
  const hostPaths = await Promise.all(going.map((node) => hostPathsOn(kubernetes, node, bound)));
  const local = [...pinned, ...hostPaths.flat()].map(({ claim, path, nodes: own }): Volume => {
    const copies = own.map((node) => ({ node, path, isUp: ready.includes(node) }));
    return { kind: 'local', claims: [claim], copies, needs: 1, targets: [] };
  });
  const claimsIn = (namespace: string) => bound.filter((it) => it.cephCluster === namespace).map(({ claim }) => claim);
  const [longhorn, ceph, failures] = await Promise.all([
    readLonghorn(kubernetes, nodes),
    readCeph(kubernetes, claimsIn),
    Promise.all(checks.map((check) => failuresOf(kubernetes, check))),
  ]);
  return { volumes: [...longhorn, ...ceph, ...local], failingChecks: failures.flat(), ready };
}
