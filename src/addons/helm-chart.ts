import { resolve } from 'node:path';
import { TerraformAsset } from 'cdktf';
import { Construct } from 'constructs';
import { AddonConfig, AddonContext, IAddon } from '../constructs/addon';
import { AddonStage } from '../model/enums';
import { wasDropped } from '../schema/rule';
import { list, literal, matching, nonEmptyString, struct } from '../spec/props';
import { asText, asYaml } from '../terraform/escape';
import { Problem } from '../util/problem';
import { DEFAULT_NAMESPACE, installBase } from './helm/base-release';
import { userValues } from './helm/objects-chart';
import { chartFolderVersion, valuesFileText } from './helm/read';
import { ReleaseScope } from './helm/release-scope';
import { ReleaseOptions } from './options';
import {
  addonPath,
  chartFields,
  checkAddonProps,
  data,
  RELEASE_ALIASES,
  releaseFields,
  releaseProblems,
  secret,
} from './props';

/** A chart from a repository (`repository` and `version`), or from a folder (`path`). */
export interface HelmChartProps extends ReleaseOptions {
  /**
   * An `https://` or `oci://` URL, without the chart's name. Every plan reads it.
   * @default - none: set `path`
   */
  readonly repository?: string;
  /**
   * The chart's name in the repository.
   * @default - the ID
   */
  readonly chart?: string;
  /**
   * One version of the chart in the repository, and no range. An edit upgrades the release.
   * @default - none: required with `repository`
   */
  readonly version?: string;
  /**
   * The user name for the repository.
   * @default - no login
   */
  readonly repositoryUsername?: string;
  /**
   * The password for the repository. It must be a token, such as a sensitive variable.
   * @default - no login
   */
  readonly repositoryPassword?: string;
  /**
   * A folder that holds a chart, relative to the working directory. An edit of any file in it upgrades the release.
   * @default - none: set `repository`
   */
  readonly path?: string;
  /**
   * Values that `valuesFiles` and `values` overrule, for an add-on that wraps this one. Plans show them.
   * @default - none
   */
  readonly defaultValues?: Record<string, unknown>;
  /**
   * YAML files of values, relative to the working directory. The later wins. Plans show them.
   * @default - none
   */
  readonly valuesFiles?: string[];
  /**
   * Values, merged last: maps merge, lists are replaced, `null` removes a key. Plans hide them if they hold a token.
   * @default - none
   */
  readonly values?: Record<string, unknown>;
}

const RULE = struct<HelmChartProps>(
  {
    ...releaseFields,
    ...chartFields,
    chart: matching(
      /^\w[\w.-]*$/,
      'is not the name of a chart',
      'write the name alone, with the URL before it in repository, or set path for a folder',
    ),
    repositoryUsername: nonEmptyString,
    repositoryPassword: secret,
    path: literal(nonEmptyString),
    defaultValues: data,
    valuesFiles: list(literal(nonEmptyString)),
  },
  { aliases: RELEASE_ALIASES },
);

function sourceProblems(id: string, props: HelmChartProps): Problem[] {
  const has = (key: keyof HelmChartProps): boolean => props[key] !== undefined || wasDropped(props, key);
  const missing = (key: keyof HelmChartProps, fix: string): Problem[] =>
    has(key) ? [] : [{ code: 'missing-prop', path: addonPath(id, key), reason: 'is missing', fix }];
  if (has('path')) {
    const reason = 'is for a chart from a repository, but path is set';
    return (['repository', 'chart', 'version', 'repositoryUsername', 'repositoryPassword'] as const)
      .filter(has)
      .map((key) => ({ code: 'invalid-value', path: addonPath(id, key), reason, fix: 'remove one of the two' }));
  }
  const login = has('repositoryUsername') || has('repositoryPassword');
  return [
    ...missing('repository', 'give the URL of the chart repository, or set path'),
    ...missing('version', 'name one release of the chart, so that only an edit upgrades it'),
    ...(login ? (['repositoryUsername', 'repositoryPassword'] as const) : []).flatMap((key) =>
      missing(key, 'give both parts of the login'),
    ),
  ];
}

/** Any Helm chart. It also serves as a part of your own add-on: call its `bind` from yours. */
export class HelmChart implements IAddon {
  public readonly id: string;
  public readonly stage: AddonStage;
  public readonly extensions?: string[];
  public readonly groups?: string[];
  private readonly props: HelmChartProps;
  private readonly version: string;
  private readonly valuesTexts: string[];

  public constructor(id: string, props: HelmChartProps) {
    let [version, valuesTexts] = ['', [] as string[]];
    this.props = checkAddonProps(id, RULE, props, (clean) => {
      const local = clean.path === undefined ? undefined : chartFolderVersion(addonPath(id, 'path'), clean.path);
      const files = (clean.valuesFiles ?? []).map((file, i) =>
        valuesFileText(addonPath(id, `valuesFiles[${i}]`), file),
      );
      version = local?.value ?? clean.version ?? '';
      valuesTexts = files.map(({ value }) => value);
      const ofFiles = [local, ...files].flatMap((read) => read?.problems ?? []);
      return [...releaseProblems(id, clean), ...sourceProblems(id, clean), ...ofFiles];
    });
    this.version = version;
    this.valuesTexts = valuesTexts;
    this.id = id;
    this.stage = this.props.stage ?? AddonStage.WORKLOAD;
    this.extensions = this.props.extensions;
    this.groups = this.props.groups;
  }

  public bind(scope: Construct, context: AddonContext): AddonConfig {
    const { path, chart = this.id, defaultValues, values, ...props } = this.props;
    const releases = new ReleaseScope(scope, context, this.id);
    const base = installBase(releases, props);
    // The asset's path holds a hash of the files, without which the provider would not notice an edit.
    const asset = path && new TerraformAsset(scope, `${this.id}_chart`, { path: resolve(path) });
    const release = releases.install({
      name: props.releaseName ?? this.id,
      namespace: props.namespace ?? DEFAULT_NAMESPACE,
      chart: asset ? `./${asset.path}` : chart,
      version: this.version,
      repository: props.repository,
      repositoryUsername: props.repositoryUsername,
      repositoryPassword: props.repositoryPassword,
      values: [
        ...(defaultValues ? [asYaml(defaultValues)] : []),
        ...this.valuesTexts.map(asText),
        ...(values ? [userValues(values)] : []),
      ],
      dependsOn: base,
      after: props.after,
      wait: props.wait ?? true,
      timeoutMinutes: props.timeoutMinutes,
    });
    return { patches: props.patches, resources: [...base, release] };
  }
}
