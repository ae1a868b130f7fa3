import { blocksOf, listOf } from '../json';
import { gib } from '../output';
import { Change } from './plan';
import { Reboot, Step, worst } from './report';

export interface VmOutcome {
  readonly steps: Step[];
  readonly reboot: Reboot;
  /** Slots, such as `scsi1`. */
  readonly removedDisks: string[];
  readonly notes?: string[];
}

/** The provider restarts a VM for an edit to any of these. */
const RESTARTS = `acpi amd_sev audio_device bios boot_order cpu efi_disk hostpci initialization keyboard_layout
  kvm_arguments machine memory numa operating_system rng scsi_hardware serial_device tablet_device tpm_state usb vga
  virtiofs watchdog`.split(/\s+/);
/** It applies these to the running VM. Of an attribute in neither list, nothing is promised. */
const LIVE =
  'cdrom description disk name network_device node_name on_boot pool_id protection started startup tags'.split(' ');
/** These never reach Proxmox, or are only read from it. */
const SILENT = /^(id|(ipv4|ipv6|mac)_addresses|network_interface_names|timeout_.*|migrate|reboot.*|.*_on_destroy)$/;
/** The library's bookkeeping, which follows other edits. */
const OWN_TAG = /^(hw-|talos-1\.|k8s-1\.|disks\.|api-(vip|anchor)$)/;

const LIVE_DISK_EDIT =
  'The disks are edited while the VM runs, which unplugs any CSI volume. Edit rebootRevision too, to stop the VM first.';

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
export function vmOutcome(vm: Change, upgraded: boolean): VmOutcome {
  const touched = vm.touched.filter((name) => !SILENT.test(name));
  const disks = diskSteps(vm);
  const steps: Step[] = [];
  const explained = new Set(['disk', 'started', 'node_name', ...(upgraded ? ['cdrom'] : [])]);

  const [ran, runs] = [vm.before.started !== false, vm.after.started !== false];
  if (ran !== runs) steps.push({ kind: runs ? 'started' : 'stopped' });
  if (vm.mayDiffer('node_name')) {
    steps.push({
      kind: 'migrated',
      ...vm.fromTo(['node_name']),
      maybe: vm.isUnknown('node_name') || undefined,
    });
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
  const tags = (side: 'before' | 'after') =>
    String(
      listOf(vm[side].tags)
        .filter((tag) => !OWN_TAG.test(String(tag)))
        .sort(),
    );
  if (!vm.isUnknown('tags') && tags('before') === tags('after')) explained.add('tags');
  // The library stops a VM by adding or moving its cloud-init drive.
  const stopsFirst = vm.differs('initialization', 0, 'interface');
  const [drive = {}] = blocksOf(vm.before.initialization);
  const edits = ['ip_config', ...Object.keys(drive)].filter((key) => vm.differs('initialization', 0, key));
  if (stopsFirst && edits.length <= (drive.interface ? 1 : 0)) explained.add('initialization');
  for (const name of touched.filter((each) => !explained.has(each))) {
    steps.push({ kind: 'updated', subject: NAMES[name] ?? name });
  }
  const isCause = (name: string) => [...RESTARTS, 'agent', 'disk', 'network_device'].includes(name);
  if (explained.has('initialization') && !touched.some((name) => name !== 'initialization' && isCause(name))) {
    steps.push({ kind: 'updated', subject: isGated(vm) ? 'rebootRevision' : 'cloud-init' });
  }

  const reboots = touched.map((name): Reboot => {
    // Whether the rest of `agent` restarts a VM depends on the provider's version.
    if (name === 'agent' && ['enabled', 'trim', 'type'].some((key) => vm.differs(name, 0, key))) return 'yes';
    if (RESTARTS.includes(name)) return vm.differs(name) ? 'yes' : 'maybe';
    return LIVE.includes(name) ? 'no' : 'maybe';
  });
  const reboot = ran && runs && vm.after.reboot_after_update !== false ? worst(...reboots, disks.reboot) : 'no';
  const notes = ran && !stopsFirst && disks.steps.length > 0 ? [LIVE_DISK_EDIT] : [];
  return { steps, reboot, removedDisks: disks.removedDisks, notes };
}

/** Gates stand between restarts only where the hardware tag changes. It does not when an edit by hand is undone. */
export function isGated(vm: Change): boolean {
  const hardware = (side: 'before' | 'after') => listOf(vm[side].tags).find((tag) => String(tag).startsWith('hw-'));
  return hardware('before') !== hardware('after');
}

function diskSteps(vm: Change): VmOutcome {
  const [before, after] = [blocksOf(vm.before.disk), blocksOf(vm.after.disk)];
  const size = (value: unknown) => `${value} GiB`;
  const steps: Step[] = [];
  let reboot: Reboot = 'no';
  // By slot, since removing a disk moves those behind it up the list.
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
