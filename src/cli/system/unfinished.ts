// What an earlier run has left half done, as far as files on this machine tell.
import { Env, Finding } from '../context';
import { readJournal } from './journal';
import { readReboot } from './reboot-journal';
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
  const reboots = stack.clusters.flatMap(({ id }) => {
    const asked = readReboot(stack, id)?.asked.join(' ');
    const message = `A reboot of cluster ${id} is not finished. Run: talos-proxmox reboot ${asked}`;
    return asked ? { code: 'reboot-unfinished', message } : [];
  });
  return [unsavedStateFinding(stack, env) ?? [], restores, reboots].flat();
}
