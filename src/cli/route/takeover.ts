// What `adopt --lost-state` does. It starts a new state for the cluster's VMs, and changes none of them.
import { ADOPTED, CheckedNode } from '../../contract/adoption';
import { sha256 } from '../../contract/identity';
import { installerSchematic } from '../../contract/metadata';
import { TAGS } from '../../contract/tags';
import { Found } from '../../contract/variants';
import { NodeRole } from '../../model/enums';
import { at, unique } from '../../util/data';
import { Guest } from '../clients/proxmox';
import { Finding, Reading } from '../context';
import { Running } from '../observe/inspect';
import { labelOf, Observed, ObservedNode } from '../observe/observe';
import { holderKeyOf, nodeOf, stateOf } from '../observe/owner';
import { configOf, diffConfigs, keysOf } from '../system/config-diff';
import { textOf } from '../system/json';
import { MachineSecrets } from '../system/secrets';
import { notYet, Route, Step, unless } from './steps';

export interface LostCluster extends Observed {
  readonly secrets: MachineSecrets;
  /** By node. */
  readonly running: Record<string, Reading<Running>>;
}

type Problems = (string | false | undefined)[];

/** One finding for all the nodes that a check has a problem with. */
function finding(code: string, problems: Problems, advice: string): Finding | undefined {
  const found = problems.filter(Boolean);
  return found.length > 0 ? { code, message: [...found, advice].join('\n') } : undefined;
}

const stateTagsIn = ({ nodes }: Observed): string[] =>
  unique(nodes.flatMap(({ vm }) => vm.value?.tags.filter(TAGS.state.matches) ?? [])).sort();

function checkVms(seen: Observed): Finding | undefined {
  const { wanted, nodes, guests } = seen;
  if (!guests.value) return finding('vms-unchecked', [guests.unknown], 'Proxmox must tell which VMs there are.');
  const tagged = guests.value.filter((vm) => !vm.template && stateOf(vm, { ...wanted, stateTags: [] }));
  // A stopped copy of a node, such as a restored backup, is left alone as in any deploy.
  const isKnown = (vm: Guest) =>
    nodes.some((node) => node.vm.value?.id === vm.id || (vm.status === 'stopped' && node.name === nodeOf(vm)));
  const stateTags = stateTagsIn(seen);
  return [
    finding(
      'adopt-vm-missing',
      [tagged.length === 0 && `No VM that this login can see has the tag ${TAGS.cluster.of(wanted.prefix)}`],
      "Check clusterName and the cluster's ID. If the VMs are gone too, use: talos-proxmox etcd restore FILE",
    ),
    finding(
      'adopt-vm-missing',
      nodes.map(
        ({ name, vm, wanted: own }) =>
          vm.value?.owner !== 'other-state' && `${name} has no VM with the ID ${own?.vmId} and the cluster's tags`,
      ),
      'Restore each from a Proxmox backup, or take it out of the program until the cluster is taken over.',
    ),
    finding(
      'adopt-differs',
      tagged.map((vm) => !isKnown(vm) && `VM ${vm.id}, ${vm.name}, is not in the program`),
      'Put the program back as it was last deployed. If a VM is no node of this cluster, remove its tags.',
    ),
    finding(
      'adopt-unhealthy',
      nodes.map(
        ({ name, vm: { value: vm } }) =>
          vm?.status !== 'running' && `${name} is ${vm?.status.replace('unknown', 'offline')}`,
      ),
      'Start each VM, and its host.',
    ),
    finding(
      'adopt-differs',
      [stateTags.length > 1 && `The VMs have the tags of several states: ${stateTags.join(', ')}`],
      `If all of those states are lost, give every VM the tag ${stateTags.at(-1)} in place of its own.`,
    ),
  ].find(Boolean);
}

function checkHealth({ nodes, running }: LostCluster): Finding | undefined {
  const failureOf = ({ name }: ObservedNode) => running[name]?.unknown;
  const isSick = ({ role, etcd }: ObservedNode) => role === NodeRole.CONTROL_PLANE && !etcd.value?.healthy;
  const repair = 'Restart or repair each, or restore its VM from a Proxmox backup.';
  return [
    finding(
      'adopt-unhealthy',
      nodes.map(({ address }) => address.unknown),
      "Restart or repair each, and check its DHCP lease and the token's guest-agent privilege.",
    ),
    finding(
      'adopt-secrets',
      nodes.map(
        (node) => /x509|certificate/.test(failureOf(node) ?? '') && `${labelOf(node)} does not trust these secrets`,
      ),
      "Pass this cluster's own with --secrets. `talosctl gen secrets --from-controlplane-config` rebuilds them.",
    ),
    finding(
      'adopt-unhealthy',
      nodes.map((node) => failureOf(node) && `${node.name}: ${failureOf(node)}`),
      repair,
    ),
    finding(
      'adopt-unhealthy',
      nodes.map((node) => isSick(node) && `etcd is not healthy on ${labelOf(node)}`),
      repair,
    ),
  ].find(Boolean);
}

