import { at, isFalse, isSet, nameOf } from '../util/data';
import { Family } from '../util/ip';
import { deleteOf } from './changes';
import { MAIN } from './finding';
import { ParsedPatch } from './parsed-patch';

export { checkPatches } from './check';
export type { PatchTarget } from './check';
export { ParsedPatch };

/** What a field ends up as, after patches that set or delete it: null if it is deleted, undefined if none does. */
function lastSetting(patches: ParsedPatch[], kind: string, path: string): unknown {
  let value: unknown;
  for (const change of patches.flatMap((patch) => patch.changesTo(kind))) {
    const set = at(change.body, path);
    value = isSet(set) && set !== '' ? set : deleteOf(change, path) ? null : value;
  }
  return value;
}

const lastValue = (patches: ParsedPatch[], kind: string, path: string): string | undefined =>
  nameOf(lastSetting(patches, kind, path)) || undefined;

const flagOf = (patches: ParsedPatch[], component: string, kind: string, flag: string): unknown =>
  lastSetting(patches, kind, `extraArgs.${flag}`) ??
  lastSetting(patches, MAIN, `cluster.${component}.extraArgs.${flag}`);

/** The static hostname that these patches set. The last wins. */
export const hostnameOf = (patches: ParsedPatch[]): string | undefined =>
  lastValue(patches, 'HostnameConfig', 'hostname') ?? lastValue(patches, MAIN, 'machine.network.hostname');

/** Whether these patches leave the cluster without Talos's own CNI. */
export function disablesFlannel(patches: ParsedPatch[]): boolean {
  const name = lastValue(patches, MAIN, 'cluster.network.cni.name');
  const last = patches.flatMap((patch) => patch.changesTo('KubeFlannelCNIConfig')).at(-1);
  return name === 'none' || name === 'custom' || (last !== undefined && deleteOf(last, '') !== undefined);
}

/** The prefix length of each node's pod range, if a patch sets it. NaN if it is unknown, or nodes get none. */
export function nodeMaskOf(patches: ParsedPatch[], family: Family): number | undefined {
  const flag = (name: string) => flagOf(patches, 'controllerManager', 'KubeControllerManagerConfig', name);
  if (String(flag('allocate-node-cidrs')) === 'false' || patches.some(({ opaque }) => opaque)) return NaN;
  const mask =
    flag(`node-cidr-mask-size-ipv${family}`) ??
    flag('node-cidr-mask-size') ??
    lastSetting(patches, 'KubeNetworkConfig', `nodeCIDRMaskSizeIPv${family}`);
  return isSet(mask) ? (Number(mask) > 0 ? Number(mask) : NaN) : undefined;
}

/** The issuers of service-account tokens, if a patch sets them. */
export const issuersOf = (patches: ParsedPatch[]): string[] =>
  [flagOf(patches, 'apiServer', 'KubeAPIServerConfig', 'service-account-issuer') ?? []].flat().map(nameOf);

/** The image of etcd, if a patch sets it. */
export const etcdImageOf = (patches: ParsedPatch[]): unknown => lastSetting(patches, MAIN, 'cluster.etcd.image');

const KUBE_PRISM_PORT = 7445;

/** The port of KubePrism, which may be a token, or nothing if these patches turn it off. */
export function kubePrismPortOf(patches: ParsedPatch[]): unknown {
  const enabled = lastSetting(patches, MAIN, 'machine.features.kubePrism.enabled');
  const own = lastSetting(patches, 'KubePrismConfig', 'port');
  if (own !== undefined) return own ?? undefined;
  if (enabled === null || isFalse(enabled)) return undefined;
  return lastSetting(patches, MAIN, 'machine.features.kubePrism.port') || KUBE_PRISM_PORT;
}
