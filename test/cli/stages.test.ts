import fc from 'fast-check';
import { ROUTED } from '../../src/cli/route/applies';
import { after, isEmpty, wholeMove } from '../../src/cli/route/difference';
import { stagesOf } from '../../src/cli/route/stages';
import { REFUSAL_CLASSES } from '../../src/contract/refusals';
import { minorOf } from '../../src/talos/versions';

const stateOf = (name, talos, rest = {}) => ({
  controlPlane: name.startsWith('cp'),
  group: name.replace(/\d+$/, ''),
  hostname: name,
  address: name,
  talos,
  fromFactory: true,
  ...rest,
});

const PRESENT = ['cp1', 'cp2', 'cp3', 'apps1', 'apps2'];

/** `edits` has, by node, 'add', 'remove', or the fields that differ. Versions are [now, goal]. */
function differenceOf({
  talos = ['v1.13.5'],
  kubernetes = ['1.35.0'],
  cilium,
  present = PRESENT,
  edits = {},
  ...rest
}) {
  const versions = ([now, goal = now]) => ({ now, goal });
  const nodes = [...new Set([...present, ...Object.keys(edits)])].map((name) => {
    const { now, goal, ...flags } = typeof edits[name] === 'object' ? edits[name] : {};
    return {
      name,
      now: present.includes(name) ? stateOf(name, versions(talos).now, now) : undefined,
      goal: edits[name] === 'remove' || goal === null ? undefined : stateOf(name, versions(talos).goal, goal),
      ...flags,
    };
  });
  return {
    nodes,
    kubernetes: versions(kubernetes),
    addons: cilium ? { cilium: versions(cilium) } : {},
    anchor: { now: 'cp1' },
    otherMembers: 0,
    maxUnavailable: {},
    unsettled: false,
    ...rest,
  };
}

function summary(move) {
  const { talos = {}, addons = {}, ...rest } = move;
  const parts = { ...addons, ...rest, talos: [...new Set(Object.values(talos))] };
  return Object.entries(parts)
    .filter(([, value]) => value?.length)
    .map(([key, value]) => `${key} ${[value].flat().join(' ')}`)
    .join(', ');
}

const routeOf = (given) => {
  const stages = stagesOf(differenceOf(given));
  return 'reason' in stages ? `${stages.code}: ${stages.reason}` : stages.map(({ move }) => summary(move));
};

const each = (names, edit) => Object.fromEntries(names.map((name) => [name, edit]));
const REBUILT = { rebuilt: true };
const OWN_IMAGE = { now: { fromFactory: false }, goal: { fromFactory: false } };

