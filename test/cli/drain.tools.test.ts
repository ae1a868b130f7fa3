// The real kube-apiserver stores the objects and judges each eviction. The test stands in for kubelets and operators.
import { Kubernetes } from '../../src/cli/clients/kubernetes';
import { overNetwork } from '../../src/cli/clients/network';
import { claimsLostWith } from '../../src/cli/observe/claims';
import { readHeldPods } from '../../src/cli/observe/pods';
import { readStorage } from '../../src/cli/observe/storage';
import { lostNow } from '../../src/cli/route/storage';
import { Drainer } from '../../src/cli/steps/drain';
import { startApiServer } from '../kubernetes/api-server';
import { LOOPBACK } from '../kubernetes/loopback';
import { POD_CASES, STORAGE_CASES } from '../support/storage-cases';

const PODS = '/api/v1/namespaces/default/pods';
const LONGHORN = '/apis/longhorn.io/v1beta2/namespaces/default';
let api, kubernetes, made;

const patch = (path, body) =>
  kubernetes.change({ method: 'PATCH', path, body, contentType: 'application/merge-patch+json' });

async function create(list, { status, ...object }) {
  const path = `${list}/${object.metadata.name}`;
  await kubernetes.change({ method: 'POST', path: list, body: object });
  made.push(path);
  if (status) await patch(`${path}/status`, { status });
}

async function define(group, version, plural) {
  const schema = { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } };
  const versions = [{ name: version, served: true, storage: true, schema, subresources: { status: {} } }];
  const spec = { group, scope: 'Namespaced', names: { plural, kind: `A${plural}` }, versions };
  await create('/apis/apiextensions.k8s.io/v1/customresourcedefinitions', {
    metadata: { name: `${plural}.${group}` },
    spec,
  });
  while (!(await api.get(`/apis/${group}/${version}/${plural}`)));
}

/** Makes what a case lists. A custom resource has to name its kind. */
async function load(lists) {
  for (const [path, items] of Object.entries(lists)) {
    const [, root, apiVersion, plural] = /^(\/apis?\/(.+))\/(\w+)$/.exec(path);
    const kind = apiVersion.includes('.io/') && { apiVersion, kind: `A${plural}` };
    const list = apiVersion === 'v1' ? path : `${root}/namespaces/default/${plural}`;
    for (const item of items) await create(list, { ...kind, ...item });
  }
}

const addNode = (name, status = 'True', spec = {}) =>
  create('/api/v1/nodes', { metadata: { name }, spec, status: { conditions: [{ type: 'Ready', status }] } });

const addPod = (name, metadata = {}, { nodeName = 'a', phase = 'Running' } = {}) =>
  create(PODS, {
    metadata: { name, labels: { app: name }, ...metadata },
    spec: { nodeName, automountServiceAccountToken: false, containers: [{ name: 'app', image: 'app' }] },
    status: { phase, conditions: [{ type: 'Ready', status: 'True' }] },
  });

const BUDGETS = '/apis/policy/v1/namespaces/default/poddisruptionbudgets';
const addBudget = (name, selector) =>
  create(BUDGETS, {
    metadata: { name },
    spec: { minAvailable: 1, selector },
    status: { observedGeneration: 1, disruptionsAllowed: 0, currentHealthy: 1, desiredHealthy: 1, expectedPods: 1 },
  });

const podNames = async () => (await api.get(PODS)).items.map(({ metadata }) => metadata.name);
const isCordoned = async (name) => (await kubernetes.node(name)).isCordoned;

/** Each pause lasts a minute, in which terminating pods end and `meanwhile` acts. */
function drainer({ meanwhile = async (minute) => minute, ...options } = {}) {
  let minute = 0;
  const waits = [];
  const pause = async () => {
    for (const { metadata } of (await api.get(PODS)).items)
      if (metadata.deletionTimestamp) await api.call('DELETE', `${PODS}/${metadata.name}?gracePeriodSeconds=0`);
    await meanwhile(++minute);
  };
  const settings = {
    timeoutMinutes: 12,
    healthTimeoutMinutes: 10,
    checks: [],
    ignoreBudgets: false,
    onWait: (_, what) => waits.push(what),
  };
  const clock = { now: () => minute * 60, pause };
  return Object.assign(new Drainer({ kubernetes, clock, ...settings, ...options }), { waits, minutes: () => minute });
}

beforeAll(async () => {
  api = await startApiServer();
  const { caCertificate: ca, clientCertificate: cert, clientKey: key } = api.credentials;
  const server = `https://${LOOPBACK}:${api.door.port}`;
  const live = { kubernetes: (login, request) => overNetwork({}).kubernetes({ ...login, server }, request) };
  kubernetes = new Kubernetes(live, () => ({ addresses: [LOOPBACK], ca, cert, key }));
  made = [];
  while (!(await api.get('/api/v1/namespaces/default')));
  await create('/api/v1/namespaces/default/serviceaccounts', { metadata: { name: 'default' } });
  made = [];
}, 120_000);

