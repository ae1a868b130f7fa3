import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Lazy } from 'cdktf';
import { AddonStage, Cilium, HelmChart, Manifests, MetricsServer, Tailscale } from '../../../src';
import { ECHO_CHART } from '../../kubernetes/chart-repository';

const token = Lazy.stringValue({ produce: () => 'later' });
const source = { repository: 'https://charts.example.com', version: '1.0.0' };
const chart = (props) => new HelmChart('app', { ...source, ...props });
const configMap = (name) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name } });

const folder = mkdtempSync(join(tmpdir(), 'addon-props-'));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

function messageOf(make) {
  try {
    make();
  } catch (error) {
    return error.message;
  }
  throw new Error('It was accepted');
}

const SOPS = 'token: ENC[AES256_GCM,data:aGlkZGVu,type:str]\nsops:\n  version: 3.10.2\n';
// Each such document is within the limit.
const ALIASES = `---\na: &a [${'x'.repeat(40_000)}]\nb: [${'*a,'.repeat(100)}]\n`;
const circular = { a: {} };
circular.a = circular;

test.each([
  [() => new Cilium({ hubbel: true }), 'addons.cilium.hubbel: is not a prop here; did you mean hubble? [unknown-prop]'],
  [() => new Cilium({ hubble: 'yes' }), 'addons.cilium.hubble: yes is text, not a boolean'],
  [() => new Cilium({ version: '1.17.4' }), 'version: 1.17.4 is not supported; use 1.18 or a later 1.x'],
  [() => new Cilium({ version: token }), 'addons.cilium.version: is a token'],
  [() => new Cilium({ hubble: false, hubbleUi: true }), 'addons.cilium.hubbleUi: needs Hubble'],
  [() => new Cilium({ l2Interfaces: ['^eth0$'] }), 'l2Interfaces: has nothing to announce'],
  [() => new Cilium({ version: '1.18.2', loadBalancerRanges: ['fd00::/120'] }), 'version: cannot announce IPv6'],
  [() => new Cilium({ loadBalancerRanges: '10.0.0.8/30' }), 'loadBalancerRanges: is text, not a list'],
  [() => new Cilium({ loadBalancerRanges: ['10.0.0.80-99'] }), 'loadBalancerRanges[0]: 10.0.0.80-99 is not a range'],
  [() => new Cilium({ loadBalancerRanges: ['10.0.0.9-10.0.0.8'] }), 'ends before it starts'],
  [() => new Cilium({ loadBalancerRanges: ['10.0.0.9-fd00::1'] }), 'mixes IPv4 and IPv6'],
  [() => new Cilium({ loadBalancerRanges: ['10.0.0.0/33'] }), 'is not a network'],
  [() => new Cilium({ loadBalancerRanges: [token] }), 'loadBalancerRanges[0]: is a token'],
  [() => new MetricsServer({ approverVersion: '^1.2' }), 'approverVersion: ^1.2 is not one version of a chart'],
  [() => new MetricsServer({ extraHostnames: ['.*'] }), 'extraHostnames[0]: .* is not a valid hostname'],
  [() => new MetricsServer({ values: ['args'] }), 'addons.metrics-server.values: is not a map'],
  [() => new MetricsServer({ values: circular }), 'addons.metrics-server.values: is not plain data'],
  [() => new Tailscale(), 'addons.tailscale.authKey: is missing'],
  [() => new Tailscale({ authKey: token, tags: ['k8s'] }), 'tags[0]: k8s is not a Tailscale tag'],
  [() => new Tailscale({ authKey: token, groups: [] }), 'groups: [] is empty'],
  [() => new Tailscale({ authKey: token, environment: { 'A=B': 'c' } }), 'is not the name of a variable'],
  [() => new HelmChart('My App', source), 'id: "My App" is not a valid name'],
  [() => new HelmChart(source), 'id: is an object, not text'],
  [() => new HelmChart('a'.repeat(54), source), 'Helm allows; shorten it, or set releaseName'],
  [() => new HelmChart('app', { repository: source.repository }), 'addons.app.version: is missing'],
  [() => new HelmChart('app', { version: '1.0.0' }), 'addons.app.repository: is missing'],
  [() => chart({ repo: 'x' }), 'did you mean repository?'],
  [() => chart({ chart: 'bitnami/redis' }), 'chart: bitnami/redis is not the name of a chart'],
  [() => chart({ repository: 'bitnami' }), 'repository: bitnami is not an HTTP URL'],
  [() => chart({ repositoryUsername: 'me' }), 'repositoryPassword: is missing'],
  [() => chart({ path: ECHO_CHART }), 'addons.app.version: is for a chart from a repository'],
  [() => new HelmChart('app', { path: folder }), 'Chart.yaml): does not exist'],
  [() => chart({ valuesFiles: [file('list.txt', '- a')] }), 'is not a map'],
  [() => chart({ valuesFiles: [file('broken.txt', 'a: 1\nb: [')] }), 'broken.txt), line 3: is not valid YAML'],
  [() => chart({ namespace: 'Apps' }), 'namespace: Apps is not a valid name'],
  [() => chart({ podSecurity: 'priviledged' }), "did you mean 'privileged'?"],
  [() => chart({ podSecurity: 'privileged', createNamespace: false }), 'has no effect with createNamespace: false'],
  [() => chart({ timeoutMinutes: 0 }), 'timeoutMinutes: 0 is not a number of minutes'],
  [() => chart({ after: ['cilium'] }), 'after[0]: is text, not an add-on'],
  [() => chart({ after: [chart({})] }), 'after: app is its own ID'],
  [
    () => chart({ stage: AddonStage.NETWORK, after: [new MetricsServer()] }),
    'after: metrics-server is in the platform stage, which follows network',
  ],
  [() => new Manifests('app', {}), 'addons.app: has no object'],
  [() => new Manifests('app', { yaml: '# nothing\n---\n' }), 'addons.app: has no object'],
  [() => new Manifests('app', { yaml: '---\n---\nkind: Pod' }), 'yaml, line 3: has no apiVersion, metadata.name'],
  [() => new Manifests('app', { yaml: 'a: 1\n b: 2' }), 'yaml, line 2: is not valid YAML'],
  [() => new Manifests('app', { yaml: 'a: *b' }), 'is not valid YAML: unidentified alias'],
  [() => new Manifests('app', { yaml: '// note\n{"kind":"Pod"}' }), 'a comment as in JavaScript'],
  [() => new Manifests('app', { yaml: './app.yaml' }), 'is not a Kubernetes object'],
  [() => new Manifests('app', { yaml: 'kind: List\nitems: [{ kind: Pod }]' }), 'line 1, items[0]: has no apiVersion'],
  [() => new Manifests('app', { files: [file('kustomization.yml', 'resources: [a.yaml]')] }), 'is a kustomization'],
  [() => new Manifests('app', { files: [file('sops.txt', SOPS)] }), 'sops.txt): is encrypted with SOPS'],
  [() => chart({ valuesFiles: [file('sops.txt', SOPS)] }), 'sops.txt): is encrypted with SOPS'],
  [() => chart({ valuesFiles: [file('old.txt', Buffer.from('a: 1\nb: J\xfcrgen', 'latin1'))] }), 'mark, at line 2'],
  [() => chart({ valuesFiles: [file('big.txt', '#'.repeat(2 ** 23 + 1))] }), 'is over the limit of 8 MiB'],
  [() => new Manifests('app', { files: [file('big.txt', '#'.repeat(2 ** 23 + 1))] }), 'is over the limit of 8 MiB'],
  [() => new Manifests('app', { yaml: '#'.repeat(2 ** 23 + 1) }), 'is over the limit of 8 MiB'],
  [() => new Manifests('app', { yaml: '---\n'.repeat(10_001) }), 'is over the limit of 10000 documents'],
  [() => new Manifests('app', { yaml: '{}'.repeat(10_001) }), 'is over the limit of 10000 documents'],
  [() => new Manifests('app', { objects: [{ kind: 'List', items: Array(10_001).fill({}) }] }), 'limit of 10000 items'],
  [() => chart({ valuesFiles: [file('aliases.txt', ALIASES.repeat(3))] }), 'has aliases that add over 8 MiB'],
  [() => new Manifests('app', { yaml: '['.repeat(200) }), 'is over the limit of 100 levels'],
  [() => chart({ values: { a: 'it\xe2\x80\x99s' } }), 'addons.app.values: holds DEL or a C1 control character'],
  [() => chart({ valuesFiles: [file('del.txt', 'a: "\\x7f"')] }), 'line 1: holds DEL'],
  [() => new Manifests('app', { objects: [{ ...configMap(token), data: { a: '\x7f' } }] }), 'objects[0]: holds DEL'],
  [() => new Manifests('app', { objects: [configMap('\x1b[2J'), configMap('\x1b[2J')], '\x1b[2J': 1 }), '\\u001b[2J'],
  [() => new Manifests('app', { yaml: 'kind: Pod\nspec:\n  nodeName:\u00a0ash\n' }), 'a no-break space'],
  [() => new Manifests('app', { yaml: 'kind: Kustomization\nresources: [a.yaml]' }), 'is a kustomization'],
  [() => new Manifests('app', { yaml: 'apiVersion: kustomize.config.k8s.io/v1\nkind: Kustomization' }), 'kustomize'],
  [() => new Manifests('app', { files: [join(folder, 'gone.yaml')] }), 'gone.yaml): does not exist'],
  [() => new Manifests('app', { files: [mkdtempSync(join(folder, 'empty-'))] }), 'holds no object'],
  [
    () => new Manifests('app', { yaml: JSON.stringify(configMap('a')), objects: [configMap('a')] }),
    'objects[0]: ConfigMap/a is also at addons.app.yaml, line 1; keep one [duplicate]',
  ],
])('bad props %# are refused', (make, expected) => {
  expect(messageOf(make)).toContain(expected);
});

