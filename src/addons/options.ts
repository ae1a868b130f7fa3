import { IAddon } from '../constructs/addon';
import { ConfigPatch } from '../model/config-patch';
import { AddonStage } from '../model/enums';

/** The Pod Security Standard that a namespace enforces. */
export enum PodSecurityLevel {
  /** Anything goes: for storage, network and device drivers. */
  PRIVILEGED = 'privileged',
  /** No host access. Talos enforces it wherever no other level is set. */
  BASELINE = 'baseline',
  /** As baseline, and pods must drop root and all capabilities. */
  RESTRICTED = 'restricted',
}

/** What `HelmChart` and `Manifests` have in common. */
export interface ReleaseOptions {
  /**
   * The namespace of the release, and of objects that name none. An edit uninstalls the release and installs it anew.
   * @default 'default'
   */
  readonly namespace?: string;
  /**
   * Make the namespace if it is missing. It is never deleted.
   * @default true
   */
  readonly createNamespace?: boolean;
  /**
   * The level that the namespace enforces.
   * @default - the level that another add-on gives this namespace, else the cluster's: baseline
   */
  readonly podSecurity?: PodSecurityLevel;
  /**
   * The name of the Helm release. An edit uninstalls the release and installs it anew.
   * @default - the ID
   */
  readonly releaseName?: string;
  /**
   * Adopt objects that exist already, and replace a release of this name that another tool installed. What it adopts
   * is deleted with the release.
   * @default false
   */
  readonly takeOwnership?: boolean;
  /**
   * When it is installed.
   * @default AddonStage.WORKLOAD
   */
  readonly stage?: AddonStage;
  /**
   * Add-ons of the same cluster that are installed before this one, and removed after it.
   * @default - none: it runs beside the others of its stage
   */
  readonly after?: IAddon[];
  /**
   * Wait until its pods, volume claims and load balancers are ready, and fail the deploy if they do not get there.
   * @default true
   */
  readonly wait?: boolean;
  /**
   * How long an install, upgrade or uninstall may take.
   * @default 10
   */
  readonly timeoutMinutes?: number;
  /**
   * Image extensions that it needs. An edit upgrades the nodes in place.
   * @default - none
   */
  readonly extensions?: string[];
  /**
   * Machine config patches that it needs.
   * @default - none
   */
  readonly patches?: ConfigPatch[];
  /**
   * The IDs of the groups that get `extensions` and `patches`; `cp` is the control plane. It does not place pods.
   * @default - all
   */
  readonly groups?: string[];
}

/** What the built-in add-ons that install a chart have in common. */
export interface ChartOptions {
  /**
   * The chart's version. An edit upgrades the release.
   * @default - the version that the add-on's description names, with a warning
   */
  readonly version?: string;
  /**
   * A mirror of the chart repository, as `https://` or `oci://` URL without the chart's name.
   * @default - the project's own repository
   */
  readonly repository?: string;
  /**
   * Add-ons of the same cluster that are installed before this one, and removed after it.
   * @default - none: it runs beside the others of its stage
   */
  readonly after?: IAddon[];
  /**
   * YAML files of values, relative to the working directory, merged over the add-on's. The later wins.
   * @default - none
   */
  readonly valuesFiles?: string[];
  /**
   * Chart values, merged last: maps merge, lists are replaced, `null` removes a key. Plans hide them.
   * @default - none
   */
  readonly values?: Record<string, unknown>;
  /**
   * How long an install, upgrade or uninstall may take.
   * @default 10
   */
  readonly timeoutMinutes?: number;
}
