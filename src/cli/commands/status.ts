import { isControlPlane } from '../../spec/types';
import { Context, EXIT, Finding } from '../context';
import { Project } from '../observe/project';
import { hurried, readHealth } from '../observe/status';
import { ClusterStatus, NodeStatus, statusOf } from '../route/status';
import { Colors, colorsOf, count, printBlocks, printJson, shellWord, table } from '../system/output';
import { requireCluster, StackOptions } from '../system/stack';
import { lastStack } from '../system/synth';
import { unfinishedIn } from '../system/unfinished';

export interface StatusOptions extends StackOptions {
  readonly json?: boolean;
}

export async function status(context: Context, options: StatusOptions): Promise<number> {
  const stack = requireCluster(await lastStack(context, options));
  const project = await Project.open({ ...context, live: hurried(context.live) }, stack);
  const found = await Promise.all(project.clusters.map(async (cluster) => statusOf(await readHealth(cluster))));
  const clusters = found.map((each) =>
    aimed(each, { ...options, cluster: found.length > 1 ? each.id : options.cluster }),
  );
  const unfinished = unfinishedIn(stack, context.env);
  const total = [...unfinished, ...clusters.flatMap(({ problems }) => problems)].length;
  const colors = colorsOf(context);
  const verdict = total > 0 ? colors.red(count(total, 'problem')) : colors.green('No problems');
  if (options.json) printJson(context, { ok: total === 0, stack: stack.name, clusters, unfinished });
  else printBlocks(context, [...clusters.flatMap((it) => render(it, colors)), lines(unfinished, colors), [verdict]]);
  return total > 0 ? EXIT.findings : EXIT.ok;
}

/** Each command in the advice must find the same stack and cluster. */
function aimed(found: ClusterStatus, { output, stack, cluster }: StackOptions): ClusterStatus {
  const flag = (name: string, value?: string) => (value === undefined ? '' : ` --${name} ${shellWord(value)}`);
  const aim = (command: string) =>
    command +
    flag('output', output) +
    flag('stack', stack) +
    (command.endsWith('deploy') ? '' : flag('cluster', cluster));
  const commands = /talos-proxmox (deploy|reboot|start|credentials|maintenance end|etcd restore)/g;
  return { ...found, problems: found.problems.map((it) => ({ ...it, message: it.message.replace(commands, aim) })) };
}

const lines = (problems: Finding[], colors: Colors): string[] =>
  table(problems.map(({ code, message }) => [colors.red('problem'), `${message} [${code}]`]));

function stateOf({ answers, ready, cordoned }: NodeStatus): string {
  const state = ready ? 'Ready' : answers === false ? 'silent' : ready === false ? 'NotReady' : '?';
  return cordoned ? `${state}, cordoned` : state;
}

const etcdOf = (node: NodeStatus): string =>
  !isControlPlane(node) ? '-' : node.etcdHealthy === undefined ? '?' : node.etcdHealthy ? 'ok' : 'down';

function render(
  { id, nodes, etcd, storage, certificates, problems, notes }: ClusterStatus,
  colors: Colors,
): string[][] {
  const rows = nodes.map((node) => [
    node.origin === 'old' ? `${node.name} (old)` : node.name,
    ...[node.host, node.power].map((fact) => fact ?? (node.origin === 'own' ? '?' : '-')),
    node.talosVersion ?? '?',
    node.kubernetesVersion ?? '?',
    etcdOf(node),
    stateOf(node),
  ]);
  const spare = etcd && `${count(etcd.spareControlPlanes, 'control plane')}, or ${count(etcd.spareHosts, 'host')}`;
  const days = certificates.map(({ name, daysLeft }) => `${name} ${daysLeft < 0 ? 'expired' : daysLeft}`);
  return [
    [colors.bold(`Cluster ${id}`)],
    table([['NODE', 'HOST', 'POWER', 'TALOS', 'K8S', 'ETCD', 'STATE'].map((name) => colors.dim(name)), ...rows]),
    table([
      ['etcd', etcd ? `${etcd.healthy} of ${etcd.members} healthy; can lose ${spare}` : '?'],
      ['Storage', storage ? `${count(storage.volumes, 'volume')}, ${storage.degraded} degraded` : '?'],
      ['Days left', days.join(', ') || '?'],
      ...notes.map((note) => ['Note', note]),
    ]),
    lines(problems, colors),
  ];
}
