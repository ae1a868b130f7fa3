import { resolve } from 'node:path';
import { Construct } from 'constructs';
import { AddonConfig, AddonContext, IAddon } from '../constructs/addon';
import { AddonStage } from '../model/enums';
import { wasDropped } from '../schema/rule';
import { list, literal, matching, nonEmptyString, struct } from '../spec/props';
import { asYaml } from '../terraform/escape';
import { concealed } from '../terraform/resources/helm-release';
import { Problem } from '../util/problem';
import { DEFAULT_NAMESPACE, installBase } from './helm/base-release';
import { chartFolderVersion, copyChart } from './helm/chart-folder';
import { together } from './helm/documents';
import { ReleaseScope } from './helm/release-scope';
import { readValuesFile, unwritableProblems } from './helm/values';
import { ReleaseOptions } from './options';
import {
  addonPath,
  chartFields,
  checkAddonProps,
  data,
  refuseAddon,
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
   * A folder that holds a chart, relative to the working directory. An edit of a file in it upgrades the release,
   * unless its `.helmignore` names that file.
   * @default - none: set `repository`
   */
  readonly path?: string;
  /**
   * Values that `valuesFiles` and `values` overrule, for an add-on that wraps this one. Plans show them.
   * @default - none
   */
  readonly defaultValues?: Record<string, unknown>;
  /**
   * YAML files of values, relative to the working directory. The later wins. Plans hide them.
   * @default - none
   */
  readonly valuesFiles?: string[];
  /**
   * Values, merged last: maps merge, lists are replaced, `null` removes a key. Plans hide them.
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
      const files = together(
        (clean.valuesFiles ?? []).map((file, i) => readValuesFile(addonPath(id, `valuesFiles[${i}]`), file)),
      );
      version = local?.value[0] ?? clean.version ?? '';
      valuesTexts = files.value;
      const ofValues = (['defaultValues', 'values'] as const).flatMap((key) =>
        unwritableProblems(addonPath(id, key), clean[key]),
      );
      const ofFiles = [...(local?.problems ?? []), ...files.problems, ...ofValues];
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
    const copy = path ? copyChart(scope, `${this.id}_chart`, addonPath(this.id, 'path'), resolve(path)) : undefined;
    refuseAddon(this.id, copy?.problems ?? []);
    const release = releases.install({
      name: props.releaseName ?? this.id,
      namespace: props.namespace ?? DEFAULT_NAMESPACE,
      chart: copy?.value ?? chart,
      version: this.version,
      repository: props.repository,
      repositoryUsername: props.repositoryUsername,
      repositoryPassword: props.repositoryPassword,
      values: [
        ...(defaultValues ? [asYaml(defaultValues)] : []),
        ...this.valuesTexts,
        // Nothing tells which value is a password, and a literal may come from the environment.
        ...(values ? [concealed(asYaml(values))] : []),
      ],
      dependsOn: base,
      after: props.after,
      wait: props.wait ?? true,
      takeOwnership: props.takeOwnership || undefined,
      replacesOthers: props.takeOwnership,
      timeoutMinutes: props.timeoutMinutes,
    });
    return { patches: props.patches, resources: [...base, release] };
  }
}
