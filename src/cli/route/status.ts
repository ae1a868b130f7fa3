// Whether the cluster is well, and what mends it if not. `--json` prints the result as it is.
import { CORDONED } from '../../contract/marks';
import { NodeRole } from '../../model/enums';
import { isControlPlane } from '../../spec/types';
import { groupBy, unique } from '../../util/data';
import { Finding } from '../context';
import { Certificate, Health } from '../observe/status';
import { awayFrom, ClusterNode, nodesOf } from '../observe/upkeep';
import { listed } from '../report/report';
import { count } from '../system/output';
import {
  inMaintenance,
  isSilent,
  membersOf,
  placementOf,
  quorumOnOneHost,
  spareHosts,
  spareMembers,
} from './tolerance';

/** From then on a deploy renews a login. */
const RENEWAL_DAYS = 30;

/** A fact that is not known is left out. */
export interface NodeStatus extends Pick<ClusterNode, 'name' | 'origin'> {
  readonly role: NodeRole;
  readonly host?: string;
  readonly power?: string;
  readonly answers?: boolean;
  readonly talosVersion?: string;
  readonly kubernetesVersion?: string;
  readonly ready?: boolean;
  readonly cordoned?: boolean;
  readonly etcdHealthy?: boolean;
}

export interface ClusterStatus {
  readonly id: string;
  readonly nodes: NodeStatus[];
  readonly etcd?: { members: number; healthy: number; spareControlPlanes: number; spareHosts: number };
  readonly storage?: { volumes: number; degraded: number };
  readonly certificates: Certificate[];
  readonly problems: Finding[];
  /** They leave the exit code alone. */
  readonly notes: string[];
}

const problem = (code: string, ...sentences: string[]): Finding => ({ code, message: sentences.join(' ') });
const run = (command: string) => `Run: talos-proxmox ${command}`;

/** The cause that comes first, and its mend for all the nodes that have it. */
function troubleOf(node: ClusterNode, seen: Health): [code: string, what: string, fix: string] | undefined {
  const { origin, vm, answers, object, etcd } = node;
  const reboot = origin === 'own' ? run('reboot NODES') : 'Look at the console, or restart the machine.';
  if (awayFrom(node) === vm?.host.toLowerCase() && vm) return undefined;
  if (origin === 'own' && seen.guests.value && !vm) return ['vm-missing', 'no VM.', run('deploy')];
  if (vm?.status === 'unknown' && !answers)
    return ['host-offline', `${vm.host} is offline.`, 'Start it, or see "A dead Proxmox host" in docs/operations.md.'];
  if (vm?.status === 'stopped')
    return ['vm-stopped', 'stopped.', origin === 'own' ? run('start') : 'Start or retire it.'];
  if (
    origin === 'own' &&
    (!node.wanted || !seen.recorded.nodes.some(({ name, address }) => name === node.name && address))
  )
    return ['deploy-unfinished', 'not as the program says.', run('deploy')];
  if (answers === false && object?.isReady)
    return ['node-silent', 'Ready, but Talos does not answer.', 'Check the address, and the route to port 50000.'];
  if (answers === false) return ['node-silent', 'no answer.', reboot];
  if (etcd?.value?.healthy === false && seen.etcdMembers.value)
    return ['etcd-unhealthy', 'etcd is not healthy.', reboot];
  if (!seen.nodeObjects.value) return undefined;
  if (answers === undefined && !object?.isReady)
    return ['node-not-ready', 'not Ready, and not in the program.', 'If gone for good, run: kubectl delete node NODES'];
  if (!object?.isReady) return ['node-not-ready', 'not Ready.', reboot];
  if (object.isCordoned && CORDONED in object.annotations)
    return ['node-cordoned', 'left cordoned by a run that has not ended.', run('start')];
  return object.isCordoned ? ['node-cordoned', 'cordoned.', 'Run: kubectl uncordon NODES'] : undefined;
}

function nodeProblems(nodes: ClusterNode[], seen: Health): Finding[] {
  const troubled = nodes.flatMap((node) => {
    const trouble = troubleOf(node, seen);
    return trouble ? { name: node.name, objectName: node.object?.name, trouble } : [];
  });
  return [...groupBy(troubled, ({ trouble }) => String(trouble)).values()].map((same) => {
    const [code, what, fix] = same[0].trouble;
    const names = same.map(({ name, objectName }) => (fix.includes('kubectl') ? objectName : name));
    return problem(code, `${listed(same)}:`, what, fix.replace('NODES', names.join(' ')));
  });
}

