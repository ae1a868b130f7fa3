import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CommandContext } from '../context';

/** Gives `work` the path of a file for secrets, in a folder of the user's own that goes afterwards. */
export async function withPrivateFile<T>({ env }: CommandContext, work: (file: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(env.TMPDIR || tmpdir(), 'talos-proxmox-'));
  try {
    return await work(join(folder, 'file'));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
