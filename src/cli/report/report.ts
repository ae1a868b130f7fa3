import { NodeRole } from '../../model/enums';
import { groupBy } from '../../util/data';
import { Finding } from '../context';
import { Colors, table } from '../system/output';

// What `preview` found. `--json` prints it as it is, so it holds nothing that may not be shown.

export type Reboot = 'yes' | 'maybe' | 'no';

export interface Change {
  readonly kind:
    | 'created'
    | 'replaced'
    | 'removed'
    | 'forgotten'
    | 'reset'
    | 'started'
    | 'stopped'
    | 'migrated'
    | 'resized'
    | 'attached'
    | 'detached'
    | 'updated'
    | 'upgraded'
    | 'downgraded'
    | 'adopted'
    | 'configured'
    | 'reconfigured'
    | 'installed';
  /** What it concerns, such as `memory`. */
  readonly subject?: string;
  readonly from?: string;
  readonly to?: string;
  /** Whether it happens depends on a value that is known only at apply. */
  readonly maybe?: boolean;
}

export interface NodeReport {
  readonly name: string;
  readonly role: NodeRole;
  readonly group: string;
  /** Empty if the node is untouched. */
  readonly steps: Change[];
  readonly reboot: Reboot;
}

export type AddonReport = Pick<NodeReport, 'name' | 'steps'>;

export interface Risk extends Finding {
  readonly code:
    | 'cluster-destroyed'
    | 'vm-replaced'
    | 'vm-removed'
    | 'disk-removed'
    | 'node-reset'
    | 'rename'
    | 'new-secrets'
    | 'api-outage'
    | 'unguarded-roll'
    | 'stale-etcd-member'
    | 'cilium-step'
    | 'volume-loss'
    | 'storage-unchecked'
    | 'foreign-vm'
    | 'vms-unchecked'
    | 'vm-protected'
    | 'vm-locked'
    | 'undeclared-disk'
    | 'vm-snapshots'
    | 'kept-disk-copy'
    | 'grant-lost'
    | 'backups-end'
    | 'failover-ends'
    | 'reset-without-vm'
    | 'unchecked-restart'
    | 'live-hardware-edit'
    | 'stale-plan'
    | 'lease-moved'
    | 'quorum-lost'
    | 'quorum-at-risk'
    | 'etcd-unchecked';
  /** No plan can refuse it, so `talos-proxmox deploy` does, even with `--yes`. */
  readonly refused?: boolean;
}

export const refusal = (code: Risk['code'], ...sentences: string[]): Risk => ({
  code,
  message: sentences.join(' '),
  refused: true,
});

export const listed = (some: { name: string }[]): string => some.map(({ name }) => name).join(', ');

export interface ClusterReport {
  readonly id: string;
  /** In the order of the rollout; removed nodes come last. */
  readonly nodes: NodeReport[];
  readonly kubernetes?: { readonly from: string; readonly to: string };
  readonly addons: AddonReport[];
  /** Each distinct diff once. */
  readonly configDiffs: { readonly nodes: string[]; readonly lines: string[] }[];
  readonly risks: Risk[];
  readonly notes: string[];
  /** The most that the deploy takes down at once, besides those that it removes. */
  readonly down: { readonly controlPlanes: number; readonly workers: number };
  readonly destroyed: { readonly kind: 'VM' | 'disk' | 'add-on' | 'secrets'; readonly name: string }[];
}

export interface PreviewReport {
  readonly clusters: ClusterReport[];
  /** Addresses of the stack's resources that belong to no cluster. */
  readonly others: { readonly changed: string[]; readonly destroyed: string[] };
  /** What happens to each of those. It names attributes, and never their values. */
  readonly resources: AddonReport[];
  readonly notes: string[];
  readonly reboots: boolean;
  readonly destroys: boolean;
  readonly verdict: string;
  /** What `deploy` does, in order, if that is more than to apply the plan. */
  readonly route?: string[];
}

export const has = (node: { steps: Change[] }, ...kinds: Change['kind'][]): boolean =>
  node.steps.some(({ kind }) => kinds.includes(kind));

export const worst = (...all: Reboot[]): Reboot =>
  (['yes', 'maybe'] as const).find((each) => all.includes(each)) ?? 'no';

