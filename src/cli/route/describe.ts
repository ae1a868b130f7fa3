// A stage in one line, for the list that the user approves.
import { groupBy } from '../../util/data';
import { count } from '../system/output';
import { after, exists, isOutgoing, namesOf, NodeDifference } from './difference';
import { Stage } from './stages';

const list = (items: string[]): string => new Intl.ListFormat('en-GB').format(items);

export function describeStage({ before, move, isStaged }: Stage): string {
  const { add = [], rebuild = [], remove = [], restart = [], talos = {}, addons = {}, kubernetes, anchor } = move;
  const all = after(before, move).nodes.filter(exists).length;
  const who = (names: string[]) => (names.length > 1 && names.length === all ? 'every node' : list(names));
  const upgraded = [...groupBy(Object.keys(talos), (name) => talos[name] ?? '')];
  const versions = [
    ...Object.entries(addons).map(([id, version]) => `${id} to ${version}`),
    ...(kubernetes ? [`Kubernetes to ${kubernetes}`] : []),
    ...upgraded.map(([version]) => `Talos to ${version}`),
  ];
  const rebootsOf = (node: NodeDifference) => {
    const restarts = restart.includes(node.name);
    if (isStaged && restarts) return 1;
    const edits: Partial<NodeDifference> = isOutgoing(node) ? {} : node;
    return [restarts, node.name in talos || edits.newExtensions, edits.rebootsForConfig].filter(Boolean).length;
  };
  const reboots = groupBy(before.nodes.filter(rebootsOf), (node) => count(rebootsOf(node), 'reboot'));
  const parts = [
    before.unsettled && 'send the configs and add-ons',
    remove.length > 0 && `remove ${list(remove)}`,
    rebuild.length > 0 && `rebuild ${list(rebuild)}`,
    add.length > 0 && `add ${list(add)}`,
    anchor && `make ${anchor} the anchor`,
    restart.length > 0 && `restart ${count(restart.length, 'VM')}`,
    versions.length > 0 && `take ${list(versions)}`,
  ].filter((part) => typeof part === 'string');
  const line = parts.join(', ') || 'apply the rest';
  const cost = [...reboots].map(([times, nodes]) => `${times} for ${who(namesOf(nodes))}`).join('; ');
  return `${line.charAt(0).toUpperCase()}${line.slice(1)}${cost && ` (${cost})`}`;
}
