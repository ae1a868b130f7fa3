// Objects as Longhorn, Rook and local provisioners write them. The command and the plan must judge each case alike:
// what is degraded, and whether the claim default/data is lost with the node `a`.
const [EARLY, LATE, LATER] = ['10', '11', '12'].map((hour) => `2027-01-01T${hour}:00:00Z`);
const metadata = (name) => ({ name, namespace: 'default' });

const nodes = (down = '', names = 'abc') =>
  [...names].map((name) => ({
    metadata: { name },
    status: { conditions: [{ type: 'Ready', status: down.includes(name) ? 'Unknown' : 'True' }] },
  }));

const claimed = (source, phase = 'Bound') => ({
  '/api/v1/persistentvolumes': [
    {
      metadata: { name: 'pv' },
      spec: { accessModes: ['ReadWriteOnce'], capacity: { storage: '1Gi' }, claimRef: metadata('data'), ...source },
      status: { phase },
    },
  ],
});

const pinned = (key, value) => ({
  nodeAffinity: { required: { nodeSelectorTerms: [{ matchExpressions: [{ key, operator: 'In', values: [value] }] }] } },
});
const local = (source, phase?) => ({ '/api/v1/nodes': nodes(), ...claimed(source, phase) });
const csi = (driver, volumeAttributes = {}) => ({ csi: { driver, volumeHandle: 'v', volumeAttributes } });

function longhorn(replicas, { wanted = 2, state = 'attached', down = '', replaced = '', present = 'abc' } = {}) {
  const condition = (name) =>
    replaced.includes(name) ? { status: 'False', reason: 'DiskFilesystemChanged' } : { status: 'True', reason: '' };
  return {
    '/api/v1/nodes': nodes(down, present),
    '/apis/longhorn.io/v1beta2/nodes': [...'abc'].map((name) => ({
      metadata: metadata(name),
      spec: {
        allowScheduling: true,
        evictionRequested: false,
        disks: { d: { path: '/var/lib/longhorn/', allowScheduling: true } },
      },
      status: { diskStatus: { d: { diskUUID: `disk-${name}`, conditions: [{ type: 'Ready', ...condition(name) }] } } },
    })),
    '/apis/longhorn.io/v1beta2/volumes': [
      {
        metadata: metadata('v'),
        spec: { numberOfReplicas: wanted },
        status: { state, kubernetesStatus: { namespace: 'default', pvcName: 'data' } },
      },
    ],
    '/apis/longhorn.io/v1beta2/replicas': Object.entries(replicas).map(([nodeID, spec]) => ({
      metadata: metadata(`v-r-${nodeID}`),
      spec: {
        volumeName: 'v',
        nodeID,
        diskID: `disk-${nodeID}`,
        diskPath: '/var/lib/longhorn/',
        active: true,
        healthyAt: EARLY,
        failedAt: '',
        ...spec,
      },
    })),
  };
}

function ceph({ health = 'HEALTH_OK', warning = '', since = EARLY, osds = 'abc', down = '', pool = {} } = {}) {
  const labels = { app: 'rook-ceph-osd' };
  const details = warning ? { details: { [warning]: { severity: health, message: '' } } } : {};
  return {
    '/api/v1/nodes': nodes(down),
    ...claimed(csi('default.rbd.csi.ceph.com', { clusterID: 'default' })),
    '/apis/ceph.rook.io/v1/cephclusters': [
      { metadata: metadata('c'), status: { ceph: { health, lastChecked: LATE, ...details } } },
    ],
    '/apis/ceph.rook.io/v1/cephblockpools': [{ metadata: metadata('p'), spec: { replicated: { size: 3 } } }],
    '/apis/ceph.rook.io/v1/cephfilesystems': [
      { metadata: metadata('f'), spec: { dataPools: [{ replicated: { size: 3 }, ...pool }] } },
    ],
    '/apis/apps/v1/deployments': [...osds].map((node, id) => ({
      metadata: { ...metadata(`rook-ceph-osd-${id}`), labels },
      spec: {
        selector: { matchLabels: labels },
        template: {
          metadata: { labels },
          spec: { nodeSelector: { 'kubernetes.io/hostname': node }, containers: [{ name: 'osd', image: 'ceph' }] },
        },
      },
      status: {
        conditions: [{ type: 'Available', status: down.includes(node) ? 'False' : 'True', lastTransitionTime: since }],
      },
    })),
  };
}

const has = (up, wanted) => `Longhorn has ${up} of ${wanted} replicas of default/data`;
const [good, rebuilding] = [{}, { healthyAt: '' }];
const failed = (failedAt) => ({ failedAt });

