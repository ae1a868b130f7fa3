import { NodeRole } from '../../model/enums';
import { isControlPlane } from '../../spec/types';
import { sum } from '../../util/data';
import { count } from '../system/output';
import { ClusterPlan, membersOf } from './cluster-plan';
import { NodeOutcome, restartsApiServer } from './node-changes';
import { ClusterReport, has, listed, Risk, Change } from './report';

/** Health checks limit how many nodes reboot at once. They do not limit how many are replaced, stopped or reset. */
export function mostDown({ after, inStages }: ClusterPlan, nodes: NodeOutcome[]): ClusterReport['down'] {
  const inRole = (role: NodeRole) => {
    const groups = (after?.groups ?? [])
      .filter((group) => group.role === role)
      .map((group) => {
        const members = nodes.filter(({ name }) => group.nodes.includes(name));
        const those = (test: (node: NodeOutcome) => boolean) => members.filter(test).length;
        const limited = (n: number) => Math.min(n, group.max_unavailable);
        const ended = those((node) => has(node, 'replaced', 'stopped', 'reset'));
        const rolled = those((node) => node.reboot !== 'no' && !has(node, 'stopped', 'reset'));
        if (!after?.safety_checks) return { together: ended + rolled, restarted: 0, rolled: 0 };
        if (inStages) return { together: 0, restarted: 0, rolled: limited(ended + rolled) };
        const together = ended + those(({ restart }) => restart === 'unchecked');
        return { together, restarted: limited(those(({ restart }) => restart === 'checked')), rolled: limited(rolled) };
      });
    // The groups take turns.
    const most = (key: 'restarted' | 'rolled') => Math.max(0, ...groups.map((group) => group[key]));
    return Math.max(sum(groups.map(({ together }) => together)) + most('restarted'), most('rolled'));
  };
  return { controlPlanes: inRole(NodeRole.CONTROL_PLANE), workers: inRole(NodeRole.WORKER) };
}

export const losesSecrets = ({ changes }: ClusterPlan): boolean =>
  changes.some(({ type, destroys }) => type === 'talos_machine_secrets' && destroys);

/** What loses data or quorum. */
export function risksOf(cluster: ClusterPlan, nodes: NodeOutcome[], newKubernetes: boolean): Risk[] {
  const withChange = (kind: Change['kind']) => nodes.filter((node) => has(node, kind));
  const removed = withChange('removed');
  if (!cluster.after && removed.length > 0) {
    const message = `The whole cluster is destroyed: ${count(removed.length, 'VM')} with every disk, and etcd.`;
    const renamed = cluster.newSiblings.map((id): Risk => ({
      code: 'rename',
      message: `If ${id} is a new ID for ${cluster.id}: a rename destroys the cluster and makes an empty one.`,
    }));
    return [{ code: 'cluster-destroyed', message }, ...renamed];
  }
  const risks: Risk[] = [];
  const flag = (code: Risk['code'], some: NodeOutcome[], message: string) => {
    if (some.length > 0) risks.push({ code, message: `${listed(some)}: ${message}` });
  };
  flag('vm-replaced', withChange('replaced'), 'the VM is replaced, and all data on its disks is lost.');
  flag('vm-removed', removed, 'the VM is deleted with its disks.');
  flag('node-reset', withChange('reset'), 'Talos wipes the system disk and powers off.');
  const unused = 'Proxmox keeps it as an unused disk until the VM is deleted.';
  for (const node of nodes) {
    for (const slot of node.removedDisks) flag('disk-removed', [node], `disk ${slot} is detached. ${unused}`);
  }
  risks.push(...renames(removed, withChange('created')));
  const abrupt = removed.filter((node) => isControlPlane(node) && !node.resets);
  flag('stale-etcd-member', abrupt, 'removed without leaving etcd, where it still counts towards quorum.');
  return [...risks, ...outages(cluster, nodes, newKubernetes)];
}

/** A plan cannot tell a rename from one node going and another coming. */
function renames(removed: NodeOutcome[], created: NodeOutcome[]): Risk[] {
  return Object.values(NodeRole).flatMap((role) => {
    const [old = '', next = ''] = [removed, created].map((some) => listed(some.filter((node) => node.role === role)));
    const message = `Nodes go (${old}) and others come (${next}). If that is a rename, it keeps no data.`;
    return old && next ? { code: 'rename', message } : [];
  });
}

function outages(cluster: ClusterPlan, nodes: NodeOutcome[], newKubernetes: boolean): Risk[] {
  const { before, after } = cluster;
  const down = mostDown(cluster, nodes);
  const size = Math.min(...[before, after].map((record) => membersOf(record).filter(isControlPlane).length));
  const risks: Risk[] = [];
  const outage = (message: string) => risks.push({ code: 'api-outage', message });
  const restarted = nodes.filter((node) => isControlPlane(node) && node.edits.some(restartsApiServer));
  if (size === 1 && down.controlPlanes > 0) {
    outage('The Kubernetes API is down for as long as the only control plane is.');
  } else if (size === 1 && (newKubernetes || restarted.length > 0)) {
    outage('The Kubernetes API is down while the only control plane restarts its API server.');
  } else if (size > 1 && size - down.controlPlanes <= size / 2) {
    const lost = `${down.controlPlanes} of ${size} control planes down`;
    outage(`With ${lost}, etcd has no quorum and the Kubernetes API stops.`);
  }
  const unguarded = (message: string) => risks.push({ code: 'unguarded-roll', message });
  const allDown = down.controlPlanes + down.workers;
  if (after?.safety_checks === false && allDown > 1) {
    unguarded(`safetyChecks is false: no health check holds the rollout, so ${allDown} nodes may be down at once.`);
  }
  if (after?.safety_checks === false && restarted.length > 1) {
    unguarded(`safetyChecks is false: the API servers of ${listed(restarted)} restart at the same time.`);
  }
  return risks;
}
