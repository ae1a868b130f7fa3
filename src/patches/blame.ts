import { NodeRole } from '../model/enums';
import { at, isSet, Mapping } from '../util/data';
import { At } from '../util/problem';
import { isUnknown } from '../util/tokens';
import { deleteOf } from './changes';
import { Finding } from './finding';
import { Applied, Config } from './merge';
import { ParsedPatch } from './parsed-patch';

/** A finding, and the patch that is to blame for it. */
export interface Blamed {
  readonly patch: At<ParsedPatch>;
  readonly finding: Finding;
}

export type Erasure = Applied['erased'][number] & { readonly patch: At<ParsedPatch> };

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
  /** What a patch erased by leaving it out. A later one may have set it again. */
  readonly erasures: Erasure[];
}

export const documentsOf = ({ config }: Merged, kind: string): Mapping[] => [...(config.get(kind)?.values() ?? [])];

/** The value at a dotted path, or the token that stands for it or for a map around it. */
export const reach = (value: unknown, path: string): unknown =>
  path.split('.').reduce((inner, key) => (isUnknown(inner) ? inner : at(inner, key)), value);

/** The patch that set something. `blame` attaches a finding to it, at the place where it did. */
export interface Setter {
  readonly patch: At<ParsedPatch>;
  readonly order: number;
  blame(finding: Finding): Blamed;
}

interface SetterFilter {
  /** The name of the document. */
  readonly name?: string;
  /** Whether a value counts as set. */
  readonly counts?: (value: unknown) => boolean;
}

/** The last of the user's patches to set a field, or with `path` empty, a document. */
export function lastSetter(
  { patches }: Merged,
  kind: string,
  path: string,
  { name, counts = isSet }: SetterFilter = {},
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

/** Nothing, if no patch of the user's set it. */
export function blame(merged: Merged, kind: string, path: string, finding: Finding, filter?: SetterFilter): Blamed[] {
  const setter = lastSetter(merged, kind, path, filter);
  return setter ? [setter.blame(finding)] : [];
}

/** Blames the last patch that deletes a field, alone or with what holds it. */
export const blameDelete = ({ patches }: Merged, kind: string, path: string, finding: Finding): Blamed[] =>
  patches
    .flatMap((patch) =>
      patch.value.changesTo(kind).flatMap((change) => {
        const directive = deleteOf(change, path);
        return directive ? { patch, finding: { ...finding, at: [change.index, ...directive.path, '$patch'] } } : [];
      }),
    )
    .slice(-1);