function etcdProblems(seen: Health): Finding[] {
  const { value: members = [] } = membersOf(seen);
  if (members.length > 0 && spareMembers(members) < 0) {
    const restore = 'If they are lost, run: talos-proxmox etcd restore FILE';
    return [problem('quorum-lost', 'etcd has no quorum. Bring the control planes back.', restore)];
  }
  const address = members.find(({ isHealthy }) => isHealthy)?.node?.address?.value;
  const strays = seen.etcdMembers.value?.filter((_, index) => !members[index]?.node) ?? [];
  return strays.map(({ id, hostname }) =>
    problem(
      'stale-etcd-member',
      `etcd has a member that is no node of the cluster: ${hostname || id}.`,
      `If it has left for good, run: talosctl --nodes ${address} etcd remove-member ${id}`,
    ),
  );
}

function versionProblems(nodes: ClusterNode[], { wanted, talosVersions }: Health): Finding[] {
  const differences = nodes.flatMap(({ name, object, wanted: own }) =>
    [
      ['Talos', talosVersions[name], own?.talosVersion],
      ['Kubernetes', object?.kubeletVersion, own && `v${wanted.kubernetesVersion}`],
    ].flatMap(([what, now, goal]) =>
      now && goal && now !== goal ? { name, text: `${what} is ${now}, and the program says ${goal}.` } : [],
    ),
  );
  return [...groupBy(differences, ({ text }) => text)].map(([text, same]) =>
    problem('version-differs', `${listed(same)}:`, text, run('deploy')),
  );
}

const certificateProblem = ({ name, daysLeft }: Certificate): Finding =>
  problem(
    'certificate-expiring',
    `The ${name} ${daysLeft < 0 ? 'has expired' : `expires in ${count(daysLeft, 'day')}`}.`,
    name.endsWith('CA') ? 'See: talosctl rotate-ca --help' : `${run('deploy')} && talos-proxmox credentials --force`,
  );

export function statusOf(seen: Health): ClusterStatus {
  const { wanted, recorded, guests, nodeObjects, storage, certificates } = seen;
  const nodes = nodesOf(seen);
  const members = membersOf(seen);
  const degraded = storage.value?.volumes.flatMap((volume) => volume.degraded ?? []) ?? [];
  const [maintenance, ofEtcd] = [inMaintenance(nodes), etcdProblems(seen)];
  const unread = (what: string, reason?: string) => reason !== undefined && problem(`${what}-unchecked`, `${reason}.`);
  const problems = [
    ...maintenance,
    !recorded.isFinished && problem('deploy-unfinished', 'No deploy has come to its end.', run('deploy')),
    unread('vms', guests.unknown),
    ...nodeProblems(nodes, seen),
    ...ofEtcd,
    ofEtcd.every(({ code }) => code !== 'quorum-lost') && unread('api', nodeObjects.unknown),
    nodeObjects.value && unread('storage', storage.unknown),
    maintenance.length === 0 && quorumOnOneHost(wanted, placementOf(nodes)),
    ...unique([...degraded, ...(storage.value?.failingChecks ?? [])]).map((reason) =>
      problem('storage-degraded', `${reason}.`, 'Bring its nodes back, or wait.'),
    ),
    ...seen.pendingReleases.map((name) => problem('release-pending', `Helm has not finished ${name}.`, run('deploy'))),
    ...versionProblems(nodes, seen),
    ...certificates.filter(({ daysLeft }) => daysLeft < RENEWAL_DAYS).map(certificateProblem),
  ];
  const old = seen.oldNodes;
  return {
    id: wanted.id,
    nodes: nodes.map((node) => nodeStatus(node, seen)),
    etcd: members.value && {
      members: members.value.length,
      healthy: members.value.filter(({ isHealthy }) => isHealthy).length,
      spareControlPlanes: Math.max(0, spareMembers(members.value)),
      spareHosts: spareHosts(members.value),
    },
    storage: storage.value && { volumes: storage.value.volumes.length, degraded: degraded.length },
    certificates,
    problems: problems.flatMap((each) => each || []),
    notes: [
      ...(members.unknown ? [`etcd was not checked: ${members.unknown}`] : []),
      ...(old.length > 0 ? [`Old nodes: ${listed(old)}. To take one out, run: talos-proxmox retire NAME`] : []),
    ],
  };
}

function nodeStatus(node: ClusterNode, { talosVersions, nodeObjects }: Health): NodeStatus {
  const { name, role, origin, vm, answers, object, etcd } = node;
  return {
    ...{ name, role, origin, host: vm?.host, power: vm?.status, answers },
    talosVersion: talosVersions[name],
    kubernetesVersion: object?.kubeletVersion?.replace(/^v/, ''),
    ready: nodeObjects.value && (object?.isReady ?? false),
    cordoned: object?.isCordoned,
    etcdHealthy: isControlPlane(node) && isSilent(node) ? false : etcd?.value?.healthy,
  };
}
