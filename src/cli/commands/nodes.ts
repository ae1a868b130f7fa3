import { WantedNode } from '../../contract/metadata';
import { NodeRole } from '../../model/enums';
import { groupBy, sum } from '../../util/data';
import { Terraform } from '../clients/terraform';
import { Context, EXIT, reading } from '../context';
import { Recorded, recordedIn } from '../observe/recorded';
import { Colors, colorsOf, count, gib, printBlocks, printJson, table } from '../system/output';
import { requireCluster, Stack, StackOptions } from '../system/stack';
import { State } from '../system/state';
import { lastStack } from '../system/synth';

export interface NodesOptions extends StackOptions {
  readonly state: boolean;
  readonly json?: boolean;
}

type Size = Pick<WantedNode, 'cpuCores' | 'memoryMiB' | 'diskGiB'>;

type Identity = 'name' | 'role' | 'group' | 'host' | 'address' | 'ipv6Address' | 'macAddress' | 'vmId' | 'talosVersion';

/** `deployed` is left out when the state was not read. */
type Row = Size & Pick<WantedNode, Identity> & { readonly deployed?: boolean };

interface Listing {
  readonly id: string;
  readonly nodes: Row[];
  readonly hosts: (Size & { readonly host: string; readonly nodes: number })[];
}

export async function nodes(context: Context, options: NodesOptions): Promise<number> {
  const stack = requireCluster(await lastStack(context, options));
  const state = options.state ? await stateIfReadable(context, stack) : undefined;
  const clusters = stack.clusters.map((wanted): Listing => {
    const { id } = wanted;
    const recorded = state && recordedIn(state, wanted);
    const rows = wanted.nodes.map((node) => rowOf(node, recorded));
    const byHost = groupBy(rows, ({ host }) => host);
    const hosts = [...byHost].map(([host, on]) => ({ host, nodes: on.length, ...total(on) }));
    return { id, nodes: rows, hosts: hosts.sort((a, b) => a.host.localeCompare(b.host, 'en', { numeric: true })) };
  });
  const blocks = clusters.flatMap((cluster) => render(cluster, colorsOf(context)));
  if (options.json) printJson(context, { stack: stack.name, clusters });
  else printBlocks(context, blocks);
  return EXIT.ok;
}

async function stateIfReadable(context: Context, stack: Stack): Promise<State | undefined> {
  const terraform = new Terraform(context, stack);
  const { value, unknown } = await reading(() =>
    terraform.isInitialized ? terraform.state() : terraform.localState(),
  );
  if (unknown) context.err(`warning: showing the code alone, since ${unknown}\n\n`);
  return value;
}

/** A deployed node is shown as the state has it, any other as the code has it. */
function rowOf(node: WantedNode, recorded: Recorded | undefined): Row {
  const { vm, address, talosVersion } = recorded?.nodes.find(({ name }) => name === node.name) ?? {};
  return {
    name: node.name,
    role: node.role,
    group: node.group,
    host: vm?.host ?? node.host,
    address: address?.includes(':') === false ? address : node.address,
    ipv6Address: address?.includes(':') ? address : node.ipv6Address,
    macAddress: vm?.macAddress ?? node.macAddress,
    vmId: vm?.vmId ?? node.vmId,
    cpuCores: vm?.cpuCores ?? node.cpuCores,
    memoryMiB: vm?.memoryMiB ?? node.memoryMiB,
    diskGiB: vm?.diskGiB ?? node.diskGiB,
    talosVersion: talosVersion ?? node.talosVersion,
    deployed: recorded && vm !== undefined,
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
      head('NODE', 'ROLE', 'HOST', 'TALOS', 'ADDRESS'),
      ...nodes.map((node) => [
        node.name,
        node.role === NodeRole.CONTROL_PLANE ? 'control plane' : 'worker',
        node.host,
        node.talosVersion,
        [node.address, node.ipv6Address].filter(Boolean).join(' ') || '(after deploy)',
      ]),
    ]),
    table([
      head('NODE', 'VM ID', 'MAC', 'CORES', 'MEMORY', 'DISK'),
      ...nodes.map((node) => [node.name, String(node.vmId), node.macAddress, ...size(node)]),
    ]),
    deployed && pending.length > 0 ? [`Not deployed yet: ${pending.join(', ')}`] : [],
    table([
      head('HOST', 'NODES', 'CORES', 'MEMORY', 'DISK'),
      ...hosts.map((host) => [host.host, String(host.nodes), ...size(host)]),
    ]),
  ];
}
