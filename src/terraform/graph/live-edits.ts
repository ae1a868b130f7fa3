// Talos restarts an API server or a kubelet for a config edit without a reboot, and no health check sees that. So a
// record follows each watched node's machine. If this deploy replaces it, the rollout pauses, then asks that process.
import { primaryFamily } from '../../spec/documents/network';
import { ResolvedNode } from '../../spec/resolve';
import { predecessors } from '../../spec/rollout';
import { isControlPlane, NodeSpec } from '../../spec/types';
import { urlHost } from '../../util/ip';
import { renderPatch } from '../escape';
import { Attributes, conditionOf, interpolate, isNew, literal, onlyIf } from '../syntax';
import { asAdmin, loginFields, patiently, retrying } from './api';
import { configOf, KUBERNETES_IMAGE } from './configs';
import { byName, entry, Graph, TIMESTAMP } from './context';
import { pause } from './health';

const KUBELET_PORT = 10250;
const RECORD_PROVIDERS = 12;
/** The keys of `cluster` that restart neither process. */
const HARMLESS = ['allowSchedulingOnControlPlanes', 'extraManifests', 'inlineManifests'];

const patchesWith = ({ patches }: ResolvedNode, words: RegExp): string =>
  patches.flatMap(({ value }) => [renderPatch(value) ?? ''].filter((text) => words.test(text))).join();

/** A hash of the parts of a config that Kubernetes's processes read, without the versions that an upgrade moves. */
function settingsHash(config: string): string {
  const text = `replace(${config}, "${KUBERNETES_IMAGE}", "")`;
  const documents = `[for text in split("\\n---\\n", ${text}) : try(yamldecode(text), {})]`;
  const cluster = `{ for key, value in doc.cluster : key => value if !contains(${literal(HARMLESS)}, key) }`;
  const ofMain = `[${cluster}, try(doc.machine.kubelet, null)]`;
  const read = `can(doc.cluster) || try(startswith(doc.kind, "Kube") && doc.kind != "KubeNodeConfig", false)`;
  return interpolate(`sha256(jsonencode([for doc in ${documents} : try(${ofMain}, doc) if ${read}]))`);
}

/**
 * A control plane's own API server, or a worker's kubelet. The anchor passes that request on, since a firewall may
 * keep Terraform from the kubelet's port. For that it needs the Node's name, which a patch can change.
 */
function request({ references }: Graph, node: ResolvedNode): { url: string; insecure: boolean } {
  if (isControlPlane(node)) return { url: `${references.apiOf(node)}/readyz`, insecure: false };
  if (patchesWith(node, /registerWithFQDN|hostname-override/)) {
    const host = urlHost(references.address(node), primaryFamily(node));
    return { url: `https://${host}:${KUBELET_PORT}/healthz`, insecure: true };
  }
  return { url: `${references.anchorApi}/api/v1/nodes/${node.hostname.split('.')[0]}/proxy/healthz`, insecure: false };
}

/** A worker with the same kubelet patches as the one before it would fail as that one does, so it is not watched. */
function watchedNodes({ blueprint, nodes }: Graph): ResolvedNode[] {
  const before = predecessors(blueprint.groups);
  const flags = byName(nodes, (node) => patchesWith(node, /kubelet/i));
  const differs = ({ name }: NodeSpec) => flags[name] !== flags[before.get(name)?.name ?? ''];
  return nodes.filter((node) => isControlPlane(node) || differs(node));
}

/** hashicorp/http refuses a CA beside `insecure`, even a false one. A kubelet signs its own certificate. */
const trust = (graph: Graph, insecure: string): Attributes => ({
  ...asAdmin(graph),
  insecure: interpolate(`${insecure} ? true : null`),
  ca_cert_pem: interpolate(`${insecure} ? null : ${loginFields(graph.locals.apiLogin).caCertificate}`),
});

/**
 * Under DHCP, uninstalling an add-on beside an edit of a control plane's VM is a cycle through the records that the
 * deploy replaces. Terraform breaks it only between two providers, so the records take turns among aliases of its own.
 * There are always as many, since Terraform needs a record's alias to forget it.
 */
const recordProviders = ({ blocks, names }: Graph): string[] =>
  Array.from({ length: RECORD_PROVIDERS }, (_, index) => blocks.alias('terraform', names.part(`settings_${index}`)));

function awaitRestart(graph: Graph, node: ResolvedNode, provider: string | undefined): string {
  const { blocks, names, locals, safety } = graph;
  const own = names.node(node.name);
  // While the anchor's API server has an edit to come, it may be down, so no worker may be asked while planning.
  const anchorsEdit = isControlPlane(node) ? [] : [interpolate(`${locals.editRecords}[${safety.anchor}]`)];
  const triggers = [settingsHash(configOf(graph, node)), ...anchorsEdit];
  blocks.add(own.settings, { provider, ...TIMESTAMP, triggers_replace: triggers, depends_on: [own.machine] });
  const count = onlyIf(
    `${safety.bootstrapped} && ${entry(safety.existing_vms, node)} && ${isNew(`${own.settings}.input`)}`,
  );
  const answers = conditionOf({
    code: 'not-back-after-edit',
    condition: 'self.status_code == 200',
    message:
      `After its config edit, ${node.name} answered ${interpolate('self.status_code')} ` +
      `at ${interpolate('self.url')}. Take the edit back, and deploy again.`,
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
  const { blocks, names, locals, safety } = graph;
  const recordOf = ({ name }: NodeSpec) => names.node(name).settings;
  const records = byName(watched, (node) => interpolate(`${recordOf(node)}.id`));
  blocks.add(names.settled, { ...TIMESTAMP, triggers_replace: records, depends_on: reads });
  const probe = (node: ResolvedNode) => {
    const tests = [
      isNew(`${names.settled}.input`),
      `!${isNew(`${recordOf(node)}.input`)}`,
      entry(safety.serving, node),
    ];
    if (!isControlPlane(node)) tests.push(`${safety.serving}[${safety.anchor}]`);
    return { ...request(graph, node), due: interpolate(tests.join(' && ')) };
  };
  const probes = blocks.local(locals.editProbes, byName(watched, probe));
  blocks.add(`data.http.${names.part('must_be_back_after_edit')}`, {
    for_each: interpolate(`toset([for name, probe in ${probes} : name if probe.due])`),
    url: interpolate(`${probes}[each.key].url`),
    ...trust(graph, `${probes}[each.key].insecure`),
    ...retrying(1),
  });
}

/** Returns, by watched node, the read that the rest of the rollout waits for. */
export function awaitLiveEdits(graph: Graph): Record<string, string> {
  const { blocks, names, locals, cluster, controlPlanes } = graph;
  const providers = recordProviders(graph);
  if (!cluster.safetyChecks) return {};
  const records = byName(controlPlanes, ({ name }) => interpolate(`${names.node(name).settings}.id`));
  blocks.local(locals.editRecords, records);
  const watched = watchedNodes(graph);
  const reads = byName(watched, (node) =>
    awaitRestart(graph, node, providers[watched.indexOf(node) % RECORD_PROVIDERS]),
  );
  askAgainWhilePlanning(graph, watched, Object.values(reads));
  return reads;
}
