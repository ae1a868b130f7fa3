// What the stand-ins answer to the command's own calls, to Proxmox and through talosctl.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { scratch } from '../../support/scratch';
import { talos } from '../providers/talos';
import { isExpiredLogin } from '../providers/talos-kubeconfig';
import { runTalosctl } from '../talosctl/online';
import { generateSecrets } from '../talosctl/secrets';
import { answerProxmox } from '../world/proxmox-api';
import { cluster, installer, named } from './clusters.support';

const folder = scratch();

function fileOf(text) {
  writeFileSync(join(folder, 'file'), text);
  return join(folder, 'file');
}

async function asked(count, settings = {}, options = {}) {
  const site = await cluster(count, settings, options);
  const { world } = site;
  const { talos_config } = talos(world).data.talos_client_configuration({ cluster_name: 'c', ...site.target(1) });
  const start = (n, line, { login = talos_config, limit } = {}) =>
    runTalosctl(world, login, [...line.split(' '), '-e', `10.0.0.${n}`, '-n', `10.0.0.${n}`], limit);
  const ask = (...call) => site.run(start(...call));
  const send = (line) => answerProxmox(world, { method: line.split(' ')[0], path: line.split(' ')[1] });
  return Object.assign(site, {
    start,
    ask,
    send,
    etcd: async (n) => /STATE +(\w+)[^]*\]: (.*) \(/.exec((await ask(n, 'service etcd')).stdout).slice(1),
    bootId: async (n) => (await ask(n, 'read /proc/sys/kernel/random/boot_id')).stdout,
    proxmox: async (line) => site.run(send(line)),
  });
}

describe('etcd', () => {
  test.each([
    ['unsyncedClock', 'Waiting', /time sync/],
    ['failEtcd', 'Failed', /failed to pull image/],
    ['crashEtcd', 'Waiting', /going to restart forever/],
  ])('with %s is %s, keeps its data, and leaves `etcd members` hanging', async (fault, state, event) => {
    const site = await asked(3);
    await site.inject({ stop: ['n1'], start: ['n1'], [fault]: ['n1'] });
    expect(await site.etcd(1)).toEqual([state, expect.stringMatching(event)]);
    const before = site.world.clock.now;
    expect(await site.ask(1, 'etcd members', { limit: 30 })).toMatchObject({ ok: false, timedOut: true });
    expect(site.world.clock.now - before).toBe(30);
    expect((await site.ask(2, 'etcd members')).stdout.match(/:2380/g)).toHaveLength(3);
    expect((await site.ask(1, `copy /var/lib/etcd/member/snap/db ${join(folder, fault)}`)).ok).toBe(true);
    await site.inject({ heal: true });
    expect(await site.etcd(1)).toEqual(['Running', 'Health check successful']);
  });

  test('that has given up on joining needs a reboot', async () => {
    const site = await asked(1);
    await site.inject({ stop: ['n1'] });
    await site.createVm(2);
    await site.configure(2);
    expect((await site.etcd(2))[0]).toBe('Preparing');
    await site.inject({ joinGivesUp: ['n2'] });
    await site.inject({ start: ['n1'] });
    expect((await site.etcd(2))[0]).toBe('Failed');
    expect((await site.ask(2, 'reboot')).ok).toBe(true);
    expect((await site.etcd(2))[0]).toBe('Running');
  });

  test('hands its leadership on, and loses a member only while enough others run', async () => {
    const site = await asked(3);
    const status = async (n) => (await site.ask(n, 'etcd status')).stdout.match(/\b[0-9a-f]{16}\b/g);
    const [[first, leader], [second], [third]] = [await status(1), await status(2), await status(3)];
    expect(leader).toBe(first);
    await site.ask(1, 'etcd forfeit-leadership');
    expect(await status(1)).toEqual([first, second]);

    await site.inject({ stop: ['n3'] });
    expect((await site.ask(1, `etcd remove-member ${second}`)).stderr).toContain('unhealthy cluster');
    expect((await site.ask(1, `etcd remove-member ${third}`)).ok).toBe(true);
    expect((await site.ask(2, 'etcd leave')).ok).toBe(true);
    expect((await site.etcd(2))[0]).toBe('Finished');
    expect(site.world.state.members).toHaveLength(1);
  });
});

