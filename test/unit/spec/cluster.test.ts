import fc from 'fast-check';
import { Network } from '../../../src/model/network';
import { GroupSpec } from '../../../src/spec/types';
import { clusterSpec, groupSpec } from '../../../src/spec/cluster';

const SLOTS = Array.from({ length: 12 }, (_, index) => index + 1);
const holds = (property) => fc.assert(property, { seed: 1, numRuns: 60 });

/** The first group is the control plane. */
function plan(options, ...groups) {
  const cluster = clusterSpec('lab', options);
  const planned: GroupSpec[] = [];
  for (const group of groups)
    planned.push(groupSpec(cluster, planned.length ? `g${planned.length}` : 'cp', group, planned));
  return planned.flatMap(({ nodes }) => nodes);
}

const numbersOf = ({ name, address, ipv6Address, macAddress, vmId, extraNics }) => ({
  name,
  numbers: [address, ipv6Address, macAddress, vmId, ...extraNics.map((nic) => nic.address)].map((each) => each?.value),
  macs: extraNics.map((nic) => nic.macAddress),
});

const numbered = fc.record(
  {
    firstAddress: fc.nat(255).map((last) => `10.0.0.${last}`),
    firstIpv6Address: fc.nat(0xffff).map((last) => `2001:db8::${last.toString(16)}`),
    firstVmId: fc.integer({ min: 100, max: 9000 }),
    firstMacAddress: fc.integer({ min: 16, max: 255 }).map((last) => `02:00:00:00:00:${last.toString(16)}`),
    extraNics: fc.constant({ storage: { slot: 1, bridge: 'vmbr1', firstAddress: '10.1.0.250' } }),
  },
  { requiredKeys: [] },
);

test('dropping or reordering slots renumbers no other', () => {
  holds(
    fc.property(numbered, fc.shuffledSubarray(SLOTS, { minLength: 1 }), (options, slots) => {
      const kept = plan({}, { ...options, count: SLOTS.length }).filter(({ slot }) => slots.includes(slot));
      expect(plan({}, { ...options, slots }).map(numbersOf)).toEqual(kept.map(numbersOf));
    }),
  );
});

test('no two nodes get the same name, address, MAC or VM ID', () => {
  holds(
    fc.property(numbered, (options) => {
      const all = plan({}, { ...options, count: SLOTS.length })
        .map(numbersOf)
        .flatMap(({ name, numbers, macs }) => [name, ...numbers.filter(Boolean), ...macs]);
      expect(new Set(all).size).toBe(all.length);
    }),
  );
});

test('numbers carry into the next byte, and a slot may state its own', () => {
  const group = {
    slots: [3, 4],
    nameFormat: 'n%02d',
    firstAddress: '10.0.0.255',
    firstIpv6Address: '2001:db8::ffff',
    firstMacAddress: '02:00:00:00:00:ff',
    firstVmId: 199,
    overrides: { 4: { address: '10.0.9.9', vmId: 7000 } },
  };
  expect(plan({}, group).map(numbersOf)).toMatchObject([
    { name: 'n03', numbers: ['10.0.1.1', '2001:db8::1:1', '02:00:00:00:01:01', 201] },
    { name: 'n04', numbers: ['10.0.9.9', '2001:db8::1:2', '02:00:00:00:01:02', 7000] },
  ]);
});

test('derived VM IDs have eight digits, and derived MACs belong to no vendor', () => {
  holds(
    fc.property(fc.stringMatching(/^[a-z][a-z0-9]{0,12}$/), (clusterName) => {
      for (const { vmId, macAddress } of plan({ clusterName }, {})) {
        expect(`${vmId.value} ${macAddress.value}`).toMatch(/^[1-9]\d{7} 02(:[0-9a-f]{2}){5}$/);
      }
    }),
  );
});

describe('placement', () => {
  const hosts = fc.shuffledSubarray(['a', 'b', 'c', 'd', 'e'], { minLength: 1 });
  const groups = fc.array(fc.record({ count: fc.integer({ min: 1, max: 6 }) }), { minLength: 1, maxLength: 4 });
  const spread = (nodes, all) => {
    const loads = all.map((host) => nodes.filter(({ firstHost }) => firstHost === host).length);
    return Math.max(...loads) - Math.min(...loads);
  };

  test('spreads each group, and the whole cluster, evenly', () => {
    holds(
      fc.property(hosts, groups, (all, counts) => {
        const nodes = plan({ hosts: all }, ...counts);
        const byGroup = nodes.map(({ group }) => nodes.filter((node) => node.group === group));
        for (const some of [nodes, ...byGroup]) expect(spread(some, all)).toBeLessThanOrEqual(1);
      }),
    );
  });

  test("keeps to a group's hosts, and to a node's", () => {
    const nodes = plan(
      { hosts: ['a', 'b', 'c'] },
      { overrides: { 1: { host: 'c' } } },
      { count: 2, hosts: ['d', 'e'] },
    );
    expect(nodes.map(({ firstHost, hosts }) => `${firstHost} of ${hosts.join('')}`)).toEqual([
      'c of c',
      'b of abc',
      'c of abc',
      'e of de',
      'd of de',
    ]);
  });
});

test.each([
  [{}, ['10.244.0.0/16']],
  [{ network: Network.staticIp({ ipv6Cidr: '2001:db8::/64' }) }, ['fd00:10:244::/56']],
  [
    { controlPlane: { network: Network.staticIp({ cidr: '10.0.0.0/24', ipv6Cidr: '2001:db8::/64' }) } },
    ['10.244.0.0/16', 'fd00:10:244::/56'],
  ],
  [{ serviceCidrs: ['fd00:1::/112', '10.1.0.0/16'] }, ['fd00:10:244::/56', '10.244.0.0/16']],
])('the pod ranges follow the families in use: %j', (options, podCidrs) => {
  expect(clusterSpec('lab', options).podCidrs).toEqual(podCidrs);
});
