import { App, TerraformProvider, TerraformStack } from 'cdktf';
import { ClusterOptions } from '../model/cluster-options';
import { CONTROL_PLANE_GROUP } from '../model/defaults';
import { Blueprint } from '../spec/blueprint';
import { checkCluster } from '../spec/checks/cluster';
import { checkGroup } from '../spec/checks/group';
import { clusterSpec, groupSpec } from '../spec/cluster';
import { cleanClusterOptions, cleanId } from '../spec/props';
import { NO_HCL } from '../terraform/resources/graph-element';
import { Checked, Problem } from '../util/problem';
import { IAddon } from './addon';
import { planAddons, PlannedAddon } from './addon-binding';
import { claimsOf } from './cluster-state';
import { frameworkProblems } from './framework';
import { planSecrets, Secrets, SecretsChoice } from './secrets';

/** The settings of a cluster. Those that it shares with groups and nodes are their defaults. */
export interface TalosClusterProps extends ClusterOptions {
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

function providerProblems(stack: TerraformStack, name: string, provider: unknown): Problem[] {
  if (provider === undefined || provider === null) return [];
  const fits = TerraformProvider.isTerraformProvider(provider) && provider.terraformResourceType === name;
  if (fits && provider.cdktfStack === stack) return [];
  const reason = fits ? 'belongs to another stack' : `is not a ${name} provider`;
  return [{ code: 'provider-invalid', path: `${name}Provider`, reason, fix: `pass a ${name} provider of this stack` }];
}

/** @internal */
export interface PlannedProps {
  readonly blueprint: Blueprint;
  readonly secrets: SecretsChoice;
  readonly addons: PlannedAddon[];
}

/** @internal */
export function planProps(stack: TerraformStack, id: string, props: TalosClusterProps): Checked<PlannedProps> {
  const options = cleanClusterOptions(props);
  const cluster = clusterSpec(String(id), options.value);
  const controlPlane = groupSpec(cluster, CONTROL_PLANE_GROUP, options.value.controlPlane ?? {}, []);
  const groups = [controlPlane];
  for (const [name, group] of Object.entries(options.value.workers ?? {}))
    groups.push(groupSpec(cluster, name, group, groups));
  const addons = planAddons(props?.addons, []);
  const secrets = planSecrets(props?.secrets);
  const blueprint = {
    cluster,
    groups,
    addons: addons.value.map(({ plan }) => plan),
    bareMetal: [],
    addedPatches: new Map(),
  };
  return {
    value: { blueprint, secrets: secrets.value, addons: addons.value },
    problems: [
      ...frameworkProblems(stack),
      ...((stack.node.root as Partial<App>).hclOutput ? [NO_HCL] : []),
      ...cleanId('id', id),
      ...options.problems,
      ...checkCluster(cluster, controlPlane),
      ...groups.flatMap((group) => checkGroup(cluster, group)),
      ...claimsOf(stack).check(cluster, groups, props?.proxmoxProvider?.alias),
      ...addons.problems,
      ...secrets.problems,
      ...providerProblems(stack, 'proxmox', props?.proxmoxProvider),
      ...providerProblems(stack, 'talos', props?.talosProvider),
    ],
  };
}
