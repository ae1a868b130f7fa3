import { Construct } from 'constructs';
import { AddonContext } from '../../constructs/addon';
import { contains, familyOf, overlap, rangeOf } from '../../util/ip';
import { Problem } from '../../util/problem';
import { addressesInUse } from '../address-ranges';
import { AddonHelpers } from '../helpers';
import { addonPath } from '../props';
import type { TalosCluster } from '../../constructs/talos-cluster';

const POOL = { apiVersion: 'cilium.io/v2', kind: 'CiliumLoadBalancerIPPool', plural: 'ciliumloadbalancerippools' };
const POLICY = {
  apiVersion: 'cilium.io/v2alpha1',
  kind: 'CiliumL2AnnouncementPolicy',
  plural: 'ciliuml2announcementpolicies',
};
const NAME = 'talos-proxmox';

const rangePath = (index: number): string => addonPath('cilium', `loadBalancerRanges[${index}]`);

function block(range: string) {
  const [start, stop] = range.split('-');
  return stop ? { start, stop } : { cidr: range };
}

/**
 * The address pool and, with `announce`, the policy by which nodes answer ARP and NDP for it. The operator later
 * replaces their placeholder CRDs, as those lack its version label.
 */
export function installPool(
  scope: Construct,
  context: AddonContext,
  ranges: string[],
  announce?: { interfaces?: string[] },
) {
  const object = ({ apiVersion, kind }: typeof POOL, spec: object) => ({
    apiVersion,
    kind,
    metadata: { name: NAME },
    spec,
  });
  const policies = announce ? [object(POLICY, { loadBalancerIPs: true, ...announce })] : [];
  return AddonHelpers.installCustomResources(scope, context, {
    addonId: 'cilium',
    name: 'load-balancer',
    kinds: [POOL, POLICY],
    objects: [object(POOL, { blocks: ranges.map(block) }), ...policies],
  });
}

export function rangeProblems(cluster: TalosCluster, ranges: string[]): Problem[] {
  const taken = ranges.length > 0 ? addressesInUse(cluster) : [];
  return ranges.flatMap((value, index): Problem[] => {
    const [path, range] = [rangePath(index), rangeOf(value)];
    const clash = taken.find((other) => overlap(other.range, range));
    taken.push({ what: `the range ${value}`, range });
    if (clash) {
      const fix = 'choose addresses that nothing else uses';
      return [{ code: 'load-balancer-overlap', path, value, reason: `overlaps ${clash.what}`, fix }];
    }
    if (cluster.serviceCidrs.some((cidr) => familyOf(cidr) === range.family)) return [];
    const reason = `is IPv${range.family}, which no service can have`;
    return [{ code: 'load-balancer-family', path, value, reason, fix: 'remove it, or make the cluster dual stack' }];
  });
}

/** Warns of ranges outside the nodes' networks, but only if every network of every node is known. */
export function offLinkWarnings({ nodes }: TalosCluster, ranges: string[]): string[] {
  if (nodes.some((node) => node.networkCidrs.length === 0 || Object.keys(node.nicAddresses).length > 0)) return [];
  const networks = [...new Set(nodes.flatMap((node) => node.networkCidrs))];
  return ranges.flatMap((range, index) =>
    networks.some((network) => contains(rangeOf(network), rangeOf(range)))
      ? []
      : `${rangePath(index)}: ${range} is not inside ${networks.join(' or ')}, where the nodes announce it; ` +
        'move it there, or route it to that link',
  );
}
