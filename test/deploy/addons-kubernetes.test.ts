// The real Helm and http providers against real etcd and kube-apiserver. Proxmox and Talos are stand-ins.
// The tests are the steps in the life of one cluster, and run in order.
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Cilium, HelmChart, Manifests, MetricsServer, Network, PodSecurityLevel } from '../../src';
import { ApiServer, startApiServer } from '../kubernetes/api-server';
import { ECHO_CHART, serveCharts } from '../kubernetes/chart-repository';
import { LOOPBACK } from '../kubernetes/loopback';
import { chartOf, ODD_OBJECT, sampleFiles } from '../kubernetes/samples';
import { synthCluster } from '../kubernetes/stack';
import { Lab, openLab } from '../simulator';
import { describeCrossed } from '../support/crossed';

const SECRET = 'hunter2 "quoted": ${x}, {{ y }}';
const TEMPLATES = '{{ .Values }} ${HOME} $${a} %{ if }';
const HOSTILE = `${TEMPLATES} <no value>\n---\n"\\n" e\u0301 \u0085 \u{1f600}\n`;
const ENFORCE = 'pod-security.kubernetes.io/enforce';

const folder = mkdtempSync(join(tmpdir(), 'addons-'));
const inFolder = (...path) => join(folder, ...path);
let api: ApiServer;
let charts;
let lab: Lab;

beforeAll(async () => {
  const versions = { cilium: ['1.20.0', '1.20.1'], 'metrics-server': ['3.13.1'], 'kubelet-csr-approver': ['1.2.14'] };
  charts = await serveCharts({ ...versions, app: ['1.0.0', '2.0.0'] }, `me:${SECRET}`);
  api = await startApiServer();
  lab = await openLab({
    real: ['helm', 'http'],
    kubernetesCredentials: api.credentials,
    // The real server has a port and a CA of its own, which the cluster's secrets do not know.
    rewrite: (json) =>
      json
        .replaceAll(':6443', `:${api.door.port}`)
        .replace(/base64decode\(local\.(\w+)_secrets\.certs\.k8s\.cert\)/, 'local.$1_api.ca_certificate'),
    env: { TF_VAR_secret: SECRET, HELM_CACHE_HOME: folder, HELM_CONFIG_HOME: folder, HELM_DATA_HOME: folder },
  });
  cpSync(ECHO_CHART, inFolder('chart'), { recursive: true });
  writeFileSync(inFolder('values.yaml'), 'file: ${kept}\nlayer: file\nnested: { file: 1 }\n');
  mkdirSync(inFolder('manifests'));
  writeFileSync(inFolder('manifests', 'widgets.yaml'), WIDGETS);
});

afterAll(async () => {
  await lab?.close();
  await api?.stop();
  charts?.close();
  rmSync(folder, { recursive: true });
});

// The object comes before its CRD, and the namespace that the release is stored in comes last.
const WIDGETS = `# A comment
apiVersion: example.com/v1
kind: Widget
metadata: { name: one }
spec: { mode: 0644, enabled: yes, time: 12:30, date: 2026-01-01, large: 10000000 }
---
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.example.com
  annotations:
spec:
  group: example.com
  scope: Namespaced
  names: { kind: Widget, plural: widgets }
  versions:
    - { name: v1, served: true, storage: true, schema: { openAPIV3Schema: { type: object, x-kubernetes-preserve-unknown-fields: true } } }
--- # Another comment
apiVersion: v1
kind: Namespace
metadata: { name: site, labels: { team: web } }
`;

const indented = (text) => `
    apiVersion: v1
    kind: ConfigMap
    metadata: { name: text }
    data:
      control: "\\x7f"
      script: |
        echo \${HOME} {{ .Values }} <no value>
        ---
        ${text}
`;

const cluster = (addons) =>
  synthCluster(folder, (secret, stack) => ({
    network: Network.staticIp({ cidr: '127.0.0.0/24', gateway: '127.0.0.254' }),
    controlPlane: { count: 1, firstAddress: LOOPBACK },
    addons: addons(secret, stack),
  }));

