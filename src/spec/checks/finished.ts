import { AddonStage } from '../../model/enums';
import { checkPatches, nodeMaskOf } from '../../patches';
import { overlap, rangeOf } from '../../util/ip';
import { joinPath, Problem } from '../../util/problem';
import { unlessAccepted } from '../../util/risks';
import { isToken } from '../../util/tokens';
import { layerOf, pathOf } from '../layers';
import { ResolvedCluster, ResolvedNode } from '../resolve';
import { AddonSpec, isControlPlane } from '../types';
import { patchTargets } from './change';
import { checkPodRanges } from './cluster-ranges';
import { unconfiguredServices } from './cross-checks';
import { checkOldNodes } from './old-nodes';

const TAILNET = '100.64.0.0/10';

function blockedByTailscale({ nodes }: ResolvedCluster): Problem[] {
  if (!nodes.some(({ image }) => image.extensions.includes('siderolabs/tailscale'))) return [];
  const addresses = nodes.flatMap(({ address, cidr, layers }) => {
    if (address && !isToken(address.value)) return address;
    return cidr && !isToken(cidr) ? { path: pathOf(layers, 'network'), value: cidr } : [];
  });
  const hit = addresses.find(({ value }) => overlap(rangeOf(value), rangeOf(TAILNET)));
  const reason = `lies in ${TAILNET}, from which Tailscale drops all packets that come from outside the tailnet`;
  return hit ? [{ code: 'tailscale-blocks-node', ...hit, reason, fix: 'give the nodes other addresses' }] : [];
}

/** The image's own `talos.platform=nocloud` is what makes Talos read the cloud-init drive. */
function otherPlatform({ image: { boot }, layers }: ResolvedNode): Problem[] {
  const words = boot.kind === 'factory' ? boot.schematic.split(/[\s"']+/) : [];
  const value = words.filter((word) => /^(-talos\.platform$|talos\.platform=)/.test(word)).at(-1);
  if (value === undefined || value === 'talos.platform=nocloud') return [];
  const setter = layers.filter((layer) => layer.value.imageOptions?.kernelArgs).at(-1);
  const options = layerOf(layers, 'image') ? pathOf(layers, 'image') : joinPath(setter?.path, 'imageOptions');
  const reason = 'makes the node ignore its cloud-init drive, which holds its name and its static address';
  const fix = 'remove it, since the platform must stay nocloud';
  return [{ code: 'wrong-platform', path: joinPath(options, 'kernelArgs'), value, reason, fix }];
}

const isApprover = ({ id, stage }: AddonSpec): boolean =>
  stage !== AddonStage.WORKLOAD && /^metrics-server$|approv|ccm|cloud-controller/.test(id);

/** What keeps a node from coming up, judged at synth: until then a later group, add-on or patch can mend it. */
export function checkFinished(resolved: ResolvedCluster): Problem[] {
  const { blueprint, nodes, bareMetal, oldNodes } = resolved;
  const { cluster } = blueprint;
  const hasApprover = blueprint.addons.some(isApprover);
  const targets = patchTargets(blueprint, nodes, bareMetal).map((target) => ({ ...target, hasApprover }));
  const patches = nodes.find(isControlPlane)?.patches.map(({ value }) => value) ?? [];
  const ofSettings = [
    ...unconfiguredServices(nodes),
    ...checkPodRanges(cluster, nodes.length + bareMetal.length + oldNodes.length, (family) =>
      nodeMaskOf(patches, family),
    ),
    ...checkOldNodes(resolved),
    ...blockedByTailscale(resolved),
    ...nodes.flatMap(otherPlatform),
  ];
  return [...checkPatches(targets, { finished: true }), ...unlessAccepted(ofSettings, cluster.options, 'cluster')];
}