/** A control plane's config holds every secret, though in other places from one contract to the next. */
function checkSecrets({ nodes: [first], running, secrets }: LostCluster): Finding | undefined {
  const text = JSON.stringify(running[first?.name ?? '']?.value?.config ?? {});
  const holds = (value: string) => text.includes(value) || text.includes(JSON.stringify(atob(value)).slice(1, -1));
  const authorities = ['etcd', 'k8s', 'k8s_aggregator', 'k8s_serviceaccount'].map((each) => `certs.${each}.key`);
  // A cluster that was made elsewhere may have only the older kind of key.
  const keys = /secretbox/.test(text) ? ['secrets.secretbox_encryption_secret'] : [];
  const problems = [...authorities, ...keys].map((path) => {
    const value = textOf(at(secrets, path));
    return value !== undefined && !holds(value) && `${first?.name} has another ${path} than these secrets`;
  });
  return finding('adopt-secrets', problems, 'Rebuild the file with `talosctl gen secrets --from-controlplane-config`.');
}

/** A deploy would upgrade a node whose version or schematic differs, and send Kubernetes's past Talos's upgrade. */
function checkVersions({ wanted: { nodes, kubernetesVersion }, running }: LostCluster): Finding | undefined {
  const problems = nodes.flatMap(({ name, talosVersion, installerImage = '' }) => {
    const node = running[name]?.value;
    const schematic = installerSchematic(installerImage);
    return [
      ['Talos', node?.talosVersion, talosVersion],
      ['Kubernetes', node?.kubernetesVersion, kubernetesVersion],
      ['the schematic', schematic && node?.schematic, schematic],
    ].map(
      ([what, runs, has]) => runs !== has && `${name} runs ${what} ${runs ?? '(none)'}, and the program has ${has}`,
    );
  });
  const advice = 'Put the versions and extensions that run into the program, and upgrade afterwards.';
  return finding('adopt-differs', problems, advice);
}

/** Only the first, since the later checks would fail for the same cause. */
export const whyNotTakeOver = (lost: LostCluster): Finding | undefined =>
  checkVms(lost) ?? checkHealth(lost) ?? checkSecrets(lost) ?? checkVersions(lost);

/** What the lost state had recorded. The VMs and the nodes' configs still show it. */
export function foundIn({ nodes, running, secrets }: LostCluster): Found {
  const setting = ({ name }: ObservedNode, ...paths: string[]) =>
    paths.map((path) => textOf(at(running[name]?.value?.config, path))).find(Boolean);
  const byNode = <T>(value: (node: ObservedNode) => T) => Object.fromEntries(nodes.map((n) => [n.name, value(n)]));
  const anchor = nodes.find(({ vm }) => vm.value?.tags.some(TAGS.anchor.matches)) ?? nodes[0];
  return {
    secrets,
    clusterName: anchor && setting(anchor, 'KubeClusterConfig.clusterName', 'cluster.clusterName'),
    anchor: anchor?.name,
    hosts: byNode(({ vm }) => vm.value?.host ?? ''),
    creation: byNode((node) => ({
      at: ADOPTED,
      installer: setting(node, 'UnattendedInstallConfig.installer.image', 'machine.install.image'),
      address: node.address.value ?? '',
      checks_secure_boot:
        JSON.stringify(running[node.name]).includes('"checkSecurebootStatusOnEnroll":true') || undefined,
    })),
  };
}

/** By node, the config that the program will render once it has taken over, if a plan can know it. */
export type Rendered = Record<string, string | undefined>;

/** By node that differs, which fields do. It names no value, since any may be a secret. */
export function configDifferences({ nodes, running }: LostCluster, rendered: Rendered): Map<string, string> {
  const differenceOf = ({ name }: ObservedNode): [string, string][] => {
    const wanted = configOf(rendered[name]);
    if (!wanted) return [[name, `The config of ${name} depends on a value that is known only in the apply`]];
    const edits = diffConfigs(running[name]?.value?.config, wanted);
    const fields = unique(edits.map(({ path }) => keysOf(path).slice(0, 3).join('.')));
    return fields.length > 0 ? [[name, `The config of ${name} would change in ${fields.join(', ')}`]] : [];
  };
  return new Map(nodes.flatMap(differenceOf));
}

export const lostTagOf = (lost: LostCluster): string => stateTagsIn(lost)[0] ?? '';

export function routeTakeover(lost: LostCluster, rendered: Rendered, acceptChanges: boolean, done: Step[]): Route {
  const { id: cluster, prefix, nodes } = lost.wanted;
  const differences = configDifferences(lost, rendered);
  const changed = finding(
    'adopt-differs',
    acceptChanges ? [] : [...differences.values()],
    'Put the program back as it was last deployed. Or pass --accept-changes: the deploy then sends these edits ' +
      'node by node, and a node may reboot for them.',
  );
  const checked = nodes.map(({ name, installerImage = '' }): [string, CheckedNode] => {
    const text = rendered[name];
    return [name, { config: text ? sha256(text) : '', image: installerImage, same: !differences.has(name) }];
  });
  const adoption = { state_tag: lostTagOf(lost), nodes: Object.fromEntries(checked) };
  const byKey = (all: [string | undefined, Guest | undefined][]) =>
    Object.fromEntries(all.flatMap(([key, vm]) => (key && vm ? [[key, vm] as const] : [])));
  const vms = byKey(lost.nodes.map(({ name, vm }) => [name, vm.value]));
  const holders = byKey((lost.guests.value ?? []).map((vm) => [holderKeyOf(vm, prefix, adoption.state_tag), vm]));
  return unless([whyNotTakeOver(lost) ?? changed], () =>
    notYet(done, [
      { kind: 'importVms', cluster, vms, holders },
      { kind: 'forgetForeignDisks', cluster, vms },
      { kind: 'writeRecords', cluster, found: { ...foundIn(lost), adoption } },
    ]),
  );
}
