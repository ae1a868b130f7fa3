// What the library notes about its nodes in cdk.tf.json.
import { isRecord } from '../plugin/values';
import { GroupOf } from './figures';
import { Config } from './workspace';

interface NodeSummary {
  vmId: number;
  group: string;
  macAddress: string;
  address?: string;
}

function nodesOf(config: Config | undefined): NodeSummary[] {
  const comment = config?.['//'];
  const clusters = isRecord(comment) && isRecord(comment.metadata) ? comment.metadata.talosProxmox : undefined;
  return Object.values((clusters ?? {}) as Record<string, { nodes: NodeSummary[] }>).flatMap(({ nodes }) => nodes);
}

/** The `leases` of a DHCP server that has a reservation for each address that the stack states. */
export const reservationsOf = (config: Config): Record<string, string> =>
  Object.fromEntries(nodesOf(config).flatMap(({ macAddress, address }) => (address ? [[macAddress, address]] : [])));

/** Names each node's group as the first of these configurations that has it does. */
export function groupsOf(...configs: (Config | undefined)[]): GroupOf | undefined {
  const nodes = configs.flatMap(nodesOf);
  return nodes.length ? ({ vmId, name }) => nodes.find((node) => node.vmId === vmId)?.group ?? name : undefined;
}
