import { isDeepStrictEqual } from 'node:util';
import { at, isObject, JsonObject, listOf, objectOf, textOf } from '../json';

export type Path = (string | number)[];

export const HIDDEN = '(hidden)';
export const UNKNOWN = '(known at apply)';

/** Whether a tree of marks, such as `after_sensitive`, marks this path, or anything above or below it. */
export function isMarked(marks: unknown, ...path: Path): boolean {
  if (marks === true) return true;
  const [key, ...rest] = path;
  if (key !== undefined) return isMarked(at(marks, key), ...rest);
  return (isObject(marks) ? Object.values(marks) : listOf(marks)).some((inner) => isMarked(inner));
}

/** Providers give an unset value as null, or as an empty string, list or map. */
const isUnset = (value: unknown): boolean =>
  value === undefined ||
  value === null ||
  value === '' ||
  (typeof value === 'object' && Object.keys(value).length === 0);

/** One entry of a plan's `resource_changes`. */
export class Change {
  public readonly address: string;
  public readonly type: string;
  public readonly name: string;
  public readonly action: 'none' | 'create' | 'update' | 'replace' | 'delete' | 'forget';
  public readonly before: JsonObject;
  public readonly after: JsonObject;
  private readonly change: JsonObject;

  public constructor(entry: JsonObject) {
    this.address = textOf(entry.address) ?? '';
    this.type = textOf(entry.type) ?? '';
    this.name = entry.module_address === undefined ? (textOf(entry.name) ?? '') : this.address;
    this.change = objectOf(entry.change);
    this.before = objectOf(this.change.before);
    this.after = objectOf(this.change.after);
    const actions = listOf(this.change.actions);
    const single = (['create', 'update', 'delete', 'forget'] as const).find((action) => actions.includes(action));
    this.action = actions.includes('create') && actions.includes('delete') ? 'replace' : (single ?? 'none');
  }

  public get destroys(): boolean {
    return this.action === 'delete' || this.action === 'replace';
  }

  public isUnknown(...path: Path): boolean {
    return isMarked(this.change.after_unknown, ...path);
  }

  /** Whether a known part of the value differs. */
  public differs(...path: Path): boolean {
    const [before, after] = [at(this.before, ...path), at(this.after, ...path)];
    if (!this.isUnknown(...path)) return !(isUnset(before) && isUnset(after)) && !isDeepStrictEqual(before, after);
    if (typeof after !== 'object' || after === null) return false;
    return Object.keys({ ...(before as object), ...after }).some((key) => this.differs(...path, key));
  }

  public mayDiffer(...path: Path): boolean {
    return this.isUnknown(...path) || this.differs(...path);
  }

  /** The attributes that differ or may. */
  public get touched(): string[] {
    const names = Object.keys({ ...this.before, ...this.after, ...objectOf(this.change.after_unknown) });
    return names.filter((name) => this.mayDiffer(name));
  }

  /** A value, as it may be printed. A value that is sensitive on one side is hidden on both. */
  public show(side: 'before' | 'after', path: Path, format: (value: unknown) => string = String): string {
    if (side === 'after' && this.isUnknown(...path)) return UNKNOWN;
    if (isMarked(this.change.before_sensitive, ...path) || isMarked(this.change.after_sensitive, ...path))
      return HIDDEN;
    const value = at(this[side], ...path);
    return isUnset(value) ? 'none' : format(value);
  }

  public fromTo(path: Path, format?: (value: unknown) => string): { from: string; to: string } {
    return { from: this.show('before', path, format), to: this.show('after', path, format) };
  }
}
