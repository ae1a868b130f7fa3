import { Construct } from 'constructs';
import { IAddon } from '../constructs/addon';
import type { TalosCluster } from '../constructs/talos-cluster';
import { AddonStage } from '../model/enums';
import { wasDropped, wrongType } from '../schema/rule';
import {
  applyRule,
  boolean,
  Fields,
  Flaw,
  httpUrl,
  groupId,
  id,
  integer,
  isRecord,
  list,
  literal,
  nonEmptyString,
  oneOf,
  refine,
  report,
  Rule,
  string,
} from '../spec/props';
import { extensions } from '../spec/props/image';
import { patches } from '../spec/props/machine';
import { nodeName as dnsLabel } from '../spec/props/names';
import { asYaml } from '../terraform/escape';
import { Problem, problemLines, throwIfErrors } from '../util/problem';
import { unlessAccepted } from '../util/risks';
import { isToken } from '../util/tokens';
import { readDocuments, readYamlFile } from './helm/documents';
import { ChartOptions, PodSecurityLevel, ReleaseOptions } from './options';

export const LONGEST_RELEASE_NAME = 53;

export const addonPath = (addonId: string, prop?: string): string => `addons.${addonId}${prop ? `.${prop}` : ''}`;

export const refuseAddon = (addonId: string, problems: Problem[]): void =>
  throwIfErrors(problems, `The add-on ${addonId}`);

/** Runs `find` at synth, when all patches are there. The cluster's `acceptRisks` applies. */
export function checkAtSynth(scope: Construct, cluster: TalosCluster, find: () => Problem[]): void {
  const { options } = cluster._state.blueprint.cluster;
  scope.node.addValidation({ validate: () => problemLines(unlessAccepted(find(), options, 'cluster')) });
}

/** Runs `find` now, and again at synth, when all groups and add-ons are there. */
export function checkNowAndAtSynth(scope: Construct, addonId: string, find: () => Problem[]): void {
  refuseAddon(addonId, find());
  scope.node.addValidation({ validate: () => problemLines(find().filter(({ warning }) => !warning)) });
}

/** Returns the cleaned props, or throws all their problems at once. `more` checks the props that passed `rule`. */
export function checkAddonProps<T>(addonId: string, rule: Rule<T>, given: unknown, more?: (props: T) => Problem[]): T {
  const named = applyRule(id, 'id', addonId).problems;
  const shownId = named.length > 0 ? '<id>' : addonId;
  const { value, problems } = applyRule(rule, addonPath(shownId), given ?? {});
  refuseAddon(shownId, [...named, ...problems, ...(value && more && named.length === 0 ? more(value) : [])]);
  return value as T;
}

/** Each document of `valuesFiles`, and then `values`. A bad file gives none, since the chart reports it. */
export function givenValues({ valuesFiles = [], values = {} }: ChartOptions): unknown[] {
  const read = (file: string) => readYamlFile('', file, (path, text) => readDocuments(path, text, 'invalid-value'));
  return [...valuesFiles.flatMap((file) => read(file).value).map(({ data }) => data), values];
}

/** Text whose secret part must come from Terraform, since a literal would be written to `cdk.tf.json`. */
export const secret: Rule<string> = (value, path, context) =>
  typeof value === 'string' && isToken(value)
    ? value
    : report(context, {
        code: 'literal-secret',
        path,
        reason: 'is not a string token, so it would be written to cdk.tf.json',
        fix: "pass the stringValue of a sensitive TerraformVariable, or a resource's attribute",
      });

/** A map of plain data, or a token for one. It is never shown, since it may hold a secret. */
export const data: Rule<Record<string, unknown>> = (value, path, context) => {
  if (!isRecord(value) && !isToken(value)) {
    const reason = 'is not a map';
    return report(context, { code: 'wrong-type', path, reason, fix: 'write it as { key: value }' });
  }
  try {
    asYaml(value);
    return value as Record<string, unknown>;
  } catch {
    const fix = 'use only objects, lists, text, numbers, booleans, null and tokens, and nothing that holds itself';
    return report(context, { code: 'wrong-type', path, reason: 'is not plain data', fix });
  }
};

