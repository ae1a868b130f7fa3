// proxmox_virtual_environment_vm.
import { Resource } from '../plugin/provider';
import { Failure, isRecord, isUnknown, same, sha256, UNKNOWN } from '../plugin/values';
import { findFile, hostProblem } from '../world/images';
import { macsOf, readdress } from '../world/network';
import { addNode, hostLacks, needsRestart, newUuid, powerOff, powerOn, removeNode, shutDown } from '../world/power';
import { isSchedulable, Node } from '../world/state';
import { hasAgent, isLocal, isoOf, VmBody } from '../world/vm-body';
import { World } from '../world/world';
import { agentReport } from './proxmox-agent';
import { createDisks, deleteOwnedVolumes, heldPath, removeDisks, requireStorage, updateDisks } from './proxmox-disks';
import {
  checkCpuType,
  checkSettings,
  importedSettings,
  isBefore,
  keepCloudInit,
  reportedSettings,
  sameItems,
  storedCloudInit,
} from './proxmox-settings';

const byId = (world: World, id: unknown) =>
  world.state.nodes.find((node) => node.kind !== 'metal' && String(node.vmId) === String(id));

export function requireHost(world: World, host: string): void {
  const problem = hostProblem(world, host);
  if (problem) throw new Failure(problem);
}

function requireIso(world: World, body: VmBody): void {
  const iso = isoOf(body);
  if (iso && !findFile(world, iso, body.node_name))
    throw new Failure(`volume '${iso}' does not exist on ${body.node_name}`);
}

/** The settings of a plan, without its unknowns, and with a MAC on each NIC. */
function settingsOf(world: World, planned: VmBody): VmBody {
  const body = Object.fromEntries(
    Object.entries(planned).map(([key, value]) => [key, isUnknown(value) ? null : value]),
  );
  const newMac = () => `BC:24:11:${sha256(String(world.nextId())).slice(0, 6).match(/../g)?.join(':').toUpperCase()}`;
  const { network_device: nics, ...rest } = body as VmBody;
  return {
    ...rest,
    network_device: nics?.map((nic) => ({ ...nic, mac_address: nic.mac_address ?? newMac() })) ?? null,
  };
}

/** A lock refuses edits, shutdowns, migrations and deletion. The provider does not wait for it. */
function requireUnlocked(world: World, node: Node): void {
  if (world.state.faults.locked?.includes(node.name)) throw new Failure(`${node.name}: VM is locked (backup)`);
}

/** Without an agent device the provider pulls the plug. */
async function stop(world: World, node: Node, body: VmBody): Promise<void> {
  if (!node.hardware) return;
  requireUnlocked(world, node);
  if (hasAgent(node.body)) await shutDown(world, node, body.timeout_shutdown_vm ?? 1800);
  else powerOff(world, node);
}

/** The SDK stores the planned values even if a later step fails. */
async function storing<T>(state: Partial<VmBody>, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof Failure ? new Failure(error.message, state) : error;
  }
}

const isHolder = (body: VmBody) => body.started === false && !body.network_device?.length;
const withPaths = ({ disk }: VmBody, path: string) => ({
  disk: disk?.map((each) => ({ ...each, path_in_datastore: path })),
});

