// What an earlier run has left half done, as far as files on this machine tell.
import { Env, Finding } from '../context';
import { readJournal } from './journal';
import { Stack } from './stack';
import { unsavedStateFinding } from './unsaved-state';

export function unfinishedIn(stack: Stack, env: Env): Finding[] {
  const restoring = stack.clusters.filter(({ id }) => {
    const journal = readJournal(stack, id);
    return journal && journal.recoveredAt === undefined;
  });
  const restores = restoring.map(({ id }) => ({
    code: 'restore-unfinished',
    message: `The restore of cluster ${id} is not finished. Run the same \`talos-proxmox etcd restore\` again.`,
  }));
  return [unsavedStateFinding(stack, env) ?? [], restores].flat();
}
