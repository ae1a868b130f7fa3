// A state that Terraform could not save. It may hold the only copy of new secrets, so nothing is planned without it.
import { rmSync, statSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { sha256 } from '../../contract/identity';
import { Env, Finding } from '../context';
import { shellWord } from './output';
import { localStatePath, Stack } from './stack';

type Place = Pick<Stack, 'folder' | 'config'>;

/** Terraform itself writes the first. The others are for when that disk is full, and a later run must find them. */
function filesOf({ folder }: Place, env: Env): string[] {
  const name = `talos-proxmox-unsaved-${sha256(folder).slice(0, 12)}.tfstate`;
  return [join(folder, 'errored.tfstate'), join(env.HOME || homedir(), name), join(env.TMPDIR || tmpdir(), name)];
}

/** A full disk leaves an empty file. Another user could have put one into the temporary folder. */
const unsavedStateOf = (stack: Place, env: Env): string | undefined =>
  filesOf(stack, env).find((file) => {
    const found = statSync(file, { throwIfNoEntry: false });
    return found && found.size > 0 && (file.startsWith(stack.folder) || found.uid === (process.getuid?.() ?? 0));
  });

/** Keeps the state that Terraform prints when it can write no file. False if there is no room anywhere. */
export function keepUnsavedState(stack: Place, env: Env, text: string): boolean {
  const [own = '', ...others] = filesOf(stack, env);
  // What Terraform got into its own file is cut short.
  rmSync(own, { force: true });
  return others.some((file) => {
    try {
      writeFileSync(file, text, { mode: 0o600, flag: 'wx' });
      return true;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') rmSync(file, { force: true });
      return false;
    }
  });
}

export function unsavedStateFinding(stack: Place, env: Env, binary = 'terraform'): Finding | undefined {
  const file = unsavedStateOf(stack, env);
  if (!file) return undefined;
  // `state push` first reads the old state, which a full disk has cut short.
  const local = localStatePath(stack, env);
  const command = local
    ? `mv ${shellWord(file)} ${shellWord(local)}`
    : `${shellWord(binary)} -chdir=${shellWord(stack.folder)} state push ${shellWord(file)} && rm ${shellWord(file)}`;
  const message = [
    `Terraform could not save the state, and the only current copy is ${file}.`,
    "Mend the state's disk or backend, and then run:",
    `  ${command}`,
    'Deploy nothing before that, with any program.',
  ];
  return { code: 'state-unsaved', message: message.join('\n') };
}
