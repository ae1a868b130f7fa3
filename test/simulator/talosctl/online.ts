// The stand-in for the subcommands of talosctl that call a node, after the source of Talos 1.12 to 1.14.
import { readFileSync, writeFileSync } from 'node:fs';
import { parse } from 'yaml';
import { Failure } from '../plugin/values';
import { freshKubeconfig } from '../providers/talos-kubeconfig';
import { etcdStatus } from '../world/etcd-service';
import { Node } from '../world/state';
import { connect, Target } from '../world/talos-api';
import { World } from '../world/world';
import { Call, clientVersion, Command, isOn, parseCommandLine, requireControlPlane, RpcFailure, table } from './call';
import { ETCD_COMMANDS } from './etcd';
import { GUEST_FILES } from './guest-files';
import { LIFECYCLE_COMMANDS } from './lifecycle';
import { get, hasEtcdService } from './resources';
import { talosctl } from './run';

export interface TalosctlResult {
  ok: boolean;
  stdout: string;
  stderr: string;
  /** The caller's time limit ended it. */
  timedOut?: boolean;
}

interface Login {
  ca: string;
  crt: string;
  endpoints?: string[];
  nodes?: string[];
}

/** The simulated second at which `gen config` last made each certificate. Any other is the one in the state. */
const issued = new WeakMap<World, Map<string, number>>();

export const versionOf = (tag = '') => ({ tag, sha: '0a1b2c3d', goVersion: 'go1.26.0', os: 'linux', arch: 'amd64' });

function longVersion(version?: string): string {
  const { tag, sha, goVersion, os, arch } = versionOf(version);
  return `\tTag:         ${tag}\n\tSHA:         ${sha}\n\tBuilt:       \n\tGo version:  ${goVersion}\n\tOS/Arch:     ${os}/${arch}\n`;
}

const clientLines = (world: World, flags: Call['flags']) =>
  `Client:\n${isOn(flags.short) ? `Talos ${clientVersion(world)}\n` : longVersion(clientVersion(world))}`;

const COMMANDS: Record<string, Command> = {
  ...ETCD_COMMANDS,
  ...LIFECYCLE_COMMANDS,
  get,

  version({ world, node: { running }, target, flags }) {
    const reply = {
      metadata: { hostname: target.node },
      version: versionOf(running?.version),
      features: { rbac: true },
    };
    if (isOn(flags.json)) return `${JSON.stringify(reply)}\n`;
    const server = `\tNODE:        ${target.node}\n${longVersion(running?.version)}\tEnabled:     RBAC\n`;
    return `${clientLines(world, flags)}Server:\n${server}`;
  },

  read({ node, words: [path = ''] }) {
    if (!GUEST_FILES[path]) throw new Error(`the simulator does not know the file ${path}`);
    return GUEST_FILES[path](node);
  },

  // Talos lists every event, the newest first. This lists only that one.
  'service etcd'({ world, node, target }) {
    if (!hasEtcdService(node)) throw new Failure('service "etcd" is not registered on any nodes');
    const { state, event, healthy, healthMessage } = etcdStatus(world, node);
    return table([
      ['NODE', target.node],
      ['ID', 'etcd'],
      ['STATE', state],
      ['HEALTH', healthy === undefined ? '?' : healthy ? 'OK' : 'Fail'],
      ...(healthMessage ? [['LAST HEALTH MESSAGE', healthMessage]] : []),
      ['EVENTS', `[${state}]: ${event} (0s ago)`],
    ]);
  },

  kubeconfig({ world, node, words: [path = 'kubeconfig'] }) {
    requireControlPlane(node, 'kubeconfig');
    const text = node.config ? freshKubeconfig(world, node.config) : '';
    return path === '-' ? text : writeFileSync(path, text, { mode: 0o600 });
  },
};

/** The commands that warn of a node that is older than talosctl. */
const WARN_OF_AGE = ['get', 'reboot', 'shutdown', 'reset', 'upgrade-k8s'];

function loginOf(talosconfig: string): Login | undefined {
  const file = parse(talosconfig) as { context?: string; contexts?: Record<string, Login> } | null;
  return file?.contexts?.[file.context ?? ''];
}

