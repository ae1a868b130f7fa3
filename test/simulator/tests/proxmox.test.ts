// The Proxmox stand-in: through real Terraform where the plan matters, and directly elsewhere.
import { proxmox } from '../providers/proxmox';
import {
  AGENT,
  AGENT_ID,
  cloudInit,
  cluster,
  installer,
  ISO,
  openSite,
  ref,
  stack,
  VM,
  withLab,
} from './clusters.support';

const vm = (settings = {}) => ({ name: 'a', vm_id: 100, node_name: 'pve', ...settings });
const vms = (bodies, others = {}) => stack({ [VM]: bodies, ...others });
const once = { secondPlan: false };
const disks = (...slots) => slots.map((slot) => ({ interface: `scsi${slot}`, size: 10 + slot }));
const download = (settings = {}) => ({
  node_name: 'pve',
  datastore_id: 'local',
  content_type: 'iso',
  url: `https://factory.invalid/image/${AGENT_ID}/v1.13.9/nocloud-amd64.iso`,
  ...settings,
});

describe('ways to lose data', () => {
  test("a taken ID adopts someone else's VM, which the next apply or a destroy deletes", () =>
    withLab({}, async (lab) => {
      const foreign = [
        { name: 'near', vmId: 100 },
        { name: 'far', vmId: 101, host: 'other' },
      ];
      await lab.inject({ foreign });
      const config = vms({ a: vm(), b: vm({ name: 'b', vm_id: 101 }) });
      expect(await lab.deploy(config)).toMatchObject({ failedIn: 'apply', adopted: ['far', 'near'] });
      expect(await lab.deploy(config, once)).toMatchObject({ ok: true, foreignDestroyed: ['far'] });
      // By now the other VM bears the name of the resource that adopted it.
      expect(await lab.destroy()).toMatchObject({ ok: true, foreignDestroyed: ['a'] });
    }));

  test('create_before_destroy on a dependant makes a replacement leave no VM', () =>
    withLab({}, async (lab) => {
      const record = { input: ref(`${VM}.a.id`), lifecycle: { create_before_destroy: true } };
      await lab.deploy(vms({ a: vm() }, { terraform_data: { record } }), once);
      const result = await lab.deploy(undefined, { args: [`-replace=${VM}.a`], ...once });
      expect(result).toMatchObject({ ok: true, adopted: ['a'], destroyed: ['a'] });
      expect(lab.nodes).toEqual({});
    }));

  test('a VM that was moved by hand is replaced, unless it may migrate', () =>
    withLab({}, async (lab) => {
      const config = vms({ a: vm(), b: vm({ name: 'b', vm_id: 101, migrate: true }) });
      await lab.deploy(config, once);
      await lab.inject({ move: { a: 'other', b: 'other' } });
      expect(await lab.deploy(config, once)).toMatchObject({ replaced: ['a'], migrated: ['b'] });
    }));

  test('a disk inserted into the list gets the volume of another; a reorder plans nothing', () =>
    withLab({}, async (lab) => {
      await lab.deploy(vms({ a: vm({ disk: disks(0, 2) }) }), once);
      expect(await lab.plan(vms({ a: vm({ disk: disks(2, 0) }) }))).toMatchObject({ empty: true });
      expect(await lab.deploy(vms({ a: vm({ disk: disks(0, 1, 2) }) }), once)).toMatchObject({ sharedVolumes: ['a'] });
    }));
});

test('a tag that is unknown while planning fails the first apply of a new VM', () =>
  withLab({}, async (lab) => {
    const config = vms(
      { a: vm({ tags: ['a', ref('terraform_data.tag.output')] }) },
      { terraform_data: { tag: { input: 'b' } } },
    );
    expect((await lab.deploy(config)).error).toContain('Provider produced inconsistent final plan');
    expect(await lab.deploy()).toMatchObject({ created: ['a'], secondPlanEmpty: true });
  }));

