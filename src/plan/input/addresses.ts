import { isIP } from 'node:net';
import * as ipaddr from 'ipaddr.js';
import { Family, familyOf } from '../ip';
import { Flaw, literal, Rule } from './rule';
import { string } from './scalars';

const EXAMPLE = {
  4: { address: '10.0.0.11', cidr: '10.0.0.0/24' },
  6: { address: '2001:db8::11', cidr: '2001:db8::/64' },
};

const unbracket = (text: string): string => /^\[([^:]*:.*)\]$/.exec(text)?.[1] ?? text;

/** In canonical spelling. Node's parser decides, as ipaddr.js would also take `10.1` and read `010` as octal. */
export function parseAddress(text: string): string | undefined {
  const bare = unbracket(text);
  if (isIP(bare) === 0 || bare.includes('%')) return undefined;
  return familyOf(bare) === 4 ? bare : ipaddr.IPv6.parse(bare).toRFC5952String();
}

const otherFamily = (wanted: Family, fix: string): Flaw =>
  new Flaw(`is IPv${wanted === 4 ? 6 : 4}, not IPv${wanted}`, fix);

/** One host's address. `sibling` is the prop that takes the other family. */
export const address = (family?: Family, sibling?: string): Rule<string> =>
  string((text) => {
    const clean = parseAddress(text);
    if (clean === undefined) {
      const bare = parseAddress(text.replace(/\/\d+$/, ''));
      if (bare) return new Flaw('has a prefix length', `write ${bare} alone`);
      return new Flaw('is not an IP address', `write one such as ${EXAMPLE[family ?? 4].address}`);
    }
    if (family && familyOf(clean) !== family) return otherFamily(family, `move it to ${sibling}`);
    return ['unspecified', 'multicast', 'broadcast', 'ipv4Mapped'].includes(ipaddr.parse(clean).range())
      ? new Flaw('cannot be the address of a host', 'use a unicast address')
      : clean;
  });

/** A network. Host bits are cleared, so `10.0.0.1/24` is `10.0.0.0/24`. */
export const cidr = (family?: Family, otherwise = ''): Rule<string> =>
  literal(
    string((text) => {
      const [, head = '', length = ''] = /^([^/]+)\/([1-9]\d{0,2})$/.exec(unbracket(text)) ?? [];
      const base = parseAddress(head);
      if (base === undefined || Number(length) > (familyOf(base) === 4 ? 32 : 128)) {
        const fix = `write an address and a prefix length, such as ${EXAMPLE[family ?? 4].cidr}`;
        return new Flaw('is not a network', fix);
      }
      if (family && familyOf(base) !== family) return otherFamily(family, otherwise);
      const parser = familyOf(base) === 4 ? ipaddr.IPv4 : ipaddr.IPv6;
      return `${parser.networkAddressFromCIDR(`${base}/${length}`).toString()}/${length}`;
    }),
  );

export const macAddress: Rule<string> = literal(
  string((text) => {
    const mac = text.toLowerCase().replaceAll('-', ':');
    if (!/^[0-9a-f]{2}(:[0-9a-f]{2}){5}$/.test(mac)) {
      return new Flaw('is not a MAC address', 'write six pairs of hex digits, such as 02:00:00:00:00:01');
    }
    return /^.[13579bdf]/.test(mac) || mac === '00:00:00:00:00:00'
      ? new Flaw('is not a unicast MAC address', 'start it with an even byte, such as 02')
      : mac;
  }),
);
