// A stack chains its VMs so that later changes restart them in turn, and Terraform keeps that order when it creates
// them. So a first deploy has two halves. The first makes only the VMs, side by side. The second refreshes them, which
// writes their order into the state, and makes the cluster. Between the two there is no cluster to harm.
import { setTimeout as pause } from 'node:timers/promises';
import { NodeRole } from '../../model/enums';
import { clusterNames } from '../../contract/addresses';
import { itemsOf, Mapping, unique } from '../../util/data';
import { CommandContext, CommandError } from '../context';
import { blockAt, planEdited } from '../edited-plan';
import { objectOf } from '../system/json';
import { Planned } from '../commands/preview';
import { Stack } from '../system/stack';
import { Apply } from '../steps/apply';

const vmsOf = ({ clusters }: Stack): string[] =>
  clusters.flatMap(({ id, nodes }) => nodes.map(({ name }) => clusterNames(id).node(name).vm));

/** Whether the plan only creates, and creates every VM. Both halves are planned in another folder. */
export function isFirstDeploy(stack: Stack, { loaded: { plan } }: Planned, planArgs: string[]): boolean {
  const created = new Set(plan.changes.filter(({ action }) => action === 'create').map(({ address }) => address));
  const vms = vmsOf(stack);
  return (
    process.platform !== 'win32' &&
    vms.length > 1 &&
    [...vms, ...stack.clusters.map(({ id }) => clusterNames(id).bootstrap)].every((each) => created.has(each)) &&
    plan.changes.every(({ action }) => action === 'create' || action === 'none') &&
    planArgs.every((arg) => !/^--?(target|exclude|refresh|state)/.test(arg)) &&
    !/abspath\(|path\.cwd/.test(JSON.stringify(stack.config))
  );
}

export async function deployInHalves(
  context: CommandContext,
  stack: Stack,
  approved: Planned,
  planArgs: string[],
  apply: Apply,
): Promise<void> {
  const vms = new Set(vmsOf(stack));
  const allowed = new Set(approved.loaded.plan.changes.map(({ step }) => step));
  const half = async (name: string, args: string[], edit: (config: Mapping) => void) => {
    const file = `${approved.file}-${name}`;
    const { changes } = await planEdited(context, stack, [...planArgs, ...args], file, edit);
    const extra = changes.find(({ step, action }) => action !== 'none' && !allowed.has(step));
    if (extra) throw new CommandError(`${extra.address} has changed since the preview; deploy again to see how`);
    // Records tell one plan from the next by its time, in whole seconds.
    await Promise.all([apply.run(file), pause(1000)]);
  };

  const targets = [...vms].map((vm) => `-target=${vm}`);
  await half('vms', targets, (config) => {
    for (const vm of vms) unchain(blockAt(config, vm), (each) => vms.has(each) || /^data\..*_resize$/.test(each));
  });
  await half('cluster', [], (config) => stack.clusters.forEach((cluster) => joinTogether(config, cluster)));
}

/** Replaces the dependencies that pass `test`, and returns them. */
function unchain(block: Mapping, test: (address: string) => boolean, instead: string[] = []): string[] {
  const all = itemsOf(block.depends_on).map(String);
  block.depends_on = unique([...all.filter((address) => !test(address)), ...instead]);
  return all.filter(test);
}

/**
 * As in the approved plan, no node can be taken down, so no health check stands between two of them. The workers'
 * machines are then made side by side too. Their order reaches the state only with the next refresh, which is soon
 * enough: the state orders only what is destroyed, and destroying a worker's machine does nothing.
 */
function joinTogether(config: Mapping, { id, nodes }: Stack['clusters'][number]): void {
  const names = clusterNames(id);
  objectOf(config.locals)[names.part('has_nodes')] = false;
  const check = (name: string) => `ephemeral.talos_cluster_health.${names.part(name)}`;
  const [first, last] = [check('before_workers'), blockAt(config, check('after_roll'))];
  if (!blockAt(config, first).depends_on) return;
  const workers = nodes.filter(({ role }) => role === NodeRole.WORKER).map(({ name }) => names.node(name));
  // The checks between machines are counted by `has_nodes` only if no installer can upgrade a new node.
  const idle = new Set(
    workers.map((own) => own.check).filter((each) => String(blockAt(config, each).count).includes('has_nodes')),
  );
  const skipped = workers
    .filter(({ machine }) => !blockAt(config, machine).on_destroy)
    .flatMap(({ machine }) => [machine, ...unchain(blockAt(config, machine), (each) => idle.has(each), [first])]);
  unchain(last, () => false, skipped);
}