async function create(world: World, planned: VmBody): Promise<Partial<VmBody>> {
  const body = settingsOf(world, planned);
  requireHost(world, body.node_name);
  const isClone = Boolean(body.clone?.length);
  if (!isClone) checkSettings(body);
  let vmId = body.vm_id ?? 100;
  while (!body.vm_id && byId(world, vmId)) vmId++;
  const paths = isHolder(body) ? withPaths(body, heldPath(vmId)) : {};
  const identity = { id: String(vmId), vm_id: vmId, network_device: body.network_device, ...paths };

  // Proxmox answers "already exists", and the provider takes that for the success of its own earlier attempt.
  const holder = byId(world, vmId);
  if (holder?.kind === 'container') throw new Failure(`configuration file of VM ${vmId} does not exist`);
  if (holder) {
    world.record('vm-adopted', holder);
    if (holder.host !== body.node_name) throw new Failure(`VM ${vmId} does not exist on ${body.node_name}`, identity);
    return { ...identity, ...(await agentReport(world, holder, holder.body)) };
  }

  if (world.state.faults.failCreate?.includes(body.name ?? ''))
    throw new Failure(`creating ${body.name}: no space left`);
  requireIso(world, body);
  requireStorage(world, body, body.node_name);
  const disks = createDisks(world, isHolder(body) ? { ...body, ...withPaths(body, '') } : body);
  // A clone gets its tags and all other settings in a later request.
  const born = isClone ? { name: body.name, node_name: body.node_name, tags: [] } : body;
  const kind = body.template ? 'template' : isHolder(body) ? 'holder' : 'vm';
  const node = Object.assign(addNode(world, kind, vmId, born), { disks });
  const { reservations, nextLeases } = world.state;
  for (const mac of macsOf({ ...node, body })) {
    if (nextLeases[mac]) reservations[mac] = nextLeases[mac];
    delete nextLeases[mac];
  }
  await world.wait('vmCreate');
  if (Object.values(disks).some(({ image }) => image)) await world.wait('diskImport');
  world.record('vm-created', node);
  return storing(identity, async () => {
    if (isClone && world.state.faults.failClone?.includes(node.name))
      throw new Failure(`updating ${node.name}: HTTP 403: Permission check failed (/, Sys.Modify)`);
    checkSettings(body);
    node.body = { ...body, ...paths };
    if (body.started !== false) powerOn(world, node);
    return { ...identity, ...(await agentReport(world, node, body)) };
  });
}

async function migrate(world: World, node: Node, to: string): Promise<void> {
  const { denied = [], highlyAvailable = [] } = world.state.faults;
  if (denied.includes('Sys.Audit')) throw new Failure(`failed to check HA status for VM ${node.vmId}: HTTP 403`);
  if (highlyAvailable.includes(node.name) && denied.includes('Sys.Console'))
    throw new Failure(`migrating HA resource vm:${node.vmId}: HTTP 403: Permission check failed (/, Sys.Console)`);
  requireUnlocked(world, node);
  requireHost(world, to);
  // The provider names no target storage, so the disks keep the one they have.
  requireStorage(world, node.body, to);
  if (isLocal(isoOf(node.body))) throw new Failure(`can't migrate ${node.name}: it has a local CD-ROM image`);
  if (node.hardware?.hostpci?.length) throw new Failure(`can't migrate running VM ${node.name}: it uses local devices`);
  // A foreign volume is taken to be on the storage of the VM's first disk.
  if (
    Object.values(node.disks).some(({ foreign }) => foreign) &&
    isLocal(node.body.disk?.[0]?.datastore_id ?? 'local-lvm')
  )
    throw new Failure(`can't migrate a local disk of ${node.name}: owned by other VM`);
  if (node.body.disk?.some((disk) => node.disks[disk.interface]?.held && isLocal(disk.datastore_id ?? 'local-lvm')))
    throw new Failure(`can't migrate a local disk of ${node.name}: owned by other VM`);
  await world.wait('migrate');
  const from = node.host;
  node.host = to;
  world.record('vm-migrated', node, { from, to });
}

const datastores = (body: VmBody, of: VmBody) =>
  of.disk?.map((disk) => (body.disk?.find((each) => each.interface === disk.interface) ?? disk).datastore_id);

/** True if the provider must make the cloud-init drive anew, which it does only on a stopped VM. */
function movesCloudInit(body: VmBody, prior: VmBody, held: VmBody): boolean {
  const [wanted, old] = [body.initialization?.[0], held.initialization?.[0]];
  if (!wanted || same(body.initialization, prior.initialization)) return false;
  const slot = old?.interface ?? 'ide2';
  const reformats = !same(wanted.file_format, prior.initialization?.[0]?.file_format);
  return !old || reformats || (wanted.interface ?? slot) !== slot || !same(wanted.datastore_id, old.datastore_id);
}

