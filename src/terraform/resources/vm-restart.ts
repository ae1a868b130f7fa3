import { Token } from 'cdktf';
import { keepsHardware } from '../../spec/hold';
import { ClusterSpec, NodeSpec } from '../../spec/types';
import { buildOf } from '../../spec/node';
import { logicalId, NodeNames } from '../../contract/addresses';
import { sha256 } from '../../contract/identity';
import { isPlainObject } from '../../util/data';
import { isHashedAttribute } from '../../contract/restarts';
import { RESTART_OWED, TAGS } from '../../contract/tags';
import { References } from '../references';
import { Attributes, interpolate } from '../syntax';

const UNKNOWN_AT_SYNTH = /[$#&]\{|e\+\d{3}|<unresolved/;

const blocksOf = (value: unknown) => [value ?? []].flat() as Attributes[];

/** The hashes are in users' state, so they must not depend on key order or on fields that are unset. */
function canonical(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(canonical);
  if (!isPlainObject(value)) return value;
  const keys = Object.keys(value).filter((key) => value[key] !== undefined && value[key] !== null);
  return Object.fromEntries(keys.sort().map((key) => [key, canonical(value[key])]));
}

/** The first hex digits of a hash of `value`. If it holds a token, Terraform computes them from `local`. */
function digest(value: unknown, local: string, locals: Attributes): { hex: string; decimal: string } {
  const clean = canonical(value);
  const text = JSON.stringify(clean);
  if (!UNKNOWN_AT_SYNTH.test(text)) {
    const hex = sha256(text).slice(0, 7);
    return { hex, decimal: String(parseInt(hex, 16)) };
  }
  locals[logicalId(local)] = clean;
  // A sensitive size would make the tag sensitive, and with it the counts of the health checks.
  const expression = `nonsensitive(sensitive(substr(sha256(jsonencode(${local})), 0, 7)))`;
  return { hex: interpolate(expression), decimal: interpolate(`parseint(${expression}, 16)`) };
}

/** The address is fixed at creation, and as a token it could leave the tag unknown, which fails a new VM. */
function withoutToken(value: unknown, address: string): unknown {
  if (typeof value === 'string') return value.replaceAll(address, '');
  if (Array.isArray(value)) return value.map((item) => withoutToken(item, address));
  if (!isPlainObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withoutToken(item, address)]));
}

/**
 * A hash of all that needs a restart. That includes disks and NICs: Talos takes a larger disk only at boot, and a
 * wrong VLAN must stop at the first node. Running VMs carry the hash, so the odd shape of its input must stay.
 */
function hardwareHash(body: Attributes, node: NodeSpec, address: string, names: NodeNames, locals: Attributes): string {
  // The path of a kept disk is unknown until its holder exists, and an unknown tag fails a new VM.
  const unhashed = (index: number) => ({
    import_from: null,
    backup: null,
    ...(node.disks[index]?.keep && { path_in_datastore: null }),
  });
  const disks = blocksOf(body.disk).map((disk, index) => ({ ...disk, ...unhashed(index) }));
  const revision = node.rebootRevision ? sha256(node.rebootRevision) : undefined;
  const devices = digest({ disks, nics: body.network_device, revision }, names.devices, locals).decimal;
  const cold = Object.fromEntries(Object.entries(body).filter(([key]) => isHashedAttribute(key)));
  const agent = body.agent as Attributes;
  cold.agent = { ...agent, timeout: `${String(agent.timeout)}${devices}ns` };
  if (Token.isUnresolved(address)) cold.initialization = withoutToken(cold.initialization, address);
  return digest(cold, names.hardware, locals).hex;
}

/**
 * bpg/proxmox edits disks and NICs on the running VM, and pulls every disk that it does not know, such as a CSI
 * volume. But it shuts the VM down before the edit if the cloud-init drive is added or moves. So each restart moves
 * the drive to `slot`, which is empty for a VM that was never restarted.
 *
 * The provider asks for the new drive in the format of the old one, and LVM and ZFS refuse a qcow2 from file storage.
 * So a VM that is `edited` gets a raw one. Stating that for the others would restart them.
 */
function moveCloudInit(body: Attributes, slot: string, edited: string): void {
  const format = { file_format: interpolate(`${edited} ? "raw" : null`) };
  const [drive] = blocksOf(body.initialization);
  if (drive) {
    body.initialization = {
      ...format,
      ...drive,
      interface: interpolate(`coalesce(${slot}, "${String(drive.interface ?? 'ide2')}")`),
    };
    return;
  }
  // A drive without an address names no link, so Talos keeps its DHCP. The machine config's hostname wins.
  const content = { ...format, datastore_id: blocksOf(body.disk)[0]?.datastore_id, interface: interpolate(slot) };
  body.dynamic = {
    ...(body.dynamic as Attributes),
    initialization: { for_each: interpolate(`compact([${slot}])`), content },
  };
}

/**
 * When Proxmox refuses an edit, bpg/proxmox 0.111.1 still stores it, and afterwards reads only the disks that it has
 * stored. The next plan would miss a disk that it failed to remove. But any edit of `disk` removes the undeclared ones,
 * so while `pending` holds, one disk gets a `speed` block. Being empty it sets no limit, and is never read back.
 */
function repeatRemoval(body: Attributes, pending: string): void {
  const disks = blocksOf(body.disk);
  const unlimited = disks.find((disk) => disk.speed === undefined && disk.dynamic === undefined);
  const speed = { for_each: interpolate(`${pending} ? [1] : []`), content: {} };
  body.disk = disks.map((disk) => (disk === unlimited ? { ...disk, dynamic: { speed } } : disk));
}

/** Makes the finished `body` stop for each edit that needs it. Adds the tags by which the next plan sees one. */
export function markRestarts(
  body: Attributes,
  cluster: ClusterSpec,
  node: NodeSpec,
  references: References,
  locals: Attributes,
): void {
  const { names, safety } = references;
  const build = (buildOf(node) || sha256('')).slice(0, 4);
  const hash = keepsHardware(cluster, node)
    ? RESTART_OWED
    : hardwareHash(body, node, references.address(node), names.node(node.name), locals);
  const backup = blocksOf(body.disk).reduce((digits, disk) => digits + (disk.backup === false ? 0 : 1), '');
  // No tag has such a hash, so the plan takes the VM for edited.
  const wanted = cluster.hold?.restarted?.includes(node.name) ? `${hash}-restarted` : hash;
  // CDKTF merges the entries of all VMs into one map.
  locals[logicalId(safety.hardware)] = { [node.name]: { build, hash: wanted, backup } };

  const slot = `${safety.cloud_init_slots}["${node.name}"]`;
  const holds = (byNode: string) => `lookup(${byNode}, "${node.name}", false)`;
  moveCloudInit(body, slot, holds(safety.hardware_edited));
  repeatRemoval(body, holds(safety.drops_a_disk));
  // The slot shares a tag with the hash. A VM that loses that tag then restarts in its turn, and not unchecked.
  const moved = interpolate(`trimsuffix(".${interpolate(slot)}", ".")`);
  const mayRestart = `${safety.may_restart}["${node.name}"]`;
  body.reboot_after_update = interpolate(mayRestart);
  const restart = TAGS.restart.of(interpolate(`${mayRestart} ? "restarted" : "kept"`));
  body.tags = [
    ...(body.tags as string[]),
    restart,
    TAGS.hardware.of(`${build}${hash}${moved}`),
    TAGS.backup.of(backup),
  ];
}
