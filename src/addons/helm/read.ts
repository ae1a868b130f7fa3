import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Token } from 'cdktf';
import { asYaml } from '../../terraform/escape';
import { Code } from '../../util/codes';
import { at, isMapping } from '../../util/data';
import { Checked, Problem } from '../../util/problem';
import { readText } from '../../util/read-file';
import { TOKEN_MARKER } from '../../util/tokens';
import { yaml } from '../../util/yaml';

const unreadable = (path: string, file: string, error: unknown): Problem => ({
  code: 'unreadable-file',
  path,
  value: file,
  reason: `cannot be read (${(error as NodeJS.ErrnoException).code})`,
  fix: `give a path that is absolute, or relative to ${process.cwd()}`,
});

const refused = (path: string, file: string, reason: string, fix: string): Checked<string> => ({
  value: '',
  problems: [{ code: 'invalid-value', path, value: file, reason, fix }],
});

function fromYamlFile(path: string, file: string, use: (data: unknown, text: string) => Checked<string>) {
  let text: string;
  try {
    text = readText(file);
  } catch (error) {
    return { value: '', problems: [unreadable(path, file, error)] };
  }
  try {
    // Scalars stay text, so that the version 1.10 is not 1.1.
    return use(yaml().parse(text, { schema: 'failsafe', logLevel: 'error', uniqueKeys: false }), text);
  } catch (error) {
    const line = error instanceof yaml().YAMLError && error.linePos ? ` at line ${error.linePos[0].line}` : '';
    return refused(path, file, `is not one valid YAML document${line}`, 'correct it');
  }
}

/** The version of the chart in a folder. Without it, the provider asks the cluster at plan. */
export function chartFolderVersion(path: string, folder: string): Checked<string> {
  const file = join(folder, 'Chart.yaml');
  return fromYamlFile(path, file, (data) => {
    const version = at(data, 'version');
    return typeof version === 'string' && version
      ? { value: version, problems: [] }
      : refused(path, file, 'has no version', 'give it one');
  });
}

/** The text of a values file. */
export const valuesFileText = (path: string, file: string): Checked<string> =>
  fromYamlFile(path, file, (data, text) =>
    isMapping(data) || !data ? { value: text, problems: [] } : refused(path, file, 'is not a map', 'write key: value'),
  );

/** One Kubernetes object. */
export interface Manifest {
  readonly kind: string;
  readonly name: string;
  /** Data, or YAML text, which is left for Helm to parse so that it means what it means to kubectl. */
  readonly content: unknown;
  /** Where the user gave it. */
  readonly path: string;
  /** API group, kind, namespace and name, by which duplicates are found. Left out if they hold a token. */
  readonly identity?: string;
  readonly hasLiteralSecret: boolean;
}

type Read = Checked<Manifest[]>;

/** Stands for a token while text is parsed. Unlike a token, it is a plain scalar anywhere. */
const PLACEHOLDER = 'TfTokenPlace';

// No problem shows the content, which may be a Secret.
const failed = (path: string, reason: string, fix: string, code: Code = 'invalid-manifest'): Read => ({
  value: [],
  problems: [{ code, path, reason, fix }],
});

export const together = (reads: Read[]): Read => ({
  value: reads.flatMap(({ value }) => value),
  problems: reads.flatMap(({ problems }) => problems),
});

function holdsToken(data: unknown): boolean {
  const text = asYaml(data);
  return Token.isUnresolved(text) || text.includes(PLACEHOLDER);
}

export function readObject(path: string, data: unknown, content: unknown = data): Read {
  if (!isMapping(data)) return failed(path, 'is not a Kubernetes object', 'write a map with apiVersion and kind');
  if (data.kind === 'Kustomization' && String(data.apiVersion).startsWith('kustomize.config.')) {
    return failed(path, 'is a kustomization', 'run kustomize build, and pass its output');
  }
  if (data.kind === 'List') return failed(path, 'is a List', 'pass each of its items as a document of its own');
  const fields = ['apiVersion', 'kind', 'metadata.name'];
  const missing = fields.filter((field) => typeof at(data, field) !== 'string' || at(data, field) === '');
  if (missing.length > 0) return failed(path, `has no ${missing.join(', ')}`, `give it ${fields.join(', ')} as text`);

  const [apiVersion = '', kind = '', name = ''] = fields.map((field) => String(at(data, field)));
  const identity = [apiVersion.replace(/[^/]*$/, ''), kind, at(data, 'metadata.namespace') ?? '', name];
  const secrets = kind === 'Secret' ? [data.data, data.stringData].filter(Boolean) : [];
  const manifest = {
    kind,
    name,
    content,
    path,
    identity: holdsToken(identity) ? undefined : identity.join(' '),
    hasLiteralSecret: secrets.some((map) => Object.keys(map as object).length > 0) && !holdsToken(secrets),
  };
  return { value: [manifest], problems: [] };
}

export function readManifests(path: string, text: string): Read {
  // Each placeholder is as long as its token, so that an offset in `plain` is also one in `text`.
  const plain = text.replace(new RegExp(TOKEN_MARKER, 'g'), (token) => PLACEHOLDER.padEnd(token.length, 'x'));
  const { LineCounter, parseAllDocuments } = yaml();
  const lineCounter = new LineCounter();
  const options = { lineCounter, prettyErrors: false, uniqueKeys: false, merge: true, logLevel: 'error' } as const;
  const documents = parseAllDocuments(plain, options);
  const pathAt = (offset: number): string => `${path}, line ${lineCounter.linePos(offset).line}`;
  const invalid = (offset: number, code: string): Read =>
    failed(pathAt(offset), `is not valid YAML (${code.toLowerCase().replaceAll('_', ' ')})`, 'correct it');
  return together(
    documents.flatMap((document, index) => {
      const [error] = document.errors;
      if (error) return invalid(error.pos[0], error.code);
      const start = document.contents?.range[0] ?? document.range[0];
      let data: unknown;
      try {
        data = document.toJS();
        asYaml(data);
      } catch {
        return invalid(start, 'BAD_ALIAS');
      }
      const own = text.slice(documents[index - 1]?.range[2] ?? 0, document.range[2]);
      return data === null ? [] : readObject(pathAt(start), data, own);
    }),
  );
}

/** A file, or the YAML and JSON files right in a folder. */
export function readPath(path: string, file: string): Read {
  let texts: [string, string][];
  try {
    const inside = (): string[] => readdirSync(file).filter((name) => /\.(ya?ml|json)$/.test(name));
    const files = statSync(file).isDirectory() ? inside().map((name) => join(file, name)) : [file];
    texts = files.sort().map((name) => [name, readText(name)]);
  } catch (error) {
    return { value: [], problems: [unreadable(path, file, error)] };
  }
  const read = together(texts.map(([name, text]) => readManifests(`${path} (${name})`, text)));
  const isEmpty = read.value.length + read.problems.length === 0;
  return isEmpty ? failed(`${path} (${file})`, 'holds no object', 'name a YAML file, or a folder of them') : read;
}