afterEach(async () => {
  for (const path of made.splice(0)) {
    await api.call('DELETE', `${path}?gracePeriodSeconds=0`);
    if (path.includes('persistentvolume')) await patch(path, { metadata: { finalizers: null } });
  }
});

afterAll(() => api?.stop());

describe('a drain', () => {
  test("evicts the node's pods but those that cannot move, and is undone afterwards", async () => {
    await addNode('a');
    await addPod('web');
    await addPod('elsewhere', {}, { nodeName: 'b' });
    await addPod('done', {}, { phase: 'Succeeded' });
    await addPod('static', { annotations: { 'kubernetes.io/config.mirror': 'x' } });
    const owner = { apiVersion: 'apps/v1', kind: 'DaemonSet', name: 'x', uid: 'x', controller: true };
    await addPod('daemon', { ownerReferences: [owner] });
    // This pod tolerates the cordon, so its successor lands on the node too.
    const drain = drainer({ meanwhile: async (minute) => minute === 1 && addPod('again') });

    await drain.takeOut('a');

    expect(await podNames()).toEqual(['again', 'daemon', 'done', 'elsewhere', 'static']);
    expect(drain.waits).toEqual(['default/web is stopping', undefined]);
    expect(await isCordoned('a')).toBe(true);

    await drainer().resume();
    expect(await kubernetes.node('a')).toMatchObject({ isCordoned: false, annotations: {} });
  });

  test('waits for a budget, then stops, uncordons, and names the pod and the budget', async () => {
    await addNode('a');
    await addPod('db');
    await addPod('web', {}, { nodeName: 'b' });
    await addBudget('keep-db', { matchExpressions: [{ key: 'app', operator: 'NotIn', values: ['web'] }] });
    const drain = drainer();

    await expect(drain.takeOut('a')).rejects.toThrow(/after 12 min: the pod default\/db stays: .*budget keep-db/);

    expect([drain.minutes(), await isCordoned('a'), await podNames()]).toEqual([12, false, ['db', 'web']]);
    expect(await readHeldPods(kubernetes)).toMatchObject([{ name: 'db', node: 'a', budget: 'keep-db', unhealthy: 0 }]);
  });

  test.each([
    [
      'the budget allows it',
      { meanwhile: () => patch(`${BUDGETS}/keep-db/status`, { status: { disruptionsAllowed: 1 } }) },
      2,
    ],
    ['budgets are ignored, after five minutes', { ignoreBudgets: true }, 6],
  ])('goes on once %s', async (_, options, minutes) => {
    await addNode('a');
    await addPod('db');
    await addBudget('keep-db', { matchLabels: { app: 'db' } });
    const drain = drainer(options);

    await drain.takeOut('a');

    expect([drain.minutes(), await podNames()]).toEqual([minutes, []]);
  });

  test('is undone only once the node has rebooted, though it looks Ready all the while', async () => {
    const boot = (bootID) => patch('/api/v1/nodes/a/status', { status: { nodeInfo: { bootID } } });
    await addNode('a');
    await boot('first');
    const drain = drainer({ meanwhile: async () => (await isCordoned('a')) && boot('second') });
    await drain.takeOut('a');
    await drain.bringBack('a');

    expect([drain.waits, await isCordoned('a')]).toEqual([['a has not rebooted yet', undefined], false]);
  });

  test("leaves the user's own cordon", async () => {
    await addNode('a', 'True', { unschedulable: true });
    const drain = drainer();
    await drain.takeOut('a');
    await drain.bringBack('a');

    expect(await isCordoned('a')).toBe(true);
  });

  test('of a dead node waits for no pod, and its successor has to be Ready', async () => {
    await addNode('a', 'Unknown');
    await addPod('db');
    await addBudget('keep-db', {});
    const ready = { status: { conditions: [{ type: 'Ready', status: 'True' }] } };
    const drain = drainer({ meanwhile: async (minute) => minute === 3 && patch('/api/v1/nodes/a/status', ready) });

    await drain.takeOut('a', { deletion: { kept: [], allowDataLoss: false } });
    expect(drain.minutes()).toBe(0);
    await drain.bringBack('a');

    expect([drain.minutes(), await isCordoned('a')]).toEqual([3, false]);
  });
});

