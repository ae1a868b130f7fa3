// Asks a cluster that was made elsewhere for all that ./found.ts describes. It only reads.
import { writeFileSync } from 'node:fs';
import { isIP } from 'node:net';
import * as v from 'valibot';
import { NodeRole } from '../../model/enums';
import { isControlPlane } from '../../spec/types';
import { at, itemsOf, Mapping, nameOf } from '../../util/data';
import { familyOf, networkOf, rangeOf } from '../../util/ip';
import { Kubernetes, NodeObject } from '../clients/kubernetes';
import { Proxmox } from '../clients/proxmox';
import { EtcdMember, kubernetesVersionIn, Talos } from '../clients/talos';
import { CommandError, Context, Reading, reading } from '../context';
import { shortName } from '../observe/observe';
import { readVms, vmWith } from '../observe/vms';
import { readStorage, Storage } from '../observe/storage';
import { clusterNameOf, contractOf, endpointOf, FoundNode, FoundNodes, Link, Subnet, treeOf } from './found';
import { portObstacles, refuseAny } from './obstacles';

const GENERATE_SECONDS = 60;

const Address = v.object({ address: v.string(), linkName: v.string(), layer: v.optional(v.string()) });
const Text = v.nullish(v.string(), '');
const Route = v.object({ dst: Text, gateway: Text, outLinkName: Text });
const Resolvers = v.object({ dnsServers: v.nullish(v.array(v.string()), []), layer: v.string() });
const LinkStatus = v.object({
  hardwareAddr: v.string(),
  mtu: v.optional(v.number()),
  vlan: v.optional(v.object({ vlanID: v.number() })),
});
const Extension = v.object({ metadata: v.object({ name: v.string() }) });
const Member = v.object({ addresses: v.array(v.string()), machineType: v.string() });

/** The node lists its addresses from any source but a router, and says in `layer` from which: DHCP is an `operator`. */
export async function readLink(talos: Pick<Talos, 'get' | 'getOne'>, address: string): Promise<Link> {
  const isOwn = (it: { address: string }) => it.address.startsWith(`${address}/`);
  const specs = await talos.get(address, ['addressspecs'], Address);
  const own = specs.find(isOwn) ?? (await talos.get(address, ['addressstatuses'], Address)).find(isOwn);
  if (!own) throw new CommandError(`${address} does not list that address as one of its own`);
  const [routes, resolvers, link] = await Promise.all([
    talos.get(address, ['routespecs'], Route),
    talos.getOne(address, ['resolverspecs'], Resolvers),
    talos.getOne(address, ['linkstatuses', own.linkName], LinkStatus),
  ]);
  const defaults = routes.filter(
    ({ dst, outLinkName }) => /^$|\/0$/.test(dst) && ['', own.linkName].includes(outLinkName),
  );
  const subnetOf = (withPrefix: string): Subnet => ({
    address: withPrefix.replace(/\/.*/, ''),
    // DHCPv6 tells no prefix length.
    cidr: networkOf(withPrefix.replace(/\/128$/, '/64')),
    gateway: defaults.find(({ gateway }) => isIP(gateway) === familyOf(withPrefix))?.gateway,
  });
  // A VIP is a single address, with no network around it.
  const second = specs
    .filter((it) => it.linkName === own.linkName && familyOf(it.address) !== familyOf(address))
    .find((it) => rangeOf(it.address).hostBits > 0 && !/^fe80:/.test(it.address));
  return {
    ...subnetOf(own.address),
    isLeased: own.layer === 'operator' && familyOf(address) === 4,
    second: second && subnetOf(second.address),
    mtu: link.mtu,
    nameservers: ['platform', 'cmdline'].includes(resolvers.layer) ? resolvers.dnsServers : [],
    macAddress: link.hardwareAddr.toLowerCase(),
    vlanId: link.vlan?.vlanID,
  };
}

const roleOf = (config: Mapping): NodeRole =>
  ['controlplane', 'init'].includes(nameOf(at(config, 'machine.type'))) ? NodeRole.CONTROL_PLANE : NodeRole.WORKER;

async function readNode(talos: Talos, object: NodeObject, address: string): Promise<FoundNode> {
  const text = await talos.configText(address);
  const config = treeOf(text);
  const extensions = await talos.get(address, ['extensionstatuses.runtime.talos.dev'], Extension);
  const security = await talos.getOne(address, ['securitystates.talos.dev'], v.object({ secureBoot: v.boolean() }));
  return {
    ...{ name: object.name, role: roleOf(config), address, text, config },
    // Every release of Talos answers this, also one that is too old.
    talosVersion: /Server:[^]*?Tag:\s*(\S+)/.exec(await talos.run(address, ['version']))?.[1] ?? '',
    kubernetesVersion: kubernetesVersionIn(config) ?? nameOf(object.kubeletVersion).replace(/^v/, ''),
    // The factory and the installer add these two.
    extensions: extensions
      .map(({ metadata }) => metadata.name)
      .filter((it) => !['schematic', 'modules.dep'].includes(it)),
    secureBoot: security.secureBoot,
    link: await readLink(talos, address),
  };
}

async function controlPlaneOf(talos: Talos, address: string): Promise<string> {
  if (roleOf(treeOf(await talos.configText(address))) === NodeRole.CONTROL_PLANE) return address;
  const members = await talos.get(address, ['members'], Member);
  const [found] = members.flatMap(({ machineType, addresses }) => (machineType === 'worker' ? [] : addresses));
  if (found) return found;
  throw new CommandError(`${address} is a worker; pass --nodes with the address of a control plane`);
}

