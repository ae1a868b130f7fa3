// The objects through which Kubernetes shows storage, with the fields of Longhorn's v1beta2 and Rook's v1.
import { CEPH_CHECK_SECONDS, isUp, nodeCalled, placeOf, servingCopies, StorageSystem, Store } from './storage';
import { World } from './world';

const LONGHORN = 'longhorn-system';
const ROOK = 'rook-ceph';

const timeOf = (seconds: number) => new Date(Date.UTC(2027, 0, 1, 0, 0, seconds)).toISOString().replace('.000', '');
const claimOf = (volume: string) => ({ namespace: 'default', name: `data-${volume}` });

function persistentVolumes({ state: { storage = {} } }: World) {
  return Object.entries(storage).flatMap(([kind, { volumes, stores }]) =>
    volumes.map(({ name, copies: [{ hostname = '' } = {}] }) => {
      const here = { matchExpressions: [{ key: 'kubernetes.io/hostname', operator: 'In', values: [hostname] }] };
      const source = {
        longhorn: { csi: { driver: 'driver.longhorn.io', volumeHandle: name } },
        ceph: { csi: { driver: `${ROOK}.rbd.csi.ceph.com`, volumeAttributes: { clusterID: ROOK, pool: 'blocks' } } },
        local: {
          local: { path: `${stores[hostname]?.path}/${name}` },
          nodeAffinity: { required: { nodeSelectorTerms: [here] } },
        },
      }[kind];
      return { metadata: { name }, spec: { claimRef: claimOf(name), ...source }, status: { phase: 'Bound' } };
    }),
  );
}

/** A claim belongs to a release whose values name it, as a chart that made it would. */
function claimWith({ state }: World, claim: { namespace: string; name: string }) {
  const release = state.releases.find(({ values }) => values.join().includes(claim.name));
  const owner = { 'meta.helm.sh/release-name': release?.name, 'meta.helm.sh/release-namespace': release?.namespace };
  return { metadata: { ...claim, annotations: release && owner } };
}

function longhornNode(world: World, name: string, store: Store) {
  const node = nodeCalled(world, name);
  const isReplaced = node?.up.kubelet && placeOf('longhorn', node).disk !== store.disk;
  const reason = isReplaced ? 'DiskFilesystemChanged' : 'NodeNotReady';
  const ready = { type: 'Ready', ...(store.serves ? { status: 'True', reason: '' } : { status: 'False', reason }) };
  const onDisk = (value: object) => (store.disk ? { default: value } : {});
  return {
    metadata: { name, namespace: LONGHORN, annotations: store.annotations },
    spec: {
      allowScheduling: !store.closed,
      evictionRequested: Boolean(store.evicting),
      disks: onDisk({ path: store.path, allowScheduling: !store.diskClosed, tags: [] }),
    },
    status: { diskStatus: onDisk({ diskUUID: `disk-${store.disk}`, conditions: [ready] }) },
  };
}

function longhornLists(world: World, { stores, volumes }: StorageSystem) {
  return {
    '/apis/longhorn.io/v1beta2/nodes': Object.entries(stores).map(([name, store]) => longhornNode(world, name, store)),
    '/apis/longhorn.io/v1beta2/volumes': volumes.map((volume) => {
      const { name, wanted } = volume;
      const serving = servingCopies(world, volume).length;
      return {
        metadata: { name, namespace: LONGHORN },
        spec: { numberOfReplicas: wanted },
        status: {
          state: serving ? 'attached' : 'detached',
          robustness: serving >= wanted ? 'healthy' : serving ? 'degraded' : 'faulted',
          kubernetesStatus: { namespace: 'default', pvcName: claimOf(name).name, pvName: name },
        },
      };
    }),
    '/apis/longhorn.io/v1beta2/replicas': volumes.flatMap(({ name, copies }) =>
      copies.map(({ id, hostname, disk, good, failedAt }) => ({
        metadata: { name: `${name}-r-${id}`, namespace: LONGHORN },
        spec: {
          volumeName: name,
          nodeID: hostname,
          diskID: `disk-${disk}`,
          diskPath: stores[hostname]?.path,
          active: true,
          healthyAt: good || failedAt !== undefined ? timeOf(0) : '',
          // Simulated steps can share a second. The copy that served last also failed last.
          failedAt: failedAt === undefined ? '' : timeOf(failedAt + (good ? 1 : 0)),
        },
      })),
    ),
  };
}

export const cephIsClean = (world: World, { volumes }: StorageSystem): boolean =>
  volumes.every((volume) => servingCopies(world, volume).length >= volume.wanted);

