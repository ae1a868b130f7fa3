import { dig } from '../system/json';
import { sortedList } from './findings';
import {
  disksOf,
  isIdHidden,
  isOnline,
  PlacedVm,
  ProxmoxCluster,
  requireOnVm,
  storesOf,
  versionAtLeast,
} from './survey';

const CONFIG = ['CDROM', 'CPU', 'Disk', 'HWType', 'Memory', 'Network', 'Options'].map((part) => `VM.Config.${part}`);

export async function checkVms(pve: ProxmoxCluster): Promise<void> {
  await pve.privileges.require('/vms', ['VM.Audit'], 'for the plan to see that no other VM has these IDs', 'warning');
  for (const vm of pve.vms) {
    await checkId(pve, vm);
    await checkPrivileges(pve, vm);
    await checkMigration(pve, vm);
    await checkPool(pve, vm);
    await checkMappings(pve, vm);
  }
  await checkTagAccess(pve);
  // Templates come last: their check asks each host directly, and stops if one does not answer.
  for (const vm of pve.vms) await checkTemplate(pve, vm);
}

async function checkId(pve: ProxmoxCluster, { node, existing }: PlacedVm): Promise<void> {
  const { guests, findings } = pve;
  findings.ran.add('vm-ids');
  if (existing) return;
  const holder = guests.find(({ id }) => id === node.vmId);
  const taken = `VM ID ${node.vmId} of ${node.name} belongs to`;
  const fix = 'set another `vmId` or `firstVmId`';
  if (holder) {
    const kind = holder.type === 'qemu' ? 'VM' : 'container';
    findings.error('vm-ids', `${taken} the ${kind} ${holder.name || holder.id} on ${holder.host}`, fix);
  } else if (await isIdHidden(pve, node.vmId)) {
    findings.error('vm-ids', `${taken} a guest that this login cannot see`, fix);
  }
}

async function checkPrivileges(pve: ProxmoxCluster, vm: PlacedVm): Promise<void> {
  const { privileges } = pve;
  const require = (wanted: string[], purpose: string) => requireOnVm(pve, vm, wanted, purpose);
  await require(['VM.Allocate', 'VM.Audit', 'VM.PowerMgmt', ...CONFIG], 'to create and change VMs');
  await require(['VM.Config.Cloudinit'], 'for the cloud-init drive');
  if (vm.readsAgent) {
    await require([versionAtLeast(pve, '9') ? 'VM.GuestAgent.Audit' : 'VM.Monitor'], 'to read DHCP addresses');
  }
  const model = /^custom-(.+)/.exec(vm.cpuType ?? '')?.[1];
  if (model && versionAtLeast(pve, '9.2')) {
    await privileges.require(`/mapping/cpu/${model}`, ['Mapping.Use'], 'for a custom CPU type');
  } else if (model) {
    await privileges.require('/nodes', ['Sys.Audit'], 'for a custom CPU type');
  }
  if (vm.startupOrder) await privileges.require('/', ['Sys.Modify'], 'for `startupOrder`');
}

async function checkMigration(pve: ProxmoxCluster, vm: PlacedVm): Promise<void> {
  const { privileges, hosts } = pve;
  const { existing, node } = vm;
  if (!existing) return;
  if (existing.host !== vm.host) {
    await requireOnVm(pve, vm, ['VM.Migrate'], 'to move a VM to its host');
    await privileges.require('/', ['Sys.Audit'], 'to ask whether HA manages a VM that moves');
    if (existing.hastate) await privileges.require('/', ['Sys.Console'], 'to move a VM that HA manages');
  } else if (existing.hastate && hosts.some((host) => !node.hosts.includes(host.node))) {
    const purpose = 'to move a VM back if HA takes it to a host outside `hosts`';
    await privileges.require('/', ['Sys.Audit', 'Sys.Console'], purpose, 'warning');
  }
}

async function checkTagAccess({ api, findings, privileges, vms }: ProxmoxCluster): Promise<void> {
  if (await privileges.holds('/', 'Sys.Modify')) return;
  if (!(await privileges.holds('/', 'Sys.Audit'))) {
    findings.add('privileges', 'unchecked', 'User Tag Access: reading it takes Sys.Audit on /');
    return;
  }
  const options = await api.object('/cluster/options');
  // Some of the library's tags are hashes, so an administrator cannot list them as allowed in advance.
  if ((dig(options, 'user-tag-access', 'user-allow') ?? 'free') !== 'free') {
    await privileges.require('/', ['Sys.Modify'], 'to set tags, since User Tag Access is not free');
  }
  for (const tag of [options['registered-tags'] ?? []].flat()) {
    if (!vms.some(({ tags }) => tags.includes(tag))) continue;
    await privileges.require('/', ['Sys.Modify'], `to set the registered tag ${tag}`);
  }
}

