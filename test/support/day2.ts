// A running cluster on the simulator, edited the way a user edits props.
import { Testing, TerraformStack } from 'cdktf';
import { HelmChart, Network, TalosCluster } from '../../src';
import { openLab } from '../simulator';
import { IS_CROSSED } from './crossed';
import { edited, OLD_VERSIONS } from './edits';
import { budgetRules, failing, servingRules } from './rules';
import { sharedSnapshot } from './snapshots';

export { edited };

export const CONTROL_PLANES = ['lab-cp-1', 'lab-cp-2', 'lab-cp-3'];
export const WORKERS = ['lab-apps-1', 'lab-apps-2', 'lab-apps-3'];
export const NODES = [...CONTROL_PLANES, ...WORKERS];

const START = {
  ...OLD_VERSIONS,
  hosts: ['pve1', 'pve2', 'pve3'],
  controlPlane: {},
  workers: { apps: { count: 3 } },
};
const SUBNET = { static: '10.0.0', dhcp: '198.18.0' };
const FIRST_HOST_NUMBER = { cp: 11, apps: 21, batch: 41, gpu: 61, ash: 81, elm: 82, oak: 83, yew: 84 };

function withStaticAddresses(props) {
  const addressOf = (name) => `${SUBNET.static}.${FIRST_HOST_NUMBER[name]}`;
  const mapValues = (map, fn) => Object.fromEntries(Object.entries(map).map(([key, value]) => [key, fn(key, value)]));
  const group = (id, options) =>
    options.nodes
      ? { ...options, nodes: mapValues(options.nodes, (name, node) => ({ address: addressOf(name), ...node })) }
      : { firstAddress: addressOf(id), ...options };
  return {
    network: Network.staticIp({ cidr: `${SUBNET.static}.0/24`, gateway: `${SUBNET.static}.1` }),
    ...props,
    controlPlane: group('cp', props.controlPlane),
    workers: mapValues(props.workers ?? {}, group),
  };
}

/** `id`, `tokens(stack)`, which gives an edit, and `extend(cluster)` are for the test; the rest are props. */
function synth(addressing, { id = 'lab', tokens, extend, ...given }) {
  const stack = new TerraformStack(Testing.app(), 'day2');
  const props = edited(given, tokens?.(stack) ?? {});
  const cluster = new TalosCluster(stack, id, addressing === 'static' ? withStaticAddresses(props) : props);
  extend?.(cluster);
  stack.runAllValidations();
  return JSON.parse(JSON.stringify(stack.toTerraform()));
}

/** What holds in every deploy that succeeds. */
export function expectServing(change, props, replaced = []) {
  expect(change.error).toBeUndefined();
  if (!change.secondPlanEmpty) throw new Error(`the next plan is not empty:\n${change.output.slice(-6000)}`);
  expect(failing(servingRules(change, replaced))).toEqual({});
  expect(change).toMatchObject({
    adopted: [],
    sharedVolumes: [],
    splitBrain: false,
    kubernetesBypassed: [],
    pendingHardware: [],
    pendingBootSettings: [],
    missingVolumes: [],
  });
  expectWithinBudget(change, props);
}

/** What holds in a deploy that fails, too. */
export function expectWithinBudget(change, props) {
  expect(change).toMatchObject({ foreignVolumesHarmed: [], editedLive: [], volumesFaulted: [], volumesLost: [] });
  expect(failing(budgetRules(change))).toEqual({});
  // One control plane is its own quorum, and cannot restart without losing it.
  if (change.etcdMembers.length > 1) expect(change.quorumLost).toBe(false);
  const limits = Object.keys(change.maxWorkersDownByGroup).map((group) => props.workers?.[group]?.maxUnavailable ?? 1);
  expect(change.maxWorkersDown).toBeLessThanOrEqual(Math.max(1, ...limits));
  for (const [group, down] of Object.entries(change.maxWorkersDownByGroup)) {
    expect(down).toBeLessThanOrEqual(props.workers?.[group]?.maxUnavailable ?? 1);
  }
}

/** The same as a cluster's `address`, for props that are needed before it exists. */
export const addressIn = ({ addressing }, hostNumber) => `${SUBNET[addressing]}.${hostNumber}`;

