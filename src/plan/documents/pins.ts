import { Family, familyOf, hostRange } from '../ip';
import { isLeased } from '../node-facts';
import { ClusterPlan, ImagePlan, NodePlan } from '../types';
import { MachineSettings } from './settings';

const OVERLAYS = /\/(tailscale|netbird|zerotier|nebula|newt)$/;
export const ROUTABLE_IPV6 = ['2000::/3', 'fc00::/7'];
/** Without Tailscale's range. */
const ANY_IPV6 = [...ROUTABLE_IPV6, '!fd7a:115c:a1e0::/48'];

/** The family of the address at which the library reaches the node. */
export const primaryFamily = (node: NodePlan): Family => (node.ipv6Address && !node.address ? 6 : 4);

function primaryRange(node: NodePlan, image: ImagePlan, address: string): string[] {
  if (!isLeased(node)) return [hostRange(address, primaryFamily(node))];
  if (node.cidr) return [node.cidr];
  // With one link there is no wrong choice, and a node that is not pinned outlives a new lease.
  const oneLink =
    node.extraNics.length + node.pciDevices.length === 0 && !image.extensions.some((name) => OVERLAYS.test(name));
  return oneLink ? [] : [hostRange(address, 4)];
}

/** Health gates fail for good if etcd advertises an address that they do not list, so it gets exactly one. */
export function addressPins(
  cluster: ClusterPlan,
  node: NodePlan,
  image: ImagePlan,
  address: string,
): Pick<MachineSettings, 'kubeletSubnets' | 'etcdSubnets'> {
  const primary = primaryRange(node, image, address);
  const needsIpv6 = primaryFamily(node) === 4 && cluster.serviceCidrs.some((range) => familyOf(range) === 6);
  if (!needsIpv6 || primary.length === 0) return { kubeletSubnets: primary, etcdSubnets: primary };
  const ipv6 = node.ipv6Address ? [hostRange(node.ipv6Address.value, 6)] : ANY_IPV6;
  return { kubeletSubnets: [...primary, ...ipv6], etcdSubnets: primary };
}
