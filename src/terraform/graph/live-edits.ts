import { primaryFamily } from '../../spec/documents/network';
import { ResolvedNode } from '../../spec/resolve';
import { predecessors } from '../../spec/rollout';
import { isControlPlane, NodeSpec } from '../../spec/types';
import { urlHost } from '../../util/ip';
import { renderPatch } from '../escape';
import { Attributes, conditionOf, interpolate, isNew, literal, onlyIf } from '../syntax';
import { apiAccess, asAdmin, patiently, retrying } from './api';
import { byName, Graph, TIMESTAMP } from './context';
import { pause } from './gates';

// Talos restarts an API server or a kubelet for a config edit without a reboot, and no health gate sees that. So a
// record follows each watched node's machine. If this deploy replaces it, the roll pauses, and then asks that process.

const KUBELET_PORT = 10250;
/** The keys of `cluster` that restart neither process. */
const HARMLESS = ['allowSchedulingOnControlPlanes', 'extraManifests', 'inlineManifests'];

const patchesWith = ({ patches }: ResolvedNode, words: RegExp): string =>
  patches.flatMap(({ value }) => [renderPatch(value) ?? ''].filter((text) => words.test(text))).join();

/** A hash of the parts of a config that Kubernetes's processes read, without the versions that an upgrade moves. */
function settings(config: string): string {
  const text = `replace(${config}.machine_configuration, "/(kubelet|kube-[a-z-]+):v[0-9.]+/", "")`;
  const documents = `[for text in split("\\n---\\n", ${text}) : try(yamldecode(text), {})]`;
  const cluster = `{ for key, value in doc.cluster : key => value if !contains(${literal(HARMLESS)}, key) }`;
  const ofMain = `[${cluster}, try(doc.machine.kubelet, null)]`;
  const read = `can(doc.cluster) || try(startswith(doc.kind, "Kube") && doc.kind != "KubeNodeConfig", false)`;
  return interpolate(`sha256(jsonencode([for doc in ${documents} : try(${ofMain}, doc) if ${read}]))`);
}

/**
 * A control plane's own API server, or a worker's kubelet. The anchor passes that request on, since a firewall may
 * keep Terraform from the kubelet's port. For that it needs the Node's name, which a patch can take out of our hands.
 */
function request({ references }: Graph, node: ResolvedNode): { url: string; insecure: boolean } {
  if (isControlPlane(node)) return { url: `${references.apiOf(node)}/readyz`, insecure: false };
  if (patchesWith(node, /registerWithFQDN|hostname-override/)) {
    return {
      url: `https://${urlHost(references.address(node), primaryFamily(node))}:${KUBELET_PORT}/healthz`,
      insecure: true,
    };
  }
  return { url: `${references.anchorApi}/api/v1/nodes/${node.hostname.split('.')[0]}/proxy/healthz`, insecure: false };
}

/** Workers of a lane that share their kubelet's patches stand or fall with the first, so that one is enough. */
function watchedNodes({ blueprint, nodes, cluster }: Graph): ResolvedNode[] {
  const before = predecessors(blueprint.groups);
  const flags = byName(nodes, (node) => patchesWith(node, /kubelet/i));
  const isFirst = ({ name }: NodeSpec) => flags[name] !== flags[before.get(name)?.name ?? ''];
  return cluster.safetyChecks ? nodes.filter((node) => isControlPlane(node) || isFirst(node)) : [];
}

/** The provider refuses a CA beside `insecure`, even a false one. A kubelet signs its own certificate. */
const trust = ({ names }: Graph, insecure: string): Attributes => ({
  ...asAdmin(names),
  insecure: interpolate(`${insecure} ? true : null`),
  ca_cert_pem: interpolate(`${insecure} ? null : ${apiAccess(names).caCertificate}`),
});

function awaitRestart(graph: Graph, node: ResolvedNode, anchorRecord: string): string {
  const { blocks, names } = graph;
  const own = names.node(node.name);
  blocks.add(own.settings, {
    ...TIMESTAMP,
    // While the anchor's API server has an edit to come, it may be down, so no worker may be asked while planning.
    triggers_replace: [settings(own.config), ...(isControlPlane(node) ? [] : [interpolate(anchorRecord)])],
    depends_on: [own.machine],
  });
  const existed = `${names.local('live')} && can(${names.local('kept')}["${node.name}"])`;
  const count = onlyIf(`${existed} && ${isNew(`${own.settings}.input`)}`);
  const answers = conditionOf({
    code: 'not-back-after-edit',
    condition: 'self.status_code == 200',
    message: `After its config edit, ${node.name} answered ${interpolate('self.status_code')} at ${interpolate('self.url')}. Take the edit back, and deploy again.`,
  });
  const { url, insecure } = request(graph, node);
  return blocks.add(own.restarted, {
    count,
    url,
    ...trust(graph, String(insecure)),
    ...patiently(graph),
    lifecycle: { postcondition: [answers] },
    depends_on: pause(graph, node, count, [own.settings]),
  });
}

/**
 * A record is saved before its node answers, so the next deploy would not ask again. Until a last record says that
 * all have answered, each plan therefore asks the nodes that have had their edit.
 */
function askAgainWhilePlanning(graph: Graph, watched: ResolvedNode[], reads: string[]): void {
  const { blocks, names } = graph;
  const { local } = names;
  const recordOf = ({ name }: NodeSpec) => names.node(name).settings;
  blocks.add(names.settled, {
    ...TIMESTAMP,
    triggers_replace: watched.map((node) => interpolate(`${recordOf(node)}.id`)),
    depends_on: reads,
  });
  const runs = (name: string) => `try(${local('staying')}[${name}].running, false)`;
  const due = (node: ResolvedNode): Attributes => {
    const askable = isControlPlane(node) ? 'true' : runs(local('anchor'));
    const unanswered = `${isNew(`${names.settled}.input`)} && !${isNew(`${recordOf(node)}.input`)}`;
    return { ...request(graph, node), due: interpolate(`${unanswered} && ${askable}`) };
  };
  const requests = blocks.local(local('unanswered'), byName(watched, due));
  blocks.add(`data.http.${names.part('must_be_back_after_edit')}`, {
    for_each: interpolate(`toset([for name, request in ${requests} : name if request.due && ${runs('name')}])`),
    url: interpolate(`${requests}[each.key].url`),
    ...trust(graph, `${requests}[each.key].insecure`),
    ...retrying(1),
  });
}

/** Returns, for each node, what the rest of the roll waits for. */
export function liveEdits(graph: Graph): (node: NodeSpec) => string[] {
  const { blocks, names, controlPlanes } = graph;
  const watched = watchedNodes(graph);
  let reads: Record<string, string> = {};
  if (watched.length > 0) {
    const ids = blocks.local(
      names.local('settings_records'),
      byName(controlPlanes, ({ name }) => interpolate(`${names.node(name).settings}.id`)),
    );
    reads = byName(watched, (node) => awaitRestart(graph, node, `${ids}[${names.local('anchor')}]`));
    askAgainWhilePlanning(graph, watched, Object.values(reads));
  }
  return ({ name }) => [names.node(name).machine, reads[name] ?? []].flat();
}
