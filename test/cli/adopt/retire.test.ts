import { routeRetire, strandedMembers } from '../../../src/cli/route/retire';
import { edited } from '../../support/edits';
import { each, healthyBut, NO_QUORUM, SILENT, summaryOf, unknown } from '../observed.support';

const ALL = 'drainOldNode keepOff leaveEtcd stopOldVm tagVm deleteNodes';
const WORKER = { role: 'worker', etcd: unknown() };
const vm = (edit) => ({ vm: { value: edit } });
const OFF = { ...SILENT, ...vm({ status: 'stopped', options: { onboot: '0' } }) };
const LOCAL = {
  kind: 'local',
  claims: ['db/data'],
  copies: [{ node: 'old', path: '', isUp: true }],
  needs: 1,
  targets: [],
};
const holding = { ...WORKER, storage: { value: { volumes: [LOCAL] } } };

/** The healthy cluster, with the old control plane `old` beside it. */
function withOld({ old = {}, isMember = old['role'] !== 'worker', hasNode = true, ...cluster }) {
  const seen = healthyBut(cluster);
  const node = edited(
    {
      ...{ name: 'old', role: 'controlplane', address: { value: '192.0.2.51' }, answers: true, dependents: [] },
      ...{ hostnameThere: { value: 'old' }, etcd: { value: { healthy: true } } },
      ...{
        storage: { value: { volumes: [] } },
        ...vm({ id: 9, status: 'running', tags: [], options: { onboot: '1' } }),
      },
    },
    old,
  );
  seen.oldNodes.push(node);
  if (node.role === 'controlplane') seen.bareMetal.push(node);
  if (isMember) seen.etcdMembers.value?.push({ id: 'f', hostname: 'old' });
  if (hasNode) seen.nodeObjects.value?.push({ name: 'old', isReady: true, taints: [] });
  return [seen, node];
}

test.each([
  ['a control plane', {}, ALL],
  ['a worker', { old: WORKER }, 'drainOldNode keepOff stopOldVm tagVm deleteNodes'],
  ['a machine outside Proxmox', { old: vm(undefined) }, 'drainOldNode leaveEtcd shutDownMachine deleteNodes'],
  [
    'one whose lease another machine has',
    { old: { ...WORKER, ...vm(undefined), hostnameThere: { value: 'fir' } } },
    'drainOldNode deleteNodes',
  ],
  ['a dead member beside another', { old: SILENT, nodes: { elm: SILENT } }, ALL],
  ['one that was interrupted once it had stopped', { old: OFF, isMember: false }, 'drainOldNode tagVm deleteNodes'],
  ['one that is retired', { old: { ...SILENT, ...vm(undefined) }, isMember: false, hasNode: false }, ''],
  ['a local volume that may stay', { old: holding, wanted: { allowDataLoss: ['old'] } }, ALL.replace(' leaveEtcd', '')],

  ['a local volume', { old: holding }, 'refused: volume-loss'],
  ['a healthy member beside a sick one', { nodes: { elm: SILENT } }, 'refused: quorum-at-risk'],
  ['no healthy new member', { old: SILENT, nodes: each(['ash', 'elm', 'oak'], NO_QUORUM) }, 'refused: quorum-at-risk'],
  ['members that cannot be listed', { etcdMembers: unknown() }, 'refused: etcd-unchecked'],
  ['storage that cannot be read', { old: { storage: unknown() } }, 'refused: storage-unchecked'],
  ['an API that does not answer', { nodeObjects: unknown() }, 'refused: api-unchecked'],
  ['VMs that cannot be listed', { old: { vm: unknown() } }, 'refused: vms-unchecked'],
  ['a backup of the VM', { old: vm({ lock: 'backup' }) }, 'refused: vm-locked'],
  ['a VM of this library', { old: vm({ tags: ['state-20260101120000'] }) }, 'refused: foreign-vm'],
  ["another node's endpoint", { old: { dependents: ['fir'] } }, 'refused: endpoint-in-use'],
  ['an unfinished first deploy', { recorded: { isFinished: false } }, 'refused: adopt-unfinished'],
  [
    'the last node that takes pods',
    {
      old: WORKER,
      nodes: each(['ash', 'elm', 'oak', 'fir', 'yew'], { object: { taints: [{ effect: 'NoSchedule' }] } }),
    },
    'refused: nothing-schedulable',
  ],
])('retiring %s', (_, differences, summary) => {
  expect(summaryOf(routeRetire(...withOld(differences), []))).toBe(summary);
});

test('a healthy member leaves by itself, and another removes a dead one', () => {
  const leave = (old) => routeRetire(...withOld({ old }), []).steps.find(({ kind }) => kind === 'leaveEtcd');

  expect(leave({})).toMatchObject({ own: '192.0.2.51' });
  expect(leave(SILENT)).toMatchObject({ own: undefined, through: '192.0.2.11', memberId: 'f' });
});

test("a destroy may not delete a member of the old nodes' etcd that is not set to leave", () => {
  const removed = (name, resets) => ({ name, resets, steps: [{ kind: 'removed' }] });
  const nodes = [removed('ash', true), removed('elm', false), removed('fir', false)];

  expect(strandedMembers(nodes, withOld({})[0])).toMatchObject([{ message: expect.stringMatching(/^elm would/) }]);
  expect(strandedMembers(nodes, withOld({ old: WORKER })[0])).toEqual([]);
});
