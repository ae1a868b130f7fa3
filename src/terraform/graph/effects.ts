// The records and reads of ../safety/effects.tf: hardware edited in Proxmox, workers' taints, and boot settings.
import { ParsedPatch } from '../../patches';
import { MAIN } from '../../patches/finding';
import { isControlPlane, NodeSpec } from '../../spec/types';
import { sha256 } from '../../contract/identity';
import { TAGS } from '../../contract/tags';
import { LAST_REBOOTING_MINOR } from '../../talos/versions';
import { at, isSet } from '../../util/data';
import { AT_APPLY, interpolate } from '../syntax';
import { readWhilePlanning } from './api';
import { byName, FROZEN, Graph, TIMESTAMP } from './context';
import { patchText } from './patches';

const words = (text: string) => text.split(/\s+/);

const leavesOf = (block: string, count: number, keys: string): string[] =>
  Array.from({ length: count }, (_, index) => words(keys).map((key) => `${block}[${index}].${key}`)).flat();

/**
 * What people edit in Proxmox. These are single values, since bpg/proxmox may plan a whole block with an empty value
 * in the place of a null one. One entry past the end of a list shows an added device. test/contract holds both.
 */
export const hardwareLeaves = (node: Pick<NodeSpec, 'disks' | 'extraNics' | 'pciDevices' | 'usbDevices'>): string[] => [
  ...words('acpi bios boot_order machine scsi_hardware tablet_device agent[0].enabled operating_system[0].type'),
  ...words('vga[0].type serial_device[0].device audio_device[0].device initialization[0].ip_config[0].ipv4[0].address'),
  ...leavesOf('cpu', 1, 'cores sockets type numa limit flags[0] flags[1]'),
  ...leavesOf('memory', 1, 'dedicated floating'),
  ...leavesOf('disk', node.disks.length, 'datastore_id size backup cache discard iothread ssd'),
  ...leavesOf('network_device', node.extraNics.length + 2, 'bridge'),
  ...leavesOf('network_device', node.extraNics.length + 1, 'firewall mac_address model mtu vlan_id'),
  ...leavesOf('hostpci', node.pciDevices.length + 1, 'device'),
  ...leavesOf('usb', node.usbDevices.length + 1, 'usb3'),
];

/**
 * `replace_triggered_by` is the only thing that can compare a plan with the refreshed state. One record stands for all
 * VMs, since the state lists with each record every VM that comes before it.
 */
function hardwareRecords({ blocks, names, nodes }: Graph) {
  const record = (address: string, leaves: (node: NodeSpec) => string[], after?: string[]) => {
    const triggers = nodes.flatMap((node) => leaves(node).map((leaf) => `${names.node(node.name).vm}.${leaf}`));
    blocks.add(address, { ...TIMESTAMP, depends_on: after, lifecycle: { ...FROZEN, replace_triggered_by: triggers } });
    return interpolate(`${address}.input`);
  };
  // Each restart that the program asks for moves the cloud-init drive. This record goes first and comes back last.
  const asked = () => ['id', 'initialization[0].interface'];
  return {
    hardware_changed_at: record(names.hardwareChanged, hardwareLeaves),
    hardware_edited_at: record(names.hardwareEdited, asked, [names.hardwareChanged]),
  };
}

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
      ? deletes.length > 0 || words('env features files kernel').some((key) => isSet(at(body, `machine.${key}`)))
      : /^(Environment|KernelModule|SecurityProfile)Config$/.test(kind),
  );

/** These read the patches and not the configs, which depend on the VMs, so the state lists no VM with them. */
function bootRecords(graph: Graph) {
  const { blocks, names, locals, safety, nodes } = graph;
  const all = new Set(nodes.flatMap(({ patches }) => patches.map(({ value }) => value)));
  const texts = [...all].filter((patch) => patch.content !== undefined && mayHoldBootSetting(patch));
  const positions = new Map(texts.map((patch, index) => [patch, index]));
  // Terraform evaluates `for_each` again for each instance, so it names a small map that has every node.
  const [each, hash] = [interpolate(locals.revisions), `${safety.boot_hashes}[each.key]`];
  blocks.add(names.bootSettings, { for_each: each, triggers_replace: interpolate(hash) });
  blocks.add(names.booted, {
    for_each: each,
    input: { at: interpolate('plantimestamp()'), hash: interpolate(hash) },
    triggers_replace: [
      `${names.records}[each.key].id`,
      `${safety.hardware}[each.key].hash`,
      `${safety.nodes}[each.key].talos <= ${LAST_REBOOTING_MINOR} ? ${hash} : ""`,
    ].map(interpolate),
    lifecycle: FROZEN,
  });
  return {
    boot_patches: {
      texts: texts.map((patch) => patchText(graph, patch)),
      by_node: byName(nodes, ({ patches }) => patches.flatMap(({ value }) => positions.get(value) ?? [])),
    },
    boot_salt: interpolate(`${locals.secrets}.certs.os.key`),
    booted: interpolate(`{ for name, record in ${names.booted} : name => record.input }`),
    boot_sent_at: interpolate(`${names.bootSent}.input`),
  };
}

/** Replaced when a node's boot settings are edited, and not when a node comes or goes. */
export function bootSentRecord({ blocks, names }: Graph, rolledOut: string[]): void {
  const lifecycle = { ...FROZEN, replace_triggered_by: [names.bootSettings] };
  blocks.add(names.bootSent, { ...TIMESTAMP, lifecycle, depends_on: rolledOut });
}

/** Returns the variables of effects.tf. */
export function effects(graph: Graph) {
  const lists = readWhilePlanning(graph, 'api_must_list_taints', '/api/v1/nodes', graph.safety.must_list_taints);
  return {
    ...hardwareRecords(graph),
    ...bootRecords(graph),
    taints: byName(graph.workers, taintsOf),
    tainted_node_lists: interpolate(`${lists}[*].response_body`),
    applying: interpolate(AT_APPLY),
  };
}
