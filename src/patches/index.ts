import { at, nameOf } from '../util/data';
import { deleteOf } from './changes';
import { MAIN } from './finding';
import { ParsedPatch } from './parsed-patch';

export { checkPatches } from './check';
export type { PatchTarget } from './check';
export { ParsedPatch };

/** What a text field ends up as, after patches that set or delete it. */
function lastValue(patches: ParsedPatch[], kind: string, path: string): string | undefined {
  let value: string | undefined;
  for (const change of patches.flatMap((patch) => patch.changesTo(kind))) {
    value = nameOf(at(change.body, path)) || (deleteOf(change, path) ? undefined : value);
  }
  return value;
}

/** The static hostname that these patches set. The last wins. */
export const hostnameOf = (patches: ParsedPatch[]): string | undefined =>
  lastValue(patches, 'HostnameConfig', 'hostname') ?? lastValue(patches, MAIN, 'machine.network.hostname');

/** Whether these patches leave the cluster without Talos's own CNI. */
export function disablesFlannel(patches: ParsedPatch[]): boolean {
  const name = lastValue(patches, MAIN, 'cluster.network.cni.name');
  const last = patches.flatMap((patch) => patch.changesTo('KubeFlannelCNIConfig')).at(-1);
  return name === 'none' || name === 'custom' || (last !== undefined && deleteOf(last, '') !== undefined);
}
