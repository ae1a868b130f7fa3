import { Construct } from 'constructs';
import { ConfigPatch, NodeGroup, TalosCluster, TalosImage } from '../../src';
import { addressesOf, jsonOf, newStack, synth, vmOf } from '../support/synth';

const named = (...names) => ({ nodes: Object.fromEntries(names.map((name) => [name, {}])) });
const identityOf = (json, name) => [vmOf(json, name).vm_id, vmOf(json, name).network_device[0].mac_address];

test('wrapping the cluster, a group or an image in a construct changes nothing', () => {
  const build = (wrap) => {
    const stack = newStack();
    const image = new TalosImage(wrap(stack, 'Images'), 'base', { talosVersion: 'v1.13.9' });
    const cluster = new TalosCluster(wrap(stack, 'Site'), 'lab', { image });
    new NodeGroup(wrap(stack, 'Pools'), 'apps', { cluster });
    return jsonOf(stack);
  };
  expect(build((scope, id) => new Construct(scope, id))).toEqual(build((scope) => scope));
});

test('a node that moves to another group keeps its addresses, VM ID and MAC', () => {
  const before = synth({ workers: { apps: named('ash', 'elm'), batch: named('oak') } });
  const after = synth({ workers: { apps: named('ash'), batch: named('oak', 'elm') } });
  expect(addressesOf(after)).toEqual(addressesOf(before));
  expect(identityOf(after, 'elm')).toEqual(identityOf(before, 'elm'));
});

test('adding or reordering nodes changes no existing address', () => {
  const before = addressesOf(synth({ controlPlane: named('a'), workers: { apps: named('ash', 'elm') } }));
  const after = addressesOf(
    synth({ controlPlane: named('c', 'a', 'b'), workers: { apps: named('oak', 'elm', 'ash') } }),
  );
  // The record of config edits belongs to whichever worker goes first, and stands for nothing on a node.
  expect(after).toEqual(expect.arrayContaining(before.filter((address) => !address.endsWith('ash_settings'))));
  expect(after.filter((address) => !before.includes(address) && !/_node_(b|c|oak)(_|$)/.test(address))).toEqual([]);
});

test('a literal nameFormat lets a group be renamed', () => {
  const group = { count: 2, nameFormat: 'worker-%d' };
  expect(addressesOf(synth({ workers: { new: group } }))).toEqual(addressesOf(synth({ workers: { old: group } })));
});

test('no address holds a version, an extension or a setting', () => {
  const edited = {
    talosVersion: 'v1.12.6',
    kubernetesVersion: '1.35.2',
    extensions: ['iscsi-tools'],
    memoryMiB: 4096,
    vip: '10.0.0.10',
    patches: [ConfigPatch.fromObject({ machine: { sysctls: { 'vm.swappiness': '1' } } })],
  };
  expect(addressesOf(synth(edited))).toEqual(addressesOf(synth()));
});

test('derived VM IDs and MACs never change', () => {
  expect(identityOf(synth(), 'lab-cp-1')).toEqual([66714387, '02:9F:1F:0F:BB:5F']);
});

test('an ID that starts with a digit still gives valid Terraform names', () => {
  const stack = newStack();
  new TalosCluster(stack, '2nd');
  const json = jsonOf(stack);
  const names = [...addressesOf(json), ...Object.keys(json.locals), ...Object.keys(json.output)];
  expect(names.filter((name) => /(^|\.)\d/.test(name))).toEqual([]);
});
