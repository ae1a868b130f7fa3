// Holds an apply before and after each node that it takes down. The copy of the stack that is applied reads a loopback
// URL there, and the command answers once the node is drained, or is back.
import { clusterIdOf, clusterNames } from '../../contract/addresses';
import { cached } from '../../util/data';
import { CommandError, reading, Refused } from '../context';
import { Observed } from '../observe/observe';
import { Project } from '../observe/project';
import { readStorage } from '../observe/storage';
import { Departure, isDeleted } from '../route/departures';
import { holdsReplicas } from '../route/storage';
import { Plan } from '../system/plan';
import { Stack } from '../system/stack';
import { allBlocks, asVariant, blockAt, canBeEdited, dependenciesOf, setBlock, StackEdit } from '../system/stack-edits';
import { Drainer } from './drain';
import { readDepartures } from './storage-outlook';
import { drainerOf, TakeDownOptions } from './take-down';

export interface HoldOptions extends Pick<TakeDownOptions, 'ignoreBudgets'> {
  /** Awaited before the drain for a restart of a node's VM. */
  readonly beforeRestart?: (cluster: string, node: string) => Promise<void>;
}

const STOP = 409;
const SCHEMATIC = 'talos_image_factory_schematic';

/** For each plan that `applyHeld` stands behind. A plain deploy refuses what the command waits for. */
export const withoutStorageRefusals = (stack: Stack): StackEdit[] =>
  canBeEdited(stack) ? stack.clusters.map(({ variants }) => asVariant(variants.heldByCommand)) : [];

/** Terraform reads it in the apply and not in the plan, since `timestamp()` is unknown until then. */
const request = (url: string, after: string[], { name }: Departure) => ({
  url,
  request_headers: { 'X-Wait': '${timestamp()}' },
  depends_on: after,
  lifecycle: {
    postcondition: [{ condition: '${self.status_code == 200}', error_message: `The rollout stopped at ${name}.` }],
  },
});

/**
 * A read that waits takes one of Terraform's slots. So nodes that would wait for each other go `inTurn`, or the one
 * that they wait for might get no slot.
 */
const withHolds =
  (url: string, departures: Departure[], inTurn: boolean): StackEdit =>
  (config) => {
    const blocks = allBlocks(config);
    const schematics = Object.keys(blockAt(config, SCHEMATIC));
    const earlier: string[] = [];
    const rebuilt: string[] = [];
    for (const [index, departure] of departures.entries()) {
      const { why, address, cluster } = departure;
      if (why === 'removal') continue;
      const add = (side: 'before' | 'after', after: string[]) => {
        const hold = `data.http.${clusterNames(cluster).part(`hold_${side}_${index}`)}`;
        setBlock(config, hold, request(`${url}/${side}/${index}`, after, departure));
        return hold;
      };
      const after = add('after', [address]);
      if (why === 'rebuild') {
        rebuilt.push(after);
        continue;
      }
      for (const each of blocks.filter((block) => dependenciesOf(block).includes(address)))
        each.depends_on = [...dependenciesOf(each), after];
      const block = blockAt(config, address);
      const turn = inTurn ? [...earlier.slice(-1), ...(why === 'reboot' ? rebuilt : [])] : [];
      // The command may install the node's new image there, which the factory must know by then.
      const images = schematics.filter((name) => clusterIdOf(name) === cluster).map((name) => `${SCHEMATIC}.${name}`);
      block.depends_on = [...dependenciesOf(block), add('before', [...dependenciesOf(block), ...turn, ...images])];
      earlier.push(after);
    }
  };

class Hold {
  /** The first reason for which a node was not let go, or did not come back. */
  public failure?: unknown;
  private readonly ended = new AbortController();
  private readonly drainers = new Map<string, Drainer>();
  private readonly out = new Set<Departure>();
  private readonly answers: Promise<number>[] = [];

  public constructor(
    private readonly project: Project,
    private readonly departures: Departure[],
    private readonly options: HoldOptions,
  ) {}

  public drainer(id: string): Drainer {
    const { project, options, ended } = this;
    const make = () => drainerOf(project.context, project.cluster(id), { ...options, signal: ended.signal });
    return cached(this.drainers, id, make);
  }

