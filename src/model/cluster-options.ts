import { NodeRole } from './enums';
import { ExtraHealthCheck } from './health-check';
import { MachineOptions } from './machine-options';
import { NodeGroupOptions } from './node-options';

/** What differs on one Proxmox host. It overrules the cluster's setting, and yields to a group's or a node's. */
export interface HostOptions {
  /**
   * The bridge of the first NIC.
   * @default - the cluster's `bridge`
   */
  readonly bridge?: string;
  /**
   * The storage for VM disks.
   * @default - the cluster's `datastore`
   */
  readonly datastore?: string;
  /**
   * Kubernetes labels for the nodes on this host. They follow a VM that has moved at the next deploy.
   * @default - none
   */
  readonly labels?: Record<string, string>;
}

/** A node that the cluster had before this library. It counts in every check, and gets no config. */
export interface OldNode {
  /** Whether it is a member of etcd. */
  readonly role: NodeRole;
  /** Its own address. For a control plane, the one that etcd advertises. */
  readonly address: string;
}

/** What `talos-proxmox adopt` found. It writes or prints these. */
export interface AdoptOptions {
  /**
   * The tag that a lost state gave its VMs, such as `state-20260101120000`. Only VMs with it are taken over.
   * @default - no state was lost: the cluster was made elsewhere, and every node of the program joins it
   */
  readonly stateTag?: string;
  /**
   * The nodes that were made elsewhere, by hostname. Remove each once `talos-proxmox retire` has taken it out.
   * @default - none
   */
  readonly oldNodes?: Record<string, OldNode>;
  /** The Kubernetes version that ran. The cluster's `kubernetesVersion` must equal it until one deploy has finished. */
  readonly kubernetesVersion: string;
  /**
   * The name that the lost state made up, such as `lab-1a2b3c4d`.
   * @default - none, for a cluster with `clusterName`
   */
  readonly generatedName?: string;
}

/** Where nodes pull the images of one registry from. */
export interface RegistryMirror {
  /** URLs, tried in order. */
  readonly endpoints: string[];
  /**
   * Use each URL's path as it is, without appending `/v2`.
   * @default - true for an endpoint whose path starts with `/v2`
   */
  readonly overridePath?: boolean;
}

/** The settings of a cluster that are plain data. */
export interface ClusterOptions extends MachineOptions {
  /**
   * The name in Talos and Kubernetes. If given, it also starts the names of VMs and files, in place of the ID, and
   * must be unique on the Proxmox cluster. Fixed when the cluster is made.
   * @default '<id>-<random hex>'
   */
  readonly clusterName?: string;
  /**
   * The Kubernetes version. An edit runs Talos's own upgrade, by one minor at most.
   * @default '1.36.3'
   */
  readonly kubernetesVersion?: string;
  /**
   * The Talos minor, `v1.11` to `v1.14`, whose config format is generated. It need not follow `talosVersion`.
   * @default 'v1.12'
   */
  readonly configContract?: string;
  /**
   * The Proxmox hosts that nodes are spread over. Adding one moves nothing; removing one migrates its VMs.
   * @default ['pve']
   */
  readonly hosts?: string[];
  /**
   * Bridge and storage, by host.
   * @default - the same on every host
   */
  readonly hostOptions?: Record<string, HostOptions>;
  /**
   * The control planes. Their group ID is `cp`.
   * @default - three nodes
   */
  readonly controlPlane?: NodeGroupOptions;
  /**
   * Worker groups, by ID.
   * @default - none
   */
  readonly workers?: Record<string, NodeGroupOptions>;
  /**
   * A free address in the control planes' network, which they share for the Kubernetes API. It can be added later.
   * @default - none
   */
  readonly vip?: string;
  /**
   * The address of the Kubernetes API, such as a load balancer or DNS name, with or without `https://` and port.
   * @default - the VIP, else the anchor's address, on port 6443
   */
  readonly endpoint?: string;
  /**
   * The endpoints written to the talosconfig.
   * @default - the control planes' addresses
   */
  readonly talosEndpoints?: string[];
  /**
   * Further names and addresses for the certificates of the Kubernetes and Talos APIs.
   * @default - none
   */
  readonly certSans?: string[];
  /**
   * Pod ranges, one for each family. Fixed when the cluster is made.
   * @default - `10.244.0.0/16` and `fd00:10:244::/56`, for the families that the control planes have
   */
  readonly podCidrs?: string[];
  /**
   * Service ranges, one for each family. Fixed when the cluster is made.
   * @default - `10.96.0.0/12` and `fd00:10:96::/112`, for the families of the pod ranges
   */
  readonly serviceCidrs?: string[];
  /**
   * Let workloads run on control planes.
   * @default - true while there is no untainted worker
   */
  readonly scheduleOnControlPlanes?: boolean;
  /**
   * Mirrors by registry, such as `docker.io`, or `*` for all.
   * @default - none
   */
  readonly registryMirrors?: Record<string, RegistryMirror>;
  /**
   * Add the stack outputs, each prefixed `<id>_`.
   * @default true
   */
  readonly outputs?: boolean;
  /**
   * The control plane that bootstraps etcd and is the last to go. Move it, and deploy, before you remove that node.
   * @default - the first control plane
   */
  readonly anchorNode?: string;
  /**
   * Refuse any plan that destroys the secrets or a control plane.
   * @default false
   */
  readonly deletionProtection?: boolean;
  /**
   * The names of nodes whose data disks, local volumes or last replicas a removal, rename or rebuild may delete, and
   * of workers that may go while a new group comes. Set it for that one deploy. `cdktf destroy` does not need it.
   * @default - none: such a plan is refused
   */
  readonly allowDataLoss?: string[];
  /**
   * Takes over a running cluster that was made elsewhere, or whose state is lost. It stays in the program for good.
   * @default - the state makes the cluster
   */
  readonly adopt?: AdoptOptions;
  /**
   * Turn it off only for a sick cluster: without health checks and graceful removal, all nodes may restart at once.
   * @default true
   */
  readonly safetyChecks?: boolean;
  /**
   * How long each health check, and the bootstrap, waits before the deploy stops.
   * @default 10
   */
  readonly healthTimeoutMinutes?: number;
  /**
   * How long `talos-proxmox` waits before each node for storage and `extraHealthChecks`, and then for its drain.
   * @default 60
   */
  readonly drainTimeoutMinutes?: number;
  /**
   * What must hold in Kubernetes before a node goes down, besides whole storage. `talos-proxmox deploy` waits for it.
   * Plain `cdktf deploy` cannot wait, so it then takes only one node down in a deploy.
   * @default - none
   */
  readonly extraHealthChecks?: ExtraHealthCheck[];
  /**
   * Codes of the warnings that you have read and accept. They are no longer shown.
   * @default - none
   */
  readonly acknowledgeWarnings?: string[];
  /**
   * Codes of refusals at synth that this cluster may pass, such as `pod-range-size` with a CNI that hands out its own
   * addresses. A refusal that can be passed says so. Those of a patch go in that patch's options.
   * @default - none
   */
  readonly acceptRisks?: string[];
}
