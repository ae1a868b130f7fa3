import { ParsedPatch } from '../../patches';
import { ClusterSpec } from '../../spec/types';
import { cached } from '../../util/data';
import { renderPatch } from '../escape';
import { interpolate } from '../syntax';
import { Graph } from './context';

/** A shorter patch stays in each config, where a reader of the JSON looks for it. */
const SHARED_FROM_BYTES = 1024;

/** A patch may state the stock images of the program's Kubernetes. A stack on the way there has its own version. */
function withHeldImages({ kubernetesGoal: goal, kubernetesVersion }: ClusterSpec, text?: string): string | undefined {
  if (!goal) return text;
  return text?.replace(new RegExp(`(/kubelet|/kube-[a-z-]+):v${goal}\\b`, 'g'), `$1:v${kubernetesVersion}`);
}

/** A patch as a Terraform string. A long one is written once, as a local, however many blocks read it. */
export function patchText({ blocks, names, cluster, sharedPatches }: Graph, patch: ParsedPatch): string | undefined {
  const text = withHeldImages(cluster, renderPatch(patch));
  const bytes = typeof patch.content === 'string' ? patch.content.length : patch.data.size;
  if (text === undefined || bytes < SHARED_FROM_BYTES) return text;
  const address = `local.${names.part(`patch_${sharedPatches.size}`)}`;
  return cached(sharedPatches, text, () => interpolate(blocks.local(address, text)));
}
