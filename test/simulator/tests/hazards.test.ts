// The ways in which a plausible configuration fails on real Talos and Proxmox. The library's tests can only catch
// them if they happen on the simulator, so each is shown here beside its cure.
import { cloudInit, cluster, document, installer, named, openSite } from './clusters.support';

const TWO_NICS = [{ mac_address: '02:00:00:00:00:01' }, { mac_address: '02:00:00:00:01:01' }];
const TWO_DISKS = [
  { interface: 'scsi0', size: 20 },
  { interface: 'scsi1', size: 50 },
];
const byId = (slot) => `/dev/disk/by-id/scsi-0QEMU_QEMU_HARDDISK_drive-scsi${slot}`;
const advertise = (...advertisedSubnets) => ({ cluster: { etcd: { advertisedSubnets } } });

describe('the addresses that etcd advertises', () => {
  test('are the lowest of any NIC, unless pinned', async () => {
    const vm = { network_device: TWO_NICS, initialization: cloudInit('192.168.1.5/24', '172.16.0.5/24') };
    const site = await cluster(1, { vm });
    await expect(site.health('192.168.1.5')).rejects.toThrow('172.16.0.5 are not among the listed');

    await site.configure(1, { patches: [advertise('192.168.1.5/32')] });
    await expect(site.health('192.168.1.5')).resolves.toBeDefined();
  });

  test('include a SLAAC address that matches a subnet', async () => {
    const patches = [advertise('10.0.0.0/24', '2001:db8::/64')];
    const site = await cluster(1, { patches }, { slaacPrefix: '2001:db8::/64' });
    await expect(site.health('10.0.0.1')).rejects.toThrow('2001:db8::ff:fe00:1 are not among');
  });

  test('include those of a control plane outside Proxmox', async () => {
    const site = await cluster(1);
    const config = await site.render();
    await site.inject({ metal: [{ name: 'rack', address: '10.0.0.9', talosVersion: 'v1.13.9', config }] });
    await expect(site.health('10.0.0.1')).rejects.toThrow('10.0.0.9 are not among');
    await expect(site.health('10.0.0.1', '10.0.0.9')).resolves.toBeDefined();
  });
});

describe('with a data disk', () => {
  test('/dev/sda is not the boot disk, and the node halts', async () => {
    const site = await openSite();
    await site.createVm(1, { disk: TWO_DISKS, boot_order: ['scsi0', 'ide3'] });
    await site.configure(1);
    expect(site.node(1)).toMatchObject({ systemDisk: 'scsi1', status: 'booting' });
    expect(named(site.world.log.events, 'boot-failed')[0].reason).toMatch('already on a disk');
  });

  test('a link selects a disk, and a serial none', async () => {
    const volume = (name, match) =>
      document('UserVolumeConfig', { name, provisioning: { diskSelector: { match }, minSize: '1GiB' } });
    const patches = [
      { machine: { install: { disk: byId(0) } } },
      volume('linked', `"${byId(1)}" in disk.symlinks`),
      volume('serial', 'disk.serial == "data"'),
    ];
    const site = await cluster(1, { vm: { disk: TWO_DISKS }, patches });
    expect(site.node(1)).toMatchObject({ systemDisk: 'scsi0', volumes: { linked: 'scsi1', serial: null } });
    expect(site.measure()().missingVolumes).toEqual(['n1/serial']);
  });
});

describe('cluster ranges', () => {
  test('a LAN inside the service range gets no etcd', async () => {
    const site = await cluster(1, { vm: { initialization: cloudInit('10.100.0.5/24') } });
    await expect(site.health('10.100.0.5')).rejects.toThrow('etcd is not healthy');
  });

  test('a LAN that holds the pod range raises a diagnostic', async () => {
    const site = await cluster(1, { vm: { initialization: cloudInit('10.0.0.1/8') } });
    await expect(site.health('10.0.0.1')).rejects.toThrow('address-overlap');
  });

  test('an IPv6-only node needs IPv6 ranges', async () => {
    const vm = { initialization: [{ ip_config: [{ ipv6: [{ address: '2001:db8::1/64' }] }] }] };
    await expect((await cluster(1, { vm })).health('2001:db8::1')).rejects.toThrow('still booting (kubelet)');

    const patches = [{ cluster: { network: { podSubnets: ['fd00:1::/56'], serviceSubnets: ['fd00:2::/112'] } } }];
    await expect((await cluster(1, { vm, patches })).health('2001:db8::1')).resolves.toBeDefined();
  });
});

test('an unapproved kubelet certificate passes a gate for 30 s, then fails it until an approver runs', async () => {
  const site = await cluster(1);
  const patches = [{ machine: { kubelet: { extraConfig: { serverTLSBootstrap: true } } } }];
  const config = { ...site.target(1), machine_configuration_input: await site.render({ patches }) };
  const early = site.resources.talos_machine_configuration_apply
    .create(config, config)
    .then(() => site.gate('10.0.0.1'));
  await expect(site.run(early)).resolves.toBeDefined();
  await expect(site.health('10.0.0.1')).rejects.toThrow('kubelet-csr');

  await site.helm().install('kubelet-csr-approver');
  await expect(site.health('10.0.0.1')).resolves.toBeDefined();
});

