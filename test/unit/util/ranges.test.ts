import fc from 'fast-check';
import * as ipaddr from 'ipaddr.js';
import { overlap, rangeOf } from '../../../src/util/ip';

test('a network overlaps a range exactly if it holds one of its addresses', () => {
  const byte = fc.integer({ min: 0, max: 255 });
  const families = [
    { address: (last) => `10.0.0.${last}`, bits: 32 },
    { address: (last) => `fd00::${last.toString(16)}`, bits: 128 },
  ];
  const rule = fc.property(fc.constantFrom(...families), byte, byte, byte, fc.nat(8), (family, a, b, base, size) => {
    const [start, stop] = [Math.min(a, b), Math.max(a, b)];
    const network = `${family.address(base)}/${family.bits - size}`;
    const members = Array.from({ length: stop - start + 1 }, (_, i) => ipaddr.parse(family.address(start + i)));

    expect(overlap(rangeOf(network), rangeOf(`${family.address(start)}-${family.address(stop)}`))).toBe(
      members.some((member) => member.match(ipaddr.parseCIDR(network))),
    );
  });
  fc.assert(rule, { seed: 1 });
});

test('the families never overlap', () => {
  expect(overlap(rangeOf('::/1'), rangeOf('0.0.0.0/1'))).toBe(false);
});
