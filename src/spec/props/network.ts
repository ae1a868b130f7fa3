import { isIP } from 'node:net';
import * as ipaddr from 'ipaddr.js';
import { DhcpOptions, Network, StaticIpOptions } from '../../model/network';
import { Flaw, noToken, report, Rule, wasDropped, wrongType } from '../../schema/rule';
import { drop, struct } from '../../schema/struct';
import { isRecord, string } from '../../schema/values';
import { joinPath } from '../../util/problem';
import { bitsOf, Family, familyOf, networkOf } from '../../util/ip';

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
  noToken(
    string((text) => {
      const [, head = '', length = ''] = /^([^/]+)\/([1-9]\d{0,2})$/.exec(unbracket(text)) ?? [];
      const base = parseAddress(head);
      if (base === undefined || Number(length) > bitsOf(familyOf(base))) {
        const fix = `write an address and a prefix length, such as ${EXAMPLE[family ?? 4].cidr}`;
        return new Flaw('is not a network', fix);
      }
      if (family && familyOf(base) !== family) return otherFamily(family, otherwise);
      return networkOf(`${base}/${length}`);
    }),
  );

export const macAddress: Rule<string> = noToken(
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

const aliases = {
  subnet: 'cidr',
  network: 'cidr',
  range: 'cidr',
  prefix: 'cidr',
  netmask: 'cidr',
  ipv4Cidr: 'cidr',
  gw: 'gateway',
  router: 'gateway',
  ipv4Gateway: 'gateway',
  defaultGateway: 'gateway',
  cidr6: 'ipv6Cidr',
  gateway6: 'ipv6Gateway',
};

const beside = (prop: string): string => `set ${prop} beside network, not in it`;
const hints = {
  ...Object.fromEntries(['bridge', 'vlanId', 'mtu', 'nameservers', 'vip'].map((prop) => [prop, beside(prop)])),
  dns: beside('nameservers'),
  address: 'set address on a node, or firstAddress on a group',
  firstAddress: 'set firstAddress on a group',
};

const fromServer = 'remove it, or use Network.staticIp()';
const dhcpOptions = struct<DhcpOptions>(
  { cidr: cidr(4, 'use Network.staticIp({ ipv6Cidr }) for IPv6') },
  { aliases, hints: { ...hints, gateway: fromServer, ipv6Cidr: fromServer, ipv6Gateway: fromServer } },
);

const staticIpOptions = struct<StaticIpOptions>(
  {
    cidr: cidr(4, 'move it to ipv6Cidr'),
    gateway: address(4, 'ipv6Gateway'),
    ipv6Cidr: cidr(6, 'move it to cidr'),
    ipv6Gateway: address(6, 'gateway'),
  },
  {
    aliases,
    hints,
    together(draft, path, context) {
      if (wasDropped(draft, 'cidr', 'ipv6Cidr')) return;
      for (const [gateway, range] of [['gateway', 'cidr'] as const, ['ipv6Gateway', 'ipv6Cidr'] as const]) {
        if (draft[gateway] === undefined || draft[range] !== undefined) continue;
        const fix = `add the network that ${gateway} is in`;
        report(context, { code: 'missing-prop', path: joinPath(path, range), reason: 'is missing', fix });
        drop(draft, gateway);
        drop(draft, range);
      }
      if (draft.cidr === undefined && draft.ipv6Cidr === undefined && !wasDropped(draft, 'cidr', 'ipv6Cidr')) {
        const fix = 'give cidr, ipv6Cidr or both';
        report(context, { code: 'missing-prop', path: joinPath(path, 'cidr'), reason: 'is missing', fix });
        drop(draft, 'cidr');
      }
    },
  },
);

// Known by its shape, not its class: a project may hold two copies of the library.
export const network: Rule<Network> = noToken((value, path, context) => {
  const { _addressing: addressing, _options: given } = isRecord(value) ? value : ({} as Record<string, unknown>);
  if (addressing !== 'dhcp' && addressing !== 'dhcpReserved' && addressing !== 'staticIp') {
    const fix = 'use Network.dhcp(), Network.dhcpReserved() or Network.staticIp({ cidr, gateway })';
    return wrongType(value, path, context, 'a Network', fix);
  }
  const options = (addressing === 'staticIp' ? staticIpOptions : dhcpOptions)(given ?? {}, path, context);
  return options && Network[addressing](options);
});
