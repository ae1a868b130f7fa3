// Reads what is left to do from the plan of the goal. Its old values are refreshed, so they are what runs.
import * as v from 'valibot';
import { installerSchematic, installerVersion } from '../../contract/metadata';
import { TAGS } from '../../contract/tags';
import { NodeRole } from '../../model/enums';
import { isControlPlane } from '../../spec/types';
import { effectOfEdit } from '../../talos/boot-settings';
import { ADDON_RELEASES, KUBERNETES_RELEASES, Releases, TALOS_RELEASES } from '../../talos/releases';
import { LAST_REBOOTING_MINOR, minorOf } from '../../talos/versions';
import { itemsOf } from '../../util/data';
import { Observed, ObservedNode, shortName } from '../observe/observe';
import { ClusterPlan, membersOf } from '../report/cluster-plan';
import { configOf, diffConfigs } from '../system/config-diff';
import { dig, parseAs, textOf } from '../system/json';
import { ResourceChange } from '../system/plan';
import { Difference, NodeDifference, NodeState, Versions } from './difference';
import { Deployed, withTag } from './holds';

const NodeRecord = v.object({
  role: v.enum(NodeRole),
  hostname: v.string(),
  vmId: v.pipe(v.union([v.string(), v.number()]), v.transform(Number)),
  macAddress: v.string(),
  network: v.picklist(['dhcp', 'dhcpReserved', 'staticIp']),
  address: v.string(),
});

const isFromFactory = (installer = ''): boolean =>
  /\/nocloud-installer(-secureboot)?\/[0-9a-f]{64}:[^:/@]+$/.test(installer);

const tagsOf = (vm: ResourceChange | undefined, side: 'before' | 'after') => itemsOf(vm?.[side].tags).map(String);

/** Tags are written before a rollout. If that stopped halfway, the cluster must first get to where it was going. */
function underWay({ now, goal }: Versions, tag: string | undefined, releases: Releases): string {
  const minor = tag ? minorOf(tag) : 0;
  if (minor <= minorOf(now)) return now;
  return minor === minorOf(goal) ? goal : (releases[minor] ?? now);
}

function deployedOf({ find, names, before }: ClusterPlan, { name, wanted }: ObservedNode): Deployed | undefined {
  const [record, vm, machine] = [names.record(name), names.node(name).vm, names.node(name).machine].map(find);
  const installer = textOf(machine?.before.image);
  if (!record?.exists || !installer) return undefined;
  const { network, address, ...fixed } = parseAs(NodeRecord, record.before.input, `the record of ${name}`);
  const member = membersOf(before).find((each) => each.name === name);
  return {
    identity: {
      ...fixed,
      name,
      // A removal that stopped halfway has taken the node out of the record of the rollout.
      group: member?.group ?? (isControlPlane(fixed) ? (before?.groups[0]?.id ?? '') : (wanted?.group ?? 'leaving')),
      vmName: textOf(vm?.before.name) ?? name,
      host: textOf(vm?.before.node_name) ?? '',
      addressing: network,
      address: network === 'dhcp' ? undefined : address,
      build: textOf(record.before.triggers_replace) ?? '',
    },
    talos: installerVersion(installer) ?? wanted?.talosVersion ?? '',
    installer: { now: installer, goal: textOf(machine?.after.image) },
  };
}

const goalOf = ({ wanted }: ObservedNode): NodeState | undefined =>
  wanted && {
    controlPlane: isControlPlane(wanted),
    group: wanted.group,
    hostname: shortName(wanted.hostname),
    address: wanted.address ?? wanted.ipv6Address ?? wanted.macAddress,
    talos: wanted.talosVersion,
    fromFactory: isFromFactory(wanted.installerImage),
  };

/** Whether the node is to get a boot setting, or has one, that it has not booted with. */
function awaitsBoot({ find, names }: ClusterPlan, name: string): boolean {
  const booted = dig(find(`${names.booted}["${name}"]`)?.before, 'input', 'hash');
  const settings = find(`${names.bootSettings}["${name}"]`);
  // If a patch is known only at apply, so is this. That deploy then fails at its end, and the next makes the restarts.
  const wanted = settings?.after.triggers_replace;
  return booted !== undefined && typeof wanted === 'string' && booted !== wanted;
}

function rebootsForConfig({ find, names }: ClusterPlan, name: string, versions: string[]): boolean {
  const machine = find(names.node(name).machine);
  const minor = Math.max(...versions.map(minorOf));
  const [before, after] = [machine?.before, machine?.after].map((side) => configOf(side?.machine_configuration));
  return !!before && !!after && diffConfigs(before, after).some(({ path }) => effectOfEdit(path, minor) === 'reboots');
}

