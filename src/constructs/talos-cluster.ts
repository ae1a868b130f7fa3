import { Aspects, ITerraformDependable, TerraformProvider, TerraformStack, Token } from 'cdktf';
import { Construct } from 'constructs';
import { ClusterOptions } from '../model/cluster-options';
import { ConfigPatch } from '../model/config-patch';
import { NodeGroupOptions } from '../model/node-options';
import { kubePrismPortOf } from '../patches';
import { everything } from '../spec/checks/change';
import { cleanGroupOptions, isRecord, nearest } from '../spec/props';
import { isControlPlane } from '../spec/types';
import { loginFields } from '../terraform/graph/api';
import { createNameSuffix, createSecrets, Milestone } from '../terraform/resources/cluster';
import { GraphElement } from '../terraform/resources/graph-element';
import { createOutputs } from '../terraform/resources/outputs';
import { createHelmProvider, holdTalosProvider } from '../terraform/resources/providers';
import { ProblemError, throwIfErrors } from '../util/problem';
import { IAddon } from './addon';
import { NodeGroup } from './node-group';
import { bindAddon, checkAddons, CheckedAddon } from './private/addon-binding';
import { checkProps } from './private/check-props';
import { ClusterState, dependency } from './private/cluster-state';
import { scopedId } from './private/ids';
import { validateAgainstOthers } from './private/other-clusters';
import { Secrets, SecretsAttributes, SecretsChoice } from './secrets';
import { TalosNode } from './talos-node';

/** The settings of a cluster. Those that it shares with groups and nodes are their defaults. */
export interface TalosClusterProps extends ClusterOptions {
  /**
   * Starts the cluster's Terraform addresses and outputs. Set it to the present value before you move or rename the
   * construct: another value is another cluster.
   * @default - the construct's ID if that is in lower case, else its path in the stack, such as `prod-cluster`
   */
  readonly clusterId?: string;
  /**
   * Where the cluster's secrets come from. Fixed when the cluster is made.
   * @default Secrets.generate()
   */
  readonly secrets?: Secrets;
  /**
   * Add-ons, in any order. The CNI is fixed when the cluster is made.
   * @default - none; Talos brings Flannel, kube-proxy and CoreDNS
   */
  readonly addons?: IAddon[];
  /**
   * The Proxmox provider to use.
   * @default - the stack's provider without an alias, else one that reads the `PROXMOX_VE_*` variables
   */
  readonly proxmoxProvider?: TerraformProvider;
  /**
   * The Talos provider to use.
   * @default - the stack's provider without an alias, else an unconfigured one
   */
  readonly talosProvider?: TerraformProvider;
}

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
export class TalosCluster extends Construct implements ITerraformDependable {
  /** What starts its Terraform addresses and outputs. */
  public readonly clusterId: string;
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
  /** Depend on this to run once the Kubernetes API answers, before add-ons and health checks. */
  public readonly bootstrapped: ITerraformDependable;
  /** Depend on this to run once every node is healthy and every add-on is installed. */
  public readonly ready: ITerraformDependable;

  /** @internal */
  public readonly _state: ClusterState;
  private readonly resources: ReturnType<typeof createResources>;

  public constructor(scope: Construct, id: string, props: TalosClusterProps = {}) {
    // Before super(), so that a refused cluster leaves nothing in the tree.
    const stack = TerraformStack.of(scope);
    const { blueprint, secrets, providers, addons, warnings } = checkProps(stack, scopedId(scope, id), props);
    super(scope, id);

    this._state = new ClusterState(this, blueprint, secrets, providers);
    this._state.warn(warnings);
    this.node.addValidation(this._state);

    this.resources = createResources(this, secrets);
    this.bootstrapped = this.resources.stages.network;
    this.ready = this.resources.ready;

    const { cluster } = this._state.blueprint;
    const { references } = this._state;
    const { names, locals } = references;
    const access = loginFields(locals.apiLogin);
    this.clusterId = cluster.id;
    this.clusterName = references.clusterName;
    this.endpoint = references.endpoint;
    this.vip = cluster.options.vip;
    this.kubernetesVersion = cluster.kubernetesVersion;
    this.configContract = `v1.${cluster.contract}`;
    this.podCidrs = [...cluster.podCidrs];
    this.serviceCidrs = [...cluster.serviceCidrs];
    this.kubeconfig = Token.asString(references.secret(locals.kubeconfig));
    this.talosconfig = Token.asString(references.secret(`${names.talosconfig}.talos_config`));
    this.secrets = {
      machineSecrets: references.secret(locals.secrets),
      clientConfiguration: references.secret(locals.client),
    };
    this.kubernetesCredentials = {
      host: this.endpoint,
      caCertificate: references.token(access.caCertificate),
      clientCertificate: references.token(access.clientCertificate),
      clientKey: Token.asString(references.secret(access.clientKey)),
    };

    const groups = this._state.blueprint.groups.map((group) => new NodeGroup(this, group.id, { cluster: this }));
    this.controlPlane = groups.find(isControlPlane) as NodeGroup;
    for (const addon of addons) this.bind(addon);
    validateAgainstOthers(this, secrets);
  }

  /** To depend on the cluster is to depend on `ready`. */
  public get fqn(): string {
    return this.ready.fqn;
  }

  /** The control plane and every worker group. */
  public get nodeGroups(): NodeGroup[] {
    return [...this._state.nodeGroups];
  }

