import { App, TerraformProvider, TerraformStack } from 'cdktf';
import { ClusterOptions } from '../../model/cluster-options';
import { CONTROL_PLANE_GROUP } from '../../model/defaults';
import { wasDropped } from '../../schema/rule';
import { Blueprint } from '../../spec/blueprint';
import { checkChange, everything } from '../../spec/checks/change';
import { checkCluster } from '../../spec/checks/cluster';
import { checkGroup } from '../../spec/checks/group';
import { UniqueValues } from '../../spec/checks/uniqueness';
import { clusterSpec, groupSpec } from '../../spec/cluster';
import { cleanClusterOptions, cleanId } from '../../spec/props';
import { NO_HCL } from '../../terraform/resources/graph-element';
import { Checked, Problem, throwIfErrors } from '../../util/problem';
import { SecretsChoice } from '../secrets';
import type { TalosClusterProps } from '../talos-cluster';
import { checkAddons, CheckedAddon } from './addon-binding';
import { checkSecrets } from './check-secrets';
import { Providers, uniqueValuesOf } from './cluster-state';

const RTTI = Symbol.for('jsii.rtti');

/** `cdktf` or `cdktn`: the package that a stack class really comes from, whatever name it was installed under. */
function frameworkOf(stackClass: unknown): string | undefined {
  for (let each = stackClass; each; each = Object.getPrototypeOf(each)) {
    const { fqn = '' } = (each as { [RTTI]?: { fqn?: string } })[RTTI] ?? {};
    const name = /^(cdkt[fn])\.TerraformStack$/.exec(fqn)?.[1];
    if (name) return name;
  }
  return undefined;
}

const FIXES: Record<string, string> = {
  cdktn:
    'in package.json, add "cdktf": "npm:cdktn@<your cdktn version>" to "dependencies" and "cdktf": "$cdktf" to ' +
    '"overrides", then run npm install; in Python, use cdktf',
  cdktf: 'install one of the two under the name cdktf, for the app and the library alike',
};

/** CDKTF and its fork CDKTN each accept the other's constructs, and then crash at synth. */
function frameworkProblems(stack: TerraformStack): Problem[] {
  const [theirs, ours] = [stack.constructor, TerraformStack].map(frameworkOf);
  if (!theirs || !ours || theirs === ours) return [];
  const reason = `is in a ${theirs} stack, but this library has loaded ${ours}, and the two cannot be mixed`;
  return [{ code: 'framework-mixed', path: 'scope', reason, fix: FIXES[theirs] ?? '' }];
}

export function providerProblems(stack: TerraformStack, name: string, provider: unknown): Problem[] {
  if (provider === undefined || provider === null) return [];
  const fits = TerraformProvider.isTerraformProvider(provider) && provider.terraformResourceType === name;
  if (fits && provider.cdktfStack === stack) return [];
  const reason = fits ? 'belongs to another stack' : `is not a ${name} provider`;
  return [{ code: 'provider-invalid', path: `${name}Provider`, reason, fix: `pass a ${name} provider of this stack` }];
}

/** New secrets or a new name would reach every node of a cluster that is taken over. */
function adoptProblems(options: ClusterOptions, secrets: Checked<SecretsChoice>): Problem[] {
  const { adopt, clusterName } = options;
  if (!adopt) return [];
  const fix =
    adopt.stateTag || wasDropped(adopt, 'stateTag')
      ? 'copy the lines that `talos-proxmox adopt --lost-state` prints'
      : 'set secrets and clusterName as in the main.ts that `talos-proxmox adopt --talosconfig` writes';
  const problems: Problem[] = [];
  if (secrets.value.kind === 'generated' && secrets.problems.length === 0) {
    problems.push({ code: 'missing-prop', path: 'secrets', reason: "must be the cluster's own, as adopt is set", fix });
  }
  const [path, value] = ['adopt.generatedName', adopt.generatedName];
  if (wasDropped(options, 'clusterName') || wasDropped(adopt, 'generatedName')) return problems;
  if (clusterName === undefined && value === undefined) {
    problems.push({ code: 'missing-prop', path, reason: 'is missing, and so is clusterName', fix });
  } else if (clusterName !== undefined && value !== undefined) {
    problems.push({ code: 'conflicting-props', path, value, reason: 'is for a cluster without clusterName', fix });
  }
  return problems;
}

export interface CheckedProps {
  readonly blueprint: Blueprint;
  readonly secrets: SecretsChoice;
  readonly providers: Providers;
  readonly addons: CheckedAddon[];
  readonly warnings: Problem[];
}

/** Runs every check on a new cluster, and throws one error for all that fail. It changes nothing in the stack. */
export function checkProps(stack: TerraformStack, scopedId: string, props: TalosClusterProps): CheckedProps {
  const given = props?.clusterId ?? undefined;
  const badId = given === undefined ? cleanId('id', scopedId) : cleanId('clusterId', given);
  const id = given === undefined || badId.length > 0 ? scopedId : given;
  const options = cleanClusterOptions(props);
  const cluster = clusterSpec(String(id), options.value);
  const controlPlane = groupSpec(cluster, CONTROL_PLANE_GROUP, options.value.controlPlane ?? {}, []);
  const groups = [controlPlane];
  for (const [name, group] of Object.entries(options.value.workers ?? {}))
    groups.push(groupSpec(cluster, name, group, groups));
  const addons = checkAddons(props?.addons, []);
  const secrets = checkSecrets(props?.secrets);
  const blueprint = {
    cluster,
    groups,
    addons: addons.value.map(({ spec }) => spec),
    bareMetal: [],
    addedPatches: new Map(),
  };
  const providers = { proxmox: props?.proxmoxProvider ?? undefined, talos: props?.talosProvider ?? undefined };
  const problems = [
    ...frameworkProblems(stack),
    ...((stack.node.root as Partial<App>).hclOutput ? [NO_HCL] : []),
    ...badId,
    ...options.problems,
    ...checkCluster(cluster, controlPlane),
    ...groups.flatMap((group) => checkGroup(cluster, group)),
    ...(uniqueValuesOf(stack) ?? new UniqueValues()).check(cluster, groups, providers.proxmox?.alias),
    ...addons.problems,
    ...secrets.problems,
    ...adoptProblems(options.value, secrets),
    ...providerProblems(stack, 'proxmox', props?.proxmoxProvider),
    ...providerProblems(stack, 'talos', props?.talosProvider),
    ...checkChange(blueprint, everything(blueprint)),
  ];
  throwIfErrors(problems, `Cluster ${String(id)}`);
  return { blueprint, secrets: secrets.value, providers, addons: addons.value, warnings: problems };
}
