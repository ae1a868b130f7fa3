// The pods that a drain has to move, and the disruption budgets that would not let it.
import * as v from 'valibot';
import { Kubernetes, listOf } from '../clients/kubernetes';

const PodVolume = v.object({
  name: v.string(),
  hostPath: v.optional(v.object({ path: v.string() })),
  persistentVolumeClaim: v.optional(v.object({ claimName: v.string() })),
});
const Container = v.object({
  volumeMounts: v.optional(v.array(v.object({ name: v.string(), readOnly: v.optional(v.boolean()) })), []),
});
const Spec = v.object({
  nodeName: v.optional(v.string(), ''),
  volumes: v.optional(v.array(PodVolume), []),
  containers: v.optional(v.array(Container), []),
});

function writtenVolumes({ volumes, containers }: v.InferOutput<typeof Spec>) {
  const mounts = containers.flatMap(({ volumeMounts }) => volumeMounts).filter(({ readOnly }) => !readOnly);
  return volumes.filter(({ name }) => mounts.some((mount) => mount.name === name));
}

const Pod = v.pipe(
  v.object({
    metadata: v.object({
      name: v.string(),
      namespace: v.string(),
      uid: v.string(),
      deletionTimestamp: v.optional(v.string()),
      labels: v.optional(v.record(v.string(), v.string()), {}),
      annotations: v.optional(v.record(v.string(), v.string()), {}),
      ownerReferences: v.optional(v.array(v.object({ kind: v.string(), controller: v.optional(v.boolean()) })), []),
    }),
    spec: Spec,
    status: v.object({ phase: v.optional(v.string()) }),
  }),
  v.transform(({ metadata, spec, status }) => ({
    name: metadata.name,
    namespace: metadata.namespace,
    uid: metadata.uid,
    node: spec.nodeName,
    /** The kind of its controller. */
    owner: metadata.ownerReferences.find(({ controller }) => controller)?.kind,
    writes: writtenVolumes(spec),
    /** Longhorn or Rook made it. */
    servesStorage: ['longhorn.io/managed-by', 'rook_cluster'].some((label) => label in metadata.labels),
    isStatic: 'kubernetes.io/config.mirror' in metadata.annotations,
    isFinished: status.phase === 'Succeeded' || status.phase === 'Failed',
    isTerminating: metadata.deletionTimestamp !== undefined,
  })),
);
export type Pod = v.InferOutput<typeof Pod>;

async function movablePods(kubernetes: Kubernetes, path: string): Promise<Pod[]> {
  const pods = await kubernetes.get(path, listOf(Pod));
  return pods.filter(({ owner, isStatic, isFinished }) => owner !== 'DaemonSet' && !isStatic && !isFinished);
}

export const podsToEvict = (kubernetes: Kubernetes, node: string): Promise<Pod[]> =>
  movablePods(kubernetes, `/api/v1/pods?${new URLSearchParams({ fieldSelector: `spec.nodeName=${node}` })}`);

const Selector = v.object({
  matchLabels: v.optional(v.record(v.string(), v.string()), {}),
  matchExpressions: v.optional(
    v.array(v.object({ key: v.string(), operator: v.string(), values: v.optional(v.array(v.string()), []) })),
    [],
  ),
});

const Budget = v.object({
  metadata: v.object({ name: v.string(), namespace: v.string() }),
  spec: v.object({ selector: v.optional(Selector) }),
  status: v.object({ disruptionsAllowed: v.number(), currentHealthy: v.number(), expectedPods: v.number() }),
});

function selectorText({ matchLabels, matchExpressions }: v.InferOutput<typeof Selector>): string {
  const expressions = matchExpressions.map(({ key, operator, values }) => {
    if (operator === 'Exists') return key;
    return operator === 'DoesNotExist' ? `!${key}` : `${key} ${operator.toLowerCase()} (${values.join()})`;
  });
  return [...Object.entries(matchLabels).map((pair) => pair.join('=')), ...expressions].join();
}

/** A pod whose budget allows no disruption now. */
export interface HeldPod extends Pod {
  readonly budget: string;
  /** How many of the budget's pods are not healthy. With none, no wait will change its answer. */
  readonly unhealthy: number;
}

export async function readHeldPods(kubernetes: Kubernetes): Promise<HeldPod[]> {
  const held: HeldPod[] = [];
  for (const { metadata, spec, status } of await kubernetes.get(
    '/apis/policy/v1/poddisruptionbudgets',
    listOf(Budget),
  )) {
    if (status.disruptionsAllowed > 0 || !spec.selector) continue;
    const query = new URLSearchParams({ labelSelector: selectorText(spec.selector) });
    const pods = await movablePods(kubernetes, `/api/v1/namespaces/${metadata.namespace}/pods?${query}`);
    const unhealthy = status.expectedPods - status.currentHealthy;
    held.push(...pods.map((pod) => ({ ...pod, budget: metadata.name, unhealthy })));
  }
  return held;
}