const cilium = (props) => new Cilium({ repository: charts.url, ...props });
const secretObject = (password) => ({
  apiVersion: 'v1',
  kind: 'Secret',
  metadata: { name: 'db' },
  stringData: { password },
});
const secretText = (password) =>
  `apiVersion: v1\nkind: Secret\nmetadata: { name: text }\nstringData:\n  password: ${password}\n`;
const hostileObject = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'hostile' }, data: { text: HOSTILE } };

const app = (secret, props) =>
  new HelmChart('app', {
    repository: `${charts.url}/private`,
    repositoryUsername: 'me',
    repositoryPassword: secret,
    namespace: 'shared',
    ...props,
  });

const local = () => new HelmChart('local', { path: inFolder('chart'), namespace: 'shared' });

const first = (secret) => [
  new Manifests('site', {
    namespace: 'site',
    podSecurity: PodSecurityLevel.RESTRICTED,
    files: [inFolder('manifests')],
    yaml: `${indented('first')}---\n${secretText(secret)}`,
    objects: [hostileObject, secretObject(secret)],
  }),
  app(secret, {
    version: '1.0.0',
    podSecurity: PodSecurityLevel.PRIVILEGED,
    defaultValues: { layer: 'default', nested: { default: 1 } },
    valuesFiles: [inFolder('values.yaml')],
    values: { password: secret, text: TEMPLATES, nested: { own: 1 }, greeting: null },
  }),
  local(),
  new MetricsServer({ repository: charts.url }),
  cilium({ loadBalancerRanges: ['127.0.0.80-127.0.0.99'], values: { operator: { replicas: 3 } } }),
];

const upgradedCilium = () =>
  cilium({ version: '1.20.1', loadBalancerRanges: ['127.0.0.64/28'], l2Announcements: false });

const second = (secret) => [
  new Manifests('site', { namespace: 'site', yaml: indented('second'), objects: [secretObject(`${secret}!`)] }),
  app(secret, { version: '2.0.0' }),
  local(),
  upgradedCilium(),
];

const configMap = async (namespace, name) =>
  (await api.get(`/api/v1/namespaces/${namespace}/configmaps/${name}`))?.data;
const labelsOf = async (namespace) => (await api.get(`/api/v1/namespaces/${namespace}`)).metadata.labels;
const password = async (name = 'db') => atob((await api.get(`/api/v1/namespaces/site/secrets/${name}`)).data.password);
const pool = () => api.get('/apis/cilium.io/v2/ciliumloadbalancerippools/talos-proxmox');
const policy = () => api.get('/apis/cilium.io/v2alpha1/ciliuml2announcementpolicies/talos-proxmox');
const widget = () => api.get('/apis/example.com/v1/namespaces/site/widgets/one');

/** What the echo chart was installed with. */
async function installed(namespace, name) {
  const { version, values } = await configMap(namespace, name);
  return { version, values: JSON.parse(values) };
}

/** The releases that Helm has stored in the cluster. */
async function releases() {
  const { items } = await api.get('/api/v1/secrets?labelSelector=owner%3Dhelm,status%3Ddeployed');
  return items.map(({ metadata }) => metadata.labels.name).sort();
}

function expectDone({ error, output, secondPlanEmpty }) {
  expect(error).toBeUndefined();
  expect(output).not.toContain('hunter2');
  expect(secondPlanEmpty).not.toBe(false);
}

