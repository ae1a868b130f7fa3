import { Annotations, dependable, Fn, ITerraformDependable, TerraformProvider, TerraformStack } from 'cdktf';
import { Construct } from 'constructs';
import { Hold, HOLD_CONTEXT } from '../../contract/hold';
import { ConfigPatch } from '../../model/config-patch';
import { DEFAULTS } from '../../model/defaults';
import { AddonStage } from '../../model/enums';
import { NodeGroupOptions } from '../../model/node-options';
import { bareMetalSpec } from '../../spec/bare-metal';
import { Blueprint, withPatch } from '../../spec/blueprint';
import { checkChange, everything, Touched } from '../../spec/checks/change';
import { clashingImages, missingGroups, nothingSchedulable, sharedHostnames } from '../../spec/checks/cross-checks';
import { checkFinished } from '../../spec/checks/finished';
import { checkGroup } from '../../spec/checks/group';
import { UniqueValues } from '../../spec/checks/uniqueness';
import { groupSpec } from '../../spec/cluster';
import { heldBlueprint, heldGroup } from '../../spec/hold';
import { applyRule, cleanGroupOptions, cleanPatches, groupId } from '../../spec/props';
import { resolveCluster, ResolvedCluster, ResolvedNode, resolveNodes } from '../../spec/resolve';
import { GroupSpec, NodeSpec } from '../../spec/types';
import { Blocks } from '../../terraform/blocks';
import { clientResources, spreadToVms } from '../../terraform/dependents';
import { renderGraph } from '../../terraform/graph';
import { GraphInput, SecretsSource, Waits } from '../../terraform/graph/context';
import { acrossStacks, References } from '../../terraform/references';
import { LeanResource } from '../../terraform/resources/lean';
import { usersProviders } from '../../terraform/resources/providers';
import { interpolate } from '../../terraform/syntax';
import { printable, Problem, ProblemError, problemLines, problemText, throwIfErrors } from '../../util/problem';
import type { NodeGroup } from '../node-group';
import { SecretsChoice } from '../secrets';
import { scopedId } from './ids';

const REGISTRY_ID = 'TalosProxmoxUniqueValues';

/** Names, addresses and IDs must be unique across the clusters of a stack, so one child of the stack holds them. */
class Registry extends Construct {
  public readonly values = new UniqueValues();
}

/** Nothing until the stack has a cluster. */
export const uniqueValuesOf = (stack: TerraformStack): UniqueValues | undefined =>
  (stack.node.tryFindChild(REGISTRY_ID) as Registry | undefined)?.values;

/** `Construct` refuses a taken ID too, but only after the cluster has been changed. */
function takenId(scope: Construct, id: string): Problem[] {
  const reason = 'is the ID of another construct here';
  return scope.node.tryFindChild(String(id))
    ? [{ code: 'duplicate', path: 'id', value: id, reason, fix: 'rename one' }]
    : [];
}

/** A node that a hold only keeps is sent nothing of the program, so there is nothing to check. */
const inProgram = <N extends NodeSpec>(nodes: N[]): N[] => nodes.filter(({ outgoing }) => !outgoing);

export interface Providers {
  readonly proxmox?: TerraformProvider;
  readonly talos?: TerraformProvider;
}

/** A `depends_on` entry for what the user passed. */
export function dependency(path: string, given: ITerraformDependable): string {
  const fix = 'pass a Terraform resource, data source or module';
  if (typeof given?.fqn !== 'string')
    throwIfErrors([{ code: 'not-dependable', path, reason: 'got nothing to wait for', fix }]);
  return acrossStacks(dependable(given));
}

/** The state of the cluster that a group or config was given. */
export function stateOf(cluster: { _state?: ClusterState } | undefined, stack: TerraformStack): ClusterState {
  const state = cluster?._state;
  if (state?.stack === stack) return state;
  const reason = state ? 'is in another stack' : 'is not a TalosCluster';
  throw new ProblemError([
    { code: 'cluster-invalid', path: 'cluster', reason, fix: 'pass a TalosCluster of this stack' },
  ]);
}

