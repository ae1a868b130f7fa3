import { sha256 } from '../../state/identity';
import { RollRecord } from '../../state/metadata';
import { minorOf } from '../../talos/versions';
import { interpolate, isNew, literal } from '../syntax';
import { TAG } from '../tags';
import { Graph, TIMESTAMP } from './context';

/** Stands for exactly these VMs: once it is recorded, each of them has joined. */
export function nodesKey({ nodes }: Graph): string {
  const builds = nodes.map(({ name, rebuildRevision = '' }) => `${name} ${rebuildRevision}`);
  return `nodes.${sha256(JSON.stringify(builds.sort())).slice(0, 8)}`;
}

/** Once it is recorded, the state says to reset every control plane but this anchor when it is removed. */
export const resetsKey = ({ names }: Graph): string => `resets.${interpolate(names.local('anchor'))}`;

/**
 * Tags are written before a roll, and these records after it. So a version that is in a tag, but has no record yet,
 * belongs to a roll that stopped halfway. `finished` lists the records that earlier deploys made.
 */
export function finished(graph: Graph, after: string[]): string[] {
  const { blocks, names, cluster, nodes } = graph;
  const andPrevious = (tag: string, version: string) => [0, 1].map((back) => `${tag}${minorOf(version) - back}`);
  const keys = new Set([
    'deploy',
    nodesKey(graph),
    ...(cluster.safetyChecks ? [resetsKey(graph)] : []),
    ...andPrevious(TAG.kubernetes, cluster.kubernetesVersion),
    ...nodes.flatMap(({ image }) => andPrevious(TAG.talos, image.talosVersion.value)),
  ]);
  blocks.add(names.finished, {
    for_each: interpolate(`toset(${literal([...keys].sort())})`),
    ...TIMESTAMP,
    depends_on: after,
  });
  blocks.local(
    names.local('finished'),
    interpolate(`[for key, record in ${names.finished} : key if !${isNew('record.input')}]`),
  );
  return [names.finished];
}

/** Tells `talos-proxmox preview` the roles and the order, before and after, from a plan alone. */
export function rollRecord({ blocks, names, cluster, blueprint }: Graph): void {
  const input: RollRecord = {
    safety_checks: cluster.safetyChecks,
    groups: blueprint.groups.map(({ id, role, maxUnavailable, nodes }) => ({
      id,
      role,
      max_unavailable: maxUnavailable,
      nodes: nodes.map(({ name }) => name),
    })),
  };
  blocks.add(names.roll, { input });
}
