import { ConfigPatch } from '../../model/config-patch';
import { NodeRole } from '../../model/enums';
import { IsToken, Problem } from '../problem';
import { At } from '../types';
import { at } from './data';
import { readPatch } from './read';

/** A node, or a machine config without one, and the patches that it gets. */
export interface PatchTarget {
  readonly name: string;
  readonly role: NodeRole;
  /** The minor of the config contract: 12 for v1.12. */
  readonly contract: number;
  readonly talosVersion: string;
  /** All that follow the library's own, in order: add-ons, cluster, group, node. */
  readonly patches: At<ConfigPatch>[];
  /** The library's own documents for this node, which are applied first. */
  readonly libraryDocuments: () => unknown[];
}

export function checkPatches(targets: PatchTarget[], isToken: IsToken): Problem[] {
  void isToken;
  for (const { patches } of targets) for (const patch of patches) readPatch(patch.value);
  return [];
}

export const documentsOf = (patch: ConfigPatch): unknown[] => readPatch(patch).documents;

export function hostnameOf(patches: ConfigPatch[]): string | undefined {
  return patches
    .flatMap(documentsOf)
    .map((d) => (at(d, 'kind') === 'HostnameConfig' ? at(d, 'hostname') : at(d, 'machine.network.hostname')))
    .filter((name) => typeof name === 'string')
    .at(-1);
}

export function disablesFlannel(patches: ConfigPatch[]): boolean {
  return patches
    .flatMap(documentsOf)
    .some(
      (d) =>
        ['none', 'custom'].includes(String(at(d, 'cluster.network.cni.name'))) ||
        (at(d, 'kind') === 'KubeFlannelCNIConfig' && at(d, '$patch') === 'delete'),
    );
}
