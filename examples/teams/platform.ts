// A team's own construct: its conventions for a cluster, with the few choices that differ between environments.
import { Cilium, ConfigPatch, Network, TalosCluster, TalosClusterProps } from 'cdktf-talos-proxmox';
import { Construct } from 'constructs';

export interface PlatformProps extends TalosClusterProps {
  /** The environment's VLAN, and the second byte of its addresses. */
  readonly site: number;
  /** Three control planes and larger workers, in place of one node of each kind. */
  readonly redundant?: boolean;
}

export class Platform extends Construct {
  public readonly cluster: TalosCluster;

  public constructor(scope: Construct, id: string, props: PlatformProps) {
    super(scope, id);
    // The cluster refuses props that it does not know, so take yours out and pass on the rest.
    const { site, redundant = false, ...rest } = props;
    const address = (host: number) => `10.${site}.0.${host}`;
    const count = redundant ? 3 : 1;

    // With the ID `Default`, the cluster takes its name from this construct.
    this.cluster = new TalosCluster(this, 'Default', {
      talosVersion: 'v1.14.6',
      kubernetesVersion: '1.36.3',
      hosts: ['pve1', 'pve2', 'pve3'],
      vlanId: site,
      network: Network.staticIp({ cidr: `${address(0)}/24`, gateway: address(1) }),
      vip: address(10),
      memoryMiB: 4096,
      labels: { 'example.com/environment': id.toLowerCase() },
      controlPlane: { count, firstAddress: address(11) },
      workers: { apps: { count, firstAddress: address(21), cpuCores: redundant ? 8 : 2 } },
      addons: [new Cilium({ version: '1.20.0' })],
      ...rest,
    });
    this.cluster.addPatch(ConfigPatch.fromObject({ machine: { sysctls: { 'vm.max_map_count': '262144' } } }));
  }
}
