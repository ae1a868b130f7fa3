import { App, TerraformStack } from 'cdktf';
import { Cilium, TalosCluster } from '../../src';
import { HOLD_CONTEXT } from '../../src/contract/hold';

function synth(hold, props = {}, extend = (cluster) => cluster) {
  const stack = new TerraformStack(new App({ context: hold && { [HOLD_CONTEXT]: { lab: hold } } }), 'home');
  const cluster = new TalosCluster(stack, 'lab', { workers: { apps: { count: 2 } }, ...props });
  extend(cluster);
  stack.runAllValidations();
  return { cluster, text: JSON.stringify(stack.toTerraform()) };
}

const outgoing = (name, rest) => ({
  ...{ name, role: 'worker', group: 'apps', groupIsGone: false, hostname: name, vmName: name, vmId: 900 },
  ...{ macAddress: 'bc:24:11:00:00:09', addressing: 'staticIp', address: '10.9.9.9', host: 'old', build: '' },
  ...rest,
});

test("an empty hold gives the program's own stack", () => expect(synth({}).text).toBe(synth(undefined).text));

test('held versions reach the add-ons and the cluster', () => {
  const hold = { kubernetes: '1.35.4', addons: { cilium: '1.19.6' } };
  const { cluster, text } = synth(hold, { addons: [new Cilium({ version: '1.20.0' })] });
  expect(cluster.kubernetesVersion).toBe('1.35.4');
  expect(text).toContain('"version":"1.19.6"');
  expect(text).not.toMatch(/1\.36\.3|1\.20\.0/);
});

test('the program can still set up a node that is not yet added', () => {
  const extend = (cluster) => cluster.findNode('lab-apps-2').vm.addOverride('keyboard_layout', 'de');
  expect(synth({ notYetAdded: ['lab-apps-2'] }, {}, extend).text).not.toMatch(/lab-apps-2|keyboard_layout":/);
});

test('the program sees an outgoing node as it runs, in its old place', () => {
  const notYetDeleted = [
    outgoing('lab-apps-2', { after: 'lab-apps-1' }),
    outgoing('ash', { group: 'old', groupIsGone: true }),
  ];
  const { cluster } = synth({ notYetDeleted }, { workers: { apps: { slots: [1, 3] } } });
  expect(cluster.nodes.slice(3).map(({ name }) => name)).toEqual(['lab-apps-1', 'lab-apps-2', 'lab-apps-3', 'ash']);
  expect(cluster.findNode('lab-apps-2')).toMatchObject({ address: '10.9.9.9', vmId: 900 });
});

test('a patch that the held Talos cannot read is refused', () => {
  const talos = { 'lab-cp-1': { version: 'v1.13.9', installer: 'example.com/installer:v1.13.9' } };
  expect(() => synth({ talos }, { talosVersion: 'v1.14.0', configContract: 'v1.14' })).toThrow(/configContract/);
});
