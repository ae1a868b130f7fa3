import { createHash } from 'node:crypto';
import { ITerraformDependable, TerraformModule, TerraformResource, TerraformStack } from 'cdktf';
import { Construct, IConstruct } from 'constructs';
import { AddonContext, IAddon } from '../../constructs/addon';
import { HelmRelease, HelmReleaseProps } from '../../terraform/resources/helm-release';
import { Problem, problemLines } from '../../util/problem';
import { LONGEST_RELEASE_NAME, pathOf, refuseAddon } from '../props';

export const SYSTEM_NAMESPACE = 'kube-system';
const TIMEOUT_MINUTES = 10;
const INFIX = '_addon_';

export interface Install extends Omit<HelmReleaseProps, 'address' | 'provider' | 'dependsOn' | 'timeoutMinutes'> {
  /** Tells it from the main release at the same site. */
  readonly part?: string;
  readonly dependsOn?: ITerraformDependable[];
  readonly after?: IAddon[];
  readonly timeoutMinutes?: number;
}

const isInTree = ({ node }: IConstruct): boolean =>
  node.scopes.every((child) => !child.node.scope || child.node.scope.node.tryFindChild(child.node.id) === child);

/** What the add-ons of each cluster must know of each other. An add-on that was refused no longer counts. */
export class Register<T> {
  private readonly byCluster = new WeakMap<IConstruct, (T & { site: ReleaseScope })[]>();

  public add(site: ReleaseScope, entry: T): void {
    this.byCluster.set(site.context.cluster, [...this.beside(site), { ...entry, site }]);
  }

  public beside({ context }: ReleaseScope): (T & { site: ReleaseScope })[] {
    return (this.byCluster.get(context.cluster) ?? []).filter(({ site }) => isInTree(site.scope));
  }
}

const releases = new Register<{ namespace: string; name: string }>();

const isDependable = (construct: unknown): construct is ITerraformDependable =>
  TerraformResource.isTerraformResource(construct) || construct instanceof TerraformModule;

/** Runs `find` now, and again at synth, when all groups and add-ons are there. */
export function checkNowAndAtSynth(scope: Construct, addonId: string, find: () => Problem[]): void {
  refuseAddon(addonId, find());
  scope.node.addValidation({ validate: () => problemLines(find().filter(({ warning }) => !warning)) });
}

/** Where a chart or a set of manifests is bound: as an add-on of its own, or as a part of another. */
export class ReleaseScope {
  /** `<cluster>_addon_<add-on>[_<part>]`. */
  public readonly address: string;
  private readonly stack: TerraformStack;
  private readonly prefix: string;

  public constructor(
    public readonly scope: Construct,
    public readonly context: AddonContext,
    public readonly id: string,
  ) {
    this.stack = TerraformStack.of(scope);
    const { scopes } = scope.node;
    const outer = (scopes[scopes.indexOf(this.stack) + 1] ?? scope).node.id;
    this.prefix = outer.slice(0, outer.indexOf(INFIX) + INFIX.length);
    this.address = outer === this.prefix + id ? outer : `${outer}_${id}`;
  }

  /** A release name for a part, which no other site of the cluster has. */
  public nameFor(part: string): string {
    const name = `${this.address.slice(this.prefix.length).replaceAll('_', '-')}-${part}`;
    if (name.length <= LONGEST_RELEASE_NAME) return name;
    const hash = createHash('sha256').update(name).digest('hex').slice(0, 8);
    return `${name.slice(0, LONGEST_RELEASE_NAME - hash.length)}${hash}`;
  }

  public install({ part, dependsOn = [], after = [], timeoutMinutes = TIMEOUT_MINUTES, ...release }: Install) {
    this.claim(release.namespace, release.name);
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

  /** Two resources for one release would overwrite each other in silence, since both install by upgrade. */
  private claim(namespace: string, name: string): void {
    const holder = releases.beside(this).find((other) => other.namespace === namespace && other.name === name);
    if (holder) {
      const reason = `is also a release of the add-on ${holder.site.id} in the namespace ${namespace}`;
      const fix = 'give one of them another ID, releaseName or namespace';
      refuseAddon(this.id, [{ code: 'duplicate-release', path: pathOf(this.id), value: name, reason, fix }]);
    }
    releases.add(this, { namespace, name });
  }

  private missing(addon: IAddon): Problem {
    const [path, reason] = [pathOf(this.id, 'after'), 'is not an add-on of this cluster'];
    return { code: 'addon-order', path, value: addon.id, reason, fix: 'add it to addons, or remove it here' };
  }
}
