// A plain merge, for contracts that talosctl is too old for. It checks nothing, and its result says so.
import { stringify } from 'yaml';
import { Failure, isRecord, Values } from '../plugin/values';
import { documents, UNCHECKED } from '../world/machine-config';

const REPLACED_LISTS = ['podSubnets', 'serviceSubnets'];

const deletes = (patch: unknown) => isRecord(patch) && patch.$patch === 'delete';

function merge(base: unknown, patch: unknown): unknown {
  if (Array.isArray(base) && Array.isArray(patch)) return [...base, ...patch];
  if (!isRecord(patch)) return patch;
  const merged: Values = isRecord(base) ? { ...base } : {};
  for (const [key, value] of Object.entries(patch)) {
    if (deletes(value)) delete merged[key];
    else merged[key] = REPLACED_LISTS.includes(key) ? value : merge(merged[key], value);
  }
  return merged;
}

export function mergeUnchecked(contract: string, config: string, patches: string[]): string {
  const merged = new Map<string, unknown>();
  for (const document of [config, ...patches].flatMap(documents)) {
    if (!isRecord(document)) throw new Failure('JSON6902 patches are not supported for multi-document configurations');
    const key = JSON.stringify([document.kind, document.name]);
    if (deletes(document)) merged.delete(key);
    else merged.set(key, merge(merged.get(key), document));
  }
  return `${UNCHECKED} ${contract}\n${[...merged.values()].map((document) => stringify(document)).join('---\n')}`;
}