async function stopForEdit(world: World, node: Node, body: VmBody): Promise<void> {
  if (!node.hardware) return;
  const undrained = isSchedulable(node);
  await stop(world, node, body);
  if (node.config) world.record('reboot', node, { reason: 'hardware', undrained: undrained && !node.cordonedBy });
}

/** The one request that carries all settings. */
function sendSettings(world: World, node: Node, body: VmBody, prior: VmBody): void {
  requireUnlocked(world, node);
  checkSettings(body);
  if (isoOf(body) !== isoOf(prior)) requireIso(world, body);
  const stored = storedCloudInit(body);
  const edited = (['disk', 'network_device'] as const).filter((key) => !same(body[key], prior[key]));
  if (node.hardware && edited.length > 0) {
    const lack = hostLacks(world, { node_name: node.host, network_device: body.network_device });
    if (lack) throw new Failure(`hotplug problem - ${lack}`);
    world.record('vm-edited-live', node, { name: edited.join() });
  }
  removeDisks(world, node, body.disk ?? [], prior.disk ?? []);
  // An edit of smbios restarts nothing, and makes a new UUID unless one is set.
  if (!same(body.smbios, prior.smbios)) node.uuid = body.smbios?.[0]?.uuid ?? newUuid(world);
  // A TPM is sent only if it differs from the state's, and is then a new, empty one.
  const keepsTpm = same(body.tpm_state, prior.tpm_state);
  if (!keepsTpm && body.tpm_state?.length) node.tpmId = world.nextId();
  const sent = keepsTpm ? { ...stored, tpm_state: node.body.tpm_state } : stored;
  Object.assign(node, { body: keepCloudInit(sent, node.body), name: body.name ?? node.name });
  readdress(world, node);
}

async function update(world: World, node: Node, body: VmBody, prior: VmBody): Promise<void> {
  requireHost(world, node.host);
  if (body.node_name !== node.host) await migrate(world, node, body.node_name);
  const found = { ...node.disks };
  const mayRestart = body.reboot_after_update !== false;
  if (movesCloudInit(body, prior, node.body)) {
    if (node.hardware && !mayRestart)
      throw new Failure('cannot move the Cloud-Init drive: reboot_after_update is false');
    await stopForEdit(world, node, body);
    requireUnlocked(world, node);
    const [drive] = node.body.initialization ?? [];
    if (drive && node.body.protection)
      throw new Failure(`can't remove drive '${drive.interface}' - protection mode enabled`);
    node.body = { ...node.body, initialization: [] };
  }
  sendSettings(world, node, body, prior);
  await world.wait('call');

  const movesDisk = !same(datastores(body, prior), datastores(prior, prior));
  // Before 0.120, also an edit of `agent` that never reaches Proxmox restarts the VM.
  const editsAgent = isBefore(world, '0.120.0') && !same(body.agent, prior.agent);
  const restarts = node.hardware && (movesDisk || editsAgent || needsRestart(body, prior));
  const grows = body.disk?.some((disk) => (disk.size ?? 0) > (node.disks[disk.interface]?.sizeGiB ?? Infinity));
  if (restarts && !mayRestart && (movesDisk || grows))
    throw new Failure('cannot change disks: reboot_after_update is false');
  if (movesDisk && world.state.faults.snapshotted?.includes(node.name)) {
    await stopForEdit(world, node, body);
    node.body = { ...node.body, disk: prior.disk };
    throw new Failure("you can't move a disk with snapshots and delete the source");
  }
  updateDisks(world, node, body.disk ?? [], prior.disk ?? [], found);

  if (body.started === false) return stop(world, node, body);
  if (restarts && mayRestart) await stopForEdit(world, node, body);
  if (!node.hardware) powerOn(world, node);
}

/** For each block, what in it forces a new VM. */
const FIXED = {
  clone: (body: VmBody) => body.clone,
  disk: (body: VmBody) => body.disk?.flatMap((disk) => disk.file_id ?? []),
  initialization: (body: VmBody) => body.initialization?.[0]?.type,
};

