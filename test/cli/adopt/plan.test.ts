import { stringify } from 'yaml';
import { nodeObstacles, secretObstacles } from '../../../src/cli/adopt/obstacles';
import { leftOutLines, planAdoption } from '../../../src/cli/adopt/plan';
import { edited } from '../../support/edits';
import { folderWith, foundNode } from './found.support';
import { programIn, synthOf } from './program.support';

const GENERATED = {
  cluster: {
    clusterName: 'old',
    controlPlane: { endpoint: 'https://192.0.2.10:6443' },
    discovery: { enabled: true },
  },
};

/** A node whose config is `GENERATED` with an edit, and further documents. */
const node = (number, { documents = [], config = {}, ...facts } = {}) =>
  foundNode(number, [edited(GENERATED, config), ...documents].map((each) => stringify(each)).join('---\n'), facts);

const document = (kind, fields) => ({ apiVersion: 'v1alpha1', kind, ...fields });
const endpoint = (host) => ({ cluster: { controlPlane: { endpoint: `https://${host}:6443` } } });
const STATIC = { link: { isLeased: false } };

function adopt(nodes, firstAddress?, generated = GENERATED) {
  const plan = planAdoption(nodes, { controlplane: generated, worker: generated }, firstAddress);
  const program = plan.files.length > 0 ? programIn(folderWith(plan.files)) : undefined;
  const textOf = (path) => plan.files.find((file) => file.path === path)?.text;
  return { ...plan, program, props: program?.props, textOf, leftOut: leftOutLines(plan.leftOut).join('\n') };
}

describe('the endpoint', () => {
  const inField = { machine: { network: { interfaces: [{ vlans: [{ vip: { ip: '192.0.2.10' } }] }] } } };
  const inDocument = [document('Layer2VIPConfig', { name: '192.0.2.10', link: 'eth0' })];
  const noDiscovery = edited(endpoint('192.0.2.11'), { cluster: { discovery: { enabled: false } } });

  test.each([
    ['a VIP in a field', { config: inField }, { vip: '192.0.2.10' }, ''],
    ['a VIP in a document', { documents: inDocument }, { vip: '192.0.2.10' }, ''],
    ['that of kube-vip', {}, { endpoint: 'https://192.0.2.10:6443' }, "not Talos's own VIP"],
    [
      'a name beside a VIP',
      { config: endpoint('kube.example'), documents: inDocument },
      { vip: '192.0.2.10', endpoint: 'https://kube.example:6443' },
      "not Talos's own VIP",
    ],
    ["a node's address", { config: endpoint('192.0.2.11') }, {}, 'Retire it last'],
    ['the same without discovery', { config: noDiscovery }, { endpoint: 'https://192.0.2.11:6443' }, 'Retire it last'],
  ])('is %s', (_, given, expected, caution) => {
    const old = node(11, given);
    const { props, cautions, textOf } = adopt([old, node(12, given)]);

    expect({ vip: props.vip, endpoint: props.endpoint }).toEqual(expected);
    expect(cautions).toEqual(caution ? [expect.stringContaining(caution)] : []);
    expect(textOf('patches/cp.yaml')).toContain(`service-account-issuer: ${old.config.cluster.controlPlane.endpoint}`);
  });
});

describe('static addresses', () => {
  const nodes = [node(11, STATIC), node(21, STATIC), node(22, STATIC)];

  test('workers follow the control planes, past the addresses of old nodes', () => {
    const { props } = adopt(nodes, '192.0.2.17');

    expect([props.controlPlane.firstAddress, props.workers.apps.firstAddress]).toEqual(['192.0.2.17', '192.0.2.23']);
  });

  test.each([
    [undefined, 'Pass --first-address with a free one in 192.0.2.0/24'],
    ['192.0.2.19', '192.0.2.21 is that of n21'],
    ['192.0.2.9', '192.0.2.10 is that of the endpoint'],
    ['192.0.2.253', 'leaves no room'],
    ['10.0.0.5', 'leaves no room'],
    ['192.0.2.31/24', 'is not an IP address'],
  ])('cannot start at %s', (first, message) => {
    expect(adopt(nodes, first)).toMatchObject({ obstacles: [expect.stringContaining(message)], files: [] });
  });
});