/** `gen` calls no node, so the real program answers. */
async function generate(world: World, args: string[]): Promise<string> {
  const path = /--(?:with-secrets|from-controlplane-config)[=\0]([^\0]*)/.exec(args.join('\0'))?.[1];
  const named = args.map((arg) => (path ? arg.replace(path, 'secrets') : arg));
  const { stdout, error } = await talosctl(named, path ? { secrets: readFileSync(path, 'utf8') } : {}, 'afresh');
  if (error) throw new Failure(error);
  const login = stdout.startsWith('context:') && loginOf(stdout);
  if (login) issued.set(world, new Map(issued.get(world)).set(login.crt, world.clock.now));
  return stdout;
}

/** The node that answers. A node in maintenance mode has a certificate of its own, and takes only `--insecure`. */
function reachNode(world: World, target: Target, insecure: boolean): Node {
  const found = connect(world, target);
  const unavailable = (text: string) => new RpcFailure('Unavailable', `connection error: desc = "${text}"`);
  if (typeof found !== 'string' && insecure === !found.config) return found;
  if (typeof found !== 'string' || found.includes('unknown authority')) {
    if (insecure) throw unavailable('error reading server preface: remote error: tls: certificate required');
    const why = 'tls: failed to verify certificate: x509: certificate signed by unknown authority';
    throw unavailable(`transport: authentication handshake failed: ${why}`);
  }
  // Go sends this one alert for a certificate that is too old and for one that is too new.
  if (found.includes('expired'))
    throw unavailable('error reading server preface: remote error: tls: expired certificate');
  if (found.includes('passes no calls')) throw new RpcFailure('PermissionDenied', 'no request forwarding');
  throw unavailable(`transport: Error while dialing: dial tcp ${target.node}:50000: connect: no route to host`);
}

function call(world: World, talosconfig: string, args: string[], note: Call['note']) {
  const { words, flags } = parseCommandLine(world, args);
  if (words[0] === 'version' && isOn(flags.client)) return clientLines(world, flags);
  const name = Object.keys(COMMANDS).find((each) => `${words.join(' ')} `.startsWith(`${each} `)) ?? '';
  const command = COMMANDS[name];
  if (!command) throw new Error(`the simulator does not know talosctl ${args.join(' ')}`);

  const insecure = isOn(flags.insecure);
  const login = insecure ? undefined : loginOf(talosconfig);
  const [address, ...more] = flags.nodes?.split(',') ?? login?.nodes ?? [];
  if (!address || more.length) throw new Error(`the simulator's talosctl asks exactly one node: ${args.join(' ')}`);
  const issuedAt = issued.get(world)?.get(login?.crt ?? '');
  const target = {
    node: address,
    endpoints: insecure ? [address] : (flags.endpoints?.split(',') ?? login?.endpoints ?? []),
    ca: login?.ca ?? 'none',
    validFrom: issuedAt === undefined ? undefined : issuedAt + (world.state.faults.clockLag ?? 0),
  };
  const node = reachNode(world, target, insecure);
  const version = node.running?.version ?? '';
  if (WARN_OF_AGE.includes(name) && version.localeCompare(clientVersion(world), 'en', { numeric: true }) < 0) {
    note(
      `WARNING: ${address}: server version ${version.slice(1)} is older than client version ${clientVersion(world).slice(1)}`,
    );
  }
  return command({ world, node, target, words: words.slice(name.split(' ').length), flags, note });
}

/** A call that waits does so in simulated time, which must be moving: under `lab.during`, or `world.settle`. */
export async function runTalosctl(
  world: World,
  talosconfig: string,
  args: string[],
  timeoutSeconds = 3600,
): Promise<TalosctlResult> {
  const { clock } = world;
  const limit = `talosctl was stopped after ${timeoutSeconds} seconds`;
  let stderr = '';
  try {
    if (args[0] === 'gen') return { ok: true, stdout: await clock.during(generate(world, args)), stderr };
    const answer = call(world, talosconfig, args, (text) => (stderr += `${text}\n`));
    const stdout =
      answer instanceof Promise
        ? await clock.serve(clock.within(timeoutSeconds, limit, answer), `talosctl ${args[0]}`)
        : answer;
    return { ok: true, stdout: stdout ?? '', stderr };
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    if (error.message === limit) return { ok: false, stdout: '', stderr, timedOut: true };
    return { ok: false, stdout: '', stderr: `${stderr}${error.message}\n` };
  }
}