/** The owner's kubeconfig is not needed, and may name an endpoint that this machine cannot reach. */
async function kubernetesAt({ live }: Context, talos: Talos, address: string): Promise<Kubernetes> {
  const file = treeOf((await talos.run(address, ['kubeconfig', '-'])).replace(/^kind: .*/m, ''));
  const pem = (list: string, path: string) => atob(nameOf(at(itemsOf(file[list])[0], path)));
  return new Kubernetes(live, () => ({
    addresses: [address],
    ca: pem('clusters', 'cluster.certificate-authority-data'),
    cert: pem('users', 'user.client-certificate-data'),
    key: pem('users', 'user.client-key-data'),
  }));
}

const MEND_ETCD = 'A new member could cost it its quorum, so mend that first.';

async function requireHealthyEtcd(talos: Talos, address: string): Promise<EtcdMember[]> {
  const isHealthy = async (at?: string) => at && (await reading(() => talos.etcd(at))).value?.healthy;
  refuseAny((await isHealthy(address)) ? [] : [`etcd is not healthy on ${address}. ${MEND_ETCD}`]);
  const members = await talos.etcdMembers(address);
  const healthy = await Promise.all(members.map((member) => isHealthy(member.address)));
  refuseAny(
    members
      .filter((_, index) => !healthy[index])
      .map(
        ({ id, hostname }) =>
          `etcd is not healthy on ${hostname || id}. ${MEND_ETCD} If that node is gone for good, run: ` +
          `talosctl --nodes ${address} etcd remove-member ${id}`,
      ),
  );
  return members;
}

export interface Survey {
  readonly nodes: FoundNodes;
  readonly storage: Reading<Storage>;
}

/** Kubernetes lists the nodes, since Talos's own discovery may be off, and forgets a node that is down. */
export async function survey(context: Context, talos: Talos, given: string): Promise<Survey> {
  const first = await controlPlaneOf(talos, given);
  refuseAny(portObstacles(treeOf(await talos.configText(first))));
  const members = await requireHealthyEtcd(talos, first);
  const kubernetes = await kubernetesAt(context, talos, first);
  const [objects, vms] = await Promise.all([kubernetes.nodes(), readVms(new Proxmox(context))]);
  const read = async (object: NodeObject): Promise<FoundNode> => {
    // Talos's health check wants the address that etcd advertises.
    const member = members.find(({ hostname }) => shortName(hostname) === shortName(object.name));
    const address = member?.address ?? object.addresses.find((each) => isIP(each)) ?? '';
    return { ...(await readNode(talos, object, address)), vm: vmWith(vms, object.systemUuid) };
  };
  const readings = await Promise.all(objects.map((object) => reading(() => read(object))));
  const all = readings.flatMap(({ value }) => value ?? []);
  const unlisted = members.filter(
    ({ hostname }) => !objects.some(({ name }) => shortName(name) === shortName(hostname)),
  );
  refuseAny([
    ...objects.flatMap(({ name }, index) => {
      const { unknown } = readings[index] ?? {};
      const fix = `Bring it back, or if it is gone for good, run: kubectl delete node ${name}`;
      return unknown ? `The node ${name} cannot be read: ${unknown}. ${fix}` : [];
    }),
    ...unlisted.map(({ hostname }) => `Kubernetes has no Node for ${hostname}. Restart its kubelet.`),
    ...all
      .filter((node) => isControlPlane(node) && !members.some(({ address }) => address === node.address))
      .map(({ name }) => `The control plane ${name} is no member of etcd. ${MEND_ETCD}`),
  ]);
  const nodes = [...all.filter(isControlPlane), ...all.filter((node) => !isControlPlane(node))] as FoundNodes;
  return { nodes, storage: await reading(() => readStorage(kubernetes, [], { going: nodes.map(({ name }) => name) })) };
}

/** Runs `talosctl gen`, with a file for the last of `args`. */
async function generate({ live, privateFile }: Context, args: string[], input: string): Promise<string> {
  const file = privateFile();
  writeFileSync(file, input, { mode: 0o600 });
  const { ok, stdout, stderr } = await live.talosctl('', ['gen', ...args, file], GENERATE_SECONDS);
  if (ok) return stdout;
  // Later lines quote the config.
  const [cause] = stderr.replace('generating PKI and tokens', '').trim().split('\n');
  throw new CommandError(`\`talosctl gen ${args[0]}\` failed: ${cause}; use a talosctl that is as new as the nodes`);
}

export const bundleOf = async (context: Context, { text }: FoundNode): Promise<Mapping> =>
  treeOf(await generate(context, ['secrets', '--output-file', '-', '--from-controlplane-config'], text));

/** By role, what Talos generates for this cluster before any patch. */
export async function generatedConfigs(context: Context, node: FoundNode, secrets: string) {
  const { config, kubernetesVersion } = node;
  const ofRole = async (role: NodeRole) => {
    const args = [
      ...['config', clusterNameOf(config), endpointOf(config), '--with-docs=false', '--with-examples=false'],
      ...['--talos-version', contractOf(config), '--kubernetes-version', kubernetesVersion],
      ...['--output-types', role, '--output', '-', '--with-secrets'],
    ];
    return treeOf(await generate(context, args, secrets));
  };
  return {
    [NodeRole.CONTROL_PLANE]: await ofRole(NodeRole.CONTROL_PLANE),
    [NodeRole.WORKER]: await ofRole(NodeRole.WORKER),
  };
}