function replaceOn(next: VmBody, prior: VmBody): (keyof VmBody)[] {
  const differs = <T>(a: T[] | null | undefined, b: T[] | null | undefined, valueOf: (item: T) => unknown) =>
    Boolean(a?.[0] && b?.[0] && valueOf(a[0]) !== valueOf(b[0]));
  return [
    'vm_id',
    ...(next.migrate ? [] : ['node_name' as const]),
    ...(differs(next.efi_disk, prior.efi_disk, ({ type }) => type ?? '2m') ? ['efi_disk' as const] : []),
    ...(differs(next.tpm_state, prior.tpm_state, ({ version }) => version ?? 'v2.0') ? ['tpm_state' as const] : []),
    ...(['clone', 'disk', 'initialization'] as const).filter((key) => !same(FIXED[key](next), FIXED[key](prior))),
  ];
}

/** The provider plans no change for disks that differ only in their paths. */
const pathless = ({ disk }: VmBody) =>
  Array.isArray(disk) ? disk.map((each) => ({ ...each, path_in_datastore: null })) : disk;

function plan(next: VmBody, prior: VmBody | null): Partial<VmBody> {
  if (!prior && isHolder(next)) return withPaths(next, UNKNOWN as never);
  // The SDK reads a list with an unknown item as empty, and the provider then suppresses its diff against no tags.
  if (!prior) return [next.tags].flat().some(isUnknown) ? { tags: null as never } : {};
  const nics = Array.isArray(next.network_device)
    ? next.network_device.map((nic, index) =>
        isRecord(nic)
          ? { ...nic, mac_address: nic.mac_address ?? prior.network_device?.[index]?.mac_address ?? null }
          : nic,
      )
    : next.network_device;
  const readdresses = !same([next.started, nics], [prior.started, prior.network_device]);
  return {
    network_device: nics,
    ...(sameItems(next.tags, prior.tags, String) && { tags: prior.tags }),
    ...(sameItems(pathless(next), pathless(prior), (disk) => disk.interface) && { disk: prior.disk }),
    ...(readdresses && { ipv4_addresses: UNKNOWN, ipv6_addresses: UNKNOWN, network_interface_names: UNKNOWN }),
  };
}

export const vm = (world: World): Resource<VmBody> => ({
  legacy: true,
  validate: (config) => checkCpuType(world, config),
  plan,
  replaceOn,
  create: (next) => create(world, next),
  async read(state) {
    // The cluster still lists the VMs of an offline host, but cannot pass on the request for their settings.
    const node = byId(world, state.id);
    if (!node || node.kind === 'container') return null;
    requireHost(world, node.host);
    if (world.durations.vmRefresh) await world.wait('vmRefresh');
    return { ...reportedSettings(state, node), ...(await agentReport(world, node, state)) };
  },
  import(id) {
    const [host, vmId] = id.split('/');
    const node = byId(world, vmId);
    if (!node || node.host !== host) throw new Failure(`Cannot import non-existent remote object ${id}`);
    return importedSettings(node);
  },
  update: (next, prior) =>
    storing({}, async () => {
      const node = byId(world, prior.id);
      if (!node) throw new Failure(`VM ${prior.id} does not exist`);
      const body = settingsOf(world, next);
      await update(world, node, body, prior);
      const { disk, initialization } = reportedSettings(body, node);
      return { network_device: body.network_device, disk, initialization, ...(await agentReport(world, node, body)) };
    }),
  async delete(prior) {
    requireHost(world, prior.node_name);
    const node = byId(world, prior.id);
    if (!node) return;
    requireUnlocked(world, node);
    if (prior.stop_on_destroy) powerOff(world, node);
    else await stop(world, node, prior);
    if (node.body.protection) throw new Failure(`can't remove VM ${node.vmId}: protection mode enabled`);
    await world.wait('vmDelete');
    deleteOwnedVolumes(world, node);
    removeNode(world, node);
    world.record(node.kind === 'vm' ? 'vm-destroyed' : 'foreign-destroyed', node);
  },
});