function cephLists(world: World, ceph: StorageSystem) {
  const stores = Object.entries(ceph.stores);
  const changedAt = Math.max(...stores.map(([, { since }]) => since));
  // As the worst case, Rook still shows the health from before an OSD came or went, for a whole interval.
  const isStale = changedAt >= 0 && world.clock.now < changedAt + CEPH_CHECK_SECONDS && world.clock.now >= changedAt;
  const degraded = { PG_DEGRADED: { severity: 'HEALTH_WARN', message: 'Degraded data redundancy' } };
  const health =
    isStale || cephIsClean(world, ceph) ? { health: 'HEALTH_OK' } : { health: 'HEALTH_WARN', details: degraded };
  const lastChecked = timeOf(isStale ? changedAt - 1 : Math.max(world.clock.now, changedAt + CEPH_CHECK_SECONDS));
  const metadata = (name: string) => ({ name, namespace: ROOK });
  return {
    '/apis/ceph.rook.io/v1/cephclusters': [{ metadata: metadata(ROOK), status: { ceph: { ...health, lastChecked } } }],
    '/apis/ceph.rook.io/v1/cephblockpools': [
      { metadata: metadata('blocks'), spec: { failureDomain: 'host', replicated: { size: ceph.volumes[0]?.wanted } } },
    ],
    '/apis/apps/v1/deployments': stores.map(([hostname, store], id) => ({
      metadata: { ...metadata(`rook-ceph-osd-${id}`), labels: { app: 'rook-ceph-osd' } },
      spec: { template: { spec: { nodeSelector: { 'kubernetes.io/hostname': hostname } } } },
      status: {
        conditions: [
          {
            type: 'Available',
            status: isUp(world, { hostname, ...store }) ? 'True' : 'False',
            lastTransitionTime: timeOf(store.since),
          },
        ],
      },
    })),
  };
}

/** By path. A kind that is not installed has no entry. */
export function storageLists(world: World): Record<string, object[]> {
  const { longhorn, ceph } = world.state.storage ?? {};
  return {
    '/api/v1/persistentvolumes': persistentVolumes(world),
    '/api/v1/persistentvolumeclaims': persistentVolumes(world).map(({ spec }) => claimWith(world, spec.claimRef)),
    '/apis/apps/v1/deployments': [],
    ...(longhorn && longhornLists(world, longhorn)),
    ...(ceph && cephLists(world, ceph)),
  };
}

interface LonghornPatch {
  metadata?: { annotations?: Record<string, string | null> };
  spec?: {
    allowScheduling?: boolean;
    evictionRequested?: boolean;
    disks?: { default?: { allowScheduling?: boolean } | null };
  };
}

/** A merge patch, with what Longhorn's webhook refuses. */
function patchNode(world: World, system: StorageSystem, name: string, { metadata, spec = {} }: LonghornPatch) {
  const store = system.stores[name];
  if (!store) return { status: 404, body: {} };
  const { allowScheduling = !store.closed, evictionRequested = store.evicting, disks: { default: disk } = {} } = spec;
  const isUsed = system.volumes.some(({ copies }) => copies.some((copy) => copy.disk === store.disk));
  if (evictionRequested && allowScheduling) return { status: 422, body: { message: 'scheduling must be off' } };
  if (disk === null && (isUsed || !store.diskClosed)) return { status: 422, body: { message: 'the disk is in use' } };
  const node = nodeCalled(world, name);
  if (disk === null) delete store.disk;
  if (disk && node && !store.disk) Object.assign(store, placeOf('longhorn', node));
  if (disk) store.diskClosed = disk.allowScheduling === false;
  const annotations = Object.entries({ ...store.annotations, ...metadata?.annotations }).filter(([, value]) => value);
  Object.assign(store, {
    closed: !allowScheduling,
    evicting: evictionRequested,
    annotations: Object.fromEntries(annotations),
  });
  return { status: 200, body: longhornNode(world, name, store) };
}

/** Undefined for any other request. */
export function changeLonghorn(world: World, method: string, path: string, body: unknown) {
  const system = world.state.storage?.longhorn;
  const [, kind, name] = /^\/apis\/longhorn\.io\/v1beta2\/namespaces\/[^/]+\/(\w+)\/([^/]+)$/.exec(path) ?? [];
  if (!system || !name) return undefined;
  if (kind === 'nodes' && method === 'PATCH') return patchNode(world, system, name, body as LonghornPatch);
  if (kind !== 'replicas' || method !== 'DELETE') return undefined;
  for (const volume of system.volumes)
    volume.copies = volume.copies.filter(({ id }) => name !== `${volume.name}-r-${id}`);
  return { status: 200, body: {} };
}
