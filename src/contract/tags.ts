// A plan cannot read the earlier state, but it can list the VMs. So each VM's tags record what the next plan must
// compare with, and terraform/safety/inventory.tf reads them. Running clusters carry them: never change a format.

const tag = (start: string) => ({
  start,
  of: (value: string | number) => `${start}${value}`,
  matches: (text: unknown) => String(text).startsWith(start),
});

export const TAGS = {
  /** `cluster-home`: the cluster's name, or else its ID. */
  cluster: tag('cluster-'),
  /** `state-20260101120000`: when the Terraform state that owns the VM was made. */
  state: tag('state-'),
  /** `role-controlplane` or `role-worker`. The anchor has `anchor.<hostname>` in its place. */
  role: tag('role-'),
  anchor: tag('anchor.'),
  /** `node.lab-cp-1`, on a VM whose name is not its node's. */
  node: tag('node.'),
  /** `etcd.2`, on control planes: how many deploys have added any. */
  generation: tag('etcd.'),
  /** `etcd.pinned-7`, on a control plane whose patches choose etcd's image. It has the minor if the image tells. */
  pinnedEtcd: tag('etcd.pinned'),
  /** `api-vip` or `api-anchor`, on control planes with a VIP: where Terraform reaches the Kubernetes API. */
  api: tag('api-'),
  /** The node's stated address, or else its MAC. */
  address: tag('addr-'),
  /** Four digits for `rebuildRevision`, seven for all that needs a restart, then a moved cloud-init drive. */
  hardware: tag('hw-'),
  /** `hw.restarted` on a VM that the provider may restart, and `hw.kept` on any other. */
  restart: tag('hw.'),
  /** `disks.0-20.1-100.iso`: slots with their sizes, and whether a CD is on the host's own storage. */
  disks: tag('disks.'),
  /** One digit for each disk: whether Proxmox backs it up. */
  backup: tag('disks.backup-'),
  /** `disks.names.1-data.2-`: the name under which Talos mounts each data disk, if it does. */
  volumeNames: tag('disks.names.'),
  /**
   * `disks.kept-1.2`: the slots of its kept disks. Their holders have no tag of a node, but
   * `disks.holder.<cluster>.<state tag>` and `disks.of.<node>.<slot>-<size>.<own VM ID>`.
   */
  kept: tag('disks.kept-'),
  /** One for each taint of a worker: six digits for its key and effect, and four for its value. */
  taint: tag('taint-'),
  /** The minor versions of the last deploy. They are written before the upgrade runs. */
  talos: tag('talos-1.'),
  kubernetes: tag('k8s-1.'),
};

/** Stands in the hardware tag for the hash, on a VM that the next deploy must restart. */
export const RESTART_OWED = '0000000';

/** Whether a tag has one of the formats above. Users keep tags that only start alike, such as `role-db`. */
export function isLibraryTag(text: string): boolean {
  const { cluster, state, anchor, address, hardware, disks, talos, kubernetes, generation, role, api } = TAGS;
  return (
    [TAGS.node, cluster, state, anchor, address, hardware, disks].some(({ matches }) => matches(text)) ||
    [talos, kubernetes, generation].some(
      ({ matches, start }) => matches(text) && /\d/.test(text.charAt(start.length)),
    ) ||
    /^(taint-[0-9a-f]{10}|etcd\.pinned(-\d+)?)$/.test(text) ||
    [
      role.of('controlplane'),
      role.of('worker'),
      api.of('vip'),
      api.of('anchor'),
      TAGS.restart.of('restarted'),
      TAGS.restart.of('kept'),
    ].includes(text)
  );
}
