// Finds the VMs and nodes of a cluster whose state is lost, and what forbids taking them over. It only reads.
import { NodeRole } from '../../model/enums';
import { clusterNames } from '../../contract/addresses';
import { NodeSummary } from '../../contract/metadata';
import { TAGS } from '../../contract/tags';
import { at, Mapping, unique } from '../../util/data';
import { CommandContext, CommandError } from '../context';
import { blockAt } from '../edited-plan';
import { textOf } from '../system/json';
import { Cluster, Stack } from '../system/stack';
import { kubernetesVersionOf } from '../recovery/program';
import { Proxmox, Vm } from '../clients/proxmox';
import { MachineSecrets } from '../system/secrets';
import { kubernetesVersionIn, talosconfigFor, TalosClient } from '../clients/talos';

export interface FoundNode {
  readonly name: string;
  readonly vm: Vm;
  readonly address: string;
  /** The config that it runs. It holds secrets. */
  readonly config: Mapping;
}

export interface LostCluster {
  readonly stateTag: string;
  readonly nodes: FoundNode[];
  /** The holders of kept disks, by their key in Terraform. */
  readonly holders: Record<string, Vm>;
}

/** A reason not to take the cluster over. Each of `problems` names a node or a VM. */
export class Refusal extends Error {
  public constructor(
    public readonly problems: string[],
    advice: string,
  ) {
    super(advice);
  }
}

function refuseAny(problems: (string | boolean | undefined)[], advice: string): void {
  const found = problems.filter((each) => typeof each === 'string');
  if (found.length > 0) throw new Refusal(found, advice);
}

const nodeOf = ({ name, tags }: Vm): string => tags.find(TAGS.node.matches)?.slice(TAGS.node.start.length) ?? name;

function matchVms({ prefix, nodes }: Cluster, all: Vm[]) {
  const tagged = all.filter(({ tags }) => tags.includes(TAGS.cluster.of(prefix)) && tags.some(TAGS.state.matches));
  refuseAny(
    [tagged.length === 0 && `no VM that this login can see has the tag ${TAGS.cluster.of(prefix)}`],
    "Check clusterName and the cluster's ID. If the VMs are gone too, use: talos-proxmox etcd restore FILE",
  );
  const vmOf = ({ vmId, name }: NodeSummary) => tagged.find((vm) => vm.id === vmId && (nodeOf(vm) || name) === name);
  refuseAny(
    nodes.map((node) => !vmOf(node) && `${node.name} has no VM with the ID ${node.vmId} and the cluster's tags`),
    'Restore each from a Proxmox backup, or take it out of the program until the cluster is taken over.',
  );
  const pairs = nodes.map((node) => ({ node, vm: vmOf(node) as Vm }));
  // A stopped copy of a node, such as a restored backup, is left alone as in any deploy.
  const isCopy = (vm: Vm) => vm.status === 'stopped' && nodes.some(({ name }) => name === nodeOf(vm));
  refuseAny(
    tagged.map(
      (vm) => pairs.every((pair) => pair.vm !== vm) && !isCopy(vm) && `VM ${vm.id}, ${vm.name}, is not in the program`,
    ),
    'Put the program back as it was last deployed. If a VM is no node of this cluster, remove its tags.',
  );
  refuseAny(
    pairs.map(
      ({ node, vm }) => vm.status !== 'running' && `${node.name} is ${vm.status.replace('unknown', 'offline')}`,
    ),
    'Start each VM, and its host.',
  );
  const stateTags = unique(pairs.flatMap(({ vm }) => vm.tags.filter(TAGS.state.matches))).sort();
  refuseAny(
    [stateTags.length > 1 && `the VMs have the tags of several states: ${stateTags.join(', ')}`],
    `If all of those states are lost, give every VM the tag ${stateTags.at(-1)} in place of its own.`,
  );
  return { pairs, stateTag: stateTags[0] ?? '' };
}

function holdersOf({ prefix }: Cluster, stateTag: string, all: Vm[]): Record<string, Vm> {
  const holders = all.filter(({ tags }) => tags.includes(`disks.holder.${prefix}.${stateTag}`));
  return Object.fromEntries(
    holders.flatMap((vm) => {
      const key = new RegExp(` disks\\.of\\.([^. ]+\\.\\d+)-\\d+\\.${vm.id} `).exec(` ${vm.tags.join(' ')} `)?.[1];
      return key ? [[key, vm] as const] : [];
    }),
  );
}

