import { Construct } from 'constructs';
import { ConfigPatch, Network, NodeGroup, proxmox, TalosCluster, TalosImage } from '../../src';
import { MISTAKES } from './mistakes-table.support';
import { errorOf, LAN, line, newStack, problems, problemsOf, sound, synth } from './mistakes.support';

describe.each(Object.entries(MISTAKES))('%s', (code, mistakes) => {
  test.each(mistakes.map(([props, start, fix]) => ({ props, start, fix })))('$start', ({ props, start, fix }) => {
    const error = errorOf((stack) => new TalosCluster(stack, 'lab', props));

    expect(error?.codes).toEqual([code]);
    expect(error?.message.split('\n  ').slice(1)).toEqual([expect.stringMatching(line(start, fix, code))]);
  });
});

test('the message shows a hundred problems, and the error carries them all', () => {
  const tags = Array.from({ length: 102 }, (_, index) => `bad ${index}`);
  const error = errorOf((stack) => new TalosCluster(stack, 'lab', sound({ tags })));

  expect(error?.codes).toEqual(tags.map(() => 'invalid-value'));
  expect(error?.message).toMatch(/^Cluster lab has 102 problems:(\n .*){100}\n {2}and 2 more$/);
});

test('one error lists the mistakes of every step, each once', () => {
  const lines = problems(
    sound({
      cores: 4,
      kubernetesVersion: '1.29.0',
      tags: ['a b'],
      network: Network.staticIp({ ...LAN, gateway: 'router' }),
      vip: '10.0.9.10',
      controlPlane: { firstAddress: '10.0.0.11', memoryMiB: 1024, firstVmId: 200 },
      workers: {
        apps: { count: 50, firstAddress: '10.0.0.250', firstVmId: 201, cpuType: 'kvm64' },
        db: { nodes: { ash: { address: '10.0.0.12' }, elm: {} }, encryptDisks: true },
      },
    }),
  );

  expect(lines.map((text) => text.split(':')[0]).sort()).toEqual([
    'controlPlane.memoryMiB',
    'cores',
    'kubernetesVersion',
    'network.gateway',
    'tags[0]',
    'vip',
    'workers.apps.cpuType',
    'workers.apps.firstAddress',
    'workers.apps.firstVmId',
    'workers.db.encryptDisks',
    'workers.db.nodes.ash.address',
    'workers.db.nodes.elm.address',
  ]);
});

test('a value that may be a secret is not repeated', () => {
  const lines = problems({
    apiToken: 'hunter2',
    endpoint: 'https://admin:hunter2@k8s.example.com',
    patches: ['machine: { token: hunter2 }', { machine: { token: 'hunter2' } }],
    controlPlane: { patches: 'machine: { token: hunter2 }' },
    imageOptions: { factoryUrl: 'https://me:hunter2@factory.example' },
  });

  expect(lines).toHaveLength(6);
  expect(lines.join()).not.toContain('hunter2');
});

test('a patch keeps its index after one that was refused', () => {
  expect(problems({ patches: [5, ConfigPatch.fromYaml('machine: [')] })).toEqual([
    expect.stringMatching(/^patches\[0\]/),
    expect.stringMatching(/^patches\[1\]/),
  ]);
});

test.each(['', 5, undefined])('the cluster ID %p is refused', (id) => {
  expect(problemsOf((stack) => new TalosCluster(stack, id as never))).toEqual([expect.stringMatching(/^id: /)]);
});

