// Ways in which a first deploy of Talos on Proxmox is known to go wrong, as far as the synthesized stack shows them.
// Those of images are in images.test.ts, and those that need a run in test/deploy/creation.test.ts.
import { Annotations } from 'cdktf';
import { ConfigPatch, MetricsServer, Network } from '../../src';
import { configOf, documentsOf, STATIC, synth, upstreamOf, vmOf } from '../support/synth';

const leased = synth({ vip: '10.0.0.10', workers: { apps: {} } });
const fixed = synth(STATIC);
const kindsOf = (json, name) => documentsOf(json, name).map(({ kind }) => kind);
const blocksOf = (types, type) => Object.values<Record<string, unknown>>(types[type] ?? {});

function warningsOf(props) {
  const spy = jest.spyOn(Annotations.prototype, 'addWarning');
  synth(props);
  const text = spy.mock.calls.join('\n');
  spy.mockRestore();
  return text;
}

describe('the VM', () => {
  test('of a node with a stated address never waits for the guest agent', () => {
    const reserved = synth({ ...STATIC, network: Network.dhcpReserved() });
    for (const json of [fixed, reserved]) {
      expect(vmOf(json, 'lab-cp-1').agent.wait_for_ip).toEqual({ disabled: true });
      expect(JSON.stringify(json)).not.toContain('ipv4_addresses');
    }
  });

  test('of a DHCP node waits for IPv4, though an IPv6 address may come first', () => {
    expect(vmOf(leased, 'lab-cp-1').agent.wait_for_ip).toEqual({ ipv4: true });
  });

  test('of a static node has its address before any config is sent, and no DHCP beside it', () => {
    const { initialization, cdrom } = vmOf(fixed, 'lab-apps-2');
    expect(initialization.ip_config).toEqual([{ ipv4: { address: '10.0.0.22/24', gateway: '10.0.0.1' } }]);
    expect(initialization.interface).not.toBe(cdrom.interface);
    expect(kindsOf(fixed, 'lab-apps-2')).not.toContain('DHCPv4Config');
  });

  test('of a DHCP node has no cloud-init drive, whose DHCP client would get another lease', () => {
    expect(vmOf(leased, 'lab-cp-1').initialization).toBeUndefined();
  });

  test('has nothing on its cloud-init drive that could be dropped later, since the provider never deletes it', () => {
    const extraNics = { storage: { slot: 1, bridge: 'vmbr1', cidr: 'fd00:2::/64', firstAddress: 'fd00:2::11' } };
    const json = synth({ ...STATIC, nameservers: ['10.0.0.53'], controlPlane: { ...STATIC.controlPlane, extraNics } });
    expect(vmOf(json, 'lab-cp-1').initialization).toEqual(vmOf(fixed, 'lab-cp-1').initialization);
    expect(documentsOf(json, 'lab-cp-1')).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ kind: 'LinkConfig', name: 'net1', addresses: [{ address: 'fd00:2::11/64' }] }),
        expect.objectContaining({ kind: 'ResolverConfig', nameservers: [{ address: '10.0.0.53' }] }),
      ]),
    );
  });

  test('boots its disk before the ISO, which halts on an installed node', () => {
    const { boot_order, cdrom, disk } = vmOf(fixed, 'lab-cp-1');
    expect(boot_order).toEqual([disk[0].interface, cdrom.interface]);
  });

  test('has a CPU that Talos runs on', () => {
    expect(vmOf(fixed, 'lab-cp-1').cpu.type).toBe('x86-64-v2-AES');
    for (const cpuType of ['kvm64', 'qemu64']) expect(() => synth({ cpuType })).toThrow('[cannot-run]');
  });

  test('has neither memory hotplug nor ballooning', () => {
    expect(vmOf(fixed, 'lab-cp-1').memory).toEqual({ dedicated: 2048 });
    expect(vmOf(fixed, 'lab-cp-1').hotplug).toBeUndefined();
  });

  test('has an ID from the start, which no other node may share', () => {
    const ids = blocksOf(leased.resource, 'proxmox_virtual_environment_vm').map(({ vm_id }) => vm_id);
    expect(new Set(ids.filter(Number.isInteger)).size).toBe(4);
    expect(() => synth({ controlPlane: { firstVmId: 100 }, workers: { apps: { firstVmId: 102 } } })).toThrow(
      '[duplicate]',
    );
  });

  test('has its tags as Proxmox stores them, so that no plan shows them again', () => {
    const network = Network.staticIp({ ipv6Cidr: '2001:DB8::/64' });
    const json = synth({ network, tags: ['Talos', 'talos', 'K8s'], controlPlane: { firstIpv6Address: '2001:DB8::A' } });
    const tags = vmOf(json, 'lab-cp-1').tags.filter((tag) => !tag.includes('${'));
    expect(tags.filter((tag) => !/^[a-z0-9_][a-z0-9_+.-]*$/.test(tag))).toEqual([]);
    expect(tags.filter((tag) => ['talos', 'k8s'].includes(tag))).toEqual(['k8s', 'talos']);
  });

  test("is made after the one before it, so that a group's disk jobs do not fight for a storage lock", () => {
    const vm = (name) => `proxmox_virtual_environment_vm.lab_node_lab-${name}`;
    for (const json of [leased, fixed]) {
      expect(upstreamOf(json, vm('cp-3'))).toEqual(expect.arrayContaining([vm('cp-1'), vm('cp-2')]));
      expect(upstreamOf(json, vm('apps-1'))).toContain(vm('cp-3'));
    }
  });
});

