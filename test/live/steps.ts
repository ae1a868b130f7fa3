// A cluster's life. Each step leaves a healthy cluster, so any of them can be left out.
import { Network } from '../../src';
import { CommandError } from '../../src/cli/context';
import { NodeReport } from '../../src/cli/report/report';
import { Mapping } from '../../src/util/data';
import {
  cp,
  NEW_KUBERNETES,
  NEW_TALOS,
  NEW_TALOS_MINOR,
  OLD_VERSIONS,
  REBOOTING_EDIT,
  REBUILT,
} from '../support/edits';
import { restartPastBudget } from './held-drain';
import { Site } from './options';
import { Project } from './project';
import { loseStateAndAdopt, restoreFromSnapshot } from './recovery';
import { deployInSteps } from './routed';
import { askStatus, rebootAll, turnOffAndOn } from './upkeep';
import { Workload } from './workload';

export interface StepContext {
  readonly project: Project;
  readonly workload: Workload;
  /** Makes the step's edit, previews and deploys. Returns what `preview` announced. */
  readonly deploy: () => Promise<NodeReport[]>;
}

export interface Step {
  readonly name: string;
  readonly edit?: (site: Site) => Mapping;
  /** For a step that is more than one deploy. Returns what `preview` announced, if there was one. */
  readonly run?: (context: StepContext) => Promise<NodeReport[] | undefined>;
  /** Whether it takes the cluster down on purpose. */
  readonly isOutage?: boolean;
  /** Whether every node restarts. Otherwise none does. */
  readonly restarts?: boolean;
  /** The control planes that get a new VM, by slot. */
  readonly replaces?: number[];
  readonly needs?: string;
}

export const CREATE: Step = {
  name: 'create',
  edit: ({ host, cidr, gateway, addresses: [vip, first, , , worker], ...site }) => ({
    ...OLD_VERSIONS,
    ...{ hosts: [host], datastore: site.datastore, bridge: site.bridge, vlanId: site.vlan },
    ...{ network: Network.staticIp({ cidr, gateway }), vip },
    ...{ imageOptions: { datastore: site.imageDatastore, secureBoot: site.secureBoot }, encryptDisks: site.secureBoot },
    controlPlane: { firstAddress: first },
    workers: { apps: { firstAddress: worker } },
    // VMs that are left over must not come back with their host.
    startOnBoot: false,
  }),
};

export const CHANGES: Step[] = [
  { name: 'upgrade-talos', edit: () => NEW_TALOS, restarts: true },
  { name: 'upgrade-kubernetes', edit: () => NEW_KUBERNETES },
  { name: 'rebooting-edit', edit: () => REBOOTING_EDIT, restarts: true },
  // Control planes keep their memory, to show whether the default carries them through every step.
  { name: 'resize', edit: () => ({ cpuCores: 3, workers: { apps: { memoryMiB: 3072 } } }), restarts: true },
  { name: 'grow-disk', edit: () => ({ diskSizeGiB: 30 }), restarts: true },
  { name: 'status', run: askStatus },
  { name: 'reboot', run: rebootAll, restarts: true },
  { name: 'off-and-on', run: turnOffAndOn, isOutage: true, restarts: true },
  {
    name: 'add-worker',
    edit: ({ dhcp, addresses }) => ({
      workers: { extra: dhcp ? { network: Network.dhcp() } : { firstAddress: addresses.at(-1) } },
    }),
  },
  // A cluster's only worker is not drained.
  { name: 'held-drain', run: restartPastBudget, restarts: true, needs: 'add-worker' },
  { name: 'remove-worker', edit: () => ({ workers: { extra: undefined } }), needs: 'add-worker' },
  { name: 'rebuild-anchor', edit: () => cp(1, REBUILT), replaces: [1] },
  { name: 'routed', run: deployInSteps, restarts: true, replaces: [2] },
  { name: 'lose-state', run: loseStateAndAdopt },
  { name: 'restore', run: restoreFromSnapshot, isOutage: true, replaces: [1, 2, 3] },
  { name: 'upgrade-talos-minor', edit: () => NEW_TALOS_MINOR, restarts: true },
];

/** In the order of the life, however they were written. */
export function chooseSteps(all: Step[], names = all.map(({ name }) => name)): Step[] {
  const unknown = names.find((name) => ![...all, CREATE, { name: 'destroy' }].some((step) => step.name === name));
  if (unknown !== undefined) {
    throw new CommandError(`--steps: no step is called "${unknown}"; use ${all.map(({ name }) => name).join(', ')}`);
  }
  const chosen = all.filter(({ name }) => names.includes(name));
  const lone = chosen.find(({ needs }) => needs && !names.includes(needs));
  if (lone) throw new CommandError(`--steps: ${lone.name} needs ${lone.needs}; add that too`);
  return [CREATE, ...chosen];
}
