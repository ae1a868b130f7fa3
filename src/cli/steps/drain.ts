// Takes a node out of service without harm to the data or the pods on it, and puts it back. Nodes go by the names of
// their Kubernetes Nodes.
import { CORDONED } from '../../contract/marks';
import { ExtraHealthCheck } from '../../model/health-check';
import { Kubernetes } from '../clients/kubernetes';
import { Longhorn } from '../clients/longhorn';
import { CommandError, reading, Refused } from '../context';
import { Clock } from '../live';
import { Pod, podsToEvict } from '../observe/pods';
import { readStorage } from '../observe/storage';
import { claimsToMove, Deletion, holdsReplicas, Loss, lostNow, waitsFor } from '../route/storage';
import { dig, textOf } from '../system/json';
import { endEvacuation, isEvacuated, startEvacuation } from './evacuate';

const POLL_SECONDS = 5;
/** With `--ignore-budgets`, a budget still gets as long as Talos gives it. Most only ask for one pod at a time. */
const GRACE_MINUTES = 5;
/** A Node stays Ready for a while after its reboot has begun. One that is Ready for this long has not rebooted. */
const REBOOT_SECONDS = 120;
const REASONS_SHOWN = 5;

export interface DrainOptions {
  readonly kubernetes: Kubernetes;
  readonly clock: Clock;
  /** `drainTimeoutMinutes`. It holds for each wait by itself. */
  readonly timeoutMinutes: number;
  /** `healthTimeoutMinutes`: for a node to come back, and for an API that does not answer. */
  readonly healthTimeoutMinutes: number;
  readonly checks: readonly ExtraHealthCheck[];
  readonly ignoreBudgets: boolean;
  /** Called whenever a node waits for something else, and with no text once it no longer waits. */
  readonly onWait: (node: string, what?: string) => void;
}

export interface Departure {
  /** Set if the VM is to be deleted. */
  readonly deletion?: Omit<Deletion, 'node'> & { readonly allowDataLoss: boolean };
  /** False for the only node that runs pods, since they have nowhere to go. */
  readonly evicts?: boolean;
  /** False for a node that follows another of its host, once the route has judged the storage for them together. */
  readonly waits?: boolean;
}

/** When a wait ends in vain, and what the error then says. */
interface Stop {
  readonly minutes: number;
  readonly failure: string;
  readonly advice: string;
}

export function summary(reasons: string[]): string {
  const more = reasons.length - REASONS_SHOWN;
  return [...reasons.slice(0, REASONS_SHOWN), ...(more > 0 ? [`and ${more} more`] : [])].join('; ');
}

export function lossFinding(losses: Loss[]) {
  const lost = losses.map(({ node, claims }) => `${claims.join(', ')} on ${node}`).join('; ');
  const advice = 'Move that data first. If it may go, name each such node in allowDataLoss for this deploy.';
  return { code: 'volume-loss', message: `This deploy deletes the last copy of ${lost}. ${advice}` } as const;
}

/** One for a whole run, so that nodes which go side by side know of each other. */
export class Drainer {
  private readonly longhorn: Longhorn;
  private readonly leaving = new Set<string>();
  private readonly gone = new Set<string>();
  private readonly bootIds = new Map<string, string | undefined>();
  /** Nodes that were not Ready before a restart, as without a CNI. They need not be afterwards. */
  private readonly unready = new Set<string>();

  public constructor(private readonly options: DrainOptions) {
    this.longhorn = new Longhorn(options.kubernetes);
  }

  /** Returns once the node may go down, with whether replicas go down too. After a failure it is in service again. */
  public async takeOut(
    node: string,
    { deletion, evicts = true, waits = true }: Departure = {},
  ): Promise<{ hasReplicas: boolean }> {
    try {
      const hasReplicas = waits && (await this.awaitStorage(node, deletion && { ...deletion, node }));
      await this.drain(node, evicts);
      if (deletion && !deletion.kept) this.gone.add(node);
      return { hasReplicas };
    } catch (error) {
      await this.undo(node);
      throw error;
    }
  }

  /** For a node that has restarted or has been rebuilt. One that was removed needs nothing. */
  public async bringBack(node: string): Promise<void> {
    const { kubernetes, clock, healthTimeoutMinutes: minutes } = this.options;
    const [before, patience] = [this.bootIds.get(node), clock.now() + Math.min(REBOOT_SECONDS, minutes * 30)];
    const stop = { minutes, failure: `${node} is not back`, advice: 'Look at its console, then run this again.' };
    await this.until(node, stop, async () => {
      const object = await kubernetes.node(node);
      if (before && object?.isReady && object.bootId === before && clock.now() < patience)
        return [`${node} has not rebooted yet`];
      if (!object?.isReady && !this.unready.has(node)) return [`${node} is not Ready`];
      await this.uncordon(node);
      return endEvacuation(this.longhorn, node);
    });
    this.leaving.delete(node);
    this.unready.delete(node);
  }

  /** Puts a node back at once, as far as that goes. What is left has an annotation, which the next run finds. */
  public async undo(node: string): Promise<void> {
    this.leaving.delete(node);
    this.gone.delete(node);
    await reading(async () => {
      await this.uncordon(node);
      await endEvacuation(this.longhorn, node);
    });
  }

