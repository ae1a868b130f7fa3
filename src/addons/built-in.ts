import { Lazy } from 'cdktf';
import type { TalosCluster } from '../constructs/talos-cluster';
import { contractHas, minorOf } from '../talos/versions';
import { addonPath } from './props';

/** From this config contract on, Kubernetes settings are documents of their own. */
export const hasKubernetesDocuments = (cluster: TalosCluster): boolean =>
  contractHas(minorOf(cluster.configContract), 'kubernetesDocuments');

/** A chart value that is worked out at synth, when all groups are there. */
export const atSynth = (produce: () => unknown): unknown => Lazy.anyValue({ produce });

/** Where every node is tainted, a pod without tolerations would stay pending, so it may use the control planes. */
export const tolerationsIfNeeded = (cluster: TalosCluster): unknown =>
  atSynth(() =>
    cluster.nodes.some(({ schedulable }) => schedulable)
      ? undefined
      : [{ key: 'node-role.kubernetes.io/control-plane', operator: 'Exists', effect: 'NoSchedule' }],
  );

/** Two replicas if two nodes can run them, else one. It is for a controller that tolerates control planes. */
export const replicasWithStandby = (cluster: TalosCluster): unknown =>
  atSynth(() => {
    const hosts = new Set([...cluster.controlPlane.nodes, ...cluster.nodes.filter(({ schedulable }) => schedulable)]);
    return Math.min(hosts.size, 2);
  });

/** The version that was given, or else the frozen default, with a warning. */
export function versionOr(
  cluster: TalosCluster,
  addonId: string,
  prop: string,
  given: string | undefined,
  frozen: string,
) {
  if (given === undefined) {
    const fix = `write ${prop}: '${frozen}' and raise it to upgrade`;
    const message = `${addonPath(addonId, prop)}: is not set, so it stays at ${frozen} for good; ${fix}`;
    cluster.addWarning('default-chart-version', message);
  }
  return given ?? frozen;
}
