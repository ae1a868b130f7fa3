import { readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { at, isMapping, isPlainObject, Mapping, sum } from '../../util/data';
import { Checked } from '../../util/problem';
import { MAX_BYTES } from '../../util/read-file';
import { isUnknown } from '../../util/tokens';
import {
  asYamlJson,
  failed,
  filePath,
  holds,
  MAX_DOCUMENTS,
  readDocuments,
  readYamlFile,
  together,
  unreadable,
} from './documents';
import { isUnwritable, unwritableProblems } from './values';

/** One Kubernetes object. */
export interface Manifest {
  readonly kind: string;
  readonly name: string;
  /** Data, or YAML text, which is left for Helm to parse so that it means what it means to kubectl. */
  readonly content: unknown;
  readonly data: Mapping;
  /** Where the user gave it. */
  readonly path: string;
  /** API group, kind, namespace and name, by which duplicates are found. Left out if they hold a token. */
  readonly identity?: string;
  readonly hasLiteralSecret: boolean;
}

type Read = Checked<Manifest[]>;

const invalid = (path: string, reason: string, fix: string): Read => failed('invalid-manifest', path, reason, fix);
const kustomization = (path: string) => invalid(path, 'is a kustomization', 'run kustomize build, and pass its output');
const tooLarge = (path: string, limit = '8 MiB') =>
  invalid(path, `is over the limit of ${limit}`, 'split it into several Manifests');

/** Helm's values hold numbers as floats. So a larger whole number travels as text, which the chart turns back. */
export const INTEGER_MARK = '\0integer:';

const isLarge = (leaf: unknown): boolean => typeof leaf === 'bigint' && !Number.isSafeInteger(Number(leaf));

function marked(data: unknown): unknown {
  if (Array.isArray(data)) return data.map(marked);
  if (isPlainObject(data)) return Object.fromEntries(Object.entries(data).map(([key, item]) => [key, marked(item)]));
  if (typeof data !== 'bigint') return data;
  return isLarge(data) ? `${INTEGER_MARK}${data}` : Number(data);
}

/** The form in which an object reaches the cluster unchanged. */
function contentOf(path: string, data: Mapping, text?: string): Checked<unknown> {
  const hasLarge = holds(data, isLarge);
  if (text !== undefined && !hasLarge) return { value: text, problems: [] };
  if (holds(data, isUnwritable) && !holds(data, isUnknown)) {
    return { value: asYamlJson(JSON.stringify(marked(data))), problems: [] };
  }
  return { value: hasLarge ? marked(data) : data, problems: unwritableProblems(path, data) };
}

/** Kustomize needs no `apiVersion`. Flux's own kind of that name has one, and its settings under `spec`. */
const isKustomization = ({ apiVersion, kind, spec }: Mapping): boolean =>
  apiVersion
    ? String(apiVersion).startsWith('kustomize.config.')
    : /^(Kustomization|Component)$/.test(String(kind)) && !spec;

/** An object, or the items of a list. `text` is what it was parsed from. */
export function readObject(path: string, data: unknown, text?: string): Read {
  if (!isMapping(data)) return invalid(path, 'is not a Kubernetes object', 'write a map with apiVersion and kind');
  if (isKustomization(data)) return kustomization(path);
  if (/List$/.test(String(data.kind)) && (Array.isArray(data.items) || data.items === null)) {
    if ((data.items ?? []).length > MAX_DOCUMENTS) return tooLarge(path, `${MAX_DOCUMENTS} items`);
    // The API server leaves the type out of the items of a typed list.
    const type = { apiVersion: data.apiVersion, kind: String(data.kind).replace(/List$/, '') };
    const typed = (item: unknown) => (isMapping(item) && !item.kind && !item.apiVersion ? { ...item, ...type } : item);
    return together((data.items ?? []).map((item, i) => readObject(`${path}, items[${i}]`, typed(item))));
  }
  const fields = ['apiVersion', 'kind', 'metadata.name'];
  const missing = fields.filter((field) => typeof at(data, field) !== 'string' || at(data, field) === '');
  if (missing.length > 0) return invalid(path, `has no ${missing.join(', ')}`, `give it ${fields.join(', ')} as text`);

  const [apiVersion = '', kind = '', name = ''] = fields.map((field) => String(at(data, field)));
  const identity = [apiVersion.replace(/[^/]*$/, ''), kind, at(data, 'metadata.namespace') ?? '', name];
  const secrets = kind === 'Secret' ? [data.data, data.stringData].filter(Boolean) : [];
  const { value: content, problems } = contentOf(path, data, text);
  const manifest = {
    kind,
    name,
    content,
    data,
    path,
    identity: holds(identity, isUnknown) ? undefined : identity.join(' '),
    hasLiteralSecret: secrets.some((map) => Object.keys(map as object).length > 0) && !holds(secrets, isUnknown),
  };
  return { value: [manifest], problems };
}

export function readManifests(path: string, text: string): Read {
  if (Buffer.byteLength(text) > MAX_BYTES) return tooLarge(path);
  const { value, problems } = readDocuments(path, text, 'invalid-manifest');
  return together([{ value: [], problems }, ...value.map((each) => readObject(each.path, each.data, each.text))]);
}

/** A file, or the YAML and JSON files right in a folder. */
export function readPath(path: string, file: string): Read {
  let files: string[];
  try {
    const inside = (): string[] => readdirSync(file).filter((name) => /\.(ya?ml|json)$/.test(name));
    files = statSync(file).isDirectory() ? inside().map((name) => join(file, name)) : [file];
    if (sum(files.map((name) => statSync(name).size)) > MAX_BYTES) return tooLarge(filePath(path, file));
  } catch (error) {
    return { value: [], problems: [unreadable(path, file, error)] };
  }
  const read = together(
    files.sort().map((name) =>
      readYamlFile(path, name, (where, text) =>
        // Kustomize needs no kind in this file. Flux's own Kustomization may have the same file name.
        /^kustomization\.ya?ml$/.test(basename(name)) && !/^kind:/m.test(text)
          ? kustomization(where)
          : readManifests(where, text),
      ),
    ),
  );
  const isEmpty = read.value.length + read.problems.length === 0;
  return isEmpty ? invalid(filePath(path, file), 'holds no object', 'name a YAML file, or a folder of them') : read;
}