function nodeDifference(cluster: ClusterPlan, node: ObservedNode, old?: Deployed): NodeDifference {
  const { name, answers } = node;
  const vm = cluster.find(cluster.names.node(name).vm);
  const goal = goalOf(node);
  // A deploy that stopped has made this VM, and the node has not joined.
  if (!old) return vm?.exists ? { name, goal, now: goal, rebuilt: vm.destroys, dead: vm.destroys } : { name, goal };
  const { identity, talos, installer } = old;
  const tag = tagsOf(vm, 'before').find(TAGS.talos.matches);
  const now: NodeState = {
    controlPlane: isControlPlane(identity),
    group: identity.group,
    hostname: shortName(identity.hostname),
    address: identity.address ?? identity.macAddress,
    talos: underWay({ now: talos, goal: goal?.talos ?? talos }, tag, TALOS_RELEASES),
    fromFactory: isFromFactory(installer.now),
  };
  const rebuilt = goal && (!vm?.exists || vm.destroys);
  // A stopped control plane that is to go is started, so that it can leave etcd.
  const isStartedFirst = vm?.before.started === false && now.controlPlane && !goal;
  const needsBoot = minorOf(talos) > LAST_REBOOTING_MINOR && awaitsBoot(cluster, name);
  const wanted = node.wanted?.installerImage ?? '';
  const newExtensions =
    now.fromFactory && goal?.fromFactory && installerSchematic(installer.now) !== installerSchematic(wanted);
  // A new extension's service holds the boot until it has its config, so that must be known too.
  const hasConfig = cluster.find(cluster.names.node(name).machine)?.isUnknown('machine_configuration') === false;
  return {
    ...{ name, now, goal, rebuilt, needsBoot, newExtensions },
    restarts: needsBoot || (vm?.action === 'update' && vm.differs('initialization', 0, 'interface')),
    rebootsForConfig: rebootsForConfig(cluster, name, [talos, goal?.talos ?? talos]),
    canBeStaged: answers && (newExtensions ? hasConfig : withTag(installer.now, goal?.talos ?? '') === wanted),
    dead: (!goal || rebuilt) && !answers && !isStartedFirst,
  };
}

function addonsOf({ find, names }: ClusterPlan): Difference['addons'] {
  const installed = Object.keys(ADDON_RELEASES).flatMap((id) => {
    const release = find(`helm_release.${names.addon(id)}`);
    const [now, goal] = [textOf(release?.before.version), textOf(release?.after.version)];
    return now && goal ? [[id, { now, goal }] as const] : [];
  });
  return Object.fromEntries(installed);
}

/** Whether a version is in the tags or in Helm, although no deploy has finished with it. */
function isUnfinished({ find, names }: ClusterPlan, tags: string[], addons: Difference['addons']): boolean {
  const has = (records: string, key: string) => find(`${records}["${key}"]`)?.exists === true;
  const isPending = ([id, { now }]: [string, Versions]) =>
    has(names.minors, `${id} 1`) && !has(names.minors, `${id} 1.${minorOf(now)}`);
  return tags.some((tag) => !has(names.finished, tag)) || Object.entries(addons).some(isPending);
}

/** @param unsettled whether the plan was refused for something that an apply without other changes mends */
export function readDifference(cluster: ClusterPlan, seen: Observed, unsettled: boolean) {
  const { find, names, before, after } = cluster;
  const olds = new Map(seen.nodes.map((node) => [node.name, deployedOf(cluster, node)]));
  const nodes = seen.nodes.map((node) => nodeDifference(cluster, node, olds.get(node.name)));
  const vms = seen.nodes.map(({ name }) => ({ name, vm: find(names.node(name).vm) }));
  const tagged = (tag: (typeof TAGS)['talos']) => vms.flatMap(({ vm }) => tagsOf(vm, 'before').filter(tag.matches));
  const anchorIn = (side: 'before' | 'after') => vms.find(({ vm }) => tagsOf(vm, side).some(TAGS.anchor.matches))?.name;
  const goal = seen.wanted.kubernetesVersion;
  const running = { now: seen.recorded.kubernetesVersion ?? goal, goal };
  const addons = addonsOf(cluster);
  const difference: Difference = {
    nodes: nodes.filter(({ now, goal: wanted }) => now ?? wanted),
    kubernetes: { now: underWay(running, tagged(TAGS.kubernetes).sort().at(-1), KUBERNETES_RELEASES), goal },
    addons,
    anchor: { now: anchorIn('before') ?? anchorIn('after') ?? '', goal: anchorIn('after') },
    otherMembers: seen.bareMetal.length,
    maxUnavailable: Object.fromEntries((after?.groups ?? []).map((group) => [group.id, group.max_unavailable])),
    unsettled:
      unsettled ||
      nodes.some(({ needsBoot }) => needsBoot) ||
      isUnfinished(cluster, [...tagged(TAGS.talos), ...tagged(TAGS.kubernetes)], addons),
  };
  const order = new Set([...membersOf(before), ...seen.nodes].map(({ name }) => name));
  return { difference, deployed: [...order].flatMap((name) => olds.get(name) ?? []) };
}
