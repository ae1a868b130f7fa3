import { NodeRole } from '../../model/enums';

// What `preview` found. `--json` prints it as it is, so it holds nothing that may not be shown.

export type Reboot = 'yes' | 'maybe' | 'no';

export interface Step {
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
    | 'configured'
    | 'reconfigured'
    | 'installed';
  /** What it concerns, such as `memory`. */
  readonly subject?: string;
  readonly from?: string;
  readonly to?: string;
  /** It hangs on a value that is known only at apply. */
  readonly maybe?: boolean;
}

export interface NodeReport {
  readonly name: string;
  readonly role: NodeRole;
  readonly group: string;
  /** None: it is untouched. */
  readonly steps: Step[];
  readonly reboot: Reboot;
}

export interface Risk {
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
    | 'stale-etcd-member';
  readonly message: string;
}

export interface ClusterReport {
  readonly id: string;
  /** In the order of the roll; those that go come last. */
  readonly nodes: NodeReport[];
  readonly kubernetes?: { readonly from: string; readonly to: string };
  readonly addons: { readonly name: string; readonly steps: Step[] }[];
  /** Each distinct diff once. */
  readonly configDiffs: { readonly nodes: string[]; readonly lines: string[] }[];
  readonly risks: Risk[];
  readonly notes: string[];
  /** The most that the deploy takes down at once, besides those that it removes. */
  readonly down: { readonly controlPlanes: number; readonly workers: number };
  readonly destroyed: { readonly kind: 'VM' | 'disk' | 'add-on' | 'secrets'; readonly name: string }[];
}

export interface Report {
  readonly clusters: ClusterReport[];
  /** Addresses of the stack's resources that belong to no cluster. */
  readonly others: { readonly changed: string[]; readonly destroyed: string[] };
  readonly notes: string[];
  readonly reboots: boolean;
  readonly destroys: boolean;
  readonly verdict: string;
}

export const has = (node: { steps: Step[] }, ...kinds: Step['kind'][]): boolean =>
  node.steps.some(({ kind }) => kinds.includes(kind));

export const worst = (...all: Reboot[]): Reboot =>
  (['yes', 'maybe'] as const).find((each) => all.includes(each)) ?? 'no';
