// What `etcd restore` does: it deletes what is left of the control planes, makes them again, and recovers etcd.
import { clusterNames } from '../../contract/addresses';
import { Wanted } from '../../contract/metadata';
import { NodeRole } from '../../model/enums';
import { minorOf } from '../../talos/versions';
import { Finding } from '../context';
import { Observed, ObservedNode } from '../observe/observe';
import { listed } from '../report/report';
import { Journal } from '../system/journal';
import { Plan } from '../system/plan';
import { Snapshot } from '../system/snapshot-file';
import { whyNotDelete } from './deletion';
import { notYet, Route, Step, unless } from './steps';

export const controlPlanesOf = ({ nodes }: Pick<Observed, 'nodes'>): ObservedNode[] =>
  nodes.filter(({ wanted }) => wanted?.role === NodeRole.CONTROL_PLANE);

/** One about another snapshot belongs to an earlier restore. So does one whose etcd or state has changed since. */
export function isResumed(seen: Observed, snapshot: Snapshot, journal: Journal | undefined, done: Step[]): boolean {
  if (!journal || (journal.sent ?? snapshot.sha256) !== snapshot.sha256) return false;
  if (journal.recoveredAt === undefined || done.length > 0) return true;
  return journal.recoveredAt === seen.recorded.serial && seen.nodes.some(({ etcd }) => etcd.value?.healthy);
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
    { kind: 'awaitKubernetes', cluster },
  ];
  if (isResumed(seen, snapshot, journal, done)) {
    return { steps: notYet(done, journal?.recoveredAt === undefined ? [...remake, ...finish] : finish) };
  }

  const nodes = controlPlanesOf(seen);
  const vms = Object.fromEntries(nodes.flatMap(({ name, vm }) => (vm.value ? [[name, vm.value] as const] : [])));
  const running = nodes.flatMap(({ name, address, etcd }) =>
    address.value && etcd.value?.state === 'Running' ? { name, address: address.value } : [],
  );
  const checks = [...checkProgram(seen.wanted, snapshot), checkNoEtcd(nodes), ...whyNotDelete(seen, nodes)];
  return unless(checks, () => [
    ...notYet(done, [
      { kind: 'checkRemake', cluster },
      { kind: 'copyDatabases', cluster, nodes: running },
    ]),
    // Deleting them is surer than `-replace`, whose plans leave out some first configs.
    ...(Object.keys(vms).length > 0 ? [{ kind: 'deleteVms', cluster, vms } as const] : []),
    { kind: 'beginRestore', cluster, node: nodes[0]?.name ?? '', snapshot },
    ...remake,
    ...finish,
  ]);
}

function checkProgram({ bareMetal, kubernetesVersion }: Wanted, { side }: Snapshot): (Finding | false)[] {
  const step = side?.kubernetesVersion ? minorOf(kubernetesVersion) - minorOf(side.kubernetesVersion) : 0;
  return [
    bareMetal.length > 0 && {
      code: 'restore-bare-metal',
      message:
        "The command cannot remake control planes on bare metal, nor old ones. Follow Talos's own steps, or switch " +
        'those off for good and take them out of the program.',
    },
    (step < 0 || step > 1) && {
      code: 'snapshot-version',
      message:
        `The snapshot is of Kubernetes ${side?.kubernetesVersion}, and the program's ${kubernetesVersion} can read ` +
        'only one of the same minor or the one before. Use another snapshot, or set kubernetesVersion.',
    },
  ];
}

/** A node that runs and cannot be asked may serve well: the fault may be this machine's network. */
function checkNoEtcd(nodes: ObservedNode[]): Finding | undefined {
  const healthy = nodes.filter(({ etcd }) => etcd.value?.healthy);
  if (healthy.length > 0) {
    const fix = 'Rebuild a dead control plane instead.';
    return { code: 'etcd-works', message: `etcd works on ${listed(healthy)}, and a restore would discard it. ${fix}` };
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
  const members = wanted.nodes.filter(({ role }) => role === NodeRole.CONTROL_PLANE);
  const own = members.flatMap(({ name }) => Object.values(names.node(name)));
  const other = changes.find(({ type, name, action, destroys }) =>
    `${type}.${name}` === names.records
      ? action !== 'none' && !isNewState
      : destroys && !own.includes(`${type}.${name}`),
  );
  return (
    other && {
      code: 'restore-with-edit',
      message:
        `The program has an edit that would ${other.action} ${other.address}. ` +
        'Put it back as it was last deployed.',
    }
  );
}
