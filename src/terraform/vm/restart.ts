import { Token } from 'cdktf';
import { sha256 } from '../../plan/identity';
import { isPlainObject } from '../../plan/patches/data';
import { NodePlan } from '../../plan/types';
import { logicalId, NodeNames } from '../names';
import { Attributes, x } from '../syntax';
import { hardwareTag } from '../tags';

/** What the provider changes on a running VM. Any other setting, an override too, is taken to restart it. */
const LIVE = new Set([
  ...['//', 'provider', 'depends_on', 'lifecycle', 'provisioner', 'connection'],
  ...['name', 'vm_id', 'node_name', 'migrate', 'description', 'pool_id', 'tags', 'on_boot', 'startup', 'protection'],
  ...['started', 'reboot_after_update', 'stop_on_destroy', 'purge_on_destroy', 'delete_unreferenced_disks_on_destroy'],
  ...['cdrom', 'clone', 'disk', 'network_device'],
]);

const UNKNOWN_AT_SYNTH = /[$#&]\{|e\+\d{3}|<unresolved/;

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
  // A sensitive size would make the tag sensitive, and with it the counts of the gates.
  const expression = `nonsensitive(sensitive(substr(sha256(jsonencode(${local})), 0, 7)))`;
  return { hex: x(expression), decimal: x(`parseint(${expression}, 16)`) };
}

/** The address is fixed at creation, and as a token it could leave the tag unknown, which fails a new VM. */
function withoutToken(value: unknown, address: string): unknown {
  if (typeof value === 'string') return value.replaceAll(address, '');
  if (Array.isArray(value)) return value.map((item) => withoutToken(item, address));
  if (!isPlainObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withoutToken(item, address)]));
}

/**
 * Makes the finished `body` restart for all that needs it, and returns the tag that tells the next plan whether it will.
 *
 * The provider changes disks and NICs on the running VM, but Talos takes a larger disk only at boot, and a wrong VLAN
 * must stop at the first node. Any edit of `agent` restarts a VM, and nanoseconds of timeout mean nothing else.
 */
export function markRestarts(
  body: Attributes,
  node: NodePlan,
  address: string,
  names: NodeNames,
  locals: Attributes,
): string {
  const disks = [body.disk].flat().map((disk) => ({ ...(disk as Attributes), import_from: null, backup: null }));
  const revision = node.rebootRevision ? sha256(node.rebootRevision) : undefined;
  const { decimal } = digest({ disks, nics: body.network_device, revision }, names.devices, locals);
  const agent = body.agent as Attributes;
  body.agent = { ...agent, timeout: `${String(agent.timeout)}${decimal}ns` };

  const restarting = Object.fromEntries(
    Object.entries(body).filter(([key]) => !LIVE.has(key) && !key.startsWith('timeout_')),
  );
  if (Token.isUnresolved(address)) restarting.initialization = withoutToken(restarting.initialization, address);
  const tag = hardwareTag(node, digest(restarting, names.hardware, locals).hex);
  body.tags = [...(body.tags as string[]), tag];
  return tag;
}
