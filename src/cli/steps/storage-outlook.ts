// What the data and the pods in the cluster mean for a plan, before anyone approves it.
import { clusterNames } from '../../contract/addresses';
import { unique } from '../../util/data';
import { reading } from '../context';
import { claimsLostWith } from '../observe/claims';
import { Observed } from '../observe/observe';
import { readHeldPods } from '../observe/pods';
import { Cluster, Project } from '../observe/project';
import { readStorage } from '../observe/storage';
import { survey } from '../observe/upkeep';
import { clustersOf } from '../report/cluster-plan';
import { ClusterReport, has, PreviewReport, refusal, Risk } from '../report/report';
import { Departure, departuresOf, isDeleted } from '../route/departures';
import { drainObstacles, lostAnyway, waitsFor } from '../route/storage';
import { Plan } from '../system/plan';
import { lossFinding, summary } from './drain';

async function findings({ kubernetes, wanted }: Cluster, report: ClusterReport, departures: Departure[]) {
  const [storage, held] = await Promise.all([
    readStorage(kubernetes, wanted.extraHealthChecks, { going: departures.filter(isDeleted).map(({ node }) => node) }),
    readHeldPods(kubernetes),
  ]);
  // A node that this deploy adds may take replicas. Whether it does is asked again before each deletion.
  const added = report.nodes.filter((node) => has(node, 'created')).map(({ name }) => name);
  const volumes = storage.volumes.map((it) =>
    it.targets.length > 0 ? { ...it, targets: [...it.targets, ...added] } : it,
  );
  const nameOf = new Map(departures.map(({ node, name }) => [node, name]));
  const losses = lostAnyway({ ...storage, volumes }, departures.filter(isDeleted))
    .map((loss) => ({ ...loss, node: nameOf.get(loss.node) ?? loss.node }))
    .filter(({ node }) => !wanted.allowDataLoss.includes(node));
  const waits = unique(departures.flatMap(({ node }) => waitsFor(storage, node)));
  const obstacles = departures
    .filter(({ node, evicts }) => evicts && storage.ready.includes(node))
    .flatMap((departure) => {
      // The replicas of a node that is deleted move first.
      const reasons = drainObstacles(
        isDeleted(departure) ? { ...storage, volumes: [] } : storage,
        held,
        departure.node,
      );
      return reasons.length > 0 ? `${departure.name} cannot be drained now: ${summary(reasons)}` : [];
    });
  return {
    risks: losses.length > 0 ? [{ ...lossFinding(losses), refused: true }] : [],
    notes: [...(waits.length > 0 ? [`no node goes down while ${summary(waits)}`] : []), ...unique(obstacles)],
  };
}

/** Helm deletes a chart's claims with its release, and their data with them. Only a destroy asks for that. */
async function claimRisks({ kubernetes, wanted }: Cluster, plan: Plan): Promise<Risk[]> {
  const releases = plan.changes
    .filter(({ type, name }) => type === 'helm_release' && name.startsWith(clusterNames(wanted.id).addon('')))
    .flatMap(({ destroys, before }) => (destroys ? `${before.namespace}/${before.name}` : []));
  if (releases.length === 0 || !wanted.safetyChecks) return [];
  if (!clustersOf(plan).some(({ id, after }) => id === wanted.id && after)) return [];
  const { value: lost, unknown } = await reading(() => claimsLostWith(kubernetes, releases));
  if (!lost) return [refusal('storage-unchecked', `The claims of ${releases.join(', ')} are unknown: ${unknown}.`)];
  return lost.map(({ release, claim, volume }) =>
    refusal(
      'volume-loss',
      `This deploy uninstalls ${release}, which deletes ${claim} and its data. To keep the data, run`,
      `\`kubectl patch pv ${volume} -p '{"spec":{"persistentVolumeReclaimPolicy":"Retain"}}'\`.`,
      `If it may go, run \`kubectl delete pvc --wait=false -n ${claim.replace('/', ' ')}\`.`,
    ),
  );
}

/** Which nodes the plan takes down. That needs Kubernetes, so a login that has expired is renewed first. */
export async function readDepartures(project: Project, planned: { plan: Plan; seen: Observed[] }) {
  const affected = departuresOf(planned.plan, planned.seen).map(({ cluster }) => cluster);
  const lookAgain = ({ wanted, nodeObjects }: Observed) => nodeObjects.unknown && affected.includes(wanted.id);
  const seen = await Promise.all(
    planned.seen.map((it) => (lookAgain(it) ? survey(project.cluster(it.wanted.id)) : it)),
  );
  return { seen, departures: departuresOf(planned.plan, seen) };
}

/** Adds the findings to the report. It asks only a cluster in which a node goes down, or a release goes. */
export async function withStorage<T extends { plan: Plan; seen: Observed[]; report: PreviewReport }>(
  project: Project,
  planned: T,
): Promise<T> {
  const { seen, departures: all } = await readDepartures(project, planned);
  const extend = async (report: ClusterReport): Promise<ClusterReport> => {
    const departures = all.filter(({ cluster }) => cluster === report.id);
    const cluster = project.clusters.find(({ wanted }) => wanted.id === report.id);
    const known = [...report.risks, ...(cluster ? await claimRisks(cluster, planned.plan) : [])];
    if (departures.length === 0) return { ...report, risks: known };
    const { value, unknown } = await reading(() => findings(project.cluster(report.id), report, departures));
    const { risks = [], notes = [`storage and disruption budgets were not checked, since ${unknown}`] } = value ?? {};
    return { ...report, risks: [...known, ...risks], notes: [...report.notes, ...notes] };
  };
  return {
    ...planned,
    seen,
    report: { ...planned.report, clusters: await Promise.all(planned.report.clusters.map(extend)) },
  };
}
