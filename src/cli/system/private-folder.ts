import { lstatSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import { sha256 } from '../../contract/identity';
import { Env } from '../context';

/** Containers may share the temporary folder, and each has process IDs of its own. */
const PREFIX = `talos-proxmox-${sha256(hostname()).slice(0, 6)}-`;

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}

/** A run that was killed could not remove its own folder. */
function removeLeftovers(parent: string): void {
  for (const name of readdirSync(parent).filter((each) => each.startsWith(PREFIX))) {
    const isOwn = lstatSync(join(parent, name), { throwIfNoEntry: false })?.uid === (process.getuid?.() ?? 0);
    if (isOwn && !isAlive(parseInt(name.slice(PREFIX.length))))
      rmSync(join(parent, name), { recursive: true, force: true });
  }
}

/** Gives `work` paths for files with secrets, in a folder of the user's own that goes afterwards. */
export async function withPrivateFolder<T>(env: Env, work: (privateFile: () => string) => Promise<T>): Promise<T> {
  const parent = env.TMPDIR || tmpdir();
  let [folder, files] = ['', 0];
  removeLeftovers(parent);
  try {
    return await work(() => {
      folder ||= mkdtempSync(join(parent, `${PREFIX}${process.pid}-`));
      return join(folder, String(++files));
    });
  } finally {
    if (folder) rmSync(folder, { recursive: true, force: true });
  }
}
