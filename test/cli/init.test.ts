import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { transformSync } from '@swc/core';
import * as cdktf from 'cdktf';
import * as library from '../../src';
import { Datacenter } from '../proxmox-api/datacenter';
import { startProxmox, TOKEN_SECRET } from '../proxmox-api/server';
import { command, scratch } from './command.support';

const MANUAL = fs.readFileSync(join(__dirname, '../../docs/first-cluster.md'), 'utf8');
const read = (folder, file) => fs.readFileSync(join(folder, file), 'utf8');

let api;
let env;
beforeAll(async () => {
  api = await startProxmox();
  const token = `talos@pve!terraform=${TOKEN_SECRET}`;
  env = { PROXMOX_VE_ENDPOINT: api.endpoint, PROXMOX_VE_API_TOKEN: token, PROXMOX_VE_INSECURE: 'true' };
});
afterAll(() => api.close());

function prepare(...hosts) {
  api.datacenter = new Datacenter(hosts, '9.1.1');
  api.datacenter.access.pveum(/```sh\n(pveum[^`]*)```/.exec(MANUAL)[1]);
  return api.datacenter;
}

/** Runs main.ts in this process, and returns its warnings. */
function synth(folder) {
  const outdir = join(folder, 'cdktf.out');
  const App = function () {
    return new cdktf.App({ outdir });
  };
  const { code } = transformSync(read(folder, 'main.ts'), { module: { type: 'commonjs' } });
  new Function('require', 'exports', code)((name) => (name === 'cdktf' ? { ...cdktf, App } : library), {});
  return JSON.parse(read(outdir, 'manifest.json')).stacks.talos.annotations;
}

test('without Proxmox, the app synthesizes with no warning, and Git takes only the code and the lock file', async () => {
  const folder = scratch();

  expect(await command(['init'], folder)).toMatchObject({ code: 0, out: expect.stringMatching(/npm install .*tsx/) });

  expect(synth(folder)).toEqual([]);
  const lock = 'cdktf.out/stacks/talos/.terraform.lock.hcl';
  for (const file of [lock, 'terraform.talos.tfstate.backup', 'kubeconfig', 'secrets.yaml', 'controlplane.yaml'])
    fs.writeFileSync(join(folder, file), '');
  const listed = execFileSync('sh', ['-c', 'git init -q && git ls-files -o --exclude-standard'], { cwd: folder });
  expect(String(listed).trim().split('\n')).toEqual(['.gitignore', 'cdktf.json', lock, 'main.ts']);
});

test.each([[['pve1']], [['pve1', 'pve2']], [['pve1', 'pve2', 'pve10']]])(
  'on %j it chooses what each host has, and doctor agrees',
  async (names) => {
    const { hosts } = prepare('down', ...names);
    hosts.down.offline = true;
    const nas = { type: 'nfs', content: 'iso,images', availGiB: 9000, shared: true };
    for (const host of Object.values<typeof hosts>(hosts)) host.stores.nas = nas;
    hosts[names.at(-1)].bridges = { lan: { type: 'bridge' }, vmbr0: { type: 'bridge', inactive: true } };
    const folder = scratch();

    expect((await command(['init', '--name', 'lab', '--vip', '192.0.2.10'], folder, env)).code).toBe(0);

    expect(read(folder, 'main.ts')).toContain(`hosts: ['${names.join("', '")}'],`);
    expect(read(folder, 'main.ts')).toContain("datastore: 'local-lvm',");
    expect(read(folder, 'main.ts')).toContain(`{ datastore: 'nas'${names[1] ? ", downloadHost: 'pve1'" : ''} }`);
    expect(synth(folder)).toEqual([]);
    expect(await command(['doctor'], folder, env)).toMatchObject({ code: 0 });
  },
);

test('it passes over iSCSI storage, although the hosts share no other', async () => {
  const { pve1, pve2 } = prepare('pve1', 'pve2').hosts;
  pve1.stores.san = { type: 'iscsi', content: 'images', availGiB: 0, shared: true };
  pve2.stores = { local: pve2.stores.local, tank: pve2.stores['local-lvm'], san: pve1.stores.san };
  const folder = scratch();

  await command(['init'], folder, env);

  expect(read(folder, 'main.ts')).toMatch(/datastore: 'local-lvm',[^]*'pve2': {.*datastore: 'tank' }/);
});

test('the guide shows the app that it writes, and what it prints', async () => {
  prepare('pve1', 'pve2', 'pve3');
  const folder = scratch();

  const { out } = await command(['init', '--name', 'home', '--vip', '10.0.0.10'], folder, env);

  expect(MANUAL).toContain(`\`\`\`ts\n${read(folder, 'main.ts')}\`\`\``);
  expect(MANUAL).toContain(out.slice(0, out.indexOf('Next:')));
});

test('it overwrites nothing, and a second run changes nothing', async () => {
  const folder = scratch();
  for (const file of ['main.ts', '.gitignore']) fs.writeFileSync(join(folder, file), 'mine');
  const all = () => fs.readdirSync(folder).map((file) => read(folder, file));

  expect((await command(['init'], folder)).out).toContain('Kept main.ts, which exists\nWrote cdktf.json\nAdded to');
  const first = all();
  await command(['init'], folder);

  expect(first).toEqual([expect.stringMatching(/^mine\n[^]*tfstate/), expect.stringContaining('tsx main.ts'), 'mine']);
  expect(all()).toEqual(first);
});

test.each([
  [['--name', "it's"], {}, 'is no name'],
  [['--vip', '192.0.2.0/24'], {}, 'is no IPv4 address'],
  [['--name', 'taken'], {}, 'choose another with --name'],
  [[], { PROXMOX_VE_API_TOKEN: 'talos@pve!terraform=0' }, 'refused the credentials'],
  [[], {}, 'sees no online host with a bridge'],
])('init %j with %j writes nothing', async (args, more, message) => {
  const datacenter = prepare('pve');
  datacenter.guests.push({ vmid: 100, node: 'pve', name: 'a', tags: 'a;cluster-taken' });
  datacenter.hosts.pve.bridges = {};
  const folder = scratch();

  const result = await command(['init', ...args], folder, { ...env, ...more });

  expect(result).toMatchObject({ code: 2, err: expect.stringContaining(message) });
  expect(fs.readdirSync(folder)).toEqual([]);
});
