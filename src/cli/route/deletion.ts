// What must hold before the command deletes a VM. What could not be asked counts as a no.
import { NodeRole } from '../../model/enums';
import { Finding } from '../context';
import { Observed, ObservedNode, shortName } from '../observe/observe';
import { declaredSlots, keptSlots } from '../observe/owner';
import { listed } from '../report/report';

export function whyNotDelete(seen: Observed, nodes: ObservedNode[]): Finding[] {
  const { unknown } = seen.guests;
  if (unknown) return [{ code: 'vms-unchecked', message: `Proxmox cannot tell which VMs there are: ${unknown}.` }];
  const findings = nodes.flatMap((node) => obstacleOf(seen, node) ?? []);
  if (seen.wanted.deletionProtection && nodes.some(({ vm, role }) => vm.value && role === NodeRole.CONTROL_PLANE)) {
    const message = 'deletionProtection forbids deleting the control planes. Turn it off for this run.';
    findings.push({ code: 'deletion-protected', message });
  }
  return findings;
}

function obstacleOf({ wanted }: Observed, { name, vm: { value: vm } }: ObservedNode): Finding | undefined {
  if (!vm) return undefined;
  if (vm.status === 'unknown') {
    const fix = 'Bring that host back, or remove it and its VMs from Proxmox.';
    return { code: 'host-offline', message: `${name} is on ${vm.host}, which is offline. ${fix}` };
  }
  if (vm.owner !== 'this-state') {
    const fix = 'Use the state that made it, or give the node another vmId.';
    const message = `VM ${vm.id}, ${vm.name}, has the ID of ${name} but does not belong to this state. ${fix}`;
    return { code: 'foreign-vm', message };
  }
  const lost = declaredSlots(vm)?.filter((slot) => slot !== 0 && !keptSlots(vm).includes(slot));
  if (lost?.length === 0 || wanted.allowDataLoss.includes(name)) return undefined;
  const message = `The data disks of ${name} would be deleted with its VM. If you mean that, name it in allowDataLoss.`;
  return { code: 'data-loss', message };
}

/** A control plane that has not left etcd stays a member, and counts as down. */
export function whyEtcdNeeds({ etcdMembers, nodes, bareMetal }: Observed, names: string[]): Finding | undefined {
  const going = nodes.filter(({ name, role }) => names.includes(name) && role === NodeRole.CONTROL_PLANE);
  if (going.length === 0) return undefined;
  const fix = 'Start or repair the other control planes first.';
  if (!etcdMembers.value) {
    const message = `Whether etcd survives without ${listed(going)} is unknown: ${etcdMembers.unknown}. ${fix}`;
    return { code: 'etcd-unchecked', message };
  }
  const others = [...nodes.filter((node) => !going.includes(node)), ...bareMetal];
  const healthy = others.flatMap(({ etcd, hostnameThere }) => (etcd.value?.healthy && hostnameThere.value) || []);
  const left = etcdMembers.value.filter(({ hostname }) => healthy.includes(shortName(hostname))).length;
  if (left > etcdMembers.value.length / 2) return undefined;
  const cause = `Without ${listed(going)}, ${left} of etcd's ${etcdMembers.value.length} members would be healthy.`;
  return { code: 'quorum-at-risk', message: `${cause} ${fix}` };
}
