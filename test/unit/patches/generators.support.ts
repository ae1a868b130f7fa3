import fc from 'fast-check';
import { DELETE, doc } from './patches.support';
import { dump } from 'js-yaml';

const machine = (fields) => ({ machine: fields });
const cluster = (fields) => ({ cluster: fields });
const NOT_BALANCED = 'node.kubernetes.io/exclude-from-external-load-balancers';
const LUKS = { provider: 'luks2', keys: [{ slot: 0, nodeID: {} }] };

/** Documents that are each valid somewhere, and that clash, or depend on role and order, in many ways. */
const SEEDS = [
  machine({ network: { nameservers: ['192.0.2.53'] } }),
  machine({ network: { nameservers: [], searchDomains: [], disableSearchDomain: false } }),
  machine({ network: { searchDomains: ['example.com'] } }),
  machine({ network: { hostname: 'elm' } }),
  machine({ network: { interfaces: [{ interface: 'eth0', dhcp: 'yes', mtu: 9000, vip: { ip: '192.0.2.9' } }] } }),
  machine({ network: { interfaces: [{ interface: 'eth1', vlans: [{ vlanId: 5, dhcp: true }] }] } }),
  machine({ network: { kubespan: { enabled: true } } }),
  machine({ time: { servers: ['ntp.example.com'], bootTimeout: '2m' } }),
  machine({ time: { disabled: false } }),
  machine({ env: { A: 1, B: true, C: null }, sysctls: { 'vm.swappiness': 10 } }),
  machine({ nodeLabels: { zone: 'a' }, nodeAnnotations: { note: 'b: c' } }),
  machine({ kubelet: { extraArgs: { v: 2 }, extraConfig: { maxPods: 200, nested: { list: [1] } } } }),
  machine({ files: [{ op: 'create', path: '/var/a', permissions: 420, content: 'x\n' }] }),
  machine({ registries: { mirrors: { 'docker.io': { endpoints: ['https://mirror.example.com'] } } } }),
  machine({ features: { kubernetesTalosAPIAccess: { enabled: true, allowedRoles: ['os:reader'] } } }),
  machine({ features: { kubernetesTalosAPIAccess: { enabled: false }, stableHostname: false } }),
  machine({ systemDiskEncryption: { state: LUKS } }),
  machine({ kernel: { modules: [{ name: 'nbd' }] }, certSANs: ['a.example.com'] }),
  cluster({ etcd: { extraArgs: { 'election-timeout': '5000' } } }),
  cluster({ proxy: { disabled: true }, network: { cni: { name: 'none' } } }),
  cluster({ discovery: { registries: { service: { disabled: false } } }, allowSchedulingOnControlPlanes: true }),
  cluster({ inlineManifests: [{ name: 'a', contents: 'a: ${b}' }], apiServer: { certSANs: ['b.example.com'] } }),
  doc('ResolverConfig', { nameservers: [{ address: '192.0.2.54' }] }),
  doc('TimeSyncConfig', { ntp: { servers: ['time.example.com'] } }),
  doc('HostnameConfig', { hostname: 'oak' }),
  doc('HostnameConfig', { auto: 'stable' }),
  doc('VolumeConfig', { name: 'STATE', encryption: LUKS }),
  doc('VolumeConfig', { name: 'EPHEMERAL', provisioning: { maxSize: '10GiB', grow: false } }),
  doc('LinkConfig', { name: 'lan', mtu: 1400, addresses: [{ address: '192.0.2.7/24' }] }),
  doc('DummyLinkConfig', { name: 'lan' }),
  doc('Layer2VIPConfig', { name: '192.0.2.10', link: 'net0' }),
  doc('ExtensionServiceConfig', { name: 'tailscale', environment: ['A=b'] }),
  doc('KubeSpanConfig', { enabled: true }),
  machine({ nodeLabels: { [NOT_BALANCED]: DELETE } }),
  machine({ network: { nameservers: DELETE } }),
  machine({ time: DELETE }),
  machine({ registries: { mirrors: DELETE } }),
  machine({ kernel: { modules: [{ name: 'nbd', ...DELETE }] } }),
  cluster({ apiServer: { admissionControl: [{ name: 'PodSecurity', ...DELETE }] } }),
  cluster({ apiServer: { admissionControl: DELETE } }),
  cluster({ discovery: { registries: { service: { endpoint: DELETE } } } }),
  cluster({ etcd: DELETE }),
  doc('HostnameConfig', DELETE),
  doc('HostnameConfig', { hostname: DELETE, auto: 'stable' }),
];

const EDITS = [
  (key, value) => [[`${key}s`, value]],
  (key, value) => [[key.toLowerCase(), value]],
  (key, value) => [[key, [value]]],
  (key, value) => [[key, typeof value === 'object' ? 'text' : String(value)]],
  ...[null, {}, [], '', 0, 1.5, true, 'off', DELETE, { $$patch: 'delete' }].map((other) => (key) => [[key, other]]),
  () => [],
];

const keyCount = (value) =>
  typeof value === 'object' && value
    ? Object.values(value).reduce(
        (sum: number, item) => sum + keyCount(item),
        Array.isArray(value) ? 0 : Object.keys(value).length,
      )
    : 0;

/** Applies an edit to the nth key of a document. */
function edited(document, nth, edit) {
  let left = nth % (keyCount(document) as number);
  const visit = (value) => {
    if (Array.isArray(value)) return value.map(visit);
    if (typeof value !== 'object' || !value) return value;
    const entries = Object.entries(value);
    return Object.fromEntries(
      entries.flatMap(([key, item]) => (left-- === 0 ? edit(key, item) : [[key, visit(item)]])),
    );
  };
  return visit(document);
}

const seed = fc.constantFrom(...SEEDS);
const document = fc.oneof(
  { arbitrary: seed, weight: 2 },
  { arbitrary: fc.tuple(seed, fc.nat(50), fc.constantFrom(...EDITS)).map((args) => edited(...args)), weight: 1 },
);

const style = fc.record({
  indent: fc.integer({ min: 2, max: 4 }),
  flowLevel: fc.constantFrom(-1, -1, 0, 2),
  noArrayIndent: fc.boolean(),
  forceQuotes: fc.boolean(),
  noRefs: fc.constant(true),
});

const patch = fc
  .tuple(fc.array(document, { minLength: 1, maxLength: 2 }), style)
  .map(([documents, options]) => documents.map((each) => dump(each, options)).join('---\n'));

/** The YAML patches of one node. */
export const patchSeries = fc.array(patch, { minLength: 1, maxLength: 3 });
