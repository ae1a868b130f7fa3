import { isControlPlane } from '../../spec/types';
import { ADOPTED, CheckedNode } from '../../contract/adoption';
import { sha256 } from '../../contract/identity';
import { installerVersion } from '../../contract/metadata';
import { effectOfEdit } from '../../talos/boot-settings';
import { LAST_REBOOTING_MINOR, minorOf } from '../../talos/versions';
import { dig, textOf } from '../system/json';
import { ClusterPlan, RollMember } from './cluster-plan';
import { configOf, diffConfigs, Edit } from '../system/config-diff';
import { Plan, ResourceChange } from '../system/plan';
import { NodeReport, Reboot, Change, worst } from './report';
import { VmOutcome, vmOutcome } from './vm-changes';

/** A node's report, and the parts of the plan behind it. Those hold secrets, and are never printed. */
export interface NodeOutcome extends NodeReport {
  readonly vm?: ResourceChange;
  readonly machine?: ResourceChange;
  readonly edits: Edit[];
  readonly notes: string[];
  readonly removedDisks: string[];
  /** Whether Proxmox restarts the VM, and if so whether a health check keeps it apart from the next. */
  readonly restart?: 'checked' | 'unchecked';
  readonly editsLive?: boolean;
  /** Whether the change to its machine reboots it, or may. */
  readonly machineReboots?: boolean;
  /** Whether Talos is told to wipe whatever has the node's address. */
  readonly resets: boolean;
}

/** No provider deletes the Kubernetes Node object. Its name is the first label of the hostname. */
function deletionNote({ find, names }: ClusterPlan, { name }: RollMember): string {
  const record = find(names.record(name));
  const [node] = (textOf(dig(record?.before, 'input', 'hostname')) ?? name).split('.');
  return `talos-proxmox deploy deletes its Node; after cdktf deploy, run "kubectl delete node ${node}"`;
}

export function nodeOutcome(plan: Plan, cluster: ClusterPlan, member: RollMember, newKubernetes: boolean): NodeOutcome {
  const names = cluster.names.node(member.name);
  const [vm, machine] = [cluster.find(names.vm), cluster.find(names.machine)];
  const resets = Boolean(machine?.destroys) && dig(machine?.before, 'on_destroy', 'reset') === true;
  const untouched = { ...member, ...NO_CHANGE, vm, machine, resets, removedDisks: [] };
  const only = (...steps: Change[]): NodeOutcome => ({ ...untouched, steps });
  if (vm?.action === 'delete') {
    const notes = cluster.after ? [deletionNote(cluster, member)] : [];
    return { ...only({ kind: 'removed' }), notes };
  }
  if (vm?.action === 'forget' || (!vm?.exists && machine?.action === 'delete')) return only({ kind: 'forgotten' });
  if (vm?.action === 'create' || vm?.action === 'replace') {
    const version = machine?.show('after', ['image'], (image) => installerVersion(image) ?? 'its image');
    const subject = `on ${vm.show('after', ['node_name'])}${version ? ` with Talos ${version}` : ''}`;
    return only({ kind: vm.action === 'create' ? 'created' : 'replaced', subject });
  }

  const drifted = plan.drift.some(
    (each) => each.address === machine?.address && each.differs('machine_configuration_hash'),
  );
  const talos = machine?.action === 'update' ? machineOutcome(machine, drifted) : NO_CHANGE;
  const upgraded = talos.steps.some(({ kind }) => kind === 'upgraded');
  const proxmox: VmOutcome = vm?.action === 'update' ? vmOutcome(vm, upgraded) : { ...NO_CHANGE, removedDisks: [] };
  const first = cluster.find(names.firstConfig);
  // The VM exists but Talos is still to be configured: an earlier deploy stopped halfway, so the node may reboot.
  const resumed = [machine, first].some((each) => each?.action === 'create' || each?.action === 'replace');
  const isAdopted = resumed && dig(cluster.find(names.creationRecord)?.after, 'input', 'at') === ADOPTED;
  if (isAdopted && proxmox.reboot === 'no' && runsAsChecked(cluster, member, machine)) return only({ kind: 'adopted' });
  return {
    ...only(
      ...proxmox.steps,
      ...(resets ? [{ kind: 'reset' } as const] : []),
      ...(resumed ? [{ kind: 'configured' } as const] : []),
      ...talos.steps,
      ...(newKubernetes ? [{ kind: 'updated', subject: 'kubelet' } as const] : []),
    ),
    reboot: worst(proxmox.reboot, talos.reboot, resumed ? 'maybe' : 'no'),
    machineReboots: talos.reboot !== 'no' || (resumed && !hasItsConfig(first, machine)),
    edits: talos.edits,
    notes: talos.notes,
    removedDisks: proxmox.removedDisks,
    editsLive: proxmox.editsLive,
    restart: proxmox.reboot === 'no' ? undefined : isChecked(plan, cluster, member) ? 'checked' : 'unchecked',
  };
}

/** As after a restore into a new state. A drain would then wait for storage that only this deploy brings back. */
function hasItsConfig(first?: ResourceChange, machine?: ResourceChange): boolean {
  const sent = first?.destroys ? undefined : textOf(first?.before.machine_configuration_input);
  return sent !== undefined && sent === machine?.after.machine_configuration;
}