  /** Brings back each Ready node that an earlier run left out of service. */
  public async resume(): Promise<void> {
    const evacuated = (await this.longhorn.nodes()).filter(isEvacuated).map(({ metadata }) => metadata.name);
    for (const { name, isReady, annotations } of await this.options.kubernetes.nodes())
      if (isReady && (CORDONED in annotations || evacuated.includes(name))) await this.bringBack(name);
  }

  private async awaitStorage(node: string, deletion?: Deletion & Departure['deletion']): Promise<boolean> {
    const { kubernetes, checks, timeoutMinutes: minutes } = this.options;
    let hasReplicas = false;
    let losses: Loss[] = [];
    const advice = 'It has not been taken down. Mend that, or raise drainTimeoutMinutes, then run this again.';
    await this.until(node, { minutes, failure: `${node} cannot go down yet`, advice }, async () => {
      if (deletion) await startEvacuation(this.longhorn, deletion);
      const storage = await readStorage(kubernetes, checks, { gone: [...this.gone] });
      const moving = deletion ? claimsToMove(storage, deletion) : [];
      const reasons = [
        ...waitsFor(storage, node, [...this.leaving]),
        ...moving.map((claim) => `Longhorn is moving ${claim} off ${node}`),
      ];
      if (reasons.length > 0) return reasons;
      // Nothing is awaited between the judgement and this, so no two nodes pass on the same answer.
      this.leaving.add(node);
      hasReplicas = holdsReplicas(storage, node);
      if (!deletion && !storage.ready.includes(node)) this.unready.add(node);
      if (deletion && !deletion.allowDataLoss) losses = lostNow(storage, [deletion]);
      return [];
    });
    if (losses.length > 0) throw new Refused([lossFinding(losses)]);
    return hasReplicas;
  }

  private async drain(node: string, evicts: boolean): Promise<void> {
    const { kubernetes, clock, ignoreBudgets, timeoutMinutes } = this.options;
    const graceEnds = clock.now() + Math.min(GRACE_MINUTES, timeoutMinutes / 2) * 60;
    const advice =
      'It has not been taken down. Wait until those pods can go, or give them another replica, then run this again. ' +
      '--ignore-budgets deletes them whatever their budgets say.';
    // A pod that tolerates the cordon may come back, again and again. So only those that were there at first count.
    let first: Set<string> | undefined;
    await this.until(node, { minutes: timeoutMinutes, failure: `${node} cannot be drained`, advice }, async () => {
      const object = await kubernetes.node(node);
      this.bootIds.set(node, object?.bootId);
      if (!object || !evicts) return [];
      if (!object.isCordoned)
        await kubernetes.patchNode(node, {
          metadata: { annotations: { [CORDONED]: 'true' } },
          spec: { unschedulable: true },
        });
      // Only a kubelet can end a pod.
      if (!object.isReady) return [];
      const present = await podsToEvict(kubernetes, node);
      first ??= new Set(present.map(({ uid }) => uid));
      const pods = present.filter(({ uid }) => first?.has(uid));
      const refusals = [];
      for (const pod of pods) refusals.push(...(await this.evict(pod, ignoreBudgets && clock.now() >= graceEnds)));
      return refusals.length > 0 ? refusals : pods.map(({ namespace, name }) => `${namespace}/${name} is stopping`);
    });
  }

  /** Why the pod is not on its way, if so. */
  private async evict({ namespace, name, isTerminating }: Pod, force: boolean): Promise<string[]> {
    if (isTerminating) return [];
    const path = `/api/v1/namespaces/${namespace}/pods/${name}`;
    const eviction = { apiVersion: 'policy/v1', kind: 'Eviction', metadata: { namespace, name } };
    const { status, body } = await this.options.kubernetes.send(
      force ? { method: 'DELETE', path } : { method: 'POST', path: `${path}/eviction`, body: eviction },
    );
    if (status < 300 || status === 404) return [];
    // Only the cause names the budget.
    const why = textOf(dig(body, 'details', 'causes', 0, 'message')) ?? textOf(dig(body, 'message')) ?? status;
    return [`the pod ${namespace}/${name} stays: ${why}`];
  }

  private async uncordon(node: string): Promise<void> {
    const { kubernetes } = this.options;
    const object = await kubernetes.node(node);
    if (object && CORDONED in object.annotations)
      await kubernetes.patchNode(node, {
        metadata: { annotations: { [CORDONED]: null } },
        spec: { unschedulable: null },
      });
  }

  /** Repeats `attempt` until it gives no reason to wait. In a rollout the API may be away for a while. */
  private async until(node: string, stop: Stop, attempt: () => Promise<string[]>): Promise<void> {
    const { clock, healthTimeoutMinutes, onWait } = this.options;
    const start = clock.now();
    let answeredAt = start;
    let shown: string | undefined;
    for (;;) {
      const { value, unknown } = await reading(attempt);
      if (value) answeredAt = clock.now();
      const what = value ? summary(value) || undefined : unknown;
      if (what !== shown) onWait(node, what);
      shown = what;
      if (!what) return;
      if (clock.now() - start >= stop.minutes * 60)
        throw new CommandError(`${stop.failure} after ${stop.minutes} min: ${what}. ${stop.advice}`);
      if (clock.now() - answeredAt >= healthTimeoutMinutes * 60)
        throw new CommandError(`${stop.failure}: ${what}. See "A sick cluster" in docs/operations.md.`);
      await clock.pause(POLL_SECONDS);
    }
  }
}