/** What the constructs of one cluster share. It renders the Terraform graph on demand, once per change. */
export class ClusterState {
  public readonly stack: TerraformStack;
  public readonly references: References;
  /** The groups' constructs, in the order of the blueprint's groups. */
  public readonly nodeGroups: NodeGroup[] = [];
  private readonly uniqueValues: UniqueValues;
  private readonly shownWarnings = new Set<string>();
  private readonly waits: Waits = {
    vms: new Map(),
    bootstrap: [],
    stages: { network: [], platform: [], workload: [] },
  };
  private readonly addonResources: string[] = [];
  private readonly releases: GraphInput['releases'] = [];
  private clientResources?: string[];
  private current: Blueprint;
  /** The groups as the program has them, whatever is held. */
  private readonly wantedGroups: GroupSpec[];
  private cache: { resolved?: ResolvedCluster; blocks?: Blocks } = {};

  public constructor(
    private readonly scope: Construct,
    wanted: Blueprint,
    private readonly secrets: SecretsChoice,
    public readonly providers: Providers,
  ) {
    this.stack = TerraformStack.of(scope);
    const holds = scope.node.tryGetContext(HOLD_CONTEXT) as Record<string, Hold> | undefined;
    this.current = heldBlueprint(wanted, holds?.[wanted.cluster.id]);
    this.wantedGroups = [...wanted.groups];
    this.references = new References(this.stack, this.current);
    this.uniqueValues = uniqueValuesOf(this.stack) ?? new Registry(this.stack, REGISTRY_ID).values;
    this.uniqueValues.take(wanted.cluster, wanted.groups, providers.proxmox?.alias);
    // A config must also suit the versions at which its node is held.
    if (this.current.cluster.hold) this.change(this.current, everything(this.current));
  }

  public get blueprint(): Blueprint {
    return this.current;
  }

  /** Makes `next` the blueprint, or throws if it fails a check or `problems` holds an error. */
  public change(next: Blueprint, touched: Touched, problems: Problem[] = []): void {
    const all = [...problems, ...checkChange(next, { ...touched, nodes: inProgram(touched.nodes) })];
    throwIfErrors(all, `Cluster ${next.cluster.id}`);
    this.warn(all);
    this.current = next;
    this.cache = {};
  }

  public warn(problems: Problem[]): void {
    for (const problem of problems) if (problem.warning) this.showWarning(problem.code, problemText(problem));
  }

  /** Shows each text once, and not at all if the user has acknowledged its code. */
  public showWarning(code: string, text: string): void {
    if (this.shownWarnings.has(text) || this.current.cluster.options.acknowledgeWarnings?.includes(code)) return;
    this.shownWarnings.add(text);
    Annotations.of(this.scope).addWarning(printable(text));
  }

  public addWorkers(scope: Construct, constructId: string, given: NodeGroupOptions): GroupSpec {
    const isKey = applyRule(groupId, '', constructId).problems.length === 0;
    const id = isKey ? constructId : scopedId(scope, constructId, this.scope);
    const { cluster, groups } = this.current;
    const { alias } = this.providers.proxmox ?? {};
    const options = cleanGroupOptions(`workers.${String(id)}`, given);
    const group = groupSpec(cluster, String(id), options.value, this.wantedGroups);
    const held = heldGroup(cluster, group);
    this.change({ ...this.current, groups: [...groups, held] }, { nodes: held.nodes, bareMetal: [] }, [
      ...applyRule(groupId, 'id', id).problems,
      ...(groups.some((other) => other.id === id) ? [] : takenId(scope, constructId)),
      ...options.problems,
      ...checkGroup(cluster, group),
      ...this.uniqueValues.check(cluster, [group], alias),
    ]);
    this.uniqueValues.take(cluster, [group], alias);
    this.wantedGroups.push(group);
    return held;
  }

  public wantedNode(name: string): ResolvedNode | undefined {
    const specs = this.wantedGroups.flatMap(({ nodes }) => nodes.filter((node) => node.name === name));
    return resolveNodes(this.current, specs).value[0];
  }

  public addBareMetal(scope: Construct, id: string, options: unknown): Touched {
    const { value, problems } = bareMetalSpec(this.current, scopedId(scope, id), options);
    const touched = { nodes: [], bareMetal: [value] };
    const next = { ...this.current, bareMetal: [...this.current.bareMetal, value] };
    this.change(next, touched, problems.length ? problems : takenId(scope, id));
    return touched;
  }

  public addPatch(layerKey: string, patch: ConfigPatch, touched: Touched): void {
    throwIfErrors(cleanPatches('addPatch', [patch]).problems, `Cluster ${this.current.cluster.id}`);
    this.change(withPatch(this.current, layerKey, patch), touched);
  }

