// What `talosctl get` finds of a node's first link. Real nodes list more, such as the loopback and the CNI's links.
import { macsOf } from '../world/network';
import { Node, Origin } from '../world/state';
import { World } from '../world/world';

const linkOf = ({ origin }: Node): string => origin?.link ?? 'eth0';

function networkOf({ origin, links, hardware }: Node): Origin['network'] {
  const isStatic = hardware?.initialization?.[0]?.ip_config?.[0]?.ipv4?.[0]?.address?.includes('/');
  return (
    origin?.network ?? { address: links[0]?.[0] ?? '', layer: isStatic ? 'platform' : 'operator', nameservers: [] }
  );
}

const familyOf = (address: string) => (address.includes(':') ? 'inet6' : 'inet4');

function addresses(node: Node) {
  const { address, layer } = networkOf(node);
  const spec = (linkName: string, text: string, from: string) => [
    `${linkName}/${text}`,
    { address: text, linkName, family: familyOf(text), flags: 'permanent', layer: from },
  ];
  return Object.fromEntries([spec(linkOf(node), address, layer), spec('lo', '127.0.0.1/8', 'default')]) as object;
}

function routes(node: Node) {
  const { gateway, layer } = networkOf(node);
  if (!gateway) return {};
  const spec = {
    family: familyOf(gateway),
    dst: '',
    src: '',
    gateway,
    outLinkName: linkOf(node),
    table: 'main',
    layer,
  };
  return { [`${spec.family}/${gateway}//1024`]: spec };
}

function resolvers(node: Node) {
  const { nameservers } = networkOf(node);
  const isGiven = nameservers.length > 0;
  return {
    resolvers: { dnsServers: isGiven ? nameservers : ['1.1.1.1', '8.8.8.8'], layer: isGiven ? 'platform' : 'default' },
  };
}

const links = (node: Node) => ({ [linkOf(node)]: { type: 'ether', kind: '', hardwareAddr: macsOf(node)[0] } });

export const NETWORK_RESOURCES = Object.entries({
  AddressSpecs: addresses,
  RouteSpecs: routes,
  ResolverSpecs: resolvers,
  LinkStatuses: links,
}).map(([name, specs]) => ({
  type: `${name}.net.talos.dev`,
  namespace: 'network',
  specs: (_: World, node: Node) => ({ ...specs(node) }),
}));
