// The decisions of `status`, `reboot`, `maintenance`, `shutdown` and `start`.
import { CORDONED } from '../../src/contract/marks';
import { hurried } from '../../src/cli/observe/status';
import { routeMaintenanceEnd, routeMaintenanceStart } from '../../src/cli/route/maintenance';
import { routeReboot, routeShutdown, routeStart } from '../../src/cli/route/power';
import { statusOf } from '../../src/cli/route/status';
import { edited } from '../support/edits';
import { CONTROL_PLANES, each, healthyBut, NO_QUORUM, unknown } from './observed.support';

const HOME = { ash: 'pve1', elm: 'pve2', oak: 'pve3', fir: 'pve1', yew: 'pve2' };
const ALL = Object.keys(HOME);
const GIB = 2 ** 30;

const HUNG = { answers: false, etcd: unknown(), hostnameThere: unknown(), object: { isReady: false } };
const vm = (value) => ({ vm: { value } });
const OFF = { ...HUNG, ...vm({ status: 'stopped' }) };
const CORDON = { object: { isCordoned: true, annotations: { [CORDONED]: 'true' } } };
const AWAY = { tags: ['host-maintenance.pve1'] };
const PARKED = edited(edited(OFF, CORDON), vm(AWAY));
const NO_API = { nodeObjects: unknown(), storage: unknown(), etcdMembers: unknown() };

const volume = (nodes, more = {}) => ({
  ...{ kind: 'longhorn', claims: ['db/data'], needs: 1 },
  copies: nodes.map((node) => ({ node, isUp: true })),
  ...more,
});
const volumes = (...list) => ({ storage: { value: { volumes: list } } });

/** Three hosts. `nodes` has edits by name. */
function spreadBut({ nodes = {}, ...rest } = {}) {
  const placed = (name) => ({
    wanted: { hosts: ['pve1', 'pve2', 'pve3'], bridges: {}, datastores: {} },
    object: { kubeletVersion: 'v1.36.3' },
    ...vm({ host: HOME[name], maxmem: 4 * GIB }),
  });
  const seen = healthyBut({
    nodes: Object.fromEntries(ALL.map((name) => [name, placed(name)])),
  });
  const all = seen.nodes.map((node) => edited(node, nodes[node.name] ?? {}));
  const more = {
    storage: { value: { volumes: [], failingChecks: [] } },
    oldVms: {},
    certificates: [],
    pendingReleases: [],
  };
  const objects = { nodeObjects: { value: all.map(({ object }) => object) }, talosVersions: each(ALL, 'v1.13.9') };
  return edited({ ...seen, ...more, ...objects, nodes: all }, rest);
}

function summaryOf({ steps, refused }) {
  if (refused) return `refused: ${refused.map(({ code }) => code).join(' ')}`;
  const subject = (step) => step.node ?? step.nodes ?? (step.vms ? Object.keys(step.vms) : step.vm?.name);
  return steps.map((step) => [step.kind, subject(step), step.to].filter(Boolean).join(' ')).join('; ');
}

