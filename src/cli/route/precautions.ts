// The steps that go with one cluster's part in an apply.
import { NodeRole } from '../../model/enums';
import { minorOf } from '../../talos/versions';
import { Observed } from '../observe/observe';
import { ClusterStage } from './applies';
import { Step } from './steps';

/** @param apply counts from 0 */
type Precaution = (seen: Observed, stage: ClusterStage, apply: number) => Step | false | undefined;

const deletedBy = ({ move: { rebuild = [], remove = [] } }: ClusterStage): string[] => [...rebuild, ...remove];

const dryRun: Precaution = ({ nodes }, { cluster, move: { kubernetes: version } }) => {
  const address = nodes.find(({ etcd }) => etcd.value?.healthy)?.address.value;
  return !!version && !!address && { kind: 'dryRun', cluster, address, version };
};

/** Neither a new minor nor a lost member can be taken back. Without safety checks etcd may be what is being mended. */
const snapshot: Precaution = ({ wanted }, stage, apply) => {
  const { before, move, cluster } = stage;
  const isNewMinor = (now: string, next = now) => minorOf(next) !== minorOf(now);
  const isAtStake = before.nodes.some(
    ({ name, now }) =>
      now?.controlPlane && (deletedBy(stage).includes(name) || isNewMinor(now.talos, move.talos?.[name])),
  );
  const isDue = isAtStake || isNewMinor(before.kubernetes.now, move.kubernetes);
  return wanted.safetyChecks && isDue && { kind: 'snapshot', cluster, apply };
};

/** The provider would wait in vain for a guest that hangs to shut down. A member that is removed must leave etcd. */
const stopHungVms: Precaution = ({ nodes }, stage) => {
  const hung = nodes.flatMap(({ name, role, recorded, answers, vm: { value: vm } }) => {
    const goes = (role === NodeRole.WORKER ? deletedBy(stage) : stage.move.rebuild)?.includes(name);
    const wasDead = stage.before.nodes.some((node) => node.name === name && node.dead);
    const hangs = recorded?.address && wasDead && !answers && vm?.status === 'running' && vm.owner === 'this-state';
    return goes && hangs ? [[name, vm] as const] : [];
  });
  return hung.length > 0 && { kind: 'stopVms', cluster: stage.cluster, vms: Object.fromEntries(hung) };
};

export const precautionsFor = (seen: Observed, stage: ClusterStage, apply: number): Step[] =>
  [dryRun, snapshot, stopHungVms].flatMap((precaution) => precaution(seen, stage, apply) || []);
