import { ApiError } from './api';
import { listed } from './findings';
import { PlacedVm, Site, versionAtLeast } from './site';

const CONFIG = ['CDROM', 'CPU', 'Disk', 'HWType', 'Memory', 'Network', 'Options'].map((part) => `VM.Config.${part}`);

export async function checkVms(site: Site): Promise<void> {
  await site.privileges.require('/vms', ['VM.Audit'], 'for the plan to see that no other VM has these IDs', 'warning');
  for (const vm of site.vms) {
    await checkId(site, vm);
    await checkPrivileges(site, vm);
    await checkTemplate(site, vm);
    await checkPool(site, vm);
    await checkMappings(site, vm);
  }
}

async function checkId({ api, guests, findings, privileges }: Site, { node, existing }: PlacedVm): Promise<void> {
  findings.ran.add('vm-ids');
  if (existing) return;
  const holder = guests.find(({ vmid }) => vmid === node.vmId);
  const taken = `VM ID ${node.vmId} of ${node.name} belongs to`;
  const fix = 'set another `vmId` or `firstVmId`';
  if (holder) {
    const kind = holder.type === 'qemu' ? 'VM' : 'container';
    findings.add('vm-ids', 'error', `${taken} the ${kind} ${holder.name ?? holder.vmid} on ${holder.node}`, fix);
  } else if (!(await privileges.holds(`/vms/${node.vmId}`, 'VM.Audit'))) {
    // The list leaves out what the login may not see. This call knows every guest.
    await api.object(`/cluster/nextid?vmid=${node.vmId}`).catch((error: unknown) => {
      if (!(error instanceof ApiError) || error.status !== 400) throw error;
      findings.add('vm-ids', 'error', `${taken} a guest that this login cannot see`, fix);
    });
  }
}

async function checkPrivileges(site: Site, vm: PlacedVm): Promise<void> {
  const { privileges } = site;
  const own = `/vms/${vm.node.vmId}`;
  const require = async (wanted: string[], purpose: string) => {
    for (const privilege of wanted) {
      if (await privileges.holds(own, privilege)) continue;
      // A pool's roles reach a VM once it is in the pool, but its tags are checked before that.
      const pool = vm.existing || privilege === 'VM.Config.Options' ? undefined : vm.pool;
      if (pool && (await privileges.holds(`/pool/${pool}`, privilege))) continue;
      // One grant on /vms serves all nodes, unless a role on the VM itself hides it.
      await privileges.require((await privileges.holds('/vms', privilege)) ? own : '/vms', [privilege], purpose);
    }
  };
  await require(['VM.Allocate', 'VM.Audit', 'VM.PowerMgmt', ...CONFIG], 'to create and change VMs');
  if (vm.cloudInit) await require(['VM.Config.Cloudinit'], 'to set static addresses');
  if (vm.readsAgent) {
    await require([versionAtLeast(site, '9') ? 'VM.GuestAgent.Audit' : 'VM.Monitor'], 'to read DHCP addresses');
  }
  if (vm.existing && vm.existing.node !== vm.host) await require(['VM.Migrate'], 'to move a VM to its host');
  if (vm.startupOrder) await privileges.require('/', ['Sys.Modify'], 'for `startupOrder`');
}

async function checkTemplate({ guests, findings, privileges }: Site, { template, existing }: PlacedVm): Promise<void> {
  if (!template || existing) return;
  const path = `/vms/${template.vmId}`;
  const visible = await privileges.holds(path, 'VM.Audit');
  if (!(await privileges.holds(path, 'VM.Clone'))) {
    await privileges.require(
      (await privileges.holds('/vms', 'VM.Clone')) ? path : '/vms',
      ['VM.Clone'],
      'to clone the template',
    );
  }
  findings.ran.add('images');
  const found = guests.find(({ vmid, type }) => vmid === template.vmId && type === 'qemu');
  const fix = 'correct `TalosImage.fromTemplate`';
  if (found && template.host !== undefined && found.node !== template.host) {
    findings.add('images', 'error', `template ${template.vmId} is on ${found.node}, not on ${template.host}`, fix);
  } else if (!found && visible) {
    findings.add('images', 'error', `template ${template.vmId} does not exist`, fix);
  } else if (!found) {
    findings.add('images', 'unchecked', `template ${template.vmId}: seeing it takes VM.Audit on ${path}`);
  }
}

async function checkPool({ api, created, findings, privileges }: Site, { pool, existing }: PlacedVm): Promise<void> {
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
  const fix = `create it, or set \`pool\` to one of: ${listed(pools)}`;
  findings.add('pools', 'error', `pool ${pool} does not exist`, fix, [`pveum pool add ${pool}`]);
}

async function checkMappings({ api, created, findings, privileges }: Site, vm: PlacedVm): Promise<void> {
  for (const id of vm.mappings) {
    if (id === undefined) {
      findings.add('pci-mappings', 'unchecked', `a PCI mapping of ${vm.node.name}: known only at deploy`);
      continue;
    }
    const usable = await privileges.require(`/mapping/pci/${id}`, ['Mapping.Use'], 'to pass the device through');
    const mappings = await api.list('/cluster/mapping/pci');
    const mapping = mappings.find((each) => each.id === id);
    const where = 'under Datacenter > Resource Mappings';
    findings.ran.add('pci-mappings');
    if (created.has(id)) continue;
    if (!mapping && usable) {
      const fix = `add it ${where}, or use one of: ${listed(mappings.map((each) => each.id))}`;
      findings.add('pci-mappings', 'error', `PCI mapping ${id} does not exist`, fix);
    } else if (!mapping) {
      findings.add('pci-mappings', 'unchecked', `PCI mapping ${id}: the login may not see it`);
    } else if (![mapping.map].flat().some((entry) => String(entry).split(',').includes(`node=${vm.host}`))) {
      const fix = `add one ${where}, or set the node's \`host\``;
      findings.add('pci-mappings', 'error', `PCI mapping ${id} has no device on ${vm.host}`, fix);
    }
  }
}
