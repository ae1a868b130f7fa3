// All that the command can do. The other files here choose steps from an observation, and change nothing.
import { maintenanceTag } from '../../contract/marks';
import { Found } from '../../contract/variants';
import { Taint } from '../clients/kubernetes';
import { Guest } from '../clients/proxmox';
import { Finding } from '../context';
import { PendingRelease } from '../observe/releases';
import { Snapshot } from '../system/snapshot-file';

interface Reached {
  readonly name: string;
  readonly address: string;
}

interface Drain {
  /** Of the Kubernetes Node. */
  readonly name: string;
  readonly evicts: boolean;
  readonly waits?: boolean;
  readonly ignoreBudgets: boolean;
}

export type Half = 'vmsSideBySide' | 'joinTogether';

/** By kind, what each step needs to know. */
interface Kinds {
  /** Applies the approved plan, or a half of it in which nodes do not wait for each other. */
  apply: { readonly half?: Half; readonly isEmpty?: boolean };
  /** Applies one of the stacks on the way to the goal, or the goal's after them. Each `apply` counts from 0. */
  applyStage: { apply: number; what: string };
  /** Lets a destroy delete the workers side by side. */
  unchainWorkers: object;
  snapshot: { cluster: string; apply: number };
  dryRun: { cluster: string; address: string; version: string };
  stopVms: { cluster: string; vms: Record<string, Guest> };
  /** `edits` are in the words of `kubectl taint`. */
  setTaints: { cluster: string; node: string; taints: Taint[]; edits: string[]; resourceVersion?: string };
  clearRelease: { cluster: string; pending: PendingRelease };
  deleteNodes: { cluster: string; nodes: string[] };
  /** `discardsEtcd`: a verified snapshot takes etcd's place, or the whole cluster goes. */
  deleteVms: { cluster: string; vms: Record<string, Guest>; discardsEtcd?: boolean };

  /** Whatever would stop `deleteVms` or `remakeControlPlanes` must do so before the question. */
  checkRemake: { cluster: string; vms: Record<string, Guest> };
  checkDatabase: { cluster: string; path: string };
  copyDatabases: { cluster: string; nodes: Reached[] };
  beginRestore: { cluster: string; node: string; snapshot: Snapshot; states: string[] };
  remakeControlPlanes: { cluster: string };
  recoverEtcd: { cluster: string; snapshot: Snapshot };
  importBootstrap: { cluster: string };
  endRestore: { cluster: string };
  awaitKubernetes: { cluster: string };
  restartKubelets: { cluster: string; nodes: Reached[] };

  drainOldNode: { cluster: string; node: string; ignoreBudgets: boolean };
  keepOff: { cluster: string; vm: Guest };
  /** `own` is the member's address, if it can leave by itself. Otherwise the member at `through` removes it. */
  leaveEtcd: { cluster: string; node: string; memberId: string; own?: string; through: string; remaining: number };
  stopOldVm: { cluster: string; node: string; vm: Guest };
  shutDownMachine: { cluster: string; node: string; address: string };
  tagVm: { cluster: string; vm: Guest; tag: string };

  /** A VM that runs is reset. */
  startVms: { cluster: string; vms: Record<string, Guest> };
  shutDownVms: { cluster: string; vms: Record<string, Guest> };
  migrateVm: { cluster: string; node: string; vm: Guest; to: string };
  untagVm: { cluster: string; vm: Guest; tag: string };
  drainNode: { cluster: string; node: string; drain: Drain };
  /** `asked` are all the nodes of this reboot. */
  rebootNode: { cluster: string; node: string; vm: Guest; drain?: Drain; asked: string[] };
  awaitApi: { cluster: string };
  bringBack: { cluster: string; nodes: string[] };

  importVms: { cluster: string; vms: Record<string, Guest>; holders: Record<string, Guest> };
  forgetForeignDisks: { cluster: string; vms: Record<string, Guest> };
  writeRecords: { cluster: string; found: Found };
}

export type Kind = keyof Kinds;

export type Step<K extends Kind = Kind> = { [Each in K]: { readonly kind: Each } & Readonly<Kinds[Each]> }[K];

export type Route = { readonly steps: Step[]; readonly refused?: undefined } | { readonly refused: Finding[] };

/** The cluster cannot tell that some steps have been taken, so a route leaves out those of this run. */
export const notYet = (done: Step[], steps: Step[]): Step[] =>
  steps.filter(({ kind }) => done.every((step) => step.kind !== kind));

/** The steps, unless a check has found something. */
export function unless(checks: (Finding | false | undefined)[], steps: () => Step[]): Route {
  const refused = checks.flatMap((finding) => finding || []);
  return refused.length > 0 ? { refused } : { steps: steps() };
}

/** These come before the question, since they change nothing in the cluster or the state. */
export const onlyReads = ({ kind }: Step): boolean =>
  ['checkRemake', 'checkDatabase', 'copyDatabases', 'dryRun'].includes(kind);

/** What the user must have agreed to, a line for each thing. A route that gains a line is shown again. */
export function harmsOf(step: Step): string[] {
  switch (step.kind) {
    case 'apply':
      return step.isEmpty ? [] : ['Apply the plan'];
    case 'applyStage':
      return [step.what];
    case 'snapshot':
      return ['Save a snapshot of etcd'];
    case 'stopVms':
      return Object.keys(step.vms).map((name) => `Stop the VM of ${name}, which does not answer`);
    case 'setTaints':
      return [`Set the taints of ${step.node}: ${step.edits.join(' ')}`];
    case 'clearRelease':
      return [`Clear Helm's unfinished revision ${step.pending.namespace}/${step.pending.secret}`];
    case 'deleteVms':
      return Object.entries(step.vms).map(
        ([name, vm]) => `${name}: VM ${vm.id} on ${vm.host} is deleted with its disks`,
      );
    case 'beginRestore': {
      const { path, side } = step.snapshot;
      return [
        `etcd goes back to ${path}${side ? `, taken at ${side.takenAt}` : ''}. Every later change to it is lost.`,
      ];
    }
    case 'drainOldNode':
      return [`${step.node} is drained, once its replicas have moved, and deleted from Kubernetes`];
    case 'leaveEtcd':
      return [`${step.node} leaves etcd${step.remaining < 3 ? ', which then stops if any other member does' : ''}`];
    case 'stopOldVm':
      return [`VM ${step.vm.id}, ${step.vm.name}, on ${step.vm.host} is stopped for good. Its disks stay`];
    case 'shutDownMachine':
      return [`${step.node} is no VM that this login can see, so Talos shuts it down. Keep it off, or it joins again`];
    case 'startVms':
      return Object.entries(step.vms).map(([name, vm]) =>
        vm.status === 'running' ? `Reset ${name}, which does not answer` : `Start ${name}`,
      );
    case 'shutDownVms':
      return Object.keys(step.vms).map((name) => `Shut down ${name}`);
    case 'bringBack':
      return ['Wait until the nodes are Ready, and put them back in service'];
    case 'tagVm':
      return step.tag.startsWith(maintenanceTag('')) ? [`Give the VMs the tag ${step.tag}`] : [];
    case 'untagVm':
      return [`Take the tag ${step.tag} off the VMs`];
    case 'migrateVm':
      return [`Migrate ${step.node} to ${step.to}`];
    case 'drainNode':
      return step.drain.evicts ? [`Drain ${step.node}`] : [];
    case 'rebootNode':
      return [`Reboot ${step.node}`];
    default:
      return [];
  }
}