describe("a worker's machine", () => {
  const workers = { apps: { count: 4, maxUnavailable: 2, firstAddress: '10.0.0.21' } };
  const json = synth({ ...STATIC, workers });
  const upstream = (stack, slot) => upstreamOf(stack, `talos_machine.lab_node_lab-apps-${slot}`);
  const firstConfig = (slot) => `talos_machine_configuration_apply.lab_node_lab-apps-${slot}`;

  test.each([1, 2, 3, 4])('waits for its first config, through the check of all workers or else itself: %i', (slot) => {
    expect(upstream(json, slot)).toContain('ephemeral.talos_cluster_health.lab_before_workers');
    expect(json.ephemeral.talos_cluster_health.lab_before_workers).toMatchObject({
      count: '${true ? 1 : 0}',
      worker_nodes: expect.stringContaining('values(local.lab_workers)'),
    });
    expect(upstreamOf(json, 'ephemeral.talos_cluster_health.lab_after_roll')).toContain(firstConfig(slot));
    expect(upstream(synth({ ...STATIC, workers, safetyChecks: false }), slot)).toContain(firstConfig(slot));
  });

  // The state lists all of this for each machine, and every plan reads and sorts those lists.
  test("waits for every VM, but for nothing else of another lane's nodes", () => {
    const ofAnotherLane = upstream(json, 1).filter((each) => each.includes('lab-apps-4'));
    expect(ofAnotherLane.sort()).toEqual([
      'data.talos_cluster_health.lab_node_lab-apps-4_resize',
      'proxmox_virtual_environment_vm.lab_node_lab-apps-4',
    ]);
  });
});

