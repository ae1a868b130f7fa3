// The records and reads of ../safety/effects.tf: workers' taints and boot settings.
import { ParsedPatch } from '../../patches';
import { MAIN } from '../../patches/finding';
import { isControlPlane, NodeSpec } from '../../spec/types';
import { sha256 } from '../../contract/identity';
import { TAGS } from '../../contract/tags';
import { BOOT_SETTINGS } from '../../talos/boot-settings';
import { LAST_REBOOTING_MINOR } from '../../talos/versions';
import { at, isSet } from '../../util/data';
import { AT_APPLY, interpolate } from '../syntax';
import { readWhilePlanning } from './api';
import { byName, FROZEN, Graph, TIMESTAMP } from './context';
import { patchText } from './patches';

/** A worker's taints, each with its tag. Talos keeps those of a control plane up to date itself. */
export const taintsOf = (node: NodeSpec) =>
  Object.entries(isControlPlane(node) ? {} : node.taints).map(([key, taint]) => {
    const [value = '', effect = ''] = taint.split(':');
    const tag = TAGS.taint.of(sha256(`${key}:${effect}`).slice(0, 6) + sha256(value).slice(0, 4));
    return { key, value, effect, tag };
  });

/** A rough test, so that Terraform need not parse every patch. */
const mayHoldBootSetting = ({ opaque, changes }: ParsedPatch): boolean =>
  opaque ||
  changes.some(({ kind, body, deletes }) =>
    kind === MAIN
      ? deletes.length > 0 || BOOT_SETTINGS.some(({ path }) => path[1] && isSet(at(body, `${path[0]}.${path[1]}`)))
      : BOOT_SETTINGS.some((setting) => setting.kind === kind),
  );

/** These read the patches and not the configs, which depend on the VMs, so the state lists no VM with them. */
function bootRecords(graph: Graph) {
  const { blocks, names, locals, safety, nodes } = graph;
  const all = new Set(nodes.flatMap(({ patches }) => patches.map(({ value }) => value)));
  const texts = [...all].filter((patch) => patch.content !== undefined && mayHoldBootSetting(patch));
  const positions = new Map(texts.map((patch, index) => [patch, index]));
  // Terraform evaluates `for_each` again for each instance, so it names a small map that has every node.
  const [each, hash] = [interpolate(locals.revisions), `${safety.boot_hashes}[each.key]`];
  blocks.add(names.bootSettings, { for_each: each, ...TIMESTAMP, triggers_replace: interpolate(hash) });
  // Terraform decodes all the records for each reference to one, and a local only once.
  const ids = interpolate(`{ for name, record in ${names.records} : name => record.id }`);
  blocks.add(names.booted, {
    for_each: each,
    input: { at: interpolate('plantimestamp()'), hash: interpolate(hash) },
    triggers_replace: [
      `${blocks.local(`local.${names.part('record_ids')}`, ids)}[each.key]`,
      `${safety.hardware}[each.key].hash`,
      `${safety.nodes}[each.key].talos <= ${LAST_REBOOTING_MINOR} ? ${hash} : ""`,
    ].map(interpolate),
    lifecycle: FROZEN,
  });
  return {
    boot_table: BOOT_SETTINGS,
    boot_patches: {
      texts: texts.map((patch) => patchText(graph, patch)),
      by_node: byName(nodes, ({ patches }) => patches.flatMap(({ value }) => positions.get(value) ?? [])),
    },
    boot_salt: interpolate(`${locals.secrets}.certs.os.key`),
    booted: interpolate(`{ for name, record in ${names.booted} : name => record.input }`),
    boot_edited_at: interpolate(`{ for name, record in ${names.bootSettings} : name => record.input }`),
  };
}

/** Returns the variables of effects.tf. */
export function effects(graph: Graph) {
  const lists = readWhilePlanning(graph, 'api_must_list_taints', '/api/v1/nodes', graph.safety.must_list_taints);
  return {
    ...bootRecords(graph),
    taints: byName(graph.workers, taintsOf),
    tainted_node_lists: interpolate(`${lists}[*].response_body`),
    applying: interpolate(AT_APPLY),
  };
}
