// The edits of the stack that the command may plan. ../../contract/variants.ts says what each is for.
import { ADOPTED } from '../../contract/adoption';
import { FOUND_VARIABLE, Variant, Variants } from '../../contract/variants';
import { isControlPlane, isLeased } from '../../spec/types';
import { itemsOf } from '../../util/data';
import { Attributes, interpolate } from '../syntax';
import { Graph } from './context';
import { mayTakeNodesDown } from './health';

/** Terraform keeps the order of later restarts when it creates the VMs. The next refresh writes it into the state. */
function vmsSideBySide({ blocks, names, nodes }: Graph): Variant {
  const vms = nodes.map(({ name }) => names.node(name).vm);
  const awaited = vms.flatMap((vm) => itemsOf(blocks.extensionOf(vm).depends_on).map(String));
  const checks = awaited.filter((address) => /^(data|ephemeral)\./.test(address));
  return { order: [{ blocks: vms, drop: [...vms, ...checks], add: [] }] };
}

/**
 * The VMs exist by now, but as in the approved plan no node can be taken down. The workers' order reaches the state
 * only with the next refresh, which is soon enough: destroying a worker's machine does nothing.
 */
function joinTogether(graph: Graph): Variant {
  const { names, safety, cluster, workers } = graph;
  const blocks = { [safety.has_nodes]: false };
  if (!cluster.safetyChecks || mayTakeNodesDown(graph) !== safety.has_nodes || workers.length === 0) return { blocks };
  const machines = workers.map(({ name }) => names.node(name).machine);
  const checks = workers.map(({ name }) => names.node(name).check);
  const existing = checks.filter((check) => graph.blocks.has(check));
  const order = [
    { blocks: machines, drop: existing, add: [names.checkBeforeWorkers] },
    { blocks: [names.checkAfterRollout], drop: [], add: [...machines, ...existing] },
  ];
  return { blocks, order };
}

function withFound({ names }: Graph, blocksFrom: (found: (path: string) => string) => Attributes): Variant {
  const local = `local.${names.part('found')}`;
  return {
    blocks: {
      [`variable.${FOUND_VARIABLE}`]: { type: 'string', sensitive: true },
      [local]: interpolate(`jsondecode(nonsensitive(var.${FOUND_VARIABLE}))`),
      ...blocksFrom((path) => interpolate(`${local}.${path}`)),
    },
  };
}

const configsAsFound = (graph: Graph): Variant =>
  withFound(graph, (found) => {
    const { names, locals, safety, cluster, nodes } = graph;
    return {
      [locals.secrets]: interpolate(`jsondecode(var.${FOUND_VARIABLE}).secrets`),
      [safety.hosts]: found('hosts'),
      [safety.anchor]: found('anchor'),
      // An address that is a token is read from here.
      [safety.records]: found('creation'),
      ...(cluster.options.clusterName === undefined && { [locals.name]: found('clusterName') }),
      ...Object.fromEntries(nodes.map(({ name }) => [names.node(name).atCreation, found(`creation["${name}"]`)])),
    };
  });

/** The record of the adoption comes last, since it lets a deploy go ahead. */
const recordsAsFound = (graph: Graph): Variant =>
  withFound(graph, (found) => {
    const { names, locals, safety, nodes } = graph;
    const own = (kind: string) => `${safety.fixed_settings}.${kind}.nodes[each.key]`;
    const records: Attributes = {
      // With these two in the state, the first deploy refuses hardware that was edited in Proxmox.
      [names.hardwareChanged]: { input: ADOPTED },
      [names.hardwareEdited]: { input: ADOPTED },
      // OpenTofu 1.12 replaces a VM when its node's record is made.
      [names.records]: {
        for_each: interpolate(locals.revisions),
        input: interpolate(`merge(${own('literals')}, ${own('tokens')}, { at = "${ADOPTED}" })`),
        triggers_replace: interpolate('each.value'),
      },
    };
    for (const node of nodes) {
      const { creationRecord, lease } = names.node(node.name);
      const creation = `creation["${node.name}"]`;
      records[creationRecord] = { input: found(creation), triggers_replace: String(node.vmId.value) };
      if (isControlPlane(node) && isLeased(node)) {
        records[lease] = { input: { address: found(`${creation}.address`) }, triggers_replace: node.macAddress.value };
      }
    }
    return { ...records, [names.adoption]: { input: found('adoption'), depends_on: Object.keys(records) } };
  });

export const variants = (graph: Graph): Variants => ({
  vmsSideBySide: vmsSideBySide(graph),
  joinTogether: joinTogether(graph),
  heldByCommand: { blocks: { [graph.safety.plan_guards_storage]: false } },
  configsAsFound: configsAsFound(graph),
  recordsAsFound: recordsAsFound(graph),
});
