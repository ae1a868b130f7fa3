import { isControlPlane } from '../../spec/types';
import { CommandError, Context, EXIT } from '../context';
import { Mobility, readMobility } from '../observe/mobility';
import { awayFrom, nodesOf, ownNodesOf, Survey } from '../observe/upkeep';
import { routeMaintenanceEnd, routeMaintenanceStart } from '../route/maintenance';
import { placementOf, quorumOnOneHost } from '../route/tolerance';
import { carryOutOnVms, openDeployed, PowerOptions } from './power';

export interface MaintenanceOptions extends PowerOptions {
  readonly migrate: boolean;
  readonly ignoreBudgets?: boolean;
}

export async function maintenance(context: Context, options: MaintenanceOptions, verb: 'start' | 'end', name: string) {
  const project = await openDeployed(context, options, `maintenance ${verb}`);
  const { proxmox, wanted } = project.only;
  let mobility: Mobility;
  let host = name;

  async function look(seen: Survey): Promise<void> {
    const own = ownNodesOf(seen);
    const mayMove = own.filter((node) =>
      verb === 'start' ? node.vm.host.toLowerCase() === name.toLowerCase() : awayFrom(node) || isControlPlane(node),
    );
    mobility = await readMobility(proxmox, mayMove);
    const hosts = mobility.hosts.map((each) => each.name);
    // A host may have left Proxmox during its maintenance.
    const known = [...hosts, ...own.flatMap((node) => awayFrom(node) ?? [])];
    const found = known.find((each) => each.toLowerCase() === name.toLowerCase());
    if (!found) throw new CommandError(`Proxmox has no host ${name}; it has ${hosts.sort().join(', ')}`);
    host = found;
  }

  const seen = await carryOutOnVms(project, options, {
    question: verb === 'start' ? `Empty ${name}?` : `Refill ${name}?`,
    async route(now, done) {
      await look(now);
      const job = { host, migrates: options.migrate, ignoreBudgets: options.ignoreBudgets ?? false };
      return (verb === 'start' ? routeMaintenanceStart : routeMaintenanceEnd)(now, mobility, job, done);
    },
    notes: () =>
      Object.entries(mobility.ties).flatMap(([node, tie]) =>
        tie && verb === 'start' ? `${node} cannot migrate, since ${tie}.` : [],
      ),
  });
  if (verb === 'start') {
    context.out(
      `No VM of cluster ${wanted.id} runs on ${host}. Afterwards run: talos-proxmox maintenance end ${host}\n`,
    );
    return EXIT.ok;
  }
  context.out(`${host} is in service.\n`);
  const crowded = quorumOnOneHost(wanted, placementOf(nodesOf(seen)));
  if (crowded) context.err(`warning: ${crowded.message} [${crowded.code}]\n`);
  return EXIT.ok;
}