async function requireHealth(talos: TalosClient[], { nodes }: Cluster): Promise<void> {
  const replies = await Promise.all(talos.map((node) => node.talosctl('get', 'hostname')));
  const distrusts = replies.map(({ ok, stderr }) => !ok && /x509|certificate|tls:/.test(stderr));
  refuseAny(
    talos.map((node, i) => distrusts[i] && `${node} does not trust these secrets`),
    "Pass this cluster's own with --secrets. `talosctl gen secrets --from-controlplane-config` rebuilds them.",
  );
  const advice = 'Restart or repair each, or restore its VM from a Proxmox backup.';
  refuseAny(
    talos.map((node, i) => !replies[i]?.ok && `${node} does not answer`),
    advice,
  );
  const members = talos.filter((_, i) => nodes[i]?.role === NodeRole.CONTROL_PLANE);
  const services = await Promise.all(members.map((node) => node.etcd()));
  refuseAny(
    members.map((node, i) => !services[i]?.healthy && `etcd is not healthy on ${node}`),
    advice,
  );
}

/** A deploy would upgrade a node whose version or schematic differs, and send Kubernetes's past Talos's upgrade. */
async function versionProblems(stack: Stack, id: string, wanted: NodeSummary, node: TalosClient, config: Mapping) {
  const image = String(blockAt(stack.config, clusterNames(id).node(node.name).machine).image);
  const schematic = /\/([0-9a-f]{64}):/.exec(image)?.[1];
  const comparisons = [
    ['Talos', await node.talosVersion(), wanted.talosVersion],
    ['Kubernetes', kubernetesVersionIn(config), kubernetesVersionOf(stack, id)],
    ['the schematic', schematic && (await node.schematic()), schematic],
  ];
  return comparisons.map(
    ([what, runs, has]) => runs !== has && `${node.name} runs ${what} ${runs ?? '(none)'}, and the program has ${has}`,
  );
}

/** A control plane's config holds every secret, though in other places from one contract to the next. */
function secretProblems({ name, config }: FoundNode, secrets: MachineSecrets) {
  const text = JSON.stringify(config);
  const holds = (value: string) => text.includes(value) || text.includes(JSON.stringify(atob(value)).slice(1, -1));
  const authorities = ['etcd', 'k8s', 'k8s_aggregator', 'k8s_serviceaccount'].map((each) => `certs.${each}.key`);
  return [...authorities, 'secrets.secretbox_encryption_secret'].map((path) => {
    const value = textOf(at(secrets, path));
    return value !== undefined && !holds(value) && `${name} has another ${path} than these secrets`;
  });
}

export async function findLostCluster(
  context: CommandContext,
  stack: Stack,
  cluster: Cluster,
  secrets: MachineSecrets,
): Promise<LostCluster> {
  const talosconfig = await talosconfigFor(context, secrets);
  const proxmox = new Proxmox(context, stack, cluster);
  const all = await proxmox.vms();
  const { pairs, stateTag } = matchVms(cluster, all);

  const reached = [];
  for (const { node, vm } of pairs) {
    const address =
      node.address ??
      node.ipv6Address ??
      (await proxmox.addressOf(vm, node.macAddress).catch((error: unknown) => {
        if (!(error instanceof CommandError)) throw error;
        const advice = "Restart or repair it, and check the token's guest-agent privilege.";
        throw new Refusal([`the guest agent of ${node.name} does not answer: ${error.message}`], advice);
      }));
    if (!address) throw new Refusal([`${node.name} reports no address on ${node.macAddress}`], 'Check its DHCP lease.');
    reached.push({ wanted: node, vm, talos: new TalosClient(context, talosconfig, node.name, address) });
  }
  await requireHealth(
    reached.map(({ talos }) => talos),
    cluster,
  );

  const nodes: FoundNode[] = [];
  const versions: (string | false)[] = [];
  for (const { wanted, vm, talos } of reached) {
    const config = await talos.config();
    nodes.push({ name: wanted.name, vm, address: talos.address, config });
    versions.push(...(await versionProblems(stack, cluster.id, wanted, talos, config)));
  }
  refuseAny(
    nodes.slice(0, 1).flatMap((controlPlane) => secretProblems(controlPlane, secrets)),
    'Rebuild the file with `talosctl gen secrets --from-controlplane-config`.',
  );
  refuseAny(versions, 'Put the versions and extensions that run into the program, and upgrade afterwards.');
  return { stateTag, nodes, holders: holdersOf(cluster, stateTag, all) };
}
