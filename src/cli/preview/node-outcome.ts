import { nodeName, versionOf, VM } from '../addresses';
import { at, textOf } from '../json';
import { Change } from './change';
import { ClusterPlan, Member } from './cluster-plan';
import { Edit } from './config-diff';
import { machineOutcome, NO_CHANGE } from './machine-steps';
import { Plan } from './plan';
import { NodeReport, Step, worst } from './report';
import { isGated, vmOutcome } from './vm-steps';

/** A node's report, with what must not be printed. */
export interface NodeOutcome extends NodeReport {
  readonly vm?: Change;
  readonly machine?: Change;
  readonly edits: Edit[];
  readonly notes: string[];
  readonly removedDisks: string[];
  /** Whether Proxmox restarts the VM, and if so whether it waits for a health gate. */
  readonly restart?: 'gated' | 'ungated';
}

/** No provider deletes a Node, which is named after the first label of the hostname. */
function deletionNote({ changes, stem }: ClusterPlan, { name }: Member): string {
  const record = changes.find(({ address }) => address === `terraform_data.${stem}nodes["${name}"]`);
  const [node] = (textOf(at(record?.before, 'input', 'hostname')) ?? name).split('.');
  return `after the deploy, run "kubectl delete node ${node}", or Kubernetes cannot be upgraded`;
}

export function nodeOutcome(plan: Plan, cluster: ClusterPlan, member: Member, newKubernetes: boolean): NodeOutcome {
  const name = nodeName(cluster.id, member.name);
  const vm = cluster.find(VM, name);
  const machine = cluster.find('talos_machine', name);
  const only = (...steps: Step[]): NodeOutcome => ({ ...member, ...NO_CHANGE, vm, machine, steps, removedDisks: [] });
  if (vm?.action === 'delete') {
    const notes = cluster.after ? [deletionNote(cluster, member)] : [];
    return { ...only({ kind: 'removed' }), notes };
  }
  if (vm?.action === 'forget') return only({ kind: 'forgotten' });
  if (vm?.action === 'create' || vm?.action === 'replace') {
    const version = machine?.show('after', ['image'], (image) => versionOf(String(image)) ?? 'its image');
    const subject = `on ${vm.show('after', ['node_name'])}${version ? ` with Talos ${version}` : ''}`;
    return only({ kind: vm.action === 'create' ? 'created' : 'replaced', subject });
  }

  const drifted = plan.drift.some(
    (each) => each.address === machine?.address && each.differs('machine_configuration_hash'),
  );
  const talos = machine?.action === 'update' ? machineOutcome(machine, drifted) : NO_CHANGE;
  const upgraded = talos.steps.some(({ kind }) => kind === 'upgraded');
  const proxmox = vm?.action === 'update' ? vmOutcome(vm, upgraded) : { ...NO_CHANGE, removedDisks: [] };
  const first = cluster.find('talos_machine_configuration_apply', name);
  // A deploy that stopped halfway leaves a VM whose Talos is in any state.
  const resumed = [machine, first].some((each) => each?.action === 'create' || each?.action === 'replace');
  const resets = machine?.destroys && machine.show('before', ['on_destroy', 'reset']) === 'true';
  return {
    ...only(
      ...proxmox.steps,
      ...(resets ? [{ kind: 'reset' } as const] : []),
      ...(resumed ? [{ kind: 'configured' } as const] : []),
      ...talos.steps,
      ...(newKubernetes ? [{ kind: 'updated', subject: 'kubelet' } as const] : []),
    ),
    reboot: worst(proxmox.reboot, talos.reboot, resumed ? 'maybe' : 'no'),
    edits: talos.edits,
    notes: [...(proxmox.notes ?? []), ...talos.notes],
    removedDisks: proxmox.removedDisks,
    restart: vm && proxmox.reboot !== 'no' ? (isGated(vm) ? 'gated' : 'ungated') : undefined,
  };
}