describe('a node', () => {
  test.each([
    ['v1.13.9', 'v1.14.6', false, ''],
    ['v1.12.6', 'v1.14.6', true, 'falling back to legacy'],
    ['v1.13.9', 'v1.12.6', false, 'unknown flag: --no-reboot'],
  ])(
    'on %s, upgraded by talosctl %s with --no-reboot, reboots: %s',
    async (version, talosctlVersion, reboots, note) => {
      const site = await asked(1, {}, { version, talosctlVersion });
      const before = await site.bootId(1);
      expect((await site.ask(1, `upgrade --no-reboot --image ${installer('v1.13.10')}`)).stderr).toContain(note);
      expect((await site.bootId(1)) !== before).toBe(reboots);
      await site.ask(1, 'reboot');
      const { spec } = JSON.parse((await site.ask(1, 'get version -o json')).stdout);
      expect(spec.version).toBe(note.includes('unknown') ? version : 'v1.13.10');
    },
  );

  test('takes a staged configuration at its next boot, and says whether an edit would reboot it', async () => {
    const site = await asked(1);
    const text = await site.render({ patches: [{ machine: { env: { GRPC_GO_LOG_SEVERITY_LEVEL: 'info' } } }] });
    const apply = async (flags) => (await site.ask(1, `apply-config -f ${fileOf(text)} ${flags}`)).stderr;
    const has = async (id) => JSON.parse((await site.ask(1, `get machineconfig ${id} -o json`)).stdout).spec === text;
    expect(await apply('--dry-run')).toContain('with a reboot (skipped in dry-run)');
    expect(await apply('--mode no-reboot')).toContain("can't be applied in immediate mode");
    expect(await apply('--mode staged')).toContain('Staged');
    expect([await has('persistent'), await has('v1alpha1')]).toEqual([true, false]);
    await site.ask(1, 'reboot');
    expect(await has('v1alpha1')).toBe(true);
  });

  test('upgrades Kubernetes, but not in a dry run, and registers again when its kubelet restarts', async () => {
    const site = await asked(1);
    expect((await site.ask(1, 'upgrade-k8s --to 1.37.0 --dry-run')).stderr).toContain('unsupported');
    expect((await site.ask(1, 'upgrade-k8s --to 1.36.0 --dry-run')).ok).toBe(true);
    expect(site.world.state.nodeObjects.n1.kubeletVersion).toBe('v1.35.0');
    await site.ask(1, 'upgrade-k8s --to 1.36.0');
    await site.inject({ deleteNode: ['n1'] });
    await site.ask(1, 'service kubelet restart');
    expect(site.world.state.nodeObjects.n1.kubeletVersion).toBe('v1.36.0');
  });

  test('refuses an expired login, and a new one until its clock has caught up', async () => {
    const site = await asked(1);
    await site.inject({ expired: true, expiredKubeconfig: true, clockLag: 5 });
    expect((await site.ask(1, 'version')).stderr).toContain('tls: expired certificate');
    const args = `gen config c https://c:6443 -t talosconfig -o - --with-secrets ${fileOf(await generateSecrets(' 0'))}`;
    const { stdout: login } = await runTalosctl(site.world, '', args.split(' '));
    expect((await site.ask(1, 'version', { login })).stderr).toContain('tls: expired certificate');
    await site.run(site.world.clock.sleep(5));
    const { users } = parse((await site.ask(1, 'kubeconfig -', { login })).stdout);
    expect(isExpiredLogin(site.world, atob(users[0].user['client-certificate-data']))).toBe(false);
    expect(isExpiredLogin(site.world, 'the one in the state')).toBe(true);
  });
});

describe('Proxmox', () => {
  const VM = '/nodes/pve/qemu/101';

  test('only queues the stop of a VM that HA manages, and HA starts a guest that shuts itself down', async () => {
    const site = await asked(1);
    await site.inject({ highlyAvailable: ['n1'] });
    await site.ask(1, 'shutdown --force');
    expect(site.send('GET /cluster/resources?type=vm')).toMatchObject([{ status: 'running', hastate: 'started' }]);
    site.send(`POST ${VM}/status/stop`);
    expect(() => site.send(`DELETE ${VM}?purge=1`)).toThrow('is running - destroy failed');
    await site.world.settle();
    site.send(`DELETE ${VM}?purge=1`);
    expect(site.world.nodes).toEqual([]);
  });

  test('keeps a locked VM as it is, a protected one in being, and reaches no offline host', async () => {
    const site = await asked(1);
    await site.proxmox(`POST ${VM}/config?protection=1&onboot=0&tags=b;a`);
    expect(site.send(`GET ${VM}/config`)).toMatchObject({
      onboot: 0,
      tags: 'a;b',
      scsi0: 'local-lvm:vm-101-disk-0,size=20G',
    });
    await expect(site.proxmox(`DELETE ${VM}`)).rejects.toThrow('protection mode enabled');
    await site.inject({ locked: ['n1'] });
    await expect(site.proxmox(`POST ${VM}/status/stop`)).rejects.toThrow('VM is locked (backup)');
    await site.inject({ offlineHost: ['pve'] });
    await expect(site.proxmox(`GET ${VM}/status/current`)).rejects.toMatchObject({ status: 595 });
    expect(site.send('GET /cluster/status')[1]).toMatchObject({ name: 'pve', online: 0 });
  });

  test('reboots and resets a VM, and leaves one running whose guest does not shut down', async () => {
    const site = await asked(1);
    const figures = site.measure();
    await site.proxmox(`POST ${VM}/status/reboot`);
    await site.proxmox(`POST ${VM}/status/reset`);
    expect(named(figures().events, 'reboot').map(({ reason }) => reason)).toEqual(['hardware', 'reset']);
    expect(site.node(1).status).toBe('ready');
    await site.inject({ kill: ['n1'] });
    await expect(site.proxmox(`POST ${VM}/status/shutdown`)).rejects.toThrow('got timeout');
    await site.proxmox(`POST ${VM}/status/shutdown?forceStop=1`);
    expect(site.send(`GET ${VM}/status/current`).status).toBe('stopped');
  });

  const LOCAL_ISO = 'local:iso/talos.iso';
  test.each([
    [{}, 'online=1&with-local-disks=1', undefined],
    [{}, 'with-local-disks=1', 'without --online'],
    [{}, 'online=1', 'without with-local-disks'],
    [{ hostpci: [{ device: 'hostpci0', mapping: 'gpu' }] }, 'online=1&with-local-disks=1', 'mapped devices'],
    [{ cdrom: [{ file_id: LOCAL_ISO }] }, 'online=1&with-local-disks=1', 'local cdrom image'],
  ])('migrates a VM with %j and %s, or says %s', async (vm, query, reason) => {
    const site = await asked(1, { vm }, { files: { [LOCAL_ISO]: installer(), 'nas:iso/talos.iso': installer() } });
    const moved = site.proxmox(`POST ${VM}/migrate?target=pve2&${query}`);
    await (reason ? expect(moved).rejects.toThrow(reason) : moved);
    expect(site.world.nodes[0].host).toBe(reason ? 'pve' : 'pve2');
  });
});
