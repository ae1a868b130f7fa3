// Takes a node out of service without harm to the data or the pods on it, and puts it back. Nodes go by the names of
// their Kubernetes Nodes.
import { ExtraHealthCheck } from '../../model/health-check';
import { Kubernetes } from '../clients/kubernetes';
import { Longhorn } from '../clients/longhorn';
import { CommandError } from '../context';
import { Clock } from '../live';
import { Pod, podsToEvict } from '../observe/pods';
import { readStorage } from '../observe/storage';
import { claimsToMove, Deletion, Loss, lostNow, waitsFor } from '../route/storage';
import { dig, textOf } from '../system/json';
import { endEvacuation, isEvacuated, startEvacuation } from './evacuate';

/** Tells the command's cordon from the user's, which it leaves in place. */
const CORDONED = 'talos-proxmox/cordoned';
const POLL_SECONDS = 5;
/** With `--ignore-budgets`, a budget still gets as long as Talos gives it. Most only ask for one pod at a time. */
const GRACE_MINUTES = 5;
const REASONS_SHOWN = 5;

export interface DrainOptions {
  readonly kubernetes: Kubernetes;
  readonly clock: Clock;
  /** `drainTimeoutMinutes`. It holds for each wait by itself. */
  readonly timeoutMinutes: number;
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
}

function summary(reasons: string[]): string {
  const more = reasons.length - REASONS_SHOWN;
  return [...reasons.slice(0, REASONS_SHOWN), ...(more > 0 ? [`and ${more} more`] : [])].join('; ');
}

export function lossMessage(losses: Loss[]): string {
  const lost = losses.map(({ node, claims }) => `${claims.join(', ')} on ${node}`).join('; ');
  const advice = 'Move that data first. If it may go, name each such node in allowDataLoss for this deploy.';
  return `this deploy deletes the last copy of ${lost}. ${advice} [volume-loss]`;
}

/** One for a whole run, so that nodes which go side by side know of each other. */
export class Drainer {
  private readonly longhorn: Longhorn;
  private readonly leaving = new Set<string>();
  /** Nodes that were not Ready before a restart, as without a CNI. They need not be afterwards. */
  private readonly unready = new Set<string>();

  public constructor(private readonly options: DrainOptions) {
    this.longhorn = new Longhorn(options.kubernetes);
  }

  /** Returns once the node may go down. After a failure it is in service as before. */
  public async takeOut(node: string, { deletion, evicts = true }: Departure = {}): Promise<void> {
    try {
      await this.awaitStorage(node, deletion && { ...deletion, node });
      await this.drain(node, evicts);
    } catch (error) {
      // If the API is gone, the annotations stay, and the next run puts the node back.
      await this.undo(node).catch(() => {});
      throw error;
    }
  }

  /** For a node that has restarted or has been rebuilt. One that was removed needs nothing. */
  public async bringBack(node: string): Promise<void> {
    await this.until(node, `${node} is not back`, 'Check the node, then run this again.', async () => {
      const object = await this.uncordon(node);
      if (!object?.isReady) return this.unready.has(node) ? [] : [`${node} is not Ready`];
      return endEvacuation(this.longhorn, node);
    });
    this.leaving.delete(node);
    this.unready.delete(node);
  }

  /** Brings back each Ready node that an earlier run left out of service. */
  public async resume(): Promise<void> {
    const evacuated = (await this.longhorn.nodes()).filter(isEvacuated).map(({ metadata }) => metadata.name);
    for (const { name, isReady, annotations } of await this.options.kubernetes.nodes())
      if (isReady && (CORDONED in annotations || evacuated.includes(name))) await this.bringBack(name);
  }

  private async awaitStorage(node: string, deletion?: Deletion & Departure['deletion']): Promise<void> {
    const { kubernetes, checks } = this.options;
    let losses: Loss[] = [];
    const advice = 'It has not been taken down. Mend that, or raise drainTimeoutMinutes, then run this again.';
    await this.until(node, `${node} cannot go down yet`, advice, async () => {
      if (deletion) await startEvacuation(this.longhorn, deletion);
      const storage = await readStorage(kubernetes, checks);
      const moving = deletion ? claimsToMove(storage, deletion) : [];
      const reasons = [
        ...waitsFor(storage, node, [...this.leaving]),
        ...moving.map((claim) => `Longhorn is moving ${claim} off ${node}`),
      ];
      if (reasons.length > 0) return reasons;
      // Nothing is awaited between the judgement and this, so no two nodes pass on the same answer.
      this.leaving.add(node);
      if (!deletion && !storage.ready.includes(node)) this.unready.add(node);
      if (deletion && !deletion.allowDataLoss) losses = lostNow(storage, [deletion]);
      return [];
    });
    if (losses.length > 0) throw new CommandError(lossMessage(losses));
  }

  private async drain(node: string, evicts: boolean): Promise<void> {
    const { kubernetes, clock, ignoreBudgets, timeoutMinutes } = this.options;
    const graceEnds = clock.now() + Math.min(GRACE_MINUTES, timeoutMinutes / 2) * 60;
    const advice =
      'It has not been taken down. Wait until those pods can go, or give them another replica, then run this again. ' +
      '--ignore-budgets deletes them whatever their budgets say.';
    // A pod that tolerates the cordon may come back, again and again. So only those that were there at first count.
    let first: Set<string> | undefined;
    await this.until(node, `${node} cannot be drained`, advice, async () => {
      const object = await kubernetes.node(node);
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

  private async uncordon(node: string) {
    const { kubernetes } = this.options;
    const object = await kubernetes.node(node);
    if (object && CORDONED in object.annotations)
      await kubernetes.patchNode(node, {
        metadata: { annotations: { [CORDONED]: null } },
        spec: { unschedulable: null },
      });
    return object;
  }

  private async undo(node: string): Promise<void> {
    this.leaving.delete(node);
    await this.uncordon(node);
    await endEvacuation(this.longhorn, node);
  }

  /** Repeats `attempt` until it gives no reason to wait. An API that does not answer is one, as in a rollout. */
  private async until(node: string, failure: string, advice: string, attempt: () => Promise<string[]>): Promise<void> {
    const { clock, timeoutMinutes, onWait } = this.options;
    const deadline = clock.now() + timeoutMinutes * 60;
    let shown: string | undefined;
    for (;;) {
      const reasons = await attempt().catch((error: unknown) => {
        if (error instanceof CommandError) return [error.message];
        throw error;
      });
      const what = reasons.length > 0 ? summary(reasons) : undefined;
      if (what !== shown) onWait(node, what);
      shown = what;
      if (!what) return;
      if (clock.now() >= deadline) throw new CommandError(`${failure} after ${timeoutMinutes} min: ${what}. ${advice}`);
      await clock.pause(POLL_SECONDS);
    }
  }
}
