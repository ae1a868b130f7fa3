// The built command as a process, with its own network layer and the real talosctl, against the world on loopback.
import { execFile } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, isAbsolute, join } from 'node:path';
import { bin } from '../../package.json';
import { Network } from '../../src';
import { claimSubnet, serveWorld } from '../simulator/loopback/serve';
import { runTalosctl } from '../simulator/talosctl/online';
import { talosctl } from '../simulator/talosctl/run';
import { toolPath } from '../simulator/tools';
import { inject } from '../simulator/world/faults';
import { createWorld } from '../simulator/world/setup';
import { CONTROL_PLANES, edited, fresh, STATIC } from '../support/day2';
import { scratch } from './command.support';

const COMMAND = join(__dirname, '../..', bin['talos-proxmox']);

const [FIRST, ...OTHERS] = CONTROL_PLANES;
const NO_QUORUM = { stop: OTHERS };

/** What the command asks on other occasions: the last byte of the node's address, the call, and the faults. */
const FURTHER_CALLS = [
  [11, 'service etcd', { stop: [FIRST], start: [FIRST], unsyncedClock: [FIRST] }],
  [11, 'service etcd', NO_QUORUM],
  [11, 'etcd members', NO_QUORUM],
  [11, 'etcd status', NO_QUORUM],
  [11, 'get machinestatus --output json', NO_QUORUM],
  [11, 'get services etcd --output json', { crashEtcd: [FIRST] }],
  [11, 'get extensions --output json'],
  [11, 'version --json'],
  [11, 'etcd remove-member 0000000000ffffff'],
  [11, 'etcd leave'],
  [11, 'copy /var/lib/etcd/member/snap/db FOLDER'],
  [11, 'kubeconfig -'],
  [21, 'service etcd'],
  [21, 'service kubelet restart'],
  [21, 'reboot --wait=false'],
  [21, 'shutdown --force --wait=false'],
];

/** A folder with a `talosctl` that keeps the arguments and the talosconfig of each call, and then runs the real one. */
function recorder() {
  const [folder, log] = [scratch(), scratch()];
  const script = [
    '#!/bin/sh',
    `call=$(mktemp -d '${log}/XXXXXX')`,
    `printf '%s\\n' "$@" > "$call/args"`,
    'cat "$TALOSCONFIG" > "$call/talosconfig"',
    `exec '${toolPath('talosctl')}' "$@"`,
  ];
  writeFileSync(join(folder, 'talosctl'), script.join('\n'), { mode: 0o755 });
  const read = (call, name) => readFileSync(join(log, call, name), 'utf8');
  const calls = () =>
    readdirSync(log).map((call) => ({ args: read(call, 'args').trim().split('\n'), login: read(call, 'talosconfig') }));
  return { folder, calls };
}

/** How long ago something happened depends on the machine's load, and Go varies the spaces of its compact JSON. */
const steady = (text) => text.replace(/\(\d+s ago\)/g, '(0s ago)').replace(/(?<=^\{"metadata.*[:,]) /g, '');

/** Runs one call on two forks of the world: with the stand-in, and with the real talosctl. */
async function compare({ options, state }, { args, login }, faults = {}) {
  const [talosctlVersion] = /v1\.\S+/.exec((await talosctl(['version', '--client', '--short'])).stdout);
  const [own, served] = [0, 1].map(() => createWorld({ ...options, talosctlVersion }, state));
  for (const world of [own, served]) await (inject(world, faults), world.settle());
  for (const path of args.filter((arg) => isAbsolute(arg) && !/^\/(proc|var\/lib)\//.test(arg))) {
    mkdirSync(dirname(path), { recursive: true });
  }
  const TALOSCONFIG = join(scratch(), 'talosconfig');
  writeFileSync(TALOSCONFIG, login);

  const servers = await serveWorld(served);
  const time = setInterval(() => served.clock.tick(), 10);
  const real = await new Promise((resolve) =>
    execFile(
      toolPath('talosctl'),
      args,
      { env: { TALOSCONFIG, HOME: dirname(TALOSCONFIG) } },
      (error, stdout, stderr) => resolve({ ok: !error, stdout, stderr }),
    ),
  );
  clearInterval(time);
  await servers.close();
  const [standIn] = await Promise.all([runTalosctl(own, login, args), own.settle()]);

  const line = args.join(' ');
  expect({ line, ok: standIn.ok, stdout: standIn.stdout, stderr: real.stderr }).toEqual({
    line,
    ok: real.ok,
    stdout: steady(real.stdout),
    // talosctl wraps a node's error in words of its own, which differ by version.
    stderr: expect.stringContaining(standIn.stderr.trim()),
  });
}

test('it deploys, takes a snapshot and rebuilds a control plane, and talosctl prints what its stand-in does', async () => {
  const { prefix, release } = await claimSubnet();
  const cluster = await fresh(
    { ...STATIC, hosts: ['pve1', 'pve2', 'pve3'] },
    {
      network: Network.staticIp({ cidr: `${prefix}.0/24`, gateway: `${prefix}.1` }),
      controlPlane: { firstAddress: `${prefix}.11` },
      workers: { apps: { count: 1, firstAddress: `${prefix}.21` } },
    },
  );
  const { lab } = cluster;
  const { folder, calls } = recorder();
  const servers = await serveWorld(lab.world);
  const snapshot = join(scratch(), 'lab.snapshot');
  async function command(...args) {
    lab.load(cluster.config());
    const env = { ...servers.env, PATH: folder + delimiter + lab.env.PATH };
    const run = await lab.run(process.execPath, [COMMAND, ...args], { env });
    if (!run.ok) throw new Error(`${args.join(' ')} exited with ${run.code}:\n${run.stdout}${run.stderr}`);
    return run;
  }

  try {
    const healthy = { etcdMembers: CONTROL_PLANES, notReady: [], splitBrain: false };
    expect(await command('deploy', '--yes', '--skip-synth')).toMatchObject(healthy);
    await command('etcd', 'snapshot', snapshot);
    expect(JSON.parse(readFileSync(`${snapshot}.json`, 'utf8'))).toMatchObject({ talosVersion: 'v1.13.5' });
    cluster.props = edited(cluster.props, { controlPlane: { overrides: { 2: { rebuildRevision: '1' } } } });
    const rebuilt = await command('deploy', '--yes', '--skip-synth');
    expect(rebuilt).toMatchObject({ ...healthy, replaced: ['lab-cp-2'], quorumLost: false });
  } finally {
    await servers.close();
  }

  // One call of each kind will do, whatever its node and its file.
  const kindOf = ({ args }) => args.filter((arg) => !arg.includes(prefix) && !arg.includes(tmpdir())).join(' ');
  const made = new Map(calls().map((call) => [kindOf(call), call]));
  const toNodes = [...made.values()].filter(({ args }) => args.some((arg) => arg.includes(prefix)));
  expect(toNodes.map(kindOf).join('\n')).toMatch(/^etcd snapshot/m);
  for (const call of toNodes) await compare(lab.world, call);

  for (const [host, line, faults] of FURTHER_CALLS) {
    const node = `${prefix}.${host}`;
    const args = [...line.replace('FOLDER', scratch()).split(' '), '--endpoints', node, '--nodes', node];
    await compare(lab.world, { args, login: toNodes[0].login }, faults);
  }
  release();
});
