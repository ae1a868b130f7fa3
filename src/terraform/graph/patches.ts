import { ParsedPatch } from '../../patches';
import { cached } from '../../util/data';
import { renderPatch } from '../escape';
import { interpolate } from '../syntax';
import { Graph } from './context';

/** A shorter patch stays in each config, where a reader of the JSON looks for it. */
const SHARED_FROM_BYTES = 1024;

/** A patch as a Terraform string. A long one is written once, as a local, however many blocks read it. */
export function patchText({ blocks, names, sharedPatches }: Graph, patch: ParsedPatch): string | undefined {
  const text = renderPatch(patch);
  const bytes = typeof patch.content === 'string' ? patch.content.length : patch.data.size;
  if (text === undefined || bytes < SHARED_FROM_BYTES) return text;
  const address = `local.${names.part(`patch_${sharedPatches.size}`)}`;
  return cached(sharedPatches, text, () => interpolate(blocks.local(address, text)));
}