  /** Terraform deletes first, and no read can stand before a deletion. So these go before the apply, the dead first. */
  public async takeOutDeleted(seen: Observed[]): Promise<void> {
    const objects = seen.flatMap(({ nodeObjects }) => nodeObjects.value ?? []);
    const isUp = ({ node }: Departure) => Number(objects.some(({ name, isReady }) => name === node && isReady));
    const queue = this.departures.filter(isDeleted).sort((a, b) => isUp(a) - isUp(b));
    for (const departure of queue) {
      const { hasReplicas } = await this.takeOut(departure);
      if (!hasReplicas || departure.why !== 'rebuild' || departure === queue.at(-1)) continue;
      const message =
        `${departure.name} holds replicas that have nowhere to go, so no other node can be rebuilt beside it. ` +
        "Set its group's maxUnavailable to 1 for this deploy.";
      throw new Refused([{ code: 'storage-needs-wait', message }]);
    }
  }

  public async mustGoInTurn(): Promise<boolean> {
    for (const { wanted, kubernetes } of this.project.clusters) {
      const own = this.departures.filter(({ cluster }) => cluster === wanted.id);
      if (own.length === 0) continue;
      const { value: storage } = await reading(() => readStorage(kubernetes, []));
      if (!storage || wanted.extraHealthChecks.length > 0) return true;
      if (own.some(({ node, why }) => why === 'rebuild' || holdsReplicas(storage, node))) return true;
    }
    return false;
  }

  public answer(path: string): Promise<number> {
    const [, side, index] = path.split('/');
    const departure = this.departures[Number(index)];
    const work = async () => {
      if (!departure || (this.failure && side === 'before')) return STOP;
      await (side === 'before' ? this.takeOut(departure) : this.bringBack(departure));
      return 200;
    };
    const answer = work().catch((error: unknown) => ((this.failure ??= error), STOP));
    this.answers.push(answer);
    return answer;
  }

  /** With `-target`, Terraform may have skipped the read after a node. */
  public async finish(): Promise<void> {
    for (const departure of this.out) if (departure.why !== 'removal') await this.bringBack(departure);
  }

  public async abandon(): Promise<void> {
    this.ended.abort(new CommandError('the apply has ended'));
    await Promise.all(this.answers);
    for (const { cluster, node } of this.out) await this.drainer(cluster).undo(node);
  }

  private async takeOut(departure: Departure) {
    const { cluster, name, node, why, kept, evicts } = departure;
    const allowDataLoss = this.project.cluster(cluster).wanted.allowDataLoss.includes(name);
    if (why === 'restart') await this.options.beforeRestart?.(cluster, name);
    const deletion = isDeleted(departure) ? { kept, allowDataLoss } : undefined;
    const result = await this.drainer(cluster).takeOut(node, { deletion, evicts });
    this.out.add(departure);
    return result;
  }

  private async bringBack(departure: Departure): Promise<void> {
    await this.drainer(departure.cluster).bringBack(departure.node);
    this.out.delete(departure);
  }
}

/**
 * Applies a plan so that each node that goes down is taken out of service first.
 * @param planned a plan of the change, which tells what goes down
 * @param apply plans that change again with these edits, if there are any, and applies it
 */
export async function applyHeld(
  project: Project,
  planned: { readonly plan: Plan; readonly seen: Observed[] },
  options: HoldOptions,
  apply: (edits: StackEdit[]) => Promise<void>,
): Promise<void> {
  // Such a stack keeps the refusals of a plain deploy.
  if (!canBeEdited(project.stack)) return apply([]);
  const { seen, departures } = await readDepartures(project, planned);
  const hold = new Hold(project, departures, options);
  for (const { wanted, nodeObjects } of seen)
    if (nodeObjects.value) await reading(() => hold.drainer(wanted.id).resume());
  if (departures.length === 0) return apply([]);
  const listener = await project.context.live.listen((path) => hold.answer(path));
  try {
    await hold.takeOutDeleted(seen);
    await apply([withHolds(listener.url, departures, await hold.mustGoInTurn())]);
    await hold.finish();
  } catch (error) {
    const { failure } = hold;
    await hold.abandon();
    const isExplained = failure instanceof CommandError && error instanceof CommandError;
    throw isExplained ? new CommandError(`${failure.message}\n\nSo ${error.message}`) : (failure ?? error);
  } finally {
    listener.close();
  }
}
