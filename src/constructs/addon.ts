import { ITerraformDependable, TerraformProvider } from 'cdktf';
import { Construct } from 'constructs';
import { ConfigPatch } from '../model/config-patch';
import { AddonStage } from '../model/enums';
import type { TalosCluster } from './talos-cluster';

/** What an add-on gets to work with. */
export interface AddonContext {
  /** The cluster. Groups may still be added to it, so read its nodes lazily. */
  readonly cluster: TalosCluster;
  /** What each of the add-on's resources must depend on, to be made in its stage. */
  readonly dependsOn: ITerraformDependable[];
  /** A Helm provider that is logged in to the cluster. */
  readonly helmProvider: TerraformProvider;
}

/** What an add-on brings. Its patches go to the nodes of its `groups`. */
export interface AddonConfig {
  /**
   * Patches for nodes of both roles.
   * @default - none
   */
  readonly patches?: ConfigPatch[];
  /**
   * Patches for control planes.
   * @default - none
   */
  readonly controlPlanePatches?: ConfigPatch[];
  /**
   * Patches for workers.
   * @default - none
   */
  readonly workerPatches?: ConfigPatch[];
  /**
   * Patches for single nodes, by node name. They come after the add-on's other patches.
   * @default - none
   */
  readonly nodePatches?: Record<string, ConfigPatch[]>;
  /**
   * The version that is installed, for software that must be upgraded one minor at a time. A plan that moves it by
   * more, up or down, is refused. A new major version is not checked.
   * @default - any step is allowed
   */
  readonly stepwiseVersion?: string;
  /**
   * The VM IDs after which it names Proxmox volumes, by the prop that sets each. Deleting a VM with such an ID would
   * delete those volumes, so a node or template that has one is refused, and so is a plan that finds one.
   * @default - none
   */
  readonly volumeOwners?: Record<string, number>;
  /**
   * What the next stage waits for.
   * @default - none
   */
  readonly resources?: ITerraformDependable[];
}

/** Software that is installed, upgraded and removed with the cluster. */
export interface IAddon {
  /** Unique in the cluster, and part of the Terraform addresses. */
  readonly id: string;
  /** When it is installed. */
  readonly stage: AddonStage;
  /**
   * Image extensions that it needs.
   * @default - none
   */
  readonly extensions?: string[];
  /**
   * The IDs of the groups that get its extensions and patches; `cp` is the control plane.
   * @default - all
   */
  readonly groups?: string[];

  /**
   * Makes the add-on's resources, once for each cluster that it is added to.
   *
   * `scope` sits right under the stack, with the ID `<cluster>_addon_<id>`, so wrapping the cluster in another
   * construct changes no address.
   */
  bind(scope: Construct, context: AddonContext): AddonConfig;
}