export const STORAGE_CASES = {
  'two of two replicas': { lists: longhorn({ a: good, b: good }) },
  'a replica that is rebuilding': { lists: longhorn({ a: good, b: rebuilding }), degraded: has(1, 2), lostWithA: true },
  'a failed replica': { lists: longhorn({ a: failed(LATE), b: good }), degraded: has(1, 2) },
  'a replica on a dead node': {
    lists: longhorn({ a: good, b: good }, { down: 'b' }),
    degraded: has(1, 2),
    lostWithA: true,
  },
  'an idle volume whose other disk was replaced': {
    lists: longhorn({ a: good, b: good }, { state: 'detached', replaced: 'b' }),
    lostWithA: true,
  },
  'a faulted volume': {
    lists: longhorn({ a: failed(LATER), b: failed(LATE) }, { state: 'detached', down: 'ab' }),
    degraded: has(0, 2),
    lostWithA: true,
  },
  'a volume that was lost before': { lists: longhorn({ b: failed(LATE) }, { state: 'detached', replaced: 'b' }) },
  'a volume that was never used': { lists: longhorn({ a: rebuilding, b: rebuilding }, { state: 'detached' }) },
  'more replicas wanted than there are nodes': {
    lists: longhorn({ a: good, b: good, c: failed(LATE) }, { wanted: 3, present: 'ab' }),
  },
  'a healthy Ceph': { lists: ceph() },
  'a harmless warning': { lists: ceph({ health: 'HEALTH_WARN', warning: 'PG_NOT_DEEP_SCRUBBED' }) },
  'an OSD that is down': {
    lists: ceph({ health: 'HEALTH_WARN', warning: 'OSD_DOWN', down: 'b' }),
    degraded: 'Ceph in default reports OSD_DOWN',
  },
  'the last OSD that is up': {
    lists: ceph({ health: 'HEALTH_WARN', warning: 'PG_AVAILABILITY', down: 'bc' }),
    degraded: 'Ceph in default reports PG_AVAILABILITY',
    lostWithA: true,
  },
  'a Ceph that Rook cannot ask': {
    lists: ceph({ health: 'HEALTH_ERR', warning: 'error' }),
    degraded: 'Ceph in default has the health HEALTH_ERR',
  },
  'a health from before a reboot': {
    lists: ceph({ since: LATER }),
    degraded: 'Ceph in default has not been checked since an OSD came or went',
  },
  'a pool with one copy': { lists: ceph({ pool: { replicated: { size: 1 } } }), lostWithA: true },
  'a pool that spreads over OSDs': { lists: ceph({ osds: 'aaab', pool: { failureDomain: 'osd' } }), lostWithA: true },
  'a Ceph outside the cluster': { lists: ceph({ osds: '', health: 'HEALTH_ERR' }) },
  'a local path': {
    lists: local({ hostPath: { path: '/var/x' }, ...pinned('kubernetes.io/hostname', 'a') }),
    lostWithA: true,
  },
  'a released local path': {
    lists: local({ hostPath: { path: '/var/x' }, ...pinned('kubernetes.io/hostname', 'a') }, 'Released'),
  },
  "TopoLVM's volume": {
    lists: local({ ...csi('topolvm.io'), ...pinned('topology.topolvm.io/node', 'a') }),
    lostWithA: true,
  },
  'a volume of a Proxmox host': {
    lists: local({ ...csi('csi.proxmox.sinextra.dev'), ...pinned('topology.kubernetes.io/zone', 'a') }),
  },
};

const at = (path) => ({ hostPath: { path } });

function podWith(source, { readOnly, labels, ownerReferences, lost }: Record<string, unknown> = {}) {
  const containers = [{ name: 'app', image: 'app', volumeMounts: [{ name: 'v', mountPath: '/v', readOnly }] }];
  const spec = { nodeName: 'a', automountServiceAccountToken: false, containers, volumes: [{ name: 'v', ...source }] };
  return {
    lists: local(at('/var/data')),
    pod: { metadata: { ...metadata('app'), labels, ownerReferences }, spec },
    lost,
  };
}

const DAEMON_SET = { apiVersion: 'apps/v1', kind: 'DaemonSet', name: 'app', uid: 'app', controller: true };

/** A pod on the node `a`, and what is lost with that node. */
export const POD_CASES = {
  'a folder': podWith(at('/var/mnt/db'), { lost: '/var/mnt/db of default/app' }),
  'a volume that names no node': podWith({ persistentVolumeClaim: { claimName: 'data' } }, { lost: 'default/data' }),
  'a folder that it only reads': podWith(at('/var/mnt/db'), { readOnly: true }),
  'a device': podWith(at('/dev/dri')),
  'scratch space': podWith({ emptyDir: {} }),
  "the kubelet's sockets": podWith(at('/var/lib/kubelet/plugins/csi')),
  'a folder beside the logs': podWith(at('/var/logbook'), { lost: '/var/logbook of default/app' }),
  "Rook's folder": podWith(at('/var/lib/rook'), { labels: { rook_cluster: 'rook-ceph' } }),
  "a DaemonSet's folder": podWith(at('/var/mnt/db'), { ownerReferences: [DAEMON_SET] }),
};
