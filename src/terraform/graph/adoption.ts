// What the `adopt` prop changes. ../safety/adoption.tf has the refusals, and cli/recovery/adopt.ts prepares the state.
import { ResolvedNode } from '../../spec/resolve';
import { ADOPTED } from '../../contract/adoption';
import { asText } from '../escape';
import { assertionOf, Attributes, interpolate, onlyIf } from '../syntax';
import { byName, FROZEN, Graph } from './context';
import { healthOf, inParts } from './health';
import { oldNodeVariables } from './old-nodes';

const isUnclaimed = ({ safety }: Graph, key: string): string => `can(${safety.unclaimed}[${key}])`;

/** The time in a node's new record. That of this plan would say that the node is rebuilt. */
export const recordedAt = (graph: Graph): string =>
  graph.cluster.options.adopt?.stateTag
    ? `${isUnclaimed(graph, 'each.key')} ? "${ADOPTED}" : plantimestamp()`
    : 'plantimestamp()';

/** First configs go to all nodes at once, so a node that is taken over gets one only with its next VM. */
export const firstConfigCount = ({ cluster, names }: Graph, { name }: ResolvedNode): string | undefined =>
  cluster.options.adopt?.stateTag && onlyIf(`${names.node(name).creationRecord}.input.at != "${ADOPTED}"`);

/** bpg/proxmox does not import a TPM on local-lvm, and would make a new one. test/contract holds that. */
function keepTpm({ blocks, names }: Graph, { name, tpm }: ResolvedNode): void {
  if (tpm) blocks.extend(names.node(name).vm, { lifecycle: { ignore_changes: ['tpm_state'] } });
}

/** A destroy with a state that has been replaced would delete the VMs of the new one. */
function stopReplacedState({ blocks, names, safety }: Graph): void {
  const message = 'Another state has taken these VMs over. Discard this one; see docs/recovery.md';
  const condition = `length(${safety.taken_away}) == 0`;
  blocks.local(`local.${names.part('must_own_its_vms')}`, assertionOf({ code: 'vm-id-taken', condition, message }));
}

/** Returns the variables of adoption.tf. */
function takeover(graph: Graph): Record<'adopt' | 'adopt_checked' | 'adopt_edited', unknown> {
  const { blocks, names, locals, safety, cluster, nodes, workers } = graph;
  const { adopt } = cluster.options;
  stopReplacedState(graph);
  if (!adopt?.stateTag) return { adopt: { state_tag: '', kubernetes: '' }, adopt_checked: '', adopt_edited: [] };
  for (const node of nodes) keepTpm(graph, node);
  blocks.add(`data.talos_cluster_health.${names.part('healthy_before_takeover')}`, {
    ...healthOf(graph, locals.members),
    ...inParts(workers, safety.adopt_needs_proof, `values(${locals.workers})`, graph.oldNodes),
    timeouts: { read: '1m' },
  });

  const record = `${blocks.add(names.adoption, { input: { state_tag: '' }, lifecycle: FROZEN })}.input`;
  const wanted = (node: ResolvedNode): Attributes => ({
    config: interpolate(`nonsensitive(sensitive(sha256(${names.node(node.name).config}.machine_configuration)))`),
    image: asText(node.image.installerImage),
  });
  const now = blocks.local(`local.${names.part('adopt_wanted')}`, byName(nodes, wanted));
  const checked = (key: string) => `try(${record}.nodes[name].${key}, "")`;
  const differs = (key: string) => `(${checked(key)} == "" ? false : ${checked(key)} != node.${key})`;
  const isEdited = `${isUnclaimed(graph, 'name')} ? ${differs('config')} || ${differs('image')} : false`;
  return {
    adopt: { state_tag: adopt.stateTag, kubernetes: adopt.kubernetesVersion },
    adopt_checked: interpolate(`${record}.state_tag`),
    adopt_edited: interpolate(`[for name, node in ${now} : name if ${isEdited}]`),
  };
}

export const adoption = (graph: Graph) => ({ ...takeover(graph), ...oldNodeVariables(graph) });
