import { whyEtcdNeeds } from '../../src/cli/route/deletion';
import { routeRestore } from '../../src/cli/route/restore';
import { edited } from '../support/edits';
import {
  CONTROL_PLANES,
  DELETED,
  each,
  healthyBut,
  NO_QUORUM,
  SILENT,
  STOPPED,
  summaryOf,
  unknown,
} from './observed.support';

describe('etcd restore', () => {
  const snapshot = { path: 'lab.snapshot', sha256: 'a', hasChecksum: true };
  const END = 'restartKubelets endRestore awaitKubernetes';
  const FINISH = `remakeControlPlanes recoverEtcd ${END}`;
  const ALL = `checkRemake copyDatabases deleteVms beginRestore ${FINISH}`;
  const lost = (oak = {}) => ({ nodes: { ash: STOPPED, elm: DELETED, oak: edited(NO_QUORUM, oak) } });
  const vm = (value) => lost({ vm: { value } });
  const waits = (state, event) => ({ etcd: { value: { state, event, healthy: false } } });
  const dataDisk = ['disks.0-20.1-10'];

  test.each([
    ['a lost quorum', lost(), ALL],
    ['no VM left', { nodes: each(CONTROL_PLANES, DELETED) }, ALL.replace('deleteVms ', '')],
    ['a healthy cluster', {}, 'refused: etcd-works'],
    [
      'healthy nodes that the state lacks',
      { nodes: each(CONTROL_PLANES, { recorded: undefined }) },
      'refused: etcd-works',
    ],
    [
      'most nodes run and are silent',
      { nodes: { ash: SILENT, elm: SILENT, oak: NO_QUORUM } },
      'refused: etcd-unchecked',
    ],
    [
      'members that wait for the time',
      { nodes: each(CONTROL_PLANES, waits('Waiting', 'Waiting for time sync')) },
      'refused: etcd-waits',
    ],
    [
      'one that cannot pull its image beside one that runs',
      { nodes: { ...lost().nodes, ash: waits('Failed', 'failed to pull image') } },
      'refused: etcd-waits',
    ],
    ['one that waits alone', lost(waits('Waiting', 'Waiting for time sync')), ALL],
    ['members that crash', { nodes: each(CONTROL_PLANES, waits('Waiting', 'Error running Containerd(etcd)')) }, ALL],
    [
      'an older Kubernetes than the workers run',
      { ...lost(), recorded: { kubernetesVersion: '1.37.0' } },
      'refused: snapshot-version',
    ],
    ['Proxmox cannot be asked', { ...lost(), guests: unknown() }, 'refused: vms-unchecked'],
    ['an offline host', vm({ status: 'unknown' }), 'refused: host-offline'],
    ["someone else's VM", vm({ owner: 'foreign' }), 'refused: foreign-vm'],
    ['a data disk', vm({ tags: dataDisk }), 'refused: data-loss'],
    ['a VM without its tag of disks', vm({ tags: [] }), 'refused: data-loss'],
    ['a kept disk', vm({ tags: [...dataDisk, 'disks.kept-1'] }), ALL],
    ['a data disk that may go', { ...vm({ tags: dataDisk }), wanted: { allowDataLoss: ['oak'] } }, ALL],
    ['deletionProtection', { ...lost(), wanted: { deletionProtection: true } }, 'refused: deletion-protected'],
    ['bare metal', { ...lost(), wanted: { bareMetal: ['192.0.2.50'] } }, 'refused: restore-bare-metal'],
  ])('with %s', (_, differences, route) => {
    expect(summaryOf(routeRestore(healthyBut(differences), snapshot, undefined, []))).toBe(route);
  });

  test.each([
    [{ kubernetesVersion: '1.35.0', talosVersion: 'v1.12.6' }, ALL],
    [{ kubernetesVersion: '1.34.0' }, 'refused: snapshot-version'],
    [{ kubernetesVersion: '1.37.0' }, 'refused: snapshot-version'],
    [{ talosVersion: 'v1.14.0' }, 'refused: snapshot-version'],
  ])('from a snapshot of %j', (side, route) => {
    expect(summaryOf(routeRestore(healthyBut(lost()), { ...snapshot, side }, undefined, []))).toBe(route);
  });

  test.each([
    ['has just begun', lost(), { node: 'ash' }, FINISH],
    ['has sent this snapshot', {}, { node: 'ash', sent: 'a' }, FINISH],
    ['has sent another', lost(), { node: 'ash', sent: 'b' }, ALL],
    ['has recovered etcd', {}, { node: 'ash', sent: 'a', recoveredAt: 7 }, END],
    ['was followed by a deploy', {}, { node: 'ash', sent: 'a', recoveredAt: 6 }, 'refused: etcd-works'],
    ['saved its state by hand', { recorded: { isRestoring: true } }, { node: 'ash', sent: 'a', recoveredAt: 6 }, END],
    ['recovered an etcd that has failed again', lost(), { node: 'ash', sent: 'a', recoveredAt: 7 }, ALL],
  ])('after one that %s', (_, differences, journal, route) => {
    expect(summaryOf(routeRestore(healthyBut(differences), snapshot, journal, []))).toBe(route);
  });
});

test.each([
  ['a worker', { nodes: { ash: STOPPED } }, ['fir'], undefined],
  ['one of three members', {}, ['oak'], undefined],
  ['one that is dead already', { nodes: { oak: STOPPED } }, ['oak'], undefined],
  ['one beside a dead one', { nodes: { ash: STOPPED } }, ['oak'], 'quorum-at-risk'],
  ['two of three', {}, ['elm', 'oak'], 'quorum-at-risk'],
  ['one of an etcd that cannot be asked', { etcdMembers: unknown() }, ['oak'], 'etcd-unchecked'],
])('deleting the VM of %s', (_, differences, names, code) => {
  expect(whyEtcdNeeds(healthyBut(differences), names)?.code).toBe(code);
});