test('one error lists every problem, and none twice', () => {
  const message = messageOf(() => new HelmChart('app', { version: 1, namespace: '-', wiat: false }));

  expect(message.match(/^ {2}addons\.app\.\w+/gm).map((line) => line.split('.')[2])).toEqual([
    'version',
    'namespace',
    'wiat',
    'repository',
  ]);
});

test.each([
  ['an auth key', () => new Tailscale({ authKey: 'hunter2' }), 'literal-secret'],
  ['an auth key variable', () => new Tailscale({ authKey: token, environment: { TS_AUTHKEY: 'hunter2' } }), 'authKey'],
  ['a password', () => chart({ repositoryUsername: 'me', repositoryPassword: 'hunter2' }), 'literal-secret'],
  ['a login in a URL', () => chart({ repository: 'https://me:hunter2@charts.example.com' }), 'literal-secret'],
  ['values as text', () => chart({ values: 'password: hunter2' }), 'wrong-type'],
  ['a broken values file', () => chart({ valuesFiles: [file('secret.txt', 'a: [hunter2')] }), 'invalid-value'],
  ['a manifest as a path', () => new Manifests('app', { files: ['data:\n  a: hunter2'] }), 'unreadable-file'],
  ['values as a path', () => chart({ valuesFiles: ['password: hunter2'] }), 'unreadable-file'],
  ['a broken Secret', () => new Manifests('app', { yaml: 'kind: Secret\ndata: [hunter2' }), 'invalid-manifest'],
])('the error for %s does not repeat it', (_, make, expected) => {
  expect(messageOf(make)).toContain(expected);
  expect(messageOf(make)).not.toContain('hunter2');
});
