// The stand-in for the subcommands of talosctl that call a node, after the source of Talos 1.13.9.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Failure } from '../plugin/values';
import { bootstrap } from '../world/etcd';
import { contentsOf, database, snapshotOf } from '../world/etcd-snapshot';
import { GUEST_FACTS } from '../world/guest-facts';
import { hostnameOf, isControlPlane, Node } from '../world/state';
import { World } from '../world/world';
import { talosctl } from './run';

const valueOf = (args: string[], flag: string) => (args.includes(flag) ? args[args.indexOf(flag) + 1] : undefined);
const resources = (...specs: unknown[]) => specs.map((spec) => `${JSON.stringify({ spec }, null, 4)}\n`).join('');

/** Talos's health check of etcd reads a key, which takes a quorum. */
const isHealthy = (world: World, { up }: Node) => Boolean(up.etcd) && world.hasQuorum();

function requireControlPlane(node: Node, what: string): void {
  if (!isControlPlane(node)) throw new Failure(`${what} is only available on control plane nodes`);
}

/** What talosctl prints, by the words of its command. A `Failure` is its standard error. */
const COMMANDS: Record<string, (world: World, node: Node, args: string[]) => string> = {
  ...GUEST_FACTS,
  'get hostname': (_, node) => resources({ hostname: hostnameOf(node).split('.')[0] }),
  'get machineconfig v1alpha1': (_, { config }) => resources(config?.text),
  'get services etcd': (world, node) => resources({ healthy: isHealthy(world, node) }),
  'get extensionstatuses.runtime.talos.dev'({ state }, { running }) {
    const id = running?.schematic;
    const others = (state.schematics[id ?? ''] ?? []).map((name) => ({ name, version: '1' }));
    return resources(
      ...[...others, ...(id ? [{ name: 'schematic', version: id }] : [])].map((metadata) => ({ metadata })),
    );
  },

  'service etcd'(world, node) {
    if (!isControlPlane(node) || !node.up.cri) throw new Failure('service "etcd" is not registered on any nodes');
    // Without data it stays in its preparation, until it is bootstrapped or has found a cluster to join.
    const [state, health] = node.memberId ? ['Running', isHealthy(world, node) ? 'OK' : 'Fail'] : ['Preparing', '?'];
    return `NODE     ${node.addresses[0]}\nID       etcd\nSTATE    ${state}\nHEALTH   ${health}\n`;
  },

  'etcd members'(world, node) {
    if (!isHealthy(world, node)) throw new Failure('error getting members: context deadline exceeded');
    const rows = world.state.members.map(({ id, hostname, addresses: [address] }) => {
      const urls = [2380, 2379].map((port) => `https://${address}:${port}`);
      return [node.addresses[0], id.toString(16).padStart(16, '0'), hostname, ...urls, false].join('   ');
    });
    return ['NODE   ID   HOSTNAME   PEER URLS   CLIENT URLS   LEARNER', ...rows, ''].join('\n');
  },

  // The member streams its own database, with or without a quorum.
  'etcd snapshot'(world, node, [, , path = '']) {
    requireControlPlane(node, 'etcd snapshot');
    if (!node.up.etcd) throw new Failure('failed to create etcd client: context deadline exceeded');
    const snapshot = snapshotOf(database(world, node));
    writeFileSync(path, snapshot, { mode: 0o600 });
    return `etcd snapshot saved to "${path}" (${snapshot.length} bytes)\n`;
  },

  'copy /var/lib/etcd/member/snap/db'(world, node, [, from, folder = '']) {
    if (!node.memberId) throw new Failure(`lstat ${from}: no such file or directory`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'db'), database(world, node));
    return '';
  },

  bootstrap(world, node, args) {
    const path = valueOf(args, '--recover-from');
    if (!node.up.cri) throw new Failure('FailedPrecondition desc = etcd service is not ready for recovery yet');
    requireControlPlane(node, 'bootstrap');
    const contents = path ? contentsOf(readFileSync(path), args.includes('--recover-skip-hash-check')) : undefined;
    if (!bootstrap(world, node, contents)) {
      throw new Failure(
        'error executing bootstrap: rpc error: code = AlreadyExists desc = etcd data directory is not empty',
      );
    }
    return path ? `recovering from snapshot "${path}"\n` : '';
  },
};

/** `gen` calls no node, so the real program answers. */
async function generate(args: string[]): Promise<string> {
  const path = valueOf(args, '--with-secrets') ?? '';
  const named = args.map((arg) => (arg === path ? 'secrets' : arg));
  const { stdout, error } = await talosctl(named, { secrets: readFileSync(path, 'utf8') });
  if (error) throw new Failure(error);
  return stdout;
}

function call(world: World, talosconfig: string, args: string[]): string {
  const [, answer] = Object.entries(COMMANDS).find(([words]) => args.join(' ').startsWith(words)) ?? [];
  if (!answer) throw new Error(`the simulator does not know talosctl ${args.join(' ')}`);
  const node = world.at(valueOf(args, '--nodes') ?? '');
  if (!node?.up.api) throw new Failure('rpc error: code = Unavailable desc = connection error');
  if (!node.config || !talosconfig.includes(node.config.talosCa)) {
    throw new Failure('tls: failed to verify certificate: x509: certificate signed by unknown authority');
  }
  return answer(world, node, args);
}

export async function runTalosctl(world: World, talosconfig: string, args: string[]) {
  try {
    return { ok: true, stdout: args[0] === 'gen' ? await generate(args) : call(world, talosconfig, args), stderr: '' };
  } catch (error) {
    if (error instanceof Failure) return { ok: false, stdout: '', stderr: error.message };
    throw error;
  }
}
