import { AddonStage } from '../../model/enums';
import { isControlPlane } from '../../spec/types';
import { Blocks } from '../blocks';
import { addonLogin, addonRecord, admin } from './addon-login';
import { anchor } from './anchor';
import { awaitApi, awaitApiAfterRoll, kubeconfig, protectReleases } from './api';
import { births } from './births';
import { bootstrap } from './bootstrap';
import { configs } from './configs';
import { Graph, GraphInput } from './context';
import { clusterRecord, nodeRecords } from './fixed';
import { gateCount, members } from './gates';
import { guards } from './guards';
import { images } from './images';
import { inventory, placement } from './inventory';
import { kubernetes, machines } from './machines';
import { finished, rollRecord } from './progress';
import { protection } from './protection';
import { vms } from './vms';

/** Takes what it must wait for, and returns what the next step waits for. */
type Step = (graph: Graph, after: string[]) => string[];

/** The add-ons of `stage` wait for `milestone`, and the next step waits for them. */
const addons =
  (stage: AddonStage, milestone: 'bootstrapped' | 'platform' | 'workload'): Step =>
  ({ blocks, names, waits }, after) => [
    blocks.complete(names[milestone], { depends_on: after }),
    ...waits.stages[stage],
  ];

// Before any gate: a node is unhealthy while its kubelet certificate waits for an approver.
const PLATFORM = [awaitApi, addons(AddonStage.NETWORK, 'bootstrapped'), addons(AddonStage.PLATFORM, 'platform')];
const END = [finished, awaitApiAfterRoll, addons(AddonStage.WORKLOAD, 'workload')];

const inTurn =
  (...steps: Step[]): Step =>
  (graph, after) =>
    steps.reduce((earlier, step) => step(graph, earlier), after);

const sideBySide =
  (...steps: Step[]): Step =>
  (graph, after) =>
    steps.flatMap((step) => step(graph, after));

/** Kubernetes goes before the machines, so that an edited config carries a version that already runs. */
const CHECKED = inTurn(...PLATFORM, kubernetes, machines, ...END);
/**
 * The machines wait for nothing, so that a fix reaches a cluster whose API is down. Nor does the platform wait for
 * them: after a failed deploy the state would hold both orders, which is a cycle.
 */
const UNCHECKED = inTurn(sideBySide(machines, inTurn(...PLATFORM, kubernetes)), ...END);

const MECHANISMS = [
  ...[inventory, placement, anchor, members, clusterRecord, nodeRecords, images, vms, births, configs],
  ...[gateCount, kubeconfig, admin, addonLogin, addonRecord, protectReleases, guards, protection, rollRecord],
];

/** The whole resource graph of one cluster. docs/architecture.md explains it. */
export function renderGraph(input: GraphInput): Blocks {
  const { resolved, references, providers } = input;
  const graph: Graph = {
    ...input,
    ...resolved,
    cluster: resolved.blueprint.cluster,
    blocks: new Blocks({ ...providers }),
    names: references.names,
    controlPlanes: resolved.nodes.filter(isControlPlane),
    workers: resolved.nodes.filter((node) => !isControlPlane(node)),
  };
  for (const mechanism of MECHANISMS) mechanism(graph);
  const last = (graph.cluster.safetyChecks ? CHECKED : UNCHECKED)(graph, bootstrap(graph));
  graph.blocks.complete(graph.names.ready, { depends_on: last });
  return graph.blocks;
}
