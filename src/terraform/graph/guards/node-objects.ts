import { isBeyondProvider, minorOf } from '../../../talos/versions';
import { interpolate, isNew, literal, nobody, Rule } from '../../syntax';
import { apiIsMended, readWhilePlanning } from '../api';
import { Graph } from '../context';

// Talos's upgrade of Kubernetes goes through every Node object, and nothing deletes that of a removed node. By the
// time it fails, the VMs' tags have moved, and the old version is refused.

/** Reads the Nodes in a plan whose `kubernetesVersion` has not been reached yet. */
function listNodes(graph: Graph, beyond: boolean): string {
  const { blocks, names, cluster } = graph;
  const { local } = names;
  const unreached = `contains(${local('finished')}, "deploy") && ${isNew(`${names.kubernetesVersion}.input`)}`;
  // A state from release 0.1 has no such record, and its first deploy may be the one that brings the API back.
  const newMinor = `anytrue([for vm in ${local('kept')} : try(vm.kubernetes < ${minorOf(cluster.kubernetesVersion)}, false)])`;
  const when = beyond ? unreached : `${unreached} && (${newMinor} || !${apiIsMended(graph)})`;
  const reads = readWhilePlanning(graph, 'api_must_list_nodes', '/api/v1/nodes', when);
  const fields = [
    'name = node.metadata.name',
    'version = node.status.nodeInfo.kubeletVersion',
    'ready = anytrue([for each in try(node.status.conditions, []) : each.type == "Ready" && each.status == "True"])',
  ];
  const items = `flatten([for read in ${reads} : jsondecode(read.response_body).items])`;
  return blocks.local(local('node_objects'), interpolate(`[for node in ${items} : { ${fields.join(', ')} }]`));
}

export function nodeObjectRules(graph: Graph): Rule[] {
  const { blocks, names, cluster, nodes } = graph;
  const { local } = names;
  const version = cluster.kubernetesVersion;
  // The provider is then not asked to upgrade, so even without safety checks the deploy must not seem to.
  const beyond = isBeyondProvider(version, nodes);
  if (!cluster.safetyChecks && !beyond) return [];
  const objects = listNodes(graph, beyond);
  const behind = blocks.local(
    local('behind'),
    interpolate(`[for node in ${objects} : node.name if node.ready && node.version != "v${version}"]`),
  );
  if (beyond) {
    const command = `talosctl upgrade-k8s --to ${version}`;
    const message = () =>
      `The Talos provider cannot upgrade Kubernetes with these versions of Talos and Kubernetes. Run "${command}", then deploy again.`;
    return [nobody('kubernetes-beyond-provider', behind, message)];
  }
  const hostnames = literal(nodes.map(({ hostname }) => hostname.split('.')[0]));
  const others = blocks.local(
    local('other_nodes'),
    interpolate(
      `[for node in ${objects} : node if length(${behind}) > 0 && !contains(${hostnames}, split(".", node.name)[0])]`,
    ),
  );
  const stale = `[for node in ${others} : node.name if !node.ready]`;
  return [
    nobody(
      'stale-node',
      stale,
      (gone) =>
        `Kubernetes cannot be upgraded while it lists ${gone}. Run "kubectl delete node ${interpolate(`join(" ", ${stale})`)}", or bring back a machine that still exists. Then deploy again.`,
    ),
    nobody(
      'removal-with-upgrade',
      `[for name in setsubtract(keys(${local('vms')}), keys(${local('kept')})) : name if anytrue(${others}[*].ready)]`,
      (removed) =>
        `This deploy removes ${removed}, and the upgrade of Kubernetes would fail on its Node. Upgrade in one deploy, and remove nodes in the next.`,
    ),
  ];
}
