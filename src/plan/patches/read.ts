import { readFileSync } from 'node:fs';
import { parseAllDocuments } from 'yaml';
import { ConfigPatch } from '../../model/config-patch';

export interface ReadPatch {
  readonly content?: string | unknown[];
  readonly documents: unknown[];
}

const cache = new WeakMap<ConfigPatch, ReadPatch>();

function read({ _source: source }: ConfigPatch): ReadPatch {
  if (source.kind === 'object') {
    const documents = [source.value].flat().filter((value) => value && Object.keys(value).length > 0);
    return { content: documents.length ? documents : undefined, documents };
  }
  const text = source.kind === 'text' ? source.text : readFileSync(source.path, 'utf8');
  const documents = parseAllDocuments(text)
    .map((document): unknown => document.toJS())
    .filter(Boolean);
  return { content: documents.length ? text : undefined, documents };
}

export function readPatch(patch: ConfigPatch): ReadPatch {
  const result = cache.get(patch) ?? read(patch);
  cache.set(patch, result);
  return result;
}
