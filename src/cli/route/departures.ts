// Which nodes a plan takes down, and by which of its resources.
import { TAGS } from '../../contract/tags';
import { itemsOf } from '../../util/data';
import { Observed, shortName } from '../observe/observe';
import { clustersOf } from '../report/cluster-plan';
import { NodeOutcome, nodeOutcome } from '../report/node-changes';
import { has } from '../report/report';
import { Plan } from '../system/plan';
import { Deletion } from './storage';

export interface Departure {
  readonly cluster: string;
  readonly name: string;
  /** The name of its Node in Kubernetes. */
  readonly node: string;
  readonly why: 'removal' | 'rebuild' | 'restart' | 'reboot';
  /** The resource that takes it down. For a rebuild, the one after which it comes back. */
  readonly address: string;
  readonly kept?: Deletion['kept'];
  /** False for the only node that runs pods. */
  readonly evicts: boolean;
}

/** The VM's tag has the name under which Talos mounts each data disk. */
function keptDisks({ vm }: NodeOutcome, slots: number[]): Deletion['kept'] {
  const tag = itemsOf(vm?.before.tags).map(String).find(TAGS.volumeNames.matches) ?? '';
  return [...tag.matchAll(/\.(\d+)-([^.]*)/g)]
    .filter(([, slot]) => slots.includes(Number(slot)))
    .map(([, , name]) => (name ? { path: `/var/mnt/${name}` } : {}));
}

function nodeNameOf({ nodes, nodeObjects: { value: objects = [] } }: Observed, name: string): string {
  const { hostname = name, address } = nodes.find((node) => node.name === name) ?? {};
  const object =
    objects.find((each) => shortName(each.name) === shortName(hostname)) ??
    objects.find(({ addresses }) => addresses.includes(address?.value ?? ''));
  return object?.name ?? shortName(hostname);
}

/** In the order in which they go: removals, rebuilds, restarts of VMs, and reboots for an upgrade or a config. */
export function departuresOf(plan: Plan, seen: Observed[]): Departure[] {
  return clustersOf(plan).flatMap((cluster) => {
    const observed = seen.find(({ wanted }) => wanted.id === cluster.id);
    // A cluster that is new or is destroyed has nothing to protect.
    if (!observed?.wanted.safetyChecks || !observed.recorded.isBootstrapped || !cluster.after) return [];
    const outcomes = cluster.members.map((member) => nodeOutcome(plan, cluster, member, false));
    const those = (
      why: Departure['why'],
      block: 'vm' | 'machine' | 'firstConfig',
      test: (it: NodeOutcome) => unknown,
    ) =>
      outcomes.filter(test).map((outcome): Departure => {
        const { name, machine } = outcome;
        const slots = observed.wanted.nodes.find((node) => node.name === name)?.keptSlots ?? [];
        return {
          cluster: cluster.id,
          name,
          node: nodeNameOf(observed, name),
          why,
          address: cluster.names.node(name)[block],
          kept: why === 'rebuild' ? keptDisks(outcome, slots) : undefined,
          evicts: (machine?.after.drain_on_upgrade ?? machine?.before.drain_on_upgrade) !== false,
        };
      });
    return [
      ...those('removal', 'vm', (outcome) => has(outcome, 'removed')).reverse(),
      ...those('rebuild', 'firstConfig', (outcome) => has(outcome, 'replaced')),
      ...those('restart', 'vm', ({ restart }) => restart),
      ...those('reboot', 'machine', ({ machineReboots }) => machineReboots),
    ];
  });
}

export const isDeleted = ({ why }: Departure): boolean => why === 'removal' || why === 'rebuild';
