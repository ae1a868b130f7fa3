// Pods and their disruption budgets. Each Node has a DaemonSet's pod and an app's, and those of the storage on it.
import { hostnameOf, isControlPlane, Node } from './state';
import { nodeCalled, servingCopies } from './storage';
import { cephIsClean } from './storage-api';
import { World } from './world';

interface Pod {
  name: string;
  namespace: string;
  node: string;
  owner: string;
  /** It has a budget of its own name, which allows no disruption. */
  held?: boolean;
}

/** Longhorn holds a node with a last replica, and Rook each further OSD while Ceph is not clean. */
function storagePods(world: World, node: string): Pod[] {
  const { longhorn, ceph } = world.state.storage ?? {};
  const pods: Pod[] = [];
  if (longhorn?.stores[node]) {
    const serving = longhorn.volumes.map((volume) => servingCopies(world, volume));
    const held = serving.some((copies) => copies.length > 0 && copies.every(({ hostname }) => hostname === node));
    pods.push({ name: `instance-manager-${node}`, namespace: 'longhorn-system', node, owner: 'InstanceManager', held });
  }
  if (ceph?.stores[node]) {
    const held = !cephIsClean(world, ceph);
    pods.push({ name: `rook-ceph-osd-${node}`, namespace: 'rook-ceph', node, owner: 'ReplicaSet', held });
  }
  return pods;
}

const MADE = /^\/(?:api\/v1|apis\/policy\/v1)\/namespaces\/default\/(pods|poddisruptionbudgets)(?:\/([^/]+))?$/;

/** Pods that someone has made through the API. A budget of the same name holds each. */
function barePods({ state: { objects = {} } }: World, node: string): Pod[] {
  return Object.entries(objects).flatMap(([key, object]) => {
    const name = /^pods\/(.*)/.exec(key)?.[1];
    const held = `poddisruptionbudgets/${name}` in objects;
    return name && object.nodeName === node ? { name, namespace: 'default', node, owner: '', held } : [];
  });
}

/** Makes a pod or a budget, or deletes a budget. Undefined for any other request. */
export function storePod(world: World, method: string, path: string, body: unknown) {
  const objects = (world.state.objects ??= {});
  const [, kind, name] = MADE.exec(path) ?? [];
  if (kind && method === 'POST') {
    const { metadata, spec } = body as { metadata: { name: string }; spec: Record<string, unknown> };
    objects[`${kind}/${metadata.name}`] = spec;
    return { status: 201, body };
  }
  if (kind !== 'poddisruptionbudgets' || method !== 'DELETE') return undefined;
  delete objects[`${kind}/${name}`];
  return { status: 200, body: {} };
}

function podsOn(world: World, node: string): Pod[] {
  const held = world.state.faults.disruptionBudget?.includes(nodeCalled(world, node)?.name ?? '');
  const evicted = world.state.nodeObjects?.[node]?.evicted ?? {};
  return [
    { name: `kube-proxy-${node}`, namespace: 'kube-system', node, owner: 'DaemonSet' },
    { name: `app-${node}`, namespace: 'default', node, owner: 'ReplicaSet', held },
    ...storagePods(world, node),
    ...barePods(world, node),
  ].filter(({ name }) => evicted[name] !== 'gone');
}

const allPods = (world: World) => Object.keys(world.state.nodeObjects ?? {}).flatMap((node) => podsOn(world, node));
const isEvicted = (world: World, { node, name }: Pod) => Boolean(world.state.nodeObjects?.[node]?.evicted?.[name]);

export const isDrained = (world: World, node: Node): boolean =>
  podsOn(world, hostnameOf(node)).every(({ owner }) => owner === 'DaemonSet');

export const isHeld = (world: World, node: Node): boolean =>
  podsOn(world, hostnameOf(node)).some((pod) => pod.held && !isEvicted(world, pod));

export const podLists = (world: World): Record<string, object[]> => ({
  '/api/v1/pods': allPods(world).map((pod) => ({
    metadata: {
      name: pod.name,
      namespace: pod.namespace,
      uid: pod.name,
      labels: { app: pod.name },
      ownerReferences: pod.owner ? [{ kind: pod.owner, controller: true }] : [],
      ...(isEvicted(world, pod) && { deletionTimestamp: '2027-01-01T00:00:00Z' }),
    },
    spec: { ...world.state.objects?.[`pods/${pod.name}`], nodeName: pod.node },
    status: { phase: 'Running' },
  })),
  '/apis/policy/v1/poddisruptionbudgets': allPods(world)
    // Longhorn's budgets allow nothing until their node is cordoned.
    .filter(({ held, owner }) => held || owner === 'InstanceManager')
    .map(({ name, namespace }) => ({
      metadata: { name, namespace },
      spec: { selector: { matchLabels: { app: name } } },
      status: { disruptionsAllowed: 0, currentHealthy: 1, desiredHealthy: 1, expectedPods: 1 },
    })),
});

/** A pod ends only while its kubelet runs. On a node that is not cordoned, its successor takes its place. */
async function terminate(world: World, pod: Pod): Promise<void> {
  const [object, node] = [world.state.nodeObjects?.[pod.node], nodeCalled(world, pod.node)];
  if (!object || isEvicted(world, pod)) return;
  const evicted = (object.evicted ??= {});
  evicted[pod.name] = 'terminating';
  await world.wait(node && isControlPlane(node) ? 'drainControlPlane' : 'drain');
  if (!node?.up.ready) return;
  if (!pod.owner) delete world.state.objects?.[`pods/${pod.name}`];
  if (node.cordonedBy) evicted[pod.name] = 'gone';
  else delete evicted[pod.name];
  if (isDrained(world, node)) world.record('drain-end', node);
}

/** An eviction or a deletion of a pod. Undefined for any other request. */
export function removePod(world: World, method: string, path: string) {
  const [, name, eviction] = /^\/api\/v1\/namespaces\/[^/]+\/pods\/([^/]+)(\/eviction)?$/.exec(path) ?? [];
  if (!name || method !== (eviction ? 'POST' : 'DELETE')) return undefined;
  const pod = allPods(world).find((each) => each.name === name);
  if (!pod) return { status: 404, body: { message: `pods "${name}" not found` } };
  if (eviction && pod.held && !isEvicted(world, pod)) {
    const message = `The disruption budget ${name} needs 1 healthy pods and has 1 currently`;
    return { status: 429, body: { details: { causes: [{ reason: 'DisruptionBudget', message }] } } };
  }
  world.background(terminate(world, pod));
  return { status: eviction ? 201 : 200, body: {} };
}