  public waitFor(what: { vm: string } | 'bootstrap' | AddonStage, entry: string): void {
    const { vms, bootstrap, stages } = this.waits;
    if (typeof what === 'object') vms.set(what.vm, [...(vms.get(what.vm) ?? []), entry]);
    else (what === 'bootstrap' ? bootstrap : stages[what]).push(entry);
    this.cache.blocks = undefined;
  }

  public noteAddonResources(identities: string[], releases: GraphInput['releases']): void {
    this.releases.push(...releases);
    this.addonResources.push(...identities);
    this.cache.blocks = undefined;
  }

  public readonly resolved = (): ResolvedCluster => (this.cache.resolved ??= resolveCluster(this.current));

  public readonly rendered = (): Blocks =>
    (this.cache.blocks ??= renderGraph({
      resolved: this.resolved(),
      references: this.references,
      secrets: this.secretsSource(),
      waits: this.waits,
      addonResources: this.addonResources,
      clientResources: this.clientResources,
      releases: this.releases,
      providers: { proxmox: this.providers.proxmox?.fqn, talos: this.providers.talos?.fqn },
      providerFactoryUrl: this.providerFactoryUrl(),
    }));

  /** The checks that must wait for synth, since a later group, patch or provider can still mend what they find. */
  public validate(): string[] {
    const nodes = inProgram(this.resolved().nodes);
    const resolved = { ...this.resolved(), nodes };
    const finished = checkFinished(resolved);
    this.warn([...finished, ...nothingSchedulable(resolved)]);
    const vms = nodes.map(({ name }) => this.references.names.node(name).vm);
    const overrides = this.nodeGroups
      .flatMap((group) => group.nodes.flatMap(({ vm, machine }) => [vm, machine]))
      .flatMap((resource) => (resource as LeanResource<object>).overrideProblems());
    this.warn(overrides);
    if (overrides.some(({ warning }) => !warning)) return problemLines(overrides.filter(({ warning }) => !warning));
    // The user's provider may come after the cluster, and a validation is the last call before it is rendered.
    this.clientResources = clientResources(this.stack, vms);
    if (this.clientResources) this.cache.blocks = undefined;
    return problemLines([
      ...finished.filter(({ warning }) => !warning),
      ...missingGroups(this.current),
      ...clashingImages(nodes),
      ...sharedHostnames(nodes),
      ...this.unchosenProviders(),
      ...spreadToVms(this.stack, vms),
    ]);
  }

  private secretsSource(): SecretsSource {
    const { kind } = this.secrets;
    if (this.secrets.kind === 'attributes') {
      // A value that comes from another stack is no longer marked as sensitive.
      const { machineSecrets, clientConfiguration } = this.secrets.attributes;
      return {
        kind,
        machineSecrets: Fn.sensitive(machineSecrets),
        clientConfiguration: Fn.sensitive(clientConfiguration),
      };
    }
    const { secrets } = this.references.names;
    return {
      kind,
      file: this.secrets.kind === 'file' ? this.secrets.path : undefined,
      machineSecrets: interpolate(`${secrets}.machine_secrets`),
      clientConfiguration: interpolate(`${secrets}.client_configuration`),
    };
  }

  /** The Proxmox provider that the user passed, else the stack's default one, if it has any. */
  public get proxmoxProvider(): TerraformProvider | undefined {
    return this.providers.proxmox ?? this.usersProviders('proxmox').find(({ alias }) => !alias);
  }

  private usersProviders(name: keyof Providers): TerraformProvider[] {
    return usersProviders(this.stack).filter((provider) => provider.terraformResourceType === name);
  }

  private providerFactoryUrl(): string {
    const provider = this.providers.talos ?? this.usersProviders('talos').find(({ alias }) => !alias);
    return (provider as { imageFactoryUrl?: string } | undefined)?.imageFactoryUrl ?? DEFAULTS.factoryUrl;
  }

  /** Terraform would give the resources an empty default provider, and say nothing. */
  private unchosenProviders(): Problem[] {
    return (['proxmox', 'talos'] as const).flatMap((name) => {
      const aliases = this.providers[name] ? [] : this.usersProviders(name).map(({ alias }) => alias);
      if (aliases.length === 0 || aliases.includes(undefined)) return [];
      const reason = `is not set, and every ${name} provider of the stack has an alias (${aliases.join(', ')})`;
      return { code: 'provider-not-chosen', path: `${name}Provider`, reason, fix: 'pass the one to use' };
    });
  }
}