test('settings that Proxmox reports in another form differ in every plan', () =>
  withLab({}, async (lab) => {
    const ipv4 = { address: '10.0.0.1/24' };
    const endless = {
      dns: { initialization: { dns: {} } },
      emptyLast: { initialization: { ip_config: [{ ipv4 }, {}] } },
      format: { disk: { interface: 'scsi0', file_format: 'qcow2' } },
      pciOrder: { hostpci: [{ device: 'hostpci1' }, { device: 'hostpci0' }] },
      sameDrive: { cdrom: { file_id: ISO, interface: 'ide2' }, initialization: { ip_config: { ipv4 } } },
      sku: { smbios: { sku: 'a' } },
      tagCase: { tags: ['A'] },
      tagTwice: { tags: ['a', 'a'] },
    };
    const stable = { emptyFirst: { initialization: { ip_config: [{}, { ipv4 }] } }, tagOrder: { tags: ['b', 'a'] } };
    const bodies = Object.entries({ ...endless, ...stable }).map(([name, body], i) => [
      name,
      vm({ name, vm_id: 100 + i, ...body }),
    ]);
    expect(await lab.deploy(vms(Object.fromEntries(bodies)), once)).toMatchObject({ ok: true });
    const { changes } = await lab.plan();
    expect(changes.map(({ address }) => address)).toEqual(Object.keys(endless).map((name) => `${VM}.${name}`));
  }));

test('a download needs its schematic; an offline host fails the refresh of a VM, and a removed one drops it', () =>
  withLab({ files: {} }, async (lab) => {
    const data = { proxmox_virtual_environment_vms: { all: {} } };
    const output = { listed: { value: ref('data.proxmox_virtual_environment_vms.all.vms[*].name') } };
    const resource = { [VM]: { a: vm() }, proxmox_download_file: { iso: download() } };
    expect((await lab.deploy(stack(resource))).error).toMatch('404');

    resource.proxmox_download_file.iso.depends_on = ['talos_image_factory_schematic.agent'];
    const config = stack(
      { ...resource, talos_image_factory_schematic: { agent: { schematic: AGENT } } },
      { data, output },
    );
    expect(await lab.deploy(config, once)).toMatchObject({ ok: true, files: ['pve/local:iso/nocloud-amd64.iso'] });
    expect(lab.outputs()).toEqual({ listed: ['a'] });

    await lab.inject({ offlineHost: ['pve'] });
    expect((await lab.plan()).error).toMatch('595');
    const args = ['-target=proxmox_download_file.iso', '-target=data.proxmox_virtual_environment_vms.all'];
    const partial = await lab.plan(undefined, { args });
    expect(partial.changes).toEqual([{ address: 'proxmox_download_file.iso', actions: ['create'] }]);
    expect(partial.json.output_changes.listed.after).toEqual([]);

    await lab.inject({ removeHost: ['pve'] });
    expect((await lab.plan()).changes).toContainEqual({ address: `${VM}.a`, actions: ['create'] });
  }));

