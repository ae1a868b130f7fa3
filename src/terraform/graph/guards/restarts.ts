import { nobody, Rule, interpolate } from '../../syntax';
import { Graph } from '../context';

export function restartRules({ names: { local }, bareMetalControlPlanes, waits }: Graph): Rule[] {
  const position = (name: string) => `${local('nodes')}[${name}].position`;
  const restarted = interpolate(`join(", ", ${local('stale')})`);
  const wanted = `keys(${local('control_planes')})`;
  const carrying = `setintersection(${wanted}, keys(${local('kept')}))`;
  const scaling = `length(setunion(${wanted}, ${local('etcd_members')})) > length(${carrying})`;
  const thin = `contains(${wanted}, name) && ${scaling} && length(${carrying}) + ${bareMetalControlPlanes.length} < 3`;
  // The workers' gates list a new control plane, whose kubelet certificate may wait for an add-on that comes later.
  const unapproved = `${waits.stages.platform.length > 0} && length(${wanted}) > length(${carrying})`;
  return [
    // Control planes leave before the restarts, and join after them.
    nobody(
      'resize-with-scaling',
      `[for name in ${local('stale')} : name if (${thin}) || (${unapproved})]`,
      (nodes) =>
        `This deploy adds or removes control planes, and cannot safely restart ${nodes} meanwhile. Deploy the two changes one after the other.`,
    ),
    nobody(
      'rebuild-with-resize',
      `[for name in ${local('rebuilt')} : name if ${local('resizing')}]`,
      (nodes) =>
        `This deploy rebuilds ${nodes} and restarts ${restarted}, which cannot wait for it. Deploy the two changes one after the other.`,
    ),
    // A stopped VM that comes earlier in the roll is started first, so a roll that failed at a start can go on.
    nobody(
      'resize-beside-stopped',
      `[for name in ${local('stopped')} : name if anytrue([for other in ${local('stale')} : ${position('other')} < ${position('name')}])]`,
      (nodes) =>
        `This deploy restarts ${restarted} while ${nodes} is stopped. Start it in Proxmox, or deploy without the edit first.`,
    ),
  ];
}
