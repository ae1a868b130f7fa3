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

/** The Go source of each config package at a tag, by package name. */
function packagesAt(tag: string): Map<string, string> {
  const paths = ['pkg/machinery/config/types/*.go', ':!*_test.go'];
  const options = { encoding: 'utf8', maxBuffer: 2 ** 28 } as const;
  const lines = execFileSync('git', ['-C', clone, 'grep', '-z', '-e', '', tag, '--', ...paths], options);
  const packages = new Map([['x509', X509]]);
  for (const line of lines.split('\n')) {
    const [file = '', code = ''] = line.split('\0');
    const name = posix.basename(posix.dirname(file));
    if (!/^\s*\/\//.test(code)) packages.set(name, `${packages.get(name) ?? ''}\n${code}`);
  }
  return packages;
}

/** For a kind or struct: the minors that have it, and those that have each `name:type`. */
interface Seen {
  readonly minors: Set<number>;
  readonly fields: Map<string, number[]>;
}
const kinds = new Map<string, Seen>();
const structs = new Map<string, Seen>();

function record(table: Map<string, Seen>, name: string, minor: number, fields: () => string[]): void {
  const seen = cached(table, name, (): Seen => ({ minors: new Set(), fields: new Map() }));
  if (seen.minors.has(minor)) return;
  seen.minors.add(minor);
  for (const field of fields()) cached(seen.fields, field, () => []).push(minor);
}

function readRelease(tag: string): void {
  const minor = minorOf(tag);
  const packages = packagesAt(tag);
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

  function fieldsOf(pkg: string, struct: string): string[] {
    const lines = (bodyOf(pkg, struct) ?? '').matchAll(/^\t(?:\w+ +)?(\S+) +`.*?yaml:"([^",]*)(,inline)?/gm);
    return [...lines].flatMap(([, go = '', key, inline]) => {
      if (inline) return go === 'meta.Meta' ? [] : fieldsOf(...qualify(pkg, go));
      return key === '-' ? [] : [`${key}:${typeOf(pkg, go)}`];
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

/** The fields as a template literal, each marked with its minors where they differ from those of what holds it. */
function literal({ minors, fields }: Seen, indent: string): string {
  const entries = [...fields].map(([field, has]) => {
    const since = has[0] === Math.min(...minors) ? '' : `(since-1.${has[0]})`;
    return field + since + (has.at(-1) === Math.max(...minors) ? '' : `(until-1.${has.at(-1)})`);
  });
  const lines = entries.join(' ').match(/\S.{0,109}(?= |$)/g) ?? [];
  return `\`${lines.map((line) => `\n${indent}${line}`).join('')}\``;
}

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
${rows(kinds, (name, seen) => compact(`${name}: [${Math.min(...seen.minors)}, ${literal(seen, '    ')}]`))}};

// prettier-ignore
export const STRUCTS: Record<string, string> = {
${rows(structs, (name, seen) => compact(`'${name}': ${literal(seen, '    ')}`))}};
`,
);