describe('a disruption budget', () => {
  test('fails an upgrade, and leaves the node cordoned with the new OS on its disk', async () => {
    const site = await cluster(1);
    await site.machine(1);
    await site.inject({ disruptionBudget: ['n1'] });
    await expect(site.machine(1, { image: installer('v1.13.10') })).rejects.toThrow('not evicted within 5m');
    expect(site.node(1)).toMatchObject({ cordoned: true, talosVersion: 'v1.13.9' });

    await site.inject({ stop: ['n1'], start: ['n1'] });
    expect(site.node(1)).toMatchObject({ cordoned: true, talosVersion: 'v1.13.10' });
  });

  test('outlasts the default timeout of a reset, which then goes on alone', async () => {
    const site = await cluster(3);
    const reset = (n, timeouts = {}) =>
      site.run(site.resources.talos_machine.delete({ ...site.target(n), on_destroy: { reset: true }, timeouts }));
    await site.inject({ disruptionBudget: ['n2', 'n3'] });
    await expect(reset(3)).rejects.toThrow('deadline exceeded');
    expect(site.node(3).status).toBe('off');
    await expect(reset(3)).rejects.toThrow('unreachable');

    await reset(2, { delete: '15m' });
    expect(site.measure()().etcdMembers).toEqual(['n1']);
  });

  test('outlasts a shutdown timeout of 360 s, but not one of 600 s', async () => {
    const site = await cluster(1);
    await site.inject({ disruptionBudget: ['n1'] });
    await site.updateVm(1, { memory: [{ dedicated: 3072 }], timeout_shutdown_vm: 600 });
    await expect(site.updateVm(1, { memory: [{ dedicated: 4096 }], timeout_shutdown_vm: 360 })).rejects.toThrow(
      'deadline',
    );
    expect(site.node(1).status).toBe('off');
  });
});

test('deleting a hung VM fails once, and leaves it off', async () => {
  const site = await cluster(2);
  await site.inject({ kill: ['n1', 'n2'] });
  await expect(site.run(site.vm.delete(site.bodies[1]))).rejects.toThrow('deadline exceeded');
  expect(site.node(1).status).toBe('off');

  await site.run(site.vm.delete(site.bodies[1]));
  await site.run(site.vm.delete({ ...site.bodies[2], stop_on_destroy: true }));
  expect(site.world.nodes).toEqual([]);
});

test("an edit of smbios restarts nothing and changes the UUID; one of the agent's timeout once did", async () => {
  const site = await cluster(1, {}, { proxmoxProvider: '0.119.0' });
  const { uuid } = site.node(1);
  const figures = site.measure();
  await site.updateVm(1, { smbios: [{ serial: '2' }] });
  expect(figures().reboots).toEqual({});
  expect(site.node(1).uuid).not.toBe(uuid);

  await site.updateVm(1, { agent: [{ ...site.bodies[1].agent[0], timeout: '5m1ns' }] });
  expect(figures()).toMatchObject({ reboots: { n1: 1 }, undrainedReboots: 0 });
});

test.each([
  ['an installer that no factory has', { install: { image: installer('v1.13.9', 'f'.repeat(64)) } }, '404'],
  ['a disk that is not there', { install: { disk: '/dev/nvme0n1' } }, 'no disk matches'],
])('%s returns the node to maintenance mode, though its configuration counted as sent', async (_, machine, reason) => {
  const site = await openSite();
  await site.createVm(1);
  await site.configure(1, { patches: [{ machine }] });
  expect(named(site.world.log.events, 'install-failed')[0].reason).toMatch(reason);
  await expect(site.bootstrap(1)).rejects.toThrow('maintenance mode');
});

test.each([
  [[], false],
  [['service-account-issuer'], false],
  [['service-account-issuer', 'api-audiences'], true],
])('with %j pinned, tokens outlive a new endpoint: %s', async (pinned, tokensValid) => {
  const extraArgs = Object.fromEntries(pinned.map((name) => [name, 'https://kubernetes.default.svc']));
  const patches = [{ cluster: { apiServer: { extraArgs } } }];
  const site = await cluster(1, { patches });
  const figures = site.measure();
  await site.configure(1, { patches, cluster_endpoint: 'https://10.0.0.100:6443' });
  expect(figures()).toMatchObject({ tokensValid });
});

describe('DHCP', () => {
  const alias = document('LinkAliasConfig', {
    name: 'net0',
    selector: { match: 'mac(link.permanent_addr) == "02:00:00:00:00:01"' },
  });
  const link = document('LinkConfig', { name: 'net0', mtu: 1400 });
  const dhcp = document('DHCPv4Config', { name: 'net0' });

  async function addresses(initialization, patches) {
    const site = await openSite();
    await site.createVm(1, { initialization });
    const before = site.node(1).addresses;
    await site.configure(1, { patches });
    expect(before).toHaveLength(1);
    return { before, after: site.node(1).addresses };
  }

  test('stops with any link document', async () => {
    expect((await addresses([], [alias, link])).after).toEqual([]);
  });

  test.each([[[alias]], [[alias, link, dhcp]]])(
    'keeps its lease under an alias, or a document of its own',
    async (patches) => {
      const { before, after } = await addresses([], patches);
      expect(after).toEqual(before);
    },
  );

  test("moves the lease when a document takes over from cloud-init's", async () => {
    const { before, after } = await addresses(cloudInit('dhcp'), [alias, dhcp]);
    expect(after).toHaveLength(1);
    expect(after).not.toEqual(before);
  });
});

test.each([
  [{ memory: [{ dedicated: 1536 }] }, 'needs 1698'],
  [{ memory: [{ dedicated: 4096, floating: 1024 }] }, 'needs 1698'],
  [{ disk: [{ interface: 'scsi0', size: 6 }] }, 'too small a disk'],
  [{ agent: [] }, 'still booting (qemu-guest-agent)'],
])('a control plane with %j fails a gate', async (vm, reason) => {
  await expect((await cluster(1, { vm })).health('10.0.0.1')).rejects.toThrow(reason);
});
