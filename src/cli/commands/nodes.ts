import { NodeRole } from '../../model/enums';
import { clusterNames, NodeNames } from '../../contract/addresses';
import { installerVersion, NodeSummary } from '../../contract/metadata';
import { groupBy, sum } from '../../util/data';
import { CommandContext, CommandError, EXIT } from '../context';
import { blockOf, blocksOf, numberOf, textOf } from '../system/json';
import { Colors, colorsOf, count, gib, printBlocks, printJson, table } from '../system/output';
import { findClusters, Stack, StackOptions } from '../system/stack';
import { readLocalState, readState, StateResource, Terraform } from '../clients/terraform';

export interface NodesOptions extends StackOptions {
  readonly state: boolean;
  readonly json?: boolean;
}

type Size = Pick<NodeSummary, 'cpuCores' | 'memoryMiB' | 'diskGiB'>;

type Identity = 'name' | 'role' | 'group' | 'host' | 'address' | 'ipv6Address' | 'macAddress' | 'vmId' | 'talosVersion';

/** `deployed` is left out when the state was not read. */
type Row = Size & Pick<NodeSummary, Identity> & { readonly deployed?: boolean };

interface Listing {
  readonly id: string;
  readonly nodes: Row[];
  readonly hosts: (Size & { readonly host: string; readonly nodes: number })[];
}

export async function nodes(context: CommandContext, options: NodesOptions): Promise<number> {
  const stack = findClusters(context, options);
  const state = options.state ? await stateIfReadable(context, stack) : undefined;
  const clusters = stack.clusters.map(({ id, nodes }): Listing => {
    const names = clusterNames(id);
    const rows = nodes.map((node) => rowOf(node, names.node(node.name), state));
    const byHost = groupBy(rows, ({ host }) => host);
    const hosts = [...byHost].map(([host, on]) => ({ host, nodes: on.length, ...total(on) }));
    return { id, nodes: rows, hosts: hosts.sort((a, b) => a.host.localeCompare(b.host, 'en', { numeric: true })) };
  });
  const blocks = clusters.flatMap((cluster) => render(cluster, colorsOf(context)));
  if (options.json) printJson(context, { stack: stack.name, clusters });
  else printBlocks(context, blocks);
  return EXIT.ok;
}

async function stateIfReadable(context: CommandContext, stack: Stack): Promise<StateResource[] | undefined> {
  const terraform = new Terraform(context, stack.folder);
  try {
    return terraform.initialized ? await readState(terraform) : readLocalState(stack);
  } catch (error) {
    if (!(error instanceof CommandError)) throw error;
    context.err(`warning: showing the code alone, since ${error.message}\n\n`);
    return undefined;
  }
}

/** A deployed node is shown as the state has it, any other as the code has it. */
function rowOf(node: NodeSummary, names: NodeNames, resources: StateResource[] | undefined): Row {
  const valuesOf = (address: string) => resources?.find(({ type, name }) => `${type}.${name}` === address)?.values;
  const [vm, machine] = [valuesOf(names.vm), valuesOf(names.machine)];
  const address = textOf(machine?.node);
  const disks = blocksOf(vm?.disk).map((disk) => numberOf(disk.size) ?? 0);
  return {
    name: node.name,
    role: node.role,
    group: node.group,
    host: textOf(vm?.node_name) ?? node.host,
    address: address?.includes(':') === false ? address : node.address,
    ipv6Address: address?.includes(':') ? address : node.ipv6Address,
    macAddress: textOf(blockOf(vm?.network_device).mac_address)?.toLowerCase() ?? node.macAddress,
    vmId: numberOf(vm?.vm_id) ?? node.vmId,
    cpuCores: numberOf(blockOf(vm?.cpu).cores) ?? node.cpuCores,
    memoryMiB: numberOf(blockOf(vm?.memory).dedicated) ?? node.memoryMiB,
    diskGiB: disks.length > 0 ? sum(disks) : node.diskGiB,
    talosVersion: installerVersion(machine?.image) ?? node.talosVersion,
    deployed: resources && vm !== undefined,
  };
}

/** A total with an unknown part is unknown. */
function total(rows: Row[]): Size {
  const of = (key: keyof Size) => {
    const known = rows.flatMap((row) => row[key] ?? []);
    return known.length === rows.length ? sum(known) : undefined;
  };
  return { cpuCores: of('cpuCores'), memoryMiB: of('memoryMiB'), diskGiB: of('diskGiB') };
}

function render({ id, nodes, hosts }: Listing, colors: Colors): string[][] {
  const size = ({ cpuCores, memoryMiB, diskGiB }: Size) => [
    String(cpuCores ?? '?'),
    memoryMiB === undefined ? '?' : gib(memoryMiB),
    diskGiB === undefined ? '?' : `${diskGiB} GiB`,
  ];
  const head = (...names: string[]) => names.map((name) => colors.dim(name));
  const pending = nodes.filter(({ deployed }) => !deployed).map(({ name }) => name);
  const deployed = pending.length < nodes.length;
  return [
    [colors.bold(`Cluster ${id}: ${count(nodes.length, 'node')}, ${deployed ? 'as deployed' : 'as synthesized'}`)],
    table([
      head('NODE', 'ROLE', 'HOST', 'ADDRESS', 'MAC', 'VM ID', 'CORES', 'MEMORY', 'DISK', 'TALOS'),
      ...nodes.map((node) => [
        node.name,
        node.role === NodeRole.CONTROL_PLANE ? 'control plane' : 'worker',
        node.host,
        [node.address, node.ipv6Address].filter(Boolean).join(' ') || '(after deploy)',
        node.macAddress,
        String(node.vmId),
        ...size(node),
        node.talosVersion,
      ]),
    ]),
    deployed && pending.length > 0 ? [`Not deployed yet: ${pending.join(', ')}`] : [],
    table([
      head('HOST', 'NODES', 'CORES', 'MEMORY', 'DISK'),
      ...hosts.map((host) => [host.host, String(host.nodes), ...size(host)]),
    ]),
  ];
}
