import { ConfigPatch } from '../model/config-patch';
import { NodeRole } from '../model/enums';
import { at, cached, isMapping, nameOf } from '../util/data';
import { At, IsToken, Problem } from '../util/problem';
import { patchChecks } from '../util/yaml';
import { changesOfKind } from './authors';
import { deleteOf } from './changes';
import { MAIN } from './finding';
import { isEmptyDocument, readPatch } from './read';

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

/** Each distinct problem of the targets' patches, once. */
export function checkPatches(targets: PatchTarget[], isToken: IsToken): Problem[] {
  const patched = targets.filter(({ patches }) => patches.length > 0);
  return patched.length > 0 ? patchChecks().checkTargets(patched, isToken) : [];
}

const documents = new WeakMap<ConfigPatch, unknown[]>();

/** The documents of a patch as plain data; none if it is empty or broken. */
export const documentsOf = (patch: ConfigPatch): unknown[] =>
  cached(documents, patch, () =>
    readPatch(patch).documents.filter((each) => isMapping(each) && !isEmptyDocument(each)),
  );

/** What a text field ends up as, after patches that set or delete it. */
function lastValue(patches: ConfigPatch[], kind: string, path: string): string | undefined {
  let value: string | undefined;
  for (const change of patches.flatMap((patch) => changesOfKind(patch, kind))) {
    value = nameOf(at(change.body, path)) || (deleteOf(change, path) ? undefined : value);
  }
  return value;
}

/** The static hostname that these patches set. The last wins. */
export const hostnameOf = (patches: ConfigPatch[]): string | undefined =>
  lastValue(patches, 'HostnameConfig', 'hostname') ?? lastValue(patches, MAIN, 'machine.network.hostname');

/** Whether these patches leave the cluster without Talos's own CNI. */
export function disablesFlannel(patches: ConfigPatch[]): boolean {
  const name = lastValue(patches, MAIN, 'cluster.network.cni.name');
  const last = patches.flatMap((patch) => changesOfKind(patch, 'KubeFlannelCNIConfig')).at(-1);
  return name === 'none' || name === 'custom' || (last !== undefined && deleteOf(last, '') !== undefined);
}
