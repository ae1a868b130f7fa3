// What each resource of a deploy means to the user. Records and other bookkeeping mean nothing, and are not shown.
import { clusterNames, logicalId, Names } from '../../contract/addresses';
import { has, NodeReport, PreviewReport } from './report';

export interface Phase {
  /** A node's name, or the cluster's ID, or the address of a resource of the user's own. */
  readonly subject: string;
  readonly doing: string;
  /** What the node goes on with by itself once the step has ended. */
  readonly afterwards?: string;
  /** What to do when it fails. */
  readonly advice?: string;
}

const ADVICE = {
  holder: 'It holds a kept disk, which a destroy leaves alone. Before you delete that VM, see docs/storage.md.',
  proxmox: "Read the task's log in Proxmox, and run `talos-proxmox doctor`.",
  firstConfig: "Check that this machine reaches port 50000 at the address on the VM's console.",
  machine: "Read the node's console in Proxmox, or `talosctl dmesg`.",
  health: 'Run `talosctl health`, which names the node and the cause, and mend or rebuild that node.',
  edit: 'If the node does not come back with the new config, take the edit back.',
  bootstrap: 'Read the consoles of the control planes: their install may have failed.',
  api: 'Check the control planes with `talosctl health`.',
  kubernetes: 'Find the node with `kubectl get nodes`, and read its `talosctl logs kubelet`.',
  addon: "Look at the release's pods with `kubectl get pods --all-namespaces`.",
};

/** By Terraform's action. `other` stands for the rest. */
type Doing = Partial<Record<string, string>> & { readonly other: string };
type Meaning = readonly [doing: Doing, advice: string];

const always = (doing: string, advice: string): Meaning => [{ other: doing }, advice];
// These checks also run for a node that does not change, so the words promise it no turn.
const HEALTH = always("checking the cluster's health", ADVICE.health);

function ofNode(names: Names, node: NodeReport): [string, Meaning][] {
  const own = names.node(node.name);
  const update = has(node, 'migrated') ? 'migrating the VM' : 'updating the VM';
  // A new certificate for Terraform updates every machine, and sends nothing.
  const config = node.steps.length > 0 ? 'applying the config' : 'renewing the login';
  const change = has(node, 'upgraded') ? 'upgrading Talos' : config;
  return [
    [own.vm, [{ create: 'creating the VM', delete: 'deleting the VM', other: update }, ADVICE.proxmox]],
    [own.firstConfig, [{ delete: undefined, other: 'installing Talos' }, ADVICE.firstConfig]],
    [own.services, [{ delete: undefined, other: 'configuring an extension' }, ADVICE.machine]],
    [own.machine, [{ create: 'joining', delete: 'leaving the cluster', other: change }, ADVICE.machine]],
    [own.check, HEALTH],
    [own.resizeCheck, HEALTH],
    [own.resizeProbe, HEALTH],
    [own.servicesCheck, always('checking its health', ADVICE.health)],
    [own.pause, always('waiting for the edit to take effect', ADVICE.health)],
    [own.restarted, always('checking that it is back after the edit', ADVICE.edit)],
  ];
}

/** By resource type, for what belongs to no node. */
const OF_CLUSTER: Partial<Record<string, Meaning>> = {
  proxmox_download_file: [{ delete: 'deleting an old image', other: 'downloading the image' }, ADVICE.proxmox],
  proxmox_virtual_environment_vm: [{ delete: 'keeping a kept disk', other: 'preparing a kept disk' }, ADVICE.holder],
  talos_machine_bootstrap: [{ delete: undefined, other: 'bootstrapping etcd' }, ADVICE.bootstrap],
  talos_cluster_health: always('checking the health of all nodes', ADVICE.health),
  http: always('waiting for the Kubernetes API', ADVICE.api),
  talos_cluster: [
    { create: 'waiting for the control planes', delete: undefined, other: 'upgrading Kubernetes' },
    ADVICE.kubernetes,
  ],
};

const AFTERWARDS: Partial<Record<string, string>> = {
  'creating the VM': 'booting',
  'installing Talos': 'installing Talos and starting',
};

const VERBS: Partial<Record<string, string>> = { create: 'creating', delete: 'deleting', update: 'updating' };

export type PhaseOf = (address: string, action: string) => Phase | undefined;

export function phasesOf({ clusters }: PreviewReport): PhaseOf {
  const all = clusters.map((cluster) => ({ ...cluster, names: clusterNames(cluster.id) }));
  const byAddress = new Map(
    all.flatMap(({ names, nodes }) =>
      nodes.flatMap((node) => ofNode(names, node).map(([address, meaning]) => [address, { node, meaning }] as const)),
    ),
  );
  return (instance, action) => {
    const address = instance.replace(/\[.*$/, '');
    const [name, type = ''] = [logicalId(address), address.split('.').at(-2)];
    const cluster = all.find(({ names }) => name.startsWith(names.part('')));
    const verb = VERBS[action];
    if (!cluster) return verb ? { subject: instance, doing: verb } : undefined;
    // The drain behind a hold says itself what it waits for.
    if (name.startsWith(cluster.names.part('hold_'))) return undefined;
    const addon = name.startsWith(cluster.names.addon('')) && name.slice(cluster.names.addon('').length);
    if (addon && verb && type !== 'terraform_data' && type !== 'null_resource') {
      const doing = `${verb} add-on ${addon.replaceAll('_', '/')}`;
      return { subject: cluster.id, doing, advice: ADVICE.addon };
    }
    if (type === 'talos_cluster' && action === 'update' && !cluster.kubernetes) return undefined;
    const { node, meaning = OF_CLUSTER[type] } = byAddress.get(address) ?? {};
    const doing = meaning && (action in meaning[0] ? meaning[0][action] : meaning[0].other);
    return doing
      ? { subject: node?.name ?? cluster.id, doing, advice: meaning[1], afterwards: AFTERWARDS[doing] }
      : undefined;
  };
}
