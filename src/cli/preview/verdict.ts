import { count, groupBy } from '../text';
import { ClusterReport, has, NodeReport, Report } from './report';

/** Such as `6 nodes roll, at most 1 control plane down, nothing destroyed`. */
export function verdictOf(clusters: ClusterReport[], others: Report['others']): string {
  const nodes = clusters.flatMap((cluster) => cluster.nodes);
  const addons = clusters.flatMap((cluster) => cluster.addons).filter((addon) => !has(addon, 'removed', 'replaced'));
  const say = (n: number, noun: string, one: string, many = one) =>
    n > 0 ? [`${count(n, noun)} ${n === 1 ? one : many}`] : [];
  const those = (test: (node: NodeReport) => boolean) => nodes.filter(test).length;
  const stays = (node: NodeReport) => node.steps.length > 0 && !has(node, 'created', 'replaced', 'removed');
  const changes = [
    ...say(
      those((node) => has(node, 'created')),
      'node',
      'created',
    ),
    ...say(
      those((node) => has(node, 'replaced')),
      'node',
      'rebuilt',
    ),
    ...say(
      those((node) => has(node, 'removed')),
      'node',
      'removed',
    ),
    ...say(
      those(({ reboot }) => reboot === 'yes'),
      'node',
      'rolls',
      'roll',
    ),
    ...say(
      those(({ reboot }) => reboot === 'maybe'),
      'node',
      'may reboot',
    ),
    ...say(
      those((node) => node.reboot === 'no' && stays(node)),
      'node',
      'changes without a reboot',
      'change without a reboot',
    ),
    ...say(addons.length, 'add-on', 'changes', 'change'),
  ];

  const destroyed = [
    ...[
      ...groupBy(
        clusters.flatMap((cluster) => cluster.destroyed),
        ({ kind }) => kind,
      ),
    ].map(([kind, some]) => (kind === 'secrets' ? 'the secrets' : count(some.length, kind))),
    ...(others.destroyed.length > 0 ? [count(others.destroyed.length, 'other resource')] : []),
  ];
  const down = Math.max(...clusters.map((cluster) => cluster.down.controlPlanes));
  const each = clusters.length > 1 ? ' in each cluster' : '';
  const serving = nodes.some((node) => !has(node, 'created', 'removed'));
  return [
    ...(changes.length > 0 ? changes : ['no node changes']),
    ...(serving && changes.length > 0
      ? [down > 0 ? `at most ${count(down, 'control plane')} down${each}` : 'no control plane down']
      : []),
    `${new Intl.ListFormat('en-GB').format(destroyed) || 'nothing'} destroyed`,
  ].join(', ');
}
