import { isProviderSetting, LIVE_ATTRIBUTES, RESTARTING_ATTRIBUTES } from '../../contract/restarts';
import { isLibraryTag, TAGS } from '../../contract/tags';
import { itemsOf } from '../../util/data';
import { blocksOf } from '../system/json';
import { gib } from '../system/output';
import { ResourceChange } from '../system/plan';
import { Reboot, Change, worst } from './report';

export interface VmOutcome {
  readonly steps: Change[];
  readonly reboot: Reboot;
  /** Slots, such as `scsi1`. */
  readonly removedDisks: string[];
  /** Whether disks or NICs are edited while the VM runs. */
  readonly editsLive?: boolean;
}

/** Attributes that the provider only reads from Proxmox, and its one-off `reboot` switch. */
const UNREPORTED = /^(id|(ipv4|ipv6|mac)_addresses|network_interface_names|reboot)$/;

/** These tags change along with other edits, which are reported in their own words. */
const followsOtherEdits = (tag: string): boolean =>
  isLibraryTag(tag) &&
  [
    TAGS.hardware,
    TAGS.restart,
    TAGS.pinnedEtcd,
    TAGS.talos,
    TAGS.kubernetes,
    TAGS.disks,
    TAGS.api,
    TAGS.generation,
    TAGS.node,
  ].some((t) => t.matches(tag));

const NAMES: Record<string, string> = {
  cdrom: 'CD',
  cpu: 'CPU',
  hostpci: 'PCI devices',
  initialization: 'cloud-init',
  network_device: 'NICs',
  on_boot: 'start on boot',
  pool_id: 'pool',
  serial_device: 'serial console',
  startup: 'startup order',
};

/** What an update in place does to a VM. */
export function vmOutcome(vm: ResourceChange, upgraded: boolean): VmOutcome {
  const touched = vm.touched.filter((name) => !UNREPORTED.test(name) && !isProviderSetting(name));
  const disks = diskChanges(vm);
  const steps: Change[] = [];
  const explained = new Set(['disk', 'started', 'node_name', ...(upgraded ? ['cdrom'] : [])]);

  const [ran, runs] = [vm.before.started !== false, vm.after.started !== false];
  if (ran !== runs) steps.push({ kind: runs ? 'started' : 'stopped' });
  if (vm.mayDiffer('node_name')) {
    steps.push({ kind: 'migrated', ...vm.fromTo(['node_name']), maybe: vm.isUnknown('node_name') || undefined });
  }
  for (const [block, key, subject, format] of [
    ['cpu', 'cores', 'cores', String],
    ['memory', 'dedicated', 'memory', (mib: unknown) => gib(Number(mib))],
  ] as const) {
    if (!vm.mayDiffer(block, 0, key)) continue;
    steps.push({ kind: 'resized', subject, ...vm.fromTo([block, 0, key], format) });
    const rest = Object.keys(blocksOf(vm.before[block])[0] ?? {}).filter((other) => other !== key);
    if (!rest.some((other) => vm.mayDiffer(block, 0, other))) explained.add(block);
  }
  steps.push(...disks.steps);
  const tagsOf = (side: 'before' | 'after') => itemsOf(vm[side].tags).map(String).sort();
  const tags = (side: 'before' | 'after') => String(tagsOf(side).filter((tag) => !followsOtherEdits(tag)));
  if (!vm.isUnknown('tags') && tags('before') === tags('after')) explained.add('tags');
  // The library stops a VM by adding or moving its cloud-init drive, and then also states the drive's format.
  const stopsFirst = vm.differs('initialization', 0, 'interface');
  const [{ file_format: _format, ...drive } = {}] = blocksOf(vm.before.initialization);
  const edits = ['ip_config', ...Object.keys(drive)].filter((key) => vm.differs('initialization', 0, key));
  if (stopsFirst && edits.length <= (drive.interface ? 1 : 0)) explained.add('initialization');
  for (const name of touched.filter((each) => !explained.has(each))) {
    steps.push({ kind: 'updated', subject: NAMES[name] ?? name });
  }
  const hardware = (side: 'before' | 'after') => tagsOf(side).find(TAGS.hardware.matches);
  const isCause = (name: string) => [...RESTARTING_ATTRIBUTES, 'agent', 'disk', 'network_device'].includes(name);
  if (explained.has('initialization') && !touched.some((name) => name !== 'initialization' && isCause(name))) {
    steps.push({
      kind: 'updated',
      subject: hardware('before') !== hardware('after') ? 'rebootRevision' : 'cloud-init',
    });
  }

  const reboots = touched.map((name): Reboot => {
    // Whether the rest of `agent` restarts a VM depends on the provider's version.
    if (name === 'agent' && ['enabled', 'trim', 'type'].some((key) => vm.differs(name, 0, key))) return 'yes';
    if (RESTARTING_ATTRIBUTES.has(name)) return vm.differs(name) ? 'yes' : 'maybe';
    return LIVE_ATTRIBUTES.has(name) ? 'no' : 'maybe';
  });
  const reboot = ran && runs && vm.after.reboot_after_update !== false ? worst(...reboots, disks.reboot) : 'no';
  const editsLive = ran && !stopsFirst && (disks.steps.length > 0 || vm.differs('network_device'));
  return { steps, reboot, removedDisks: disks.removedDisks, editsLive };
}

function diskChanges(vm: ResourceChange): VmOutcome {
  const [before, after] = [blocksOf(vm.before.disk), blocksOf(vm.after.disk)];
  const size = (value: unknown) => `${value} GiB`;
  const steps: Change[] = [];
  let reboot: Reboot = 'no';
  // Disks are matched by slot, since removing one changes the list positions of the later ones.
  for (const [next, disk] of after.entries()) {
    const subject = `disk ${disk.interface}`;
    const old = before.findIndex((each) => each.interface === disk.interface);
    const differs = (key: string) => before[old]?.[key] !== disk[key];
    const fromTo = (key: string, format?: typeof size) => ({
      from: vm.show('before', ['disk', old, key], format),
      to: vm.show('after', ['disk', next, key], format),
    });
    if (old === -1) {
      steps.push({ kind: 'attached', subject: `${subject} of ${vm.show('after', ['disk', next, 'size'], size)}` });
      continue;
    }
    if (differs('size')) steps.push({ kind: 'resized', subject, ...fromTo('size', size) });
    if (differs('datastore_id')) {
      steps.push({ kind: 'updated', subject, ...fromTo('datastore_id') });
      reboot = worst(reboot, vm.isUnknown('disk', next, 'datastore_id') ? 'maybe' : 'yes');
    }
    if (['aio', 'backup', 'cache', 'discard', 'iothread', 'queues', 'ssd'].some(differs)) {
      steps.push({ kind: 'updated', subject: `options of ${subject}` });
      if (differs('aio') || differs('queues')) reboot = 'yes';
    }
  }
  const removed = [...before.entries()].filter(([, disk]) => after.every((each) => each.interface !== disk.interface));
  for (const [old, disk] of removed) {
    steps.push({
      kind: 'detached',
      subject: `disk ${disk.interface} of ${vm.show('before', ['disk', old, 'size'], size)}`,
    });
  }
  return { steps, reboot, removedDisks: removed.map(([, disk]) => String(disk.interface)) };
}
