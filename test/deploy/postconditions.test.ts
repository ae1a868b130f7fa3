// What only the apply can find out. Each stops the deploy before the step that would build on it.
import { chart, DHCP, fresh, nodesWith, oneLine, STATIC } from '../support/day2';

const ONE_NODE = { controlPlane: { count: 1 }, workers: undefined };

test('a lease in the pod range stops the deploy before the node is configured', async () => {
  const cluster = await fresh({ ...DHCP, dhcpCidr: '10.244.0.0/16' }, ONE_NODE);

  const change = await cluster.attempt();

  expect(oneLine(change.error)).toMatch(/lab-cp-1 got the address 10\.244\.\d+\.\d+, .*podCidrs.*\[lease-overlaps\]/);
  expect(change.created).toEqual(['lab-cp-1']);
  expect(nodesWith(change, 'config-applied')).toEqual([]);
});

test('a factory that stores another schematic stops the deploy before the download', async () => {
  const rewrite = (json) => json.replaceAll('siderolabs/qemu-guest-agent', 'siderolabs/iscsi-tools');
  const cluster = await fresh({ ...STATIC, rewrite }, ONE_NODE);

  const change = await cluster.attempt();

  expect(oneLine(change.error)).toMatch(/the ID [0-9a-f]{64}, not ce4c9805.*fromFile.*\[schematic-differs\]/);
  expect(change).toMatchObject({ failedIn: 'apply', files: [], created: [] });
});

test('an API server that turns the client away stops the deploy before any add-on', async () => {
  const rewrite = (json) => json.replace(/"client_(cert|key)_pem":"[^"]*"/g, '"client_$1_pem":null');
  const cluster = await fresh({ ...STATIC, rewrite }, { ...ONE_NODE, addons: [chart('app')] });

  const change = await cluster.attempt();

  expect(oneLine(change.error)).toMatch(/answered 401 at https:\/\/10\.0\.0\.11:6443\/readyz.*\[api-not-ready\]/);
  expect(change).toMatchObject({ failedIn: 'apply', releases: [] });
});
