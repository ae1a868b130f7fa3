import { isMapping, Mapping, Path } from './data';
import { tooLarge } from './file';
import { Refusal } from './finding';
import { MAX_ALIAS_BYTES, MAX_BYTES, MAX_LEVELS } from './limits';
import { tooDeep } from './parse';
import { isResolvable, unmaskTokens } from './tokens';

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

const tooManyAliases = (): Refusal =>
  new Refusal({
    code: 'patch-alias-limit',
    reason: `has aliases that add over ${MAX_ALIAS_BYTES / 2 ** 20} MiB when written out`,
    fix: 'repeat less',
  });

function notData(value: unknown, at: Path): Refusal {
  const what = typeof value === 'object' ? `an object of class ${value?.constructor?.name}` : `a ${typeof value}`;
  const fix = 'pass plain objects, arrays, strings, numbers, booleans and tokens';
  return new Refusal({ code: 'patch-not-data', reason: `holds ${what}`, fix, at });
}

/** One walk that enforces the limits, and stops as soon as one is passed. */
abstract class Walk {
  public readonly merged = new Set<unknown>();
  public readonly aliased = new Set<unknown>();
  public notNfc?: Path;
  public replaced = false;
  protected readonly path: (string | number)[] = [];

  public result(documents: unknown[]): Normalized {
    const { merged, aliased } = this;
    const normalized = documents.map((document, i) => this.child(i, document));
    return { documents: normalized, merged, aliased, notNfc: this.notNfc, replaced: this.replaced };
  }

  protected child(step: string | number, value: unknown): unknown {
    this.path.push(step);
    if (typeof value === 'object' && value !== null && this.path.length > MAX_LEVELS) throw tooDeep();
    if (typeof step === 'string') this.inspect(step);
    if (typeof value === 'string') this.inspect(value);
    const result = this.visit(value);
    this.path.pop();
    return result;
  }

  /** A little under the bytes that a value takes as YAML, without what it holds. */
  protected sizeOf(value: unknown): number {
    const step = this.path.at(-1);
    const own = typeof value === 'string' ? Math.max(Buffer.byteLength(value), 1) : 1;
    return (typeof step === 'string' ? step.length : 0) + own + 1;
  }

  private inspect(text: string): void {
    if (!/[\u0300-\uffff]/.test(text)) return;
    if (!this.notNfc && text.normalize() !== text) this.notNfc = [...this.path];
    this.replaced ||= text.includes('\ufffd');
  }

  protected abstract visit(value: unknown): unknown;
}

/** Copies, so that a later change to the user's object cannot get past the checks. */
class ObjectWalk extends Walk {
  private size = 0;

  protected visit(value: unknown): unknown {
    if ((this.size += this.sizeOf(value)) > MAX_BYTES) throw tooLarge();
    if (typeof value === 'function' || typeof value === 'symbol') throw notData(value, [...this.path]);
    if (typeof value !== 'object' || value === null || isResolvable(value)) return value;
    if (Array.isArray(value)) {
      if (value.length > MAX_BYTES) throw tooLarge();
      return value.map((item, i) => this.child(i, item)).filter((item) => item !== undefined);
    }
    const alien =
      Symbol.iterator in value ||
      Symbol.for('constructs.Construct') in value ||
      ('then' in value && typeof value.then === 'function');
    if (alien) throw notData(value, [...this.path]);
    if ('toJSON' in value && typeof value.toJSON === 'function') {
      const json: unknown = value.toJSON();
      if (json !== value) return this.visit(json);
    }
    const entries = Object.entries(value).filter(([, item]) => item !== undefined);
    return Object.fromEntries(entries.map(([key, item]) => [key, this.child(key, item)]));
  }
}

/** Copies only what changes, since a large patch would otherwise be in memory twice. */
class TextWalk extends Walk {
  private readonly seen?: Set<unknown>;
  private left: number;
  private inAlias = false;

  public constructor(text: string) {
    super();
    this.seen = text.includes('&') && text.includes('*') ? new Set() : undefined;
    this.left = this.seen ? Buffer.byteLength(text) + MAX_ALIAS_BYTES : Infinity;
  }

  protected visit(value: unknown): unknown {
    if ((this.left -= this.sizeOf(value)) < 0) throw tooManyAliases();
    if (typeof value === 'string') return unmaskTokens(value);
    if (typeof value !== 'object' || value === null) return value;
    if (this.inAlias || !this.seen?.has(value)) {
      this.seen?.add(value);
      return this.collection(value);
    }
    this.inAlias = true;
    const result = this.collection(value);
    this.inAlias = false;
    const copy = Array.isArray(result) ? [...result] : { ...result };
    this.aliased.add(copy);
    return copy;
  }

  private collection(value: object): unknown[] | Mapping {
    if (Array.isArray(value)) {
      const items = value.map((item, i) => this.child(i, item));
      return items.every((item, i) => item === value[i]) ? value : items;
    }
    const mapping = value as Mapping;
    const entries = Object.keys(mapping).map((key) => [unmaskTokens(key), this.child(key, mapping[key])] as const);
    const sources = entries.flatMap(([key, item]) => (key === '<<' ? item : []));
    if (sources.length > 0 && sources.every(isMapping)) {
      // Own keys win, then the earlier source.
      const all = [...sources.reverse().flatMap(Object.entries), ...entries.filter(([key]) => key !== '<<')];
      const result = Object.fromEntries(all) as Mapping;
      this.merged.add(result);
      return result;
    }
    return entries.every(([key, item]) => item === mapping[key]) ? mapping : Object.fromEntries(entries);
  }
}

export const normalizeObjects = (documents: unknown[]): Normalized => new ObjectWalk().result(documents);

export const normalizeParsed = (documents: unknown[], text: string): Normalized => new TextWalk(text).result(documents);
