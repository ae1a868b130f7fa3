import { Network, TalosCluster } from '../../src';
import { WARNING_CODES } from '../../src/util/codes';
import { line, sound, warnings, warningsOf } from './mistakes.support';

const cp = (options) => ({ controlPlane: { firstAddress: '10.0.0.11', ...options } });
const THREE = ['pve1', 'pve2', 'pve3'];

describe.each<[string, object, string, string]>([
  ['even-control-planes', cp({ count: 2 }), 'controlPlane.count: 2', 'odd number'],
  ['even-control-planes', cp({ slots: [1, 2, 3, 5] }), 'controlPlane.slots: 4', 'odd number'],
  ['no-stable-endpoint', { vip: undefined }, 'vip:', 'set vip'],
  ['quorum-on-one-host', { hosts: ['pve1', 'pve2'] }, 'controlPlane: pve1', 'three hosts'],
  ['quorum-on-one-host', { hosts: THREE, ...cp({ hosts: ['pve3'] }) }, 'controlPlane: pve3', 'three hosts'],
  ['default-version', { talosVersion: undefined }, 'talosVersion:', 'state the version'],
  ['default-version', { kubernetesVersion: undefined }, 'kubernetesVersion:', 'state the version'],
  ['newer-version', { talosVersion: 'v1.15.0' }, 'talosVersion: v1.15.0', 'update the library'],
  ['safety-checks-off', { safetyChecks: false }, 'safetyChecks: false', 'remove it'],
  ['unknown-extension', { extensions: ['iscsi-tool'] }, 'extensions: siderolabs/iscsi-tool', 'siderolabs/iscsi-tools?'],
  ['unknown-extension', cp({ extensions: ['iscsi'] }), 'controlPlane.extensions: siderolabs/iscsi', 'iscsi-tools?'],
  [
    'unknown-extension',
    { extensions: ['kata-containers-snp'] },
    'extensions: siderolabs/kata-containers-snp',
    'upgrade',
  ],
  ['unknown-cpu-type', { cpuType: 'DiamondRapids' }, 'cpuType: DiamondRapids', 'custom-'],
  ['unlisted-host', { hosts: THREE, hostOptions: { pev2: {} } }, 'hostOptions: pev2', 'did you mean pve2?'],
  [
    'unlisted-host',
    { hosts: THREE, ...cp({ overrides: { 1: { host: 'nas' } } }) },
    'controlPlane.overrides.1.host: nas',
    'add it',
  ],
])('%s (%#)', (code, props, start, fix) => {
  test('is shown once, with its fix', () => {
    expect(warnings(sound(props))).toEqual([expect.stringMatching(line(start, fix, code))]);
  });

  test('can be acknowledged, and only by its own code', () => {
    const others = WARNING_CODES.filter((other) => other !== code);

    expect(others).toHaveLength(WARNING_CODES.length - 1);
    expect(warnings(sound({ ...props, acknowledgeWarnings: [code] }))).toEqual([]);
    expect(warnings(sound({ ...props, acknowledgeWarnings: others }))).toHaveLength(1);
  });
});

test.each(
  Object.entries({
    'three control planes on the only host': {},
    'one control plane on each host': { hosts: THREE },
    'one control plane without a VIP': { vip: undefined, hosts: THREE, ...cp({ count: 1 }) },
    'an endpoint in place of a VIP': { vip: undefined, endpoint: 'k8s.example.com' },
    'a version on each group': { talosVersion: undefined, ...cp({ talosVersion: 'v1.13.9' }) },
    "options for a group's host": {
      hostOptions: { gpu: {} },
      workers: { a: { hosts: ['gpu'], network: Network.dhcp() } },
    },
    'a variant of a CPU model': { cpuType: 'Skylake-Server-noTSX-IBRS' },
    'a CPU model of your own': { cpuType: 'custom-lab' },
    "the code of your own add-on's warning": { acknowledgeWarnings: ['my-addon-is-slow'] },
  }),
)('no warning for %s', (_, props) => {
  expect(warnings(sound(props))).toEqual([]);
});

test('Kubernetes outside the range that a newer Talos probably has is only a warning', () => {
  expect(warnings(sound({ talosVersion: 'v1.15.0', kubernetesVersion: '1.39.0' }))).toContainEqual(
    expect.stringMatching(line('kubernetesVersion: 1.39.0', '1.33 to 1.38', 'newer-version')),
  );
});

test('a newer Talos is said to hold Kubernetes where it is', () => {
  expect(warnings(sound({ talosVersion: 'v1.15.0' })).join()).toContain('kubernetesVersion cannot change');
});

test('a later group adds its own warnings, and repeats none', () => {
  const lines = warningsOf((stack) =>
    new TalosCluster(stack, 'lab', sound({ extensions: ['mine'] })).addNodeGroup('apps', {
      firstAddress: '10.0.0.21',
      cpuType: 'DiamondRapids',
    }),
  );

  expect(lines.map((text) => text.split(':')[0])).toEqual(['extensions', 'workers.apps.cpuType']);
});

describe('what a later call could still supply is judged at synth', () => {
  const atSynth = (props, more?) =>
    warningsOf((stack) => {
      const cluster = new TalosCluster(stack, 'lab', sound(props));
      more?.(cluster);
      stack.runAllValidations();
    });

  test('pods need a node', () => {
    const props = { scheduleOnControlPlanes: false };

    expect(atSynth(props)).toEqual([
      expect.stringMatching(line('scheduleOnControlPlanes: false', 'untainted worker', 'nothing-schedulable')),
    ]);
    expect(atSynth(props, (cluster) => cluster.addNodeGroup('apps', { firstAddress: '10.0.0.21' }))).toEqual([]);
  });
});