describe('a firewall', () => {
  const block = document('NetworkDefaultActionConfig', { ingress: 'block' });
  const rule = (ports, ingress, protocol = 'tcp') =>
    document('NetworkRuleConfig', {
      name: `${ports} ${ingress[0].subnet}`,
      portSelector: { ports, protocol },
      ingress,
    });
  const [lan, own] = [[{ subnet: '192.0.2.0/24' }], [{ subnet: '192.0.2.11/32' }]];
  const others = rule(['50000-50001', 6443, 10250], lan);

  test.each([
    ['that admits the network', [block, others, rule(['2379-2380'], lan)], undefined],
    ['that admits only the old members to etcd', [block, others, rule(['2379-2380'], own)], '2379/tcp, 2380/tcp'],
    ['that has no rule for etcd', [block, others], '2379/tcp, 2380/tcp'],
    ["that accepts, but for the CNI's port", [rule([8472], own, 'udp')], '8472/udp'],
    ['that excepts the new addresses', [rule([6443], [{ ...lan[0], except: '192.0.2.32/32' }])], '6443/tcp'],
    ['that accepts, but for a port that no node uses', [rule([9100], [{ subnet: '10.1.0.0/16' }])], undefined],
  ])('%s', (_, documents, closed) => {
    const { obstacles } = adopt([node(11, { documents })], '192.0.2.31');

    expect(obstacles).toEqual(
      closed ? [expect.stringContaining(`n11 closes ${closed} to new nodes at 192.0.2.31`)] : [],
    );
  });
});

test.each([
  ['Omni', { documents: [document('SideroLinkConfig', { apiUrl: 'https://omni.example' })] }, 'Omni manages'],
  ['Talos 1.11', { talosVersion: 'v1.11.5' }, 'older than 1.12 on n12. Run talosctl upgrade'],
  ['half of an upgrade', { kubernetesVersion: '1.34.3' }, 'Finish talosctl upgrade-k8s'],
  ['a VM of this library', { tags: ['cluster-old', 'state-20260101120000'] }, 'adopt --lost-state'],
  ["the library's tag", { tags: ['cluster-old'] }, 'Remove it from n12'],
])('a cluster with %s is refused', (_, facts, message) => {
  expect(nodeObstacles([node(11), node(12, facts)])).toEqual([expect.stringContaining(message)]);
});

test("a key of Kubernetes's CA that the provider cannot read is refused", () => {
  const withKey = (label) => secretObstacles({ certs: { k8s: { key: btoa(`-----BEGIN ${label} PRIVATE KEY-----`) } } });

  expect([withKey('EC'), withKey('RSA')]).toEqual([[], [expect.stringContaining('rotate-ca')]]);
});

test('settings go to the cluster, a host or a group, and what differs among control planes is listed', () => {
  const labelled = (host, more = {}) => ({
    host,
    config: edited(
      { machine: { sysctls: { 'vm.a': '1' }, nodeLabels: { 'topology.kubernetes.io/zone': host } } },
      more,
    ),
  });
  const gpu = { machine: { kernel: { modules: [{ name: 'i915' }] } } };
  const { props, textOf, leftOut } = adopt([
    node(11, labelled('pve1', { machine: { nodeLabels: { rack: 'a' } } })),
    node(12, labelled('pve2', { cluster: { network: { cni: { name: 'none' } } } })),
    node(21, labelled('pve1')),
    node(22, { ...labelled('pve2', gpu), extensions: ['i915', 'qemu-guest-agent', 'home-made'] }),
  ]);

  expect(textOf('patches/all.yaml')).toBe("machine:\n  sysctls:\n    vm.a: '1'\n");
  expect(props.hostOptions.pve2).toEqual({ labels: { 'topology.kubernetes.io/zone': 'pve2' } });
  expect(textOf('patches/cp.yaml')).toContain('name: none');
  expect(props.workers).toMatchObject({ apps: { count: 0 }, apps2: { count: 0, extensions: ['i915'] } });
  expect(textOf('patches/apps2.yaml')).toContain('i915');
  expect(leftOut).toContain('The old control planes differ in these:\n  machine.nodeLabels.rack (n11)');
  expect(leftOut).toContain('home-made (n22)');
});

