import { isMapping, Mapping, Path } from '../util/data';
import { isResolvable, unmaskTokens } from '../util/tokens';
import { Refusal } from './finding';
import {
  MAX_ALIAS_BYTES,
  MAX_BYTES,
  MAX_COLLECTIONS,
  MAX_LEVELS,
  tooDeep,
  tooLarge,
  tooManyAliases,
  tooManyCollections,
} from './limits';

export interface Normalized {
  /** Plain data and tokens, with merge keys applied. */
  readonly documents: unknown[];
  /** Maps that were written with a `<<` key. */
  readonly merged: ReadonlySet<unknown>;
  /** Maps and lists that came from an alias. Talos drops unknown keys in them without a word. */
  readonly aliased: ReadonlySet<unknown>;
  /** The first text that Unicode normalisation would change. */
  readonly notNfc?: Path;
  /** Whether some text holds U+FFFD. */
  readonly replaced: boolean;
}

function notData(value: unknown, at: Path): Refusal {
  const what = typeof value === 'object' ? `an object of class ${value?.constructor?.name}` : `a ${typeof value}`;
  const fix = 'pass plain objects, arrays, strings, numbers, booleans and tokens';
  return new Refusal({ code: 'patch-not-data', reason: `holds ${what}`, fix, at });
}

/** A map or list that has been walked. */
interface Walked {
  readonly result: unknown;
  readonly size: number;
  readonly levels: number;
}

/** One walk that enforces the limits. What occurs twice counts twice, but is walked once. */
abstract class Walk {
  protected readonly merged = new Set<unknown>();
  protected readonly aliased = new Set<unknown>();
  protected readonly path: (string | number)[] = [];
  private notNfc?: Path;
  private replaced = false;
  private size = 0;
  private deepest = 0;
  private collections = 0;

  protected constructor(
    private readonly maxSize: number,
    private readonly overflow: () => Refusal,
    private readonly walked?: Map<object, Walked>,
  ) {}

  public result(documents: unknown[]): Normalized {
    const { merged, aliased } = this;
    const normalized = documents.map((document, i) => this.child(i, document));
    return { documents: normalized, merged, aliased, notNfc: this.notNfc, replaced: this.replaced };
  }

  protected child(step: string | number, value: unknown): unknown {
    this.path.push(step);
    // A little under the bytes that the entry takes as YAML, without what it holds.
    this.grow(
      1 + (typeof step === 'string' ? this.measure(step) : 0) + (typeof value === 'string' ? this.measure(value) : 1),
    );
    const result = typeof value === 'object' && value !== null ? this.once(value) : this.scalar(value);
    this.path.pop();
    return result;
  }

  private once(value: object): unknown {
    const level = this.path.length;
    const known = this.walked?.get(value);
    const reach = level + (known?.levels ?? 0);
    if (reach > MAX_LEVELS) throw tooDeep();
    if (known) {
      this.grow(known.size);
      this.deepest = Math.max(this.deepest, reach);
      return this.again(known.result);
    }
    if (++this.collections > MAX_COLLECTIONS) throw tooManyCollections();
    const { size, deepest } = this;
    this.deepest = level;
    const result = this.collection(value);
    // An empty one costs nothing to walk again.
    if (this.size > size) this.walked?.set(value, { result, size: this.size - size, levels: this.deepest - level });
    this.deepest = Math.max(this.deepest, deepest);
    return result;
  }

  private grow(bytes: number): void {
    if ((this.size += bytes) > this.maxSize) throw this.overflow();
  }

  private measure(text: string): number {
    const bytes = Buffer.byteLength(text);
    if (bytes === text.length) return bytes;
    if (!this.notNfc && text.normalize() !== text) this.notNfc = [...this.path];
    this.replaced ||= text.includes('\ufffd');
    return bytes;
  }

  protected abstract scalar(value: unknown): unknown;
  protected abstract collection(value: object): unknown;
  protected abstract again(result: unknown): unknown;
}

const isAlien = (value: object): boolean =>
  Symbol.iterator in value ||
  Symbol.for('constructs.Construct') in value ||
  typeof (value as Mapping).then === 'function';

/** Copies, so that a later change to the user's object cannot get past the checks. */
class ObjectWalk extends Walk {
  public constructor() {
    super(MAX_BYTES, tooLarge, new Map());
  }

  protected scalar(value: unknown): unknown {
    if (typeof value === 'function' || typeof value === 'symbol') throw notData(value, [...this.path]);
    return value;
  }

  protected collection(value: object): unknown {
    if (isResolvable(value)) return value;
    if (Array.isArray(value)) {
      if (value.length > MAX_BYTES) throw tooLarge();
      return value.map((item, i) => this.child(i, item)).filter((item) => item !== undefined);
    }
    if (isAlien(value)) throw notData(value, [...this.path]);
    if ('toJSON' in value && typeof value.toJSON === 'function') return this.child('', value.toJSON());
    const entries = Object.entries(value).filter(([, item]) => item !== undefined);
    return Object.fromEntries(entries.map(([key, item]) => [key, this.child(key, item)]));
  }

  protected again(result: unknown): unknown {
    return result;
  }
}

/** Copies only what changes, since a large patch would otherwise be in memory twice. */
class TextWalk extends Walk {
  public constructor(text: string) {
    const aliases = text.includes('&') && text.includes('*');
    super(
      aliases ? Buffer.byteLength(text) + MAX_ALIAS_BYTES : Infinity,
      tooManyAliases,
      aliases ? new Map() : undefined,
    );
  }

  protected scalar(value: unknown): unknown {
    return typeof value === 'string' ? unmaskTokens(value) : value;
  }

  protected collection(value: object): unknown {
    if (Array.isArray(value)) {
      const items = value.map((item, i) => this.child(i, item));
      return items.every((item, i) => item === value[i]) ? value : items;
    }
    const mapping = value as Mapping;
    const keys = Object.keys(mapping);
    const items = keys.map((key) => this.child(key, mapping[key]));
    if (keys.every((key, i) => key !== '<<' && key === unmaskTokens(key) && items[i] === mapping[key])) return mapping;
    const entries = keys.map((key, i) => [unmaskTokens(key), items[i]] as const);
    const sources = [items[keys.indexOf('<<')] ?? []].flat();
    if (sources.length === 0 || !sources.every(isMapping)) return Object.fromEntries(entries);
    // Own keys win, then the earlier source.
    const all = [...sources.reverse().flatMap(Object.entries), ...entries.filter(([key]) => key !== '<<')];
    const result = Object.fromEntries(all) as Mapping;
    this.merged.add(result);
    return result;
  }

  protected again(result: unknown): unknown {
    const copy = Array.isArray(result) ? [...result] : { ...(result as Mapping) };
    this.aliased.add(copy);
    return copy;
  }
}

export const normalizeObjects = (documents: unknown[]): Normalized => new ObjectWalk().result(documents);

export const normalizeParsed = (documents: unknown[], text: string): Normalized => new TextWalk(text).result(documents);
