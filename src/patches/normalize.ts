import { isMapping, Mapping, Path } from '../util/data';
import { MAX_BYTES } from '../util/read-file';
import { isResolvable, unmaskTokens } from '../util/tokens';
import { Position, Refusal } from './finding';

export const MAX_LEVELS = 100;
/** Size alone does not bound memory: an empty list is two bytes of text and a hundred of memory. */
export const MAX_COLLECTIONS = 500_000;

export function tooLarge(limit = '8 MiB'): Refusal {
  const fix = 'split it, or install large manifests with the Manifests add-on';
  return new Refusal({ code: 'patch-too-large', reason: `is over the limit of ${limit}`, fix });
}

export function tooDeep(position?: Position): Refusal {
  const reason = `is over the limit of ${MAX_LEVELS} levels, or holds itself`;
  return new Refusal({ code: 'patch-too-deep', reason, fix: 'flatten it', position });
}

export function tooManyAliases(): Refusal {
  const reason = 'has aliases that add over 8 MiB when written out';
  return new Refusal({ code: 'patch-alias-limit', reason, fix: 'repeat less' });
}

function notData(value: unknown, at: Path): Refusal {
  const what = typeof value === 'object' ? `an object of class ${value?.constructor?.name}` : `a ${typeof value}`;
  const fix = 'pass plain objects, arrays, strings, numbers, booleans and tokens';
  return new Refusal({ code: 'patch-not-data', reason: `holds ${what}`, fix, at });
}

const isNotData = (value: object): boolean =>
  Symbol.iterator in value ||
  Symbol.for('constructs.Construct') in value ||
  typeof (value as Mapping).then === 'function';

/** A copy of a patch's documents as plain data and tokens, within the limits on size and depth. */
export class Normalized {
  public readonly documents: unknown[];
  /** Maps that were written with a `<<` key. */
  public readonly merged = new Set<unknown>();
  /** Maps and lists that came from an alias. Talos silently drops unknown keys in them. */
  public readonly aliased = new Set<unknown>();
  /** The first text that Unicode normalisation would change. */
  public notNfc?: Path;
  /** About the bytes that the documents take when written out. */
  public size = 0;
  /** The count of their maps and lists. */
  public readonly collections: number;

  private readonly path: (string | number)[] = [];
  /** A map or list that occurs twice counts twice towards the limits, but is copied once. */
  private readonly copies = new Map<object, { copy: unknown; size: number; levels: number }>();
  private readonly maxSize: number;
  private deepest = 0;

  /** `text` is the YAML that the documents were parsed from, if they were. */
  public constructor(
    documents: unknown[],
    private readonly text?: string,
  ) {
    this.maxSize = MAX_BYTES + Buffer.byteLength(text ?? '');
    this.documents = documents.map((document, i) => this.visit(i, document));
    this.collections = this.copies.size;
    this.copies.clear();
  }

  private visit(step: string | number, value: unknown): unknown {
    this.path.push(step);
    // This is a little under the bytes that the entry takes as YAML, without what it holds.
    this.grow(1 + (typeof step === 'string' ? this.measure(step) : 0) + this.measure(value));
    if (typeof value === 'function' || typeof value === 'symbol') throw notData(value, this.path);
    const copy = typeof value === 'object' && value !== null ? this.copyOnce(value) : value;
    this.path.pop();
    return typeof copy === 'string' ? unmaskTokens(copy) : copy;
  }

  private grow(bytes: number): void {
    if ((this.size += bytes) > this.maxSize) throw this.text === undefined ? tooLarge() : tooManyAliases();
  }

  private measure(value: unknown): number {
    if (typeof value !== 'string') return 1;
    if (value.normalize() !== value) this.notNfc ??= [...this.path];
    return Buffer.byteLength(value);
  }

  private copyOnce(value: object): unknown {
    const { size, deepest } = this;
    const level = this.path.length;
    const known = this.copies.get(value);
    this.deepest = level + (known?.levels ?? 0);
    if (this.deepest > MAX_LEVELS) throw tooDeep();
    if (this.copies.size > MAX_COLLECTIONS) throw tooLarge(`${MAX_COLLECTIONS} maps and lists`);
    const copy = known ? this.repeat(known.copy, known.size) : this.copy(value);
    if (!known) this.copies.set(value, { copy, size: this.size - size, levels: this.deepest - level });
    this.deepest = Math.max(this.deepest, deepest);
    return copy;
  }

  private repeat(copy: unknown, size: number): unknown {
    this.grow(size);
    if (this.text === undefined) return copy;
    const alias = Array.isArray(copy) ? [...copy] : { ...(copy as Mapping) };
    this.aliased.add(alias);
    return alias;
  }

  private copy(value: object): unknown {
    if (isResolvable(value)) return value;
    if (Array.isArray(value)) return value.map((item, i) => this.visit(i, item)).filter((item) => item !== undefined);
    if (isNotData(value)) throw notData(value, this.path);
    if ('toJSON' in value && typeof value.toJSON === 'function') return this.visit('', value.toJSON());
    const entries = Object.entries(value).filter(([, item]) => item !== undefined);
    const copy = Object.fromEntries(entries.map(([key, item]) => [unmaskTokens(key), this.visit(key, item)]));
    return this.text !== undefined && '<<' in copy ? this.applyMergeKey(copy) : copy;
  }

  private applyMergeKey(mapping: Mapping): Mapping {
    const { '<<': merge, ...own } = mapping;
    const sources = [merge ?? []].flat();
    if (sources.length === 0 || !sources.every(isMapping)) return mapping;
    // Own keys win, then the earlier source.
    const result = Object.fromEntries([...sources.reverse(), own].flatMap(Object.entries)) as Mapping;
    this.merged.add(result);
    return result;
  }
}