async function checkPool(pve: ProxmoxCluster, { pool, existing }: PlacedVm): Promise<void> {
  const { api, created, findings, privileges } = pve;
  if (pool === undefined) return;
  if (!(await privileges.require(`/pool/${pool}`, ['Pool.Audit'], "to read a VM's pool"))) {
    findings.add('pools', 'unchecked', `pool ${pool}: the login may not see it`);
    return;
  }
  findings.ran.add('pools');
  if (existing && existing.pool !== pool) {
    for (const each of [existing.pool, pool].filter(Boolean)) {
      await privileges.require(`/pool/${each}`, ['Pool.Allocate'], 'to move a VM between pools');
    }
  }
  const pools = (await api.list('/pools')).map(({ poolid }) => poolid);
  if (pools.includes(pool) || created.has(pool)) return;
  const fix = `create it, or set \`pool\` to one of: ${sortedList(pools)}`;
  findings.error('pools', `pool ${pool} does not exist`, fix, [`pveum pool add ${pool}`]);
}

async function checkMappings({ api, created, findings, privileges }: ProxmoxCluster, vm: PlacedVm): Promise<void> {
  for (const { kind, id } of vm.mappings) {
    const [check, noun] = [`${kind}-mappings` as const, `${kind.toUpperCase()} mapping`];
    if (id === undefined) {
      findings.add(check, 'unchecked', `a ${noun} of ${vm.node.name}: known only at deploy`);
      continue;
    }
    const usable = await privileges.require(`/mapping/${kind}/${id}`, ['Mapping.Use'], 'to pass the device through');
    const mappings = await api.list(`/cluster/mapping/${kind}`);
    const mapping = mappings.find((each) => each.id === id);
    const where = 'under Datacenter > Resource Mappings';
    findings.ran.add(check);
    if (created.has(id)) continue;
    if (!mapping && usable) {
      const fix = `add it ${where}, or use one of: ${sortedList(mappings.map((each) => each.id))}`;
      findings.error(check, `${noun} ${id} does not exist`, fix);
    } else if (!mapping) {
      findings.add(check, 'unchecked', `${noun} ${id}: the login may not see it`);
    } else if (![mapping.map].flat().some((entry) => String(entry).split(',').includes(`node=${vm.host}`))) {
      const fix = `add one ${where}, or set the node's \`host\``;
      findings.error(check, `${noun} ${id} has no device on ${vm.host}`, fix);
    }
  }
}

async function checkTemplate(pve: ProxmoxCluster, vm: PlacedVm): Promise<void> {
  const { guests, findings, privileges } = pve;
  const { template, existing } = vm;
  if (!template || existing) return;
  const path = `/vms/${template.vmId}`;
  const visible = await privileges.holds(path, 'VM.Audit');
  if (!(await privileges.holds(path, 'VM.Clone'))) {
    const where = (await privileges.holds('/vms', 'VM.Clone')) ? path : '/vms';
    await privileges.require(where, ['VM.Clone'], 'to clone the template');
  }
  findings.ran.add('images');
  const found = guests.find(({ id, type }) => id === template.vmId && type === 'qemu');
  const fix = 'correct `TalosImage.fromTemplate`';
  if (found && template.host !== undefined && found.host !== template.host) {
    findings.error('images', `template ${template.vmId} is on ${found.host}, not on ${template.host}`, fix);
  } else if (found) {
    await checkClone(pve, vm, template.vmId, found.host);
  } else if (visible) {
    findings.error('images', `template ${template.vmId} does not exist`, fix);
  } else {
    findings.add('images', 'unchecked', `template ${template.vmId}: seeing it takes VM.Audit on ${path}`);
  }
}

/** The provider clones a shared template straight to another host. Any other it clones in place, and then migrates. */
async function checkClone(pve: ProxmoxCluster, vm: PlacedVm, templateId: number, source: string): Promise<void> {
  const { findings, privileges } = pve;
  const { host } = vm;
  const target = vm.disksOn(host)[0]?.datastore;
  if (source === host || !isOnline(pve, source) || !isOnline(pve, host) || target === undefined) return;
  const stores = await storesOf(pve, source);
  const volumes = [...(await disksOf(pve, source, templateId)).values()];
  const used = volumes.map((volume) => stores.find(({ storage }) => volume.startsWith(`${storage}:`)));
  const what = `template ${templateId}`;
  if (used.includes(undefined)) {
    findings.add('images', 'unchecked', `whether ${what} is on shared storage: the login may not see its datastore`);
  } else if (used.every((store) => store?.shared)) {
    if (!(await storesOf(pve, host)).some(({ storage, shared }) => storage === target && !shared)) return;
    const message = `${what} is on shared storage, so Proxmox cannot clone it to the unshared ${target} on ${host}`;
    findings.error('images', message, "set `datastore` to shared storage, or keep the template on a host's own");
  } else {
    await requireOnVm(pve, vm, ['VM.Migrate'], 'to move a clone to its host');
    const hidden = !(await privileges.holds(`/storage/${target}`, 'Datastore.Audit'));
    if (hidden || stores.some(({ storage }) => storage === target)) return;
    const message = `${what} is cloned on ${source} before it moves, and datastore ${target} does not exist there`;
    findings.error('images', message, 'set `datastore` to one that both hosts have');
  }
}
