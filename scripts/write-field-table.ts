// Writes src/talos/field-table.ts from the Go types in a clone of Talos. Talos's JSON Schema would be easier to read,
// but it leaves out deprecated fields that Talos still accepts.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { minorOf } from '../src/talos/versions';
import { cached } from '../src/util/data';

const [clone = '', ...tags] = process.argv.slice(2);
if (tags.length === 0)
  throw new Error('Usage: npm run talos:fields -- TALOS_CLONE TAG..., one tag a minor, oldest first');

/** Types whose own YAML decoder takes more than text. */
const CUSTOM: Record<string, string> = { ArgValue: 'any', Base64Bytes: 'any', Unstructured: '{any}' };
/** Types with a decoder of their own that still have the shape they declare. */
const AS_DECLARED = ['ClusterInlineManifests'];
/** Structs of siderolabs/crypto. Every other type from outside Talos's config packages is text, such as an address. */
const X509 = `
type PEMEncodedCertificate struct {\n\tCrt string \`yaml:"crt"\`\n}
type PEMEncodedKey struct {\n\tKey string \`yaml:"key"\`\n}
type PEMEncodedCertificateAndKey struct {\n\tCrt string \`yaml:"crt"\`\n\tKey string \`yaml:"key"\`\n}`;

/** The merge rules of Go types that have a `Merge` method, or whose parts Talos merges one by one. */
const OWN_MERGE: Record<string, string> = {
  bool: 'reset',
  ByteSize: 'reset',
  Expression: 'reset',
  Size: 'size',
  URL: 'url',
  Endpoint: 'url',
  Args: 'shallow',
  Duration: 'zero=0s',
  AdmissionPluginConfigList: 'merge-by=name',
  ConfigFileList: 'merge-by=mountPath',
  NetworkDeviceList: 'merge-by=interface,deviceSelector',
  VlanList: 'merge-by=vlanId',
  ImageVerificationRules: 'replace-by=image',
  Addr: '',
  AddrPort: '',
  Prefix: '',
};

/** Each line of Go that matches, as its file and its text. */
function grep(tag: string, pattern: string, folders: string[]): string[][] {
  const paths = [...folders.map((folder) => `pkg/machinery/${folder}/*.go`), ':!*_test.go'];
  const options = { encoding: 'utf8', maxBuffer: 2 ** 28 } as const;
  const lines = execFileSync('git', ['-C', clone, 'grep', '-z', '-E', '-e', pattern, tag, '--', ...paths], options);
  return lines.split('\n').map((line) => line.split('\0'));
}

/** The word that stands for 0 in each enumeration, by the name of its type. */
function zeroWordsAt(tag: string): Map<string, string> {
  const lines = grep(tag, '= (iota|0) +//', ['nethelpers', 'resources/block', 'resources/storage']);
  return new Map(
    lines.map(([, code = '']) => {
      const [, type = '', word = ''] = /(\w+) += \w+ +\/\/ (\S+)/.exec(code) ?? [];
      return [type, word];
    }),
  );
}