describe('the first deploy', () => {
  test('is planned while Helm has no credentials', async () => {
    expect((await lab.plan(cluster(first))).error).toBeUndefined();
  });

  // So it is with imported secrets, and in the run after one that failed early.
  test('is planned while Helm has its credentials and there is no API yet', async () => {
    const secretsOnly = { args: ['-target=talos_machine_secrets.lab_secrets', '-target=random_id.lab_suffix'] };
    expectDone(await lab.deploy(cluster(first), secretsOnly));
    api.door.shut();

    const { error, changes } = await lab.plan().finally(() => api.door.open());

    expect(error).toBeUndefined();
    expect(changes).toContainEqual({ address: 'helm_release.lab_addon_cilium', actions: ['create'] });
  });

  test('waits for an API that comes up late, shows no secret, and leaves nothing to plan', async () => {
    api.door.drop(2);

    const deployment = await lab.deploy(cluster(first));

    expectDone(deployment);
    expect(deployment.secondPlanEmpty).toBe(true);
    expect(api.door.dropped()).toBe(2);
  });

  test("brings Cilium's custom resources, although no operator has registered their kinds", async () => {
    expect((await pool()).spec).toEqual({ blocks: [{ start: '127.0.0.80', stop: '127.0.0.99' }] });
    expect((await policy()).spec).toEqual({ loadBalancerIPs: true });
  });

  test("merges values in order, the user's last", async () => {
    expect((await installed('kube-system', 'cilium')).values.operator).toEqual({ replicas: 3, rollOutPods: true });
    expect((await installed('shared', 'app')).values).toEqual({
      password: SECRET,
      text: TEMPLATES,
      file: '${kept}',
      layer: 'file',
      nested: { default: 1, file: 1, own: 1 },
    });
  });

  test('delivers manifests unchanged, and reads their YAML as kubectl does', async () => {
    expect(await configMap('site', 'hostile')).toEqual({ text: HOSTILE });
    expect(await configMap('site', 'text')).toEqual({
      control: '\x7f',
      script: 'echo ${HOME} {{ .Values }} <no value>\n---\nfirst\n',
    });
    expect((await widget()).spec).toEqual({ mode: 420, enabled: true, time: '12:30', date: '2026-01-01', large: 1e7 });
    expect(await password()).toBe(SECRET);
    expect(await password('text')).toBe(SECRET);
  });

  test('labels the namespaces, a shared one and one from a manifest too', async () => {
    expect(await labelsOf('shared')).toMatchObject({ [ENFORCE]: 'privileged' });
    expect(await labelsOf('site')).toMatchObject({ [ENFORCE]: 'restricted', team: 'web' });
  });
});

test('a plan fails while the API is down, and the state keeps its releases', async () => {
  const state = () => readFileSync(join(lab.directory, 'terraform.tfstate'), 'utf8');
  const before = state();
  api.door.shut();

  const deployment = await lab.deploy().finally(() => api.door.open());

  expect(deployment.failedIn).toBe('plan');
  expect(deployment.error).toContain('api_must_answer_for_addons');
  expect(before).toContain('lab_addon_cilium');
  expect(state()).toBe(before);
});

describe('a deploy with edits', () => {
  test('shows no secret, old or new, and leaves nothing to plan', async () => {
    writeFileSync(inFolder('chart', 'values.yaml'), 'greeting: edited\n');

    const deployment = await lab.deploy(cluster(second));

    expectDone(deployment);
    expect(deployment.secondPlanEmpty).toBe(true);
  });

  test('upgrades charts, and drops the values that are gone', async () => {
    expect(await installed('shared', 'app')).toEqual({ version: '2.0.0', values: { greeting: 'hello' } });
    expect(await installed('shared', 'local')).toEqual({ version: '0.1.0', values: { greeting: 'edited' } });
    expect((await installed('kube-system', 'cilium')).version).toBe('1.20.1');
  });

  test('changes the objects that were edited', async () => {
    expect((await configMap('site', 'text')).script).toMatch(/second\n$/);
    expect(await password()).toBe(`${SECRET}!`);
    expect((await pool()).spec).toEqual({ blocks: [{ cidr: '127.0.0.64/28' }] });
    expect([await labelsOf('shared'), await labelsOf('site')].map((labels) => labels[ENFORCE])).toEqual([
      undefined,
      undefined,
    ]);
  });

  test('deletes the objects and add-ons that were dropped, but no CRD', async () => {
    const gone = [widget(), policy(), configMap('site', 'hostile'), configMap('kube-system', 'metrics-server')];

    expect(await Promise.all(gone)).toEqual([undefined, undefined, undefined, undefined]);
    const crd = await api.get('/apis/apiextensions.k8s.io/v1/customresourcedefinitions/widgets.example.com');
    expect(crd.metadata.deletionTimestamp).toBeUndefined();
  });
});

