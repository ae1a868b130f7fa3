import { NodeRole } from '../../model/enums';
import { Family, familyOf, hostRange, prefixLength, ROUTABLE_IPV6 } from '../../util/ip';
import { ClusterSpec, ImageSpec, isLeased, NicSpec, NodeSpec } from '../types';
import { Document, document, MachineSettings, unlessEmpty } from './document';

const nicAddress = ({ address, cidr }: NicSpec): string | undefined =>
  address && cidr ? `${address.value}/${prefixLength(cidr)}` : undefined;

const vipOf = ({ cluster, role }: MachineSettings) =>
  role === NodeRole.CONTROL_PLANE ? cluster.options.vip : undefined;

function linkDocuments(settings: MachineSettings, vm: NodeSpec): Document[] {
  const alias = (slot: number, mac: string) =>
    document('LinkAliasConfig', { name: `net${slot}`, selector: { match: `mac(link.permanent_addr) == "${mac}"` } });
  // A NIC without a document would ask DHCP, and might get a second default route.
  const links = vm.extraNics.map((nic) => {
    const address = nicAddress(nic);
    return document('LinkConfig', { name: `net${nic.slot}`, up: true, addresses: address ? [{ address }] : undefined });
  });
  const vip = vipOf(settings);
  return [
    // Without `auto`, the generated `auto: stable` clashes with the name.
    document('HostnameConfig', { auto: 'off', hostname: vm.hostname }),
    alias(0, vm.macAddress.value),
    ...vm.extraNics.map(({ slot, macAddress }) => alias(slot, macAddress)),
    ...links,
    // Any link document, the user's too, turns default DHCP off.
    ...(vm.addressing === 'staticIp' ? [] : [document('DHCPv4Config', { name: 'net0' })]),
    ...(vip ? [document('Layer2VIPConfig', { name: vip, link: 'net0' })] : []),
  ];
}

/** For contract v1.12 and later. */
export function networkDocuments(settings: MachineSettings): Document[] {
  const { vm, nameservers, timeServers } = settings;
  const resolver = document('ResolverConfig', { nameservers: nameservers.map((address) => ({ address })) });
  return [
    ...(vm ? linkDocuments(settings, vm) : []),
    ...(nameservers.length ? [resolver] : []),
    ...(timeServers.length ? [document('TimeSyncConfig', { ntp: { servers: timeServers } })] : []),
  ];
}

/** The same for contract v1.11, as fields of `machine`. */
export function networkFields(settings: MachineSettings): Document {
  const { vm, nameservers, timeServers } = settings;
  const vip = vipOf(settings);
  const interfaces = vm && [
    {
      deviceSelector: { hardwareAddr: vm.macAddress.value },
      dhcp: vm.addressing !== 'staticIp',
      vip: vip === undefined ? undefined : { ip: vip },
    },
    ...vm.extraNics.map((nic) => {
      const address = nicAddress(nic);
      return { deviceSelector: { hardwareAddr: nic.macAddress }, dhcp: false, addresses: address && [address] };
    }),
  ];
  return {
    network: { hostname: vm?.hostname, interfaces, nameservers: unlessEmpty(nameservers) },
    time: { servers: unlessEmpty(timeServers) },
  };
}

const OVERLAYS = /\/(tailscale|netbird|zerotier|nebula|newt)$/;
/** Without Tailscale's range. */
const ANY_IPV6 = [...ROUTABLE_IPV6, '!fd7a:115c:a1e0::/48'];

/** The family of the address at which the library reaches the node. */
export const primaryFamily = (node: NodeSpec): Family => (node.ipv6Address && !node.address ? 6 : 4);

function primaryRange(node: NodeSpec, image: ImageSpec, address: string): string[] {
  if (!isLeased(node)) return [hostRange(address, primaryFamily(node))];
  if (node.cidr) return [node.cidr];
  // With one link, Talos cannot pick the wrong address. Leaving it unpinned keeps the node working after a new lease.
  const oneLink =
    node.extraNics.length + node.pciDevices.length + node.usbDevices.length === 0 &&
    !image.extensions.some((name) => OVERLAYS.test(name));
  return oneLink ? [] : [hostRange(address, 4)];
}

/**
 * The ranges from which the kubelet and etcd pick their address. Health checks never pass if etcd advertises an address
 * that they were not given, so etcd gets the primary range only.
 */
export function addressPins(
  cluster: ClusterSpec,
  node: NodeSpec,
  image: ImageSpec,
  address: string,
): Pick<MachineSettings, 'kubeletSubnets' | 'etcdSubnets'> {
  const primary = primaryRange(node, image, address);
  const needsIpv6 = primaryFamily(node) === 4 && cluster.serviceCidrs.some((range) => familyOf(range) === 6);
  if (!needsIpv6 || primary.length === 0) return { kubeletSubnets: primary, etcdSubnets: primary };
  const ipv6 = node.ipv6Address ? [hostRange(node.ipv6Address.value, 6)] : ANY_IPV6;
  return { kubeletSubnets: [...primary, ...ipv6], etcdSubnets: primary };
}
