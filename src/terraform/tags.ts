import { Token } from 'cdktf';
import { hasLocalIso } from '../spec/image';
import { ClusterSpec, ImageSpec, NodeSpec, statedAddress } from '../spec/types';
import { sha256 } from '../state/identity';
import { minorOf } from '../talos/versions';

// A plan cannot see what the state held before, but it can list the VMs. So each VM's tags record what guards and
// gates must compare with. Running clusters carry them: never change a format.

export const TAG = {
  talos: 'talos-1.',
  kubernetes: 'k8s-1.',
  hardware: 'hw-',
  disks: 'disks.',
  backup: 'disks.backup-',
  anchor: 'anchor.',
  api: 'api-',
  controlPlane: 'role-controlplane',
  worker: 'role-worker',
  localIso: '.iso',
} as const;

export const clusterTag = ({ prefix }: ClusterSpec): string => `cluster-${prefix}`;

/** The length of the start of a hardware tag that stands for `rebuildRevision`. */
const REBUILD_PART = TAG.hardware.length + 4;

/** An expression over two hardware tags. */
export const isSameBuild = (one: string, other: string): string =>
  `substr(${one}, 0, ${REBUILD_PART}) == substr(${other}, 0, ${REBUILD_PART})`;

export const hardwareTag = (node: NodeSpec, hash: string): string =>
  `${TAG.hardware}${sha256(node.rebuildRevision ?? '').slice(0, 4)}${hash}`;

/** Where the node is on the network: its stated address, else its MAC. */
export function addressTag(node: NodeSpec): string {
  const stated = statedAddress(node);
  const place = stated === undefined || Token.isUnresolved(stated) ? node.macAddress.value : stated;
  return `addr-${place.replaceAll(':', '-')}`;
}

/** The tags that synth can tell. */
export function literalTags(cluster: ClusterSpec, node: NodeSpec, image: ImageSpec): string[] {
  const disks = node.disks.map(({ slot, sizeGiB }) => `${slot}-${sizeGiB}`).join('.');
  return [
    clusterTag(cluster),
    addressTag(node),
    `${TAG.disks}${disks}${hasLocalIso(image) ? TAG.localIso : ''}`,
    `${TAG.kubernetes}${minorOf(cluster.kubernetesVersion)}`,
    `${TAG.talos}${minorOf(image.talosVersion.value)}`,
  ];
}