describe('a running VM', () => {
  const more = { memory: [{ dedicated: 4096 }] };

  test.each([
    ['tags', { tags: ['a'] }, { reboots: {}, pendingHardware: [] }],
    ['memory', more, { reboots: { n1: 1 }, undrainedReboots: 0, pendingHardware: [] }],
    ['memory, without a restart', { ...more, reboot_after_update: false }, { reboots: {}, pendingHardware: ['n1'] }],
    ['a larger disk', { disk: [{ interface: 'scsi0', size: 30 }] }, { reboots: {}, pendingHardware: ['n1'] }],
    [
      'a larger disk and memory',
      { ...more, disk: [{ interface: 'scsi0', size: 30 }] },
      { reboots: { n1: 1 }, pendingHardware: [] },
    ],
  ])('takes an edit of %s', async (_, edit, expected) => {
    const site = await cluster(1);
    const figures = site.measure();
    await site.updateVm(1, edit);
    const now = figures();
    expect(Object.fromEntries(Object.keys(expected).map((key) => [key, now[key]]))).toEqual(expected);
  });

  test.each([
    [{ disk: [{ interface: 'scsi0', size: 10 }] }, 'Cannot shrink'],
    [{ tags: ['a:b'] }, 'invalid characters in tag'],
    [{ cpu: [{ flags: ['+avx2'] }] }, 'invalid CPU flag'],
    [{ name: 'a_b' }, 'not a valid DNS name'],
    [{ cdrom: [{ file_id: 'nas:iso/other.iso' }] }, 'does not exist'],
  ])('refuses %j', async (edit, reason) => {
    await expect((await cluster(1)).updateVm(1, edit)).rejects.toThrow(reason);
  });

  const grown = { disk: [{ interface: 'scsi0', size: 30 }] };
  const moved = { initialization: [{ ...cloudInit('10.0.0.1/24')[0], interface: 'sata4' }] };
  const nic = (settings) => ({ network_device: [{ mac_address: '02:00:00:00:00:01', ...settings }] });

  test.each([
    ['is pulled by any disk edit', grown, ['pulled']],
    ['is taken from a stopped VM if the cloud-init drive moves', { ...grown, ...moved }, ['released']],
    ['becomes a new disk at its slot', { ...moved, disk: [...grown.disk, ...disks(1)] }, ['adopted']],
    ['stays through other edits', more, []],
  ])("with someone else's volume: it %s", async (_, edit, fates) => {
    const site = await cluster(1);
    await site.inject({ attach: { n1: ['scsi1'] } });
    expect((await site.run(site.vm.read(site.bodies[1]))).disk).toHaveLength(1);
    const figures = site.measure();
    await site.updateVm(1, edit);
    const { events, foreignVolumesHarmed } = figures();
    expect(events.flatMap(({ event }) => /^foreign-volume-(.*)/.exec(event)?.[1] ?? [])).toEqual(fates);
    expect(foreignVolumesHarmed).toEqual(fates.filter((fate) => fate !== 'released').map(() => 'n1'));
  });

  test.each([
    ['VM is locked', { locked: ['n1'] }, { tags: ['a'] }],
    ['VM is locked', { locked: ['n1'] }, moved],
    ['still busy in guest', { busyDisks: ['n1'], attach: { n1: ['scsi1'] } }, grown],
    ['failed to check HA status', { denied: ['Sys.Audit'] }, { node_name: 'other' }],
    ['Sys.Console', { denied: ['Sys.Console'], highlyAvailable: ['n1'] }, { node_name: 'other' }],
    ["bridge 'vmbr9' does not exist", {}, nic({ bridge: 'vmbr9' })],
    ['bigger than bridge MTU', {}, { ...moved, ...nic({ mtu: 9000 }) }],
    ['requested feature: aes', {}, { cpu: [{ flags: ['+aes'] }] }],
    ['mapping not found', {}, { hostpci: [{ device: 'hostpci0', mapping: 'gpu' }] }],
  ])('fails with "%s" under %j', async (reason, faults, edit) => {
    const site = await cluster(1, {}, { bridges: { vmbr0: 1500 }, missingCpuFlags: ['aes'], pciMappings: [] });
    await site.inject(faults);
    await expect(site.updateVm(1, edit)).rejects.toThrow(reason);
  });

  test.each([
    ['0.119.0', { n1: 1 }],
    ['0.120.0', {}],
  ])("under provider %s takes an edit of the agent's timeout with restarts %j", async (proxmoxProvider, reboots) => {
    const site = await cluster(1, {}, { proxmoxProvider });
    const figures = site.measure();
    await site.updateVm(1, { agent: [{ ...site.bodies[1].agent[0], timeout: '6m' }] });
    expect(figures().reboots).toEqual(reboots);
  });

  test('migrates with a shared ISO, and not with a local one', async () => {
    const site = await openSite({ files: { [ISO]: installer(), 'local:iso/a.iso': installer() } });
    await site.createVm(1);
    await site.createVm(2, { cdrom: [{ file_id: 'local:iso/a.iso' }] });
    await site.updateVm(1, { node_name: 'other' });
    expect(site.node(1).host).toBe('other');
    await expect(site.updateVm(2, { node_name: 'other' })).rejects.toThrow('local CD-ROM');
  });

  test('does not migrate to a host that lacks its storage, even if the same edit names another', async () => {
    const site = await cluster(1, {}, { datastores: { other: ['tank'] } });
    const edit = { node_name: 'other', disk: [{ interface: 'scsi0', size: 20, datastore_id: 'tank' }] };
    await expect(site.updateVm(1, edit)).rejects.toThrow("'local-lvm' is not available");
  });

  test('keeps cloud-init settings that leave the configuration', async () => {
    const [drive] = cloudInit('10.0.0.1/24', '172.16.0.1/24');
    const initialization = [{ ...drive, dns: [{ servers: ['10.0.0.53'] }] }];
    const site = await cluster(1, { vm: { initialization } });
    await site.updateVm(1, { initialization: cloudInit('10.0.0.1/24') });
    expect((await site.run(site.vm.read(site.bodies[1]))).initialization).toMatchObject(initialization);
  });

  test('restarts undrained while its agent is silent', async () => {
    const site = await cluster(1);
    await site.inject({ silentAgent: ['n1'] });
    const figures = site.measure();
    await site.updateVm(1, more);
    expect(figures().undrainedReboots).toBe(1);
  });

  test('that crashed is off, and hangs when it is started', async () => {
    const site = await cluster(1);
    await site.inject({ crash: ['n1'] });
    expect((await site.run(site.vm.read(site.bodies[1]))).started).toBe(false);
    await site.updateVm(1, {});
    expect(site.node(1).status).toBe('hung');

    await site.inject({ heal: true });
    expect(site.node(1).status).toBe('ready');
  });
});

