import { readdirSync } from 'node:fs';
import { eachOnce, edited, expectServing, expectUntouched } from '../support/day2';
import { deployOverSavedState, STATE_FOLDER } from './compatibility.support';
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
};

const APPS = Object.keys(RELEASED_APPS).map((app, index) => ({ app, binary: index % 2 ? 'tofu' : 'terraform' }));

describe.each(APPS)('the first deploy of $app over its released state, with $binary', ({ app, binary }) => {
  async function deploy({ edit = {}, talosVersion = undefined, replaced = [] } = {}) {
    const result = await deployOverSavedState(app, { binary, talosVersion, edit: (props) => edited(props, edit) });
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

  test('can be a resize, which restarts each node once', async () => {
    const { change, nodes } = await deploy({ edit: { cpuFlags: ['+aes', '+pcid'] } });

    expect(change.reboots).toEqual(eachOnce(nodes));
  });

  test('can be an upgrade', async () => {
    const { change, nodes } = await deploy({ talosVersion: 'v1.13.10' });

    expect(change.upgraded).toEqual(nodes);
    expect(change.reboots).toEqual(eachOnce(nodes));
  });

  test('can be a rebuild', async () => {
    const [node, edit] = EDITS[app].rebuild;

    const { change, nodes } = await deploy({ edit, replaced: [node] });

    expectUntouched(change, except(nodes, node));
  });

  test('can be a removal', async () => {
    const [node, edit] = EDITS[app].removal;

    const { change, nodes } = await deploy({ edit });

    expect(change.destroyed).toEqual([node]);
    expectUntouched(change, except(nodes, node));
  });
});

test('each saved state has its app', () => {
  const saved = readdirSync(STATE_FOLDER).filter((name) => name.endsWith('.json.gz'));

  expect(saved.sort()).toEqual(APPS.map(({ app }) => `${app}.json.gz`).sort());
});
