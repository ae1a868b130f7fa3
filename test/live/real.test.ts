// The code that meets a real host, against servers on loopback. No node's address is contacted.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { scratch } from '../cli/command.support';
import { liveIn } from '../cli/live.support';
import { startApiServer } from '../kubernetes/api-server';
import { listen, LOOPBACK } from '../kubernetes/loopback';
import { Datacenter } from '../proxmox-api/datacenter';
import { PASSWORD, startProxmox, TOKEN_SECRET } from '../proxmox-api/server';
import { putVolume } from '../proxmox-api/storage';
import { toolEnv } from '../simulator';
import { createWorld } from '../simulator/world/setup';
import { watch } from './probe';
import { rowsOf, run } from './run.support';
import { nodeObjects } from './survey';
import { reacts, realTarget } from './target';
import { Workload } from './workload';

const ROOT = join(__dirname, '../..');
const [, SETUP] = /```sh\n(pveum[^`]*)```/.exec(readFileSync(join(ROOT, 'docs/first-cluster.md'), 'utf8'));
const SITE = { '--host': 'pve1', '--cidr': '192.0.2.0/24', '--gateway': '192.0.2.1', '--first-address': '192.0.2.10' };
const site = (edit = {}) => Object.entries({ ...SITE, ...edit }).flatMap((pair) => (pair[1] === null ? [] : pair));

let api, dc, env;

beforeAll(async () => {
  api = await startProxmox();
  const authority = join(scratch(), 'ca.pem');
  writeFileSync(authority, api.ca);
  // Terraform gets its providers from the tests' mirror alone, which lacks those of Proxmox and Talos.
  env = { ...toolEnv(), PROXMOX_VE_ENDPOINT: api.endpoint, SSL_CERT_FILE: authority };
  env.PROXMOX_VE_API_TOKEN = `talos@pve!terraform=${TOKEN_SECRET}`;
});
afterAll(() => api.close());
beforeEach(() => {
  dc = api.datacenter = new Datacenter(['pve1', 'pve2'], '9.1.1');
  dc.access.pveum(SETUP);
  api.requests = [];
});

/** The real target, but for its calls to the nodes' network. */
function onHost(args, { taken = [], more = {}, ...given } = {}) {
  const own = { ...env, ...more };
  const offline = { live: liveIn(createWorld({})), isTaken: async (address) => taken.includes(address) };
  return run(args, { env: own, open: async () => ({ ...realTarget(own), ...offline }), ...given });
}

const writes = () => api.requests.filter((line) => !line.startsWith('GET'));

describe('refusals', () => {
  test('the script has no default target', () => {
    const { status, stderr } = spawnSync(process.execPath, ['scripts/live.mjs'], { cwd: ROOT, env, encoding: 'utf8' });

    expect(stderr).toContain('no default target; pass --host, --cidr, --gateway, --first-address');
    expect({ status, requests: api.requests }).toEqual({ status: 2, requests: [] });
  });

  test.each([
    [site({ '--gateway': null }), 'pass --gateway,'],
    [site({ '--cidr': '192.0.2.0' }), 'Write an IPv4 network'],
    [site({ '--first-address': 'fd00::1' }), 'Write an IPv4 address'],
    [site({ '--gateway': '198.51.100.1' }), 'is no host of --cidr'],
    [site({ '--first-address': '192.0.2.250' }), 'all of them hosts of 192.0.2.0/24'],
    [site({ '--first-address': '255.255.255.254' }), 'all of them hosts of'],
    [site({ '--gateway': '192.0.2.15' }), '192.0.2.15 is the gateway'],
    [site({ '--steps': 'resize,upgrade' }), 'no step is called "upgrade"; use upgrade-talos'],
    [site({ '--steps': 'remove-worker' }), 'remove-worker needs add-worker'],
    [site({ '--report': 'no/folder.md' }), 'folder.md cannot be written'],
    [site({ '--report': '.' }), 'cannot be written'],
    [site(), 'no terminal to ask in; pass --yes'],
    [['--simulate', '--host', 'pve1'], 'cannot be used with'],
    [['--cleanup', 'cluster-home', '--yes'], 'Write the tag that the run printed'],
    [['--cleanup', '--yes'], 'no Proxmox endpoint'],
  ])('%j opens no target', async (args, message) => {
    expect(await run(args)).toMatchObject({ code: 2, err: expect.stringContaining(message), tag: undefined });
  });

  test.each([
    ['an address that answers', {}, { taken: ['192.0.2.15'] }, 'already answers at 192.0.2.15;'],
    ['no endpoint', {}, { more: { PROXMOX_VE_ENDPOINT: '' } }, 'no Proxmox endpoint'],
    ['no talosctl', {}, { more: { PATH: '' } }, 'needs talosctl'],
    ['no Terraform', {}, { more: { TERRAFORM_BINARY_NAME: 'missing' } }, 'install Terraform or OpenTofu'],
    ['another host', { '--host': 'pve9' }, {}, 'mend what doctor found'],
    ['a VLAN that cannot be', { '--vlan': '5000' }, {}, 'vlanId'],
  ])('%s stops it before it asks', async (_, edit, given, message) => {
    const confirm = jest.fn();

    const result = await onHost(site(edit), { ...given, confirm });

    expect(result).toMatchObject({ code: 2, err: expect.stringContaining(message), tag: undefined });
    expect([...confirm.mock.calls, ...writes()]).toEqual([]);
  });

  test('doctor is asked about the largest step, not the first', async () => {
    dc.hosts.pve1.cores = 2;

    const [all, some] = [
      await onHost([...site(), '--yes']),
      await onHost(site({ '--steps': 'grow-disk' }), { confirm: async () => false }),
    ];

    expect([all.code, some.code]).toEqual([2, 1]);
    expect(all.out).toMatch(/error .*cores/);
  });

  test('it says what it will create, and a no creates nothing', async () => {
    const { code, out, err, tag } = await onHost(site(), { confirm: async () => false });

    expect({ code, err, tag, writes: writes() }).toEqual({
      ...{ code: 1, err: '\nNothing was created.\n', tag: undefined, writes: [] },
    });
    expect(out).toContain(`On the host pve1 of ${api.endpoint}`);
    expect(out).toMatch(/5 VMs with the tag live-\w{8}, with 11 GiB of memory and 150 GiB[^]*192.0.2.10 to 192.0.2.15/);
  });

  test('an address is taken if a port accepts a connection, or refuses it', async () => {
    const server = createServer((socket) => socket.destroy());
    const port = await listen(server);

    expect(await reacts(LOOPBACK, port)).toBe(true);
    await new Promise((done) => server.close(done));
    expect(await reacts(LOOPBACK, port)).toBe(true);
  });
});

describe('cleanup', () => {
  function addVm(vmid, name, tags, more = {}) {
    const node = more.node ?? 'pve1';
    const config = { scsi0: putVolume(dc, node, `local-lvm:vm-${vmid}-disk-0`, 1) };
    dc.guests.push({ vmid, node, name, tags, config, ...more });
  }
  const remaining = () => [
    ...dc.guests.map(({ vmid }) => vmid),
    ...Object.values(dc.hosts).flatMap(({ stores }) => stores.local.volumes ?? []),
  ];

  test('a run whose providers cannot be had fails with that code, and --keep leaves it for --cleanup', async () => {
    const first = await onHost([...site(), '--keep', '--yes'], { more: { TF_DATA_DIR: 'elsewhere' } });
    const { tag, runs } = first;

    expect(first).toMatchObject({ code: 1, err: expect.stringContaining(`--cleanup ${tag}`) });
    expect(first.report).toMatch(/^## ❌ Failed: .* on a real host[^]*Codes: `provider-install`/);
    expect(rowsOf(first.report)).toMatchObject({ 'Proxmox VE': ['9.1.1'], talosctl: [expect.stringMatching(/^v1/)] });
    expect(first.report).not.toMatch(/127\.0|pve1|talos@pve|live-/);
    expect(existsSync(join(runs, tag, 'cdktf.out/stacks/live/elsewhere'))).toBe(false);

    addVm(1, `${tag}-cp-1`, `cluster-${tag};${tag}`, { lock: 'backup' });
    addVm(2, `${tag}-cp-2`, tag, { node: 'pve2', stopped: true });
    addVm(3, `${tag}-cp-3`, `${tag}0;cluster-${tag}`);
    addVm(4, `Copy-of-VM-${tag}-cp-1`, tag);
    addVm(5, `${tag}-container`, tag, { type: 'lxc' });
    const isos = [`local:iso/${tag}-v1.iso`, `local:iso/my-${tag}-v1.iso`].map((id) => putVolume(dc, 'pve1', id, 1));
    const cleanup = (answer) => onHost(['--cleanup'], { runs, confirm: async () => answer });

    const declined = await cleanup(false);
    expect({ code: declined.code, writes: writes() }).toEqual({ code: 1, writes: [] });
    expect(declined.out).toContain(`VM 2 (${tag}-cp-2) on pve2`);

    expect(await cleanup(true)).toMatchObject({ code: 1, out: expect.stringMatching(/Cannot delete VM 1 .*locked/) });
    expect(remaining()).toEqual([1, 3, 4, 5, isos[1]]);

    delete dc.guests[0].lock;
    expect(await cleanup(true)).toMatchObject({ code: 0, files: ['report.md', 'run.log'] });
    expect(remaining()).toEqual([3, 4, 5, isos[1]]);
    expect((await cleanup(true)).out).toContain('No run from this folder is unfinished');
  });

  test('a tag alone is enough, with a password too, and an offline host is no success', async () => {
    const more = { PROXMOX_VE_API_TOKEN: '', PROXMOX_VE_USERNAME: 'talos@pve', PROXMOX_VE_PASSWORD: PASSWORD };
    const cleanup = () => onHost(['--cleanup', 'live-0123abcd', '--yes'], { more });
    addVm(1, 'live-0123abcd-cp-1', 'live-0123abcd');

    dc.hosts.pve1.offline = true;
    expect(await cleanup()).toMatchObject({ code: 2, err: expect.stringContaining('No route to host') });

    dc.hosts.pve1.offline = false;
    expect(await cleanup()).toMatchObject({ code: 0 });
    expect(remaining()).toEqual([]);
  });
});

test('real Kubernetes takes the probe, judges the token, and an outage is seen', async () => {
  const server = await startApiServer();
  try {
    const { caCertificate, clientCertificate, clientKey } = server.credentials;
    const cluster = {
      server: `https://${LOOPBACK}:${server.door.port}`,
      'certificate-authority-data': btoa(caCertificate),
    };
    const user = { 'client-certificate-data': btoa(clientCertificate), 'client-key-data': btoa(clientKey) };
    const real = realTarget({});
    const workload = new Workload(real.live, JSON.stringify({ clusters: [{ cluster }], users: [{ user }] }));
    while (!(await server.get('/api/v1/namespaces/default'))) await pause(100);

    await workload.install();
    await workload.install();
    expect(await workload.acceptsToken(LOOPBACK)).toBe(true);

    const status = { conditions: [{ type: 'Ready', status: 'True' }], nodeInfo: { kubeletVersion: 'v1.34.0' } };
    for (const [name, unschedulable] of Object.entries({ ash: false, elm: true })) {
      await server.call('POST', '/api/v1/nodes', { metadata: { name }, spec: { unschedulable }, status });
    }
    expect(await nodeObjects(workload)).toEqual([
      { name: 'ash', isReady: true, kubeletVersion: 'v1.34.0' },
      { name: 'elm', isReady: false, kubeletVersion: 'v1.34.0' },
    ]);

    // The door stands for etcd's port too.
    const live = { ...real.live, answers: (host) => real.live.answers(host, server.door.port) };
    let ticks = 0;
    const everySecond = (tick) => real.everySecond(() => (tick(), ticks++));
    const stop = watch({ ...real, live, everySecond }, workload, [LOOPBACK]);
    while (!(await workload.read('probe'))) await pause(20);
    server.door.shut();
    for (const until = ticks + 3; ticks < until;) await pause(20);
    await server.door.open();
    const { longestOutage, ...down } = await stop();
    expect(longestOutage).toBeGreaterThanOrEqual(2);
    expect(down).toEqual({ maxControlPlanesDown: 1, maxApiServersDown: 1 });

    // The API server remembers a good token for ten seconds, so this takes a new one.
    await workload.install();
    await server.call('DELETE', '/api/v1/namespaces/default/serviceaccounts/live-run');
    for (let tries = 0; tries < 100 && (await workload.acceptsToken(LOOPBACK)); tries++) await pause(200);
    expect(await workload.acceptsToken(LOOPBACK)).toBe(false);
  } finally {
    await server.stop();
  }
});
