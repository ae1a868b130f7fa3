import {
  allKinds,
  documentType,
  fieldOf,
  fieldsOf,
  FieldType,
  isList,
  isMap,
  isStruct,
  itemType,
  kindSince,
  pathsTo,
} from '../../talos/fields';
import { adviceFor } from '../../talos/moved';
import { predecessorOf } from '../../talos/successors';
import { NEWEST_TALOS_MINOR } from '../../talos/versions';
import { isFalse, isMapping, isSet, isTrue, Mapping, Path } from '../../util/data';
import { nearest } from '../../util/nearest';
import { isToken, isUnknown } from '../../util/tokens';
import { Change } from '../changes';
import { Finding, keyText, MAIN, MAX_FINDINGS, pathText } from '../finding';
import { ParsedPatch } from '../parsed-patch';

export interface FieldContext {
  readonly patch: ParsedPatch;
  /** The Talos minor of the node, which decides what it decodes. */
  readonly minor: number;
  readonly allowed: ReadonlySet<string>;
}

const describe = (value: unknown): string =>
  Array.isArray(value)
    ? 'a list'
    : isMapping(value)
      ? 'a map'
      : typeof value === 'string'
        ? 'text'
        : `a ${typeof value}`;

/** What Talos wants instead, and how to write it; nothing if the value fits. */
function mismatch(value: unknown, type: FieldType): [string, string] | undefined {
  if (isList(type))
    return Array.isArray(value) ? undefined : ['a list', 'start each item with `- `, or put them in `[ ]`'];
  if (isMap(type) || isStruct(type))
    return isMapping(value) ? undefined : ['a map', 'write `key: value` pairs below it'];
  if (type === 'boolean')
    return isTrue(value) || isFalse(value) ? undefined : ['a boolean', 'write true or false, without quotes'];
  if (type === 'number') {
    return typeof value === 'number' || typeof value === 'bigint'
      ? undefined
      : ['a number', 'write it without quotes or unit'];
  }
  // Go reads `{}` as the zero of an address or a size.
  const scalar = typeof value !== 'object' || (isMapping(value) && Object.keys(value).length === 0);
  return scalar
    ? undefined
    : ['a single value', 'write one value, in quotes if it holds `: ` or starts with `[` or `{`'];
}

/** Checks one document's names and types against the table. */
class FieldCheck {
  private readonly path: (string | number)[] = [];

  public constructor(
    private readonly change: Change,
    private readonly context: FieldContext,
    private readonly findings: Finding[],
  ) {}

  public run(document: Mapping): void {
    if (this.knownKind()) this.check(document, documentType(this.change.kind), false);
  }

  private report(finding: Finding, path: Path = this.path): void {
    this.findings.push({ ...finding, at: [this.change.index, ...path] });
  }

  private get here(): string {
    return pathText(this.change.kind, this.path);
  }

  private knownKind(): boolean {
    const { kind, body } = this.change;
    const { minor, allowed } = this.context;
    const since = kindSince(kind);
    if (allowed.has(kind)) return false;
    if (since !== undefined && since <= minor) return true;
    if (since !== undefined) {
      const instead = predecessorOf(kind);
      const fix = `${instead ? `write ${instead} instead, or ` : ''}upgrade to Talos 1.${since} first`;
      this.report({ code: 'patch-needs-newer-talos', reason: `Talos 1.${minor} has no kind ${kind}`, fix }, ['kind']);
    } else if (body && !/^v1alpha\d$/.test(String(body.apiVersion ?? 'v1alpha1'))) {
      const fix = 'put a Kubernetes object in the Manifests add-on, or in cluster.inlineManifests';
      this.report({ code: 'patch-unknown-kind', reason: `${keyText(kind)} is no Talos document`, fix }, ['kind']);
    } else {
      const meant = nearest(kind.normalize('NFKC'), allKinds()) ?? nearest(`${kind}Config`, allKinds());
      this.unknown(
        { code: 'patch-unknown-kind', reason: `${keyText(kind)} is no kind of document` },
        meant,
        keyText(kind),
        ['kind'],
      );
    }
    return false;
  }

  private unknown(
    { code, reason }: Pick<Finding, 'code' | 'reason'>,
    meant: string | undefined,
    name: string,
    path?: Path,
  ): void {
    const { minor } = this.context;
    const allow = `if it is newer than this library, pass { allowUnknown: ['${name}'] }`;
    const fix = `${meant ? `did you mean ${meant}?` : 'remove it;'} ${meant ? allow.replace('if', 'If') : allow}`;
    if (minor <= NEWEST_TALOS_MINOR) this.report({ code, reason: `${reason} in Talos 1.${minor}`, fix }, path);
    else {
      const why = `${reason} in Talos 1.${NEWEST_TALOS_MINOR}, the newest that this library knows`;
      this.report({ code: 'patch-unverified', reason: why, fix, warning: true }, path);
    }
  }