describeCrossed('beside other owners', () => {
  // No controller runs, so nothing may wait for a claim to be bound or a namespace to go.
  const hook = (level) => ({
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: { name: 'hook', annotations: { 'helm.sh/hook': 'pre-install' } },
    data: { level },
  });
  const claim = {
    apiVersion: 'v1',
    kind: 'PersistentVolumeClaim',
    metadata: { name: 'data' },
    spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } },
  };
  const liveClaim = async () => (await api.get('/api/v1/namespaces/site/persistentvolumeclaims/data')).metadata;
  const withAddons = (...addons) => cluster(() => [upgradedCilium(), ...addons]);
  const store = (id, ...objects) => new Manifests(id, { namespace: 'site', objects });
  const mesh = (props = {}) => new HelmChart('mesh', { path: ECHO_CHART, namespace: 'mesh', ...props });
  let firstUid;
  const deploy = async (...addons) => expectDone(await lab.deploy(withAddons(...addons), { secondPlan: false }));

  test('files mean in the cluster what they mean to Helm', async () => {
    const samples = sampleFiles(folder);
    const namespace = 'samples';
    const chart = { path: ECHO_CHART, namespace };

    const program = cluster((_, stack) => {
      // For the tests below: states exist in which a claim is part of the main release.
      const values = [JSON.stringify({ objects: [claim, hook('first')] })];
      stack.addOverride('resource.helm_release.lab_addon_store.values', values);
      return [
        upgradedCilium(),
        new Manifests('store', { namespace: 'site', objects: [hook('first')], wait: false }),
        new Manifests('samples', { namespace, files: samples.map(({ manifest }) => manifest), objects: [ODD_OBJECT] }),
        new HelmChart('values', { ...chart, valuesFiles: samples.map(({ values }) => values) }),
      ];
    });
    expectDone(await lab.deploy(program, { secondPlan: false }));
    firstUid = (await liveClaim()).uid;

    await api.call('POST', '/api/v1/namespaces', { metadata: { name: 'direct' } });
    await api.helm('install', 'direct', chartOf(folder, samples), '-n', 'direct');
    await api.helm(
      'install',
      'values',
      ECHO_CHART,
      '-n',
      'direct',
      ...samples.flatMap(({ helmValues }) => ['-f', helmValues]),
    );
    // As text, since JavaScript would round the large numbers.
    const specs = async (namespace) => {
      const { body } = await api.call('GET', `/apis/example.com/v1/namespaces/${namespace}/widgets`);
      const { items } = JSON.parse(body.replace(/(?<=[:,[])-?\d{16,}(?=[,\]}])/g, '"integer $&"'));
      return Object.fromEntries(items.map(({ metadata, spec }) => [metadata.name, spec]));
    };
    const { odd, ...ours } = await specs(namespace);
    expect(Object.keys(ours).length).toBeGreaterThanOrEqual(samples.length);
    expect(ours).toEqual(await specs('direct'));
    expect(odd).toEqual({ text: ODD_OBJECT.spec.text, large: 'integer 1234567890123456789' });
    expect(await installed(namespace, 'values')).toEqual(await installed('direct', 'values'));
  });

  test('a release of the helm command is refused, and so is one of ours that a killed run left pending', async () => {
    await api.helm('install', 'mesh', ECHO_CHART, '-n', 'mesh', '--create-namespace');
    const secrets = '/api/v1/namespaces/site/secrets';
    const { metadata, ...secret } = await api.get(`${secrets}/sh.helm.release.v1.store.v1`);
    const labels = { ...metadata.labels, version: '2', status: 'pending-upgrade' };
    await api.call('POST', secrets, { ...secret, metadata: { name: 'sh.helm.release.v1.store.v2', labels } });

    const { error } = await lab.plan(withAddons(store('store', claim, hook('second')), mesh()));

    const said = error?.replace(/\s+/g, ' ');
    expect(said).toMatch(/this stack did not install: mesh\/mesh\..*\[release-foreign\]/);
    expect(said).toContain('"kubectl delete secret -n site sh.helm.release.v1.store.v2"');
    await api.call('DELETE', `${secrets}/sh.helm.release.v1.store.v2`);
  });

  test('after the advice, charts take over a release and their own namespace, and a hook is updated', async () => {
    mkdirSync(inFolder('own', 'templates'), { recursive: true });
    writeFileSync(inFolder('own', 'Chart.yaml'), 'apiVersion: v2\nname: own\nversion: 1.0.0\n');
    writeFileSync(
      inFolder('own', 'templates', 'a.yaml'),
      '{ apiVersion: v1, kind: Namespace, metadata: { name: own } }',
    );
    const own = new HelmChart('own', { path: inFolder('own'), namespace: 'own', takeOwnership: true, wait: false });
    expect(await configMap('site', 'hook')).toEqual({ level: 'first' });

    await deploy(store('store', claim, hook('second')), mesh({ takeOwnership: true, values: { by: 'us' } }), own);

    expect(await configMap('site', 'hook')).toEqual({ level: 'second' });
    expect((await installed('mesh', 'mesh')).values.by).toBe('us');
    expect((await api.get('/api/v1/namespaces/own')).metadata.annotations['meta.helm.sh/release-name']).toBe('own');
  });

  test('a volume claim has left the main release whole, outlives its add-on, and one of another name adopts it', async () => {
    await deploy(store('renamed', claim));

    const { annotations, ...now } = await liveClaim();
    expect([now.uid, now.deletionTimestamp]).toEqual([firstUid, undefined]);
    expect(annotations['meta.helm.sh/release-name']).toBe('renamed-claims');
    expect(await configMap('site', 'hook')).toBeUndefined();
    await api.helm('uninstall', 'direct', 'values', '-n', 'direct');
  });
});

