// Which edits of a node share one restart of its VM.
import { describeStage } from '../../src/cli/route/describe';
import { withOneReboot } from '../../src/cli/route/one-reboot';
import { stagesOf } from '../../src/cli/route/stages';

function stepsFor({ from = 'v1.13.5', to = from, ...edits }) {
  const state = { controlPlane: false, group: 'apps', hostname: 'elm', address: 'a', fromFactory: true };
  const elm = {
    name: 'elm',
    now: { ...state, talos: from },
    goal: { ...state, talos: to },
    canBeStaged: true,
    ...edits,
  };
  const kubernetes = { now: '1.35.0', goal: '1.35.0' };
  const left = { nodes: [elm], kubernetes, addons: {}, anchor: { now: 'ash' }, otherMembers: 3, maxUnavailable: {} };
  return withOneReboot(stagesOf(left)).map(describeStage);
}

const ONE_RESTART = ['Restart 1 VM (1 reboot for elm)', 'Apply the rest'];

test.each([
  ['a resize', { restarts: true }, ['Restart 1 VM (1 reboot for elm)']],
  ['an extension', { newExtensions: true }, ['Apply the rest (1 reboot for elm)']],
  ['a resize and a patch', { restarts: true, rebootsForConfig: true }, ONE_RESTART],
  ['an extension and a resize', { newExtensions: true, restarts: true }, ONE_RESTART],
  ['an extension and a patch', { newExtensions: true, rebootsForConfig: true }, ONE_RESTART],
  [
    'an upgrade and all three',
    { to: 'v1.13.9', newExtensions: true, restarts: true, rebootsForConfig: true },
    ['Restart 1 VM, take Talos to v1.13.9 (1 reboot for elm)', 'Apply the rest'],
  ],
  [
    'all three under Talos 1.12, which reboots after any install',
    { from: 'v1.12.6', newExtensions: true, restarts: true, rebootsForConfig: true },
    ['Restart 1 VM (3 reboots for elm)'],
  ],
  [
    'an extension and a resize, if the config is known only at apply',
    { newExtensions: true, restarts: true, canBeStaged: false },
    ['Restart 1 VM (2 reboots for elm)'],
  ],
  ['a rebuild', { rebuilt: true, restarts: true }, ['Rebuild elm']],
  ['a rebuild and an upgrade', { rebuilt: true, to: 'v1.13.9' }, ['Rebuild elm', 'Apply the rest']],
  ['a rebuild and an extension', { rebuilt: true, newExtensions: true }, ['Rebuild elm', 'Apply the rest']],
])('%s', (_, edits, steps) => expect(stepsFor(edits)).toEqual(steps));
