// What must hold before `etcd restore` deletes a control plane.
import { NodeRole } from '../../model/enums';
import { clusterNames } from '../../contract/addresses';
import { TAGS } from '../../contract/tags';
import { minorOf } from '../../talos/versions';
import { itemsOf } from '../../util/data';
import { CommandError } from '../context';
import { dig, textOf } from '../system/json';
import { Plan } from '../system/plan';
import { Cluster, Stack } from '../system/stack';
import { StateResource } from '../clients/terraform';
import { kubernetesVersionOf, localOf } from '../recovery/program';
import { Vm } from '../clients/proxmox';
import { SideFile } from '../system/snapshot-file';
import { EtcdService } from '../clients/talos';

export const controlPlanesOf = ({ nodes }: Cluster) => nodes.filter(({ role }) => role === NodeRole.CONTROL_PLANE);

export const valuesAt = (state: StateResource[], address: string) =>
  state.find(({ type, name }) => `${type}.${name}` === address)?.values;

const refuse = (reason: string): never => {
  throw new CommandError(`${reason}. Nothing was changed; see docs/recovery.md`);
};

export function checkProgram(stack: Stack, { id }: Cluster, side?: SideFile): void {
  if (itemsOf(localOf(stack, id, 'bare_metal')).length > 0) {
    refuse("this cluster has control planes on bare metal, which the command cannot remake; follow Talos's own steps");
  }
  const wanted = kubernetesVersionOf(stack, id);
  const step = side?.kubernetesVersion ? minorOf(wanted) - minorOf(side.kubernetesVersion) : 0;
  if (step < 0 || step > 1) {
    refuse(
      `the snapshot is of Kubernetes ${side?.kubernetesVersion}, and the program's ${wanted} can read only one of ` +
        'the same minor or the one before; use another snapshot, or set kubernetesVersion',
    );
  }
}

/** The VMs of the control planes that are left, by node. Each must be this state's, and safe to delete. */
export function vmsToDelete(stack: Stack, cluster: Cluster, state: StateResource[], all: Vm[]): Map<string, Vm> {
  const names = clusterNames(cluster.id);
  const madeAt = textOf(dig(valuesAt(state, names.fixed), 'input', 'value', 'at'));
  const stateTag = madeAt && TAGS.state.of(madeAt.replace(/\D/g, ''));
  const mayLoseData = itemsOf(dig(localOf(stack, cluster.id, 'cluster'), 'allow_data_loss'));
  const vms = new Map<string, Vm>();
  for (const { name, vmId } of controlPlanesOf(cluster)) {
    const vm = all.find(({ id }) => id === vmId);
    if (!vm) continue;
    if (vm.status === 'unknown') {
      refuse(`${name} is on ${vm.host}, which is offline; bring that host back, or remove it and its VMs from Proxmox`);
    }
    const isNode = vm.tags.some(TAGS.node.matches) ? vm.tags.includes(TAGS.node.of(name)) : vm.name === name;
    if (!isNode || !stateTag || !vm.tags.includes(stateTag)) {
      refuse(`VM ${vmId}, ${vm.name}, has the ID of ${name} but does not belong to this state`);
    }
    const slotsIn = (start: string, pattern: RegExp) => vm.tags.find((tag) => tag.startsWith(start))?.match(pattern);
    const kept: string[] = slotsIn(TAGS.kept.start, /\d+/g) ?? [];
    const slots = slotsIn(TAGS.disks.of('0-'), /\d+(?=-)/g)?.filter((slot) => slot !== '0' && !kept.includes(slot));
    if (slots?.length !== 0 && !mayLoseData.includes(name)) {
      refuse(`the data disks of ${name} would be deleted with its VM; if you mean that, name it in allowDataLoss`);
    }
    vms.set(name, vm);
  }
  if (vms.size > 0 && dig(stack.config, 'resource', ...names.protection.split('.'))) {
    refuse('deletionProtection forbids deleting the control planes; turn it off for the restore');
  }
  return vms;
}

/** A node that runs and cannot be asked may serve well: the fault may be this machine's network. */
export function requireNoEtcd(cluster: Cluster, vms: Map<string, Vm>, services: Map<string, EtcdService>): void {
  const healthy = [...services].filter(([, { healthy }]) => healthy).map(([name]) => name);
  if (healthy.length > 0) {
    refuse(`etcd works on ${healthy.join(', ')}, and a restore would discard it; rebuild a dead control plane instead`);
  }
  // A node that the state knows no address of has never been sent a config.
  const silent = [...vms].filter(([name, { status }]) => status === 'running' && services.get(name)?.failure);
  if (silent.length > controlPlanesOf(cluster).length / 2) {
    const reasons = silent.map(([name]) => `${name}: ${services.get(name)?.failure}`).join('; ');
    refuse(
      `etcd may still work on VMs that run but cannot be asked (${reasons}); if they are dead, stop them in Proxmox`,
    );
  }
}

/** The plan that remakes the control planes skips most checks, so it must bring no other edit with it. */
export function requireOnlyControlPlanes({ changes }: Plan, cluster: Cluster, isNewState: boolean): void {
  const names = clusterNames(cluster.id);
  const own = controlPlanesOf(cluster).flatMap(({ name }) => Object.values(names.node(name)));
  const other = changes.find(({ type, name, action, destroys }) =>
    `${type}.${name}` === names.records
      ? action !== 'none' && !isNewState
      : destroys && !own.includes(`${type}.${name}`),
  );
  if (other) {
    refuse(`the program has an edit that would ${other.action} ${other.address}; put it back as it was last deployed`);
  }
}
