import { ITerraformDependable, ref, TerraformProvider, TerraformStack } from 'cdktf';
import { Construct } from 'constructs';
import { ConfigPatch } from '../model/config-patch';
import { CONTROL_PLANE_GROUP } from '../model/defaults';
import { AddonStage } from '../model/enums';
import { NodeGroupOptions } from '../model/node-options';
import { checkChange, everything } from '../spec/checks/change';
import { cleanGroupOptions, isRecord, nearest } from '../spec/props';
import { GroupSpec } from '../spec/types';
import { apiAccess } from '../terraform/graph/api';
import { createNameSuffix, createSecrets, Milestone } from '../terraform/resources/cluster';
import { GraphElement } from '../terraform/resources/graph-element';
import { createOutputs } from '../terraform/resources/outputs';
import { createHelmProvider, requireProviders } from '../terraform/resources/providers';
import { ProblemError, throwIfErrors } from '../util/problem';
import { IAddon } from './addon';
import { bindAddon, planAddons, PlannedAddon } from './addon-binding';
import { planProps, TalosClusterProps } from './cluster-props';
import { claimsOf, ClusterState, dependency } from './cluster-state';
import { NodeGroup } from './node-group';
import { SecretsAttributes } from './secrets';
import { TalosNode } from './talos-node';

/** How to log in to the Kubernetes API as its admin, for providers of your own. */
export interface KubernetesCredentials {
  /** The cluster's endpoint, as a URL. */
  readonly host: string;
  /** The cluster's certificate authority, as PEM. */
  readonly caCertificate: string;
  /** The admin's certificate, as PEM. */
  readonly clientCertificate: string;
  /** The admin's key, as PEM. */
  readonly clientKey: string;
}

/** A Talos cluster on Proxmox: its images, VMs, secrets, machine configs and bootstrap. */
export class TalosCluster extends Construct {
  /** The name in Talos and Kubernetes. */
  public readonly clusterName: string;
  /** The URL of the Kubernetes API. */
  public readonly endpoint: string;
  /** The address that the control planes share, if any. */
  public readonly vip?: string;
  /** The Kubernetes version, without `v`. */
  public readonly kubernetesVersion: string;
  /** The config format that patches must follow, such as `v1.12`. */
  public readonly configContract: string;
  /** The pod ranges. */
  public readonly podCidrs: string[];
  /** The service ranges. */
  public readonly serviceCidrs: string[];
  /** The admin's kubeconfig. It is a secret. */
  public readonly kubeconfig: string;
  /** The admin's talosconfig. It is a secret. */
  public readonly talosconfig: string;
  /** The cluster's secrets, for Talos resources of your own. */
  public readonly secrets: SecretsAttributes;
  /** Usable by resources that depend on `ready`. */
  public readonly kubernetesCredentials: KubernetesCredentials;
  /** The control planes. */
  public readonly controlPlane: NodeGroup;
  /** Depend on this to run once the Kubernetes API answers, before add-ons and health gates. */
  public readonly bootstrapped: ITerraformDependable;
  /** Depend on this to run once every node is healthy and every add-on is installed. */
  public readonly ready: ITerraformDependable;

  /** @internal */
  public readonly _state: ClusterState;
  /** @internal */
  public readonly _groups: NodeGroup[] = [];
  private readonly helmProvider: TerraformProvider;
  private readonly stages: Record<AddonStage, ITerraformDependable>;

