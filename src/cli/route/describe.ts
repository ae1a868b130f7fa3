// A stage in one line, for the list that the user approves.
import { groupBy, unique } from '../../util/data';
import { count } from '../system/output';
import { after, exists } from './difference';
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
  const rebootsOf = (name: string) => Number(name in talos && !isStaged) + Number(restart.includes(name));
  const reboots = groupBy(unique([...Object.keys(talos), ...restart]), (name) => count(rebootsOf(name), 'reboot'));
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
  const cost = [...reboots].map(([times, names]) => `${times} for ${who(names)}`).join('; ');
  return `${line.charAt(0).toUpperCase()}${line.slice(1)}${cost && ` (${cost})`}`;
}
