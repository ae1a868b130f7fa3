import { Family, familyOf, prefixLength, toInteger } from '../../util/ip';

export interface Range {
  readonly cidr: string;
  readonly family: Family;
  readonly first: bigint;
  readonly last: bigint;
  readonly hostBits: number;
}

/** For a canonical CIDR. */
export function rangeOf(cidr: string): Range {
  const family = familyOf(cidr);
  const first = toInteger(cidr.slice(0, cidr.indexOf('/')));
  const hostBits = (family === 4 ? 32 : 128) - prefixLength(cidr);
  return { cidr, family, first, last: first + (1n << BigInt(hostBits)) - 1n, hostBits };
}

export const overlap = (a: Range, b: Range): boolean => a.family === b.family && a.first <= b.last && b.first <= a.last;

export type Place = 'outside' | 'network' | 'broadcast' | 'host';

/** Networks of one or two addresses reserve none, and IPv6 has no broadcast. */
export function placeIn(range: Range, address: string): Place {
  if (familyOf(address) !== range.family) return 'outside';
  const number = toInteger(address);
  if (number < range.first || number > range.last) return 'outside';
  if (range.hostBits <= 1) return 'host';
  if (number === range.first) return 'network';
  return number === range.last && range.family === 4 ? 'broadcast' : 'host';
}

/** The part of a problem that says why no host can have an address. */
export function misplacement(range: Range, place: Place): { code: string; reason: string; fix: string } {
  return place === 'outside'
    ? { code: 'outside-network', reason: `is outside ${range.cidr}`, fix: 'use an address in that network' }
    : { code: 'outside-network', reason: `is the ${place} address of ${range.cidr}`, fix: 'use a host address' };
}
