// The one place where the command takes a node down. ./drain.ts does the work, and ./hold.ts makes an apply ask first.
import { Context } from '../context';
import { Cluster } from '../observe/project';
import { Drainer } from './drain';

export interface TakeDownOptions {
  readonly ignoreBudgets?: boolean;
  /** Ends every wait, with its reason as the error. */
  readonly signal?: AbortSignal;
}

/** Make one for each cluster and run. */
export function drainerOf(context: Context, cluster: Cluster, options: TakeDownOptions = {}): Drainer {
  const { live, screen, out } = context;
  const { wanted, kubernetes } = cluster;
  const pause = async (seconds: number) => {
    await live.pause(seconds);
    options.signal?.throwIfAborted();
  };
  return new Drainer({
    kubernetes,
    clock: { now: () => live.now(), pause },
    timeoutMinutes: wanted.drainTimeoutMinutes,
    healthTimeoutMinutes: wanted.healthTimeoutMinutes,
    checks: wanted.extraHealthChecks,
    ignoreBudgets: options.ignoreBudgets ?? false,
    onWait(node, what) {
      if (!what) return;
      screen?.clear();
      out(`       ${node}: waiting: ${what}\n`);
    },
  });
}

/** Does `work`, such as a reboot, while the Node is out of service, and waits until it is back. */
export async function takeDown(
  drainer: Drainer,
  node: string,
  work: () => Promise<void>,
  evicts = true,
): Promise<void> {
  await drainer.takeOut(node, { evicts });
  try {
    await work();
  } catch (error) {
    await drainer.undo(node);
    throw error;
  }
  await drainer.bringBack(node);
}
