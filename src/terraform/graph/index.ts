import { METADATA_KEY } from '../../contract/metadata';
import { AddonStage } from '../../model/enums';
import { ResolvedNode } from '../../spec/resolve';
import { isControlPlane } from '../../spec/types';
import { Blocks } from '../blocks';
import { awaitApi, awaitApiAfterRollout, credentials } from './api';
import { configs } from './configs';
import { byName, Graph, GraphInput } from './context';
import { bootstrap, creationRecord } from './creation';
import { effects } from './effects';
import { guards } from './guards';
import { addresses } from './health';
import { images } from './images';
import { keptDisks } from './kept-disks';
import { kubernetes, machines } from './machines';
import { addonRecord, deletionProtection, finishedRecords, fixedRecords, minorRecords, rolloutRecord } from './records';
import { refuseDuringRestore } from './restore';
import { compareSecretsFile } from './secrets-file';
import { vms } from './vms';
import { wanted } from './wanted';

/** The order of a deploy from the bootstrap on. Each step takes what it waits for, and returns what the next does. */
function orderSteps(graph: Graph): void {
  const { blocks, names, cluster, waits } = graph;
  // The add-ons of a stage wait for its milestone, and the next step waits for them.
  const addons = (stage: AddonStage, milestone: string, after: string[]) => [
    blocks.extend(milestone, { depends_on: after }),
    ...waits.stages[stage],
  ];

  const bootstrapped = bootstrap(graph);
  // These come before any health check, since a node is unhealthy while its kubelet certificate waits for an approver.
  const network = addons(AddonStage.NETWORK, names.bootstrapped, awaitApi(graph, bootstrapped));
  const platform = addons(AddonStage.PLATFORM, names.platform, network);
  // Kubernetes goes before the machines, so that an edited config carries a version that already runs.
  const upgraded = kubernetes(graph, platform);
  // Without safety checks the machines wait for nothing, so that a fix reaches a cluster whose API is down. Nor does
  // the platform wait for them: after a failed deploy the state would hold both orders, which is a cycle.
  const rolledOut = cluster.safetyChecks ? machines(graph, upgraded) : [...machines(graph, bootstrapped), ...upgraded];
  const serving = awaitApiAfterRollout(graph, finishedRecords(graph, rolledOut));
  blocks.extend(names.ready, { depends_on: minorRecords(graph, addons(AddonStage.WORKLOAD, names.workload, serving)) });
}

/** The whole resource graph of one cluster. docs/architecture.md explains it. */
export function renderGraph(input: GraphInput): Blocks {
  const { resolved, references, providers } = input;
  const graph: Graph = {
    ...input,
    ...resolved,
    cluster: resolved.blueprint.cluster,
    controlPlanes: resolved.nodes.filter(isControlPlane),
    workers: resolved.nodes.filter((node) => !isControlPlane(node)),
    names: references.names,
    locals: references.locals,
    safety: references.safety,
    blocks: new Blocks({ ...providers }),
    sharedPatches: new Map(),
  };
  addresses(graph);
  images(graph);
  vms(graph);
  configs(graph);
  credentials(graph);
  addonRecord(graph);
  rolloutRecord(graph);
  deletionProtection(graph);
  const createdAt = (nodes: ResolvedNode[]) => byName(nodes, (node) => creationRecord(graph, node));
  guards(graph, {
    kept_disks: keptDisks(graph),
    fixed_settings: fixedRecords(graph),
    control_planes_created_at: createdAt(graph.controlPlanes),
    workers_created_at: createdAt(graph.workers),
    ...effects(graph),
  });
  compareSecretsFile(graph);
  refuseDuringRestore(graph);
  orderSteps(graph);
  graph.blocks.metadata = { [METADATA_KEY]: { [graph.cluster.id]: wanted(graph) } };
  return graph.blocks;
}