describe('a group that is added later', () => {
  const add = (id, options) =>
    problemsOf((stack) =>
      new TalosCluster(stack, 'lab', sound({ workers: { apps: { firstAddress: '10.0.0.21' } } })).addNodeGroup(
        id,
        options,
      ),
    );

  test.each([
    ['db', { firstAddress: '10.0.0.21' }, 'workers.db.firstAddress: 10.0.0.21', 'duplicate'],
    ['db', { firstAddress: '10.0.0.10' }, 'workers.db.firstAddress: 10.0.0.10', 'duplicate'],
    ['apps', { firstAddress: '10.0.0.31' }, 'workers.apps: apps', 'duplicate'],
    ['db', { firstAddress: '10.0.0.31', ram: 4096 }, 'workers.db.ram:', 'unknown-prop'],
  ])('is checked like the others: %s %j', (id, options, start, code) => {
    expect(add(id, options)).toEqual([expect.stringMatching(line(start, '', code))]);
  });

  test('takes nothing if it is refused', () => {
    const stack = newStack();
    const cluster = new TalosCluster(stack, 'lab', sound());
    const options = { cluster, firstAddress: '10.0.0.21' };

    expect(() => new NodeGroup(stack, 'db', { ...options, memoryMiB: 1 })).toThrow('workers.db.memoryMiB');
    expect(new NodeGroup(stack, 'db', options).nodes).toHaveLength(1);
  });
});

describe('two clusters in one stack', () => {
  const second = (first, props) =>
    problemsOf((stack) => [new TalosCluster(stack, 'lab', first), new TalosCluster(stack, 'prod', props)]);
  const one = (node, name = 'ash') => ({ controlPlane: { nodes: { [name]: node } } });
  const mac = { macAddress: '02:00:00:00:00:01' };

  test.each([
    [{}, { clusterName: 'lab' }, 'clusterName: lab'],
    [one({}), one({}), 'controlPlane.nodes.ash: ash'],
    [one({}), one({ hostname: 'ash' }, 'elm'), 'controlPlane.nodes.elm.hostname: ash'],
    [one({ vmId: 200 }), one({ vmId: 200 }, 'elm'), 'controlPlane.nodes.elm.vmId: 200'],
    [one(mac), one(mac, 'elm'), 'controlPlane.nodes.elm.macAddress: 02:00:00:00:00:01'],
    [{ vip: '10.0.0.10' }, { vip: '10.0.0.10' }, 'vip: 10.0.0.10'],
    [sound(), sound({ vip: '10.0.0.9' }), 'controlPlane.firstAddress: 10.0.0.11'],
    [sound(), { vip: '10.0.0.12' }, 'vip: 10.0.0.12'],
  ])('cannot share a value (%#)', (first, props, start) => {
    const lines = second(first, props);

    expect(lines).toEqual([expect.stringMatching(line(start, '', 'duplicate'))]);
    expect(lines[0]).toContain('cluster lab');
  });

  test('cannot share an ID, even in different scopes', () => {
    const build = (stack) => ['a', 'b'].map((scope) => new TalosCluster(new Construct(stack, scope), 'lab'));

    expect(problemsOf(build)).toEqual([expect.stringMatching(line('id: lab', 'another ID', 'duplicate'))]);
  });

  test.each([{ vlanId: 20 }, { bridge: 'vmbr1' }])('can use the same addresses with %j', (link) => {
    expect(second(sound(), sound(link))).toEqual([]);
  });

  test('can use the same VM IDs and addresses on two Proxmox clusters', () => {
    const build = (stack) =>
      ['east', 'west'].map((alias) => {
        const proxmoxProvider = new proxmox.ProxmoxProvider(stack, `pve-${alias}`, { alias });
        const controlPlane = { firstAddress: '10.0.0.11', firstVmId: 200 };
        return new TalosCluster(stack, alias, sound({ proxmoxProvider, controlPlane }));
      });

    expect(problemsOf(build)).toEqual([]);
  });
});

