import fc from 'fast-check';
import { Network } from '../../../../src/model/network';
import { checkGroup } from '../../../../src/spec/checks/group';
import { UniqueValues } from '../../../../src/spec/checks/uniqueness';
import { clusterSpec, groupSpec } from '../../../../src/spec/cluster';

const network = Network.staticIp({ cidr: '10.0.0.0/27' });
const run = fc.record({ start: fc.integer({ min: 1, max: 30 }), count: fc.integer({ min: 1, max: 8 }) });
const groupOf = (cluster, id, { start, count }) =>
  groupSpec(cluster, id, { count, firstAddress: `10.0.0.${start}` }, []);

test('two groups clash exactly when their addresses meet, whether they come together or in turn', () => {
  const rule = fc.property(run, run, (a, b) => {
    const cluster = clusterSpec('lab', { network });
    const [first, second] = [groupOf(cluster, 'cp', a), groupOf(cluster, 'apps', b)];
    const used = new UniqueValues();

    const together = used.check(cluster, [first, second]);
    used.take(cluster, [first]);

    expect(together).toHaveLength(a.start < b.start + b.count && b.start < a.start + a.count ? 1 : 0);
    expect(used.check(cluster, [second])).toEqual(together);
  });
  fc.assert(rule, { seed: 1 });
});

test('a group lacks room exactly when it reaches the broadcast address', () => {
  const rule = fc.property(run, (a) => {
    const cluster = clusterSpec('lab', { network });
    const reasons = checkGroup(cluster, groupOf(cluster, 'apps', a)).map(({ reason }) => reason);
    const room = 31 - a.start;

    expect(reasons).toEqual(a.count > room ? [`leaves room for ${room} of ${a.count} nodes in 10.0.0.0/27`] : []);
  });
  fc.assert(rule, { seed: 1 });
});

test('a second cluster of the same ID is one problem, not one for each node', () => {
  const used = new UniqueValues();
  const [first, second] = [clusterSpec('lab', {}), clusterSpec('lab', {})];
  used.take(first, [groupSpec(first, 'cp', {}, [])]);

  expect(used.check(second, [groupSpec(second, 'cp', {}, [])])).toMatchObject([{ path: 'id', value: 'lab' }]);
});
