// Edits and deletions of a VM that Proxmox would stop halfway, or that lose more than the plan shows.
import { Reading } from '../context';
import { VmFacts } from '../observe/vm-facts';
import { NodeOutcome } from '../report/node-changes';
import { has, refusal, Risk } from '../report/report';
import { blocksOf } from '../system/json';
import { ResourceChange } from '../system/plan';

/** What is to happen to a VM. */
export interface VmFate {
  readonly deleted?: boolean;
  readonly madeAgain?: boolean;
  /** `allowDataLoss` names it. */
  readonly mayLoseData?: boolean;
  /** A restore cannot wait, so it only shows what Proxmox forgets with the VM. */
  readonly isRestored?: boolean;
  /** It is shut down and edited. */
  readonly edited?: boolean;
  readonly movesDisks?: boolean;
  /** Such as `scsi1`. */
  readonly removedDisks?: string[];
}

/** Only these VMs are asked about, so that the cost follows the change and not the cluster. */
export const isAtStake = (vm: ResourceChange): boolean =>
  vm.exists && (vm.destroys || vm.differs('initialization') || vm.differs('disk'));

export function fateOf(node: NodeOutcome): VmFate {
  const [before, after] = [blocksOf(node.vm?.before.disk), blocksOf(node.vm?.after.disk)];
  if (node.vm?.destroys) return { deleted: true, madeAgain: has(node, 'replaced') };
  return {
    edited: node.vm?.differs('initialization', 0, 'interface'),
    movesDisks: before.some((old) =>
      after.some((disk) => disk.interface === old.interface && disk.datastore_id !== old.datastore_id),
    ),
    removedDisks: node.removedDisks,
  };
}

/** Proxmox takes a deleted VM out of these, and the command's login may not put the new one back. */
function forgottenWith(name: string, { id, backupJobs, isUnderHa, replicationJobs }: VmFacts): Risk[] {
  const backups = (backupJobs.value ?? []).map((job): Risk => {
    const fix = 'Let the job select a pool or all guests, or take the VM out of it and add the new one.';
    return { code: 'backups-end', message: `${name}: the new VM would not be in the backup job ${job}. ${fix}` };
  });
  const ends = (what: string, command: string): Risk => ({
    code: 'failover-ends',
    message: `${name}: the new VM would not be ${what}. Run \`${command}\` first, and set it up again afterwards.`,
  });
  return [
    ...backups,
    ...(isUnderHa ? [ends('under HA', `ha-manager remove vm:${id}`)] : []),
    ...replicationJobs.map((job) => ends('replicated', `pvesr delete ${job}`)),
  ];
}

export function vmRisks(name: string, fate: VmFate, { value: facts, unknown }: Reading<VmFacts>): Risk[] {
  if (!facts) return [refusal('vms-unchecked', `${name}: Proxmox cannot describe its VM: ${unknown}.`)];
  const { deleted, madeAgain, edited, movesDisks, removedDisks = [] } = fate;
  const { id, snapshots } = facts;
  const copies = facts.copiedSlots
    .map((slot) => `scsi${slot}`)
    .filter((slot) => deleted || removedDisks.includes(slot));
  const risks: Risk[] = [];
  if (facts.isProtected && (deleted || edited)) {
    const fix = `Run \`qm set ${id} --protection 0\`.`;
    risks.push(refusal('vm-protected', `${name}: its VM is protected, so it would be shut down and left off.`, fix));
  }
  if (facts.lock && deleted) {
    const fix = `Wait for that to end, or run \`qm unlock ${id}\`.`;
    risks.push(refusal('vm-locked', `${name}: its VM is locked (${facts.lock}), so it cannot be deleted.`, fix));
  }
  if (facts.undeclaredDisks.length > 0 && deleted && !fate.mayLoseData) {
    const what = `${name}: its VM owns ${facts.undeclaredDisks.join(', ')}, which the program does not declare.`;
    risks.push(refusal('undeclared-disk', what, 'Move that to another VM, or name the node in allowDataLoss.'));
  }
  if (snapshots.length > 0 && movesDisks) {
    const fix = `Delete ${snapshots.join(', ')} with \`qm delsnapshot ${id}\`.`;
    risks.push(refusal('vm-snapshots', `${name}: a disk with snapshots cannot move, and the VM would stay off.`, fix));
  }
  if (copies.length > 0) {
    const what = `${name}: ${copies.join(', ')} is to be kept, but belongs to the node and would go with it.`;
    risks.push(refusal('kept-disk-copy', what, 'See "After a restore" in docs/storage.md.'));
  }
  if (madeAgain && !facts.canBeMadeAgain) {
    const what = `${name}: the login's grant on /vms/${id} goes with the VM, which then could not be made again.`;
    risks.push(refusal('grant-lost', what, 'Grant that role on /vms.'));
  }
  const forgotten = madeAgain ? forgottenWith(name, facts) : [];
  return [...risks, ...forgotten.map((risk) => ({ ...risk, refused: !fate.isRestored }))];
}
