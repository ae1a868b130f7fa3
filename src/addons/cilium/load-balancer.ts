import { contains, familyOf, overlap, rangeOf } from '../../util/ip';
import { Problem } from '../../util/problem';
import { addressesInUse } from '../address-ranges';
import { objectsChart, objectValues } from '../helm/objects-chart';
import { ReleaseScope, SYSTEM_NAMESPACE } from '../helm/release-scope';
import { addonPath } from '../props';
import type { TalosCluster } from '../../constructs/talos-cluster';

const POOL = { version: 'v2', kind: 'CiliumLoadBalancerIPPool', plural: 'ciliumloadbalancerippools' };
const POLICY = { version: 'v2alpha1', kind: 'CiliumL2AnnouncementPolicy', plural: 'ciliuml2announcementpolicies' };
const NAME = 'talos-proxmox';

const rangePath = (index: number): string => addonPath('cilium', `loadBalancerRanges[${index}]`);

/** The pool needs its CRDs before Cilium runs. The operator later replaces these, as they lack its version label. */
const placeholderCrd = ({ version, kind, plural }: typeof POOL) => ({
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: `${plural}.cilium.io` },
  spec: {
    group: 'cilium.io',
    scope: 'Cluster',
    names: { kind, plural },
    versions: [
      {
        name: version,
        served: true,
        storage: true,
        subresources: { status: {} },
        schema: { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } },
      },
    ],
  },
});

function block(range: string) {
  const [start, stop] = range.split('-');
  return stop ? { start, stop } : { cidr: range };
}

/** The address pool and, with `announce`, the policy by which nodes answer ARP and NDP for it. */
export function installPool(releases: ReleaseScope, ranges: string[], announce?: { interfaces?: string[] }) {
  const object = ({ version, kind }: typeof POOL, spec: object) => ({
    kind,
    content: { apiVersion: `cilium.io/${version}`, kind, metadata: { name: NAME }, spec },
  });
  const policies = announce ? [object(POLICY, { loadBalancerIPs: true, ...announce })] : [];
  return releases.install({
    ...objectsChart(releases.scope, 'cilium-load-balancer', [POOL, POLICY].map(placeholderCrd)),
    part: 'load-balancer',
    name: releases.nameFor('load-balancer'),
    namespace: SYSTEM_NAMESPACE,
    values: [objectValues([object(POOL, { blocks: ranges.map(block) }), ...policies])],
    wait: false,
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
