// Runs the command in this process, with the simulated world in place of the network. It needs no Jest.
import { tmpdir } from 'node:os';
import { dirname } from 'node:path';
import { overNetwork } from '../../src/cli/clients/network';
import { ApiError } from '../../src/cli/clients/proxmox-api';
import { connectionOf } from '../../src/cli/clients/proxmox-login';
import { CommandContext, CommandError } from '../../src/cli/context';
import { Live, ProxmoxLogin } from '../../src/cli/live';
import { run } from '../../src/cli/program';
import { cached } from '../../src/util/data';
import { Lab } from '../simulator';
import { Failure } from '../simulator/plugin/values';
import { isExpiredLogin } from '../simulator/providers/talos-kubeconfig';
import { runTalosctl } from '../simulator/talosctl/online';
import { toolPath } from '../simulator/tools';
import { answerKubernetes } from '../simulator/world/kubernetes-api';
import { apiProblem } from '../simulator/world/kubernetes';
import { answerProxmox } from '../simulator/world/proxmox-api';
import { createWorld } from '../simulator/world/setup';
import { Service } from '../simulator/world/state';
import { World } from '../simulator/world/world';

const PORTS: Record<number, Service> = { 2379: 'etcd', 6443: 'apiServer' };

const networks = new WeakMap<object, Live>();

export const liveIn = (world: World): Live => ({
  answers: async (host, port) => Boolean(world.at(host)?.up[PORTS[port] ?? 'api']),

  now: () => world.clock.now,

  pause: (seconds) => world.clock.serve(world.clock.sleep(seconds), 'a pause of the command'),

  listen: overNetwork({}).listen,

  async proxmox(login, request) {
    // A test that serves a Proxmox API of its own names it as a user does.
    if (servesProxmox(login)) return cached(networks, login.env, () => overNetwork(login.env)).proxmox(login, request);
    try {
      return await world.clock.serve(Promise.resolve(answerProxmox(world, request)), `Proxmox: ${request.path}`);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      const { status = 500 } = error as { status?: number };
      throw new ApiError(status, `Proxmox answered ${status}: ${error.message}`);
    }
  },

  talosctl: (talosconfig, args, timeoutSeconds) =>
    // The check of a database reaches no node, so the real program makes it.
    args.some((arg) => /^127\.0\.0\.1:\d+$/.test(arg))
      ? world.clock.during(
          overNetwork({ PATH: dirname(toolPath('talosctl')), HOME: tmpdir() }).talosctl(
            talosconfig,
            args,
            timeoutSeconds,
          ),
        )
      : runTalosctl(world, talosconfig, args, timeoutSeconds),

  async kubernetes({ server, ca, cert }, request) {
    const problem = apiProblem(world, server, ca);
    if (problem) throw new CommandError(`the Kubernetes API does not answer: ${problem}`);
    return isExpiredLogin(world, cert) ? { status: 401, body: {} } : answerKubernetes(world, request, server);
  },
});

function servesProxmox({ config, provider, env }: ProxmoxLogin): boolean {
  try {
    return /^https:\/\/(127\.|localhost:)/.test(connectionOf(config, provider, env).origin);
  } catch {
    return false;
  }
}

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
