// Runs the command in this process, with the simulated world in place of the network. It needs no Jest.
import { CommandContext, CommandError } from '../../src/cli/context';
import { Live } from '../../src/cli/live';
import { run } from '../../src/cli/program';
import { Lab } from '../simulator';
import { Failure } from '../simulator/plugin/values';
import { runTalosctl } from '../simulator/talosctl/online';
import { answerKubernetes } from '../simulator/world/kubernetes-api';
import { apiProblem } from '../simulator/world/kubernetes';
import { answerProxmox } from '../simulator/world/proxmox-api';
import { createWorld } from '../simulator/world/setup';
import { Service } from '../simulator/world/state';
import { World } from '../simulator/world/world';

const PORTS: Record<number, Service> = { 2379: 'etcd', 6443: 'apiServer' };

export const liveIn = (world: World): Live => ({
  answers: async (host, port) => Boolean(world.at(host)?.up[PORTS[port] ?? 'api']),

  now: () => world.clock.now,

  pause: (seconds) => world.clock.serve(world.clock.sleep(seconds), 'a pause of the command'),

  async proxmox(_, request) {
    try {
      return answerProxmox(world, request);
    } catch (error) {
      throw error instanceof Failure ? new CommandError(`Proxmox answered 500: ${error.message}`) : error;
    }
  },

  talosctl: (talosconfig, args) => runTalosctl(world, talosconfig, args),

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
