import { ownerOf } from '../../src/cli/observe/owner';
import { routeDeploy, routeTidy } from '../../src/cli/route/deploy';
import { harmsOf } from '../../src/cli/route/steps';
import { routeTakeover } from '../../src/cli/route/takeover';
import { taintsOf } from '../../src/terraform/graph/effects';
import { edited } from '../support/edits';
import { DELETED, each, healthyBut, NO_QUORUM, SILENT, STOPPED, summaryOf, unknown } from './observed.support';

const done = (...kinds) => kinds.map((kind) => ({ kind }));

test.each([
  ['fir', ['cluster-lab', 'state-1'], 'this-state'],
  ['fir', ['cluster-lab', 'state-0'], 'this-state'],
  ['fir', ['state-1'], 'this-state'],
  ['', ['cluster-lab', 'state-1'], 'this-state'],
  ['big', ['cluster-lab', 'state-1', 'node.fir'], 'this-state'],
  ['fir', ['cluster-lab', 'state-2'], 'other-state'],
  ['fir', ['cluster-lab', 'state-1', 'node.yew'], 'other-node'],
  ['copy-of-fir', ['cluster-lab', 'state-1'], 'other-node'],
  ['fir', ['cluster-ci', 'state-1'], 'foreign'],
  ['fir', ['cluster-lab'], 'foreign'],
  ['nas', [], 'foreign'],
])("the VM %j with %j, at fir's ID, is %s", (name, tags, owner) => {
  expect(ownerOf({ name, tags }, 'fir', { prefix: 'lab', stateTags: ['state-1', 'state-0'] })).toBe(owner);
});

describe('deploy', () => {
  const outlook = (edit = {}) =>
    edited(
      {
        waived: [],
        isEmpty: false,
        halves: [],
        applies: [[]],
        seen: [],
        clusters: { lab: { staying: ['fir'], pending: [] } },
      },
      edit,
    );
  const linesOf = (differences, edit, taken = []) =>
    routeDeploy([healthyBut(differences)], outlook(edit), taken).steps.flatMap(harmsOf);

  test('a first deploy has two halves, and each is taken once', () => {
    const halves = (taken) =>
      routeDeploy([], outlook({ halves: ['vmsSideBySide', 'joinTogether'] }), taken).steps.map(({ half }) => half);

    expect([[], done('apply'), done('apply', 'apply')].map(halves)).toEqual([
      ['vmsSideBySide', 'joinTogether'],
      ['joinTogether'],
      [],
    ]);
  });

  test('an empty plan needs no approval', () => expect(linesOf({}, { isEmpty: true })).toEqual([]));

  test.each([
    ['a healthy cluster', {}, ''],
    ['a node that does not answer', { fir: SILENT }, 'apply'],
    ['a sick etcd', { ash: NO_QUORUM }, 'apply'],
    ['a Node that is not Ready', { fir: { object: { isReady: false } } }, 'apply'],
  ])('an empty plan is applied only for its health checks: %s', (_, nodes, steps) => {
    expect(summaryOf(routeDeploy([healthyBut({ nodes })], outlook({ isEmpty: true }), []))).toBe(steps);
  });

  const stage = (move, dead = []) => {
    const nodeOf = ({ name, role }) => ({
      name,
      now: { controlPlane: role !== 'worker', talos: 'v1.13.9' },
      dead: dead.includes(name),
    });
    const before = { nodes: healthyBut().nodes.map(nodeOf), kubernetes: { now: '1.35.4' }, addons: {} };
    return [{ cluster: 'lab', before, move }];
  };

  test.each([
    ['a patch release of Talos', { talos: { ash: 'v1.13.12' } }, {}, 'apply'],
    ['a minor of Talos', { talos: { ash: 'v1.14.0' } }, {}, 'snapshot apply'],
    ['a patch release of Kubernetes', { kubernetes: '1.35.5' }, {}, 'dryRun apply'],
    ['a minor of Kubernetes', { kubernetes: '1.36.0' }, {}, 'dryRun snapshot apply'],
    ['a removed control plane', { remove: ['oak'] }, {}, 'snapshot apply'],
    ['a rebuilt worker', { rebuild: ['fir'] }, {}, 'apply'],
    ['a hung worker that is removed', { remove: ['fir'] }, { fir: SILENT }, 'stopVms apply'],
    ['a hung control plane that is rebuilt', { rebuild: ['oak'] }, { oak: SILENT }, 'snapshot stopVms apply'],
    ['one that must still leave etcd', { remove: ['oak'] }, { oak: SILENT }, 'snapshot apply'],
    ['a hung worker that stays', { rebuild: ['yew'] }, { fir: SILENT }, 'apply'],
    [
      "someone else's VM at a node's ID",
      { remove: ['fir'] },
      { fir: { ...SILENT, vm: { value: { owner: 'foreign' } } } },
      'apply',
    ],
  ])('before %s', (_, move, nodes, steps) => {
    const applies = [stage(move, Object.keys(nodes))];

    expect(summaryOf(routeDeploy([healthyBut({ nodes })], outlook({ applies }), []))).toBe(steps);
  });

  const tainted = (before, now, present) => {
    const of = (taints) => taintsOf({ role: 'worker', taints });
    const tags = of(before).map(({ tag }) => tag);
    return { wanted: { taints: of(now) }, recorded: { vm: { tags } }, object: { taints: present } };
  };
  const [gpu, others] = [
    { key: 'gpu', value: 'a', effect: 'NoSchedule' },
    { key: 'db', effect: 'NoExecute' },
  ];

  test.each([
    ['is added', {}, { gpu: 'a:NoSchedule' }, [others], [others, gpu]],
    ['gets a value', { gpu: 'b:NoSchedule' }, { gpu: 'a:NoSchedule' }, [{ ...gpu, value: 'b' }], [gpu]],
    ['is dropped', { gpu: 'a:NoSchedule' }, {}, [gpu, others], [others]],
    ['is there already', {}, { gpu: 'a:NoSchedule' }, [gpu], undefined],
    ['was removed by hand', { gpu: 'a:NoSchedule' }, { gpu: 'a:NoSchedule' }, [], undefined],
    ["is a controller's to remove", {}, { 'cilium/agent-not-ready': ':NoExecute' }, [], undefined],
  ])('a taint that %s', (_, before, now, present, taints) => {
    const nodes = each(['fir', 'yew'], tainted(before, now, present));

    const { steps } = routeDeploy([healthyBut({ nodes })], outlook({ waived: ['taints-differ'] }), []);

    expect(steps).toMatchObject([...(taints ? [{ kind: 'setTaints', node: 'fir', taints }] : []), { kind: 'apply' }]);
  });

  test("only Terraform's own unfinished revision is cleared, and only once", () => {
    const [own, foreign] = [true, false].map((isTerraforms) => ({ namespace: 'web', secret: 'v2', isTerraforms }));
    const edit = { clusters: { lab: { pending: [own, foreign] } } };

    expect(linesOf({}, edit)).toEqual(["Clear Helm's unfinished revision web/v2", 'Apply the plan']);
    expect(linesOf({}, edit, [{ kind: 'clearRelease', pending: own }])).toEqual(['Apply the plan']);
  });

  test.each([
    ['a removed worker', { recorded: undefined, object: { isReady: false } }, ['yew']],
    ['one that Kubernetes has not missed yet', { recorded: undefined }, ['yew']],
    ['a machine that has taken its name', { recorded: undefined, object: { addresses: ['192.0.2.99'] } }, undefined],
    ['a worker that does not answer', { ...SILENT, object: { isReady: false } }, undefined],
  ])('the Node of %s', (_, yew, deleted) => {
    const { steps } = routeTidy(healthyBut({ nodes: { yew } }), healthyBut().recorded.nodes);

    expect(steps[0]?.nodes).toEqual(deleted);
  });
});