describeCrossed('a misspelt field', () => {
  const policy = (selector) =>
    `{ apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: { name: web }, spec: { ${selector}: {} } }`;
  const gadgets = (field) => [
    {
      apiVersion: 'apiextensions.k8s.io/v1',
      kind: 'CustomResourceDefinition',
      metadata: { name: 'gadgetry.example.com' },
      spec: {
        group: 'example.com',
        scope: 'Cluster',
        names: { kind: 'Gadget', plural: 'gadgetry' },
        versions: [
          {
            name: 'v1',
            served: true,
            storage: true,
            schema: { openAPIV3Schema: { type: 'object', properties: { size: { type: 'integer' } } } },
          },
        ],
      },
    },
    { apiVersion: 'example.com/v1', kind: 'Gadget', metadata: { name: 'one' }, [field]: 1 },
  ];
  const deploy = (selector, field) => {
    const rules = (secret) => ({ yaml: policy(selector), objects: [...gadgets(field), secretObject(secret)] });
    const program = cluster((secret) => [upgradedCilium(), new Manifests('rules', rules(secret))]);
    return lab.deploy(program, { secondPlan: false });
  };
  const said = ({ error }) => error?.replace(/\s+/g, ' ');

  test('fails the deploy before its release, also in a kind that this deploy brings, and in the next run', async () => {
    for (const deployment of [await deploy('podSelecter', 'sise'), await deploy('podSelecter', 'sise')]) {
      expect(said(deployment)).toMatch(
        /addons.rules: NetworkPolicy web has no field spec.podSelecter; .*unknown-field/,
      );
      expect(said(deployment)).toContain('Gadget one has no field sise.');
      expect(deployment.output).not.toContain('hunter2');
    }
    expect(await releases()).not.toContain('rules');
  });

  test('fails the plan of an edit, once the deploy has passed without it', async () => {
    expectDone(await deploy('podSelector', 'size'));

    const edit = await deploy('podSelecter', 'size');

    expect([edit.failedIn, said(edit)]).toEqual(['plan', expect.stringContaining('[manifest-unknown-field]')]);
  });
});

test('removing add-ons uninstalls them, and leaves their namespaces', async () => {
  expectDone(
    await lab.deploy(
      cluster(() => [upgradedCilium()]),
      { secondPlan: false },
    ),
  );

  expect(await releases()).toEqual(['cilium', 'cilium-load-balancer']);
  expect(await configMap('site', 'text')).toBeUndefined();
  for (const name of ['site', 'shared'])
    expect((await api.get(`/api/v1/namespaces/${name}`)).status.phase).toBe('Active');
});

test('destroy uninstalls the rest', async () => {
  const deployment = await lab.destroy();

  expectDone(deployment);
  expect(deployment.destroyed).toEqual(['lab-cp-1']);
  expect(await releases()).toEqual([]);
});
