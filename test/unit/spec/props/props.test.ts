import fc from 'fast-check';
import { Network } from '../../../../src/model/network';
import { address } from '../../../../src/spec/props/network';
import { applyRule, cidr, cleanClusterOptions, cleanGroupOptions, nearest } from '../../../../src/spec/props';

function freeze(value) {
  if (typeof value === 'object' && value !== null) Object.values(Object.freeze(value)).forEach(freeze);
  return value;
}

test('the copy has the good values in clean spelling, and the input is untouched', () => {
  const props = freeze({
    talosVersion: '1.13.9',
    cpuCores: 'many',
    tags: ['B', 'a b', 'a'],
    network: Network.dhcp({ cidr: '10.0.0.1/24' }),
    controlPlane: { count: 0, overrides: { '01': { vmId: 5, host: 'pve' } } },
    addons: ['left to the caller'],
  });

  const { value, problems } = cleanClusterOptions(props);

  expect(problems.map(({ path }) => path)).toEqual([
    'cpuCores',
    'tags[1]',
    'controlPlane.overrides.01.vmId',
    'controlPlane.count',
  ]);
  expect(value.network).toBeInstanceOf(Network);
  expect(JSON.parse(JSON.stringify(value))).toEqual({
    talosVersion: 'v1.13.9',
    tags: ['a', 'b'],
    network: { _addressing: 'dhcp', _options: { cidr: '10.0.0.0/24' } },
    controlPlane: { overrides: { 1: { host: 'pve' } } },
  });
});

test('props that a class supplies through getters count', () => {
  class Sized {
    public get count() {
      return 4;
    }
  }

  expect(cleanGroupOptions('workers.a', new Sized())).toEqual({ value: { count: 4 }, problems: [] });
});

test('a key that every object inherits is no prop', () => {
  const { problems } = cleanClusterOptions(JSON.parse('{"__proto__": {"cpuCores": 4}, "toString": 1}'));

  expect(problems.map(({ code, path }) => `${path} ${code}`)).toEqual([
    '__proto__ unknown-prop',
    'toString unknown-prop',
  ]);
});

test('an IPv6 address comes out as a URL parser spells it', () => {
  const groups = fc.array(fc.oneof(fc.constant(0), fc.nat(0xffff)), { minLength: 7, maxLength: 7 });
  const rule = fc.property(groups, (rest) => {
    const long = ['2001', ...rest.map((group) => group.toString(16).toUpperCase().padStart(4, '0'))].join(':');
    const expected = new URL(`https://[${long}]`).hostname.slice(1, -1);

    expect(applyRule(address(), '', long).value).toBe(expected);
    expect(applyRule(cidr(), '', `${long}/128`).value).toBe(`${expected}/128`);
  });
  fc.assert(rule, { seed: 1 });
});

test.each(['10.1', '0x0a.0.0.1', '10.0.0.1 ', 'fe80::1%eth0', '[10.0.0.1]', '0.0.0.0', '224.0.0.1', '::ffff:10.0.0.1'])(
  '%p is no address of a host',
  (text) => {
    expect(applyRule(address(), 'vip', text)).toMatchObject({ value: undefined, problems: [{ value: text }] });
  },
);

test.each([
  ['MEMORY_MIB', 'memoryMiB'],
  ['tgas', 'tags'],
  ['memroyMiB', 'memoryMiB'],
  ['tpm', undefined],
  ['colour', undefined],
])('the name nearest to %s is %s', (word, expected) => {
  expect(nearest(word, ['memoryMiB', 'tags', 'mtu', 'count'])).toBe(expected);
});
