import { configuredServices } from '../../spec/checks/cross-checks';
import { ResolvedNode } from '../../spec/resolve';
import { isControlPlane } from '../../spec/types';
import { interpolate, literal } from '../syntax';
import { Graph, login } from './context';
import { gate } from './gates';

/**
 * The provider upgrades a node before it sends the config, and an extension service without its document holds the
 * boot for good. So the config goes ahead, once for each new service. Returns what the machine waits for.
 */
export function configureServices(graph: Graph, node: ResolvedNode, after: string[]): string[] {
  const services = configuredServices(node);
  if (services.length === 0) return after;
  const own = graph.names.node(node.name);
  const address = graph.references.address(node);
  graph.blocks.add(own.services, {
    for_each: interpolate(`toset(${literal(services)})`),
    ...login(graph),
    node: address,
    machine_configuration_input: interpolate(`${own.config}.machine_configuration`),
    depends_on: after,
    lifecycle: { ignore_changes: 'all' },
  });
  // Another edit in that config may reboot the node.
  return gate(graph, own.servicesGate, isControlPlane(node) ? undefined : [address], [own.services]);
}
