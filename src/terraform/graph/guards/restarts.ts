import { nobody, Rule, x } from '../../syntax';
import { Graph } from '../context';

export function restartRules({ names: { local } }: Graph): Rule[] {
  const position = (name: string) => `${local('nodes')}[${name}].position`;
  const restarted = x(`join(", ", ${local('stale')})`);
  return [
    nobody(
      'rebuild-with-resize',
      `[for name in ${local('replaced')} : name if ${local('resizing')}]`,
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