describe('a takeover', () => {
  const config = { machine: { type: 'any' } };
  const text = JSON.stringify(config);
  const ALL = 'importVms forgetForeignDisks writeRecords';

  function routeOf({ nodes = {}, runs = {}, rendered = {}, acceptChanges = false, ...rest }) {
    const names = healthyBut().nodes.map(({ name }) => name);
    const orphans = each(names, { recorded: undefined, vm: { value: { owner: 'other-state' } } });
    const running = each(names, { value: { talosVersion: 'v1.13.9', kubernetesVersion: '1.36.3', config } });
    const lost = {
      ...healthyBut({ nodes: edited(orphans, nodes), ...rest }),
      secrets: {},
      running: edited(running, runs),
    };
    return summaryOf(routeTakeover(lost, { ...each(names, text), ...rendered }, acceptChanges, []));
  }

  test.each([
    ['a healthy cluster', {}, ALL],
    ['no VM at all', { guests: { value: [] } }, 'refused: adopt-vm-missing'],
    ['a missing VM', { nodes: { fir: DELETED } }, 'refused: adopt-vm-missing'],
    ['a stopped VM', { nodes: { fir: STOPPED } }, 'refused: adopt-unhealthy'],
    ['a sick etcd', { nodes: { oak: NO_QUORUM } }, 'refused: adopt-unhealthy'],
    [
      'two states',
      { nodes: { fir: { vm: { value: { tags: ['cluster-lab', 'state-2'] } } } } },
      'refused: adopt-differs',
    ],
    ['other secrets', { runs: { fir: unknown('x509: unknown authority') } }, 'refused: adopt-secrets'],
    ['another Talos', { runs: { fir: { value: { talosVersion: 'v1.13.5' } } } }, 'refused: adopt-differs'],
    ['another config', { rendered: { fir: 'machine: {}' } }, 'refused: adopt-differs'],
    ['an accepted one', { rendered: { fir: 'machine: {}' }, acceptChanges: true }, ALL],
  ])('with %s', (_, differences, route) => expect(routeOf(differences)).toBe(route));
});
