import { ClusterOptions } from '../model/cluster-options';
import { DEFAULTS } from '../model/defaults';
import { Family, familyOf } from './ip';
import { ClusterPlan } from './types';
import { minorOf } from './versions';

function familiesOf(options: ClusterOptions): Family[] {
  const ranges = options.podCidrs ?? options.serviceCidrs;
  if (ranges) return ranges.map(familyOf);
  const { network, nodes, overrides } = options.controlPlane ?? {};
  const first = Object.values(nodes ?? overrides ?? {})[0];
  const { cidr, ipv6Cidr } = (network ?? options.network ?? first?.network)?._options ?? {};
  if (!ipv6Cidr) return [4];
  return cidr ? [4, 6] : [6];
}

export function planCluster(id: string, options: ClusterOptions): ClusterPlan {
  const families = familiesOf(options);
  return {
    id,
    prefix: options.clusterName ?? id,
    options,
    kubernetesVersion: options.kubernetesVersion ?? DEFAULTS.kubernetesVersion,
    contract: minorOf(options.configContract ?? DEFAULTS.configContract),
    hosts: options.hosts?.length ? options.hosts : [DEFAULTS.host],
    podCidrs: options.podCidrs ?? families.map((family) => DEFAULTS.podCidrs[family]),
    serviceCidrs: options.serviceCidrs ?? families.map((family) => DEFAULTS.serviceCidrs[family]),
    safetyChecks: options.safetyChecks ?? true,
    healthTimeoutMinutes: options.healthTimeoutMinutes ?? DEFAULTS.healthTimeoutMinutes,
  };
}
