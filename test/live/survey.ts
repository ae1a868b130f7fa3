// Asks the nodes, etcd and Kubernetes how the cluster stands. It takes nothing but addresses from the state.
import { CommandError } from '../../src/cli/context';
import { blocksOf, dig, parseJson, textOf } from '../../src/cli/system/json';
import { Cluster } from '../../src/cli/observe/project';
import { RecordedNode } from '../../src/cli/observe/recorded';
import { NodeRole } from '../../src/model/enums';
import { MARKER, Workload } from './workload';

type RunningNode = Pick<RecordedNode, 'name' | 'hostname' | 'role'> & { readonly address: string };

const nodesOf = ({ recorded }: Cluster): RunningNode[] =>
  recorded.nodes.flatMap(({ name, hostname, role, address }) => (address ? { name, hostname, role, address } : []));

export const controlPlaneAddresses = (cluster: Cluster): string[] =>
  nodesOf(cluster).flatMap(({ role, address }) => (role === NodeRole.CONTROL_PLANE ? address : []));

export interface Guest extends RunningNode {
  /** New with each kernel, also after a kexec. */
  readonly bootId: string;
  /** New with each VM. */
  readonly uuid: string;
  readonly talosVersion: string;
  readonly cpuCores: number;
  readonly memoryMiB: number;
  readonly availableMiB: number;
  readonly ephemeralGiB: number;
  readonly secureBoot: boolean;
  readonly encrypted: boolean;
}

export interface Survey {
  readonly guests: Guest[];
  /** Hostnames. */
  readonly etcdMembers: string[];
  readonly nodeObjects: { readonly name: string; readonly isReady: boolean; readonly kubeletVersion?: string }[];
  /** Every API server accepts the token of the first step. */
  readonly tokensValid: boolean;
  readonly marker?: string;
}

async function guestOf(cluster: Cluster, node: RunningNode): Promise<Guest> {
  const ask = async (...args: string[]) => {
    const { ok, stdout, stderr } = await cluster.talos.call(node.address, args);
    if (ok && stdout.trim()) return stdout.trim();
    throw new CommandError(`${node.name} does not answer \`talosctl ${args.join(' ')}\`: ${stderr.trim()}`);
  };
  const spec = async (...args: string[]) => dig(parseJson(await ask('get', ...args, '--output', 'json')), 'spec');
  const memory = await ask('read', '/proc/meminfo');
  const mib = (key: string) => Math.round(Number(new RegExp(`^${key}: +(\\d+) kB`, 'm').exec(memory)?.[1]) / 1024);
  const ephemeral = await spec('volumestatuses.block.talos.dev', 'EPHEMERAL');
  return {
    ...node,
    bootId: await ask('read', '/proc/sys/kernel/random/boot_id'),
    uuid: textOf(dig(await spec('systeminformations.hardware.talos.dev'), 'uuid')) ?? '',
    talosVersion: textOf(dig(await spec('versions.runtime.talos.dev'), 'version')) ?? '',
    cpuCores: (await ask('read', '/proc/cpuinfo')).match(/^processor\s*:/gm)?.length ?? 0,
    memoryMiB: mib('MemTotal'),
    availableMiB: mib('MemAvailable'),
    ephemeralGiB: Number(dig(ephemeral, 'size')) / 2 ** 30,
    secureBoot: dig(await spec('securitystates.talos.dev'), 'secureBoot') === true,
    encrypted: dig(ephemeral, 'encryptionProvider') === 'luks2',
  };
}

export async function nodeObjects(workload: Workload): Promise<Survey['nodeObjects']> {
  return blocksOf(dig(await workload.ask({ path: '/api/v1/nodes' }), 'items')).map(({ metadata, spec, status }) => ({
    name: textOf(dig(metadata, 'name')) ?? '',
    isReady:
      dig(spec, 'unschedulable') !== true &&
      blocksOf(dig(status, 'conditions')).some((each) => each.type === 'Ready' && each.status === 'True'),
    kubeletVersion: textOf(dig(status, 'nodeInfo', 'kubeletVersion')),
  }));
}

/** Throws a `CommandError` if a node or an API server does not answer. */
export async function survey(cluster: Cluster, workload: Workload): Promise<Survey> {
  const accepts: boolean[] = [];
  const members = controlPlaneAddresses(cluster);
  for (const address of members) {
    await workload.ask({ path: '/readyz' }, address);
    accepts.push(await workload.acceptsToken(address));
  }
  return {
    guests: await Promise.all(nodesOf(cluster).map((node) => guestOf(cluster, node))),
    etcdMembers: (await cluster.talos.etcdMembers(members[0] ?? '')).map(({ hostname }) => hostname),
    nodeObjects: await nodeObjects(workload),
    marker: await workload.read(MARKER),
    tokensValid: !accepts.includes(false),
  };
}