/** Such as `resized cores 2 -> 4, memory 2 GiB -> 4 GiB; rebooted`. */
function describe(steps: Change[], reboot: NodeReport['reboot'] = 'no'): string {
  const detail = ({ subject, from, to }: Change) => [subject, from && `${from} -> ${to}`].filter(Boolean).join(' ');
  const parts = [...groupBy(steps, ({ kind, maybe }) => (maybe ? `maybe ${kind}` : kind))].map(([verb, same]) =>
    `${verb} ${same.map(detail).filter(Boolean).join(', ')}`.trim(),
  );
  return [...parts, ...{ yes: ['rebooted'], maybe: ['maybe rebooted'], no: [] }[reboot]].join('; ') || 'untouched';
}

const roleOf = ({ role, group }: NodeReport): string =>
  role === NodeRole.CONTROL_PLANE ? 'control plane' : `worker (${group})`;

/** What changes besides the nodes, as names and descriptions. */
const clusterRows = ({ kubernetes, addons }: ClusterReport): [string, string][] => [
  ...(kubernetes ? [['Kubernetes', describe([{ kind: 'upgraded', ...kubernetes }])] as [string, string]] : []),
  ...addons.map(({ name, steps }): [string, string] => [`Add-on ${name}`, describe(steps)]),
];

const resourceRows = ({ resources }: PreviewReport) => resources.map(({ name, steps }) => [name, describe(steps)]);

const numbered = (lines: string[] = []) => lines.map((line, index) => `${index + 1}. ${line}`);

const OTHERS = 'Other resources';

const diffTitle = (cluster: ClusterReport, nodes: string[]): string =>
  `Config of ${nodes.length > 1 && nodes.length === cluster.nodes.length ? 'every node' : nodes.join(', ')}`;

export function renderText(report: PreviewReport, colors: Colors): string[][] {
  const paintNode = (node: NodeReport) => {
    if (has(node, 'replaced', 'removed', 'reset')) return colors.red;
    if (node.reboot !== 'no') return colors.yellow;
    return node.steps.length > 0 ? colors.green : colors.dim;
  };
  const nodeRow = (node: NodeReport) => [node.name, roleOf(node), paintNode(node)(describe(node.steps, node.reboot))];
  const paintLine = (line: string) => (line.startsWith('-') ? colors.red : colors.green)(line);
  const indent = (lines: string[]) => lines.map((line) => `  ${line}`);
  const note = (text: string) => `${colors.dim('Note:')} ${text}`;
  return [
    ...report.clusters.flatMap((cluster) => [
      [colors.bold(`Cluster ${cluster.id}`)],
      indent(table(cluster.nodes.map(nodeRow))),
      indent(table(clusterRows(cluster))),
      ...cluster.configDiffs.map(({ nodes, lines }) => [
        `${diffTitle(cluster, nodes)}:`,
        ...indent(lines.map(paintLine)),
      ]),
      [
        ...cluster.notes.map(note),
        ...cluster.risks.map(({ message }) => `${colors.red(colors.bold('Danger:'))} ${message}`),
      ],
    ]),
    report.resources.length > 0 ? [colors.bold(OTHERS)] : [],
    indent(table(resourceRows(report))),
    numbered(report.route),
    report.notes.map(note),
    [colors.bold(report.verdict)],
  ];
}

export function renderMarkdown(report: PreviewReport): string[][] {
  const escape = (text: string) => text.replace(/[\\`*_[\]<|@&~]/g, '\\$&').replaceAll('\n', ' ');
  const row = (cells: string[]) => `| ${cells.map(escape).join(' | ')} |`;
  // Each line of a diff starts with its sign, so none can close the fence.
  const fenced = (lines: string[]) => ['```diff', ...lines, '```'];
  const item = (text: string) => `- ${escape(text)}`;
  return [
    ...report.clusters.flatMap((cluster) => [
      [`### Cluster ${cluster.id}`],
      cluster.risks.length > 0 ? ['> [!CAUTION]', ...cluster.risks.map(({ message }) => `> ${item(message)}`)] : [],
      [
        row(['Node', 'Role', 'Change']),
        row(['---', '---', '---']),
        ...cluster.nodes.map((node) => row([node.name, roleOf(node), describe(node.steps, node.reboot)])),
      ],
      clusterRows(cluster).map(([name, change]) => item(`${name}: ${change}`)),
      ...cluster.configDiffs.flatMap(({ nodes, lines }) => [[`${diffTitle(cluster, nodes)}:`], fenced(lines)]),
      cluster.notes.map(item),
    ]),
    report.resources.length > 0 ? [`### ${OTHERS}`] : [],
    resourceRows(report).map((cells) => item(cells.join(': '))),
    numbered(report.route?.map(escape)),
    report.notes.map(item),
    [`**${report.verdict}**`],
  ];
}
