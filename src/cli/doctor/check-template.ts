import { textOf } from '../json';
import { disksOf, isOnline, PlacedVm, requireOnVm, ProxmoxCluster, storesOf } from './site';

export async function checkTemplate(site: ProxmoxCluster, vm: PlacedVm): Promise<void> {
  const { guests, findings, privileges } = site;
  const { template, existing } = vm;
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
  } else if (found) {
    await checkClone(site, vm, template.vmId, textOf(found.node));
  } else if (visible) {
    findings.add('images', 'error', `template ${template.vmId} does not exist`, fix);
  } else {
    findings.add('images', 'unchecked', `template ${template.vmId}: seeing it takes VM.Audit on ${path}`);
  }
}

/** The provider clones a shared template straight to another host. Any other it clones in place, and then migrates. */
async function checkClone(
  site: ProxmoxCluster,
  vm: PlacedVm,
  templateId: number,
  source: string | undefined,
): Promise<void> {
  const { findings, privileges } = site;
  const { host } = vm;
  const target = vm.disksOn(host)[0]?.datastore;
  if (source === host || !isOnline(site, source) || !isOnline(site, host) || target === undefined) return;
  const stores = await storesOf(site, source);
  const volumes = [...(await disksOf(site, source, templateId)).values()];
  const used = volumes.map((volume) => stores.find(({ storage }) => volume.startsWith(`${storage}:`)));
  const what = `template ${templateId}`;
  if (used.includes(undefined)) {
    findings.add('images', 'unchecked', `whether ${what} is on shared storage: the login may not see its datastore`);
  } else if (used.every((store) => store?.shared)) {
    if (!(await storesOf(site, host)).some(({ storage, shared }) => storage === target && !shared)) return;
    const message = `${what} is on shared storage, so Proxmox cannot clone it to the unshared ${target} on ${host}`;
    findings.add('images', 'error', message, "set `datastore` to shared storage, or keep the template on a host's own");
  } else {
    await requireOnVm(site, vm, ['VM.Migrate'], 'to move a clone to its host');
    const hidden = !(await privileges.holds(`/storage/${target}`, 'Datastore.Audit'));
    if (hidden || stores.some(({ storage }) => storage === target)) return;
    const message = `${what} is cloned on ${source} before it moves, and datastore ${target} does not exist there`;
    findings.add('images', 'error', message, 'set `datastore` to one that both hosts have');
  }
}
