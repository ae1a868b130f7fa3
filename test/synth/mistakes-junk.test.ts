import fc from 'fast-check';
import { Testing } from 'cdktf';
import { Network, TalosCluster, TalosImage } from '../../src';
import { problemsOf } from './mistakes.support';

/** Valid, with every prop of the cluster, a group and a node in use. */
const everything = () => ({
  clusterName: 'home',
  talosVersion: '1.13.9',
  kubernetesVersion: '1.35.2',
  configContract: '1.12',
  hosts: ['pve1', 'pve2'],
  hostOptions: { pve2: { bridge: 'vmbr2', datastore: 'tank' } },
  network: Network.staticIp({ cidr: '10.0.0.0/24', gateway: '10.0.0.1' }),
  vip: '10.0.0.10',
  endpoint: 'k8s.example.com',
  talosEndpoints: ['10.0.0.11'],
  certSans: ['k8s.example.com'],
  podCidrs: ['10.244.0.0/16'],
  serviceCidrs: ['10.96.0.0/12'],
  scheduleOnControlPlanes: true,
  registryMirrors: { 'docker.io': { endpoints: ['https://cache.example'], overridePath: true } },
  anchorNode: 'cp1',
  outputs: true,
  deletionProtection: true,
  safetyChecks: true,
  healthTimeoutMinutes: 5,
  acknowledgeWarnings: ['default-version'],
  addons: [],
  secrets: undefined,
  proxmoxProvider: undefined,
  talosProvider: undefined,
  image: undefined,
  patches: [],
  extensions: ['zfs'],
  imageOptions: { format: 'disk', kernelArgs: ['quiet'], secureBoot: true, architecture: 'amd64', datastore: 'nfs' },
  nameservers: ['10.0.0.1'],
  timeServers: ['10.0.0.1'],
  controlPlane: {
    slots: [1],
    nameFormat: 'cp%d',
    firstAddress: '10.0.0.11',
    firstVmId: 200,
    firstMacAddress: '02:00:00:00:00:01',
    overrides: { 1: { host: 'pve1', rebuildRevision: '1' } },
    extraNics: {
      san: { slot: 1, bridge: 'vmbr1', vlanId: 5, mtu: 9000, cidr: '10.1.0.0/24', firstAddress: '10.1.0.1' },
    },
    ...{ cpuCores: 2, cpuType: 'host', cpuFlags: ['+aes'], memoryMiB: 4096, minMemoryMiB: 2048, diskSizeGiB: 30 },
    ...{ firmware: 'uefi', tpm: true, encryptDisks: true, serialConsole: false, rebootRevision: '1' },
  },
  workers: {
    none: { count: 0, hosts: ['pve1'], maxUnavailable: 2 },
    apps: {
      nodes: { ash: { address: '10.0.0.21', hostname: 'oak', vmId: 300, nicAddresses: { san: '10.1.0.9' } } },
      extraNics: { san: { slot: 1, bridge: 'vmbr1', cidr: '10.1.0.0/24' } },
      dataDisks: { db: { slot: 1, sizeGiB: 5, datastore: 'tank', mount: false } },
      pciDevices: { gpu: { slot: 0, mapping: 'gpu', pcie: false } },
      diskOptions: { cache: 'writeback', ssd: false },
      ...{ labels: { a: 'b' }, annotations: { a: 'b' }, taints: { a: 'NoSchedule' } },
      ...{ pool: 'k8s', tags: ['a'], description: 'a', startOnBoot: false, startupOrder: 1, vlanId: 3, mtu: 1500 },
    },
  },
});

const entriesIn = (value, path: string[] = []): [string[], unknown][] =>
  typeof value === 'object' && value !== null
    ? Object.entries(value).flatMap(([key, item]) => [[[...path, key], item], ...entriesIn(item, [...path, key])])
    : [];

const ENTRIES = entriesIn(everything());
const circular: Record<string, unknown> = {};
circular.workers = circular;

const junk = fc.oneof(
  fc.anything({ maxDepth: 2, withBigInt: true, withMap: true, withSet: true, withDate: true, withNullPrototype: true }),
  fc.constantFrom(
    Symbol('a'),
    () => 1,
    circular,
    [undefined],
    [null],
    new Array(3),
    -0,
    2 ** 53,
    '',
    '::',
    '__proto__',
  ),
  fc.constantFrom(JSON.parse('{"__proto__":{"count":1}}'), { constructor: {} }, { toString: 1 }, { source: {} }),
  // A good value in the wrong place gets furthest.
  fc.nat(ENTRIES.length - 1).map((index) => entriesIn(everything())[index][1]),
);

function put(props, path, value) {
  const parent = path.slice(0, -1).reduce((object, key) => object?.[key], props);
  const isOurs = typeof parent === 'object' && parent !== null && Object.hasOwn(parent, path.at(-1));
  if (isOurs && parent !== circular) parent[path.at(-1)] = value;
}

const LINE = /^[^]+: [^]+; [^]+ \[[a-z-]+\]$/;

test('the props that are damaged below are valid', () => {
  expect(problemsOf((stack) => new TalosCluster(stack, 'lab', everything() as never))).toEqual([]);
});

test("junk in any prop gives the library's own error, or a stack", () => {
  const damage = fc.array(fc.tuple(fc.constantFrom(...ENTRIES.map(([path]) => path)), junk), {
    minLength: 1,
    maxLength: 3,
  });
  const rule = fc.property(damage, (edits) => {
    const props = everything();
    for (const [path, value] of edits) put(props, path, value);
    const lines = problemsOf((stack) => {
      new TalosCluster(stack, 'lab', props as never);
      Testing.synth(stack);
    });
    for (const text of lines) expect(text).toMatch(LINE);
  });
  fc.assert(rule, { seed: 1, numRuns: 400 });
});

test("junk in place of all props gives the library's own error, or a construct", () => {
  const builders = [
    (stack, props) => new TalosCluster(stack, 'lab', props),
    (stack, props) => new TalosCluster(stack, 'lab', { controlPlane: { count: 1 } }).addNodeGroup('a', props),
    (stack, props) => new TalosImage(stack, 'a', props),
    (stack, props) => TalosImage.fromFile(stack, 'a', props),
    (stack, props) => TalosImage.fromTemplate(stack, 'a', props),
  ];
  const rule = fc.property(fc.constantFrom(...builders), junk, (build, props) => {
    for (const text of problemsOf((stack) => build(stack, props))) expect(text).toMatch(LINE);
  });
  fc.assert(rule, { seed: 1, numRuns: 300 });
});

describe.each(ENTRIES.filter(([, value]) => typeof value === 'string'))('text in %j', (path, value) => {
  const outcome = (text) => {
    const props = everything();
    put(props, path, text);
    let json = '';
    const lines = problemsOf((stack) => {
      new TalosCluster(stack, 'lab', props as never);
      json = Testing.synth(stack);
    });
    return json + lines.map((line) => line.replaceAll('${', '')).join('\n');
  };

  test('is refused or escaped, for Terraform and for the terminal', () => {
    expect(outcome(`${value}\${1+1}`)).not.toMatch(/(?<!\$)\$\{1\+1\}/);
    expect(outcome(`${value}\x1b[2J`)).not.toContain('\x1b');
  });
});