test('a clone needs no install, and its template must be where it says', async () => {
  const site = await openSite({ templates: [{ vmId: 9000, host: 'store', installerImage: installer('v1.13.2') }] });
  await expect(site.createVm(1, { cdrom: [], clone: [{ vm_id: 9000 }] })).rejects.toThrow('unable to find');
  await site.build(1, { vm: { cdrom: [], clone: [{ vm_id: 9000, node_name: 'store' }] } });
  expect(site.node(1)).toMatchObject({ status: 'ready', talosVersion: 'v1.13.2', disks: { scsi0: 20 } });
});

test('a shared template is cloned to another host only onto shared storage', async () => {
  const template = { vmId: 9000, host: 'store', installerImage: installer(), datastore: 'ceph' };
  const site = await openSite({ templates: [template] });
  const onto = (datastore_id) => ({ cdrom: [], clone: [{ vm_id: 9000, node_name: 'store', datastore_id }] });
  await expect(site.createVm(1, onto('local-lvm'))).rejects.toThrow('non-shared storage');
  await site.createVm(1, onto('ceph'));
  expect(site.node(1).host).toBe('pve');
});

test('the VM list omits a container, whose ID no VM can take, and fails if one host does', async () => {
  const site = await openSite();
  const list = () => proxmox(site.world).data.proxmox_virtual_environment_vms({});
  await site.inject({ foreign: [{ name: 'ct', vmId: 101, container: true }] });
  expect(list().vms).toEqual([]);
  await expect(site.createVm(1)).rejects.toThrow('does not exist');
  await site.inject({ failVmList: ['other'] });
  expect(list).toThrow('HTTP 500');
});

test('an old provider gives up on an image that the factory is still building, and gets it next time', async () => {
  const site = await openSite({ proxmoxProvider: '0.118.1', durations: { imageBuild: 90 } });
  const create = () => site.run(proxmox(site.world).resources.proxmox_download_file.create(download(), {}));
  await expect(create()).rejects.toThrow('596');
  expect(await create()).toMatchObject({ id: 'local:iso/nocloud-amd64.iso' });
});

test('a lease sticks to its MAC until it is changed, and the agent reports it', async () => {
  const site = await openSite({ dhcpCidr: '192.168.1.0/24', leases: { '02:00:00:00:00:02': '192.168.1.2' } });
  const create = async (n) => {
    await site.inject({ delete: site.node(n) ? [`n${n}`] : [] });
    await site.createVm(n, { initialization: [], agent: [{ enabled: true }] });
    return site.bodies[n].ipv4_addresses[2][0];
  };
  const first = await create(1);
  expect(first).toMatch(/^192\.168\.1\./);
  expect([await create(1), await create(2)]).toEqual([first, '192.168.1.2']);

  await site.inject({ nextLease: { n1: '192.168.1.7' }, lease: { n2: '192.168.1.8' }, silentAgent: ['n2'] });
  expect([site.node(1).addresses, site.node(2).addresses]).toEqual([[first], ['192.168.1.8']]);
  expect((await site.run(site.vm.read(site.bodies[2]))).ipv4_addresses).toEqual([]);
  expect(await create(1)).toBe('192.168.1.7');
});
