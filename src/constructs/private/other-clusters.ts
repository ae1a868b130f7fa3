import { TerraformProvider, Tokenization } from 'cdktf';
import { IConstruct } from 'constructs';
import { nodesOf } from '../../spec/blueprint';
import { usersProviders } from '../../terraform/resources/providers';
import { TemplateElement } from '../../terraform/resources/template';
import { cached } from '../../util/data';
import { Problem, problemLines } from '../../util/problem';
import { unlessAccepted } from '../../util/risks';
import { SecretsChoice } from '../secrets';
import type { TalosCluster } from '../talos-cluster';

// Stacks are planned apart, often at the same time, so only synth can see what two clusters of an app both claim.

interface Claims {
  readonly cluster: TalosCluster;
  readonly secrets: SecretsChoice;
}

/** CDKTF makes a new token for each use of an attribute, so one is known by its stack and its expression. */
function sourceOf(value: unknown): unknown {
  const { fqn = value } = value as { fqn?: unknown };
  const [token = value] = Tokenization.reverse(fqn);
  const { originStack, identifier } = token as { originStack?: IConstruct; identifier?: string };
  return originStack ? `${originStack.node.path} ${identifier}` : token;
}

function secretsOf({ cluster, secrets }: Claims): unknown[] {
  const given = secrets.kind === 'attributes' ? [secrets.attributes.machineSecrets] : [];
  const file = secrets.kind === 'file' ? [secrets.path, secrets.authority ?? secrets.path] : [];
  return [...[cluster.secrets.machineSecrets, ...given].map(sourceOf), ...file];
}

function sharedSecrets(own: Claims, other: Claims): Problem[] {
  if (!secretsOf(own).some((source) => secretsOf(other).includes(source))) return [];
  const reason = `are also those of ${other.cluster.node.path}, so each cluster would discover the other's nodes`;
  return [{ code: 'secrets-shared', path: 'secrets', reason, fix: 'give each cluster its own' }];
}

/** Without an endpoint, the provider takes it from the environment, which all stacks of a deploy share. */
const endpointOf = (provider?: TerraformProvider): string =>
  String((provider as { endpoint?: string } | undefined)?.endpoint ?? '').replace(/\/(api2.*)?$/, '');

const siteOf = ({ _state }: TalosCluster): string => endpointOf(_state.proxmoxProvider);

const vmsOf = ({ _state }: TalosCluster) =>
  nodesOf(_state.blueprint).flatMap(({ name, vmId }) => [
    { path: 'clusterName', value: name, what: 'VM name' },
    { ...vmId, what: 'VM ID' },
  ]);

function sharedVms(own: TalosCluster, other: TalosCluster): Problem[] {
  // Within one stack, two aliases without an endpoint are taken for two sites.
  if (siteOf(own) !== siteOf(other) || (own._state.stack === other._state.stack && !siteOf(own))) return [];
  const taken = new Set(vmsOf(other).map(({ value }) => value));
  const clash = vmsOf(own).find(({ value }) => taken.has(value));
  if (!clash) return [];
  const { what, ...at } = clash;
  const reason = `is also a ${what} of ${other.node.path} on the same Proxmox, so one would take over the other's VM`;
  const fix = `give the newer cluster other ${what}s, or its Proxmox provider the endpoint of its own site`;
  return [{ code: 'vm-shared', ...at, reason, fix }];
}

function siteOfTemplate({ props, cdktfStack }: TemplateElement): string {
  const isDefault = ({ terraformResourceType, alias }: TerraformProvider) =>
    terraformResourceType === 'proxmox' && !alias;
  return endpointOf(props.provider ?? usersProviders(cdktfStack).find(isDefault));
}

/** The app's nodes and templates on the cluster's Proxmox that have an ID after which an add-on names its volumes. */
function volumeOwningVms(cluster: TalosCluster, all: Claims[]): Problem[] {
  const owners = cluster._state.blueprint.addons.flatMap(({ volumeOwners = [] }) => volumeOwners);
  if (owners.length === 0) return [];
  const nodes = all
    .filter((other) => siteOf(other.cluster) === siteOf(cluster))
    .flatMap((other) => other.cluster.nodes.map(({ name, vmId }) => ({ name, vmId })));
  const templates = cluster.node.root.node
    .findAll()
    .filter((construct) => construct instanceof TemplateElement)
    .filter((template) => siteOfTemplate(template) === siteOf(cluster))
    .map(({ props }) => ({ name: `the template ${props.id}`, vmId: props.vmId }));
  return owners.flatMap((owner) =>
    [...nodes, ...templates]
      .filter(({ vmId }) => vmId === owner.value)
      .map(({ name }) => ({
        code: 'duplicate',
        ...owner,
        reason: `is also the VM ID of ${name}, and deleting that VM would delete every volume`,
        fix: 'give that VM another ID; if it exists, first see docs/storage.md',
      })),
  );
}

const clustersOfApp = new WeakMap<IConstruct, Claims[]>();

/** Compares the cluster, at synth, with the others of the app. */
export function validateAgainstOthers(cluster: TalosCluster, secrets: SecretsChoice): void {
  const all = cached(clustersOfApp, cluster.node.root, () => []);
  const [earlier, own] = [[...all], { cluster, secrets }];
  all.push(own);
  const find = () => [
    ...earlier.flatMap((other) => [...sharedSecrets(own, other), ...sharedVms(cluster, other.cluster)]),
    ...volumeOwningVms(cluster, all),
  ];
  const { options } = cluster._state.blueprint.cluster;
  cluster.node.addValidation({ validate: () => problemLines(unlessAccepted(find(), options, 'cluster')) });
}
