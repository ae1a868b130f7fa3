// What `etcd restore` does: it deletes what is left of the control planes, makes them again, and recovers etcd.
import { clusterNames } from '../../contract/addresses';
import { Wanted } from '../../contract/metadata';
import { NodeRole } from '../../model/enums';
import { isControlPlane } from '../../spec/types';
import { etcdMinorOf, minorOf } from '../../talos/versions';
import { Finding } from '../context';
import { labelOf, Observed, ObservedNode } from '../observe/observe';
import { listed } from '../report/report';
import { Journal } from '../system/journal';
import { Plan } from '../system/plan';
import { Snapshot } from '../system/snapshot-file';
import { whyNotDelete } from './deletion';
import { notYet, Route, Step, unless } from './steps';

export const controlPlanesOf = ({ nodes }: Pick<Observed, 'nodes'>): ObservedNode[] =>
  nodes.filter(({ wanted }) => wanted?.role === NodeRole.CONTROL_PLANE);

const answering = (nodes: ObservedNode[]) =>
  nodes.flatMap(({ name, address, answers }) => (answers && address.value ? { name, address: address.value } : []));

export const etcdStateOf = (node: ObservedNode): string =>
  `${labelOf(node)}: ${node.etcd.unknown ?? `etcd is ${node.etcd.value.state} (${node.etcd.value.event})`}`;

/** One about another snapshot belongs to an earlier restore. So does one that a deploy or a loss has followed. */
export function isResumed(seen: Observed, snapshot: Snapshot, journal: Journal | undefined, done: Step[]): boolean {
  if (!journal || (journal.sent ?? snapshot.sha256) !== snapshot.sha256) return false;
  if (journal.recoveredAt === undefined || done.length > 0) return true;
  const { isRestoring, serial } = seen.recorded;
  return (isRestoring || journal.recoveredAt === serial) && seen.nodes.some(({ etcd }) => etcd.value?.healthy);
}

export function routeRestore(seen: Observed, snapshot: Snapshot, journal: Journal | undefined, done: Step[]): Route {
  const cluster = seen.wanted.id;
  const remake: Step[] = [
    { kind: 'remakeControlPlanes', cluster },
    { kind: 'recoverEtcd', cluster, snapshot },
  ];
  // A new state would otherwise bootstrap etcd, and wait in vain for Talos to agree.
  const finish: Step[] = [
    ...(seen.recorded.isBootstrapped ? [] : [{ kind: 'importBootstrap', cluster } as const]),
    { kind: 'restartKubelets', cluster, nodes: answering(seen.nodes.filter(({ role }) => role === NodeRole.WORKER)) },
    // From here a deploy can finish the job, and may have to mend what keeps the API down.
    { kind: 'endRestore', cluster },
    { kind: 'awaitKubernetes', cluster },
  ];
  if (isResumed(seen, snapshot, journal, done)) {
    return { steps: notYet(done, journal?.recoveredAt === undefined ? [...remake, ...finish] : finish) };
  }

  const nodes = controlPlanesOf(seen);
  const vms = Object.fromEntries(nodes.flatMap(({ name, vm }) => (vm.value ? [[name, vm.value] as const] : [])));
  const checks = [
    checkBareMetal(seen.wanted),
    checkVersions(seen, snapshot),
    checkNoEtcd(nodes),
    ...whyNotDelete(seen, nodes),
  ];
  return unless(checks, () => [
    ...notYet(done, [
      { kind: 'checkRemake', cluster, vms },
      ...(snapshot.hasChecksum ? [] : [{ kind: 'checkDatabase', cluster, path: snapshot.path } as const]),
      { kind: 'copyDatabases', cluster, nodes: answering(nodes.filter(({ etcd }) => etcd.value)) },
    ]),
    // Deleting them is surer than `-replace`, whose plans leave out some first configs.
    ...(Object.keys(vms).length > 0 ? [{ kind: 'deleteVms', cluster, vms, discardsEtcd: true } as const] : []),
    {
      kind: 'beginRestore',
      cluster,
      node: nodes[0]?.name ?? '',
      snapshot,
      states: nodes.filter(({ vm }) => vm.value?.status === 'running').map(etcdStateOf),
    },
    ...remake,
    ...finish,
  ]);
}

