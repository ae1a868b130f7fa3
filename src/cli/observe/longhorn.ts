// What "whole" means to Longhorn, after `isHealthyAndActiveReplica` and the volume controller of longhorn-manager.
// src/terraform/safety/storage.tf asks the same of a plain deploy.
import { groupBy, unique } from '../../util/data';
import { Kubernetes, NodeObject } from '../clients/kubernetes';
import { Longhorn, LonghornNode, Replica } from '../clients/longhorn';
import { Volume } from './volumes';

/** Once all replicas have failed, Longhorn salvages the volume from those that failed last. */
function withNewestData(replicas: Replica[]): Replica[] {
  const filled = replicas.filter(({ metadata, spec }) => spec.active && spec.healthyAt && !metadata.deletionTimestamp);
  const failures = filled.map(({ spec }) => spec.failedAt).sort();
  const newest = failures.includes('') ? '' : failures.at(-1);
  return filled.filter(({ spec }) => spec.failedAt === newest);
}

const takesReplicas = ({ spec, status }: LonghornNode): boolean =>
  spec.allowScheduling &&
  Object.entries(spec.disks).some(([name, disk]) => disk.allowScheduling && status.diskStatus[name]?.isReady);

export async function readLonghorn(kubernetes: Kubernetes, nodes: NodeObject[]): Promise<Volume[]> {
  const longhorn = new Longhorn(kubernetes);
  const nodeNamed = new Map(nodes.map((node) => [node.name, node]));
  const stores = (await longhorn.nodes()).filter(({ metadata }) => nodeNamed.has(metadata.name));
  if (stores.length === 0) return [];
  const [volumes, replicas] = await Promise.all([longhorn.volumes(), longhorn.replicas()]);
  const replicasOf = groupBy(replicas, ({ spec }) => spec.volumeName);
  const disks = new Map(
    stores.flatMap(({ metadata, status }) =>
      Object.values(status.diskStatus).map((disk) => [disk.id, { ...disk, node: metadata.name }]),
    ),
  );
  const nodesWithDisks = unique([...disks.values()].map(({ node }) => node));
  const targets = stores
    .filter(takesReplicas)
    .map(({ metadata }) => metadata.name)
    .filter((name) => nodeNamed.get(name)?.isReady && !nodeNamed.get(name)?.isCordoned);

  return volumes.map(({ metadata: { name }, spec, status }) => {
    const { namespace, pvcName } = status.kubernetesStatus;
    const claim = pvcName ? `${namespace}/${pvcName}` : name;
    const newest = withNewestData(replicasOf.get(name) ?? []).filter((replica) => disks.has(replica.spec.diskID));
    const copies = newest.map(({ spec: { nodeID, diskID, diskPath, failedAt } }) => ({
      node: nodeID,
      path: diskPath,
      isUp: !failedAt && Boolean(disks.get(diskID)?.isReady && nodeNamed.get(nodeID)?.isReady),
    }));
    const up = copies.filter(({ isUp }) => isUp).length;
    // No wait brings more replicas than there are nodes, nor a volume back whose disks are gone.
    const wanted = Math.min(spec.numberOfReplicas, nodesWithDisks.length);
    const isLost = newest.every((replica) => disks.get(replica.spec.diskID)?.isReplaced);
    // By default Longhorn rebuilds a volume only while it is attached.
    const isIdle = status.state === 'detached' && up > 0;
    const isWhole = up >= wanted || isLost || isIdle;
    return {
      kind: 'longhorn',
      claims: [claim],
      copies,
      needs: 1,
      targets: spec.dataLocality === 'strict-local' ? [] : targets,
      degraded: isWhole ? undefined : `Longhorn has ${up} of ${wanted} replicas of ${claim}`,
    };
  });
}
