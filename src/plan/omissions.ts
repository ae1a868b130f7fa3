import { pathOf } from './layers';
import { documentsOf } from './patches';
import { field, nameOf } from './patches/data';
import { Problem } from './problem';
import { ResolvedCluster, ResolvedNode } from './resolve';

// What a later group or patch could still have supplied, so it is judged when the program ends.

/** Extensions whose service, of the same name, waits for its config. */
const NEED_CONFIG = ['cloudflared', 'nut-client', 'tailscale'];

/** The extension services for which the node's patches hold a document. */
export function configuredServices({ patches }: ResolvedNode): string[] {
  const names = patches
    .flatMap(({ value }) => documentsOf(value))
    .filter((document) => field(document, 'kind') === 'ExtensionServiceConfig')
    .map((document) => nameOf(field(document, 'name')));
  return [...new Set(names.filter((name) => /^[\w-]+$/.test(name)))];
}

export const unconfiguredServices = (nodes: ResolvedNode[]): Problem[] =>
  nodes.flatMap((node) =>
    NEED_CONFIG.filter(
      (name) => node.image.extensions.includes(`siderolabs/${name}`) && !configuredServices(node).includes(name),
    ).map((name) => ({
      code: 'service-unconfigured',
      path: pathOf(node.layers, 'extensions'),
      value: name,
      reason: 'has no config, and a node does not finish booting until its service runs',
      fix: `add a patch of kind ExtensionServiceConfig named ${name}, or its add-on`,
      warning: true,
    })),
  );

export function nothingSchedulable({ blueprint, schedulable, machines }: ResolvedCluster): Problem[] {
  if (schedulable.size > 0 || machines.length > 0) return [];
  return [
    {
      code: 'nothing-schedulable',
      path: 'scheduleOnControlPlanes',
      value: blueprint.cluster.options.scheduleOnControlPlanes,
      reason: 'leaves no node for pods without tolerations',
      fix: 'add an untainted worker, or let an untainted control plane run workloads',
      warning: true,
    },
  ];
}