test.each([
  [
    "a year's upgrades",
    { talos: ['v1.12.6', 'v1.14.0'], kubernetes: ['1.33.0', '1.36.0'], cilium: ['1.18.2', '1.20.1'] },
    [
      'cilium 1.19.6, kubernetes 1.34.1, talos v1.13.9',
      'cilium 1.20.1, kubernetes 1.35.4',
      'kubernetes 1.36.0, talos v1.14.0',
    ],
  ],
  [
    'Kubernetes that needs the new Talos',
    { talos: ['v1.13.5', 'v1.14.0'], kubernetes: ['1.36.0', '1.37.0'] },
    ['talos v1.14.0', 'kubernetes 1.37.0'],
  ],
  [
    'Cilium that needs a newer Kubernetes',
    { talos: ['v1.12.6'], kubernetes: ['1.30.0', '1.33.0'], cilium: ['1.18.2', '1.20.0'] },
    ['kubernetes 1.31.4', 'cilium 1.19.6, kubernetes 1.32.4', 'kubernetes 1.33.0', 'cilium 1.20.0'],
  ],
  [
    'an upgrade, a resize and a new worker',
    {
      talos: ['v1.13.5', 'v1.14.0'],
      kubernetes: ['1.35.0', '1.36.0'],
      edits: { apps1: { restarts: true }, apps3: 'add' },
    },
    ['kubernetes 1.36.0', 'add apps3', 'restart apps1, talos v1.14.0'],
  ],
  [
    'an upgrade and one worker fewer',
    { kubernetes: ['1.35.0', '1.36.0'], edits: { apps2: 'remove' } },
    ['remove apps2', 'kubernetes 1.36.0'],
  ],
  [
    'every node rebuilt',
    { edits: each(PRESENT, REBUILT) },
    ['rebuild cp1', 'rebuild cp2', 'rebuild cp3', 'rebuild apps1', 'rebuild apps2'],
  ],
  [
    'workers rebuilt within their budget',
    { edits: each(['apps1', 'apps2'], REBUILT), maxUnavailable: { apps: 2 } },
    ['rebuild apps1 apps2'],
  ],
  [
    'every control plane swapped',
    { edits: { ...each(['cp1', 'cp2', 'cp3'], 'remove'), ...each(['cp4', 'cp5', 'cp6'], 'add') } },
    ['add cp4 cp5 cp6', 'anchor cp4', 'remove cp1 cp2 cp3'],
  ],
  [
    'the anchor removed',
    { edits: { cp1: 'remove' }, anchor: { now: 'cp1', goal: 'cp3' } },
    ['anchor cp3', 'remove cp1'],
  ],
  ['a new anchor', { edits: { cp4: 'add' }, anchor: { now: 'cp1', goal: 'cp4' } }, ['add cp4', 'anchor cp4']],
  [
    'a renamed group',
    { edits: { ...each(['apps1', 'apps2'], 'remove'), batch1: 'add' } },
    ['add batch1', 'remove apps1 apps2'],
  ],
  [
    "a new node at a removed node's address",
    { edits: { apps2: 'remove', apps3: { goal: { address: 'apps2' } } } },
    ['remove apps2', 'add apps3'],
  ],
  [
    'two nodes that swap their addresses',
    { edits: { apps1: { ...REBUILT, goal: { address: 'apps2' } }, apps2: { ...REBUILT, goal: { address: 'apps1' } } } },
    ['remove apps2', 'rebuild apps1', 'add apps2'],
  ],
  [
    'a dead control plane beside a resize',
    { edits: { cp2: { ...REBUILT, dead: true }, apps1: { restarts: true } } },
    ['rebuild cp2', 'restart apps1'],
  ],
  [
    'a dead worker whose new Talos cannot run the old Kubernetes',
    { talos: ['v1.13.5', 'v1.14.0'], kubernetes: ['1.31.0', '1.32.0'], edits: { apps1: { ...REBUILT, dead: true } } },
    ['remove apps1', 'kubernetes 1.32.0', 'add apps1', 'talos v1.14.0'],
  ],
  ['a boot setting', { unsettled: true, edits: { apps1: { restarts: true } } }, ['', 'restart apps1']],
  [
    "a minor skipped with the user's own image",
    { talos: ['v1.12.6', 'v1.14.0'], edits: each(PRESENT, OWN_IMAGE) },
    'talos-step: cp1 has an image of your own, so there is none for the minor in between',
  ],
  [
    'two minors back',
    { talos: ['v1.14.0', 'v1.12.6'] },
    'talos-step: no release is known between Talos v1.14.0 and v1.12.6',
  ],
  [
    "a minor skipped with the user's own add-on",
    { addons: { rook: { now: '1.16.0', goal: '1.18.0' } } },
    'addon-step: no release is known between rook 1.16.0 and 1.18.0',
  ],
])('%s', (_, given, expected) => expect(routeOf(given)).toEqual(expected));

/** The refusals of the class `order` that the command leaves to the user, each with the reason. */
const WITHOUT_ROUTE = {};

test('each refusal that asks for another order has a route, or a reason why not', () => {
  const asking = Object.keys(REFUSAL_CLASSES).filter((code) => REFUSAL_CLASSES[code] === 'order');

  expect(asking.filter((code) => !ROUTED.includes(code))).toEqual(Object.keys(WITHOUT_ROUTE));
});

const sorted = (min, max) => fc.tuple(fc.integer({ min, max }), fc.integer({ min, max })).map((pair) => pair.sort());
const runs = (talos, kubernetes) => kubernetes >= talos + 18 && kubernetes <= talos + 23;
const NAMES = ['cp1', 'cp2', 'cp3', 'cp4', 'cp5', 'apps1', 'apps2', 'apps3', 'gpu1', 'gpu2'];

/** Two valid clusters. A node that comes or is rebuilt may take the address of any that goes or is rebuilt. */
const pairs = fc
  .record({
    talos: sorted(12, 14),
    kubernetes: sorted(30, 37),
    cilium: sorted(18, 20),
    fates: fc.tuple(...NAMES.map(() => fc.constantFrom('keep', 'keep', 'restart', 'rebuild', 'remove', 'add', 'none'))),
    turn: fc.nat(9),
    anchor: fc.option(fc.nat(4), { nil: undefined }),
    budget: fc.integer({ min: 1, max: 2 }),
    unsettled: fc.boolean(),
  })
  .filter(({ talos, kubernetes }) => runs(talos[0], kubernetes[0]) && runs(talos[1], kubernetes[1]))
  .map(({ talos, kubernetes, cilium, fates, turn, anchor, budget, unsettled }) => {
    const those = (...kinds) => NAMES.filter((_, index) => kinds.includes(fates[index]));
    const moving = those('rebuild', 'remove', 'add');
    const goal = (name) => ({ address: moving[(moving.indexOf(name) + turn) % moving.length] });
    const editOf = {
      restart: () => ({ restarts: true }),
      remove: () => 'remove',
      add: (name) => ({ goal: goal(name) }),
    };
    editOf.rebuild = (name) => ({ ...REBUILT, goal: goal(name) });
    const edits = NAMES.flatMap((name, index) => (editOf[fates[index]] ? [[name, editOf[fates[index]](name)]] : []));
    const present = those('keep', 'restart', 'rebuild', 'remove');
    const wanted = those('keep', 'restart', 'rebuild', 'add').filter((name) => name.startsWith('cp'));
    return differenceOf({
      talos: talos.map((minor, index) => `v1.${minor}.${index}`),
      kubernetes: kubernetes.map((minor) => `1.${minor}.0`),
      cilium: cilium.map((minor) => `1.${minor}.0`),
      present,
      edits: Object.fromEntries(edits),
      anchor: { now: present[0], goal: wanted[anchor] },
      maxUnavailable: { apps: budget },
      unsettled,
    });
  })
  .filter(({ nodes }) => ['now', 'goal'].every((when) => nodes.filter((it) => it[when]?.controlPlane).length >= 3));

