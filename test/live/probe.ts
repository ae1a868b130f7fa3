// Watches the cluster once a second while a step runs.
import { Target } from './target';
import { Workload } from './workload';

const ETCD_PORT = 2379;
/** A later answer counts as none. Otherwise a connection that is tried again would hide a short outage. */
const PATIENCE_MS = 2000;

export interface Availability {
  /** The most seconds in a row in which the VIP took no write. */
  readonly longestOutage: number;
  /** The most at once whose etcd took no connection. */
  readonly maxControlPlanesDown: number;
  /** The most at once whose `/readyz` failed. */
  readonly maxApiServersDown: number;
}

function inTime(answer: Promise<unknown>): Promise<boolean> {
  return new Promise((done) => {
    const timer = setTimeout(done, PATIENCE_MS, false);
    const finish = (isUp: boolean) => (clearTimeout(timer), done(isUp));
    answer.then(
      (value) => finish(value !== false),
      () => finish(false),
    );
  });
}

/** Call the result to stop. */
export function watch(target: Target, workload: Workload, controlPlanes: string[]): () => Promise<Availability> {
  const down = async (ask: (address: string) => Promise<unknown>) =>
    (await Promise.all(controlPlanes.map((address) => inTime(ask(address))))).filter((isUp) => !isUp).length;
  const sample = () =>
    Promise.all([
      inTime(workload.write('probe', String(target.now()))),
      down((address) => target.live.answers(address, ETCD_PORT)),
      down((address) => workload.ask({ path: '/readyz' }, address)),
    ]);
  const samples = [sample()];
  const stop = target.everySecond(() => samples.push(sample()));

  return async () => {
    stop();
    let [outage, longestOutage, maxControlPlanesDown, maxApiServersDown] = [0, 0, 0, 0];
    for (const [isWritten, etcd, apiServers] of await Promise.all(samples)) {
      outage = isWritten ? 0 : outage + 1;
      longestOutage = Math.max(longestOutage, outage);
      maxControlPlanesDown = Math.max(maxControlPlanesDown, etcd);
      maxApiServersDown = Math.max(maxApiServersDown, apiServers);
    }
    return { longestOutage, maxControlPlanesDown, maxApiServersDown };
  };
}
