import { crossedTest } from '../support/crossed';
import { eachOnce, edited, expectServing, expectUntouched } from '../support/day2';
import { deployOverSavedState, savedStates } from './compatibility.support';
import { RELEASED_APPS } from './released-apps.support';

const controlPlane = (edit) => ({ controlPlane: edit });
const workers = (group, edit) => ({ workers: { [group]: edit } });
const rebuildOf = (key) => ({ [key]: { rebuildRevision: 'new' } });

/** For each app, an edit that rebuilds one node and an edit that removes one, each with that node's name. */
const EDITS = {
  minimal: {
    rebuild: ['lab-cp-2', controlPlane({ overrides: rebuildOf(2) })],
    removal: ['lab-cp-3', controlPlane({ count: 2 })],
  },
  edge: {
    rebuild: ['edge-cp-1', controlPlane({ overrides: rebuildOf(1) })],
    removal: ['edge-cp-3', controlPlane({ count: 2 })],
  },
  fleet: {
    rebuild: ['runner-02', workers('runners', { overrides: rebuildOf(2) })],
    removal: ['runner-04', workers('runners', { count: 3 })],
  },
  homelab: {
    rebuild: ['elm', controlPlane({ nodes: rebuildOf('elm') })],
    removal: ['pine', workers('apps', { nodes: { pine: undefined } })],
  },
  production: {
    rebuild: ['prod-cp-3', controlPlane({ overrides: rebuildOf(3) })],
    removal: ['prod-gpu-1', { workers: { gpu: undefined } }],
  },
  templates: {
    rebuild: ['clones-apps-1', workers('apps', { overrides: rebuildOf(1) })],
    removal: ['clones-apps-2', workers('apps', { count: 1 })],
  },
  kept: {
    rebuild: ['kept-apps-1', workers('apps', { overrides: rebuildOf(1) })],
    removal: ['kept-apps-2', { ...workers('apps', { count: 1 }), allowDataLoss: ['kept-apps-2'] }],
  },
  csi: {
    rebuild: ['csi-apps-1', workers('apps', { overrides: rebuildOf(1) })],
    removal: ['csi-apps-2', workers('apps', { count: 1 })],
  },
  takeover: {
    rebuild: ['taken-cp-2', controlPlane({ overrides: rebuildOf(2) })],
    removal: ['taken-batch-1', { workers: { batch: undefined } }],
  },
};

const STATES = savedStates().map((state, index) => ({ ...state, index, binary: index % 2 ? 'tofu' : 'terraform' }));

describe.each(STATES)('the first deploy of $app over its state of format $format, with $binary', (state) => {
  const { app, index, binary } = state;
  // The last four states take one edit each, which keeps `npm test` short. `npm run test:crossed` takes all pairs.
  const edits = [];

  async function deploy({ edit = {}, talosVersion = undefined, replaced = [] } = {}) {
    const result = await deployOverSavedState(state, { binary, talosVersion, edit: (props) => edited(props, edit) });
    expectServing(result.change, result.props, replaced);
    return { ...result, nodes: Object.keys(result.before).sort() };
  }
  const except = (nodes, one) => nodes.filter((node) => node !== one);

  test('changes only records and tags', async () => {
    const { change, nodes } = await deploy();

    expectUntouched(change, nodes);
    expect(change).toMatchObject({ created: [], destroyed: [] });
    // Records belong to Terraform's own provider, so they are not among the calls to the stand-ins.
    const isWrite = ({ type, action }) =>
      /create|delete/.test(action) || (action === 'update' && type === 'helm_release');
    expect(change.calls.filter(isWrite)).toEqual([]);
  });

  edits.push([
    'can be a resize, which restarts each node once',
    async () => {
      const { change, nodes } = await deploy({ edit: { cpuFlags: ['+aes', '+pcid'] } });

      expect(change.reboots).toEqual(eachOnce(nodes));
    },
  ]);

  edits.push([
    'can be an upgrade',
    async () => {
      const { change, nodes } = await deploy({ talosVersion: 'v1.13.10' });

      expect(change.upgraded).toEqual(nodes);
      expect(change.reboots).toEqual(eachOnce(nodes));
    },
  ]);

  edits.push([
    'can be a rebuild',
    async () => {
      const [node, edit] = EDITS[app].rebuild;

      const { change, nodes } = await deploy({ edit, replaced: [node] });

      expectUntouched(change, except(nodes, node));
    },
  ]);

  edits.push([
    'can be a removal',
    async () => {
      const [node, edit] = EDITS[app].removal;

      const { change, nodes } = await deploy({ edit });

      expect(change.destroyed).toEqual([node]);
      expectUntouched(change, except(nodes, node));
    },
  ]);

  for (const [turn, [name, body]] of edits.entries())
    (index === STATES.length - 1 - turn ? test : crossedTest)(name, body);
});

test('each app has a saved state, and each state its app', () => {
  expect(new Set(STATES.map(({ app }) => app))).toEqual(new Set(Object.keys(RELEASED_APPS)));
});
