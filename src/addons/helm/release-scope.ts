import { dependable, ITerraformDependable, TerraformModule, TerraformResource, TerraformStack } from 'cdktf';
import { Construct } from 'constructs';
import { AddonContext, IAddon } from '../../constructs/addon';
import { ADDON_INFIX, STAGE_CONTEXT } from '../../contract/addresses';
import { sha256 } from '../../contract/identity';
import { AddonStage } from '../../model/enums';
import { FieldCheck } from '../../terraform/resources/field-check';
import { HelmRelease, HelmReleaseProps } from '../../terraform/resources/helm-release';
import { Mapping, unique } from '../../util/data';
import { Problem, problemLines } from '../../util/problem';
import { PodSecurityLevel } from '../options';
import { addonPath, LONGEST_RELEASE_NAME, refuseAddon } from '../props';

export const SYSTEM_NAMESPACE = 'kube-system';
const TIMEOUT_MINUTES = 10;
const STAGES = Object.values(AddonStage);

interface Install extends Omit<HelmReleaseProps, 'address' | 'provider' | 'dependsOn' | 'timeoutMinutes'> {
  /** Names a further release of the same add-on, such as `base`. Left out for the main one. */
  readonly part?: string;
  readonly dependsOn?: ITerraformDependable[];
  readonly after?: IAddon[];
  readonly timeoutMinutes?: number;
}

const isDependable = (construct: unknown): construct is TerraformResource | TerraformModule =>
  TerraformResource.isTerraformResource(construct) || construct instanceof TerraformModule;

/**
 * Installs the Helm releases of one chart or set of manifests, which is an add-on or a part of one. It is in the
 * construct tree so that the cluster's other add-ons can find it, and so that it goes with an add-on that is refused.
 */
export class ReleaseScope extends Construct {
  /** The Pod Security level that it gives a namespace. */
  public podSecurity?: { readonly namespace: string; readonly level: PodSecurityLevel };
  /** Its base release, and the `<kind>/<name>` of each object in it. */
  public base?: { readonly release: ITerraformDependable; readonly objects: string[] };
  /** That of the add-on, also for one of its parts. */
  public readonly stage: AddonStage;
  private readonly installed = new Set<string>();
  /** `<cluster>_addon_<add-on>[_<part>]`. */
  private readonly address: string;
  private readonly stack: TerraformStack;
  private readonly prefix: string;

  public constructor(
    public readonly scope: Construct,
    public readonly context: AddonContext,
    public readonly id: string,
  ) {
    super(scope, `releases-${scope.node.children.length}`);
    this.stack = TerraformStack.of(scope);
    this.stage = scope.node.tryGetContext(STAGE_CONTEXT) ?? AddonStage.WORKLOAD;
    const { scopes } = scope.node;
    const outer = (scopes[scopes.indexOf(this.stack) + 1] ?? scope).node.id;
    this.prefix = outer.slice(0, outer.indexOf(ADDON_INFIX) + ADDON_INFIX.length);
    this.address = outer === this.prefix + id ? outer : `${outer}_${id}`;
  }

  /** The release scopes of all add-ons of the cluster, this one included. */
  public ofCluster(): ReleaseScope[] {
    const addons = this.stack.node.children.filter(({ node }) => node.id.startsWith(this.prefix));
    return addons.flatMap(({ node }) => node.findAll()).filter((construct) => construct instanceof ReleaseScope);
  }

  /** A name for a further release, which is unique in the cluster. */
  public nameFor(part: string): string {
    const name = `${this.address.slice(this.prefix.length).replaceAll('_', '-')}-${part}`;
    if (name.length <= LONGEST_RELEASE_NAME) return name;
    const hash = sha256(name).slice(0, 8);
    return `${name.slice(0, LONGEST_RELEASE_NAME - hash.length)}${hash}`;
  }

  public install({ part, dependsOn = [], after = [], timeoutMinutes = TIMEOUT_MINUTES, ...release }: Install) {
    this.reserve(release.namespace, release.name);
    const scopeOf = (addon: IAddon) => this.stack.node.tryFindChild(this.prefix + addon.id);
    this.scope.node.addValidation({
      validate: () => problemLines(after.filter((addon) => !scopeOf(addon)).map((addon) => this.missing(addon))),
    });
    return new HelmRelease(this.scope, {
      ...release,
      address: part ? `${this.address}_${part}` : this.address,
      provider: this.context.helmProvider,
      timeoutMinutes,
      dependsOn: () =>
        [
          ...this.context.dependsOn,
          ...dependsOn,
          ...after.flatMap((addon) => scopeOf(addon)?.node.findAll() ?? []).filter(isDependable),
        ] as ITerraformDependable[],
    });
  }

  /** Makes a release fail the deploy if one of the objects has a field that Kubernetes does not know. */
  public checkFields(release: HelmRelease, objects: Mapping[]): void {
    const { references, blueprint } = this.context.cluster._state;
    // Without safety checks, a plan must pass while the API is down.
    if (!blueprint.cluster.safetyChecks) return;
    const [address, path] = [`${this.address}_fields`, addonPath(this.id)];
    const dependsOn = () => [...release.props.dependsOn().map(dependable), ...this.earlierStages()];
    const { conditions } = new FieldCheck(this.scope, { address, path, references, objects, dependsOn });
    release.addOverride('lifecycle.precondition', conditions);
  }

  /** The addresses of what a deploy changes before this add-on's stage: other add-ons, and Kubernetes itself. */
  private earlierStages(): string[] {
    const stagesBefore = STAGES.slice(0, STAGES.indexOf(this.stage));
    const earlier = this.ofCluster().filter(({ stage }) => stagesBefore.includes(stage));
    const resources = earlier.flatMap(({ scope }) => scope.node.findAll()).filter(isDependable);
    const { names } = this.context.cluster._state.references;
    const kubernetes = this.stage === AddonStage.WORKLOAD ? [names.kubernetes] : [];
    return [...unique(resources).map(dependable), ...kubernetes];
  }

  /** Two resources for one release would overwrite each other without an error, since both install by upgrade. */
  private reserve(namespace: string, name: string): void {
    const holder = this.ofCluster().find(({ installed }) => installed.has(`${namespace}/${name}`));
    if (holder) {
      const reason = `is also a release of the add-on ${holder.id} in the namespace ${namespace}`;
      const fix = 'give one of them another ID, releaseName or namespace';
      refuseAddon(this.id, [{ code: 'duplicate-release', path: addonPath(this.id), value: name, reason, fix }]);
    }
    this.installed.add(`${namespace}/${name}`);
  }

  private missing(addon: IAddon): Problem {
    const [path, reason] = [addonPath(this.id, 'after'), 'is not an add-on of this cluster'];
    return { code: 'addon-order', path, value: addon.id, reason, fix: 'add it to addons, or remove it here' };
  }
}
