// Dangers that show only in the earlier state or in the plan as a whole, so that no condition in a plan can see them.
import { isControlPlane } from '../../spec/types';
import { TAGS } from '../../contract/tags';
import { itemsOf } from '../../util/data';
import { ownerOf } from '../observe/owner';
import { blockOf, dig, textOf } from '../system/json';
import { shellWord } from '../system/output';
import { ClusterPlan } from '../report/cluster-plan';
import { NodeOutcome } from '../report/node-changes';
import { ResourceChange } from '../system/plan';
import { has, listed, refusal, Risk } from '../report/report';

const stateRm = (...all: string[]) => `\`terraform state rm ${all.map(shellWord).join(' ')}\` in the stack's folder`;

export function accidents(cluster: ClusterPlan, nodes: NodeOutcome[], prefix?: string): Risk[] {
  const foreign = nodes.filter((node) => isForeign(cluster, node, prefix));
  const own = nodes.filter((node) => !foreign.includes(node));
  return [
    ...foreign.map((node) => foreignVm(cluster, node)),
    ...nodes.filter(({ resets, vm }) => resets && !vm?.exists).map((node) => cannotReset(cluster, node)),
    ...newSecrets(cluster, nodes),
    ...(cluster.inStages ? [] : ciliumStep(cluster)),
    ...(cluster.after?.safety_checks && !cluster.inStages ? uncheckedEdits(own) : []),
  ];
}

/** The provider reads whichever VM has the recorded ID, so the plan's old values are those of that VM. */
function isForeign({ stateTags, find, names }: ClusterPlan, { name, vm }: NodeOutcome, prefix?: string): boolean {
  if (stateTags.length === 0 || !vm?.exists || ['none', 'forget'].includes(vm.action)) return false;
  const tags = itemsOf(vm.before.tags).map(String);
  // A plan alone does not name the cluster.
  const ownership = {
    stateTags,
    prefix: prefix ?? tags.find(TAGS.cluster.matches)?.slice(TAGS.cluster.start.length) ?? '',
  };
  const owner = ownerOf({ name: String(vm.before.name), tags }, name, ownership);
  if (owner === 'this-state') return false;
  if (owner === 'other-node') {
    // A copy of a node has its tags, but another name and MAC.
    const mac = textOf(dig(find(names.record(name))?.before, 'input', 'macAddress'));
    return mac !== undefined && mac !== textOf(blockOf(vm.before.network_device).mac_address)?.toLowerCase();
  }
  // The provider tags a clone in a second request, which may have failed.
  const isBareClone = blockOf(vm.before.clone).vm_id && vm.before.started === false && !tags.some(TAGS.state.matches);
  return !isBareClone || vm.before.name !== (vm.after.name ?? name);
}

function foreignVm({ names, stateTags: [stateTag] }: ClusterPlan, { name, vm }: NodeOutcome): Risk {
  const [id, holder] = ['vm_id', 'name'].map((key) => vm?.show('before', [key]));
  return refusal(
    'foreign-vm',
    `${name}: its VM ID ${id} now belongs to "${holder}", which this plan would ${vm?.destroys ? 'delete' : 'edit'}.`,
    `Run ${stateRm(names.node(name).vm)}, which leaves that VM alone.`,
    'If the node is to stay, then give it another vmId and edit its rebuildRevision.',
    `Only if that VM is the node, give it back its name and the tag ${stateTag} instead.`,
  );
}

const cannotReset = ({ names }: ClusterPlan, { name }: NodeOutcome): Risk =>
  refusal(
    'reset-without-vm',
    `${name}: its VM is gone, so the reset that takes it out of etcd would fail, or reach another machine.`,
    `Run ${stateRm(names.node(name).machine)}.`,
    'If `talosctl etcd members` still lists the node, also run `talosctl etcd remove-member` with its ID.',
  );

function newSecrets({ find, names }: ClusterPlan, nodes: NodeOutcome[]): Risk[] {
  const secrets = find(names.secrets);
  if (secrets?.action !== 'create' && secrets?.action !== 'replace') return [];
  const isRunning = ({ name, vm }: NodeOutcome) =>
    vm?.exists && !vm.destroys && find(names.node(name).firstConfig)?.exists;
  if (!nodes.some(isRunning)) return [];
  return [
    refusal(
      'new-secrets',
      'The cluster gets new secrets. Its running nodes trust only the old ones, so Terraform would be locked out.',
      secrets.exists
        ? `Plan without -replace, or run \`terraform untaint ${names.secrets}\`.`
        : `Restore the state from before ${names.secrets} left it; Terraform keeps a backup beside a local one.`,
      'If it is lost, see docs/recovery.md.',
    ),
  ];
}

/** A plan refuses this too, but only once a deploy has recorded the minor. */
function ciliumStep({ find, names, after }: ClusterPlan): Risk[] {
  const release = find(`helm_release.${names.addon('cilium')}`);
  const [from = NaN, to = NaN] = [release?.before, release?.after].map((side) =>
    Number(`${side?.version}`.split('.')[1]),
  );
  if (!after?.safety_checks || !(Math.abs(to - from) > 1)) return [];
  return [
    refusal('cilium-step', `Cilium moves one minor at a time, not from 1.${from} to 1.${to}. Deploy each in between.`),
  ];
}

function uncheckedEdits(nodes: NodeOutcome[]): Risk[] {
  const fix = 'Undo the edit in Proxmox, or edit rebootRevision too, which stops each VM first and checks its health.';
  const flag = (code: Risk['code'], some: NodeOutcome[], what: string) =>
    some.length > 0 ? [refusal(code, `${listed(some)}: ${what}`, fix)] : [];
  return [
    ...flag(
      'unchecked-restart',
      nodes.filter(({ restart }) => restart === 'unchecked'),
      'restarted with no health check, since the VM differs from what its tags say.',
    ),
    ...flag(
      'live-hardware-edit',
      nodes.filter(({ editsLive }) => editsLive),
      'disks or NICs are edited while the VM runs, which unplugs any CSI volume, or cuts off the node.',
    ),
  ];
}

/** Whether the guest agent reports addresses, and the one that Terraform uses is not among them. */
export function hasLeft(vm: ResourceChange | undefined, address: string): boolean {
  const reported = itemsOf(vm?.before.ipv4_addresses).flat();
  return !address.includes(':') && reported.some((ip) => ip !== '127.0.0.1') && !reported.includes(address);
}

const STALE_MINUTES = 15;

/** VMs are made and deleted before any health check runs, so only the plan's own checks guard that. */
export function stalePlan(madeAt: number, nodes: NodeOutcome[]): Risk[] {
  const exposed = nodes.some(
    (node) => has(node, 'created', 'replaced', 'removed') || (isControlPlane(node) && node.restart),
  );
  if (!exposed || !(Date.now() - madeAt > STALE_MINUTES * 60_000)) return [];
  return [
    refusal(
      'stale-plan',
      `This plan is over ${STALE_MINUTES} minutes old, and the control planes and VM IDs were checked only then.`,
      'Plan again, and apply that plan at once.',
    ),
  ];
}