export const chartVersion: Rule<string> = string((text) =>
  /^v?\d+\.\d+(\.\d+)?(-[\w.-]+)?(\+[\w.-]+)?$/.test(text)
    ? text
    : new Flaw('is not one version of a chart', 'name one release, such as 1.2.3, and no range'),
);

export const repository: Rule<string> = (value, path, context) => {
  if (typeof value === 'string' && !isToken(value) && /^\w+:\/\/[^/]*@/.test(value)) {
    const fix = 'use repositoryUsername and repositoryPassword of a HelmChart, or a token in the URL';
    return report(context, { code: 'literal-secret', path, reason: 'holds a login', fix });
  }
  return typeof value === 'string' && /^oci:\/\/[^\s/]\S*$/.test(value) ? value : httpUrl(value, path, context);
};

export const releaseName: Rule<string> = refine(dnsLabel, (text) =>
  text.length > LONGEST_RELEASE_NAME
    ? new Flaw(`is longer than the ${LONGEST_RELEASE_NAME} characters that Helm allows`, 'shorten it', {
        code: 'invalid-name',
      })
    : text,
);

const addon: Rule<IAddon> = (value, path, context) =>
  isRecord(value) && typeof value.id === 'string' && typeof value.bind === 'function'
    ? (value as unknown as IAddon)
    : wrongType(value, path, context, 'an add-on', 'pass the object that you also give to the cluster');

const timeoutMinutes = literal(integer(1, 1440, 'a number of minutes'));

export const groups = list(groupId, { repeats: 'drop', ifEmpty: 'leave it out to mean all groups' });

export const chartFields: Fields<ChartOptions> = {
  version: chartVersion,
  repository,
  after: list(addon),
  valuesFiles: list(literal(nonEmptyString)),
  values: data,
  timeoutMinutes,
};

export const releaseFields: Fields<ReleaseOptions> = {
  namespace: dnsLabel,
  createNamespace: boolean,
  podSecurity: oneOf(Object.values(PodSecurityLevel)),
  releaseName,
  takeOwnership: boolean,
  stage: oneOf(Object.values(AddonStage)),
  after: list(addon),
  wait: boolean,
  timeoutMinutes,
  extensions,
  patches,
  groups,
};

export const RELEASE_ALIASES = {
  name: 'releaseName',
  release: 'releaseName',
  repo: 'repository',
  chartVersion: 'version',
  set: 'values',
  dependsOn: 'after',
  timeout: 'timeoutMinutes',
};

const STAGES = [AddonStage.NETWORK, AddonStage.PLATFORM, AddonStage.WORKLOAD];

/** What is wrong with the shared options taken together. */
export function releaseProblems(addonId: string, options: ReleaseOptions): Problem[] {
  const { stage = AddonStage.WORKLOAD, after = [] } = options;
  const problems: Problem[] = after
    .filter((other) => other.id === addonId || STAGES.indexOf(other.stage) > STAGES.indexOf(stage))
    .map((other) => ({
      code: 'addon-order',
      path: addonPath(addonId, 'after'),
      value: other.id,
      reason: other.id === addonId ? 'is its own ID' : `is in the ${other.stage} stage, which follows ${stage}`,
      fix: 'name another add-on, of the same or an earlier stage',
    }));
  if (options.podSecurity && options.createNamespace === false) {
    const [path, value] = [addonPath(addonId, 'podSecurity'), options.podSecurity];
    const reason = 'has no effect with createNamespace: false';
    problems.push({ code: 'invalid-value', path, value, reason, fix: 'remove one of the two' });
  }
  if (options.podSecurity === PodSecurityLevel.PRIVILEGED && !options.namespace && !wasDropped(options, 'namespace')) {
    const reason = 'is missing, so podSecurity would open the default namespace to privileged pods for good';
    const fix = "name a namespace of the add-on's own, or write 'default' if it is installed there";
    problems.push({ code: 'missing-prop', path: addonPath(addonId, 'namespace'), reason, fix });
  }
  const asName = options.releaseName ? [] : applyRule(releaseName, 'id', addonId).problems;
  return [...problems, ...asName.map((problem) => ({ ...problem, fix: `${problem.fix}, or set releaseName` }))];
}
