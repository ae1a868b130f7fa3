// Connects a cluster to the safety logic in ../safety: gives it its variables, and turns its refusals into conditions.
import { LOCALS, TABLES } from '../../../.gen/safety';
import { keepsHardware } from '../../spec/hold';
import { ResolvedNode } from '../../spec/resolve';
import { inRolloutOrder } from '../../spec/rollout';
import { isControlPlane, isLeased } from '../../spec/types';
import { rootName } from '../../contract/addresses';
import { COMMAND_FINDS_THE_ORDER, RefusalCode } from '../../contract/refusals';
import { isBeyondProvider, KUBERNETES_LEAD, minorOf } from '../../talos/versions';
import { SafetyVariable } from '../locals';
import { Attributes, conditionOf, interpolate } from '../syntax';
import { adoption } from './adoption';
import { readWhilePlanning } from './api';
import { byName, Graph } from './context';
import { controlPlaneReads } from './control-planes';
import type { effects } from './effects';
import { hardwareRecords } from './hardware';
import { keptData, originRecord } from './kept-disks';
import { protectedVms } from './protection';
import { releaseVariables } from './releases';
import { vmIds } from './vm-ids';
import { storageVariables } from './storage';
import { addressTag, volumeNames } from './vms';

function clusterFacts({ cluster, references, blueprint, nodes, controlPlanes, waits }: Graph): Attributes {
  return {
    id: cluster.id,
    root: rootName(cluster.id),
    prefix: cluster.prefix,
    safety_checks: cluster.safetyChecks,
    control_planes: controlPlanes.map(({ name }) => name),
    anchor: references.anchor?.name ?? '',
    max_unavailable: Object.fromEntries(blueprint.groups.slice(1).map((group) => [group.id, group.maxUnavailable])),
    kubernetes: cluster.kubernetesVersion,
    kubernetes_minor: minorOf(cluster.kubernetesVersion),
    kubernetes_lead: KUBERNETES_LEAD.most,
    beyond_provider: isBeyondProvider(cluster.kubernetesVersion, nodes),
    leased_api: controlPlanes.some(isLeased),
    has_addons: Object.values(waits.stages).flat().length > 0,
    platform_addons: waits.stages.platform.length > 0,
    allow_data_loss: cluster.options.allowDataLoss ?? [],
  };
}

const nodeFacts = ({ cluster }: Graph, node: ResolvedNode, position: number): Attributes => ({
  position,
  group: node.group,
  control_plane: isControlPlane(node),
  hostname: node.hostname,
  vm_name: node.vmName,
  vm_id: node.vmId.value,
  hosts: node.hosts,
  first_host: node.firstHost,
  address_tag: addressTag(node),
  talos: minorOf(node.image.talosVersion.value),
  disks: Object.fromEntries(node.disks.map(({ slot, sizeGiB }) => [slot, sizeGiB])),
  volumes: volumeNames(node),
  pci: node.pciDevices.length + node.usbDevices.length > 0,
  cloned: node.image.boot.kind === 'template',
  held: keepsHardware(cluster, node),
});

/** The variables that other steps of the graph return. */
type Recorded = ReturnType<typeof effects> &
  Record<'kept_disks' | 'fixed_settings' | 'control_planes_created_at' | 'workers_created_at', Attributes>;