describe('the machine config', () => {
  test('names no kernel link, and finds each by its MAC', () => {
    const mac = vmOf(fixed, 'lab-cp-1').network_device[0].mac_address.toLowerCase();
    expect(configOf(fixed, 'lab-cp-1').config_patches.join()).not.toMatch(/\b(eth|ens|enp|enx)\d/);
    expect(documentsOf(fixed, 'lab-cp-1')).toEqual(
      expect.arrayContaining([
        expect.objectContaining({
          kind: 'LinkAliasConfig',
          name: 'net0',
          selector: { match: expect.stringContaining(mac) },
        }),
        expect.objectContaining({ kind: 'Layer2VIPConfig', link: 'net0' }),
      ]),
    );
    expect(kindsOf(fixed, 'lab-apps-1')).not.toContain('Layer2VIPConfig');
  });

  test('states both versions, which would otherwise follow the provider', () => {
    const stated = { talos_version: 'v1.12', kubernetes_version: '1.36.3' };
    expect(blocksOf(leased.data, 'talos_machine_configuration')).toMatchObject(Array(4).fill(stated));
    expect(() => synth({ talosVersion: 'v1.12.6', kubernetesVersion: '1.36.3' })).toThrow('[unsupported-version]');
  });

  test('is refused for a contract that the library does not know', () => {
    expect(() => synth({ talosVersion: 'v1.15.0', configContract: 'v1.15' })).toThrow('[unsupported-version]');
  });

  test('has no depends_on, so that it is known while planning', () => {
    const configs = blocksOf(leased.data, 'talos_machine_configuration');
    expect(configs.map(({ depends_on }) => depends_on)).toEqual(Array(4).fill(undefined));
  });

  test('gets no empty patch, which Talos takes for JSON 6902', () => {
    const patches = [ConfigPatch.fromYaml('# nothing yet\n'), ConfigPatch.fromObject({})];
    expect(configOf(synth({ ...STATIC, patches }), 'lab-cp-1')).toEqual(configOf(fixed, 'lab-cp-1'));
  });

  test('gets no JSON 6902 patch, which fails on several documents', () => {
    const patches = [ConfigPatch.fromYaml('- op: add\n  path: /debug\n  value: true\n')];
    expect(() => synth({ patches })).toThrow(/patches\[0\].*6902/);
  });

  test('is refused with a file outside /var, which sends a node into a boot loop', () => {
    const file = { op: 'create', path: '/etc/motd', content: 'hello', permissions: 0o644 };
    expect(() => synth({ patches: [ConfigPatch.fromObject({ machine: { files: [file] } })] })).toThrow('/etc/motd');
  });

  test('is refused with a label that would block all labels of a worker', () => {
    const labels = { 'node-role.kubernetes.io/worker': '' };
    expect(() => synth({ workers: { apps: { labels } } })).toThrow('[reserved-name]');
  });

  test('asks for kubelet certificates on every node, and only together with their approver', () => {
    const json = synth({ ...STATIC, addons: [new MetricsServer()] });
    const asks = (stack) =>
      blocksOf(stack.data, 'talos_machine_configuration').map((each) =>
        /serverTLSBootstrap/.test(String(each.config_patches)),
      );
    expect([asks(fixed), asks(json)]).toEqual([Array(5).fill(false), Array(5).fill(true)]);
    expect(upstreamOf(json, 'ephemeral.talos_cluster_health.lab_before_kubernetes').join()).toContain('csr-approver');
  });
});

describe('the bootstrap', () => {
  test('happens once, on one node, after that node has its config', () => {
    expect(fixed.resource.talos_machine_bootstrap).toEqual({
      lab_bootstrap: expect.objectContaining({ node: '10.0.0.11' }),
    });
    expect(upstreamOf(fixed, 'talos_machine_bootstrap.lab_bootstrap')).toContain(
      'talos_machine_configuration_apply.lab_node_lab-cp-1',
    );
  });

  test('and every other call to Talos avoids the VIP, which needs a running etcd', () => {
    const calls = [fixed.resource, fixed.data, fixed.ephemeral]
      .flatMap((types) =>
        Object.keys(types)
          .filter((type) => type.startsWith('talos_'))
          .flatMap((type) => blocksOf(types, type)),
      )
      .map(({ node, nodes, endpoint, endpoints }) => [node, nodes, endpoint, endpoints]);
    expect(JSON.stringify([calls, fixed.locals.lab_control_planes])).toContain('10.0.0.13');
    expect(JSON.stringify([calls, fixed.locals.lab_control_planes])).not.toContain('10.0.0.10');
    expect(() => synth({ ...STATIC, vip: '10.0.0.12' })).toThrow('[duplicate]');
  });

  test('is followed by health checks that need no CNI, and that a refresh or a destroy does not run', () => {
    const reads = blocksOf(fixed.data, 'talos_cluster_health');
    const checks = [...reads, ...blocksOf(fixed.ephemeral, 'talos_cluster_health')];
    expect(new Set(checks.map(({ skip_kubernetes_checks }) => skip_kubernetes_checks))).toEqual(new Set([true]));
    expect(reads.filter(({ count }) => count === undefined)).toEqual([]);
  });

  test('of an even number of control planes gets a warning', () => {
    expect(warningsOf({ controlPlane: { count: 2 } })).toContain('[even-control-planes]');
  });
});