test('what belongs to the old machine is listed without its value, and the program still synthesizes', () => {
  const config = {
    machine: {
      install: { disk: '/dev/vda', extraKernelArgs: ['hidden=1'] },
      kubelet: { image: 'own.example/kubelet:v1.35.0', extraArgs: { address: '192.0.2.21' } },
      nodeLabels: { 'node-role.kubernetes.io/worker': '' },
      systemDiskEncryption: { state: { keys: [{ slot: 0, tpm: {} }] } },
    },
  };
  const documents = [document('UserVolumeConfig', { name: 'db', provisioning: { diskSelector: { match: 'hidden' } } })];
  const options = {
    ...{ boot: 'order=virtio1', cores: '3', sockets: '2', memory: 'current=6144', cpu: 'host,flags=+aes' },
    ...{
      virtio0: 'slow:vm-1-disk-1,size=1T',
      virtio1: 'fast:vm-1-disk-0,size=40960M',
      scsi1: 'a:vm-9999-pvc-1,size=1G',
    },
    ...{ net0: 'virtio=AA:AA,bridge=vmbr1', net1: 'virtio=BC:24,bridge=vmbr2,tag=30', hostpci0: 'mapping=gpu' },
  };
  const { program, props, leftOut } = adopt([node(11, { options }), node(21, { config, documents, options })]);

  expect(leftOut.match(/^ {2}\S+(?= \(.*n21)/gm).map((line) => line.trim())).toEqual([
    ...['machine.install.disk', 'machine.install.extraKernelArgs', 'machine.kubelet.image'],
    ...['machine.kubelet.extraArgs.address', 'machine.nodeLabels.node-role.kubernetes.io/worker'],
    ...['machine.systemDiskEncryption.state', 'UserVolumeConfig/db', 'virtio0', 'net0', 'hostpci0'],
  ]);
  expect(leftOut).not.toContain('hidden');
  expect(props).toMatchObject({ bridge: 'vmbr2', vlanId: 30, datastore: 'fast' });
  expect(props.workers.apps).toMatchObject({ cpuCores: 6, memoryMiB: 6144, diskSizeGiB: 40, encryptDisks: true });
  expect(() => synthOf(program, { workers: { apps: { count: 1 } } })).not.toThrow();
});

test('new nodes get other names than old ones that are named as the library would', () => {
  const { json } = synthOf(adopt([node(11, { name: 'old-cp-1' })]).program);

  expect(Object.keys(json.resource.talos_machine)).toEqual(['old_node_old-cp-new-1']);
});

test('a manifest with the address of an old node is kept, out of Git, and named', () => {
  const config = { cluster: { inlineManifests: [{ name: 'cni', contents: 'host:\n192.0.2.11' }] } };
  const { files, cautions } = adopt([node(11, { config }), node(12, { config })]);

  expect(files.filter(({ text }) => text.includes('contents')).map(({ path, isSecret }) => [path, isSecret])).toEqual([
    ['patches/cp.secret.yaml', true],
    ['old-configs/n11.yaml', true],
    ['old-configs/n12.yaml', true],
  ]);
  expect(cautions).toContain('cluster.inlineManifests has the address of n11. Edit that patch.');
});

test('a config in the shape of Talos 1.14 keeps its contract, its issuer and its lack of Flannel', () => {
  const issuer = { issuer: { issuerURL: 'https://issuer.example' } };
  const cluster = { clusterName: 'old', endpoint: 'https://kube.example:6443' };
  const generated = {
    ...{ KubeClusterConfig: cluster, KubeFlannelCNIConfig: {} },
    KubeNodeConfig: { taints: { 'node-role.kubernetes.io/control-plane': ':NoSchedule' } },
  };
  const documents = Object.entries({
    KubeClusterConfig: cluster,
    KubeNodeConfig: {},
    KubeServiceAccountConfig: issuer,
  });
  const text = documents.map(([kind, fields]) => stringify(document(kind, fields))).join('---\n');
  const old = foundNode(11, text, { talosVersion: 'v1.14.0' });
  const { program, props, textOf } = adopt([old], undefined, { ...generated, KubeServiceAccountConfig: issuer });

  expect(props).toMatchObject({ configContract: 'v1.14', scheduleOnControlPlanes: true });
  expect(textOf('patches/cp.deleted.yaml')).toBe('apiVersion: v1alpha1\nkind: KubeFlannelCNIConfig\n$patch: delete\n');
  expect(synthOf(program).json.resource.terraform_data.old_fixed.input).toMatchObject({
    cni: 'none',
    serviceAccountIssuer: 'https://issuer.example',
  });
});
