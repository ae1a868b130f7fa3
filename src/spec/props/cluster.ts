import { AdoptOptions, ClusterOptions, HostOptions, OldNode, RegistryMirror } from '../../model/cluster-options';
import { DEFAULTS } from '../../model/defaults';
import { NodeRole } from '../../model/enums';
import { NodeGroupOptions } from '../../model/node-options';
import { Context, Flaw, noToken, refine, report, Rule, wasDropped } from '../../schema/rule';
import { Draft, drop, required, struct } from '../../schema/struct';
import { boolean, integer, isRecord, list, map, oneOf, string } from '../../schema/values';
import { RISK_CODES, WARNING_CODES } from '../../util/codes';
import { familyOf } from '../../util/ip';
import { nearest } from '../../util/nearest';
import { joinPath } from '../../util/problem';
import { isRisk } from '../../util/risks';
import { ALIASES, HINTS } from './aliases';
import { group, lostGroup, MAX_NODES, sizeOf, tooManyNodes } from './group';
import { healthCheck } from './health-check';
import { configContract, kubernetesVersion } from './image';
import { machineFields } from './machine';
import { clusterName, hostname, labels, nodeName, workerGroupId } from './names';
import { address, cidr } from './network';
import { bridge, datastore, host, hosts } from './proxmox';
import { certSan, endpoint, hostAndPort, httpUrl, registryName } from './urls';

const ranges = refine(list(cidr(), { ifEmpty: 'give a range, or leave it out' }), (items) =>
  new Set(items.map(familyOf)).size < items.length
    ? new Flaw('has two ranges of one family', 'give at most one for IPv4 and one for IPv6')
    : items,
);

// A code far from every known one passes: a user's own add-on may warn with it.
const warningCode = string((text) => {
  const owner = (['patch', 'cluster'] as const).find((each) => isRisk(text, each));
  if (owner) {
    const fix = `remove it here; if you mean what is refused, give the ${owner} acceptRisks: ['${text}']`;
    return new Flaw('is the code of a refusal, not of a warning', fix);
  }
  const near = WARNING_CODES.some((code) => code === text) ? undefined : nearest(text, WARNING_CODES);
  return near ? new Flaw('is not the code of a warning', `did you mean ${near}?`) : text;
});

const controlPlane: Rule<NodeGroupOptions> = (value, path, context) => {
  const draft: Draft<NodeGroupOptions> | undefined = group(value, path, context);
  if (draft === undefined) return lostGroup();
  const { key, size } = sizeOf(draft, DEFAULTS.controlPlanes);
  if (size === 0) {
    const problem = { path: joinPath(path, key), value: draft[key], reason: 'leaves no control plane' };
    if (!wasDropped(draft.nodes))
      report(context, { code: 'invalid-value', ...problem, fix: 'give one, three or five' });
    drop(draft, key);
  }
  if ((draft.maxUnavailable ?? 1) > 1) {
    report(context, {
      code: 'ignored-prop',
      path: joinPath(path, 'maxUnavailable'),
      value: draft.maxUnavailable,
      reason: 'has no effect, as control planes always go singly',
      fix: 'remove it',
    });
    drop(draft, 'maxUnavailable');
  }
  return draft;
};

const workers: Rule<Record<string, NodeGroupOptions>> = (value, path, context) =>
  isRecord(value) && typeof value.count === 'number'
    ? report(context, {
        code: 'wrong-type',
        path,
        reason: 'holds the settings of one group, not groups by ID',
        fix: `give the group an ID, as in workers: { apps: { count: ${value.count} } }`,
      })
    : map(group, workerGroupId)(value, path, context);

const AS_PRINTED = 'copy the line that `talos-proxmox adopt --lost-state` prints';

const adopt = struct<AdoptOptions>({
  stateTag: noToken(string((text) => (/^state-\d{14}$/.test(text) ? text : new Flaw("is no state's tag", AS_PRINTED)))),
  oldNodes: map(
    struct<OldNode>({ role: required(oneOf(Object.values(NodeRole))), address: required(noToken(address())) }),
    hostname,
  ),
  kubernetesVersion: required(kubernetesVersion, 'state the version that the cluster runs'),
  generatedName: noToken(
    string((text) => (/^[a-z0-9-]+-[0-9a-f]{8}$/.test(text) ? text : new Flaw('is no generated name', AS_PRINTED))),
  ),
});

/** Counts the nodes before any is worked out, so that many large groups get a quick refusal. */
function withinNodeLimit(draft: Draft<ClusterOptions>, path: string, context: Context): void {
  const groups = Object.values(draft.workers ?? {});
  const first = sizeOf(draft.controlPlane ?? {}, DEFAULTS.controlPlanes).size;
  const total = groups.reduce((sum, options) => sum + sizeOf(options, 1).size, first);
  if (total <= MAX_NODES) return;
  report(context, tooManyNodes(joinPath(path, 'workers'), total));
  drop(draft, 'workers');
}

export const cluster = struct<ClusterOptions>(
  {
    ...machineFields,
    clusterName,
    kubernetesVersion,
    configContract,
    hosts,
    hostOptions: map(struct<HostOptions>({ bridge, datastore, labels }, { aliases: ALIASES }), host),
    controlPlane,
    workers,
    vip: address(),
    endpoint,
    talosEndpoints: list(hostAndPort, { ifEmpty: 'give an endpoint, or leave it out', repeats: 'drop' }),
    certSans: list(certSan, { repeats: 'drop' }),
    podCidrs: ranges,
    serviceCidrs: ranges,
    scheduleOnControlPlanes: boolean,
    registryMirrors: map(
      struct<RegistryMirror>(
        {
          endpoints: required(list(httpUrl, { ifEmpty: "give the mirror's URL" }), "list the mirror's URLs"),
          overridePath: boolean,
        },
        { aliases: { url: 'endpoints', urls: 'endpoints' } },
      ),
      registryName,
    ),
    outputs: boolean,
    anchorNode: nodeName,
    deletionProtection: boolean,
    allowDataLoss: list(nodeName),
    adopt,
    safetyChecks: boolean,
    healthTimeoutMinutes: noToken(integer(1, 1440, 'a timeout in minutes')),
    drainTimeoutMinutes: noToken(integer(1, 1440, 'a timeout in minutes')),
    extraHealthChecks: list(healthCheck),
    acknowledgeWarnings: list(noToken(warningCode)),
    acceptRisks: list(oneOf(RISK_CODES.cluster)),
  },
  {
    aliases: ALIASES,
    hints: HINTS,
    others: ['clusterId', 'secrets', 'addons', 'proxmoxProvider', 'talosProvider'],
    together: withinNodeLimit,
  },
);