/** The Go source of each config package at a tag, by package name. */
function packagesAt(tag: string): Map<string, string> {
  const packages = new Map([['x509', X509]]);
  for (const [file = '', code = ''] of grep(tag, '', ['config/types'])) {
    const name = posix.basename(posix.dirname(file));
    if (!/^\s*\/\//.test(code)) packages.set(name, `${packages.get(name) ?? ''}\n${code}`);
  }
  return packages;
}

/** For a kind or struct: the minors that have it, and those that have each `name:type`. */
interface Seen {
  readonly minors: Set<number>;
  readonly fields: Map<string, number[]>;
  /** The `name:rule` of each field with a merge rule, in the newest of those minors. */
  rules: string[];
}

interface GoField {
  readonly key: string;
  readonly type: string;
  readonly rule: string;
}

const kinds = new Map<string, Seen>();
const structs = new Map<string, Seen>();

function record(table: Map<string, Seen>, name: string, minor: number, read: () => GoField[]): void {
  const seen = cached(table, name, (): Seen => ({ minors: new Set(), fields: new Map(), rules: [] }));
  if (seen.minors.has(minor)) return;
  seen.minors.add(minor);
  const fields = read();
  for (const { key, type } of fields) cached(seen.fields, `${key}:${type}`, () => []).push(minor);
  seen.rules = fields.flatMap(({ key, rule }) => (rule ? `${key}:${rule}` : []));
}

function readRelease(tag: string): void {
  const minor = minorOf(tag);
  const packages = packagesAt(tag);
  const zeroWords = zeroWordsAt(tag);
  const find = (pkg: string, pattern: string) => new RegExp(pattern, 'm').exec(packages.get(pkg) ?? '')?.[1];
  const bodyOf = (pkg: string, name: string) => find(pkg, `^type ${name} struct ?\\{(\\}|[^]*?^\\})`);
  const qualify = (from: string, go: string) => (go.includes('.') ? go.split('.') : [from, go]) as [string, string];

  function typeOf(from: string, go: string): string {
    if (go.startsWith('*')) return typeOf(from, go.slice(1)).replace(/^\w+\.\w+$/, '$&?');
    if (go === '[]byte') return 'any';
    if (go.startsWith('[]')) return `[${typeOf(from, go.slice(2)).replace(/\?$/, '')}]`;
    if (go.startsWith('map[')) return `{${typeOf(from, go.slice(go.indexOf(']') + 1)).replace(/\?$/, '')}}`;
    if (go === 'bool') return 'boolean';
    if (go === 'any' || go === 'interface{}') return 'any';
    if (/^(u?int\d*|float\d+|os\.FileMode|fs\.FileMode)$/.test(go)) return 'number';
    const [pkg, name] = qualify(from, go);
    if (CUSTOM[name]) return CUSTOM[name];
    if (find(pkg, `^func \\(\\w+ \\*(${name})\\) Unmarshal(?:YAML|Text)`) && !AS_DECLARED.includes(name)) return 'text';
    const body = bodyOf(pkg, name);
    // A struct that embeds an address inherits its decoder.
    if (body && /^\tnetip\.\w+$/m.test(body)) return 'text';
    if (body !== undefined) {
      record(structs, `${pkg}.${name}`, minor, () => fieldsOf(pkg, name));
      return `${pkg}.${name}`;
    }
    const underlying = find(pkg, `^type ${name} (?:= )?(\\S+)`);
    // An alias such as `type X = block.X` inside `block` names a package of that name outside the config types.
    return underlying && underlying !== `${pkg}.${name}` ? typeOf(pkg, underlying) : 'text';
  }

  /** What Talos's package `config/merge` does with a field of this type and these tags. */
  function ruleOf(from: string, go: string, tags: string): string {
    if (tags.includes('merge:"replace"')) return 'replace';
    if (/^\*(string|u?int\d*)$/.test(go)) return 'zero-counts';
    if (go.includes('[')) return '';
    const [pkg, name] = qualify(from, go.replace('*', ''));
    const own = OWN_MERGE[name];
    if (own === undefined && find(pkg, `^func \\(\\w+ \\*(${name})\\) Merge\\(`)) {
      throw new Error(`${tag}: ${pkg}.${name} has a Merge method; read it, and add its rule to OWN_MERGE`);
    }
    // A pointer that the later document leaves out is not merged, and one that it sets is never zero.
    if (go.startsWith('*')) return own === 'url' ? own : '';
    return own ?? (zeroWords.has(name) ? `zero=${zeroWords.get(name)}` : '');
  }

  function fieldsOf(pkg: string, struct: string): GoField[] {
    const lines = (bodyOf(pkg, struct) ?? '').matchAll(/^\t(?:\w+ +)?(\S+) +`.*?yaml:"([^",]*)(,inline)?.*/gm);
    return [...lines].flatMap(([line, go = '', key = '', inline]) => {
      if (inline) return go === 'meta.Meta' ? [] : fieldsOf(...qualify(pkg, go));
      return key === '-' ? [] : [{ key, type: typeOf(pkg, go), rule: ruleOf(pkg, go, line) }];
    });
  }

  for (const [pkg, source] of packages) {
    for (const [, id = '', struct = ''] of source.matchAll(/registry\.Register\(([\w"]+),[^]*?return &(\w+)\{/g)) {
      const kind = id.startsWith('"') ? id.slice(1, -1) : find(pkg, `\\b${id} += "(\\w+)"`);
      if (!kind) throw new Error(`${tag}: found no value for the constant ${pkg}.${id}`);
      record(kinds, kind, minor, () => fieldsOf(pkg, struct));
    }
  }
}

function literal(entries: string[]): string {
  const lines = entries.join(' ').match(/\S.{0,109}(?= |$)/g) ?? [];
  return `\`${lines.map((line) => `\n    ${line}`).join('')}\``;
}

/** The fields, each marked with its minors where they differ from those of what holds it. */
const entriesOf = ({ minors, fields }: Seen): string[] =>
  [...fields].map(([field, has]) => {
    const since = has[0] === Math.min(...minors) ? '' : `(since-1.${has[0]})`;
    return field + since + (has.at(-1) === Math.max(...minors) ? '' : `(until-1.${has.at(-1)})`);
  });

tags.forEach(readRelease);
const rows = (table: Map<string, Seen>, row: (name: string, seen: Seen) => string): string =>
  [...table]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([name, seen]) => `  ${row(name, seen)},\n`)
    .join('');
/** A row stays on one line if it fits. */
const compact = (row: string): string => {
  const line = row.replace(/`\n +/, '`');
  return line.includes('\n') || line.length > 117 ? row : line;
};

const withRules = new Map([...kinds, ...structs].filter(([, { rules }]) => rules.length > 0));

writeFileSync(
  join(__dirname, '../src/talos/field-table.ts'),
  `// Generated by \`npm run talos:fields\` from Talos ${tags.join(', ')}. Do not edit.
//
// The fields that Talos decodes, deprecated ones too. An entry is \`name:type\`, and ends in \`(since-1.13)\` or
// \`(until-1.12)\` if only some Talos minors have it. A type is one of:
//
//   text, boolean, number, any    \`text\` takes any scalar
//   [type]                        a list
//   {type}                        a map with free keys
//   package.Name                  one of STRUCTS, which is there even when unset
//   package.Name?                 the same, but absent when unset

/** Each kind of document, with the first of those Talos minors that has it. \`v1alpha1\` is the main document. */
// prettier-ignore
export const KINDS: Record<string, readonly [since: number, fields: string]> = {
${rows(kinds, (name, seen) => compact(`${name}: [${Math.min(...seen.minors)}, ${literal(entriesOf(seen))}]`))}};

// prettier-ignore
export const STRUCTS: Record<string, string> = {
${rows(structs, (name, seen) => compact(`'${name}': ${literal(entriesOf(seen))}`))}};

// How the newest of those minors merges the fields of a kind or struct, which is how the provider does for any node.
// Without a rule, lists append, maps and structs merge by key, and a later scalar wins unless it is 0 or "".
//
//   replace           the later value takes the place of the earlier one
//   reset             the same, even if the later document leaves the field out
//   zero-counts       a later 0 or "" wins too
//   zero=word         this word stands for 0, and so never wins
//   shallow           a map whose values replace each other
//   merge-by=keys     a list whose items merge if they agree in the first of these keys that the later one has
//   replace-by=keys   the same, but the later item takes the place of the earlier one
//   size              a percentage never wins over a number of bytes
//   url               each part of the URL is merged by itself
// prettier-ignore
export const MERGE_RULES: Record<string, string> = {
${rows(withRules, (name, { rules }) => compact(`'${name}': ${literal(rules)}`))}};
`,
);
