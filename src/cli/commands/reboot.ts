import { CommandError, Context, EXIT } from '../context';
import { routeReboot } from '../route/power';
import { isBroken, membersOf, spareMembers } from '../route/tolerance';
import { nodesOf, survey, Survey } from '../observe/upkeep';
import { count } from '../system/output';
import { restartedOf, writeReboot } from '../system/reboot-journal';
import { carryOutOnVms, openDeployed, outOfReach, PowerOptions } from './power';

export interface RebootOptions extends PowerOptions {
  readonly all?: boolean;
  readonly ignoreBudgets?: boolean;
}

export async function reboot(context: Context, options: RebootOptions, names: string[]): Promise<number> {
  const { all = false, ignoreBudgets = false } = options;
  if (all === names.length > 0) throw new CommandError('name the nodes to reboot, or pass --all, but not both');
  const project = await openDeployed(context, options, 'reboot');
  const { stack, only: cluster } = project;
  const { id } = cluster.wanted;
  const known = cluster.recorded.nodes.map(({ name }) => name);
  const stranger = names.find((name) => !known.includes(name));
  if (stranger !== undefined) throw new CommandError(`cluster ${id} has no VM ${stranger}; it has ${known.join(', ')}`);
  const asked = known.filter((name) => all || names.includes(name));
  const earlier = restartedOf(stack, id, asked);
  if (earlier.length > 0) context.out(`Resuming the reboot that was begun before. Done: ${earlier.join(', ')}\n\n`);
  try {
    await carryOutOnVms(project, options, {
      question: 'Reboot?',
      route: (seen, done) =>
        routeReboot(seen, { asked, restarted: restartedOf(stack, id, asked), ignoreBudgets }, done),
      notes: (seen) => [...outage(seen, asked), ...(all ? outOfReach(seen, 'Reboot each yourself.') : [])],
    });
  } catch (error) {
    // A node that has not come back must get its turn again, or the next run would only wait for it.
    const restarted = restartedOf(stack, id, asked);
    if (error instanceof CommandError && restarted.length > 0) {
      const back = nodesOf(await survey(cluster)).filter((node) => node.object?.isReady && !isBroken(node));
      writeReboot(
        stack,
        id,
        asked,
        restarted.filter((name) => back.some((node) => node.name === name)),
      );
    }
    throw error;
  }
  writeReboot(stack, id, asked, []);
  context.out(`Rebooted ${count(asked.length, 'node')}.\n`);
  return EXIT.ok;
}

function outage(seen: Survey, asked: string[]): string[] {
  const { value: members = [] } = membersOf(seen);
  const isNeeded = spareMembers(members) === 0 && members.every(({ isHealthy }) => isHealthy);
  return isNeeded && members.some(({ name }) => asked.includes(name))
    ? ['etcd has no member to spare, so the Kubernetes API is down while a control plane is.']
    : [];
}
