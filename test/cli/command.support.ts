import { runCommand } from './live.support';

export { scratch } from '../support/scratch';

/** Runs `talos-proxmox` with no environment but the one given. No node answers it. */
export const command = (args: string[], cwd: string, env = {}, isTerminal = false) =>
  runCommand(args, { cwd, env, isTerminal });
