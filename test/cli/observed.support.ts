// Observations of a healthy cluster, for the tables of the routes. A case states only how its cluster differs.
import { Observed } from '../../src/cli/observe/observe';
import { Route } from '../../src/cli/route/steps';
import { edited } from '../support/edits';

export const CONTROL_PLANES = ['ash', 'elm', 'oak'];
const NAMES = [...CONTROL_PLANES, 'fir', 'yew'];
const TAGS = ['cluster-lab', 'state-1', 'disks.0-20'];

/** A fact that could not be read, as an edit of one that could. */
export const unknown = (reason = 'it does not answer') => ({ value: undefined, unknown: reason });
export const SILENT = { answers: false, etcd: unknown(), hostnameThere: unknown() };
export const STOPPED = { ...SILENT, vm: { value: { status: 'stopped' } } };
export const DELETED = { ...SILENT, vm: { value: undefined } };
export const NO_QUORUM = { etcd: { value: { healthy: false } } };

function healthyNode(name: string, index: number) {
  const role = CONTROL_PLANES.includes(name) ? 'controlplane' : 'worker';
  const [address, vmId] = [`192.0.2.${11 + index}`, 201 + index];
  const own = { name, hostname: name, role };
  return {
    ...own,
    wanted: { ...own, vmId, address, host: 'pve1', talosVersion: 'v1.13.9', taints: [], keptSlots: [] },
    recorded: { ...own, address, vm: { vmId, host: 'pve1', tags: TAGS } },
    vm: { value: { id: vmId, type: 'qemu', name, host: 'pve1', status: 'running', tags: TAGS, owner: 'this-state' } },
    address: { value: address },
    answers: true,
    hostnameThere: { value: name },
    etcd: role === 'worker' ? unknown('a worker is not asked') : { value: { state: 'Running', healthy: true } },
    object: { name, isReady: true, isCordoned: false, taints: [], addresses: [address], annotations: {} },
  };
}

/** `nodes` has edits by name. A node's `object` is its Node in Kubernetes. */
export function healthyBut({ nodes: edits = {}, ...rest } = {}): Observed {
  const nodes = NAMES.map((name, index) => edited(healthyNode(name, index), edits[name] ?? {}));
  const all = (key) => nodes.flatMap((node) => node[key] ?? []);
  const cluster = {
    id: 'lab',
    prefix: 'lab',
    kubernetesVersion: '1.36.3',
    allowDataLoss: [],
    acknowledgeWarnings: [],
    bareMetal: [],
  };
  const healthy = {
    wanted: { ...cluster, safetyChecks: true, oldNodes: [], nodes: all('wanted') },
    recorded: { serial: 7, stateTags: ['state-1'], isBootstrapped: true, isFinished: true, nodes: all('recorded') },
    nodes,
    bareMetal: [],
    oldNodes: [],
    guests: { value: nodes.flatMap(({ vm }) => vm.value ?? []) },
    etcdMembers: { value: CONTROL_PLANES.map((hostname, id) => ({ id: String(id), hostname })) },
    nodeObjects: { value: all('object') },
  };
  return edited(healthy, rest);
}

export const each = (names: string[], edit: unknown) => Object.fromEntries(names.map((name) => [name, edit]));

/** The kinds of the steps, or the codes of the refusal. */
export const summaryOf = (route: Route): string =>
  route.refused
    ? `refused: ${route.refused.map(({ code }) => code).join(' ')}`
    : route.steps.map(({ kind }) => kind).join(' ');
