import { ConfigPatch } from '../model/config-patch';
import { NodeRole } from '../model/enums';
import { at, cached, isSet } from '../util/data';
import { At } from '../util/problem';
import { Change } from './changes';
import { Finding } from './finding';
import { Config } from './merge';
import { readPatch } from './read';

/** A finding, and the patch that is to blame for it. */
export interface Blamed {
  readonly patch: At<ConfigPatch>;
  readonly finding: Finding;
}

/** A node's config after all its patches. */
export interface Merged {
  readonly role: NodeRole;
  readonly contract: number;
  /** What Talos generates. */
  readonly generated: Config;
  /** That, with the library's documents. */
  readonly own: Config;
  readonly config: Config;
  readonly patches: At<ConfigPatch>[];
}

const byKind = new WeakMap<ConfigPatch, Map<string, Change[]>>();

export function changesOfKind(patch: ConfigPatch, kind: string): Change[] {
  const index = cached(byKind, patch, () => {
    const groups = new Map<string, Change[]>();
    for (const change of readPatch(patch).changes) cached(groups, change.kind, () => []).push(change);
    return groups;
  });
  return index.get(kind) ?? [];
}

/** A user's patch that sets something. */
export interface Author {
  readonly patch: At<ConfigPatch>;
  readonly order: number;
  blame(finding: Finding): Blamed;
}

/** The last of the user's patches to set a field, or with `path` empty, a document. */
export function authorOf(
  { patches }: Merged,
  kind: string,
  path: string,
  { name, counts = isSet }: { name?: string; counts?: (value: unknown) => boolean } = {},
): Author | undefined {
  for (let order = patches.length - 1; order >= 0; order--) {
    const patch = patches[order] as At<ConfigPatch>;
    const change = changesOfKind(patch.value, kind).find(
      (each) => (name === undefined || each.name === name) && counts(at(each.body, path)),
    );
    if (!change) continue;
    const where = [change.index, ...(path || 'kind').split('.')];
    return { patch, order, blame: (finding) => ({ patch, finding: { ...finding, at: where } }) };
  }
  return undefined;
}
