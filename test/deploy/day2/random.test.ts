// Random sequences of edits. RANDOM_SEED and RANDOM_DEPLOYS choose another, longer run.
import fc from 'fast-check';
import { ImageFormat } from '../../../src';
import { IS_CROSSED } from '../../support/crossed';
import { describeOneSetup, DHCP, edited, expectServing, oneLine, running } from '../../support/day2';
import { ADDONS, EDITS, slotsOf } from './random-edits.support';

const SEED = Number(process.env.RANDOM_SEED ?? 1);
const DEPLOYS = Number(process.env.RANDOM_DEPLOYS ?? 3);

/** Pairs of edits that no order makes safe. Any other refusal is a fault. */
const UNSAFE_TOGETHER =
  /\[(rebuild-with-resize|resize-with-scaling|rebuild-control-planes|rebuild-workers|new-node-with-upgrade|removal-with-upgrade|addons-with-(control-planes|rebuild|services)|group-renamed)\]/;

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
  const refused = UNSAFE_TOGETHER.test(oneLine(change.error));
  if (change.failedIn === 'plan' && edits.length > 1 && refused) {
    cluster.props = before;
    for (const edit of edits) await deploy(cluster, [edit]);
    return;
  }
  expectServing(change, cluster.props, askedToRebuild(before, cluster.props).sort());
  await cluster.inject({ deleteNode: change.destroyed });
}

let sequences = IS_CROSSED ? 2 : 0;

describeOneSetup(DHCP, (setup) => {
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
