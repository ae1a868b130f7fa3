import { interpolate } from '../syntax';
import { byName, Graph } from './context';

/**
 * `prevent_destroy` does not protect a resource that leaves the program. So one resource stands for all control planes,
 * and its provider alias is always there: a rename takes the alias away, and Terraform cannot plan without it.
 */
export function protection({ blocks, names, cluster, controlPlanes }: Graph): void {
  const provider = blocks.alias('null', names.part('deletion_protection'));
  if (!cluster.options.deletionProtection) return;
  blocks.add(names.protection, {
    provider,
    for_each: byName(controlPlanes, ({ name }) => interpolate(`${names.node(name).vm}.id`)),
    triggers: { vm: interpolate('each.value') },
    lifecycle: { prevent_destroy: true },
  });
}
