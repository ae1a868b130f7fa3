import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Env } from '../context';

/** Gives `work` paths for files with secrets, in a folder of the user's own that goes afterwards. */
export async function withPrivateFolder<T>(env: Env, work: (privateFile: () => string) => Promise<T>): Promise<T> {
  let [folder, files] = ['', 0];
  try {
    return await work(() => {
      folder ||= mkdtempSync(join(env.TMPDIR || tmpdir(), 'talos-proxmox-'));
      return join(folder, String(++files));
    });
  } finally {
    if (folder) rmSync(folder, { recursive: true, force: true });
  }
}
