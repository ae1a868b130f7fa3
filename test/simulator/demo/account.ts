import { EventName, Figures, Run } from '..';

export type Outcome = Figures & Pick<Run, 'ok' | 'seconds'>;

const TOLD: Partial<Record<EventName, string>> = {
  'file-downloaded': 'Image downloaded',
  'vm-created': 'VM created',
  'config-applied': 'Configuration validated by talosctl and applied',
  installed: 'Talos installed',
  bootstrap: 'etcd bootstrapped',
  'etcd-join': 'Joined etcd',
  'upgrade-end': 'Talos upgraded',
  ready: 'Ready',
  'helm-install': 'Helm release installed',
};

const clockTime = (seconds: number) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;

function table(rows: string[][]): string[] {
  const width = (column: number) => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows.map((row) => `  ${row.map((cell, column) => cell.padEnd(width(column))).join('  ')}`.trimEnd());
}

/** One line for each kind of step, and one for each node. */
export function account(outcome: Outcome): string {
  const { ok, events, nodes, seconds, healthChecks, etcdMembers, maxControlPlanesDown } = outcome;
  const kinds = [...new Set(events.map(({ event }) => event))].filter((kind) => TOLD[kind]);
  const steps = kinds.map((kind) => {
    const matching = events.filter(({ event }) => event === kind);
    const times = new Set([matching[0], matching.at(-1)].map((event) => clockTime(event?.at ?? 0)));
    const subjects = new Set(matching.map(({ node, name, to }) => node ?? (kind === 'file-downloaded' ? to : name)));
    return [[...times].join('-'), `${TOLD[kind]}: ${[...subjects].sort().join(', ')}`];
  });
  const rows = Object.entries(nodes)
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([name, node]) => [
      name,
      node.role,
      node.host,
      node.addresses[0],
      node.talosVersion,
      node.kubernetesVersion,
      node.status,
    ]);
  return [
    '',
    'On the simulated cluster (simulated minutes; no Proxmox host or Talos node was involved):',
    ...table(steps),
    '',
    ...table([
      ['NODE', 'ROLE', 'HOST', 'ADDRESS', 'TALOS', 'KUBERNETES', 'STATUS'],
      ...rows.map((row) => row.map((cell) => cell ?? '-')),
    ]),
    '',
    `The deploy ${ok ? 'finished' : 'failed'} at ${clockTime(seconds)}, after ${healthChecks} health checks.`,
    `etcd members: ${etcdMembers.length}. Most control planes down at once: ${maxControlPlanesDown}.`,
  ].join('\n');
}
