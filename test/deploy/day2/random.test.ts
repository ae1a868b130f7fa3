// Random sequences of edits. RANDOM_SEED and RANDOM_DEPLOYS choose another, longer run.
import fc from 'fast-check';
import { AddonStage, ConfigPatch, ImageFormat } from '../../../src';
import { chart, describeBothSetups, edited, expectServing, oneLine, running } from '../../support/day2';

const SEED = Number(process.env.RANDOM_SEED ?? 1);
const DEPLOYS = Number(process.env.RANDOM_DEPLOYS ?? 4);

const pick = (items, n) => items[n % items.length];
const slotsOf = (group) => group.slots ?? Array.from({ length: group.count ?? 3 }, (_, i) => i + 1);
const withSlots = (group, slots) => ({
  count: undefined,
  slots,
  overrides: Object.fromEntries(
    Object.keys(group.overrides ?? {}).flatMap((slot) => (slots.includes(+slot) ? [] : [[slot, undefined]])),
  ),
});
const toggled = (slots, slot) => (slots.includes(slot) ? slots.filter((each) => each !== slot) : [...slots, slot]);
const rebuild = (group, n) => ({ overrides: { [pick(slotsOf(group), n)]: { rebuildRevision: String(n) } } });
const ADDONS = [[AddonStage.PLATFORM, AddonStage.WORKLOAD], [AddonStage.WORKLOAD], []].map((stages) =>
  stages.map((stage) => chart(stage, { stage })),
);

/** Each takes the props and a random number, and returns an edit. */
const EDITS = {
  talos: (_, n) => ({ talosVersion: pick(['v1.13.5', 'v1.13.7', 'v1.13.9', 'v1.14.0'], n) }),
  groupTalos: (_, n) => ({ workers: { apps: { talosVersion: pick(['v1.13.8', undefined], n) } } }),
  extensions: (_, n) => ({ extensions: pick([['iscsi-tools'], ['nfs-utils'], undefined], n) }),
  kubernetes: ({ kubernetesVersion }, n) => ({
    kubernetesVersion: `1.${kubernetesVersion.startsWith('1.36') ? 36 : 35 + (n % 2)}.${n % 4}`,
  }),
  rebootingPatch: (_, n) => ({ patches: [ConfigPatch.fromObject({ machine: { env: { N: String(n) } } })] }),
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

/** Pairs of edits that no order makes safe. Any other refusal is a fault. */
const UNSAFE_TOGETHER =
  /\[(rebuild-with-resize|resize-with-scaling|rebuild-control-planes|rebuild-workers|new-node-with-upgrade|removal-with-upgrade|addons-with-control-planes|group-renamed)\]/;

/** Under DHCP, an add-on cannot go beside every change of the nodes; see docs/addons.md. */
function isKnownCycle({ addressing }, edits, { error = '' }) {
  const has = (...names) => edits.some(([name]) => names.includes(name));
  const beside = has('controlPlanes') || (edits.length === 3 && has('workers', 'group', 'rebuildWorker'));
  return addressing === 'dhcp' && has('addons') && beside && error.includes('Error: Cycle');
}

const revisions = ({ controlPlane, workers }) =>
  Object.entries({ cp: controlPlane, ...workers }).flatMap(([id, group]) =>
    slotsOf(group).map((slot) => [`lab-${id}-${slot}`, group.overrides?.[slot]?.rebuildRevision]),
  );

function askedToRebuild(before, after) {
  const old = new Map(revisions(before));
  return revisions(after).flatMap(([name, revision]) => (old.has(name) && old.get(name) !== revision ? [name] : []));
}

/** Edits that cannot share a deploy must be refused at plan, and must then succeed one by one, as the manual says. */
async function deploy(cluster, edits) {
  const before = cluster.props;
  for (const [name, n] of edits) cluster.props = edited(cluster.props, EDITS[name](cluster.props, n, cluster));
  const change = await cluster.attempt();
  const refused = UNSAFE_TOGETHER.test(oneLine(change.error)) || isKnownCycle(cluster, edits, change);
  if (change.failedIn === 'plan' && edits.length > 1 && refused) {
    cluster.props = before;
    for (const edit of edits) await deploy(cluster, [edit]);
    return;
  }
  expectServing(change, cluster.props, askedToRebuild(before, cluster.props).sort());
  await cluster.inject({ deleteNode: change.destroyed });
}

let sequences = process.env.CROSSED_SETUPS ? 2 : 0;

describeBothSetups((setup) => {
  const edit = fc.tuple(fc.constantFrom(...Object.keys(EDITS)), fc.nat(999));
  const seed = SEED * 10 + sequences++;
  const deploys = fc.sample(fc.array(edit, { minLength: 1, maxLength: 3 }), { seed, numRuns: DEPLOYS, unbiased: true });

  test(
    `the edits of ${DEPLOYS} random deploys are all applied, and keep every rule`,
    async () => {
      const cluster = await running(setup, { imageOptions: { format: ImageFormat.DISK }, addons: ADDONS[0] });
      for (const [index, edits] of deploys.entries()) {
        await deploy(cluster, edits).catch((cause) => {
          throw new Error(`deploy ${index + 1} of ${JSON.stringify(deploys.slice(0, index + 1))}`, { cause });
        });
      }
    },
    DEPLOYS * 200_000,
  );
});
