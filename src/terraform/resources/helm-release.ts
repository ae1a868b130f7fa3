import { dependable, ITerraformDependable, TerraformProvider } from 'cdktf';
import { Construct } from 'constructs';
import { Release } from '../../../.gen/providers/helm/release';
import { asText } from '../escape';

export interface HelmReleaseProps {
  /** Its name in Terraform. */
  readonly address: string;
  readonly provider: TerraformProvider;
  /** Called at synth, so that it may name what is made later. */
  readonly dependsOn: () => ITerraformDependable[];
  readonly name: string;
  readonly namespace: string;
  readonly chart: string;
  readonly version: string;
  readonly repository?: string;
  readonly repositoryUsername?: string;
  readonly repositoryPassword?: string;
  /** Escaped YAML documents, which the provider merges in order. */
  readonly values: string[];
  readonly wait: boolean;
  readonly timeoutMinutes: number;
  /** Adopt objects that exist already. */
  readonly takeOwnership?: boolean;
  /** Overwrite a release of this name that Terraform did not install. */
  readonly replacesOthers?: boolean;
}

/** Hides an escaped attribute from plans: Terraform hides all of a string that has a sensitive part. */
export const concealed = (escaped: string): string => `\${sensitive("")}${escaped}`;

/** Each revision is a Secret in etcd, and the provider's default is to keep all. */
const REVISIONS_KEPT = 10;

const optionalText = (text?: string): string | undefined => (text === undefined ? undefined : asText(text));

export class HelmRelease extends Release {
  public constructor(
    scope: Construct,
    public readonly props: HelmReleaseProps,
  ) {
    super(scope, props.address, {
      provider: props.provider,
      name: props.name,
      namespace: props.namespace,
      chart: asText(props.chart),
      version: asText(props.version),
      repository: optionalText(props.repository),
      repositoryUsername: optionalText(props.repositoryUsername),
      repositoryPassword: optionalText(props.repositoryPassword),
      values: props.values,
      wait: props.wait,
      timeout: props.timeoutMinutes * 60,
      takeOwnership: props.takeOwnership,
      maxHistory: REVISIONS_KEPT,
      // A failed install, or a release that a refresh took for gone, is in the cluster but not in the state.
      upgradeInstall: true,
      // Given no values at all, Helm would keep those of the last revision.
      resetValues: true,
      // Without a revision the provider copies all values into `metadata`, which each later change prints.
      setWoRevision: 1,
    });
    this.overrideLogicalId(props.address);
  }

  public override toTerraform(): unknown {
    this.dependsOn = this.props.dependsOn().map(dependable);
    return super.toTerraform();
  }
}
