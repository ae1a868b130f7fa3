import * as ipaddr from 'ipaddr.js';

export type Family = 4 | 6;

/** For a literal address or CIDR. */
export const familyOf = (text: string): Family => (text.includes(':') ? 6 : 4);

export const bitsOf = (family: Family): number => (family === 4 ? 32 : 128);

export const toInteger = (address: string): bigint =>
  ipaddr
    .parse(address)
    .toByteArray()
    .reduce((sum, byte) => (sum << 8n) + BigInt(byte), 0n);

/** The address `offset` places on, or nothing past the end of its family. */
export function addressPlus(address: string, offset: number): string | undefined {
  const bits = bitsOf(familyOf(address));
  const sum = toInteger(address) + BigInt(offset);
  if (sum >> BigInt(bits) !== 0n) return undefined;
  const bytes = Buffer.from(sum.toString(16).padStart(bits / 4, '0'), 'hex');
  return ipaddr.fromByteArray([...bytes]).toString();
}

/** The network of an address with a prefix length: `10.0.0.0/24` for `10.0.0.7/24`. */
export function networkOf(cidr: string): string {
  const parser = familyOf(cidr) === 4 ? ipaddr.IPv4 : ipaddr.IPv6;
  return `${parser.networkAddressFromCIDR(cidr).toString()}/${prefixLength(cidr)}`;
}

export const prefixLength = (cidr: string): number => Number(cidr.split('/')[1]);

/** The range that holds only this address. The family is passed, since the address may be a token. */
export const hostRange = (address: string, family: Family): string => `${address}/${bitsOf(family)}`;

/** The address as it stands in a URL. */
export const urlHost = (address: string, family: Family): string => (family === 6 ? `[${address}]` : address);

/** The addresses from `first` to `last`, both included. */
export interface Range {
  /** As it was given to `rangeOf`. */
  readonly text: string;
  readonly family: Family;
  readonly first: bigint;
  readonly last: bigint;
  /** 0 unless the range is a CIDR. */
  readonly hostBits: number;
}

/** For a literal address, a CIDR, or two addresses with a hyphen between them. */
export function rangeOf(text: string): Range {
  const [start = '', stop = start] = text.replace(/\/\d+$/, '').split('-');
  const family = familyOf(start);
  const hostBits = text.includes('/') ? bitsOf(family) - prefixLength(text) : 0;
  const mask = (1n << BigInt(hostBits)) - 1n;
  return { text, family, first: toInteger(start) & ~mask, last: toInteger(stop) | mask, hostBits };
}

export const overlap = (a: Range, b: Range): boolean => a.family === b.family && a.first <= b.last && b.first <= a.last;

export const contains = (outer: Range, inner: Range): boolean =>
  outer.family === inner.family && outer.first <= inner.first && inner.last <= outer.last;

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

/** Global and unique local addresses. */
export const ROUTABLE_IPV6 = ['2000::/3', 'fc00::/7'];
