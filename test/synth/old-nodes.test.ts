import { NodeRole, Secrets } from '../../src';
import { machineOf, STATIC, synth } from '../support/synth';

const alder = { role: NodeRole.CONTROL_PLANE, address: '10.0.0.51' };
const hazel = { role: NodeRole.WORKER, address: '10.0.0.61' };
const beside = (oldNodes, more = {}) =>
  synth({
    ...STATIC,
    clusterName: 'lab',
    secrets: Secrets.fromFile('absent.yaml'),
    adopt: { kubernetesVersion: '1.36.3', oldNodes },
    ...more,
  });

test('old nodes are in the health checks, and nothing bootstraps', () => {
  const json = beside({ alder, hazel });

  expect(json.resource.talos_machine_bootstrap).toBeUndefined();
  expect(json.locals.lab_bare_metal).toEqual([alder.address]);
  expect(json.ephemeral.talos_cluster_health.lab_after_roll.worker_nodes).toContain(hazel.address);
});

test('the anchor leaves etcd only while an old control plane would remain', () => {
  const resets = (oldNodes) => machineOf(beside(oldNodes), 'lab-cp-1').on_destroy.reset;

  expect([resets({ alder }), resets({ hazel }), resets(undefined)]).toEqual([true, false, false]);
});

test.each([
  ['a hostname', { 'lab-cp-2.example': alder }, /lab-cp-2\.example.* is also the hostname of lab-cp-2/],
  ['an address', { alder: { ...alder, address: '10.0.0.21' } }, /10\.0\.0\.21.* is also the address of lab-apps-1/],
  ['the VIP', { alder: { ...alder, address: '10.0.0.10' } }, /is also the address of the VIP/],
  ["another old node's address", { alder, hazel: alder }, /hazel\.address.* is also the address of alder/],
  ['no address', { alder: { role: alder.role } }, /adopt\.oldNodes\.alder\.address/],
])('an old node with %s is refused', (_, oldNodes, message) => {
  expect(() => beside(oldNodes)).toThrow(message);
});