  /** Every node so far, control planes first. */
  public get nodes(): TalosNode[] {
    return this._state.nodeGroups.flatMap((group) => group.nodes);
  }

  /** The IDs of the `MachineConfig`s so far that are for machines other than the cluster's VMs. */
  public get machineConfigIds(): string[] {
    return this._state.blueprint.bareMetal.map(({ id }) => id);
  }

  /** KubePrism's port on every node, after the patches so far. Unset if it is off on any node, or if they differ. */
  public get kubePrismPort(): number | undefined {
    const { nodes, bareMetal } = this._state.resolved();
    const ports = [...nodes, ...bareMetal].map(({ patches }) => kubePrismPortOf(patches.map(({ value }) => value)));
    return new Set(ports).size === 1 ? (ports[0] as number | undefined) : undefined;
  }

  /** Adds a group of workers. */
  public addNodeGroup(id: string, options: NodeGroupOptions = {}): NodeGroup {
    // Checked here, since the spread below would turn a string or a list into an object.
    if (!isRecord(options ?? {}))
      throwIfErrors(cleanGroupOptions(`workers.${id}`, options).problems, `Cluster ${this.clusterId}`);
    return new NodeGroup(this, id, { ...options, cluster: this });
  }

  /** Adds an add-on. Its stage, not the order of the calls, says when it is installed. */
  public addAddon(addon: IAddon): void {
    const { value, problems } = checkAddons([addon], this._state.blueprint.addons);
    throwIfErrors(problems, `Cluster ${this.clusterId}`);
    for (const checked of value) this.bind(checked);
  }

  /** Adds a patch for every node, those of later groups too. Patches of groups and nodes come after it. */
  public addPatch(patch: ConfigPatch): void {
    this._state.addPatch('', patch, everything(this._state.blueprint));
  }

  /** Shows a warning at synth, unless `acknowledgeWarnings` lists its code. For add-ons. */
  public addWarning(code: string, message: string): void {
    this._state.showWarning(code, `${message} [${code}]`);
  }

  /** The node with this name. Throws if there is none. */
  public findNode(name: string): TalosNode {
    const { nodes } = this;
    const found = nodes.find((node) => node.name === name) ?? this.notYetAdded(name);
    if (found) return found;
    const known = nodes.map((node) => node.name);
    const fix = `use ${nearest(String(name), known) ?? `one of ${known.slice(0, 10).join(', ')}`}`;
    throw new ProblemError(
      [{ code: 'node-missing', path: 'findNode', value: name, reason: 'is no node of this cluster', fix }],
      `Cluster ${this.clusterId}`,
    );
  }

  /** Holds the bootstrap until a load balancer or DNS record for the endpoint exists. */
  public bootstrapAfter(dependable: ITerraformDependable): void {
    this._state.waitFor('bootstrap', dependency('bootstrapAfter', dependable));
  }

  /** A node that a hold leaves out is taken from the tree again, so the program can set it up to no effect. */
  private notYetAdded(name: string): TalosNode | undefined {
    const spec = this._state.wantedNode(name);
    if (!spec) return undefined;
    const scope = new Construct(this, 'NotYetAdded');
    const node = TalosNode._create(scope, this, spec);
    this.node.tryRemoveChild(scope.node.id);
    return node;
  }

  private bind(addon: CheckedAddon): void {
    const { stages, helmProvider } = this.resources;
    bindAddon(this._state, addon, { cluster: this, dependsOn: [stages[addon.spec.stage]], helmProvider });
    const { stack, references } = this._state;
    shareAspects(this, stack.node.findChild(references.names.addon(addon.spec.id)));
  }
}

/** An add-on sits right under the stack, so it is shown the Aspects of the cluster and of what wraps it. */
function shareAspects(cluster: TalosCluster, addon: Construct): void {
  const { stack } = cluster._state;
  const { scopes } = cluster.node;
  Aspects.of(addon).add({
    visit(construct) {
      const aspects = new Set(scopes.slice(scopes.indexOf(stack) + 1).flatMap((scope) => Aspects.of(scope).all));
      for (const aspect of aspects) if (!Aspects.of(stack).all.includes(aspect)) aspect.visit(construct);
    },
  });
}

/** Makes the Terraform resources of the whole cluster, and returns those that add-ons and users need. */
function createResources(scope: TalosCluster, secrets: SecretsChoice) {
  const { stack, blueprint, providers, references, resolved, rendered } = scope._state;
  const { cluster } = blueprint;
  const { names } = references;
  // The keys of `workers` are in lower case, so this ID cannot clash with one.
  const own = new Construct(scope, 'Resources');
  holdTalosProvider(stack, providers.talos, names.beforeDeletion);
  new GraphElement(own, rendered);
  if (cluster.options.clusterName === undefined && !cluster.options.adopt) createNameSuffix(own, names);
  if (secrets.kind !== 'attributes') {
    createSecrets(own, names, cluster, {
      provider: providers.talos,
      file: secrets.kind === 'file' ? secrets.path : undefined,
    });
  }
  if (cluster.options.outputs ?? true) createOutputs(stack, references, resolved);
  const milestone = (name: 'bootstrapped' | 'platform' | 'workload' | 'ready') =>
    new Milestone(own, name, names[name], rendered);
  return {
    stages: { network: milestone('bootstrapped'), platform: milestone('platform'), workload: milestone('workload') },
    ready: milestone('ready'),
    helmProvider: createHelmProvider(own, references),
  };
}
