import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { TerraformResource, TerraformVariable } from 'cdktf';
import { ConfigPatch, ImageFormat, Network, proxmox, TalosCluster, TalosImage } from '../../src';
import { makeCertificates } from '../kubernetes/certificates';
import { freePorts, listen, LOOPBACK } from '../kubernetes/loopback';
import { Datacenter } from '../proxmox-api/datacenter';
import { route } from '../proxmox-api/routes';
import { PASSWORD, startProxmox, ticketOf, TOKEN_SECRET } from '../proxmox-api/server';
import { command, scratch } from './command.support';
import { project, STATIC } from './project.support';

const MANUAL = ['first-cluster', 'proxmox']
  .map((page) => readFileSync(join(__dirname, `../../docs/${page}.md`), 'utf8'))
  .join('');
const [BASICS, EXTRAS] = [...MANUAL.matchAll(/```sh\n(pveum[^`]*)```/g)].map(([, script]) => script);
const USER = 'talos@pve';
const TOKEN = `${USER}!terraform=${TOKEN_SECRET}`;
const INSTALLER = { installerImage: 'registry.example.com/installer:v1.13.9', talosVersion: 'v1.13.9' };

let api;
let env;
let plain;

/** A datacenter that was prepared as the manual says. */
function prepare({ hosts = ['pve'], version = '9.1.1', script = BASICS } = {}) {
  api.datacenter = new Datacenter(hosts, version);
  api.datacenter.access.pveum(script);
  return api.datacenter;
}

async function doctor(folder = plain, more = {}) {
  const { code, out, err } = await command(['doctor', '--json'], folder, { ...env, ...more });
  expect(out + err).not.toContain(TOKEN_SECRET);
  expect(out + err).not.toContain(PASSWORD);
  const findings = out ? JSON.parse(out).endpoints.flatMap((each) => each.findings) : [];
  const commands = findings.flatMap((each) => each.commands ?? []).join('\n');
  return { code, err, findings, commands, lines: findings.map(({ severity, message }) => `${severity}: ${message}`) };
}

const CLEAN = { code: 0, err: '', lines: [] };

beforeAll(async () => {
  api = await startProxmox();
  const authority = join(scratch(), 'ca.pem');
  writeFileSync(authority, api.ca);
  env = { PROXMOX_VE_ENDPOINT: api.endpoint, PROXMOX_VE_API_TOKEN: TOKEN, SSL_CERT_FILE: authority };
  plain = project({ home: STATIC });
});
afterAll(() => api.close());
beforeEach(() => {
  prepare();
  Object.assign(api, { requests: [], needsSecondFactor: false });
});

const ownVm = (slot, more = {}) => ({
  ...{ vmid: 200 + slot, name: `lab-cp-${slot}`, node: 'pve', tags: 'cluster-lab;state-1' },
  ...{ config: { scsi0: `local-lvm:vm-${200 + slot}-disk-1,discard=on,size=20G` }, ...more },
});

describe('privileges', () => {
  let everything;
  beforeAll(() => {
    everything = project({
      home: (stack) =>
        new TalosCluster(stack, 'lab', {
          ...STATIC,
          ...{ hosts: ['pve', 'pve2'], pool: 'k8s', startupOrder: 2, vlanId: 30 },
          workers: {
            gpu: { network: Network.dhcp(), pciDevices: { card: { slot: 0, mapping: 'gpu' } }, hosts: ['pve2'] },
            old: {
              network: Network.dhcp(),
              image: TalosImage.fromTemplate(stack, 'old', { vmId: 9000, host: 'pve', ...INSTALLER }),
            },
          },
        }),
    });
  });

  /** With a VM that must move to another host and pool. */
  function furnish(options) {
    const datacenter = prepare({ hosts: ['pve', 'pve2', 'pve3'], ...options });
    datacenter.access.pools.add('k8s');
    datacenter.mappings.gpu = ['pve2'];
    datacenter.guests.push({ vmid: 9000, name: 'template', node: 'pve' }, ownVm(1, { node: 'pve3' }));
    return datacenter;
  }

  test("the manual's first role is enough for a plain cluster, and doctor only reads", async () => {
    expect(await doctor()).toMatchObject(CLEAN);
    expect(await doctor(project({ home: {} }))).toMatchObject(CLEAN);
    expect(api.requests.filter((request) => !request.startsWith('GET '))).toEqual([]);
  });

  test("the manual's two roles are enough for every feature, on Proxmox VE 9 and 8", async () => {
    furnish({ script: BASICS + EXTRAS });
    expect(await doctor(everything)).toMatchObject(CLEAN);
    furnish({ version: '8.4.1', script: BASICS.replace('VM.GuestAgent.Audit', 'VM.Monitor') + EXTRAS });
    expect(await doctor(everything)).toMatchObject(CLEAN);
  });

  test.each((BASICS + EXTRAS).match(/\b[A-Z]\w+(\.[A-Z]\w+)+/g))('without %s, doctor names it', async (privilege) => {
    // Sys.Modify is the older way to be allowed a download.
    const dropped = privilege === 'Sys.AccessNetwork' ? [privilege, 'Sys.Modify'] : [privilege];
    const { access } = furnish({ script: BASICS + EXTRAS });
    for (const [role, held] of access.roles)
      access.roles.set(
        role,
        held.filter((each) => !dropped.includes(each)),
      );

    const { lines, commands } = await doctor(everything);

    expect(lines.join('\n')).toMatch(new RegExp(`${privilege}\\b`));
    expect(lines.join('\n')).not.toContain('does not exist');
    access.pveum(commands);
    expect((await doctor(everything)).lines.join('\n')).not.toMatch(new RegExp(`${privilege}\\b`));
  });

  test.each([
    ['a token with its user’s privileges', '9.1.1', '--privsep 0'],
    ['a token with privilege separation', '9.1.1', '--privsep 1'],
    ['Proxmox VE 8', '8.2.2', '--privsep 1'],
    ['Proxmox VE 8.0', '8.0.4', '--privsep 1'],
  ])('from nothing, the printed commands grant all that is needed: %s', async (_, version, privsep) => {
    const { access, guests } = furnish({
      version,
      script: `pveum user add ${USER}\npveum user token add ${USER} terraform ${privsep}`,
    });
    guests.pop();
    const before = await doctor(everything);
    expect(before.code).toBe(1);

    access.pveum(before.commands);

    const after = await doctor(everything);
    expect(after.lines.filter((line) => !/^unchecked: (memory|User Tag Access)/.test(line))).toEqual([]);
    expect(after.code).toBe(0);
  });

  test("a pool's roles serve new VMs, except for their tags", async () => {
    const { access } = prepare({ script: BASICS + EXTRAS });
    access.pveum(`pveum pool add k8s
      pveum role add Reader --privs VM.Audit
      pveum acl modify /vms --roles Reader --users ${USER}`);

    const { lines } = await doctor(project({ home: { ...STATIC, pool: 'k8s' } }));

    expect(lines).toEqual([`error: on /vms, ${USER}!terraform lacks VM.Config.Options (to create and change VMs)`]);
  });

  test('a role on one VM that hides the others is mended on that VM', async () => {
    const { access } = api.datacenter;
    access.pveum(
      `pveum role add Reader --privs VM.Audit,VM.Console\npveum acl modify /vms/202 --roles Reader --users ${USER}`,
    );

    const { lines, commands } = await doctor();
    expect(lines).toEqual([expect.stringContaining('error: on /vms/202,')]);
    access.pveum(commands);

    expect(await doctor()).toMatchObject(CLEAN);
  });

  test('a move takes Sys.Audit, and under HA Sys.Console, also to undo a failover', async () => {
    const { guests, access } = prepare({ hosts: ['pve', 'pve2'], script: BASICS.replace(' Sys.Audit', '') });
    guests.push(ownVm(1, { node: 'pve2', hastate: 'started' }));
    const { lines, commands } = await doctor();
    expect(lines[0]).toMatch(/^error: on \/, .* lacks Sys.Audit \(.*HA.*\); Sys.Console \(.*HA/);
    access.pveum(commands);
    expect(await doctor()).toMatchObject(CLEAN);

    prepare({ hosts: ['pve', 'pve2'] }).guests.push(ownVm(1, { hastate: 'started' }));
    expect((await doctor()).lines).toEqual([expect.stringMatching(/^warning: on \/, .*Sys.Console/)]);
    expect(await doctor(project({ home: { ...STATIC, hosts: ['pve', 'pve2'] } }))).toMatchObject(CLEAN);
  });

  test.each([
    ['9.2.1', 'on /mapping/cpu/lab, .* lacks Mapping.Use'],
    ['9.1.1', 'on /nodes, .* lacks Sys.Audit'],
  ])('a custom CPU type on Proxmox VE %s', async (version, lack) => {
    const { access } = prepare({ version, script: BASICS.replace(' Sys.Audit', '') });
    const folder = project({ home: { ...STATIC, cpuType: 'custom-lab' } });
    const { lines, commands } = await doctor(folder);
    expect(lines[0]).toMatch(new RegExp(`^error: ${lack}`));
    access.pveum(commands);
    expect((await doctor(folder)).code).toBe(0);
  });

  test.each([
    [{ 'user-tag-access': { 'user-allow': 'existing' } }, 'User Tag Access is not free'],
    [{ 'registered-tags': ['other', 'prod'] }, '(to set the registered tag prod)'],
  ])('with the options %j, tags take Sys.Modify', async (options, reason) => {
    Object.assign(api.datacenter.options, options);
    const folder = project({ home: { ...STATIC, tags: ['prod'] } });
    const { lines, commands } = await doctor(folder);
    expect(lines).toEqual([expect.stringContaining(reason)]);
    api.datacenter.access.pveum(commands);
    expect(await doctor(folder)).toMatchObject(CLEAN);
  });

  test('a name with a quote stays text in the printed commands', async () => {
    const user = "o'brien@ad";
    prepare({ script: `pveum user add "${user}"\npveum user token add "${user}" ci` });
    const { commands } = await doctor(plain, { PROXMOX_VE_API_TOKEN: `${user}!ci=${TOKEN_SECRET}` });

    const words = execFileSync('sh', ['-c', `pveum() { printf '%s\\n' "$@"; }\n${commands}`], { encoding: 'utf8' });

    expect(words).toContain(`--users\n${user}\n--tokens\n${user}!ci\n`);
  });

  test('what only a later deploy needs is a warning', async () => {
    prepare({ script: BASICS.replace('Datastore.Allocate ', '') });
    expect(await doctor()).toMatchObject({
      code: 0,
      lines: [expect.stringMatching(/^warning: on \/storage\/local, .*old image/)],
    });
  });
});

describe('set-ups that look fine in the lists', () => {
  afterEach(() => (api.route = route));

  /** Passes the answers for a path through `edit`. */
  function editing(path, edit) {
    api.route = (...call) => (call[2] === `GET ${path}` ? edit(route(...call)) : route(...call));
  }
  const said = async (folder?) => (await doctor(folder)).findings.map((f) => `${f.severity}: ${f.message}; ${f.fix}`);

  test.each([
    ['iscsi', [/^error: Proxmox cannot make a disk on .*iscsi storage; .*content: other$/]],
    ['iscsidirect', [/^error: Proxmox cannot make a disk/]],
    ['drbd', [/^unchecked: .*its type drbd/]],
    ...['dir', 'nfs', 'cifs', 'btrfs', 'lvm', 'zfspool', 'zfs', 'rbd'].map((type) => [type, []]),
  ])('disks on %s storage', async (type, lines) => {
    const { stores } = api.datacenter.hosts.pve;
    Object.assign(stores, { other: stores['local-lvm'], 'local-lvm': { ...stores['local-lvm'], type } });

    expect(await said()).toEqual(lines.map((line) => expect.stringMatching(line)));
  });

  test('a Proxmox without quorum, though the host in use is online', async () => {
    prepare({ hosts: ['pve', 'pve2'] }).hosts.pve2.offline = true;
    editing('/cluster/status', ([cluster, ...hosts]) => [{ ...cluster, quorate: 0 }, ...hosts]);
    expect(await said()).toEqual([expect.stringMatching(/^error: Proxmox has no quorum.*offline: pve2/)]);

    editing('/cluster/status', ([, ...hosts]) => hosts);
    expect(await said()).toEqual([]);
  });

  test('a host whose status is unknown is asked, also by init', async () => {
    editing('/cluster/resources', () => [{ type: 'node', node: 'pve', status: 'unknown' }]);

    expect(await said()).toEqual([expect.stringMatching(/^warning: host pve answers, but its status is unknown/)]);
    expect(await command(['init'], scratch(), env)).toMatchObject({ code: 0 });
    api.datacenter.hosts.pve.silent = true;
    expect(await said()).toEqual([expect.stringMatching(/^error: host pve is offline/)]);
  });

  test('a VLAN tag on each type of bridge', async () => {
    const tagged = project({ home: { ...STATIC, vlanId: 30 } });
    const on = (bridge) => (editing('/nodes/pve/network', ([first]) => [{ ...first, ...bridge }]), said(tagged));
    const aware = { bridge_vlan_aware: 1, bridge_ports: 'eno1' };

    expect(await on({ type: 'vnet', vlanaware: 0 })).toEqual([expect.stringMatching(/^error: .*takes no VLAN tag/)]);
    expect(await on({ bridge_ports: '' })).toEqual([expect.stringMatching(/^error: .*has no port/)]);
    expect(await on({ ...aware, bridge_vids: '2-20 300' })).toEqual([expect.stringMatching(/^warning: .*not 30/)]);
    for (const bridge of [
      { type: 'vnet', vlanaware: 1 },
      { type: 'OVSBridge' },
      { bridge_ports: 'eno1' },
      { ...aware, bridge_ports: '' },
      { ...aware, bridge_vids: '2-4094' },
      { ...aware, bridge_vids: 30 },
    ]) {
      expect(await on(bridge)).toEqual([]);
    }
  });

  test('name servers that only the host reaches matter to static nodes that name none', async () => {
    const resolver = { apiVersion: 'v1alpha1', kind: 'ResolverConfig', nameservers: [{ address: '10.0.0.1' }] };
    const long = ConfigPatch.fromObject([resolver, { machine: { env: { A: 'a'.repeat(2000) } } }]);

    editing('/nodes/pve/dns', () => ({ search: 'lan', dns1: '127.0.0.1', dns2: '100.100.100.100' }));
    expect(await said()).toEqual([expect.stringMatching(/^error: .*127.0.0.1 and 100.100.100.100.*`nameservers`/)]);
    for (const home of [{}, { ...STATIC, nameservers: ['10.0.0.1'] }, { ...STATIC, patches: [long] }]) {
      expect(await said(project({ home }))).toEqual([]);
    }
    editing('/nodes/pve/dns', () => ({ dns1: '127.0.0.53', dns2: '10.0.0.1' }));
    expect(await said()).toEqual([expect.stringMatching(/^warning: .*127.0.0.53,/)]);
  });

  test('an offline downloadHost that is not in hosts is named as such', async () => {
    const { hosts } = prepare({ hosts: ['pve', 'pve2'] });
    hosts.pve2.offline = true;
    hosts.pve.stores.nas = { type: 'nfs', content: 'iso', availGiB: 90, shared: true };
    const imageOptions = { datastore: 'nas', downloadHost: 'pve2' };

    expect(await said(project({ home: { ...STATIC, imageOptions } }))).toEqual([
      'error: host pve2 is offline; start it, or set another `imageOptions.downloadHost`',
    ]);
  });
});

describe('what is missing or full', () => {
  const pve = () => api.datacenter.hosts.pve;
  const lvm = () => pve().stores['local-lvm'];
  const guest = (more) => api.datacenter.guests.push({ vmid: 202, name: 'nas', node: 'pve', ...more });

  test.each(
    [
      [() => prepare({ hosts: ['node1', 'node2'] }), 'error: host pve does not exist', 'node1, node2'],
      [() => (pve().offline = true), 'error: host pve is offline'],
      [
        () => (pve().stores = { local: pve().stores.local, 'local-zfs': lvm() }),
        'error: datastore local-lvm does not exist on pve',
        'local-zfs',
      ],
      [() => (lvm().disabled = true), 'error: datastore local-lvm does not exist on pve, or is disabled'],
      [() => (lvm().inactive = true), 'error: datastore local-lvm is not active on pve'],
      [
        () => (lvm().content = 'rootdir'),
        'error: datastore local-lvm does not allow images',
        'pvesm set local-lvm --content images,rootdir',
      ],
      [
        () => (pve().stores.local.content = 'backup'),
        'error: datastore local does not allow iso',
        'pvesm set local --content backup,iso',
      ],
      [() => (pve().bridges = { vmbr1: { type: 'bridge' } }), 'error: bridge vmbr0 does not exist on pve', 'vmbr1'],
      [() => (pve().bridges.vmbr0.inactive = true), 'error: bridge vmbr0 on pve is not active'],
      [() => guest({}), 'error: VM ID 202 of lab-cp-2 belongs to the VM nas on pve'],
      [() => guest({ type: 'lxc' }), 'error: VM ID 202 of lab-cp-2 belongs to the container nas on pve'],
      [
        () => guest({ name: 'lab-cp-2', tags: 'cluster-lab2' }),
        'error: VM ID 202 of lab-cp-2 belongs to the VM lab-cp-2',
      ],
      [
        () => guest({ name: 'lab-cp-2', tags: 'cluster-lab;node.ash' }),
        'error: VM ID 202 of lab-cp-2 belongs to the VM',
      ],
      [() => (pve().memoryGiB = 5), 'error: the nodes on pve need 6 GiB of memory, and it has 5 GiB'],
      [() => (pve().usedGiB = 60), 'warning: the nodes on pve need 6 GiB more memory, and 4 GiB is free'],
      [() => (lvm().availGiB = 59), 'warning: the deploy needs up to 60 GiB of local-lvm on pve, and 59 GiB is free'],
      [
        () => Object.assign(lvm(), { type: 'lvm', availGiB: 59 }),
        'error: the deploy needs up to 60 GiB of local-lvm on pve',
      ],
      [() => (pve().stores.local.availGiB = 0.1), 'warning: the deploy needs up to 1 GiB of local on pve'],
      [
        () => prepare({ version: '7.4-17', script: BASICS.replace('VM.GuestAgent.Audit', 'Sys.Modify') }),
        'error: Proxmox VE 7.4-17 is too old',
      ],
    ].map(([edit, line, fix = '']) => ({ edit, line, fix })),
  )('$line', async ({ edit, line, fix }) => {
    edit();

    const { code, lines, findings } = await doctor();

    expect(lines).toEqual([expect.stringContaining(line)]);
    expect([findings[0].fix, findings[0].commands].join()).toContain(fix);
    expect(code).toBe(line.startsWith('error') ? 1 : 0);
  });

  test('a deployed cluster needs only what it grows by', async () => {
    api.datacenter.guests.push(ownVm(1), ownVm(2), ownVm(3));
    Object.assign(pve(), { usedGiB: 63 });
    Object.assign(lvm(), { availGiB: 10 });
    expect(await doctor()).toMatchObject(CLEAN);

    expect((await doctor(project({ home: { ...STATIC, memoryMiB: 3072, diskSizeGiB: 25 } }))).lines).toEqual([
      'warning: the nodes on pve need 3 GiB more memory, and 1 GiB is free',
      'warning: the deploy needs up to 15 GiB of local-lvm on pve, and 10 GiB is free',
    ]);
  });

  test('a taken ID is found though the login cannot see the guest', async () => {
    prepare({ script: BASICS.replace(' VM.Audit', '') });
    guest({});
    expect((await doctor()).lines).toContain(
      'error: VM ID 202 of lab-cp-2 belongs to a guest that this login cannot see',
    );
  });

  test("each host is checked for its own bridge and datastore, and shared storage for all hosts' disks", async () => {
    const { hosts } = prepare({ hosts: ['pve', 'pve2', 'pve3'] });
    for (const host of Object.values(hosts))
      host.stores.ceph = { type: 'rbd', content: 'images', availGiB: 250, shared: true };
    const folder = project({
      home: {
        ...STATIC,
        hosts: ['pve', 'pve2', 'pve3'],
        hostOptions: { pve2: { bridge: 'vmbr7', datastore: 'fast' } },
        dataDisks: { data: { slot: 1, sizeGiB: 100, datastore: 'ceph' } },
      },
    });

    expect((await doctor(folder)).lines).toEqual([
      'error: datastore fast does not exist on pve2, or is disabled there',
      'error: bridge vmbr7 does not exist on pve2',
      'warning: the deploy needs up to 300 GiB of ceph, and 250 GiB is free',
    ]);
  });

  test('pools, PCI mappings, cores, VNets, templates and uploaded images', async () => {
    const { mappings, hosts, guests } = prepare({ hosts: ['pve', 'pve2'], script: BASICS + EXTRAS });
    mappings.nic = ['pve2'];
    hosts.pve.bridges.lan = { type: 'vnet' };
    hosts.pve.stores.local.volumes = ['local:iso/there.iso'];
    guests.push({ vmid: 9001, name: 'template', node: 'pve2' });
    const folder = project({
      home: (stack) => {
        const file = (name) => ({
          image: TalosImage.fromFile(stack, name, { fileId: `local:iso/${name}.iso`, ...INSTALLER }),
        });
        const template = (vmId) => ({
          image: TalosImage.fromTemplate(stack, `t${vmId}`, { vmId, host: 'pve', ...INSTALLER }),
        });
        const pciDevices = { a: { slot: 0, mapping: 'gpu' }, b: { slot: 1, mapping: 'nic' } };
        const workers = {
          a: { pool: 'k8s', pciDevices, cpuCores: 32, bridge: 'lan' },
          b: file('there'),
          c: file('gone'),
        };
        new TalosCluster(stack, 'lab', { workers: { ...workers, d: template(9000), e: template(9001) } });
      },
    });

    expect((await doctor(folder)).lines).toEqual([
      'error: lab-a-1 has 32 cores and pve only 16, so the VM cannot start',
      'error: pool k8s does not exist',
      'error: PCI mapping gpu does not exist',
      'error: PCI mapping nic has no device on pve',
      'error: template 9000 does not exist',
      'error: template 9001 is on pve2, not on pve',
      'error: local:iso/gone.iso does not exist on pve',
    ]);
  });

  describe('on two hosts', () => {
    const TWO = { ...STATIC, hosts: ['pve', 'pve2'] };
    function withStore(store, script = BASICS + EXTRAS) {
      const datacenter = prepare({ hosts: TWO.hosts, script });
      for (const { stores } of Object.values(datacenter.hosts)) {
        stores.nas = { type: 'nfs', content: 'images,iso', availGiB: 500, ...store };
      }
      return datacenter;
    }

    test('each host may download an image to any storage, and one for all only to shared storage', async () => {
      const each = project({ home: { ...TWO, imageOptions: { datastore: 'nas' } } });
      const one = project({ home: { ...TWO, imageOptions: { datastore: 'nas', downloadHost: 'pve' } } });

      withStore({ shared: true });
      expect(await doctor(one)).toMatchObject(CLEAN);
      expect(await doctor(each)).toMatchObject(CLEAN);
      withStore({ shared: false });
      expect(await doctor(each)).toMatchObject(CLEAN);
      expect((await doctor(one)).lines).toEqual([expect.stringMatching(/^error: .* not shared, so pve2 cannot read/)]);
    });

    test('a shared template needs a shared datastore, and a local one a migration', async () => {
      const cloning = (props) =>
        project({
          home: (stack) => {
            const image = TalosImage.fromTemplate(stack, 'golden', { vmId: 9000, host: 'pve', ...INSTALLER });
            new TalosCluster(stack, 'lab', { ...TWO, image, ...props });
          },
        });
      const linesOf = async (folder, from, script?) => {
        const { guests, hosts } = withStore({ shared: true }, script);
        hosts.pve2.stores.fast = hosts.pve2.stores['local-lvm'];
        const config = { scsi0: `${from}:base-9000-disk-0,size=5G`, ide0: 'none,media=cdrom' };
        guests.push({ vmid: 9000, name: 'golden', node: 'pve', config });
        return (await doctor(folder)).lines;
      };
      const toLocal = cloning({});

      expect(await linesOf(cloning({ datastore: 'nas' }), 'nas')).toEqual([]);
      expect(await linesOf(toLocal, 'nas')).toEqual([
        expect.stringMatching(/^error: .*the unshared local-lvm on pve2/),
      ]);
      expect(await linesOf(toLocal, 'local-lvm')).toEqual([]);
      expect(await linesOf(toLocal, 'local-lvm', BASICS.replace('VM.Migrate ', '') + EXTRAS)).toEqual([
        expect.stringMatching(/^error: .*lacks VM.Migrate \(to move a clone/),
      ]);
      expect(await linesOf(cloning({ hostOptions: { pve2: { datastore: 'fast' } } }), 'local-lvm')).toEqual([
        'error: template 9000 is cloned on pve before it moves, and datastore fast does not exist there',
      ]);
    });
  });

  test("a NIC's MTU must fit its bridge's", async () => {
    const folder = project({ home: { ...STATIC, mtu: 9000 } });
    const linesWith = async (bridge) => {
      pve().bridges.vmbr0 = { type: 'bridge', ...bridge };
      return (await doctor(folder)).lines;
    };

    expect(await linesWith({ mtu: 9000 })).toEqual([]);
    expect(await linesWith({ mtu: 8999 })).toEqual([
      'error: a NIC has the MTU 9000, and bridge vmbr0 on pve only 8999',
    ]);
    expect(await linesWith({})).toEqual([expect.stringMatching(/^warning: .*usually means 1500/)]);
    expect(await linesWith({ type: 'vnet' })).toEqual([expect.stringMatching(/^unchecked: .*its zone/)]);
  });

  test('disks in slots that the program does not declare are listed, and drives are not', async () => {
    const vm = ownVm(1);
    Object.assign(vm.config, {
      ...{ efidisk0: 'local-lvm:vm-201-disk-0', ide0: 'local:iso/a.iso,media=cdrom', scsihw: 'virtio-scsi-single' },
      ...{ ide2: 'local-lvm:vm-201-cloudinit,media=cdrom', scsi1: 'local-lvm:vm-9999-pvc-a,size=8G' },
    });
    api.datacenter.guests.push(vm);

    expect((await doctor()).lines).toEqual([
      'warning: lab-cp-1 has disks that the program does not declare: scsi1 (local-lvm:vm-9999-pvc-a)',
    ]);
  });

  test('an old provider in the lock file gets a warning, and an error for a CPU type that it lacks', async () => {
    const folder = project({
      home: {
        ...STATIC,
        cpuType: 'EPYC-Turin',
        workers: { a: { cpuType: 'EPYC-Rome-v3', firstAddress: '192.0.2.21' } },
      },
    });
    const linesAt = async (version) => {
      const block = (name, at) => `provider "registry.opentofu.org/${name}" {\n  version     = "${at}"\n}\n`;
      const lock = join(folder, 'cdktf.out/stacks/home/.terraform.lock.hcl');
      writeFileSync(lock, block('siderolabs/talos', '0.12.0') + block('bpg/proxmox', version));
      return (await doctor(folder)).lines;
    };
    const warning = expect.stringMatching(/^warning: bpg\/proxmox is locked at/);

    expect(await linesAt('0.119.0')).toEqual([]);
    expect(await linesAt('0.118.1')).toEqual([warning]);
    expect(await linesAt('0.111.1')).toEqual(['error: bpg/proxmox 0.111.1 refuses the CPU type EPYC-Turin', warning]);
  });

  test('a disk image needs import content, and Proxmox VE 8.4', async () => {
    const folder = project({ home: { ...STATIC, imageOptions: { format: ImageFormat.DISK } } });
    expect((await doctor(folder)).commands).toBe(MANUAL.match(/^pvesm .*/m)[0]);
    prepare({ version: '8.3.5', script: BASICS.replace('VM.GuestAgent.Audit', 'VM.Monitor') });
    expect((await doctor(folder)).lines).toEqual(['error: Proxmox VE 8.3.5 cannot download a disk image']);
  });

  test('what the stack creates is not missing, and what only Terraform knows is unchecked', async () => {
    prepare({ script: BASICS + EXTRAS });
    const folder = project({
      home: (stack) => {
        new TerraformResource(stack, 'pool', { terraformResourceType: 'proxmox_virtual_environment_pool' }).addOverride(
          'pool_id',
          'k8s',
        );
        const unknown = new TerraformVariable(stack, 'name', {}).stringValue;
        new TalosCluster(stack, 'lab', {
          pool: 'k8s',
          controlPlane: { count: 1, bridge: unknown, datastore: unknown },
        });
      },
    });

    expect(await doctor(folder)).toMatchObject({
      code: 0,
      lines: [
        'unchecked: a datastore of lab-cp-1: known only at deploy',
        'unchecked: a bridge of lab-cp-1: known only at deploy',
      ],
    });
  });

  test('a host that does not answer is an error, and hides nothing else', async () => {
    pve().silent = true;
    guest({});

    const { code, lines } = await doctor();

    expect(code).toBe(1);
    expect(lines).toEqual([
      expect.stringContaining('VM ID 202'),
      ...Array(2).fill(expect.stringContaining('595 No route to host')),
    ]);
  });

  test('the text has each finding with its fix, and a count', async () => {
    pve().stores.local.content = 'backup';
    expect((await command(['doctor'], plain, env)).out).toBe(`Proxmox VE 9.1.1 at ${api.endpoint}, as ${USER}!terraform