function checkBareMetal({ bareMetal }: Wanted): Finding | false {
  const message =
    "The command cannot remake control planes on bare metal, nor old ones. Follow Talos's own steps, or switch " +
    'those off for good and take them out of the program.';
  return bareMetal.length > 0 && { code: 'restore-bare-metal', message };
}

/** The new control planes start on the program's versions, and no plan judges that. */
function checkVersions({ wanted, recorded }: Observed, { side }: Snapshot): Finding | undefined {
  const { kubernetesVersion: goal, nodes } = wanted;
  const [running = goal, taken = goal] = [recorded.kubernetesVersion, side?.kubernetesVersion];
  const talos = nodes[0]?.talosVersion ?? '';
  const message = [
    minorOf(goal) < minorOf(running) &&
      `The workers run Kubernetes ${running}, and may not be newer than the control planes. Put that version back.`,
    (minorOf(goal) < minorOf(taken) || minorOf(goal) > minorOf(taken) + 1) &&
      `The snapshot is of Kubernetes ${taken}, and the program's ${goal} can read only one of the same minor or the ` +
        'one before. Use another snapshot. Failing that, see "Everything is lost" in docs/recovery.md.',
    etcdMinorOf(minorOf(side?.talosVersion ?? talos)) > etcdMinorOf(minorOf(talos)) &&
      `The snapshot is from Talos ${side?.talosVersion}, whose etcd is newer than that of ${talos}. ` +
        'Set that talosVersion.',
  ].find(Boolean);
  return message ? { code: 'snapshot-version', message } : undefined;
}

/** A node that runs and cannot be asked may serve well: the fault may be this machine's network. */
function checkNoEtcd(nodes: ObservedNode[]): Finding | undefined {
  const healthy = nodes.filter(({ etcd }) => etcd.value?.healthy);
  if (healthy.length > 0) {
    const fix = 'Rebuild a dead control plane instead.';
    return { code: 'etcd-works', message: `etcd works on ${listed(healthy)}, and a restore would discard it. ${fix}` };
  }
  // After a power cut, sound members wait for the time or for their image. New ones would too.
  const waiting = nodes.filter(({ etcd }) => /time sync|failed to pull/.test(etcd.value?.event ?? ''));
  const running = nodes.filter(({ etcd }) => etcd.value?.state === 'Running');
  if (waiting.length > 0 && waiting.length + running.length > nodes.length / 2) {
    const fix = 'Give the nodes their DNS, NTP and registry back, and reboot them.';
    const message = `etcd has not lost its data, but cannot start: ${waiting.map(etcdStateOf).join('; ')}. ${fix}`;
    return { code: 'etcd-waits', message };
  }
  const silent = nodes.filter(({ vm, etcd }) => vm.value?.status === 'running' && !etcd.value);
  if (silent.length <= nodes.length / 2) return undefined;
  const reasons = silent.map(({ name, etcd }) => `${name}: ${etcd.unknown}`).join('; ');
  return {
    code: 'etcd-unchecked',
    message:
      `etcd may still work on VMs that run but cannot be asked (${reasons}). ` +
      'If they are dead, stop them in Proxmox.',
  };
}

/** The plan that remakes the control planes skips most checks, so it must bring no other edit with it. */
export function otherEditIn({ changes }: Plan, wanted: Wanted, isNewState: boolean): Finding | undefined {
  const names = clusterNames(wanted.id);
  const members = wanted.nodes.filter(isControlPlane);
  const own = members.flatMap(({ name }) => Object.values(names.node(name)));
  const edits = changes.filter(({ type, name, action, destroys }) =>
    `${type}.${name}` === names.records
      ? action !== 'none' && !isNewState
      : destroys && !own.includes(`${type}.${name}`),
  );
  // A node's record tells the owner more than the bookkeeping that changes with it.
  const other = edits.find(({ address }) => address.startsWith(names.records)) ?? edits[0];
  return (
    other && {
      code: 'restore-with-edit',
      message:
        `The program has an edit that would ${other.action} ${other.address}. ` +
        'Put it back as it was last deployed.',
    }
  );
}
