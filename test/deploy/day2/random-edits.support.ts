// The edits that the random tests choose from.
import { AddonStage, ConfigPatch } from '../../../src';
import { chart } from '../../support/day2';

export const pick = (items, n) => items.at(n % items.length);
export const slotsOf = (group) => group.slots ?? Array.from({ length: group.count ?? 3 }, (_, i) => i + 1);
const withSlots = (group, slots) => ({
  count: undefined,
  slots,
  overrides: Object.fromEntries(
    Object.keys(group.overrides ?? {}).flatMap((slot) => (slots.includes(+slot) ? [] : [[slot, undefined]])),
  ),
});
const toggled = (slots, slot) => (slots.includes(slot) ? slots.filter((each) => each !== slot) : [...slots, slot]);
const rebuild = (group, n) => ({ overrides: { [pick(slotsOf(group), n)]: { rebuildRevision: String(n) } } });
export const ADDONS = [[AddonStage.PLATFORM, AddonStage.WORKLOAD], [AddonStage.WORKLOAD], []].map((stages) =>
  stages.map((stage) => chart(stage, { stage })),
);

/** Each takes the props and a random number, and returns an edit. */
export const EDITS = {
  talos: (_, n) => ({ talosVersion: pick(['v1.13.5', 'v1.13.7', 'v1.13.9', 'v1.14.0'], n) }),
  groupTalos: (_, n) => ({ workers: { apps: { talosVersion: pick(['v1.13.8', undefined], n) } } }),
  extensions: (_, n) => ({ extensions: pick([['iscsi-tools'], ['nfs-utils'], undefined], n) }),
  kubernetes: ({ kubernetesVersion }, n) => ({
    kubernetesVersion: `1.${kubernetesVersion.startsWith('1.36') ? 36 : 35 + (n % 2)}.${n % 4}`,
  }),
  // Talos 1.13 reboots for this, and 1.14 applies it at once.
  rebootingPatch: (_, n) => ({
    patches: [ConfigPatch.fromObject({ machine: { udev: { rules: [`ENV{N}="${n}"`] } } })],
  }),
  labels: (_, n) => ({ labels: { n: String(n) }, tags: [`t${n}`] }),
  memory: (_, n) => ({ memoryMiB: pick([2048, 3072, 4096], n) }),
  oneWorkersCpu: ({ workers: { apps } }, n) => ({
    workers: { apps: { overrides: { [pick(slotsOf(apps), n)]: { cpuCores: 3 + (n % 4) } } } },
  }),
  disk: ({ diskSizeGiB = 20 }) => ({ diskSizeGiB: diskSizeGiB + 5 }),
  reboot: (_, n) => ({ workers: { apps: { rebootRevision: String(n) } } }),
  workers: ({ workers: { apps } }, n) => ({ workers: { apps: withSlots(apps, toggled(slotsOf(apps), 2 + (n % 4))) } }),
  lanes: (_, n) => ({ workers: { apps: { maxUnavailable: 1 + (n % 2) } } }),
  group: ({ workers: { batch } }) => ({ workers: { batch: batch ? undefined : { count: 2 } } }),
  controlPlanes: ({ controlPlane }, n) => ({
    controlPlane: withSlots(
      controlPlane,
      pick(
        [
          [1, 2, 3],
          [1, 3, 5],
          [1, 2, 3, 4, 5],
        ],
        n,
      ),
    ),
  }),
  hosts: (_, n) => ({
    hosts: pick(
      [
        ['pve1', 'pve2'],
        ['pve3', 'pve1', 'pve2'],
        ['pve2', 'pve4', 'pve3'],
      ],
      n,
    ),
  }),
  vip: ({ vip }, _, cluster) => ({ vip: vip ?? cluster.address(5) }),
  addons: ({ addons }, n) => ({
    addons: pick(
      ADDONS.filter((other) => other !== addons),
      n,
    ),
  }),
  rebuildControlPlane: ({ controlPlane }, n) => ({ controlPlane: rebuild(controlPlane, n) }),
  rebuildWorker: ({ workers: { apps } }, n) => ({ workers: { apps: rebuild(apps, n) } }),
};