/** Emits the logic as locals of this cluster. Each VM adds its own entry to `hardware`. */
function emitLogic(graph: Graph, recorded: Recorded): void {
  const { blocks, names, safety, nodes } = graph;
  const vmList = blocks.add(`data.proxmox_virtual_environment_vms.${names.part('vms')}`, {});
  const nodeLists = readWhilePlanning(graph, 'api_must_list_nodes', '/api/v1/nodes', safety.must_list_kubernetes_nodes);
  const order = inRolloutOrder(graph.blueprint.groups).flatMap((group) => group.nodes.map(({ name }) => name));
  const stepwise = graph.blueprint.addons.filter(({ stepwiseVersion }) => stepwiseVersion);
  const inputsOf = (records: string) => interpolate(`{ for key, record in ${records} : key => record.input }`);
  const variables: Record<Exclude<SafetyVariable, 'hardware'>, unknown> = {
    ...recorded,
    ...hardwareRecords(graph),
    ...controlPlaneReads(graph),
    ...releaseVariables(graph),
    ...adoption(graph),
    ...storageVariables(graph),
    ...vmIds(graph),
    volume_owners: graph.blueprint.addons.flatMap(({ volumeOwners = [] }) => volumeOwners.map(({ value }) => value)),
    protected: protectedVms(graph),
    ...keptData(graph),
    origin: originRecord(graph),
    cluster: clusterFacts(graph),
    nodes: byName(nodes, (node) => nodeFacts(graph, node, order.indexOf(node.name))),
    bare_metal: graph.bareMetalControlPlanes,
    listed_vms: interpolate(`${vmList}.vms`),
    kubernetes_node_lists: interpolate(`${nodeLists}[*].response_body`),
    plan_time: interpolate('plantimestamp()'),
    cluster_record: interpolate(`${names.fixed}.input`),
    records: inputsOf(names.records),
    bootstrapped_at: interpolate(`${names.bootstrapTime}.input`),
    secrets_made_at: graph.secrets.kind === 'attributes' ? '' : interpolate(`${names.secretsRecord}.input`),
    addons_changed_at: interpolate(`${names.addons}.input`),
    clients_changed_at: graph.clientResources ? interpolate(`${names.clients}.input`) : '',
    services_changed_at: interpolate(`${names.services}.input`),
    kubernetes_reached_at: interpolate(`${names.kubernetesVersion}.input`),
    finished_at: inputsOf(names.finished),
    addon_versions: Object.fromEntries(stepwise.map(({ id, stepwiseVersion }) => [id, stepwiseVersion])),
    addons_reached_at: stepwise.length > 0 ? inputsOf(names.minors) : {},
  };
  const rename = (_key: string, value: unknown) =>
    typeof value === 'string' ? value.replace(/\b(local|var)\.(?=\w)/g, `local.${names.part('')}`) : value;
  const logic = JSON.parse(JSON.stringify(LOCALS), rename) as Attributes;
  for (const [name, value] of Object.entries({ ...variables, ...logic })) {
    blocks.local(`local.${names.part(name)}`, value);
  }
}

/** A key such as `node-fixed (tokens)` is a second entry for one code. */
const codeOf = (key: string): RefusalCode => key.replace(/ .*/, '') as RefusalCode;

/** One condition for each refusal, so that one that is unknown while planning delays no other. */
function conditions({ cluster, safety }: Graph, table: (typeof TABLES)[number]): Attributes[] {
  const entries: [string, { message: unknown; class: string; always?: boolean }][] = Object.entries(LOCALS[table]);
  return entries
    .filter(([, { always }]) => always ?? cluster.safetyChecks)
    .map(([key, entry]) => {
      const refusal = `${safety[table]}["${key}"]`;
      const message = `replace(join(" ", ${refusal}.message), "%s", join(", ", ${refusal}.offenders))`;
      const condition = `length(${refusal}.offenders) == 0`;
      const offer = entry.class === 'order' ? COMMAND_FINDS_THE_ORDER : '';
      return conditionOf({ code: codeOf(key), condition, message: interpolate(message) + offer });
    });
}

/** The refusals that stop a node's record, and so its VM. Each node evaluates them, so only those that can fail. */
export function recordConditions({ safety, cluster, nodes }: Graph, hasTokens: boolean): Attributes[] {
  const canFail: Record<string, boolean> = {
    'adopt-unchecked': Boolean(cluster.options.adopt),
    'cluster-fixed (tokens)': hasTokens,
    'vm-id-taken (kept disk)': nodes.some(({ disks }) => disks.some(({ keep }) => keep)),
  } satisfies Partial<Record<keyof typeof LOCALS.before_vms, boolean>>;
  return Object.keys(LOCALS.before_vms)
    .filter((key) => canFail[key] ?? true)
    .map((key) => {
      const message = `lookup(${safety.before_vms}["${key}"].message_by_node, each.key, "")`;
      return conditionOf({ code: codeOf(key), condition: `${message} == ""`, message: interpolate(message) });
    });
}

/** Synth judges where new VMs would go. Only a plan knows where the VMs are. */
function warnOfQuorumOnOneHost({ blocks, names, safety, cluster }: Graph): void {
  const code = 'quorum-on-one-host';
  if (cluster.options.acknowledgeWarnings?.includes(code)) return;
  const message =
    `The cluster stops when ${interpolate(`join(" or ", ${safety.hosts_with_quorum})`)} does, since half or more ` +
    'of the control planes run there. Migrate one to another listed host in Proxmox.';
  blocks.check(
    names.part('quorum'),
    conditionOf({ code, condition: `length(${safety.hosts_with_quorum}) == 0`, message }),
  );
}

/** Refuses, while planning, the changes that no order can make safe. */
export function guards(graph: Graph, recorded: Recorded): void {
  const { blocks, names, cluster } = graph;
  emitLogic(graph, recorded);
  for (const table of TABLES) {
    if (table === 'adoption' && !cluster.options.adopt) continue;
    const milestone = table === 'before_addons' ? names.bootstrapped : names.ready;
    blocks.extend(milestone, { lifecycle: { precondition: conditions(graph, table) } });
  }
  warnOfQuorumOnOneHost(graph);
}