  private check(value: unknown, type: FieldType, inAlias: boolean): void {
    if (this.findings.length > MAX_FINDINGS || type === 'any' || !isSet(value) || isUnknown(value)) return;
    const aliased = inAlias || this.context.patch.data.aliased.has(value);
    // The other keys of a deleted map are not decoded.
    if (isMapping(value) && value.$patch === 'delete') return;
    const wanted = mismatch(value, type);
    if (wanted) {
      // A list of nothing but deletes is not decoded either.
      if (isToken(value) || (Array.isArray(value) && value.length > 0 && value.every(isDelete))) return;
      const reason = `${this.here} is ${describe(value)}, and Talos 1.${this.context.minor} wants ${wanted[0]}`;
      const pasted = typeof value === 'string' && /(^|[:-])\u00a0/.test(value);
      this.report({
        code: 'patch-wrong-type',
        reason,
        fix: pasted ? 'replace its no-break spaces with plain ones' : wanted[1],
      });
    } else if (Array.isArray(value)) {
      value.forEach((item, i) => this.within(i, () => this.check(item, itemType(type), aliased)));
    } else if (isMapping(value)) {
      if (isStruct(type) && !aliased && this.context.patch.data.merged.has(value)) {
        const reason = `${this.here} has a \`<<\` key, which Talos takes only in maps with free keys`;
        this.report({ code: 'patch-merge-key', reason, fix: 'write the fields out, or alias the whole map' });
        return;
      }
      for (const key of Object.keys(value)) this.within(key, () => this.checkEntry(key, value[key], type, aliased));
    }
  }

  private checkEntry(key: string, value: unknown, type: FieldType, aliased: boolean): void {
    if (this.findings.length > MAX_FINDINGS || isUnknown(key) || this.isAllowed()) return;
    const found = isMap(type) ? itemType(type) : fieldOf(type, key, this.context.minor)?.type;
    if (key === '$$patch' && value === 'delete' && (found || !aliased)) {
      // In a map with free keys, Talos takes it for one.
      const reason = `${this.here} is escaped for another tool, and deletes nothing`;
      if (found) this.report({ code: 'patch-ignored', reason, fix: 'write `$patch`', warning: true });
      else this.report({ code: 'patch-directive', reason, fix: 'write `$patch`' });
    } else if (found) this.check(value, found, aliased);
    else if (!aliased) this.unknownField(key, type);
  }

  private unknownField(key: string, type: FieldType): void {
    const { minor } = this.context;
    if (/^\$+patch$/.test(key)) {
      const fix = 'write `$patch: delete`; to replace a value, delete it in one patch and set it in the next';
      this.report({ code: 'patch-directive', reason: `${this.here} is no directive that Talos has`, fix });
      return;
    }
    const newer = fieldsOf(type).find(({ name, since }) => name === key && since > minor);
    if (newer) {
      const fix = `remove it, or upgrade to Talos 1.${newer.since} first`;
      this.report({ code: 'patch-needs-newer-talos', reason: `Talos 1.${minor} has no field ${this.here}`, fix });
      return;
    }
    const fix = adviceFor([predecessorOf(this.change.kind), ...this.path].join('.'));
    if (fix && minor <= NEWEST_TALOS_MINOR) {
      this.report({ code: 'patch-unknown-field', reason: `${this.here} is no field in Talos 1.${minor}`, fix });
      return;
    }
    this.unknown(
      { code: 'patch-unknown-field', reason: `${this.here} is no field` },
      this.meant(key, type),
      this.allowName(),
    );
  }

  /** A misspelt name, or the right name at the wrong indentation. */
  private meant(key: string, type: FieldType): string | undefined {
    const { kind } = this.change;
    const names = fieldsOf(type).filter(({ since }) => since <= this.context.minor);
    const close = nearest(
      key,
      names.map(({ name }) => name),
    );
    if (close) return close;
    const here = this.path.filter((step) => typeof step === 'string');
    const shared = (path: string[]) => path.findIndex((step, i) => step !== here[i]);
    const elsewhere = pathsTo(documentType(kind), key, this.context.minor).sort(
      (a, b) => shared(b) - shared(a) || a.length - b.length,
    );
    const places = elsewhere.slice(0, 2).map((path) => pathText(kind, path));
    return places.join(' or ') || undefined;
  }

  private allowName(): string {
    return pathText(
      this.change.kind,
      this.path.filter((step) => typeof step === 'string'),
    );
  }

  private isAllowed(): boolean {
    return this.context.allowed.size > 0 && this.context.allowed.has(this.allowName());
  }

  private within(step: string | number, check: () => void): void {
    this.path.push(step);
    check();
    this.path.pop();
  }
}

const isDelete = (item: unknown): boolean => isMapping(item) && item.$patch === 'delete';

/** Names and types that a node of this Talos minor would not decode. */
export function checkFields(context: FieldContext): Finding[] {
  const findings: Finding[] = [];
  for (const change of context.patch.changes) {
    const document = context.patch.data.documents[change.index] as Mapping;
    const headless = change.kind === MAIN && !hasMainKey(document) && isSet(document.apiVersion);
    if (findings.length <= MAX_FINDINGS && !headless && (change.body || change.deletes.length > 0)) {
      new FieldCheck(change, context, findings).run(document);
    }
  }
  return findings;
}

export const hasMainKey = (document: Mapping): boolean =>
  ['machine', 'cluster', 'debug', 'persist'].some((key) => key in document);
