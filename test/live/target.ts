// All in which a real host and the simulator differ.
import { once } from 'node:events';
import { connect } from 'node:net';
import { CommandError, Env } from '../../src/cli/context';
import { isInstalled } from '../../src/cli/system/execute';
import { overNetwork } from '../../src/cli/clients/network';
import { Live } from '../../src/cli/live';

export interface Target {
  /** For the `talos-proxmox` command. It names the Proxmox API. */
  readonly env: Env;
  readonly live: Live;
  /** Throws a `CommandError` if a program is missing. */
  requireTools(): void;
  /** Whether some machine has this address. */
  isTaken(address: string): Promise<boolean>;
  /** Time passes only for work that runs in here. */
  during<T>(work: () => Promise<T>): Promise<T>;
  /** Seconds. */
  now(): number;
  /** Calls `tick` until the result is called. */
  everySecond(tick: () => void): () => void;
  close(): Promise<unknown>;
}

/** SSH, web servers, Windows shares, Kubernetes, Proxmox and Talos. */
const PORTS = [22, 80, 443, 445, 6443, 8006, 50000];
const PATIENCE_MS = 3000;

/** A machine that refuses the connection is there, too. */
export async function reacts(host: string, port: number): Promise<boolean> {
  const socket = connect({ host, port });
  try {
    await once(socket, 'connect', { signal: AbortSignal.timeout(PATIENCE_MS) });
    return true;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ECONNREFUSED';
  } finally {
    socket.destroy();
  }
}

/** With these, the run could meet the state or the stack of another project. */
const REDIRECTS = /^(TF_(DATA_DIR|WORKSPACE|CLI_ARGS.*)|CDKTF_.*)$/;

export function realTarget(given: Env): Target {
  const env = Object.fromEntries(Object.entries(given).filter(([name]) => !REDIRECTS.test(name)));
  return {
    env,
    live: overNetwork(env),
    requireTools() {
      if (!isInstalled('talosctl', env)) throw new CommandError('the run needs talosctl 1.12 or later on PATH');
    },
    isTaken: async (address) => (await Promise.all(PORTS.map((port) => reacts(address, port)))).includes(true),
    during: (work) => work(),
    now: () => performance.now() / 1000,
    everySecond(tick) {
      const timer = setInterval(tick, 1000);
      return () => clearInterval(timer);
    },
    close: async () => {},
  };
}