describe('status', () => {
  const stray = { value: [...CONTROL_PLANES, 'old'].map((hostname) => ({ id: 'f00d', hostname })) };
  const old = { ...HUNG, name: 'old-1', role: 'worker', address: { value: '192.0.2.99' } };

  test.each([
    ['a healthy cluster', {}, []],
    ['two hung workers', { nodes: each(['fir', 'yew'], HUNG) }, [/^fir, yew: no answer.*reboot fir yew \[node-silent/]],
    ['a node behind a firewall', { nodes: { fir: { answers: false } } }, [/route to port 50000/]],
    ['a stopped VM', { nodes: { elm: OFF } }, [/talos-proxmox start \[vm-stopped/]],
    ['a deleted VM', { nodes: { fir: { ...HUNG, ...vm(undefined) } } }, [/deploy \[vm-missing/]],
    ["another's VM with its ID", { nodes: { fir: vm({ owner: 'foreign' }) } }, [/vm-missing/]],
    ['an offline host', { nodes: { oak: { ...HUNG, ...vm({ status: 'unknown' }) } } }, [/pve3 is offline/]],
    ['a sick member', { nodes: { elm: NO_QUORUM } }, [/reboot elm \[etcd-unhealthy/]],
    ['a stray member', { etcdMembers: stray }, [/remove-member f00d/]],
    ['no quorum', { ...NO_API, nodes: { ash: NO_QUORUM, elm: HUNG, oak: HUNG } }, [/reboot elm oak/, /quorum-lost/]],
    ["the user's cordon", { nodes: { fir: { object: { isCordoned: true } } } }, [/kubectl uncordon fir/]],
    ["the command's cordon", { nodes: { fir: CORDON } }, [/talos-proxmox start \[node-cordoned/]],
    ['a host in maintenance', { nodes: { ash: vm({ ...AWAY, host: 'pve2' }), fir: PARKED } }, [/maintenance end pve1/]],
    ['the quorum on one host', { nodes: { ash: vm({ host: 'pve2' }) } }, [/^pve2 holds 2 of 3.*maintenance end pve1/]],
    [
      'the same, acknowledged',
      { nodes: { ash: vm({ host: 'pve2' }) }, wanted: { acknowledgeWarnings: ['quorum-on-one-host'] } },
      [],
    ],
    ['an older Talos', { talosVersions: { fir: 'v1.13.5' } }, [/^fir: Talos is v1.13.5.*v1.13.9/]],
    ['a degraded volume', volumes(volume(['fir'], { degraded: 'Longhorn has 1 of 2' })), [/storage-degraded/]],
    ['a login in its last month', { certificates: [{ name: 'kubeconfig', daysLeft: 29 }] }, [/in 29 days/]],
    ['an unfinished add-on', { pendingReleases: ['web/app'] }, [/deploy \[release-pending/]],
    ['no Proxmox', { guests: unknown(), nodes: each(ALL, { vm: unknown() }) }, [/vms-unchecked/]],
    ['no talosctl', { etcdMembers: unknown(), nodes: each(ALL, { etcd: unknown() }) }, []],
    ['an old node that hangs', { oldNodes: [old] }, [/^old-1: no answer. Look at/]],
  ])('%s', (_, edits, expected) => {
    const problems = statusOf(spreadBut(edits)).problems.map(({ code, message }) => `${message} [${code}]`);

    expect(problems).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
  });

  test.each([
    ['spread', {}, 1, 1],
    ['two on one host', { ash: vm({ host: 'pve2' }) }, 1, 0],
    ['one down', { ash: HUNG }, 0, 0],
  ])('what control planes that are %s can lose', (_, nodes, spareControlPlanes, spareHosts) => {
    expect(statusOf(spreadBut({ nodes })).etcd).toMatchObject({ spareControlPlanes, spareHosts });
  });

  test('calls that all run into their limits end within 15 seconds together', async () => {
    let now = 0;
    const live = hurried({ now: () => now, kubernetes: async (_, { timeoutSeconds }) => (now += timeoutSeconds) });

    for (let call = 0; call < 3; call++) await live.kubernetes({}, {});

    await expect(live.kubernetes({}, {})).rejects.toThrow('no answer within 13 seconds');
    expect(now).toBe(13);
  });
});

describe('reboot', () => {
  const reboots = (...names) => names.map((name) => `rebootNode ${name}`).join('; ');
  const single = { etcdMembers: { value: [{ id: '1', hostname: 'ash' }] } };

  test.each([
    ['all', ALL, {}, reboots(...ALL)],
    [
      'all, with one hung',
      ALL,
      { nodes: { oak: HUNG } },
      `startVms oak; bringBack oak; ${reboots('ash', 'elm', 'fir', 'yew')}`,
    ],
    ['a sick member first', ['ash', 'oak'], { nodes: { oak: NO_QUORUM } }, reboots('oak', 'ash')],
    ['a member while another is down', ['ash'], { nodes: { oak: HUNG } }, 'refused: quorum-at-risk'],
    ['a worker while a member is down', ['fir'], { nodes: { oak: HUNG } }, reboots('fir')],
    ['the only member', ['ash'], single, reboots('ash')],
    [
      'a member without talosctl',
      ['ash'],
      { etcdMembers: unknown(), nodes: each(ALL, { etcd: unknown() }) },
      'refused: etcd-unchecked',
    ],
    [
      'two hung members',
      ['elm', 'oak'],
      { ...NO_API, nodes: { ash: NO_QUORUM, elm: HUNG, oak: HUNG } },
      'startVms elm,oak; bringBack elm,oak',
    ],
    ['a Ready node that is out of reach', ['fir'], { nodes: { fir: { answers: false } } }, reboots('fir')],
    ['when nothing is in reach', ['fir'], { ...NO_API, nodes: each(ALL, HUNG) }, 'refused: api-unchecked'],
    ['during a backup', ['fir'], { nodes: { fir: vm({ lock: 'backup' }) } }, 'refused: vm-locked'],
    ["another's VM", ['fir'], { nodes: { fir: vm({ owner: 'foreign' }) } }, 'refused: vm-missing'],
    ['a node that is off for maintenance', ['fir'], { nodes: { fir: PARKED } }, 'refused: host-in-maintenance'],
  ])('%s', (_, asked, edits, expected) => {
    expect(summaryOf(routeReboot(spreadBut(edits), { asked, restarted: [] }, []))).toBe(expected);
  });

  test('a member that has failed after its turn holds the next one', () => {
    const done = [{ kind: 'rebootNode', node: 'ash', drain: {} }];

    const route = routeReboot(spreadBut({ nodes: { ash: HUNG } }), { asked: ALL, restarted: ['ash'] }, done);

    expect(summaryOf(route)).toBe('refused: quorum-at-risk');
  });

  test('a resumed run first waits for the node that restarted last', () => {
    const route = routeReboot(spreadBut({ nodes: { elm: HUNG } }), { asked: ALL, restarted: ['ash', 'elm'] }, []);

    expect(summaryOf(route)).toBe(`bringBack elm; ${reboots('oak', 'fir', 'yew')}`);
  });
});

describe('shutdown and start', () => {
  test('replicas stop after the other workers, and before the control planes', () => {
    expect(summaryOf(routeShutdown(spreadBut(volumes(volume(['fir'])))))).toBe(
      'shutDownVms yew; shutDownVms fir; shutDownVms ash,elm,oak',
    );
  });

  test.each([
    [
      'a cluster that is off',
      { ...NO_API, nodes: each(ALL, OFF) },
      `startVms ash,elm,oak; awaitApi; startVms fir,yew; bringBack ${ALL}`,
    ],
    [
      'its workers',
      { ...volumes(volume(['yew'])), nodes: each(['fir', 'yew'], OFF) },
      'startVms yew; startVms fir; bringBack fir,yew',
    ],
    ['a cordon that was left', { nodes: { fir: CORDON } }, 'bringBack fir'],
    ['a host in maintenance', { nodes: { fir: PARKED } }, ''],
  ])('start %s', (_, edits, expected) => expect(summaryOf(routeStart(spreadBut(edits), []))).toBe(expected));
});

describe('maintenance', () => {
  const hosts = (edits = {}) =>
    ['pve1', 'pve2', 'pve3'].map((name) => ({ name, isOnline: true, freeBytes: 6 * GIB, ...edits[name] }));
  const TIED = { ties: each(ALL, 'its ISO is on local storage') };
  const route = (of, edits, mobility) =>
    of(spreadBut(edits), { hosts: hosts(), ties: {}, ...mobility }, { host: 'pve1', migrates: true }, []);
  const TAGS = 'tagVm ash; tagVm fir';
  const STOPS = `${TAGS}; drainNode fir; drainNode ash; shutDownVms fir,ash`;

  test.each([
    ['VMs that can move', {}, {}, `${TAGS}; migrateVm ash pve2; migrateVm fir pve3`],
    ['VMs that cannot', {}, TIED, STOPS],
    [
      'room for one',
      {},
      { hosts: hosts({ pve3: { isOnline: false } }) },
      `${TAGS}; migrateVm ash pve2; drainNode fir; shutDownVms fir`,
    ],
    ['pinned VMs', { nodes: each(ALL, { wanted: { hosts: ['pve1'] } }) }, {}, STOPS],
    ['another datastore elsewhere', { nodes: each(ALL, { wanted: { datastores: { pve1: 'nvme' } } }) }, {}, STOPS],
    ['a member that is down elsewhere', { nodes: { oak: HUNG } }, TIED, 'refused: quorum-at-risk'],
    [
      'no route to Talos',
      { etcdMembers: unknown(), nodes: each(ALL, { answers: false, etcd: unknown() }) },
      TIED,
      'refused: etcd-unchecked',
    ],
    ['two members', { nodes: { elm: vm({ host: 'pve1' }) } }, TIED, 'refused: quorum-at-risk'],
    ['the last replicas', volumes(volume(['ash', 'fir'])), TIED, 'refused: last-replica'],
    ['a replica elsewhere', volumes(volume(['fir', 'yew'])), TIED, STOPS],
    ['a second host', { nodes: { oak: vm({ tags: ['host-maintenance.pve3'] }) } }, {}, 'refused: host-in-maintenance'],
    ['a host that is empty', { nodes: { ash: vm({ ...AWAY, host: 'pve2' }), fir: PARKED } }, {}, ''],
  ])('start with %s', (_, edits, mobility, expected) => {
    expect(summaryOf(route(routeMaintenanceStart, edits, mobility))).toBe(expected);
  });

  test('only the first node of a host waits for storage, which it leaves degraded', () => {
    const waits = (edits) => route(routeMaintenanceStart, edits, TIED).steps.flatMap(({ drain }) => drain?.waits ?? []);

    expect(waits({})).toEqual([true, false]);
    expect(waits({ nodes: { fir: PARKED } })).toEqual([false]);
  });

  const MOVED = { nodes: { ash: vm({ ...AWAY, host: 'pve2' }) } };

  test.each([
    [
      'moved and stopped VMs',
      { nodes: { ...MOVED.nodes, fir: PARKED } },
      {},
      'startVms fir; migrateVm ash pve1; untagVm ash; untagVm fir; bringBack fir',
    ],
    ['control planes that were crowded before', { nodes: { ash: vm({ host: 'pve2' }) } }, {}, 'migrateVm ash pve1'],
    ['nothing away', {}, {}, ''],
    ['an offline host', MOVED, { hosts: hosts({ pve1: { isOnline: false } }) }, 'refused: host-offline'],
    ['a host that has left Proxmox', MOVED, { hosts: hosts().slice(1) }, 'untagVm ash'],
    ['a VM that has got a local volume', MOVED, TIED, 'refused: vm-tied'],
  ])('end with %s', (_, edits, mobility, expected) => {
    expect(summaryOf(route(routeMaintenanceEnd, edits, mobility))).toBe(expected);
  });
});
