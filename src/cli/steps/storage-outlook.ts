// What the data and the pods in the cluster mean for a plan, before anyone approves it.
import { unique } from '../../util/data';
import { reading } from '../context';
import { Observed } from '../observe/observe';
import { readHeldPods } from '../observe/pods';
import { Cluster, Project } from '../observe/project';
import { readStorage } from '../observe/storage';
import { survey } from '../observe/upkeep';
import { ClusterReport, has, PreviewReport } from '../report/report';
import { Departure, departuresOf, isDeleted } from '../route/departures';
import { drainObstacles, lostAnyway, waitsFor } from '../route/storage';
import { Plan } from '../system/plan';
import { lossFinding, summary } from './drain';

async function findings({ kubernetes, wanted }: Cluster, report: ClusterReport, departures: Departure[]) {
  const [storage, held] = await Promise.all([
    readStorage(kubernetes, wanted.extraHealthChecks),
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

/** Which nodes the plan takes down. That needs Kubernetes, so a login that has expired is renewed first. */
export async function readDepartures(project: Project, planned: { plan: Plan; seen: Observed[] }) {
  const affected = departuresOf(planned.plan, planned.seen).map(({ cluster }) => cluster);
  const lookAgain = ({ wanted, nodeObjects }: Observed) => nodeObjects.unknown && affected.includes(wanted.id);
  const seen = await Promise.all(
    planned.seen.map((it) => (lookAgain(it) ? survey(project.cluster(it.wanted.id)) : it)),
  );
  return { seen, departures: departuresOf(planned.plan, seen) };
}

/** Adds the findings to the report. It asks only a cluster in which a node goes down. */
export async function withStorage<T extends { plan: Plan; seen: Observed[]; report: PreviewReport }>(
  project: Project,
  planned: T,
): Promise<T> {
  const { seen, departures: all } = await readDepartures(project, planned);
  const extend = async (report: ClusterReport): Promise<ClusterReport> => {
    const departures = all.filter(({ cluster }) => cluster === report.id);
    if (departures.length === 0) return report;
    const { value, unknown } = await reading(() => findings(project.cluster(report.id), report, departures));
    const { risks = [], notes = [`storage and disruption budgets were not checked, since ${unknown}`] } = value ?? {};
    return { ...report, risks: [...report.risks, ...risks], notes: [...report.notes, ...notes] };
  };
  return {
    ...planned,
    seen,
    report: { ...planned.report, clusters: await Promise.all(planned.report.clusters.map(extend)) },
  };
}
