// Moves the clock while Terraform runs, but only when Terraform can do nothing more until some call returns.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { setImmediate as turn, setTimeout as pause } from 'node:timers/promises';
import { Clock } from '../world/clock';

const [HAS_STATUS, HAS_CHILDREN] = ['status', 'children'].map((file) =>
  existsSync(`/proc/self/task/${process.pid}/${file}`),
);
/** Without /proc, this much silence counts as idle. */
const GUESS_MS = 250;
const LONGEST_PAUSE_MS = 8;

export interface Watched {
  pids: number[];
  /** Also watch the processes that they start. */
  deep: boolean;
}

/** All that this process has started. */
export const ownChildren: Watched = {
  deep: true,
  get pids() {
    const children = readFileSync(`/proc/self/task/${process.pid}/children`, 'utf8');
    return (children.match(/\d+/g) ?? []).map(Number);
  },
};

/** How often each thread has been switched out, or undefined if one of them runs or could run. */
function sample({ pids, deep }: Watched): string | undefined {
  const queue = [...pids];
  let switches = '';
  try {
    for (const pid of queue) {
      for (const thread of readdirSync(`/proc/${pid}/task`)) {
        const status = readFileSync(`/proc/${pid}/task/${thread}/status`, 'utf8');
        if (!/\nState:\s+[SZ]/.test(status)) return undefined;
        switches += thread + status.slice(status.indexOf('\nvoluntary_ctxt_switches'));
        if (deep)
          queue.push(...(readFileSync(`/proc/${pid}/task/${thread}/children`, 'utf8').match(/\d+/g) ?? []).map(Number));
      }
    }
  } catch {
    // A thread or process has just ended.
    return undefined;
  }
  return switches;
}

/**
 * Two equal samples prove that all threads slept through the time between them, however loaded the machine is: a
 * thread that waits for a core counts as running. In that time this process reads whatever they had sent.
 */
async function isIdle(watched: Watched): Promise<boolean> {
  if (!(watched.deep ? HAS_CHILDREN : HAS_STATUS)) return pause(GUESS_MS, true);
  const before = sample(watched);
  if (!before) return false;
  for (let round = 0; round < 3; round++) await turn();
  return sample(watched) === before;
}

/** Resolves with false if nothing has happened for `patienceMs` of real time, and with true once the process ends. */
export async function drive(clock: Clock, watched: Watched, isRunning: () => boolean, patienceMs: () => number) {
  let wait = 1;
  let last = { progress: '', at: Date.now() };
  while (isRunning()) {
    await pause(wait);
    const progress = `${clock.activity} ${clock.now}`;
    const silence = Date.now() - last.at;
    // Terraform may compute for long between two calls, above all on a loaded machine.
    const computes = () => silence > patienceMs() / 2 && clock.open.length === 0 && !sample(watched);
    if (progress !== last.progress || computes()) last = { progress, at: Date.now() };
    else if (silence > patienceMs()) return false;
    const seen = clock.activity;
    const isQuiet = () => clock.isAwaited && clock.activity === seen;
    wait = Math.min(wait + 1, LONGEST_PAUSE_MS);
    if (!isQuiet() || !(await isIdle(watched))) continue;
    while (isQuiet() && (await clock.tick())) wait = 1;
  }
  return true;
}
