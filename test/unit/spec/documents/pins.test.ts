import { Network } from '../../../../src/model/network';
import { clusterSpec, groupSpec } from '../../../../src/spec/cluster';
import { addressPins } from '../../../../src/spec/documents/network';
import { resolveNodes } from '../../../../src/spec/resolve';

const OWN = ['10.0.0.11/32'];
const cidr = '10.0.0.0/24';
const ipv6Cidr = '2001:db8::/64';

// etcd advertises every address that matches, and a health check fails on one that it does not list.
test.each([
  ['DHCP with one link', {}, [], []],
  ['DHCP in a known network', { network: Network.dhcp({ cidr }) }, [cidr], [cidr]],
  ['DHCP with a second NIC', { extraNics: { storage: { slot: 1, bridge: 'vmbr1' } } }, OWN, OWN],
  ['DHCP with a PCI device, which may be a NIC', { pciDevices: { nic: { slot: 0, mapping: 'nic' } } }, OWN, OWN],
  ['DHCP with Tailscale', { extensions: ['siderolabs/tailscale'] }, OWN, OWN],
  ['a reserved address', { network: Network.dhcpReserved({ cidr }), firstAddress: '10.0.0.11' }, OWN, OWN],
  [
    'dual stack',
    { network: Network.staticIp({ cidr, ipv6Cidr }), firstAddress: '10.0.0.11', firstIpv6Address: '2001:db8::11' },
    OWN,
    [...OWN, '2001:db8::11/128'],
  ],
])('%s', (_, options, etcdSubnets, kubeletSubnets) => {
  const controlPlane = { count: 1, ...options };
  const cluster = clusterSpec('lab', { controlPlane });
  const group = groupSpec(cluster, 'cp', controlPlane, []);
  const blueprint = { cluster, groups: [group], addons: [], metal: [], addedPatches: new Map() };
  const [node] = resolveNodes(blueprint, group.nodes).value;
  expect(addressPins(cluster, node, node.image, '10.0.0.11')).toEqual({ etcdSubnets, kubeletSubnets });
});