  public constructor(scope: Construct, id: string, props: TalosClusterProps = {}) {
    // Before super(), so that a refused cluster leaves nothing in the tree.
    const stack = TerraformStack.of(scope);
    const { value: planned, problems } = planProps(stack, id, props);
    const { blueprint, secrets } = planned;
    problems.push(...checkChange(blueprint, everything(blueprint)));
    throwIfErrors(problems, `Cluster ${String(id)}`);
    super(scope, id);

    const { cluster, groups } = blueprint;
    const providers = { proxmox: props?.proxmoxProvider ?? undefined, talos: props?.talosProvider ?? undefined };
    const state = (this._state = new ClusterState(this, blueprint, secrets, providers));
    const { references, resolved, rendered } = state;
    const { names } = references;
    claimsOf(stack).take(cluster, groups, providers.proxmox?.alias);
    state.warn(problems);
    this.node.addValidation(state);

    // No group's ID has a capital letter.
    const own = new Construct(this, 'Resources');
    requireProviders(stack);
    new GraphElement(own, resolved, rendered);
    if (cluster.options.clusterName === undefined) createNameSuffix(own, names);
    if (secrets.kind !== 'attributes') {
      createSecrets(own, names, cluster, {
        provider: providers.talos,
        file: secrets.kind === 'file' ? secrets.path : undefined,
      });
    }
    if (cluster.options.outputs ?? true) createOutputs(stack, references, resolved);
    const milestone = (name: 'bootstrapped' | 'platform' | 'workload' | 'ready') =>
      new Milestone(own, name, names[name], rendered);
    this.bootstrapped = milestone('bootstrapped');
    this.stages = { network: this.bootstrapped, platform: milestone('platform'), workload: milestone('workload') };
    this.ready = milestone('ready');
    this.helmProvider = createHelmProvider(own, names);

    const access = apiAccess(names);
    this.clusterName = references.clusterName;
    this.endpoint = references.endpoint;
    this.vip = cluster.options.vip;
    this.kubernetesVersion = cluster.kubernetesVersion;
    this.configContract = `v1.${cluster.contract}`;
    this.podCidrs = [...cluster.podCidrs];
    this.serviceCidrs = [...cluster.serviceCidrs];
    this.kubeconfig = references.token(names.local('kubeconfig'));
    this.talosconfig = references.token(`${names.talosconfig}.talos_config`);
    this.secrets = {
      machineSecrets: ref(names.local('secrets'), stack),
      clientConfiguration: ref(names.local('client'), stack),
    };
    this.kubernetesCredentials = {
      host: this.endpoint,
      caCertificate: references.token(access.caCertificate),
      clientCertificate: references.token(access.clientCertificate),
      clientKey: references.token(access.clientKey),
    };

    const wire = (plan: GroupSpec) => new NodeGroup(this, plan.id, { cluster: this, _plan: plan });
    this.controlPlane = groups.map(wire).find(({ groupId }) => groupId === CONTROL_PLANE_GROUP) as NodeGroup;
    for (const addon of planned.addons) this.bind(addon);
  }

  /** The control plane and every worker group. */
  public get nodeGroups(): NodeGroup[] {
    return [...this._groups];
  }

  /** Every node so far, control planes first. */
  public get nodes(): TalosNode[] {
    return this._groups.flatMap((group) => group.nodes);
  }

  /** Adds a group of workers. */
  public addNodeGroup(id: string, options: NodeGroupOptions = {}): NodeGroup {
    // The spread would hide options that are no object.
    if (!isRecord(options ?? {}))
      throwIfErrors(cleanGroupOptions(`workers.${id}`, options).problems, `Cluster ${this.node.id}`);
    return new NodeGroup(this, id, { ...options, cluster: this });
  }

  /** Adds an add-on. Its stage, not the order of the calls, says when it is installed. */
  public addAddon(addon: IAddon): void {
    const { value, problems } = planAddons([addon], this._state.blueprint.addons);
    throwIfErrors(problems, `Cluster ${this.node.id}`);
    for (const planned of value) this.bind(planned);
  }

  /** Adds a patch for every node, those of later groups too. Patches of groups and nodes come after it. */
  public addPatch(patch: ConfigPatch): void {
    this._state.addPatch('', patch, everything(this._state.blueprint));
  }

  /** Shows a warning at synth, unless `acknowledgeWarnings` lists its code. For add-ons. */
  public addWarning(code: string, message: string): void {
    this._state.warnAsIs(code, message);
  }

  /** The node with this name. Throws if there is none. */
  public findNode(name: string): TalosNode {
    const { nodes } = this;
    const found = nodes.find((node) => node.name === name);
    if (found) return found;
    const known = nodes.map((node) => node.name);
    const fix = `use ${nearest(String(name), known) ?? `one of ${known.slice(0, 10).join(', ')}`}`;
    throw new ProblemError(
      [{ code: 'node-missing', path: 'findNode', value: name, reason: 'is no node of this cluster', fix }],
      `Cluster ${this.node.id}`,
    );
  }

  /** Holds the bootstrap until a load balancer or DNS record for the endpoint exists. */
  public bootstrapAfter(dependable: ITerraformDependable): void {
    this._state.waitFor('bootstrap', dependency('bootstrapAfter', dependable));
  }

  private bind(planned: PlannedAddon): void {
    const dependsOn = [this.stages[planned.plan.stage]];
    bindAddon(this._state, planned, { cluster: this, dependsOn, helmProvider: this.helmProvider });
  }
}