describe('an image', () => {
  const ready = { talosVersion: 'v1.13.9', installerImage: 'registry.example/talos' };

  test.each([
    [(stack) => new TalosImage(stack, 'a', {} as never), 'talosVersion:', 'missing-prop'],
    [(stack) => new TalosImage(stack, 'a', { version: '1.13.9' } as never), 'version:', 'unknown-prop'],
    [
      (stack) => TalosImage.fromFile(stack, 'a', { ...ready, fileId: 'talos.iso' }),
      'fileId: talos.iso',
      'invalid-value',
    ],
    [(stack) => TalosImage.fromTemplate(stack, 'a', { ...ready, vmId: 9000 } as never), 'host:', 'missing-prop'],
    [
      (stack) => TalosImage.fromTemplate(stack, 'a', { ...ready, installerImage: 'a/b:v1.12.0', vmId: 900, host: 'a' }),
      'installerImage: a/b:v1.12.0',
      'conflicting-props',
    ],
    [
      (stack) => {
        const image = TalosImage.fromTemplate(stack, 'a', { ...ready, vmId: 900, host: 'pve' });
        return new TalosCluster(stack, 'lab', { image, controlPlane: { firstVmId: 900 } });
      },
      'controlPlane.firstVmId: 900',
      'duplicate',
    ],
  ])('is checked too (%#)', (build, start, code) => {
    expect(problemsOf(build)).toEqual([expect.stringMatching(line(start, '', code))]);
  });
});

describe('an unusual but valid set-up is accepted', () => {
  const single = (network, node) => ({ network, controlPlane: { nodes: { ash: node } } });
  const ipv6 = (ipv6Gateway) => Network.staticIp({ ipv6Cidr: '2001:db8::/64', ipv6Gateway });
  const labels = {
    'topology.kubernetes.io/zone': 'a',
    'node.kubernetes.io/pool': 'a',
    'feature.node.kubernetes.io/gpu': '',
    'notkubernetes.io/a': 'a',
  };

  test.each(
    Object.entries({
      'a /31': single(Network.staticIp({ cidr: '10.0.0.0/31', gateway: '10.0.0.1' }), { address: '10.0.0.0' }),
      'a /32': single(Network.staticIp({ cidr: '192.0.2.7/32', gateway: '198.51.100.1' }), { address: '192.0.2.7' }),
      'no gateway': single(Network.staticIp({ cidr: LAN.cidr }), { address: '10.0.0.5' }),
      '.0 inside a /23': single(Network.staticIp({ cidr: '10.0.0.0/23' }), { address: '10.0.1.0' }),
      'a link-local gateway': single(ipv6('fe80::1'), { ipv6Address: '2001:db8::5' }),
      'the anycast gateway': single(ipv6('2001:db8::'), { ipv6Address: '2001:db8::ffff:ffff:ffff:ffff' }),
      'a first address that no node takes': sound({ controlPlane: { slots: [11, 12, 13], firstAddress: '10.0.0.1' } }),
      'addresses only in overrides': sound({ controlPlane: { count: 1, overrides: { 1: { address: '10.0.0.5' } } } }),
      'a DHCP group beside static ones': sound({ workers: { apps: { network: Network.dhcp() } } }),
      'empty worker groups': sound({ workers: { a: { count: 0 }, b: { slots: [] }, c: { nodes: {} } } }),
      'a small default that control planes raise': {
        memoryMiB: 1024,
        controlPlane: { memoryMiB: 2048 },
        workers: { a: {} },
      },
      'ballooning turned off again': { minMemoryMiB: 1024, controlPlane: { minMemoryMiB: 0 }, workers: { a: {} } },
      'labels that a kubelet may set': { workers: { apps: { labels } } },
      'a role label on control planes': { controlPlane: { labels: { 'node-role.kubernetes.io/etcd': '' } } },
      'one mapping twice': { pciDevices: { a: { slot: 0, mapping: 'gpu' }, b: { slot: 1, mapping: 'gpu' } } },
      'a pre-release': { talosVersion: 'v1.14.0-rc.1', kubernetesVersion: '1.37.0-rc.0', configContract: 'v1.14' },
      'one download to shared storage': { hosts: ['a', 'b'], imageOptions: { downloadHost: 'a', datastore: 'nfs' } },
      'a PTP clock': { timeServers: ['/dev/ptp0', 'ntp.example.com:123'] },
      'tags near the reserved ones': { tags: ['cluster', 'talos', 'k8s', 'role-db', 'talos-lab'] },
      'names that every object has': {
        hosts: ['constructor'],
        hostOptions: {},
      },
    }),
  )('%s', (_, props) => {
    expect(synth(props)).not.toMatch(/undefined|\[object |native code/);
  });
});
