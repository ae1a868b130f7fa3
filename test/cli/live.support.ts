// Runs the command in this process, with the simulated world in place of the network. It needs no Jest.
import { CommandContext, CommandError } from '../../src/cli/context';
import { Live } from '../../src/cli/live';
import { run } from '../../src/cli/program';
import { Lab } from '../simulator';
import { answerKubernetes } from '../simulator/world/kubernetes-api';
import { GUEST_FACTS } from '../simulator/world/guest-facts';
import { apiProblem } from '../simulator/world/kubernetes';
import { createWorld } from '../simulator/world/setup';
import { hostnameOf, Node, Service } from '../simulator/world/state';
import { World } from '../simulator/world/world';

/** What talosctl prints, by the words of its command. An error is its standard error. */
const TALOSCTL: Record<string, (world: World, node: Node, args: string[]) => string | Promise<string>> = {
  ...GUEST_FACTS,
  'get hostname': (_, node) => JSON.stringify({ spec: { hostname: hostnameOf(node).split('.')[0] } }),
  // Talos's health check of etcd reads a key, which takes a quorum.
  'get services etcd': (world, { up }) => JSON.stringify({ spec: { healthy: Boolean(up.etcd) && world.hasQuorum() } }),
  'etcd members'(world, node) {
    if (!node.up.etcd || !world.hasQuorum()) throw new Error('error getting members: context deadline exceeded');
    const rows = world.state.members.map(({ id, hostname, addresses: [address] }) => {
      const urls = [2380, 2379].map((port) => `https://${address}:${port}`);
      return [node.addresses[0], id.toString(16).padStart(16, '0'), hostname, ...urls, false].join('   ');
    });
    return ['NODE   ID   HOSTNAME   PEER URLS   CLIENT URLS   LEARNER', ...rows, ''].join('\n');
  },
};

const PORTS: Record<number, Service> = { 2379: 'etcd', 6443: 'apiServer' };

export const liveIn = (world: World): Live => ({
  answers: async (host, port) => Boolean(world.at(host)?.up[PORTS[port] ?? 'api']),

  async talosctl(talosconfig, args) {
    const [, answer] = Object.entries(TALOSCTL).find(([words]) => args.join(' ').startsWith(words)) ?? [];
    if (!answer) throw new Error(`the simulator does not know talosctl ${args.join(' ')}`);
    const node = world.at(args[args.indexOf('--nodes') + 1] ?? '');
    try {
      if (!node?.up.api) throw new Error('rpc error: code = Unavailable desc = connection error');
      if (!node.config || !talosconfig.includes(node.config.talosCa)) throw new Error('x509: unknown authority');
      return { ok: true, stdout: await answer(world, node, args), stderr: '' };
    } catch (error) {
      return { ok: false, stdout: '', stderr: (error as Error).message };
    }
  },

  async kubernetes({ server, ca }, request) {
    const problem = apiProblem(world, server, ca);
    if (problem) throw new CommandError(`the Kubernetes API does not answer: ${problem}`);
    return answerKubernetes(world, request, server);
  },
});

export async function runCommand(args: string[], given: Pick<CommandContext, 'cwd'> & Partial<CommandContext>) {
  let [out, err] = ['', ''];
  const code = await run(args, {
    env: {},
    isTerminal: false,
    live: given.live ?? liveIn(createWorld({})),
    ...given,
    out: (text) => ((out += text), given.out?.(text)),
    err: (text) => ((err += text), given.err?.(text)),
  });
  return { code, out, err };
}

/** Runs the command on the lab's stack. The result also has the lab's figures for that time. */
export async function commandIn(lab: Lab, args: string[], given: Partial<CommandContext> = {}) {
  const context = { cwd: lab.directory, live: liveIn(lab.world), ...given, env: { ...lab.env, ...given.env } };
  const { result, ...figures } = await lab.during(() => runCommand(args, context));
  return { ...figures, ...result };
}
