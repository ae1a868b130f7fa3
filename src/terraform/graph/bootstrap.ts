import { lastNodes } from '../../spec/rollout';
import { isControlPlane } from '../../spec/types';
import { interpolate, isNew } from '../syntax';
import { Graph, login, TIMESTAMP } from './context';

/** Sends each new VM its first config, all at once, and bootstraps etcd. Returns what the rest waits for. */
export function bootstrap(graph: Graph): string[] {
  const { blocks, names, references, cluster, nodes, controlPlanes, blueprint, waits } = graph;
  const lastVm = controlPlanes.slice(-1).map(({ name }) => names.node(name).vm);
  const firstConfig = ({ name }: { name: string }) => names.node(name).firstConfig;
  for (const node of nodes) {
    const own = names.node(node.name);
    blocks.add(own.firstConfig, {
      ...login(graph),
      node: references.address(node),
      machine_configuration_input: interpolate(`${own.config}.machine_configuration`),
      // A new etcd member must not appear while the resize gates still list the old ones.
      depends_on: isControlPlane(node) ? lastVm : undefined,
      // Later edits go through the chain of machines.
      lifecycle: { ignore_changes: 'all', replace_triggered_by: [`${own.born}.id`] },
    });
  }
  blocks.add(names.bootstrap, {
    ...login(graph),
    node: references.anchorAddress,
    // This covers the install, the reboot and the time sync.
    timeouts: { create: `${cluster.healthTimeoutMinutes}m` },
    depends_on: [...controlPlanes.map(firstConfig), ...waits.bootstrap],
    // On another node it would start a second etcd.
    lifecycle: { ignore_changes: 'all' },
  });
  blocks.add(names.bootstrapTime, { ...TIMESTAMP, depends_on: [names.bootstrap] });
  blocks.local(names.local('live'), interpolate(`!${isNew(`${names.bootstrapTime}.input`)}`));
  // Not for the workers' first configs, or the state of every machine would list them all, with all that they read.
  return [names.bootstrapTime, ...lastNodes(blueprint.groups).map(({ name }) => names.node(name).vm)];
}
