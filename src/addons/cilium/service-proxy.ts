import type { TalosCluster } from '../../constructs/talos-cluster';
import { at, isFalse, isTrue } from '../../util/data';
import { Problem } from '../../util/problem';
import { isToken } from '../../util/tokens';
import { AddonHelpers } from '../helpers';
import { addonPath } from '../props';

/** The last of the user's values that sets it decides. `null` brings the chart's default back, which is `false`. */
function turnsReplacementOff(layers: unknown[]): boolean {
  const settings = layers.map((layer) => (isToken(layer) ? layer : at(layer, 'kubeProxyReplacement')));
  const last = settings.filter((setting) => setting !== undefined).at(-1);
  return last === null || last === false || last === 'false';
}

/** The add-on turns kube-proxy off, so values that turn its replacement off leave neither. */
export function serviceProxyProblems(cluster: TalosCluster, values: unknown[]): Problem[] {
  const isOff = (merged: unknown) =>
    isTrue(at(merged, 'cluster.proxy.disabled')) || isFalse(at(merged, 'KubeProxyConfig.enabled'));
  const lacksProxy = () => cluster.controlPlane.nodes.some(({ mergedPatches }) => isOff(mergedPatches));
  if (!turnsReplacementOff(values) || !lacksProxy()) return [];
  const patch = AddonHelpers.hasKubernetesDocuments(cluster)
    ? { apiVersion: 'v1alpha1', kind: 'KubeProxyConfig', enabled: true }
    : { cluster: { proxy: { disabled: false } } };
  const reason = 'has kubeProxyReplacement off in its values, and kube-proxy is off too, so Services do not work';
  const fix = `remove that value, or keep kube-proxy with ${JSON.stringify(patch)} in controlPlane.patches`;
  return [{ code: 'no-service-proxy', path: addonPath('cilium'), reason, fix }];
}
