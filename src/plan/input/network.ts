import { DhcpOptions, Network, StaticIpOptions } from '../../model/network';
import { joinPath } from '../problem';
import { address, cidr } from './addresses';
import { isRecord } from './collections';
import { wasDropped } from './dropped';
import { literal, refuse, Rule, wrongType } from './rule';
import { drop, struct } from './struct';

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
        refuse(context, { code: 'missing-prop', path: joinPath(path, range), reason: 'is missing', fix });
        drop(draft, gateway);
        drop(draft, range);
      }
      if (draft.cidr === undefined && draft.ipv6Cidr === undefined && !wasDropped(draft, 'cidr', 'ipv6Cidr')) {
        const fix = 'give cidr, ipv6Cidr or both';
        refuse(context, { code: 'missing-prop', path: joinPath(path, 'cidr'), reason: 'is missing', fix });
        drop(draft, 'cidr');
      }
    },
  },
);

// Known by its shape, not its class: a project may hold two copies of the library.
export const network: Rule<Network> = literal((value, path, context) => {
  const { _addressing: addressing, _options: given } = isRecord(value) ? value : ({} as Record<string, unknown>);
  if (addressing !== 'dhcp' && addressing !== 'dhcpReserved' && addressing !== 'staticIp') {
    const fix = 'use Network.dhcp(), Network.dhcpReserved() or Network.staticIp({ cidr, gateway })';
    return wrongType(value, path, context, 'a Network', fix);
  }
  const options = (addressing === 'staticIp' ? staticIpOptions : dhcpOptions)(given ?? {}, path, context);
  return options && Network[addressing](options);
});