export const chart = (id, props = {}) =>
  new HelmChart(id, { repository: 'https://charts.example.com', chart: 'app', version: '1.0.0', ...props });

/** Terraform wraps its messages. */
export const oneLine = (text = '') => text.replace(/\s+/g, ' ');

class RunningCluster {
  public constructor(
    public readonly lab,
    public readonly addressing,
    public props,
  ) {}

  public get nodes() {
    return this.lab.nodes;
  }

  /** A free address in the nodes' network. */
  public address(hostNumber) {
    return addressIn(this, hostNumber);
  }

  public config(edit = {}) {
    return synth(this.addressing, edited(this.props, edit));
  }

  /** Edits the props for good, and deploys, however that ends. */
  public attempt(edit = {}, options = {}) {
    this.props = edited(this.props, edit);
    return this.lab.deploy(this.config(), options);
  }

  /** The same for a deploy that must succeed and keep every rule. */
  public async deploy(edit = {}, { replaced = [], ...options } = {}) {
    const change = await this.attempt(edit, options);
    expectServing(change, this.props, replaced);
    return change;
  }

  /** The error with which the plan of an edit fails. The edit is not kept. */
  public async refusal(edit = {}, options = {}) {
    const change = await this.lab.deploy(this.config(edit), { secondPlan: false, ...options });
    expect(change.failedIn).toBe('plan');
    return oneLine(change.error);
  }

  /** Runs the apply that the refusal of an older state asks for. */
  public catchUp(refusal) {
    const [, targets] = /terraform apply (-target=.*?) \[state-outdated\]/.exec(refusal);
    return this.attempt({}, { args: targets.replaceAll("'", '').split(' '), secondPlan: false });
  }

  public plan(edit = {}) {
    return this.lab.plan(this.config(edit));
  }

  public destroy() {
    return this.lab.destroy(this.config());
  }

  public inject(faults) {
    return this.lab.inject(faults);
  }
}

const open = [];

afterEach(() => Promise.all(open.splice(0).map((lab) => lab.close())));

/** A cluster that was never deployed. */
export async function fresh({ addressing, ...options }, edit = {}, from = undefined) {
  const lab = await openLab({ ...options, from });
  open.push(lab);
  return new RunningCluster(lab, addressing, edited(START, edit));
}

/** A cluster of three control planes and three workers, or what `edit` makes of that. Each is deployed only once. */
export async function running(setup, edit = {}) {
  const snapshot = await sharedSnapshot([setup, synth(setup.addressing, edited(START, edit))], async () => {
    const first = await fresh(setup, edit);
    expect((await first.attempt({}, { secondPlan: false })).error).toBeUndefined();
    return first.lab.snapshot();
  });
  return fresh(setup, edit, snapshot);
}

export const STATIC = { addressing: 'static', binary: 'terraform' };
export const DHCP = { addressing: 'dhcp', binary: 'tofu' };
const CROSSED = [
  { addressing: 'static', binary: 'tofu' },
  { addressing: 'dhcp', binary: 'terraform' },
];

export const BOTH_SETUPS = process.env.CROSSED_SETUPS === 'straight' ? [STATIC, DHCP] : CROSSED;

/** Keeps `npm test` short. `npm run test:crossed` runs these cases with both kinds of address. */
export const describeOneSetup = (setup, body) =>
  describe.each(IS_CROSSED ? BOTH_SETUPS : [setup])('$addressing addresses, $binary', body);

/** The nodes with an event of this name, in the order of the log. */
export const nodesWith = (change, name) => change.events.filter(({ event }) => event === name).map(({ node }) => node);

export const eachOnce = (nodes) => Object.fromEntries(nodes.map((node) => [node, 1]));

/** No node was restarted, reconfigured, moved or reset. */
export function expectUntouched(change, nodes) {
  const felt = ['reboot', 'config-applied', 'vm-migrated', 'vm-stopped', 'reset', 'drain-start', 'upgrade-start'];
  expect(change.events.filter(({ event, node }) => nodes.includes(node) && felt.includes(event))).toEqual([]);
}
