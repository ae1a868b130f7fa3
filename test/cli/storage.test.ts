import { claimsToMove, drainObstacles, lostAnyway, lostNow, waitsFor } from '../../src/cli/route/storage';

const NODES = ['a', 'b', 'c', 'd'];

/** A capital letter is a copy that is down. */
const volume = (kind, on, { path = '/var/lib/data', ...rest } = {}) => ({
  kind,
  claims: ['db/data'],
  copies: [...on].map((letter) => ({ node: letter.toLowerCase(), path, isUp: NODES.includes(letter) })),
  needs: 1,
  targets: kind === 'local' ? [] : NODES,
  ...rest,
});
const longhorn = (on, rest?) => volume('longhorn', on, rest);
const storageOf = (volumes, rest = {}) => ({ volumes, failingChecks: [], ready: NODES, ...rest });
const removed = (nodes) => [...nodes].map((node) => ({ node }));
const rebuilt = (nodes, ...kept) => [...nodes].map((node) => ({ node, kept }));

test.each([
  ['nothing without storage', storageOf([]), [], []],
  ['a volume on other nodes', storageOf([longhorn('b', { degraded: 'sick' })]), [], ['sick']],
  ["the user's check", storageOf([], { failingChecks: ['late'] }), [], ['late']],
  [
    'nothing if it is dead',
    storageOf([longhorn('Ab', { degraded: 'sick' })], { ready: ['b'], failingChecks: ['late'] }),
    [],
    [],
  ],
  ['a holder that has been let go', storageOf([longhorn('ab')]), ['b'], ['b holds replicas, and goes first']],
  ['no other node that has been let go', storageOf([longhorn('ab'), volume('local', 'c')]), ['a', 'c'], []],
])('a node waits for %s', (_, storage, leaving, reasons) => expect(waitsFor(storage, 'a', leaving)).toEqual(reasons));

test.each([
  ['moves while a node has room', longhorn('ab'), removed('a'), ['db/data']],
  ['stays if every node has one', longhorn('abcd'), removed('a'), []],
  ['of a dead node stays', longhorn('Ab'), removed('a'), []],
  ['on a kept disk stays', longhorn('ab', { path: '/var/mnt/x/' }), rebuilt('a', { path: '/var/mnt/x' }), []],
  ['of Ceph stays', volume('ceph', 'ab'), removed('a'), []],
])('a replica %s', (_, each, [deletion], claims) => expect(claimsToMove(storageOf([each]), deletion)).toEqual(claims));

test.each([
  // What is deleted; the nodes that lose it now; those that lose it though replicas move first.
  ['one of two replicas', longhorn('ab'), removed('a'), '', ''],
  ['both replicas', longhorn('ab'), removed('ab'), 'ab', ''],
  ['every node', longhorn('ab'), removed('abcd'), 'ab', 'ab'],
  ['every node, which comes back', longhorn('ab'), rebuilt('abcd'), 'ab', ''],
  ['the only node that takes replicas', longhorn('a', { targets: ['a'] }), rebuilt('a'), 'a', 'a'],
  ['the replica that is up', longhorn('aB'), removed('a'), 'a', ''],
  ['a dead node beside a good replica', longhorn('Ab'), removed('a'), '', ''],
  ['a dead node with the last replica', longhorn('A'), rebuilt('a'), 'a', 'a'],
  ['a local volume', volume('local', 'a'), rebuilt('a'), 'a', 'a'],
  ['a node beside a local volume that is down', volume('local', 'B'), removed('a'), '', ''],
  [
    'a node with a kept disk',
    volume('local', 'a', { path: '/var/mnt/x/1' }),
    rebuilt('a', { path: '/var/mnt/x' }),
    '',
    '',
  ],
  [
    'a disk of a longer name',
    volume('local', 'a', { path: '/var/mnt/xy' }),
    rebuilt('a', { path: '/var/mnt/x' }),
    'a',
    'a',
  ],
  ['a volume without a path', volume('local', 'a', { path: '' }), rebuilt('a', {}), 'a', 'a'],
  ['what Ceph can spare', volume('ceph', 'abcd', { needs: 2 }), removed('ab'), '', ''],
  ['more than Ceph can spare', volume('ceph', 'abcd', { needs: 2 }), removed('abc'), 'abc', ''],
  ['OSDs on kept disks', volume('ceph', 'ab', { path: '/dev/' }), rebuilt('ab', {}), '', ''],
])('deleting %s', (_, each, deletions, now, anyway) => {
  const losses = (nodes) => [...nodes].map((node) => ({ node, claims: ['db/data'] }));

  expect(lostNow(storageOf([each]), deletions)).toEqual(losses(now));
  expect(lostAnyway(storageOf([each]), deletions)).toEqual(losses(anyway));
});

const held = (rest) => ({ namespace: 'db', name: 'pg', node: 'a', budget: 'one', unhealthy: 0, ...rest });

test.each([
  ['a budget that allows nothing', [], [held({})], [/budget one holds the pod db\/pg, though all/]],
  ['a budget with a sick pod', [], [held({ unhealthy: 1 })], [/until its other pods are healthy/]],
  ['no pod of another node', [], [held({ node: 'b' })], []],
  [
    "no budget of Longhorn's or Rook's",
    [longhorn('ab')],
    [held({ owner: 'InstanceManager' }), held({ budget: 'rook-ceph-osd' })],
    [],
  ],
  ['a last replica', [longhorn('a'), volume('local', 'a')], [], [/only replica of db\/data/]],
])('a drain is held by %s', (_, volumes, pods, reasons) => {
  expect(drainObstacles(storageOf(volumes), pods, 'a')).toEqual(reasons.map((each) => expect.stringMatching(each)));
});
