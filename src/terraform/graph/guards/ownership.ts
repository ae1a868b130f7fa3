import { isNew, nobody, Rule, interpolate } from '../../syntax';
import { Graph } from '../context';

/** For each node's record, which its VM waits for. The provider takes over a VM whose ID it is given, and later deletes it. */
export function ownIdRule({ names: { local } }: Graph): Rule {
  const [name, id] = ['each.key', `${local('fixed_nodes')}[each.key].vmId`];
  return {
    code: 'vm-id-taken',
    condition: `try(${local('holders')}[tostring(${id})], ${name}) == ${name} || contains(${local('bare_clones')}, ${name})`,
    message: `VM ID ${interpolate(id)} belongs to another VM, or to this cluster under another state. Give ${interpolate(name)} another vmId, or restore the state. If that VM is this node, give it back the name ${interpolate(name)} and the tag ${interpolate(local('state_tag'))}.`,
  };
}

/** Whose VMs and addresses these are. */
export function ownershipRules({ names: { local }, cluster }: Graph): Rule[] {
  const claimed = `{ for name, node in ${local('nodes')} : node.address_tag => name }`;
  return [
    // Only a node that an earlier deploy recorded can have left a clone behind.
    nobody(
      'vm-id-taken',
      `[for name in ${local('bare_clones')} : name if ${isNew(`try(${local('records')}[name].at, "")`)}]`,
      (nodes) =>
        `A VM that this cluster did not make has the name and the VM ID of ${nodes}. Give the node another vmId, or delete that VM.`,
    ),
    nobody(
      'second-copy',
      `[for vm in ${local('tagged')} : vm.name if !contains(vm.tags, ${local('state_tag')})]`,
      (vms) =>
        `Another Terraform state made VMs for a cluster named ${cluster.prefix}: ${vms}. Restore that state, or give this cluster another clusterName or ID.`,
    ),
    // Terraform would make the new VM while the old one still answers there, and send that one its config.
    nobody(
      'address-taken',
      `flatten([for owners in [${claimed}] : [for name, vm in ${local('vms')} : [for tag in vm.tags : name if try(owners[tag], name) != name]]])`,
      (vms) =>
        `Another node is to get the address of ${vms}, which still exists. Remove the old node in one deploy and add the new one in the next, or keep its name. If that VM is only a copy, remove its tags.`,
    ),
  ];
}
