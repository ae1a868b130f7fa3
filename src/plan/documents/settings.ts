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
  /** Whether the TPM seals a key only while Secure Boot is on: a boolean, or a token for one or for null. */
  readonly checksSecureBoot?: unknown;
  /** Ranges from which the kubelet, and etcd, may take their address. Empty leaves the choice to Talos. */
  readonly kubeletSubnets: string[];
  readonly etcdSubnets: string[];
  /** None on bare metal. */
  readonly vm?: NodePlan;
}
