// The stand-in provider, on the simulated cluster.
import { liveIn } from '../cli/live.support';
import { openLab } from '../simulator';
import { Faults, inject } from '../simulator/world/faults';
import { Node } from '../simulator/world/state';
import { isoOf } from '../simulator/world/vm-body';
import { DISK_IMAGE, INSTALLER, ISOS, Site, TEMPLATES, VmEvent, VmView } from './site.support';

const EVENTS: Record<string, VmEvent['event']> = {
  'vm-created': 'created',
  'vm-started': 'started',
  'vm-stopped': 'stopped',
  'vm-migrated': 'migrated',
  'vm-destroyed': 'deleted',
  'foreign-destroyed': 'deleted',
};

const viewOf = ({ host, hardware, body, disks, tpmId = 0 }: Node): VmView => ({
  host,
  running: Boolean(hardware),
  tags: [...(body.tags ?? [])].sort(),
  memoryMiB: body.memory?.[0]?.dedicated ?? undefined,
  vlanId: (body.network_device?.[0] as { vlan_id?: number } | undefined)?.vlan_id || undefined,
  iso: isoOf(body),
  tpm: body.tpm_state?.length ? `${tpmId}` : undefined,
  disks: Object.fromEntries(
    Object.entries(disks).map(([slot, { id, sizeGiB }]) => [slot, { volume: `${id}`, sizeGiB }]),
  ),
});

export async function standInSite(version: string): Promise<Site> {
  const lab = await openLab({
    proxmoxProvider: version,
    files: Object.fromEntries([...ISOS, DISK_IMAGE].map((id) => [id, INSTALLER])),
    templates: Object.entries(TEMPLATES).map(([datastore, vmId]) => ({
      vmId,
      datastore,
      host: 'pve1',
      installerImage: INSTALLER,
    })),
  });
  const { world } = lab;
  const find = (id: number) => world.state.nodes.find(({ vmId }) => vmId === id);
  const toggle = (fault: 'locked' | 'failFileList' | 'failClone' | 'snapshotted', name: string, on: boolean) => {
    const others = (world.state.faults[fault] ?? []).filter((each) => each !== name);
    inject(world, { [fault]: on ? [...others, name] : others } satisfies Faults);
  };

  // The world's log keeps no copy of the VM, so this takes one with each event.
  const events: VmEvent[] = [];
  const stopping = new Set<Node>();
  const record = world.record.bind(world);
  world.record = (name, node, details) => {
    record(name, node, details);
    if (node && name === 'stopping') stopping.add(node);
    const event = node && name === 'vm-stopped' && stopping.delete(node) ? 'shut down' : EVENTS[name];
    if (node && event) events.push({ vmId: node.vmId, event, vm: viewOf(node) });
  };

  return {
    lab,
    live: liveIn(world),
    version,
    events: () => events,
    vm: (id) => find(id) && viewOf(find(id)!),
    files: (host) => world.state.files.filter((file) => (file.host ?? host) === host).map(({ id }) => id),
    byHand: (action, id) => inject(world, { [action]: [find(id)!.name] }),
    move: (id, host) => inject(world, { move: { [find(id)!.name]: host } }),
    setMemory: (id, dedicated) => inject(world, { hardware: { [find(id)!.name]: { memory: [{ dedicated }] } } }),
    lock: (id, locked) => toggle('locked', find(id)!.name, locked),
    protect: (id, protection) => Object.assign(find(id)!.body, { protection }),
    takeSnapshot: (id) => toggle('snapshotted', find(id)!.name, true),
    restore: (id, slot) => Object.assign(find(id)!.disks[slot]!, { id: world.nextId(), held: undefined }),
    attach: (id, slot) => inject(world, { attach: { [find(id)!.name]: [slot] } }),
    addForeign: (vmId, options) =>
      inject(world, { foreign: [{ name: `other-${vmId}`, vmId, host: 'pve1', ...options }] }),
    failAfterClone: ({ name }) => toggle('failClone', name, true),
    failFileList: (host, fails) => toggle('failFileList', host, fails),
    setOffline: (host) => inject(world, { offlineHost: [host] }),
    close: () => lab.close(),
  };
}
