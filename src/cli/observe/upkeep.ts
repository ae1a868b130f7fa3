// What `status` and the commands that stop and start nodes look at: every machine of the cluster, whoever made it.
import * as v from 'valibot';
import { maintenanceTag } from '../../contract/marks';
import { WantedNode } from '../../contract/metadata';
import { NodeRole } from '../../model/enums';
import { NodeObject } from '../clients/kubernetes';
import { Guest } from '../clients/proxmox';
import { Reading, reading } from '../context';
import { parseAs } from '../system/json';
import { treesOf } from '../system/config-diff';
import { Machine, observe, Observed, shortName } from './observe';
import { readVms, vmWith } from './vms';
import { Cluster } from './project';
import { Pem } from './recorded';
import { readStorage, Storage } from './storage';

export interface Survey extends Observed {
  readonly storage: Reading<Storage>;
  /** The VMs of `oldNodes`, by name, as far as they can be found. */
  readonly oldVms: Record<string, Guest | undefined>;
  /** Kubernetes has refused the state's login in this run. */
  readonly isLoginRenewed: boolean;
}

export interface ClusterNode extends Partial<Machine> {
  readonly name: string;
  /** Without the domain. */
  readonly hostname: string;
  readonly role: NodeRole;
  /** `own` is a VM of this state, `old` one of `adopt.oldNodes`, and `other` anything else, such as bare metal. */
  readonly origin: 'own' | 'old' | 'other';
  readonly wanted?: WantedNode;
  readonly vm?: Guest;
  readonly object?: NodeObject;
}

export type OwnNode = ClusterNode & { readonly vm: Guest };

const Kubeconfig = v.object({
  clusters: v.tuple([v.object({ cluster: v.object({ 'certificate-authority-data': Pem }) })]),
  users: v.tuple([v.object({ user: v.object({ 'client-certificate-data': Pem, 'client-key-data': Pem }) })]),
});

/** The state's certificate lasts a year, and a new state has none. Any control plane signs a new one. */
async function renewLogin(cluster: Cluster, { nodes }: Observed): Promise<void> {
  const address = nodes.find(({ etcd }) => etcd.value?.healthy)?.address.value;
  if (!address) return;
  const [file] = treesOf(await cluster.talos.run(address, ['kubeconfig', '-'])) ?? [];
  const { clusters, users } = parseAs(Kubeconfig, file?.Config, `the kubeconfig from ${address}`);
  const [ca, { user }] = [clusters[0].cluster['certificate-authority-data'], users[0]];
  cluster.renewedLogin = { ca, cert: user['client-certificate-data'], key: user['client-key-data'] };
}

async function oldVmsOf({ proxmox }: Cluster, { oldNodes }: Observed, objects: NodeObject[] = []) {
  const vms = oldNodes.length > 0 ? await readVms(proxmox) : [];
  const uuidOf = (hostname: string) => objects.find(({ name }) => shortName(name) === shortName(hostname))?.systemUuid;
  return Object.fromEntries(oldNodes.map(({ name }) => [name, vmWith(vms, uuidOf(name))]));
}

export async function survey(cluster: Cluster): Promise<Survey> {
  const { kubernetes, wanted } = cluster;
  const seen = await observe(cluster);
  let { nodeObjects } = seen;
  const hasLogin = cluster.renewedLogin ?? cluster.logins.kubernetes;
  if (!hasLogin || nodeObjects.unknown?.startsWith('Kubernetes answered 401')) {
    await reading(() => renewLogin(cluster, seen));
    nodeObjects = await reading(() => kubernetes.nodes());
  }
  const [storage, { value: oldVms = {} }] = await Promise.all([
    nodeObjects.value ? reading(() => readStorage(kubernetes, wanted.extraHealthChecks)) : nodeObjects,
    reading(() => oldVmsOf(cluster, seen, nodeObjects.value)),
  ]);
  return { ...seen, nodeObjects, storage, oldVms, isLoginRenewed: cluster.renewedLogin !== undefined };
}

/** The program's nodes come first, in the order of the rollout. */
export function nodesOf(seen: Observed & Partial<Pick<Survey, 'oldVms'>>): ClusterNode[] {
  const objects = seen.nodeObjects.value ?? [];
  const metal = seen.bareMetal.filter(({ address }) => seen.oldNodes.every((it) => it.address.value !== address.value));
  const nameAt = ({ hostnameThere, address: { value = '' } }: Machine) =>
    hostnameThere.value ?? objects.find(({ addresses }) => addresses.includes(value))?.name ?? value;
  const known = [
    ...seen.nodes.map(({ vm: { value: vm }, ...node }) => ({
      ...node,
      origin: 'own' as const,
      vm: vm?.owner === 'this-state' ? vm : undefined,
    })),
    ...seen.oldNodes.map((node) => ({
      ...node,
      hostname: node.name,
      origin: 'old' as const,
      vm: seen.oldVms?.[node.name],
    })),
    ...metal.map((machine) => ({
      ...machine,
      name: nameAt(machine),
      hostname: nameAt(machine),
      role: NodeRole.CONTROL_PLANE,
      origin: 'other' as const,
    })),
  ].map((node) => ({ ...node, hostname: shortName(node.hostname) }));
  const byHostname = new Map(objects.map((object) => [shortName(object.name), object]));
  const others = [...byHostname]
    .filter(([name]) => known.every(({ hostname }) => hostname !== name))
    .map(([name]) => ({ name, hostname: name, role: NodeRole.WORKER, origin: 'other' as const }));
  return [...known, ...others].map((node) => ({ ...node, object: byHostname.get(node.hostname) }));
}

/** Those that the command may stop and start. */
export const ownNodesOf = (seen: Observed): OwnNode[] =>
  nodesOf(seen).filter((node): node is OwnNode => node.origin === 'own' && node.vm !== undefined);

/** The host that `maintenance start` took the VM from, in lower case. */
export const awayFrom = ({ vm }: Pick<ClusterNode, 'vm'>): string | undefined =>
  vm?.tags.find((tag) => tag.startsWith(maintenanceTag('')))?.slice(maintenanceTag('').length);
