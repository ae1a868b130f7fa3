import { Token } from 'cdktf';
import { API_PORT } from '../../model/defaults';
import { NodeRole } from '../../model/enums';
import { ParsedPatch } from '../../patches';
import { bareMetalDocuments, nodeDocuments } from '../../spec/documents';
import { Document } from '../../spec/documents/document';
import { At } from '../../util/problem';
import { asYaml, renderPatch } from '../escape';
import { Attributes, interpolate } from '../syntax';
import { Graph } from './context';

/** No `depends_on`, and other resources only through locals, so that Terraform renders it while planning. */
function config({ names, cluster }: Graph, role: NodeRole, own: Document[], patches: At<ParsedPatch>[]): Attributes {
  return {
    cluster_name: interpolate(names.local('name')),
    cluster_endpoint: interpolate(names.local('endpoint')),
    machine_secrets: interpolate(names.local('secrets')),
    machine_type: role,
    // Unset, both would follow the provider's release.
    talos_version: `v1.${cluster.contract}`,
    kubernetes_version: cluster.kubernetesVersion,
    config_patches: [...own.map(asYaml), ...patches.flatMap(({ value }) => renderPatch(value) ?? [])],
  };
}

/** A token gets at deploy the scheme and port that a literal gets at synth. */
function endpoint({ blocks, names, cluster, references }: Graph): string {
  if (!Token.isUnresolved(cluster.options.endpoint)) return references.endpoint;
  const given = blocks.local(names.local('given_endpoint'), cluster.options.endpoint);
  const host = `trimsuffix(trimprefix(${given}, "https://"), "/")`;
  return `https://${interpolate(host)}${interpolate(`can(regex(":[0-9]+$", ${host})) ? "" : ":${API_PORT}"`)}`;
}

export function configs(graph: Graph): void {
  const { blocks, names, references, secrets, blueprint, scheduleOnControlPlanes } = graph;
  blocks.local(names.local('name'), references.clusterName);
  blocks.local(names.local('endpoint'), endpoint(graph));
  blocks.local(names.local('secrets'), secrets.machineSecrets);
  blocks.local(names.local('client'), secrets.clientConfiguration);

  for (const node of graph.nodes) {
    const own = names.node(node.name);
    const installerImage = references.token(`${own.birth}.installer`);
    // The check matters only when a key is first sealed. Where the record lacks it, null leaves the config as it is.
    const checksSecureBoot = node.encryptDisks
      ? Token.asAny(references.token(`try(${own.birth}.checks_secure_boot, null)`))
      : undefined;
    const facts = { address: references.address(node), installerImage, scheduleOnControlPlanes, checksSecureBoot };
    blocks.add(own.config, config(graph, node.role, nodeDocuments(blueprint, node, node.image, facts), node.patches));
  }
  for (const machine of graph.bareMetal) {
    const documents = bareMetalDocuments(blueprint, machine, {
      installerImage: machine.image.installerImage,
      scheduleOnControlPlanes,
    });
    blocks.add(names.bareMetalConfig(machine.id), config(graph, machine.role, documents, machine.patches));
  }
}