describe('storage', () => {
  test('that is not installed is whole', async () => {
    expect(await readStorage(kubernetes, [])).toEqual({ volumes: [], failingChecks: [], ready: [] });
  });

  test.each([
    [
      { field: 'status.conditions.Ready.status', values: ['True'] },
      ['status.conditions.Ready.status of nodes b is Unknown, not True'],
    ],
    [{ field: 'spec.unschedulable', values: ['true'] }, ['spec.unschedulable of nodes b is not set, not true']],
    [{ field: 'metadata.name', values: ['a', 'b'] }, []],
    [{ resource: 'nodez' }, ['extraHealthChecks finds nothing at /api/v1/nodez']],
    [{ resource: 'pods', namespace: 'x' }, ['extraHealthChecks finds nothing at /api/v1/namespaces/x/pods']],
  ])('with the check %j', async (check, failingChecks) => {
    await addNode('a', 'True', { unschedulable: true });
    await addNode('b', 'Unknown');

    expect(await readStorage(kubernetes, [{ apiVersion: 'v1', resource: 'nodes', ...check }])).toMatchObject({
      failingChecks,
    });
  });

  const addVolume = (spec) =>
    create('/api/v1/persistentvolumes', {
      metadata: { name: 'pv' },
      spec: {
        ...{ capacity: { storage: '1Gi' }, accessModes: ['ReadWriteOnce'], hostPath: { path: '/var/data' } },
        ...{ claimRef: { namespace: 'default', name: 'data' }, ...spec },
      },
      status: { phase: 'Bound' },
    });

  test.each(Object.entries(POD_CASES))('of a pod with %s', async (_, { lists, pod, lost }) => {
    await load(lists);
    await create(PODS, pod);
    const lostWith = async (node) => lostNow(await readStorage(kubernetes, [], { going: [node] }), [{ node }]);

    expect([await lostWith('a'), await lostWith('b')]).toEqual([lost ? [{ node: 'a', claims: [lost] }] : [], []]);
  });

  const KEEP = { 'helm.sh/resource-policy': 'keep' };

  test.each([
    ['goes with its release', {}, true],
    ['stays with another release', { ofChart: { 'meta.helm.sh/release-name': 'other' } }, false],
    ['stays if its chart keeps it', { ofChart: KEEP }, false],
    ['goes though it was marked by hand', { byHand: KEEP }, true],
    ['leaves a volume that is retained', { policy: 'Retain' }, false],
  ])("a chart's claim %s", async (_, { ofChart, byHand = {}, policy = 'Delete' }, isLost) => {
    const claims = '/api/v1/namespaces/default/persistentvolumeclaims';
    const annotations = { 'meta.helm.sh/release-name': 'db', 'meta.helm.sh/release-namespace': 'default', ...ofChart };
    const spec = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
    await addVolume({ persistentVolumeReclaimPolicy: policy });
    const body = { metadata: { name: 'data', annotations }, spec };
    await kubernetes.change({ method: 'POST', path: `${claims}?fieldManager=terraform-provider-helm_v3.1.1`, body });
    made.push(`${claims}/data`);
    await patch(`${claims}/data?fieldManager=kubectl-annotate`, { metadata: { annotations: byHand } });

    expect(await claimsLostWith(kubernetes, ['default/db'])).toEqual(
      isLost ? [{ claim: 'default/data', release: 'default/db', volume: 'pv' }] : [],
    );
  });

  describe('in custom resources', () => {
    beforeAll(async () => {
      for (const plural of ['nodes', 'volumes', 'replicas']) await define('longhorn.io', 'v1beta2', plural);
      for (const plural of ['cephclusters', 'cephblockpools', 'cephfilesystems'])
        await define('ceph.rook.io', 'v1', plural);
      made = [];
    });

    test.each(Object.entries(STORAGE_CASES))('%s', async (_, { lists, degraded, lostWithA }) => {
      await load(lists);
      const storage = await readStorage(kubernetes, []);

      expect(storage.volumes.flatMap((volume) => volume.degraded ?? [])).toEqual(degraded ? [degraded] : []);
      expect(lostNow(storage, [{ node: 'a' }])).toEqual(lostWithA ? [{ node: 'a', claims: ['default/data'] }] : []);
    });

    test("an evacuation that gets nowhere leaves Longhorn's node as it was", async () => {
      await load(STORAGE_CASES['two of two replicas'].lists);
      const { spec } = await api.get(`${LONGHORN}/nodes/a`);
      let during;
      const drain = drainer({
        timeoutMinutes: 1,
        meanwhile: async () => (during = await api.get(`${LONGHORN}/nodes/a`)),
      });

      await expect(drain.takeOut('a', { deletion: { allowDataLoss: false } })).rejects.toThrow(
        'moving default/data off a',
      );

      expect(during.spec).toMatchObject({ allowScheduling: false, evictionRequested: true });
      expect((await api.get(`${LONGHORN}/nodes/a`)).spec).toEqual(spec);
    });
  });
});
