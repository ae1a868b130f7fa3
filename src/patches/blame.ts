import { NodeRole } from '../model/enums';
import { at, isSet } from '../util/data';
import { At } from '../util/problem';
import { Finding } from './finding';
import { Config } from './merge';
import { ParsedPatch } from './parsed-patch';

/** A finding, and the patch that is to blame for it. */
export interface Blamed {
  readonly patch: At<ParsedPatch>;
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
  readonly patches: At<ParsedPatch>[];
}

/** The patch that set something. `blame` attaches a finding to it, at the place where it did. */
export interface Setter {
  readonly patch: At<ParsedPatch>;
  readonly order: number;
  blame(finding: Finding): Blamed;
}

/** The last of the user's patches to set a field, or with `path` empty, a document. */
export function lastSetter(
  { patches }: Merged,
  kind: string,
  path: string,
  { name, counts = isSet }: { name?: string; counts?: (value: unknown) => boolean } = {},
): Setter | undefined {
  for (let order = patches.length - 1; order >= 0; order--) {
    const patch = patches[order] as At<ParsedPatch>;
    const change = patch.value
      .changesTo(kind)
      .find((each) => (name === undefined || each.name === name) && counts(at(each.body, path)));
    if (!change) continue;
    const where = [change.index, ...(path || 'kind').split('.')];
    return { patch, order, blame: (finding) => ({ patch, finding: { ...finding, at: where } }) };
  }
  return undefined;
}
