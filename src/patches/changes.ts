import { field, isMapping, Mapping, nameOf, Path } from '../util/data';
import { isResolvable, isUnknown } from '../util/tokens';
import { MAIN } from './finding';

/** One `$patch: delete`. */
export interface Delete {
  /** From the document to the map that held the directive. Empty for the whole document. */
  readonly path: Path;
  /** For an item of a list: its first key and value, by which Talos finds it. */
  readonly selector?: readonly [string, unknown];
}

/** What one document does to a machine config: first its deletes, then a merge of its body. */
export interface Change {
  /** The position of the document in its patch. */
  readonly index: number;
  readonly kind: string;
  readonly name: string;
  readonly deletes: Delete[];
  /** None if the document only deletes. */
  readonly body?: Mapping;
}

const GONE = Symbol('deleted');

/** Takes the directives out, and with them each map or list that held nothing else. */
function withoutDeletes(value: unknown, path: (string | number)[], deletes: Delete[]): unknown {
  if (typeof value !== 'object' || value === null || isResolvable(value)) return value;
  if (field(value, '$patch') === 'delete') {
    const selector =
      typeof path.at(-1) === 'number' ? Object.entries(value).find(([key]) => key !== '$patch') : undefined;
    deletes.push({ path: [...path], selector });
    return GONE;
  }
  const before = deletes.length;
  const visit = (step: string | number, item: unknown): unknown => {
    path.push(step);
    const result = withoutDeletes(item, path, deletes);
    path.pop();
    return result;
  };
  if (Array.isArray(value)) {
    const items = value.map((item, i) => visit(i, item)).filter((item) => item !== GONE);
    return deletes.length === before ? value : items.length > 0 ? items : GONE;
  }
  const entries = Object.entries(value).map(([key, item]) => [key, visit(key, item)] as const);
  if (deletes.length === before) return value;
  const kept = entries.filter(([, item]) => item !== GONE);
  return kept.length > 0 ? Object.fromEntries(kept) : GONE;
}

/** Talos drops a document with no other keys than these. `{}` is one. */
export const isBlank = (document: Mapping): boolean =>
  Object.entries(document).every(
    ([key, value]) => ['version', 'kind', 'name'].includes(key) && (typeof value !== 'object' || value === null),
  );

export function changeOf(document: Mapping, index: number): Change {
  const deletes: Delete[] = [];
  const rest = withoutDeletes(document, [], deletes);
  const kind = nameOf(field(document, 'kind')) || MAIN;
  const name = kind === MAIN ? '' : nameOf(field(document, 'name'));
  return { index, kind, name, deletes, body: isMapping(rest) && !isBlank(rest) ? rest : undefined };
}

/** Whether it is only known at deploy what a document is. */
export const isOpaque = (document: unknown): boolean =>
  isUnknown(document) || (isMapping(document) && (isUnknown(document.kind) || Object.keys(document).some(isUnknown)));

export const changesOf = (documents: readonly unknown[]): Change[] =>
  documents.flatMap((document, i) => (isMapping(document) && !isOpaque(document) ? [changeOf(document, i)] : []));

/** The delete that takes the field at a dotted path, alone or with what holds it. */
export function deleteOf({ deletes }: Change, path: string): Delete | undefined {
  const steps = path.split('.');
  return deletes.find((each) => each.path.every((step, i) => step === steps[i]));
}
