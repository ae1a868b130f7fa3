import { NodeRole } from '../../model/enums';
import { ClusterPlan, NodePlan } from '../types';

/** What the library's own documents are made from. */
export interface MachineSettings extends Pick<
  NodePlan,
  'labels' | 'annotations' | 'taints' | 'nameservers' | 'timeServers'
> {
  readonly cluster: ClusterPlan;
  readonly role: NodeRole;
  readonly installerImage: string;
  readonly scheduleOnControlPlanes: boolean;
  /** Ranges from which the kubelet, and etcd, may take their address. Empty leaves the choice to Talos. */
  readonly kubeletSubnets: string[];
  readonly etcdSubnets: string[];
  /** None on bare metal. */
  readonly vm?: NodePlan;
}