error      datastore local does not allow iso content
           allow it, or set \`imageOptions.datastore\` to one with iso content: none
             pvesm set local --content backup,iso
ok         bridges, hosts, memory, privileges, space, vm-ids

1 error, 0 warnings
`);
  });
});

describe('connecting', () => {
  const PASSWORD_LOGIN = { PROXMOX_VE_API_TOKEN: '', PROXMOX_VE_USERNAME: USER, PROXMOX_VE_PASSWORD: PASSWORD };
  const refusal = (text) => ({ code: 2, err: expect.stringContaining(text) });

  test('with a password, whose login is the only request that is no GET', async () => {
    expect(await doctor(plain, PASSWORD_LOGIN)).toMatchObject(CLEAN);
    expect(api.requests.filter((request) => !request.startsWith('GET '))).toEqual(['POST /api2/json/access/ticket']);
    api.needsSecondFactor = true;
    expect(await doctor(plain, PASSWORD_LOGIN)).toMatchObject(refusal('needs a second factor'));
  });

  test('a token wins over a ticket, and a ticket over a password', async () => {
    const ticket = { PROXMOX_VE_AUTH_TICKET: ticketOf(USER), PROXMOX_VE_CSRF_PREVENTION_TOKEN: 'csrf' };
    expect(await doctor(plain, { ...ticket, PROXMOX_VE_AUTH_TICKET: 'stale' })).toMatchObject(CLEAN);
    expect(await doctor(plain, { ...PASSWORD_LOGIN, ...ticket, PROXMOX_VE_PASSWORD: 'wrong' })).toMatchObject(CLEAN);
  });

  test.each([
    [{ PROXMOX_VE_ENDPOINT: '' }, 'set PROXMOX_VE_ENDPOINT'],
    [{ PROXMOX_VE_ENDPOINT: '127.0.0.1:8006' }, 'must be an https URL'],
    [{ PROXMOX_VE_API_TOKEN: '' }, 'set PROXMOX_VE_API_TOKEN'],
    [{ PROXMOX_VE_API_TOKEN: TOKEN_SECRET }, 'USER@REALM!TOKENID=SECRET'],
    [{ PROXMOX_VE_API_TOKEN: `${TOKEN}=${TOKEN_SECRET}` }, 'USER@REALM!TOKENID=SECRET'],
    [{ PROXMOX_VE_API_TOKEN: TOKEN + TOKEN }, 'USER@REALM!TOKENID=SECRET'],
    [{ PROXMOX_VE_API_TOKEN: `иван@ad!ci=${TOKEN_SECRET}` }, 'refused the credentials of иван@ad!ci'],
    [{ ...PASSWORD_LOGIN, PROXMOX_VE_AUTH_TICKET: 'PVE:a\n' }, 'line break'],
    [{ SSL_CERT_FILE: '/no/such.pem' }, 'SSL_CERT_FILE: /no/such.pem cannot be read'],
    [{ PROXMOX_VE_API_TOKEN: `${TOKEN}0` }, `refused the credentials of ${USER}!terraform`],
    [{ ...PASSWORD_LOGIN, PROXMOX_VE_PASSWORD: `${PASSWORD}x` }, `refused the credentials of ${USER}`],
    [{ ...PASSWORD_LOGIN, PROXMOX_VE_USERNAME: 'talos' }, 'needs its realm'],
    [{ PROXMOX_VE_MIN_TLS: '3' }, 'must be 1.0, 1.1, 1.2 or 1.3'],
  ])('%j is refused', async (settings, message) => {
    expect(await doctor(plain, settings)).toMatchObject(refusal(message));
  });

  test('an endpoint may have a path, and one that is closed is named', async () => {
    expect(await doctor(plain, { PROXMOX_VE_ENDPOINT: `${api.endpoint}/api2/json` })).toMatchObject(CLEAN);
    const closed = `https://127.0.0.1:${(await freePorts(1))[0]}`;
    expect(await doctor(plain, { PROXMOX_VE_ENDPOINT: closed })).toMatchObject(refusal(`cannot reach ${closed}`));
  });

  test('nothing is sent to a server whose certificate is not trusted, unless the provider is told to', async () => {
    for (const PROXMOX_VE_INSECURE of [undefined, 'false', 'yes']) {
      expect(await doctor(plain, { SSL_CERT_FILE: undefined, PROXMOX_VE_INSECURE })).toMatchObject(
        refusal('is not trusted'),
      );
    }
    expect(api.requests).toEqual([]);
    const { out } = await command(['doctor'], plain, { ...env, SSL_CERT_FILE: undefined, PROXMOX_VE_INSECURE: 'true' });
    expect(out).toContain('(certificate not verified)');
  });

  test.each([
    ['drops the connection', (response) => response.destroy(), 'socket hang up'],
    ['is silent', () => {}, 'no answer in 30 seconds'],
    ['never ends its answer', (response) => response.write('{'), 'no answer in 30 seconds'],
  ])('a server that %s is not blamed on its certificate', async (_, answer, reason) => {
    const deadline = new AbortController();
    const clock = jest.spyOn(AbortSignal, 'timeout').mockReturnValue(deadline.signal);
    const { certificate: cert, key } = (await makeCertificates()).server;
    const server = createServer({ cert, key }, (_request, response) => {
      answer(response);
      if (!response.destroyed) setTimeout(() => deadline.abort(), 50);
    });
    const endpoint = `https://${LOOPBACK}:${await listen(server)}`;

    const result = await doctor(plain, { PROXMOX_VE_ENDPOINT: endpoint, PROXMOX_VE_INSECURE: 'true' });

    clock.mockRestore();
    await once(server.close(), 'close');
    expect(result).toMatchObject(refusal(`cannot reach ${endpoint}: ${reason}`));
  });

  test('TLS 1.2 is accepted only if the provider would accept it', async () => {
    const old = await startProxmox({ maxVersion: 'TLSv1.2' });
    old.datacenter = api.datacenter;
    const settings = { PROXMOX_VE_ENDPOINT: old.endpoint, PROXMOX_VE_INSECURE: '1' };
    const results = [await doctor(plain, settings), await doctor(plain, { ...settings, PROXMOX_VE_MIN_TLS: '1.2' })];
    await old.close();
    expect(results).toMatchObject([refusal('set PROXMOX_VE_MIN_TLS=1.2'), CLEAN]);
  });

  test("the provider's block wins over the environment, with its alias and its variables", async () => {
    const closed = `https://127.0.0.1:${(await freePorts(1))[0]}`;
    const folder = project({
      home: (stack) => {
        const variable = (name, config = {}) => new TerraformVariable(stack, name, config).stringValue;
        new proxmox.ProxmoxProvider(stack, 'other', { endpoint: closed });
        const settings = {
          endpoint: variable('url', { default: api.endpoint }),
          apiToken: variable('token'),
          insecure: false,
        };
        const proxmoxProvider = new proxmox.ProxmoxProvider(stack, 'lab-pve', { alias: 'lab', ...settings });
        new TalosCluster(stack, 'lab', { ...STATIC, proxmoxProvider });
      },
    });
    const settings = { PROXMOX_VE_ENDPOINT: closed, PROXMOX_VE_API_TOKEN: undefined, TF_VAR_token: TOKEN };

    expect(await doctor(folder, settings)).toMatchObject(CLEAN);
    expect(await doctor(folder, { ...settings, SSL_CERT_FILE: undefined, PROXMOX_VE_INSECURE: 'true' })).toMatchObject(
      refusal('is not trusted'),
    );
    expect(await doctor(folder, { ...settings, TF_VAR_token: undefined })).toMatchObject(
      refusal('api_token is known only to Terraform'),
    );
    expect(await doctor(folder, { TF_VAR_token: undefined })).toMatchObject(CLEAN);
  });
});

test('a VM with a name of its own is known by its tag', async () => {
  api.datacenter.guests.push(ownVm(1, { name: 'cp.example.com', tags: 'cluster-lab;node.lab-cp-1;state-1' }));

  expect(await doctor()).toMatchObject(CLEAN);
});