/** Whether the node is sent the config and image that `adopt` found on it. */
function runsAsChecked({ find, names }: ClusterPlan, { name }: RollMember, machine?: ResourceChange): boolean {
  const checked = dig(find(names.adoption)?.after, 'input', 'nodes', name) as CheckedNode | undefined;
  const { image, machine_configuration: config } = machine?.after ?? {};
  return checked?.same === true && checked.image === image && checked.config === sha256(String(config));
}

/** Whether the plan has the read that keeps this node's restart apart from the next one. Tags could be wrong. */
function isChecked({ reads }: Plan, { names, after, find }: ClusterPlan, member: RollMember): boolean {
  const { nodes = [], max_unavailable = 1 } = after?.groups.find(({ id }) => id === member.group) ?? {};
  const next = nodes[nodes.indexOf(member.name) + max_unavailable];
  const ofCluster = (type: string, name: string) => reads.has(`data.${type}.${names.part(name)}`);
  if (!isControlPlane(member)) {
    return next ? reads.has(names.node(next).resizeCheck) : ofCluster('talos_cluster_health', 'workers_resize');
  }
  // With stated addresses the check stands before each control plane. With leases it follows each but the last.
  if (!nodes.some((name) => find(names.node(name).lease))) return reads.has(names.node(member.name).resizeCheck);
  return next ? reads.has(names.node(next).resizeProbe) : ofCluster('http', 'control_plane_must_answer');
}

interface MachineOutcome {
  readonly steps: Change[];
  readonly reboot: Reboot;
  readonly edits: Edit[];
  /** Each is printed once, after the names of all nodes that have it. */
  readonly notes: string[];
}

const KUBERNETES_IMAGE = [
  /^(machine\.kubelet|cluster\.(apiServer|controllerManager|scheduler|proxy))\.image$/,
  /^Kube(let|APIServer|ControllerManager|Scheduler|Proxy)Config\.image$/,
];

const OVERWRITTEN =
  'the running config differs from the last one deployed, in ways that the plan does not show, and is overwritten';

const NO_CHANGE: MachineOutcome = { steps: [], reboot: 'no', edits: [], notes: [] };

/** What an update of `talos_machine` does: it upgrades first, and then sends the config. */
function machineOutcome(machine: ResourceChange, drifted: boolean): MachineOutcome {
  const config = configOutcome(machine, drifted);
  if (!machine.mayDiffer('image')) return config;
  const { from, to } = machine.fromTo(['image'], (image) => installerVersion(image) ?? 'an image without a version');
  const maybe = machine.isUnknown('image') || undefined;
  const step: Change =
    from === to ? { kind: 'upgraded', subject: `to another image of ${to}` } : { kind: 'upgraded', from, to, maybe };
  return { ...config, steps: [step, ...config.steps], reboot: worst(maybe ? 'maybe' : 'yes', config.reboot) };
}

function configOutcome(machine: ResourceChange, drifted: boolean): MachineOutcome {
  // The provider sends a config only if this hash changes. The hash leaves out the Kubernetes version.
  if (!machine.mayDiffer('machine_configuration_hash')) return NO_CHANGE;
  const version = installerVersion(machine.after.image);
  const canReboot = version === undefined || minorOf(version) <= LAST_REBOOTING_MINOR;
  const reboot = canReboot ? 'maybe' : 'no';
  const unsure = (step: Change, note: string): MachineOutcome => ({ steps: [step], reboot, edits: [], notes: [note] });
  if (machine.isUnknown('machine_configuration')) {
    return unsure({ kind: 'reconfigured', maybe: true }, 'the config is known only at apply, so there is no diff');
  }
  const [before, after] = [machine.before, machine.after].map((side) => configOf(side.machine_configuration));
  if (!before || !after) return unsure({ kind: 'reconfigured' }, 'the plan holds no config that can be compared');

  const repository = (config: unknown, { path }: Edit) => textOf(dig(config, ...path))?.replace(/:[^:/]*$/, '');
  const isTagOnly = (edit: Edit) =>
    KUBERNETES_IMAGE.some((place) => place.test(edit.path.join('.'))) &&
    repository(before, edit) === repository(after, edit);
  const all = diffConfigs(before, after);
  const edits = all.filter((edit) => !isTagOnly(edit));
  const steps: Change[] = [{ kind: 'reconfigured' }];
  const notes = drifted || all.length === 0 ? [OVERWRITTEN] : [];
  const fileOf = ({ path, sign }: Edit) => dig(sign === '-' ? before : after, ...path.slice(0, 3), 'path');
  const minor = version ? minorOf(version) : LAST_REBOOTING_MINOR;
  if (edits.every((edit) => effectOfEdit(edit.path, minor, fileOf(edit)) === 'applies'))
    return { steps, edits, notes, reboot: notes.length > 0 ? reboot : 'no' };
  if (!canReboot) {
    const waits = `Talos ${version} never reboots for a config, so part of this edit may wait for the next boot`;
    return {
      steps,
      edits,
      reboot: 'no',
      notes: [...notes, `${waits}. talos-proxmox deploy restarts the nodes that need it`],
    };
  }
  notes.push('Talos reboots for this config edit, without a drain');
  return { steps, edits, notes, reboot: version ? 'yes' : 'maybe' };
}

const API_SERVER_SETTING = /^(cluster\.(apiServer|controlPlane)|KubeAPIServerConfig)\b/;

export const restartsApiServer = ({ path }: Edit): boolean => API_SERVER_SETTING.test(path.join('.'));