/** The rules that a move breaks, stated apart from the routing. */
function broken({ before, move }) {
  const { add = [], rebuild = [], remove = [], restart = [], talos = {}, addons = {} } = move;
  const [was, is] = [before, after(before, move)].map(({ nodes }) => nodes.filter(({ now }) => now));
  const nodeOf = (name) => before.nodes.find((node) => node.name === name);
  const members = (names) => names.filter((name) => name.startsWith('cp'));
  const rebuiltGroups = new Set(rebuild.map((name) => nodeOf(name).goal.group));
  const [old, next] = [before.kubernetes.now, move.kubernetes ?? before.kubernetes.now].map(minorOf);
  const isStep = (from, to) => [0, 1].includes(minorOf(to) - minorOf(from));
  const etcdMinors = [...was, ...is].filter(({ now }) => now.controlPlane).map(({ now }) => minorOf(now.talos));
  const rules = {
    'Talos takes one minor': Object.entries(talos).every(([name, to]) => isStep(nodeOf(name).now.talos, to)),
    'Kubernetes takes one minor': next - old <= 1 && next >= old,
    'Cilium takes one minor': !addons.cilium || isStep(before.addons.cilium.now, addons.cilium),
    'each Talos runs the new Kubernetes': [...was, ...is].every(({ now }) => runs(minorOf(now.talos), next)),
    'control planes are within one minor': Math.max(...etcdMinors) - Math.min(...etcdMinors) <= 1,
    'no node comes or goes beside an upgrade of Kubernetes': !move.kubernetes || isEmpty({ add, rebuild, remove }),
    'no restart beside a change of nodes': restart.length === 0 || isEmpty({ add, rebuild, remove }),
    'a control plane is rebuilt alone':
      members(rebuild).length === 0 || members([...add, ...rebuild, ...remove]).length === 1,
    'and only among three': members(rebuild).length === 0 || members(was.map(({ name }) => name)).length >= 3,
    'workers are rebuilt within their budget':
      rebuiltGroups.size <= 1 && rebuild.length <= (before.maxUnavailable[[...rebuiltGroups][0]] ?? 1),
    'a control plane remains': members(is.map(({ name }) => name)).length >= 1,
    'the anchor stays': !remove.includes(before.anchor.now),
    'a new anchor has joined': !move.anchor || was.some(({ name }) => name === move.anchor),
    'no address is taken': [...add, ...rebuild].every((name) =>
      was.every((other) => other.name === name || other.now.address !== nodeOf(name).goal.address),
    ),
    'only a node that is to lose its VM does': [...rebuild, ...remove].every(
      (name) => !nodeOf(name).goal || nodeOf(name).rebuilt,
    ),
  };
  return Object.keys(rules).filter((rule) => !rules[rule]);
}

test('any two clusters have a route, whose every step keeps the rules', () => {
  const property = fc.property(pairs, (difference) => {
    const stages = stagesOf(difference);
    expect(stages).toBeInstanceOf(Array);
    expect(stages.flatMap(broken)).toEqual([]);
    const reached = stages.reduce((left, { move }) => after(left, move), difference);
    expect(summary(wholeMove(reached))).toBe('');
    const deleted = stages.flatMap(({ move }) => [move.rebuild ?? [], move.remove ?? []].flat());
    expect(deleted).toEqual([...new Set(deleted)]);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test('a route that is resumed after any step goes on as it would have', () => {
  const property = fc.property(pairs, fc.nat(), (difference, cut) => {
    const stages = stagesOf(difference);
    const rest = stages.slice(cut % stages.length);
    expect(JSON.stringify(stagesOf(rest[0].before))).toBe(JSON.stringify(rest));
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
