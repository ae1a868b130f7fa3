import { Token } from 'cdktf';
import { API_PORT } from '../../model/defaults';
import { NodeRole } from '../../model/enums';
import { ParsedPatch } from '../../patches';
import { bareMetalDocuments, nodeDocuments } from '../../spec/documents';
import { Document } from '../../spec/documents/document';
import { NodeSpec } from '../../spec/types';
import { At } from '../../util/problem';
import { asYaml, hiddenPatch } from '../escape';
import { Attributes, interpolate } from '../syntax';
import { entry, Graph } from './context';
import { patchText } from './patches';

/** Finds the images of Kubernetes in a config, for Terraform's `replace`. */
export const KUBERNETES_IMAGE = '/(kubelet|kube-[a-z-]+):v[0-9.]+/';

/** It has no `depends_on`, and reads other resources only through locals, so Terraform renders it while planning. */
function config(graph: Graph, role: NodeRole, own: Document[], patches: At<ParsedPatch>[]): Attributes {
  const { locals, cluster } = graph;
  return {
    cluster_name: interpolate(locals.name),
    cluster_endpoint: interpolate(locals.endpoint),
    machine_secrets: interpolate(locals.secrets),
    machine_type: role,
    // Unset, both would follow the provider's release.
    talos_version: `v1.${cluster.contract}`,
    kubernetes_version: cluster.kubernetesVersion,
    config_patches: [
      ...own.map(asYaml),
      ...patches.flatMap(({ value }) => hiddenPatch(value, patchText(graph, value)) ?? []),
    ],
  };
}

/** A token gets at deploy the scheme and port that a literal gets at synth. */
function endpoint({ blocks, locals, cluster, references }: Graph): string {
  if (!Token.isUnresolved(cluster.options.endpoint)) return references.endpoint;
  const given = blocks.local(locals.givenEndpoint, cluster.options.endpoint);
  const host = `trimsuffix(trimprefix(${given}, "https://"), "/")`;
  return `https://${interpolate(host)}${interpolate(`can(regex(":[0-9]+$", ${host})) ? "" : ":${API_PORT}"`)}`;
}

function plannedLabels({ blocks, names, safety, references }: Graph, node: NodeSpec): unknown {
  if (!node.labelsByHost || node.hosts.length === 1) return undefined;
  const byHost = blocks.local(`${names.node(node.name).byHost}_labels`, node.labelsByHost);
  return Token.asAny(references.token(`${byHost}[${entry(safety.hosts, node)}]`));
}

/**
 * An expression for the config that the node is to have. One that a hold keeps has the config that it was last sent,
 * but with today's Kubernetes. `ignore_changes` would not do: any update of a machine may send what the stack says.
 */
export function configOf({ blocks, names, cluster }: Graph, { name, outgoing }: NodeSpec): string {
  if (!outgoing && !cluster.hold?.notYetConfigured?.includes(name))
    return `${names.node(name).config}.machine_configuration`;
  const sent = blocks.variable(names.sentConfigs, { type: 'map(string)', sensitive: true });
  return `replace(${entry(sent, { name })}, "${KUBERNETES_IMAGE}", "$1:v${cluster.kubernetesVersion}")`;
}

export function configs(graph: Graph): void {
  const { blocks, names, locals, references, secrets, blueprint, scheduleOnControlPlanes } = graph;
  blocks.local(locals.name, references.clusterName);
  blocks.local(locals.endpoint, endpoint(graph));
  blocks.local(locals.secrets, secrets.machineSecrets);
  blocks.local(locals.client, secrets.clientConfiguration);

  for (const node of graph.nodes) {
    const own = names.node(node.name);
    const installerImage = references.token(`${own.atCreation}.installer`);
    // The check matters only when a key is first sealed. Where the record lacks it, null leaves the config as it is.
    const checksSecureBoot = node.encryptDisks
      ? Token.asAny(references.token(`try(${own.atCreation}.checks_secure_boot, null)`))
      : undefined;
    const facts = {
      address: references.address(node),
      installerImage,
      scheduleOnControlPlanes,
      checksSecureBoot,
      plannedLabels: plannedLabels(graph, node),
    };
    // No node is sent the config of an outgoing node, but the user's program may refer to it.
    const documents = node.outgoing ? [] : nodeDocuments(blueprint, node, node.image, facts);
    blocks.add(own.config, config(graph, node.role, documents, node.outgoing ? [] : node.patches));
  }
  for (const machine of graph.bareMetal) {
    const documents = bareMetalDocuments(blueprint, machine, {
      installerImage: machine.image.installerImage,
      scheduleOnControlPlanes,
    });
    blocks.add(names.bareMetalConfig(machine.id), config(graph, machine.role, documents, machine.patches));
  }
}
