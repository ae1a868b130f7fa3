import { TalosCluster } from '../../src';
import { line, newStack, problems, problemsOf } from './mistakes.support';

const tooMany = (start) => [expect.stringMatching(line(start, 'fewer nodes', 'too-many-nodes'))];
const keyed = (size, value) => Object.fromEntries(Array.from({ length: size }, (_, index) => [`n${index}`, value]));

// Any of the larger ones would exhaust the memory if its nodes were planned.
test.each([
  ['workers.a.count: 2001', { a: { count: 2001 } }],
  ['workers.a.count: 1000000000000', { a: { count: 1e12 } }],
  ['workers.a.slots:', { a: { slots: Array.from({ length: 50_000 }, (_, index) => index + 1) } }],
  ['workers.a.nodes:', { a: { nodes: keyed(50_000, {}) } }],
  ['workers: brings the stack to 2001', { a: { count: 1000 }, b: { count: 998 } }],
  ['workers: brings the stack to 10000003', keyed(5000, { count: 2000 })],
])('%s is over the limit', (start, workers) => {
  expect(problems({ workers })).toEqual(tooMany(start));
});

test('a stack holds 2,000 nodes over all its clusters and groups, and not one more', () => {
  const stack = newStack();
  const first = new TalosCluster(stack, 'lab');
  new TalosCluster(stack, 'prod');
  // Building 2,000 VMs is slow, so a second mistake stops the group that fits, once it has been counted.
  const add = (count) => problemsOf(() => first.addNodeGroup('a', { count, memoryMiB: 1 }));
  const memory = expect.stringMatching(/^workers\.a\.memoryMiB/);

  expect(add(1994)).toEqual([memory]);
  expect(add(1995)).toEqual([memory, ...tooMany('workers.a.count: 1995 brings the stack to 2001')]);
  expect(problemsOf(() => new TalosCluster(stack, 'third', { workers: { a: { count: 1992 } } }))).toEqual(
    tooMany('workers.a.count: 1992 brings the stack to 2001'),
  );
});

test('2,000 nodes in the props of one cluster are within the limit', () => {
  expect(problems({ cpuCores: 0, workers: { a: { count: 1000 }, b: { count: 997 } } })).toEqual([
    expect.stringMatching(/^cpuCores/),
  ]);
});
