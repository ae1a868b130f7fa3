import { dependable, Fn, ITerraformDependable, TerraformProvider, TerraformStack } from 'cdktf';
import { Construct } from 'constructs';
import { ConfigPatch } from '../model/config-patch';
import { DEFAULTS } from '../model/defaults';
import { AddonStage } from '../model/enums';
import { Blueprint, withPatch } from '../spec/blueprint';
import { checkChange, Touched } from '../spec/checks/change';
import {
  clashingImages,
  missingGroups,
  nothingSchedulable,
  sharedHostnames,
  unconfiguredServices,
} from '../spec/checks/cross-checks';
import { UniqueValues } from '../spec/checks/uniqueness';
import { cleanPatches } from '../spec/props';
import { resolveCluster, ResolvedCluster } from '../spec/resolve';
import { Blocks } from '../terraform/blocks';
import { spreadToVms } from '../terraform/create-before-destroy';
import { renderGraph } from '../terraform/graph';
import { SecretsSource, Waits } from '../terraform/graph/context';
import { References } from '../terraform/references';
import { usersProviders } from '../terraform/resources/providers';
import { interpolate } from '../terraform/syntax';
import { Problem, ProblemError, problemLines, throwIfErrors } from '../util/problem';
import { annotate, warn } from './report';
import { SecretsChoice } from './secrets';

const claims = new WeakMap<TerraformStack, UniqueValues>();

/** Names, addresses and IDs must be unique across the clusters of a stack. */
export function claimsOf(stack: TerraformStack): UniqueValues {
  const found = claims.get(stack) ?? new UniqueValues();
  claims.set(stack, found);
  return found;
}

export interface Providers {
  readonly proxmox?: TerraformProvider;
  readonly talos?: TerraformProvider;
}

/** A `depends_on` entry for what the user passed. */
export function dependency(path: string, given: ITerraformDependable): string {
  const fix = 'pass a Terraform resource, data source or module';
  if (typeof given?.fqn !== 'string')
    throwIfErrors([{ code: 'not-dependable', path, reason: 'got nothing to wait for', fix }]);
  return dependable(given);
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

/** What the constructs of one cluster share. It renders the graph once for each state of the program. */
export class ClusterState {
  public readonly stack: TerraformStack;
  public readonly references: References;
  private readonly waits: Waits = {
    vms: new Map(),
    bootstrap: [],
    stages: { network: [], platform: [], workload: [] },
  };
  private readonly addonResources: string[] = [];
  private cache: { resolved?: ResolvedCluster; blocks?: Blocks } = {};

  public constructor(
    private readonly scope: Construct,
    private current: Blueprint,
    private readonly secrets: SecretsChoice,
    public readonly providers: Providers,
  ) {
    this.stack = TerraformStack.of(scope);
    this.references = new References(this.stack, current);
  }

  public get blueprint(): Blueprint {
    return this.current;
  }

  /** Takes `next` unless it, or `problems`, hold an error. */
  public change(next: Blueprint, touched: Touched, problems: Problem[] = []): void {
    const all = [...problems, ...checkChange(next, touched)];
    throwIfErrors(all, `Cluster ${next.cluster.id}`);
    this.warn(all);
    this.current = next;
    this.cache = {};
  }

  public warn(problems: Problem[]): void {
    warn(this.scope, problems, this.current.cluster.options.acknowledgeWarnings);
  }

  public warnAsIs(code: string, message: string): void {
    if (!this.current.cluster.options.acknowledgeWarnings?.includes(code)) annotate(this.scope, `${message} [${code}]`);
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

  public noteAddonResources(identities: string[]): void {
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
      providers: { proxmox: this.providers.proxmox?.fqn, talos: this.providers.talos?.fqn },
      providerFactoryUrl: this.providerFactoryUrl(),
    }));

  /** What can be judged only once the program has said everything. */
  public validate(): string[] {
    const resolved = this.resolved();
    const { nodes } = resolved;
    this.warn([...unconfiguredServices(nodes), ...nothingSchedulable(resolved)]);
    const vms = nodes.map(({ name }) => this.references.names.node(name).vm);
    return problemLines([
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
      // A value from another stack has lost its mark.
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
      machineSecrets: interpolate(`${secrets}.machine_secrets`),
      clientConfiguration: interpolate(`${secrets}.client_configuration`),
    };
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
