import { nobody, Rule, interpolate } from '../../syntax';
import { TAG } from '../../tags';
import { Graph } from '../context';

/** Each kept VM's disks as its tag has them, sizes by slot. */
export function listDisks({ blocks, names: { local } }: Graph): void {
  const sizes = '{ for disk in regexall("([0-9]+)-([0-9]+)", vm.disks) : disk[0] => tonumber(disk[1]) }';
  blocks.local(
    local('disks'),
    interpolate(`{ for name, vm in ${local('staying')} : name => ${sizes} if vm.disks != "" }`),
  );
}

/** The provider matches disks by position, and would attach one volume twice. */
export function diskOrderRule({ names: { local } }: Graph): Rule {
  const wanted = `keys(${local('nodes')}[name].disks)`;
  const added = `setsubtract(${wanted}, keys(old))`;
  const removed = `setsubtract(keys(old), ${wanted})`;
  const misplaced = `anytrue([for slot in ${added} : tonumber(slot) < max(keys(old)...) || length(${removed}) > 0])`;
  return nobody(
    'disk-order',
    `[for name, old in ${local('disks')} : name if ${misplaced}]`,
    (nodes) =>
      `The order of the disks of ${nodes} is fixed. Give a new disk a slot above all others, and remove and add disks in separate deploys. Or edit rebuildRevision, which replaces the VM and its disks.`,
  );
}

/**
 * A new disk takes over the volume that is at its slot, and no plan can see one. Proxmox's CSI plugin puts up to 24
 * volumes at the lowest free slots, and none at 30. `old` includes the system disk.
 */
export function diskSlotRule({ names: { local } }: Graph): Rule {
  const safe = 'min(30, 24 + length(old))';
  const exposed = `anytrue([for slot in keys(${local('nodes')}[name].disks) : slot > max(keys(old)...) && slot < ${safe}])`;
  return nobody(
    'disk-slot-taken',
    `[for name, old in ${local('disks')} : "${interpolate('name')} (slot ${interpolate(safe)} or higher)" if ${exposed}]`,
    (nodes) =>
      `A CSI volume may be attached at the slot of a new disk, and would be taken for it. Give the new disk a higher slot on ${nodes}. Or edit rebuildRevision too, which replaces the VM and its disks.`,
  );
}

export function storageRules({ names: { local } }: Graph): Rule[] {
  const shrinks = `anytrue([for slot, size in old : try(${local('nodes')}[name].disks[slot], size) < size])`;
  const migrating = (test: string) =>
    `[for name, vm in ${local('staying')} : "${interpolate('name')} (on ${interpolate('vm.host')})" if ${local('hosts')}[name] != vm.host && ${test}]`;
  return [
    nobody(
      'disk-shrinks',
      `[for name, old in ${local('disks')} : name if ${shrinks}]`,
      (nodes) =>
        `A disk of ${nodes} would shrink, which Proxmox cannot do. Put the old size back, or edit rebuildRevision too, which replaces the VM and its disks.`,
    ),
    nobody(
      'local-iso',
      migrating(`endswith(vm.disks, "${TAG.localIso}")`),
      (nodes) =>
        `${nodes} cannot migrate while its ISO is on the host's own storage. List that host, or edit rebuildRevision. Or first deploy imageOptions with shared storage or the DISK format, and then move the node.`,
    ),
    nobody(
      'pci-migration',
      migrating(`vm.running && ${local('nodes')}[name].pci`),
      (nodes) =>
        `${nodes} cannot migrate while it runs with a PCI device. List that host, or shut the VM down first, or edit rebuildRevision.`,
    ),
  ];
}
